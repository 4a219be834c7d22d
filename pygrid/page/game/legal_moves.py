"""The legal moves and their descriptions, so that the page can preview most moves without asking Python."""

from functools import lru_cache
from typing import NotRequired, TypedDict, cast

from pygrid.board import Cell
from pygrid.games.events import Removed
from pygrid.games.rules import Move, read_move
from pygrid.page.operations import operation
from pygrid.play import Game
from pygrid.session.replays import restore
from pygrid.words import _, language, ngettext


class Choice(TypedDict):
    """A group that can be popped, or a set of tiles that can all swap with the same partners."""

    cells: list[Cell]
    points: NotRequired[int]
    partners: NotRequired[list[Cell]]
    note: str  # what a screen reader adds to the name of each tile in the group, or of each partner
    prompt: str  # shown after the player has picked one of the cells


class SwapPreview(TypedDict):
    """The first wave that a swap would set off. Later waves are left for the player to work out."""

    cells: list[Cell]
    text: str


def choices_in(game: Game) -> list[Choice]:
    """Return the legal moves of a game, each with the texts that describe it."""
    choices = cast("dict[str, list[Choice]]", game.rules.choices(game.position))
    for group in choices.get("groups", ()):
        group["note"], group["prompt"] = _describe_group(len(group["cells"]), group["points"], language())
    for swap in choices.get("swaps", ()):
        swap["note"] = _("can swap")
        swap["prompt"] = _("Now choose one of the bright tiles to swap it with.")
    return choices.get("groups") or choices.get("swaps", [])


@lru_cache(maxsize=100)
def _describe_group(tiles: int, points: int, _language: str) -> tuple[str, str]:
    """Return the note and the prompt for a group. `_language` only serves as part of the cache key."""
    return (
        ngettext(
            "group of {tiles} for {count} point", "group of {tiles} for {count} points", points, tiles=tiles
        ),
        ngettext(
            "Tap again to pop {tiles} tiles for {count} point.",
            "Tap again to pop {tiles} tiles for {count} points.",
            points,
            tiles=tiles,
        ),
    )


def preview_swap(game: Game, move: Move) -> SwapPreview:
    """Return the tiles that a swap would remove in its first wave, and a sentence that counts them."""
    events = (event for stage in game.rules.stages(game.position, move) for event in stage.events)
    if cells := next((event.cells for event in events if isinstance(event, Removed)), None):
        words = ngettext("This swap pops {count} tile.", "This swap pops {count} tiles.", len(cells))
        return {"cells": cells, "text": words}
    return {"cells": [], "text": _("This swap pops nothing.")}


@operation("session.preview_swap")
async def preview_swap_in_link(link: str, played: int, swap: list[object]) -> SwapPreview:
    """Return the preview of a swap, in the linked game after `played` moves."""
    game = await restore(link, played)
    return preview_swap(game, read_move(game.rules, swap))
