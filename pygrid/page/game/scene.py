"""A board as the page draws it, and the events that the page acts out."""

from bisect import bisect
from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict, cast

from pygrid.board import COLORS, MAX_SIDE, SHAPES, Board, Cell, Column, Tile, looks
from pygrid.games import events
from pygrid.games.events import Event
from pygrid.games.rules import Rules
from pygrid.play import Game

_LONGEST_SIDE_SHOWN_WHOLE = 12


_TILES_FOR_FORCE, _WAVES_FOR_FORCE = (8, 14, 24), (2, 3, 5)


class Crop(TypedDict):
    """The part of a board that is shown, from the bottom row up."""

    column: int  # the first
    wide: int
    high: int


class Scene(TypedDict):
    height: int
    columns: tuple[Column, ...]  # stacks of tiles, bottom first
    colorNames: dict[str, str]
    shapeNames: dict[str, str] | None
    crop: NotRequired[Crop]
    next: NotRequired[list[Tile]]  # what waits above each column, where tiles keep coming


class Swapped(TypedDict):
    kind: Literal["swapped"]
    first: Cell
    second: Cell


class Removed(TypedDict):
    kind: Literal["removed"]
    wave: int
    groups: list[list[Cell]]
    points: list[int]
    force: int  # how big it should feel, from 0 to 3


class Travelled(TypedDict):
    kind: Literal["fell", "slid"]
    tiles: list[tuple[Cell, Cell]]


class Entered(TypedDict):
    kind: Literal["entered"]
    tiles: list[tuple[Cell, Tile]]


class Closed(TypedDict):
    kind: Literal["closed"]
    points: int


GameEvent = Swapped | Removed | Travelled | Entered | Closed


class Shot(TypedDict):
    """A position, and how to get there from the one before."""

    scene: Scene
    score: int
    events: list[GameEvent]


def crop_above(rules: Rules) -> int:
    """A Block Party puzzle's tiles never leave their heap, so a large board shows only that."""
    return _LONGEST_SIDE_SHOWN_WHOLE if rules.stays_in_place else MAX_SIDE


def scene_of(board: Board, start: Board, rules: Rules) -> Scene:
    """Each symbol keeps the look that it had on the starting board."""
    scene: Scene = {
        "height": board.height,
        "columns": board.columns,
        "colorNames": COLORS | looks(start.colors, COLORS),
        "shapeNames": SHAPES | looks(start.shapes, SHAPES) if rules.has_shapes else None,
    }
    filled = [column for column, stack in enumerate(start.columns, 1) if stack]
    if filled and max(start.width, start.height) > crop_above(rules):
        high = max(map(len, start.columns))
        scene["crop"] = {"column": filled[0], "wide": filled[-1] - filled[0] + 1, "high": high}
    return scene


def shot_of(game: Game, played: Iterable[Event] = ()) -> Shot:
    scene = scene_of(game.board, game.puzzle.board, game.rules)
    if game.rules.refills_from == "top":
        scene["next"] = list(game.upcoming)
    return {"scene": scene, "score": game.score, "events": [_acted(event) for event in played]}


def _acted(event: Event) -> GameEvent:
    fields = {"kind": type(event).__name__.lower(), **event._asdict()}
    if isinstance(event, events.Removed):
        fields["force"] = _force(event)
    return cast("GameEvent", fields)


def _force(wave: events.Removed) -> int:
    """A big group feels big, and so does a late wave. Tiles that go for nothing were no feat."""
    if not any(wave.points):
        return 0
    return max(bisect(_TILES_FOR_FORCE, len(wave.cells)), bisect(_WAVES_FOR_FORCE, wave.wave))
