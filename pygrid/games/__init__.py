"""The rules of each game, as pure functions over frozen positions.

Begin with `rules.py`, which says what the rest of pygrid may ask of a game. `samegame.py` and `blockparty.py`
implement it, and each class there names its dealer, solver, coach and help text in a `Parts` record.
"""

from collections.abc import Sequence

from pygrid.errors import MalformedError
from pygrid.games.blockparty import BlockParty, Party
from pygrid.games.rules import Rules
from pygrid.games.samegame import SameGame
from pygrid.words import _

# Each game's default rules. Links store a game as its index here, so new games go at the end.
GAMES: dict[str, Rules] = {"samegame": SameGame(), "blockparty": BlockParty(), "party": Party(swaps=20)}


def rules_for(game: str, variants: str | Sequence[str] = (), swaps: int | None = None) -> Rules:
    """Return a game's rules. `variants` is a list of names, or one string with commas between them."""
    if game not in GAMES:
        raise MalformedError(
            _("there is no game {name}: choose from {names}", name=ascii(game), names=", ".join(GAMES))
        )
    return GAMES[game].varied(variant_names(variants), swaps)


def variant_names(variants: str | Sequence[str]) -> list[str]:
    """Return the names in a list, or in one string with commas between them, in their standard spelling."""
    names = variants.replace(",", " ").split() if isinstance(variants, str) else variants
    return [name.lower().replace("neighbours", "neighbors") for name in names]


def default_rules(*, has_shapes: bool) -> Rules:
    """Return the rules to assume for a board that doesn't name its game."""
    return GAMES["blockparty" if has_shapes else "samegame"]
