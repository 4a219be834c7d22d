"""The legal moves with their words, so that the page can preview one without asking."""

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
    """A group to pop, or tiles that may swap with the same partners."""

    cells: list[Cell]
    points: NotRequired[int]
    partners: NotRequired[list[Cell]]
    note: str  # what a screen reader adds to a tile: of this group, or among these partners
    prompt: str  # once it is picked


class Foresight(TypedDict):
    """The first wave of a swap. What follows it is for the player to see."""

    cells: list[Cell]
    text: str


def choices_in(game: Game) -> list[Choice]:
    offered = cast("dict[str, list[Choice]]", game.rules.choices(game.position))
    for group in offered.get("groups", ()):
        group["note"], group["prompt"] = _group_words(len(group["cells"]), group["points"], language())
    for swap in offered.get("swaps", ()):
        swap["note"] = _("can swap")
        swap["prompt"] = _("Swap it with a bright tile: same shape, another colour.")
    return offered.get("groups") or offered.get("swaps", [])


@lru_cache(maxsize=100)
def _group_words(tiles: int, points: int, _language: str) -> tuple[str, str]:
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


def foresight(game: Game, move: Move) -> Foresight:
    events = (event for stage in game.rules.stages(game.position, move) for event in stage.events)
    if cells := next((event.cells for event in events if isinstance(event, Removed)), None):
        words = ngettext(
            "This swap pops {count} tile in its first wave.",
            "This swap pops {count} tiles in its first wave.",
            len(cells),
        )
        return {"cells": cells, "text": words}
    return {"cells": [], "text": _("This swap makes no chain.")}


@operation("session.foresee")
async def foresee(link: str, played: int, swap: list[object]) -> Foresight:
    """Return the first wave that a swap would set off."""
    game = await restore(link, played)
    return foresight(game, read_move(game.rules, swap))
