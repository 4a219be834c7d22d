"""The analysis of a game that refills, such as Party.

A search of the whole game would use tiles that the player can't see. So par, hints and the review all come
from one player, the `Planner`, which plans on the visible tiles, makes one move, and plans again.
"""

from pygrid.analysis.answers import CostlyMove, GameReview, Reason, Task
from pygrid.analysis.coach import Coach
from pygrid.analysis.origins import cells_to_mark
from pygrid.analysis.review import MAX_MISTAKES, ReviewTask, estimated_cost_text, interim_summary
from pygrid.cache import LruCache
from pygrid.games.rules import Move, Position
from pygrid.play import Game, play_on_copy
from pygrid.words import _, sentences

_CACHED_PLANS = 2500
_MAX_SUSPECTS = 2 * MAX_MISTAKES  # how many suspect moves a review checks by playing to the end


class Planner:
    def __init__(self, coach: Coach) -> None:
        self._coach = coach
        self._plans = LruCache[Position, tuple[Move, ...]](_CACHED_PLANS)

    def plan(self, position: Position) -> Task[tuple[Move, ...]]:
        """Return the coach's plan for a position. It is empty if the game is over."""
        if (plan := self._plans.get(position)) is None:
            plan = yield from self._coach.plan(position)
            self._plans.put(position, plan)
        return plan

    def play_to_end(self, game: Game) -> Task[Game]:
        """Return the game that results from following every hint from here."""
        while plan := (yield from self.plan(game.position)):
            game = yield from play_on_copy(game, plan[:1])
        return game

    def review(self, game: Game) -> ReviewTask:
        """Return a review that names the moves that lost the most visible points.

        A move is named only if following the hints from the position before it ends with a higher score.
        """
        costs = yield from self._visible_losses(game)
        mistakes: list[CostlyMove] = []
        for played in sorted(costs, key=lambda played: -costs[played])[:_MAX_SUSPECTS]:
            if costs[played] <= 0 or len(mistakes) == MAX_MISTAKES:
                break
            better = yield from self.play_to_end(game.after(played))
            if better.score > game.score:
                mistakes.append((yield from self._describe_mistake(game, played, costs[played], better)))
                yield GameReview(interim_summary(mistakes), tuple(mistakes), ())
        if not mistakes:
            return GameReview(self._coach.no_mistakes_text(), (), ())
        return GameReview(sentences(mistakes[0].text, mistakes[0].reason.text), tuple(mistakes), ())

    def _visible_losses(self, game: Game) -> Task[dict[int, int]]:
        """Return the cost of each move that differs from the plan, by the number of moves before it."""
        costs, moves = {}, game.moves
        for played, position in enumerate(game.positions[:-1]):
            plan, before = (yield from self.plan(position)), game.after(played)
            if set(cells_to_mark(before, moves[played])) != set(cells_to_mark(before, plan[0])):
                costs[played] = yield from self._coach.visible_loss(position, plan, moves[played:])
            yield
        return costs

    def _describe_mistake(self, game: Game, played: int, cost: int, better: Game) -> Task[CostlyMove]:
        before, move = game.after(played), game.moves[played]
        plan = yield from self.plan(before.position)
        reason = yield from self._coach.reason_against(before, move, plan)
        reason = reason or Reason(_("Another move leads to a score of {score}.", score=better.score))
        text, line = estimated_cost_text(played + 1, cost), better.moves[played:]
        return CostlyMove(played, cost, text, cells_to_mark(before, move), reason, line, better.score)
