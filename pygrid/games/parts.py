"""The record in which a game names the code that serves it: its dealer, solver, coach and help text.

That code is in higher layers and is slow to import. So the record holds import paths, as a package's entry
points do, and each part is imported when it is first needed.
"""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple


class Parts(NamedTuple):
    """Each path is `module` or `module:name`. The defaults work for any game."""

    # A function of the rules, a random stream, a size and a number of colours. It returns a `Dealing`.
    dealer: str = "pygrid.deal.general:deal_general"
    # A module with `supports(rules)` and `search`. Without one, the general beam search is used.
    solver: str | None = None
    # A subclass of `Coach`, which has the game's reference players and its reasons for moves.
    coach: str = "pygrid.analysis.coach:Coach"
    # A subclass of `Help`, which has the text that explains the rules.
    help: str = "pygrid.games.help:Help"
    # Whether the dealer also takes a `grade`.
    has_grades: bool = False


@cache
def load_part(path: str) -> Any:
    """Import and return the module or the object that a path in `Parts` names."""
    module, _, name = path.partition(":")
    return getattr(import_module(module), name) if name else import_module(module)
