"""The solvers. Each fast one says which rules it supports, and a general beam takes the rest."""

from pygrid.games.rules import Position, Rules
from pygrid.search.results import Budget, Goal, Search


def search(
    rules: Rules, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Ever better findings from a position. Searches that differ in `variant` try different lines."""
    from pygrid.search import beam, blockparty, samegame  # Late: a first frame needs none.

    if samegame.supports(rules):
        return samegame.search(rules, position, budget, goal=goal, variant=variant)
    if blockparty.supports(rules):
        return blockparty.search(rules, position, budget, goal=goal, variant=variant)
    return beam.search(rules, position, budget, goal=goal, variant=variant)
