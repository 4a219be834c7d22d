"""The analysis of a game that refills, such as Party.

A search of the whole game would use tiles that the player can't see. So par and hints come from one player,
the `Planner`, which plans on the visible tiles, makes one move, and plans again.
"""

from math import inf

from pygrid.analysis.answers import CostlyMove, GameReview, Task
from pygrid.analysis.coach import Coach
from pygrid.analysis.losses import MAX_MISTAKES
from pygrid.analysis.origins import cells_to_mark
from pygrid.analysis.review import ReviewTask
from pygrid.cache import LruCache
from pygrid.games.rules import Move, Position
from pygrid.play import Game, play_on_copy

_CACHED_PLANS = 2500
_MAX_SUSPECTS = 3 * MAX_MISTAKES  # how many suspect moves a review looks at closely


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

    def play_to_end(self, game: Game, enough: float = inf) -> Task[Game]:
        """Return the game that results from following every hint from here, or until it scores `enough`."""
        while game.score < enough and (plan := (yield from self.plan(game.position))):
            game = yield from play_on_copy(game, plan[:1])
        return game

    def review(self, game: Game) -> ReviewTask:
        """Return a review that names the moves that lost the most visible points. It never blames a hint."""
        costs = {}
        for played in range(len(game.moves)):
            if (cost := (yield from self._coach.visible_loss(game, played))) > 0:
                costs[played] = cost
        mistakes: list[CostlyMove] = []
        for played in sorted(costs, key=lambda played: -costs[played])[:_MAX_SUSPECTS]:
            if len(mistakes) == MAX_MISTAKES or (yield from self._is_hinted_move(game, played)):
                continue
            if mistake := (
                yield from self._coach.explain_loss(game, played, costs[played], self.play_to_end)
            ):
                mistakes.append(mistake)
                yield GameReview(tuple(mistakes))
        return GameReview(tuple(mistakes), "" if mistakes else self._coach.no_mistakes_text())

    def _is_hinted_move(self, game: Game, played: int) -> Task[bool]:
        """Return whether a move is the one that a hint would have shown."""
        before = game.after(played)
        plan = yield from self.plan(before.position)
        return set(cells_to_mark(before, game.moves[played])) == set(cells_to_mark(before, plan[0]))
