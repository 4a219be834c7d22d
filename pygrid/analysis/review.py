"""The review: the few moves of a game that cost most, each with its reason and a better way on."""

from collections.abc import Generator
from itertools import accumulate, pairwise

from pygrid.analysis.answers import CostlyMove, GameReview, Reason, Task
from pygrid.analysis.book import LineBook, ScoredLine
from pygrid.analysis.coach import coach_for
from pygrid.analysis.origins import cells_to_mark
from pygrid.analysis.reasons import lost_by_count
from pygrid.deal import levels
from pygrid.play import Game
from pygrid.stars import MOST_STARS, stars, stars_depend_on_swaps
from pygrid.words import _, ngettext, sentences

MOST_MISTAKES = 3
REVIEW_WORK = 2_200_000  # after which no further stretch of the game is looked into
_WORK_PER_TILE = 350  # at one position: enough for the SameGame solver to better its hasty first game
_SHARED_WORK, _MOST_WORK = 1_600_000, 200_000  # the positions of a short game get more
_LONG_STRETCH = 4  # moves

Reviewing = Generator[
    GameReview | None, None, GameReview
]  # it yields what it has found so far, or only pauses


class Reviewer:
    """Searches positions of a game with equal effort, and closes in on the places where the result falls.

    Where it looks depends only on its own searches, so a second review finds them all in the book.
    """

    def __init__(self, book: LineBook, game: Game) -> None:
        self._book, self._game = book, game
        self._positions, self._last = game.positions, len(game.moves)
        self._is_level, self._by_swaps = bool(levels.level_of(game.puzzle)), stars_depend_on_swaps(game)
        self._found: dict[int, ScoredLine] = {}  # by the number of moves played
        self._rechecked: set[int] = set()
        self._spent = 0

    def search(self) -> Generator[GameReview | None, None, None]:
        """The end of the game comes first, since its searches are quicker."""
        if self._game.is_over():
            self._found[self._last] = yield from self._book.learn(self._game)
        yield from self._look(self._last)
        for played in self._last * 3 // 4, self._last // 2, 0:
            yield from self._look(played)
            if stretch := self._worst_stretch():
                yield from self._close_in(*stretch)
                yield (yield from self.review(is_final=False))
        while self._spent < REVIEW_WORK:
            stretch = self._worst_stretch()
            if (costly := self._move_to_recheck(stretch)) is not None:
                yield from self._recheck(costly)
            elif stretch:
                yield from self._close_in(*stretch)
            else:
                break
            yield (yield from self.review(is_final=False))

    def _move_to_recheck(self, stretch: tuple[int, int] | None) -> int | None:
        """A recheck may move the loss on to a stretch, so the last of the work is kept for stretches."""
        unchecked = next(
            (played for played in self._costliest_moves() if played not in self._rechecked), None
        )
        if unchecked is None or stretch is None:
            return unchecked
        is_pressing = 2 * self._fall(unchecked, unchecked + 1) >= self._fall(*stretch)
        return unchecked if is_pressing and self._spent < REVIEW_WORK * 2 // 3 else None

    def _worst_stretch(self) -> tuple[int, int] | None:
        """The unsearched run of moves that loses most. A long one may hide a loss that a search missed."""
        stretches = [
            (low, high)
            for low, high in pairwise(sorted(self._found))
            if high - low > (1 if self._fall(low, high) else _LONG_STRETCH)
        ]
        return max(stretches, key=lambda stretch: self._fall(*stretch), default=None)

    def _close_in(self, low: int, high: int) -> Task[None]:
        """Bisect a stretch, down to the move where most is lost."""
        while high - low > 1:
            yield from self._look(middle := (low + high) // 2)
            earlier, later = self._fall(low, middle), self._fall(middle, high)
            if not (earlier or later):
                return
            low, high = (low, middle) if earlier >= later else (middle, high)

    def _recheck(self, played: int) -> Task[None]:
        """A move looks costly when the search has missed what followed it, so that gets a closer look."""
        self._rechecked.add(played)
        line = yield from self._searched(played + 1, 2 * self._work(played + 1))
        self._found[played + 1] = _better(self._found[played + 1], line)

    def _look(self, played: int) -> Task[None]:
        if played not in self._found:
            self._found[played] = yield from self._searched(played, self._work(played))

    def _work(self, played: int) -> int:
        tiles = self._positions[played].board.remaining
        return max(_WORK_PER_TILE * tiles, min(_MOST_WORK, _SHARED_WORK // len(self._positions)))

    def _searched(self, played: int, work: int) -> Task[ScoredLine]:
        """The bonus for clearing is a large part of a score, and easily missed by a search for points."""
        game, book = self._game.after(played), self._book
        line = yield from book.search(game, "clear" if self._by_swaps else "score", work)
        is_known = line.cleared or book.is_proved(game.position) or lost_by_count(game)
        if not (is_settled := is_known or not game.rules.pays_to_clear):
            line = _better(line, (yield from book.search(game, "clear", work)))
        self._spent += work if is_settled else 2 * work
        # A level's solution is known, and is a fair measure.
        return _better(line, book.best[game.position]) if self._is_level else line

    def _worth(self, line: ScoredLine) -> int:
        return line.stars if self._by_swaps else line.score

    def _fall(self, low: int, high: int) -> int:
        """What is found from a position could be had from any before it."""
        before, after = (
            max(self._worth(line) for played, line in self._found.items() if played >= start)
            for start in (low, high)
        )
        return before - after

    def _costliest_moves(self) -> list[int]:
        moves = [played for played in sorted(self._found) if played + 1 in self._found]
        moves.sort(key=lambda played: -self._fall(played, played + 1))
        return [played for played in moves[:MOST_MISTAKES] if self._fall(played, played + 1) > 0]

    def review(self, *, is_final: bool) -> Task[GameReview]:
        """A move is charged only with what equal effort finds, unless what follows it is proved."""
        known = []
        for position in reversed(self._positions):
            known.append(self._book.best.get(position, self._found[self._last]))
            yield
        best = list(accumulate(known, _better))[::-1]
        costs = {}
        for played in self._costliest_moves():
            is_proved = self._book.is_proved(self._positions[played + 1])
            before, after = best[played] if is_proved else self._found[played], best[played + 1]
            if self._worth(before) > self._worth(after) and (
                before.stars > after.stars or not self._is_level
            ):
                costs[played] = self._worth(before) - self._worth(after)
        mistakes = []
        for played in sorted(costs, key=lambda played: (-costs[played], played))[:MOST_MISTAKES]:
            mistakes.append((yield from self._mistake(played, costs[played], best[played])))  # noqa: PERF401
        scores = (line.score if played in self._found else None for played, line in enumerate(best))
        summary = self._summary(mistakes, best[0]) if is_final else interim_summary(mistakes)
        return GameReview(summary, tuple(mistakes), () if self._by_swaps else tuple(scores))

    def _mistake(self, played: int, cost: int, better: ScoredLine) -> Task[CostlyMove]:
        game, move, number = self._game.after(played), self._game.moves[played], played + 1
        if self._by_swaps:
            text = ngettext(
                "Swap {number} cost {count} star.", "Swap {number} cost {count} stars.", cost, number=number
            )
        elif all(map(self._book.is_proved, self._positions[played : played + 2])):
            text = ngettext(
                "Move {number} cost {count} point.", "Move {number} cost {count} points.", cost, number=number
            )
        else:
            text = estimated_cost_text(number, cost)
        reason = yield from coach_for(game.rules).why_bad(game, move, better.rest(game))
        reason = reason or Reason(self._outcome(played, better))
        return CostlyMove(
            played, cost, text, cells_to_mark(game, move), reason, better.rest(game), better.score
        )

    def _outcome(self, played: int, better: ScoredLine) -> str:
        """With no reason on the board, what the move led to."""
        if better.cleared and self._book.clearable(self._game.after(played + 1)) is False:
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
        if self._book.is_proved(self._positions[0]):
            return _("A perfect game: no move lost a point.")
        return _("The coach found nothing better.")


def _better(one: ScoredLine, other: ScoredLine) -> ScoredLine:
    return other if other.merit > one.merit else one


def estimated_cost_text(number: int, cost: int) -> str:
    return ngettext(
        "Move {number} cost about {count} point.",
        "Move {number} cost about {count} points.",
        cost,
        number=number,
    )


def interim_summary(mistakes: list[CostlyMove]) -> str:
    looking = _("Still looking through your game…")
    return sentences(mistakes[0].text, looking) if mistakes else looking
