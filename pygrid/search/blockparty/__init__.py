"""The Block Party solver. docs/puzzles.md explains it.

A Block Party game may be left at any point, so a line stops where it has nothing more to gain, and
the earliest findings on a large board are only the start of a game.
"""

from typing import TypeGuard

from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Position, Rules
from pygrid.search.blockparty.party import PartySearch
from pygrid.search.blockparty.puzzle import PuzzleSearch
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget, Goal, Search


def supports(rules: Rules) -> TypeGuard[BlockParty]:
    """The options are named, so that one which is added later goes to the general beam."""
    return isinstance(rules, BlockParty) and rules == BlockParty(
        rules.swaps, rules.chain, rules.neighbors_only, rules.must_chain, rules.refill
    )


def search(
    rules: BlockParty, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Search for the best score, or for the fewest swaps that clear. Party has only the score."""
    pacer = Pacer(budget)
    if rules.refill:
        return pacer.run(PartySearch(rules, position, variant, pacer))
    return pacer.run(PuzzleSearch(rules, position, goal, variant))
