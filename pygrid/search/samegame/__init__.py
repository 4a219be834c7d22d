"""The SameGame solver: beam searches, guided by a small network. docs/solver.md tells how it works."""

import sys
from math import inf
from typing import TypeGuard

from pygrid.games.rules import Position, Rules
from pygrid.games.samegame import SameGame
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget, Goal, Search
from pygrid.search.samegame.solver import Solver

# A beam's width times the board's tiles may reach this, which bounds the memory. A work budget always
# gets the browser's room, since its answer must be the same everywhere.
_ROOM, _BROWSER_ROOM = 2_500_000, 300_000
# With more tiles than this, luck outweighs width. The solver is then not told its budget, so that a longer
# search goes through all that a shorter one does, and can't end with a worse game.
_LARGE = 400


def supports(rules: Rules) -> TypeGuard[SameGame]:
    """Any scoring, but no other option: its boards fall and close in one way."""
    return isinstance(rules, SameGame) and rules == SameGame(rules.scoring)


def search(
    rules: SameGame, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Ever better lines from a position, each to the end of the game."""
    pacer = Pacer(budget)
    room = _ROOM if budget.work is None and sys.platform != "emscripten" else _BROWSER_ROOM
    left = (lambda: inf) if position.board.remaining > _LARGE else pacer.work_left
    return pacer.run(Solver(rules, position, goal, variant, left, room))
