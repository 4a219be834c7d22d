"""A board as the page draws it, and the events that the page animates."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NewType, NotRequired, TypedDict, cast

from pygrid.board import MAX_SIDE, Board, Cell, Column, Tile
from pygrid.games.events import Event, Removed
from pygrid.games.rules import Rules
from pygrid.play import Game
from pygrid.tiles import COLORS, SHAPES, display_names
from pygrid.words import _

_LONGEST_SIDE_SHOWN_WHOLE = 12


# A wave's force rises by one at each of these tile counts or wave numbers.
_TILES_FOR_FORCE, _WAVES_FOR_FORCE = (8, 14, 24), (2, 3, 5)


class Crop(TypedDict):
    """The part of a board that is shown, from the bottom row up."""

    column: int  # the leftmost column that is shown
    wide: int
    high: int


class Look(TypedDict, total=False):
    """How the rules change the way in which a board is drawn and handled."""

    nextRow: list[Tile]  # the next tile to fall into each column
    nextColumn: list[Tile]  # the next column to slide in, from the bottom
    apart: bool  # tiles of one colour aren't drawn joined, because they don't pop together
    gems: bool  # all tiles have the same shape, so each colour is drawn with an outline of its own
    swipes: bool  # a drag aims at the neighbour in its direction, however far it goes


class Scene(Look):
    """A board, with what the page needs to draw it."""

    height: int
    columns: tuple[Column, ...]  # stacks of tiles, bottom first
    colorNames: dict[str, str]
    shapeNames: dict[str, str] | None
    crop: NotRequired[Crop]
    eager: NotRequired[list[Cell]]  # the tiles that are one tile short of popping


# An event of `games/events.py` as JSON: its fields, its `kind`, and for `Removed` a `force` and `praise`.
GameEvent = NewType("GameEvent", dict[str, object])


class BoardUpdate(TypedDict):
    """A position, and the events that led to it from the previous position."""

    scene: Scene
    score: int
    events: list[GameEvent]


def crop_above(rules: Rules) -> int:
    """Return the longest side that a board may have and still be shown whole.

    Where tiles never leave the area that they start in, a large board is cropped to that area.
    """
    return _LONGEST_SIDE_SHOWN_WHOLE if rules.stays_in_place else MAX_SIDE


def look_of(rules: Rules, start: Board, upcoming: Sequence[Tile] = ()) -> Look:
    """Return the look of a game with this starting board. Settings that are off are left out."""
    look = Look()
    if rules.refills_from == "top":
        look["nextRow"] = list(upcoming)
    if rules.refills_from == "right":
        look["nextColumn"] = list(reversed(upcoming))
    if not rules.removes_whole_groups:
        look["apart"] = True
    if rules.has_shapes and not rules.shapes_matter and not start.uses_shapes:
        look["gems"] = True
    if rules.neighbors_only:
        look["swipes"] = True
    return look


def scene_of(board: Board, start: Board, rules: Rules, upcoming: Sequence[Tile] = ()) -> Scene:
    """Return a board ready for drawing. Each symbol is drawn as it was on the starting board, `start`."""
    scene: Scene = {
        "height": board.height,
        "columns": board.columns,
        "colorNames": COLORS | display_names(start.colors, COLORS),
        "shapeNames": SHAPES | display_names(start.shapes, SHAPES) if rules.has_shapes else None,
    }
    scene.update(cast("Scene", look_of(rules, start, upcoming)))
    filled = [column for column, stack in enumerate(start.columns, 1) if stack]
    if filled and max(start.width, start.height) > crop_above(rules):
        high = max(map(len, start.columns))
        scene["crop"] = {"column": filled[0], "wide": filled[-1] - filled[0] + 1, "high": high}
    return scene


def board_update(game: Game, to_animate: Iterable[Event] = ()) -> BoardUpdate:
    """Return a game's board and score, with the events to animate on the way there."""
    scene = scene_of(game.board, game.puzzle.board, game.rules, game.upcoming)
    if eager := game.rules.nearly_removed(game.position):
        scene["eager"] = eager
    return {"scene": scene, "score": game.score, "events": [event_for_page(event) for event in to_animate]}


def standard_letters(symbols: Iterable[str], palette: dict[str, str]) -> dict[str, str]:
    """Map each symbol to the letter of the colour or shape that it is drawn as.

    `palette` is `COLORS` or `SHAPES`.
    """
    letter_of = {name: letter for letter, name in palette.items()}
    return {symbol: letter_of[name] for symbol, name in display_names(symbols, palette).items()}


def event_for_page(event: Event) -> GameEvent:
    """Return an event as JSON data."""
    fields = {"kind": event_kind(type(event)), **event._asdict()}
    if isinstance(event, Removed):
        fields["force"] = force = _force(event)
        fields["praise"] = _("Combo ×{count}", count=event.wave) if event.wave > 1 else _praise(force)
    return GameEvent(fields)


def event_kind(event_class: type[Event]) -> str:
    """Return the name by which the page knows a class of events."""
    return event_class.__name__.lower()


def _praise(force: int) -> str:
    """Return the word that rises from a big group with its points."""
    return ("", _("Nice!"), _("Great!"), _("Amazing!"))[force]


def _force(wave: Removed) -> int:
    """Return how strong a wave's effects should be, from 0 to 3.

    Large groups and late waves are stronger. A wave that scores no points gets 0.
    """
    if not any(wave.points):
        return 0
    return max(bisect(_TILES_FOR_FORCE, len(wave.cells)), bisect(_WAVES_FOR_FORCE, wave.wave))
