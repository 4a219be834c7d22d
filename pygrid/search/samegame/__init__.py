"""The SameGame solver: beam searches that a small neural network guides.

Read the modules in this order:

    strip.py      how a board is stored
    solver.py     how the budget is divided among beams
    beam.py       one beam search; widths.py chooses its width, and best.py records its best game
    tree.py       the nodes of the search and their estimates; moves.py finds their moves
    network.py    the network; patterns.py defines its inputs, and weights/ loads it

A group scores about the square of its size. A good game therefore *reserves* one colour, usually the
commonest: it removes the other colours first, so that the reserved tiles merge into one very large group.

Before you change the solver:

- Any change alters what a budget in work finds, even a change to the size of a cache. That changes par and
  the board that a seed deals, so tests pin some answers. Dailies and levels don't use the solver.
- Tune on random boards, with a budget in work, at the width that matters. Even the mean of 200 Expert boards
  has an error of up to 50 points. Never tune on the 20 standard positions, which measure the result.
- More diversity in the beam and more speed raise the score. More units in the network don't, and neither
  does reserving a second colour. An extra pattern helps a narrow beam, but not a wide one.
- Every cache needs a size limit. The solver leaves the garbage collector's settings alone, so it must create
  few objects that the collector tracks.
"""

import sys
from math import inf
from typing import TypeGuard

from pygrid.games.rules import Goal, Position, Rules
from pygrid.games.samegame import SameGame
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget, Search
from pygrid.search.samegame.solver import SameGameSolver

# The limit on a beam's width times the number of tiles, which bounds the memory. A budget in work always uses
# the browser's limit, because its answer must be the same everywhere.
_MAX_BEAM_TILES, _BROWSER_MAX_BEAM_TILES = 2_500_000, 300_000
# On boards with more tiles than this, luck matters more than width. The solver is then not told its budget. A
# longer search repeats every step of a shorter search, and so can't end with a worse game.
_LARGE_BOARD = 400


def supports(rules: Rules) -> TypeGuard[SameGame]:
    """Return whether this solver can play by the rules. It handles every scoring, but no other option."""
    return isinstance(rules, SameGame) and rules == SameGame(rules.scoring)


def search(
    rules: SameGame, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Yield better and better lines from a position, each to the end of the game."""
    pacer = Pacer(budget)
    max_beam_tiles = (
        _MAX_BEAM_TILES if budget.work is None and sys.platform != "emscripten" else _BROWSER_MAX_BEAM_TILES
    )
    work_left = (lambda: inf) if position.board.remaining > _LARGE_BOARD else pacer.work_left
    return pacer.run(SameGameSolver(rules, position, goal, variant, work_left, max_beam_tiles))
