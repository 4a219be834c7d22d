"""Building SameGame boards that can always be cleared, yet look random.

`paint` plays a game on a board of blank tiles, and gives each tile its colour only when the tile is removed.
A group spreads to each neighbour with the probability that a random tile would have matched it. A neighbour
that is left out of the group may never take the group's colour.

Dailies are built here, so the board that a given random stream builds must never change.
"""

from collections.abc import Generator
from itertools import zip_longest
from typing import NamedTuple

from pygrid.board import Board, Cell, Tile
from pygrid.rng import Stream
from pygrid.tiles import COLORS

_MOST_ODDS = 4  # A group takes in at least one neighbour in this many, however many colours there are.
_PICKS = 3  # A move starts at whichever of this many random tiles has the fewest colours left.


class _BlankTile(NamedTuple):
    origin: Cell  # where the tile stands on the starting board
    options: str  # the colours that the tile may still take


_Place = tuple[int, int]  # column and row, from 0


class _State(NamedTuple):
    """A game in progress, and the move that led to it."""

    columns: list[list[_BlankTile]]
    unused_colors: str
    move: Cell | None = None
    painted: tuple[tuple[Cell, str], ...] = ()


def paint(
    stream: Stream, width: int, height: int, colors: int, *, slides: bool = False
) -> Generator[None, None, tuple[Board, tuple[Cell, ...]]]:
    """Return a full board with exactly this many colours, and a solution that clears it.

    The board must have room for two tiles of each colour. `slides` selects the `shifter` rule.
    """
    palette = "".join(COLORS)[:colors]
    blanks = [
        [_BlankTile(Cell(row + 1, column + 1), palette) for row in range(height)] for column in range(width)
    ]
    states, failures = [_State(blanks, palette)], 0
    while states[-1].columns:
        yield
        if state := _try_move(stream, states[-1]):
            states.append(state._replace(columns=_slide_left(state.columns)) if slides else state)
        else:
            # Undo 1, 2, 1, 4, 1, 2, 1, 8... moves. That is usually a few, but eventually all of them.
            failures += 1
            del states[max(1, len(states) - (failures & -failures)) :]
    tiles = {origin: Tile(color) for state in states for origin, color in state.painted}
    return Board(((),) * width, height).with_tiles(tiles), tuple(state.move for state in states if state.move)


def _try_move(stream: Stream, state: _State) -> _State | None:
    """Paint and remove one random group. Return the new state, or None if no attempt finds a group.

    A move must leave two tiles for each unused colour, and must not leave a single tile.
    """
    columns = state.columns
    tiles = sum(map(len, columns))
    for _ in range(min(4 * tiles, 40)):
        picks = [_random_place(stream, columns, tiles) for _ in range(_PICKS)]
        x, y = min(picks, key=lambda place: len(columns[place[0]][place[1]].options))
        options = columns[x][y].options
        is_running_out = tiles < 4 * len(state.unused_colors)
        color = stream.choice(
            [color for color in options if is_running_out and color in state.unused_colors] or options
        )
        unused_colors = state.unused_colors.replace(color, "")
        group, excluded = _grow_group(stream, columns, (x, y), color, most=tiles - 2 * len(unused_colors))
        left = tiles - len(group)
        if len(group) >= 2 and left >= 2 * len(unused_colors) and left != 1:
            painted = tuple((columns[x][y].origin, color) for x, y in group)
            return _State(
                _remove_group(columns, group, excluded, color), unused_colors, Cell(y + 1, x + 1), painted
            )
    return None


def _random_place(stream: Stream, columns: list[list[_BlankTile]], tiles: int) -> _Place:
    """Return the place of a tile that is chosen uniformly. `tiles` is the number of tiles left."""
    x, y = 0, stream.below(tiles)
    while y >= len(columns[x]):
        x, y = x + 1, y - len(columns[x])
    return x, y


def _grow_group(
    stream: Stream, columns: list[list[_BlankTile]], start: _Place, color: str, most: int
) -> tuple[list[_Place], list[_Place]]:
    """Grow a group from `start`, and return it with the neighbours that were left out of it.

    Once the group has `most` tiles, it takes in only neighbours that can have no other colour.
    """
    group, excluded, seen = [start], list[_Place](), {start}
    for x, y in group:
        for place in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
            column, row = place
            if place in seen or not (0 <= column < len(columns) and 0 <= row < len(columns[column])):
                continue
            seen.add(place)
            options = columns[column][row].options
            if color in options:
                joins = len(group) < most and not stream.below(min(len(options), _MOST_ODDS))
                (group if joins or options == color else excluded).append(place)
    return group, excluded


def _remove_group(
    columns: list[list[_BlankTile]], group: list[_Place], excluded: list[_Place], color: str
) -> list[list[_BlankTile]]:
    """Return the columns after a group is removed. The `excluded` tiles lose `color` as an option."""
    touched = {x for x, _ in group + excluded}
    columns = [column.copy() if x in touched else column for x, column in enumerate(columns)]
    for x, y in excluded:
        origin, options = columns[x][y]
        columns[x][y] = _BlankTile(origin, options.replace(color, ""))
    for x, y in sorted(group, reverse=True):
        del columns[x][y]
    return [column for column in columns if column]


def _slide_left(columns: list[list[_BlankTile]]) -> list[list[_BlankTile]]:
    """Return the columns after the tiles in each row have slid left to close its gaps."""
    rows = [list(filter(None, row)) for row in zip_longest(*columns)]
    return [list(filter(None, column)) for column in zip_longest(*rows)]
