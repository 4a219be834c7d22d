"""The Block Party solvers.

Start with puzzle.py or party.py, which hold the solver for each mode. Both use the beam search in beam.py, on
the boards of planes.py. bounds.py proves that a board needs at least some number of swaps.

A player may stop a Block Party game at any point, so a line ends when no swap would score. On a large
board, the early results hold only the start of a game.
"""

from dataclasses import replace
from typing import TypeGuard

from pygrid.games.blockparty import BlockParty, Party
from pygrid.games.rules import Goal, Position, Rules
from pygrid.search.blockparty.party import PartySolver
from pygrid.search.blockparty.puzzle import PuzzleSolver
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget, Search

_SWAPS_PER_RESULT = 50


def supports(rules: Rules) -> TypeGuard[BlockParty]:
    """Return whether these solvers can play by the rules.

    The known options are listed, so that rules with an option that is added later go to the general solver.
    """
    if not isinstance(rules, BlockParty):
        return False
    options = rules.swaps, rules.chain, rules.neighbors_only, rules.must_chain
    known = Party(*options, rules.refill) if isinstance(rules, Party) else BlockParty(*options)
    return rules == replace(known, lines=rules.lines)


def search(
    rules: BlockParty, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Search for the best score, or for the fewest swaps that clear the board. Party ignores `goal`."""
    pacer = Pacer(budget)
    if isinstance(rules, Party):
        return pacer.run(PartySolver(rules, position, variant, pacer))
    return _search_puzzle(PuzzleSolver(rules, position, goal, variant), pacer)


def _search_puzzle(solver: PuzzleSolver, pacer: Pacer) -> Search:
    """Run the solver within its budget, and then finish its line. That is quick, and isn't counted."""
    for result in pacer.run(solver):
        yield result
    for tried, _ in enumerate(solver.finish_line(), 1):
        if tried % _SWAPS_PER_RESULT == 0:
            yield solver.result(result.work)
    yield solver.result(result.work)
