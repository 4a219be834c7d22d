"""The legal moves and their descriptions, so that the page can preview most moves without asking Python."""

from functools import lru_cache
from itertools import islice
from typing import NotRequired, TypedDict, cast

from pygrid.board import Cell, Tile
from pygrid.games.events import Entered, Fell, Removed
from pygrid.games.rules import Move, read_move
from pygrid.page.operations import operation
from pygrid.play import Game
from pygrid.session.replays import restore
from pygrid.words import _, language, ngettext, sentences


class Choice(TypedDict):
    """A group that can be popped, or a set of tiles that can all swap with the same partners."""

    cells: list[Cell]
    points: NotRequired[int]
    partners: NotRequired[list[Cell]]
    refused: NotRequired[list[Cell]]  # the partners with which the swap springs back
    note: str  # what a screen reader adds to the name of each tile in the group, or of each partner
    prompt: str  # shown after the player has picked one of the cells


class SwapPreview(TypedDict):
    """The first wave that a swap would set off. Later waves are left for the player to work out."""

    cells: list[Cell]
    ghosts: list[tuple[Cell, Tile]]  # each tile that would then fall, with the cell where it would land
    text: str


def choices_in(game: Game) -> list[Choice]:
    """Return the legal moves of a game, each with the texts that describe it."""
    choices = cast("dict[str, list[Choice]]", game.rules.choices(game.position))
    for group in choices.get("groups", ()):
        group["note"], group["prompt"] = _describe_group(len(group["cells"]), group["points"], language())
    prompt = (
        _("Now choose one of the bright tiles. Hold it for a preview, and slide away to cancel.")
        if game.rules.shapes_matter
        else _("Now choose a neighbour to swap it with.")
    )
    for swap in choices.get("swaps", ()):
        swap["note"], swap["prompt"] = _("can swap"), prompt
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
    """Return the tiles that a swap would remove in its first wave, and where the tiles above would land."""
    *_swapped, (position, events) = islice(game.rules.stages(game.position, move), 2)
    popped, landings = list[Cell](), list[Cell]()
    for event in events:
        match event:
            case Removed():
                popped = event.cells
            case Fell(tiles):
                landings += [to for _from, to in tiles]
            case Entered(tiles):  # The player can see only the lowest of each column's new tiles.
                landings += {cell.column: cell for cell, _tile in reversed(tiles)}.values()
    words = (
        ngettext("This swap pops {count} tile.", "This swap pops {count} tiles.", len(popped))
        if popped
        else _("This swap pops nothing.")
    )
    ghosts = [(cell, tile) for cell in landings if (tile := position.board.at(cell))]
    if not game.rules.shapes_matter:  # Match 3 is played in quick swipes, which ghosts would only clutter.
        ghosts = []
    words = sentences(words, _("The small tiles show where others would land.") if ghosts else "")
    return {"cells": popped, "ghosts": ghosts, "text": words}


@operation("session.preview_swap")
async def preview_swap_in_link(link: str, played: int, swap: list[object]) -> SwapPreview:
    """Return the preview of a swap, in the linked game after `played` moves."""
    game = await restore(link, played)
    return preview_swap(game, read_move(game.rules, swap))
