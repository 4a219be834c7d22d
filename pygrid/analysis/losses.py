"""Finds the moves of a game that lose points, by searching positions and bisecting where the result drops.

A position is identified by `played`, the number of moves before it. A *range* is a pair of searched positions
with no searched position between them.
"""

from collections.abc import Generator
from itertools import pairwise

from pygrid.analysis.answers import Task
from pygrid.analysis.line_cache import LineCache, ScoredLine, better_line
from pygrid.deal.levels import level_of
from pygrid.games.rules import Goal
from pygrid.play import Game
from pygrid.stars import stars_depend_on_swaps

MAX_MISTAKES = 3
TOTAL_WORK = 1_500_000  # No new range or recheck begins once this much work is spent.
_WORK_PER_TILE = 350  # enough for the SameGame solver to improve on its quick first line
_SHARED_WORK = 1_600_000  # divided among the positions, so that those of a short game get more
_MAX_SHARE = 200_000  # the most that one position gets from the shared work
_LONG_RANGE = 4  # A range of more moves than this is searched even if it shows no loss.
_RECHECK_FACTOR = 3  # how much harder a recheck searches


def search_goal(game: Game) -> Goal:
    """Return what a search should aim for. Where stars depend on swaps, that is the quickest clear."""
    return "clear" if stars_depend_on_swaps(game) else "score"


class LossFinder:
    """Searches positions with equal effort, and then searches harder after each move that seems costly.

    The choice of positions depends only on the finder's own searches and on `last_clearable`. So a second
    review of the same game finds all its searches in the cache.
    """

    def __init__(self, cache: LineCache, game: Game, last_clearable: int | None) -> None:
        """`last_clearable` is the latest position that is known to be clearable, if clearing pays."""
        self._cache, self._game, self.last_clearable = cache, game, last_clearable
        self._positions, self._by_swaps = game.positions, stars_depend_on_swaps(game)
        self.lines: dict[int, ScoredLine] = {}  # the best line found from each searched position
        self.rechecked: set[int] = set()  # the moves after which a harder search was made
        self._work_spent = 0

    def search(self) -> Generator[bool | None, None, None]:
        """Search until the budget is spent. Yield True whenever a move has been rechecked."""
        last = len(self._game.moves)
        around_lost_clear = (
            () if self.last_clearable is None else (self.last_clearable + 1, self.last_clearable)
        )
        for played in last, *around_lost_clear, last // 2, 0:
            yield from self._search_once(min(played, last))
        while self._work_spent < TOTAL_WORK:
            move_range = self._worst_range()
            if (costly := self._move_to_recheck(move_range)) is not None:
                yield from self._recheck(costly)
                yield True
            elif move_range:
                yield from self._bisect(*move_range)
            else:
                break

    def estimate(self, played: int) -> int:
        """Return a generous estimate of the best result from a searched position, in points or stars.

        A search for points easily misses the clear. That isn't the player's fault, so the estimate includes
        the bonus wherever the board is known to be clearable.
        """
        line = self.lines[played]
        if self._by_swaps:
            return line.stars
        has_missed_clear = (
            self.last_clearable is not None and played <= self.last_clearable and not line.cleared
        )
        return line.score + (self._game.rules.clearing_bonus if has_missed_clear else 0)

    def costliest_moves(self) -> list[int]:
        """Return the moves that seem to lose most, among those with a search on both sides."""
        moves = [played for played in sorted(self.lines) if played + 1 in self.lines]
        moves.sort(key=lambda played: -self._loss(played, played + 1))
        return [played for played in moves[:MAX_MISTAKES] if self._loss(played, played + 1) > 0]

    def _loss(self, low: int, high: int) -> int:
        """Return the points or stars lost between two positions.

        A line found from a later position counts for every earlier one too, so the loss is never negative.
        """
        before, after = (
            max(self.estimate(played) for played in self.lines if played >= start) for start in (low, high)
        )
        return before - after

    def _move_to_recheck(self, move_range: tuple[int, int] | None) -> int | None:
        """Return a costly move to check again, or None if there is none or `move_range` loses more."""
        unchecked = next((played for played in self.costliest_moves() if played not in self.rechecked), None)
        if unchecked is None or move_range is None:
            return unchecked
        return unchecked if 2 * self._loss(unchecked, unchecked + 1) >= self._loss(*move_range) else None

    def _worst_range(self) -> tuple[int, int] | None:
        """Return the range of unsearched moves that loses most, or None if no range needs a search.

        A long range counts even if it shows no loss, because a search may have missed a better line.
        """
        ranges = [
            (low, high)
            for low, high in pairwise(sorted(self.lines))
            if high - low > (1 if self._loss(low, high) else _LONG_RANGE)
        ]
        return max(ranges, key=lambda move_range: self._loss(*move_range), default=None)

    def _bisect(self, low: int, high: int) -> Task[None]:
        """Bisect a range of moves, following the half that loses more, until one move is left."""
        while high - low > 1:
            yield from self._search_once(middle := (low + high) // 2)
            earlier, later = self._loss(low, middle), self._loss(middle, high)
            if not (earlier or later):
                return
            low, high = (low, middle) if earlier >= later else (middle, high)

    def _recheck(self, played: int) -> Task[None]:
        """Search harder after a costly move, in case a good line was missed."""
        line = yield from self._search_position(played + 1, _RECHECK_FACTOR * self._budget(played + 1))
        self.lines[played + 1] = better_line(self.lines[played + 1], line)
        self.rechecked.add(played)

    def _search_once(self, played: int) -> Task[None]:
        """Search a position and record its line, unless that has been done."""
        if played not in self.lines:
            self.lines[played] = yield from self._search_position(played, self._budget(played))

    def _budget(self, played: int) -> int:
        """Return the work to spend on one position."""
        tiles = self._positions[played].board.remaining
        return max(_WORK_PER_TILE * tiles, min(_MAX_SHARE, _SHARED_WORK // len(self._positions)))

    def _search_position(self, played: int, work: int) -> Task[ScoredLine]:
        """Return the best line that `work` finds from a position."""
        game = self._game.after(played)
        line = yield from self._cache.search(game, search_goal(game), work)
        self._work_spent += self._cache.work_spent(game.position, search_goal(game), work)
        # A level's solution is known in advance, so it is fair to compare the player's moves with it.
        return better_line(line, self._cache.best[game.position]) if level_of(game.puzzle) else line
