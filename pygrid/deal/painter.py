"""SameGame boards that are clearable by construction, yet look random.

The painter plays a game on a board of blank tiles, and gives each its colour only as it is removed.
A group spreads to each neighbour with the chance that a random tile would have matched it, and a
neighbour that it passes over may never take that colour.

Dailies are painted here, so what a stream paints must never change.
"""

from collections.abc import Generator
from itertools import zip_longest
from typing import NamedTuple

from pygrid.board import Board, Cell, Tile
from pygrid.rng import Stream
from pygrid.tiles import COLORS

_MOST_ODDS = 4  # however many colours there are, a group spreads to one neighbour in this many
_PICKS = 3  # a move starts at the most hemmed-in of this many tiles


class _Blank(NamedTuple):
    home: Cell
    options: str  # the colours that it may still take


_Place = tuple[int, int]  # column and row, from 0


class _Stage(NamedTuple):
    """A game in progress, and the move that led to it."""

    columns: list[list[_Blank]]
    unused: str  # colours
    move: Cell | None = None
    painted: tuple[tuple[Cell, str], ...] = ()


def paint(
    stream: Stream, width: int, height: int, colors: int, *, slides: bool = False
) -> Generator[None, None, tuple[Board, tuple[Cell, ...]]]:
    """A full board with exactly this many colours, and its solution. It needs two tiles for each."""
    palette = "".join(COLORS)[:colors]
    blanks = [
        [_Blank(Cell(row + 1, column + 1), palette) for row in range(height)] for column in range(width)
    ]
    stages, failures = [_Stage(blanks, palette)], 0
    while stages[-1].columns:
        yield
        if stage := _next_stage(stream, stages[-1]):
            stages.append(stage._replace(columns=_slid(stage.columns)) if slides else stage)
        else:
            # Take back 1, 2, 1, 4, 1, 2, 1, 8... moves: mostly a few, but sooner or later all.
            failures += 1
            del stages[max(1, len(stages) - (failures & -failures)) :]
    tiles = {home: Tile(color) for stage in stages for home, color in stage.painted}
    return Board(((),) * width, height).with_tiles(tiles), tuple(stage.move for stage in stages if stage.move)


def _next_stage(stream: Stream, stage: _Stage) -> _Stage | None:
    columns = stage.columns
    tiles = sum(map(len, columns))
    for _ in range(min(4 * tiles, 40)):
        picks = [_any_place(stream, columns, tiles) for _ in range(_PICKS)]
        x, y = min(picks, key=lambda place: len(columns[place[0]][place[1]].options))
        options = columns[x][y].options
        is_short = tiles < 4 * len(stage.unused)
        color = stream.choice([color for color in options if is_short and color in stage.unused] or options)
        unused = stage.unused.replace(color, "")
        group, passed = _spread(stream, columns, (x, y), color, most=tiles - 2 * len(unused))
        left = tiles - len(group)
        if len(group) >= 2 and left >= 2 * len(unused) and left != 1:
            painted = tuple((columns[x][y].home, color) for x, y in group)
            return _Stage(_without(columns, group, passed, color), unused, Cell(y + 1, x + 1), painted)
    return None


def _any_place(stream: Stream, columns: list[list[_Blank]], tiles: int) -> _Place:
    x, y = 0, stream.below(tiles)
    while y >= len(columns[x]):
        x, y = x + 1, y - len(columns[x])
    return x, y


def _spread(
    stream: Stream, columns: list[list[_Blank]], start: _Place, color: str, most: int
) -> tuple[list[_Place], list[_Place]]:
    """The group that grows from `start`, and the neighbours that it passed over."""
    group, passed, met = [start], list[_Place](), {start}
    for x, y in group:
        for place in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
            column, row = place
            if place in met or not (0 <= column < len(columns) and 0 <= row < len(columns[column])):
                continue
            met.add(place)
            options = columns[column][row].options
            if color in options:
                is_drawn = len(group) < most and not stream.below(min(len(options), _MOST_ODDS))
                (group if is_drawn or options == color else passed).append(place)
    return group, passed


def _without(
    columns: list[list[_Blank]], group: list[_Place], passed: list[_Place], color: str
) -> list[list[_Blank]]:
    touched = {x for x, _ in group + passed}
    columns = [column.copy() if x in touched else column for x, column in enumerate(columns)]
    for x, y in passed:
        home, options = columns[x][y]
        columns[x][y] = _Blank(home, options.replace(color, ""))
    for x, y in sorted(group, reverse=True):
        del columns[x][y]
    return [column for column in columns if column]


def _slid(columns: list[list[_Blank]]) -> list[list[_Blank]]:
    """With each row's gaps closed to the left."""
    rows = [list(filter(None, row)) for row in zip_longest(*columns)]
    return [list(filter(None, column)) for column in zip_longest(*rows)]
