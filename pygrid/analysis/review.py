"""The review, which finds the costliest moves of a game and gives a reason and a better line for each."""

from collections.abc import Generator
from itertools import accumulate, pairwise

from pygrid.analysis.answers import CostlyMove, GameReview, Reason, Task
from pygrid.analysis.coach import coach_for
from pygrid.analysis.line_cache import LineCache, ScoredLine
from pygrid.analysis.origins import cells_to_mark
from pygrid.analysis.reasons import lost_by_count
from pygrid.deal import levels
from pygrid.play import Game
from pygrid.stars import MOST_STARS, stars, stars_depend_on_swaps
from pygrid.words import _, ngettext, sentences

MAX_MISTAKES = 3
REVIEW_WORK = 2_200_000  # No new range or recheck begins once this much work is spent.
_WORK_PER_TILE = 350  # enough for the SameGame solver to improve on its quick first line
_SHARED_WORK = 1_600_000  # divided among the positions, so that those of a short game get more
_MAX_SHARE = 200_000  # the most that one position gets from the shared work
_LONG_RANGE = 4  # A range of more moves than this is searched even if it shows no loss.

# Like a `Task`, but it may yield a partial review when it pauses.
ReviewTask = Generator[GameReview | None, None, GameReview]


class Reviewer:
    """Finds mistakes by searching positions with equal effort, and bisecting where the best result drops.

    A position is identified by `played`, the number of moves before it. A range is a pair of searched
    positions with no searched position between them.

    The choice of positions depends only on the reviewer's own searches, so a second review of the same game
    finds all its searches in the cache.
    """

    def __init__(self, cache: LineCache, game: Game) -> None:
        self._cache, self._game = cache, game
        self._positions, self._last = game.positions, len(game.moves)
        self._is_level, self._by_swaps = bool(levels.level_of(game.puzzle)), stars_depend_on_swaps(game)
        self._lines: dict[int, ScoredLine] = {}  # by the number of moves played
        self._rechecked: set[int] = set()
        self._work_spent = 0

    def search(self) -> Generator[GameReview | None, None, None]:
        """Search the game's positions until the budget is spent, and yield partial reviews on the way.

        The end of the game comes first, because its searches are quicker.
        """
        if self._game.is_over():
            self._lines[self._last] = yield from self._cache.add(self._game)
        yield from self._search_once(self._last)
        for played in self._last * 3 // 4, self._last // 2, 0:
            yield from self._search_once(played)
            if move_range := self._worst_range():
                yield from self._bisect(*move_range)
                yield (yield from self.review(is_final=False))
        while self._work_spent < REVIEW_WORK:
            move_range = self._worst_range()
            if (costly := self._move_to_recheck(move_range)) is not None:
                yield from self._recheck(costly)
            elif move_range:
                yield from self._bisect(*move_range)
            else:
                break
            yield (yield from self.review(is_final=False))

    def _move_to_recheck(self, move_range: tuple[int, int] | None) -> int | None:
        """Return a costly move to check again, or None if there is none or `move_range` should come first.

        A recheck can shift the loss into a range, so the last third of the budget is reserved for ranges.
        """
        unchecked = next(
            (played for played in self._costliest_moves() if played not in self._rechecked), None
        )
        if unchecked is None or move_range is None:
            return unchecked
        is_urgent = 2 * self._loss(unchecked, unchecked + 1) >= self._loss(*move_range)
        return unchecked if is_urgent and self._work_spent < REVIEW_WORK * 2 // 3 else None

    def _worst_range(self) -> tuple[int, int] | None:
        """Return the range of unsearched moves that loses most, or None if no range needs a search.

        A long range counts even if it shows no loss, because a search may have missed a better line.
        """
        ranges = [
            (low, high)
            for low, high in pairwise(sorted(self._lines))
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
        """Search the position after a costly move with twice the budget, in case a good line was missed."""
        self._rechecked.add(played)
        line = yield from self._search_position(played + 1, 2 * self._budget(played + 1))
        self._lines[played + 1] = _better_line(self._lines[played + 1], line)

    def _search_once(self, played: int) -> Task[None]:
        """Search a position and record its line, unless that has been done."""
        if played not in self._lines:
            self._lines[played] = yield from self._search_position(played, self._budget(played))

    def _budget(self, played: int) -> int:
        """Return the work to spend on one position."""
        tiles = self._positions[played].board.remaining
        return max(_WORK_PER_TILE * tiles, min(_MAX_SHARE, _SHARED_WORK // len(self._positions)))

    def _search_position(self, played: int, work: int) -> Task[ScoredLine]:
        """Return the best line that `work` finds from a position.

        A search for points easily misses the clearing bonus, so a second search may try only to clear.
        """
        game, cache = self._game.after(played), self._cache
        line = yield from cache.search(game, "clear" if self._by_swaps else "score", work)
        is_known = line.cleared or cache.is_proved(game.position) or lost_by_count(game)
        if not (is_settled := is_known or not game.rules.pays_to_clear):
            line = _better_line(line, (yield from cache.search(game, "clear", work)))
        self._work_spent += work if is_settled else 2 * work
        # A level's solution is known in advance, so it is fair to compare the player's moves with it.
        return _better_line(line, cache.best[game.position]) if self._is_level else line

    def _value(self, line: ScoredLine) -> int:
        """Return a line's stars if they depend on the number of swaps, and otherwise its score."""
        return line.stars if self._by_swaps else line.score

    def _loss(self, low: int, high: int) -> int:
        """Return the points or stars lost between two positions.

        A line found from a later position counts for every earlier one too, so the loss is never negative.
        """
        before, after = (
            max(self._value(line) for played, line in self._lines.items() if played >= start)
            for start in (low, high)
        )
        return before - after

    def _costliest_moves(self) -> list[int]:
        """Return the indices of the moves that lose most, among those with a search on both sides."""
        moves = [played for played in sorted(self._lines) if played + 1 in self._lines]
        moves.sort(key=lambda played: -self._loss(played, played + 1))
        return [played for played in moves[:MAX_MISTAKES] if self._loss(played, played + 1) > 0]

    def review(self, *, is_final: bool) -> Task[GameReview]:
        """Return the review that the searches so far support.

        A deeper search before a move than after it would exaggerate its cost. So the value before a move
        comes from the reviewer's own search, unless the best score after the move is proved.
        """
        known = []
        for position in reversed(self._positions):
            known.append(self._cache.best.get(position, self._lines[self._last]))
            yield
        best = list(accumulate(known, _better_line))[::-1]
        costs = {}
        for played in self._costliest_moves():
            is_proved = self._cache.is_proved(self._positions[played + 1])
            before, after = best[played] if is_proved else self._lines[played], best[played + 1]
            if self._value(before) > self._value(after) and (
                before.stars > after.stars or not self._is_level
            ):
                costs[played] = self._value(before) - self._value(after)
        mistakes = []
        for played in sorted(costs, key=lambda played: (-costs[played], played))[:MAX_MISTAKES]:
            mistakes.append((yield from self._describe_mistake(played, costs[played], best[played])))  # noqa: PERF401
        scores = (line.score if played in self._lines else None for played, line in enumerate(best))
        summary = self._summary(mistakes, best[0]) if is_final else interim_summary(mistakes)
        return GameReview(summary, tuple(mistakes), () if self._by_swaps else tuple(scores))

    def _describe_mistake(self, played: int, cost: int, better: ScoredLine) -> Task[CostlyMove]:
        game, move, number = self._game.after(played), self._game.moves[played], played + 1
        if self._by_swaps:
            text = ngettext(
                "Swap {number} cost {count} star.", "Swap {number} cost {count} stars.", cost, number=number
            )
        elif all(map(self._cache.is_proved, self._positions[played : played + 2])):
            text = ngettext(
                "Move {number} cost {count} point.", "Move {number} cost {count} points.", cost, number=number
            )
        else:
            text = estimated_cost_text(number, cost)
        reason = yield from coach_for(game.rules).reason_against(game, move, better.moves_from(game))
        reason = reason or Reason(self._outcome_text(played, better))
        return CostlyMove(
            played, cost, text, cells_to_mark(game, move), reason, better.moves_from(game), better.score
        )

    def _outcome_text(self, played: int, better: ScoredLine) -> str:
        """Return a sentence about what a move gave up, for use when the coach has no specific reason."""
        if better.cleared and self._cache.clearable(self._game.after(played + 1)) is False:
            return _("The board could be cleared before it, but not after.")
        if self._by_swaps:
            swaps = len(better.moves) - played
            return ngettext(
                "From here the board can be cleared in {count} swap.",
                "From here the board can be cleared in {count} swaps.",
                swaps,
            )
        return _("Another move leads to a score of {score}.", score=better.score)

    def _summary(self, mistakes: list[CostlyMove], best: ScoredLine) -> str:
        if self._is_level and stars(self._game) == MOST_STARS:
            return _("Every star: no move lost one.")
        if mistakes:
            return sentences(mistakes[0].text, mistakes[0].reason.text)
        if not self._game.is_over():
            return _("No costly move so far.")
        if best.score > self._game.score:
            return _("No one move stands out, but the coach found a way to {score}.", score=best.score)
        if self._cache.is_proved(self._positions[0]):
            return _("A perfect game: no move lost a point.")
        return _("The coach found nothing better.")


def _better_line(first: ScoredLine, second: ScoredLine) -> ScoredLine:
    return second if second.rank > first.rank else first


def estimated_cost_text(number: int, cost: int) -> str:
    """Return the sentence that gives the approximate cost of a move. `number` counts from 1."""
    return ngettext(
        "Move {number} cost about {count} point.",
        "Move {number} cost about {count} points.",
        cost,
        number=number,
    )


def interim_summary(mistakes: list[CostlyMove]) -> str:
    """Return the summary to show while the review is still searching."""
    progress_text = _("Still looking through your game…")
    return sentences(mistakes[0].text, progress_text) if mistakes else progress_text
