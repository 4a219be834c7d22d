"""The review, which names the mistakes of a game and gives a reason and a better line for each.

`lost_clear.py` finds the move after which the board couldn't be cleared, and `losses.py` finds the moves that
lose points. This module decides which of them to name, and claims only what the searches support.

A reason is given only if it is true of the player's move, is false of the better move, and accounts for more
than half of the cost. Otherwise the review gives only the score that the better move leads to. On a level,
only a move that loses a star is named. tests/analysis/test_review_exactly.py checks all of this against brute
force on small boards.
"""

from collections.abc import Generator

from pygrid.analysis.answers import CostlyMove, GameReview, Reason, Task
from pygrid.analysis.coach import coach_for
from pygrid.analysis.line_cache import LineCache, ScoredLine, better_line
from pygrid.analysis.losses import MAX_MISTAKES, LossFinder, search_goal
from pygrid.analysis.lost_clear import find_lost_clear
from pygrid.analysis.reasons import better_score_reason, lost_clear_reason, possible_cost_text
from pygrid.deal.levels import level_of
from pygrid.play import Game
from pygrid.stars import MOST_STARS, stars, stars_depend_on_swaps
from pygrid.words import _, ngettext, sentences

# Like a `Task`, but it may yield a partial review when it pauses.
ReviewTask = Generator[GameReview | None, None, GameReview]
Reviewing = Generator[GameReview | None, None, None]

# Two searches of equally good positions differ by chance. So a loss that isn't proved is named only if it is
# at least this share of the points that were still to be won, not counting the bonus.
_MIN_UNPROVED_SHARE = 0.15


class Reviewer:
    """Reviews one game. A move is identified by `played`, the number of moves before it."""

    def __init__(self, cache: LineCache, game: Game) -> None:
        self._cache, self._game, self._positions = cache, game, game.positions
        self._is_level, self._by_swaps = bool(level_of(game.puzzle)), stars_depend_on_swaps(game)
        self._losses = LossFinder(cache, game, last_clearable=None)

    def search_for_lost_clear(self, work: int) -> Reviewing:
        """Look for the move that lost the clear, as `find_lost_clear` does, and yield a partial review."""
        if self._game.is_over():
            yield from self._cache.add(self._game)
        if self._game.rules.pays_to_clear:
            yield from find_lost_clear(self._cache, self._game, work)
            yield (yield from self.review(is_final=False))

    def search_for_losses(self, lost_clear_work: int) -> Reviewing:
        """Look for the moves that lose points, and yield partial reviews on the way.

        These searches can find a later way to clear. The search for the lost clear then goes on from there.
        """
        while True:
            self._losses = LossFinder(self._cache, self._game, (yield from self._last_clearable()))
            for has_news in self._losses.search():
                yield (yield from self.review(is_final=False)) if has_news else None
            if self._losses.last_clearable == (yield from self._last_clearable()):
                return
            yield from self.search_for_lost_clear(lost_clear_work)

    def review(self, *, is_final: bool) -> Task[GameReview]:
        """Return the review that the searches so far support."""
        best, lost_at = (yield from self._best_lines()), (yield from self._last_clearable())
        mistakes = []
        for played in self._losses.costliest_moves():
            if played != lost_at and (mistake := (yield from self._lost_points(played, best))):
                mistakes.append(mistake)  # noqa: PERF401 (a comprehension can't yield)
        mistakes.sort(key=lambda mistake: (-mistake.cost, mistake.after))
        if lost_at is not None and lost_at < len(self._game.moves):
            mistakes.insert(0, (yield from self._lost_clear(lost_at, best[lost_at + 1])))
        scores = [line.score if played in self._losses.lines else None for played, line in enumerate(best)]
        return GameReview(
            mistakes=tuple(mistakes[:MAX_MISTAKES]),
            summary=self._summary(best[0]) if is_final and not mistakes else "",
            best=() if self._by_swaps else tuple(scores),
        )

    def _last_clearable(self) -> Task[int | None]:
        """Return the latest position that is known to be clearable, or None if clearing doesn't pay."""
        if not self._game.rules.pays_to_clear:
            return None
        return (yield from self._cache.latest_clearable(self._game))

    def _best_lines(self) -> Task[list[ScoredLine]]:
        """Return the best known line from each position. It may begin with more of the player's own moves."""
        moves, lines = self._game.moves, [ScoredLine.of(self._game)]
        for played, position in reversed(list(enumerate(self._positions))):
            line = self._cache.best.get(position, lines[-1])
            # The cached line may have reached this position by other moves.
            lines.append(better_line(line._replace(moves=moves[:played] + line.moves[played:]), lines[-1]))
            yield
        return lines[:0:-1]

    def _value(self, line: ScoredLine) -> int:
        """Return a line's stars if they depend on the number of swaps, and otherwise its score."""
        return line.stars if self._by_swaps else line.score

    def _is_proved(self, played: int) -> bool:
        """Return whether the best result from a position is known for certain."""
        game = self._game.after(played)
        has_no_star = self._by_swaps and self._cache.clearable(game) is False
        return has_no_star or self._cache.is_proved(game.position, search_goal(game))

    def _lost_clear(self, played: int, after: ScoredLine) -> Task[CostlyMove]:
        """Describe the move that lost the clear. `after` is the best line that begins with that move."""
        game, better = self._game.after(played), self._cache.clearing[self._positions[played]]
        cost = max(0, self._value(better) - self._value(after))
        is_lost = self._cache.clearable(self._game.after(played + 1)) is False
        reason = lost_clear_reason(game, self._game.moves[played], is_proved=is_lost)
        if 0 < 2 * game.rules.clearing_bonus < cost:  # The bonus is then the smaller part of the cost.
            main = yield from self._reason_for_loss(game, after, better, cost)
            reason = main._replace(text=sentences(main.text, reason.text))
        is_best = better.rank == self._cache.best[game.position].rank
        is_exact = is_best and self._is_proved(played) and self._is_proved(played + 1)
        text = self._cost_text(played + 1, cost, is_certain=is_lost, is_exact=is_exact)
        return CostlyMove(played, cost, is_exact, text, reason, better.moves_from(game), better.score)

    def _lost_points(self, played: int, best: list[ScoredLine]) -> Task[CostlyMove | None]:
        """Describe a move that lost points or stars, or return None if the evidence is too weak."""
        game, after, is_certain = self._game.after(played), best[played + 1], self._is_proved(played + 1)
        if is_certain:
            better, cost = best[played], self._value(best[played]) - self._value(after)
        else:
            # A deeper search before the move than after it would exaggerate the cost. So the better line
            # comes from the loss finder's own search, and not from the cache.
            better = self._losses.lines[played]
            cost = self._value(better) - max(self._value(after), self._losses.estimate(played + 1))
            if played not in self._losses.rechecked or cost < self._noise(game, better):
                return None
        if cost <= 0 or (self._is_level and better.stars <= after.stars):
            return None
        is_exact = is_certain and self._is_proved(played)
        text = self._cost_text(played + 1, cost, is_certain=is_certain, is_exact=is_exact)
        reason = yield from self._reason_for_loss(game, after, better, cost)
        return CostlyMove(played, cost, is_exact, text, reason, better.moves_from(game), better.score)

    def _noise(self, game: Game, line: ScoredLine) -> float:
        """Return the smallest loss from this line that is unlikely to be a search's bad luck."""
        points_to_win = line.score - game.score - (game.rules.clearing_bonus if line.cleared else 0)
        return 0 if self._by_swaps else _MIN_UNPROVED_SHARE * points_to_win

    def _reason_for_loss(self, game: Game, after: ScoredLine, better: ScoredLine, cost: int) -> Task[Reason]:
        """Return the main cause of a loss. If there is no clear cause, say what the better line achieves."""
        own_moves, better_moves = after.moves_from(game), better.moves_from(game)
        if self._by_swaps:
            text = ngettext(
                "From here you can clear the board in {count} swap.",
                "From here you can clear the board in {count} swaps.",
                len(better_moves),
            )
            return Reason(text)
        reason = yield from coach_for(game.rules).reason_against(game, own_moves, better_moves, cost)
        return reason or better_score_reason(better.score)

    def _cost_text(self, number: int, cost: int, *, is_certain: bool, is_exact: bool) -> str:
        """Say what a move cost. `is_certain` means that a loss is proved, and `is_exact` that its size is."""
        if not cost:
            return _("Look at move {number}.", number=number)
        if self._by_swaps and is_certain:
            return ngettext(
                "Swap {number} cost {count} star.", "Swap {number} cost {count} stars.", cost, number=number
            )
        if self._by_swaps:
            return ngettext(
                "Swap {number} may have cost {count} star.",
                "Swap {number} may have cost {count} stars.",
                cost,
                number=number,
            )
        if is_exact:
            return ngettext(
                "Move {number} cost {count} point.", "Move {number} cost {count} points.", cost, number=number
            )
        if is_certain:
            return ngettext(
                "Move {number} cost about {count} point.",
                "Move {number} cost about {count} points.",
                cost,
                number=number,
            )
        return possible_cost_text(number, cost)

    def _summary(self, best: ScoredLine) -> str:
        """Return the verdict on a game in which no mistake is named."""
        if self._is_level and stars(self._game) == MOST_STARS:
            return _("This game earned all three stars.")
        if not self._game.is_over():
            return _("No costly move so far.")
        if best.score > self._game.score:
            return _("No single move stands out, but the coach scored {score}.", score=best.score)
        if self._cache.is_proved(self._positions[0], "score"):
            return _("A perfect game: no move lost a point.")
        return _("The coach found nothing better.")
