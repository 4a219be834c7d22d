"""The solvers. Begin with `search` here, and with `results.py` for its vocabulary.

A game names its own fast solver, which says which of the game's options it `supports`. All other rules go to
the general beam search in `beam.py`. Each solver is imported when it is first used, to keep start-up fast.
"""

from pygrid.games.parts import load_part
from pygrid.games.rules import Goal, Position, Rules
from pygrid.search.results import Budget, Search


def search(
    rules: Rules, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Yield better and better results for a position. Each `variant` tries different lines."""
    solver = load_part(rules.parts.solver) if rules.parts.solver else None
    if solver is None or not solver.supports(rules):
        solver = load_part("pygrid.search.beam")
    results: Search = solver.search(rules, position, budget, goal=goal, variant=variant)
    return results
