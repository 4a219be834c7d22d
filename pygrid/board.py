"""The board that every game uses. Callers see columns of tiles, and the rules see one integer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import index
from typing import Literal

from pygrid.errors import MalformedError
from pygrid.layout import Layout, shared_layout
from pygrid.tiles import COLORS, SHAPES
from pygrid.tiles import Cell as Cell  # noqa: PLC0414 (re-exported, because users of a board need them)
from pygrid.tiles import Tile as Tile  # noqa: PLC0414
from pygrid.words import N_, _

MAX_SIDE = 32

# Links store a symbol as its index in this string, so the string must never change.
SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ#$%&*+<=>?@^~"
EMPTY = "."

Group = frozenset[Cell]
Column = tuple[Tile, ...]

_tile = lru_cache(maxsize=256)(Tile)  # Boards repeat a few tiles, and a lookup is faster than a new tile.


def check_size(width: int, height: int) -> None:
    """Raise MalformedError unless both sides are from 1 to `MAX_SIDE`."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        size = f"{width}x{height}"
        raise MalformedError(
            _("a board's size must be from 1x1 to {most}x{most}, not {size}", most=MAX_SIDE, size=size)
        )


class Board:
    """An immutable grid of tiles.

    A board is made from either its `columns` or its `packed` integer, and computes the other on first use.
    """

    width: int
    height: int

    def __init__(self, columns: tuple[Column, ...], height: int) -> None:
        vars(self).update(columns=columns, width=len(columns), height=height)

    @classmethod
    def from_packed(cls, layout: Layout, packed: int) -> Board:
        board = cls.__new__(cls)
        vars(board).update(layout=layout, packed=packed, width=layout.width, height=layout.height)
        return board

    @classmethod
    def from_rows(cls, colors: Sequence[str], shapes: Sequence[str] | None = None) -> Board:
        """Make a board from rows of symbols, top row first. For text in other forms, use `pygrid.read`."""
        stacks = ["".join(column).rstrip(EMPTY) for column in zip(*reversed(colors), strict=True)]
        if shapes is None:
            return cls(tuple(tuple(map(_tile, stack)) for stack in stacks), len(colors))
        layers = zip(stacks, zip(*reversed(shapes), strict=True), strict=True)
        return cls(tuple(tuple(map(_tile, *layer)) for layer in layers), len(colors))

    def check(self) -> None:
        """Raise MalformedError if the board is empty, is past a limit or has an invalid symbol."""
        check_size(self.width, self.height)
        if any(len(column) > self.height for column in self.columns):
            raise MalformedError(f"a column is taller than the board's {self.height} rows")
        if not self.remaining:
            raise MalformedError(_("the board has no tiles"))
        for used, most, message in (
            (self.colors, len(COLORS), N_("a board has at most {most} colours, not {used}")),
            (self.shapes, len(SHAPES), N_("a board has at most {most} shapes, not {used}")),
        ):
            if len(used) > most:
                raise MalformedError(_(message, most=most, used=len(used)))
            for symbol in used:
                if len(symbol) != 1 or symbol not in SYMBOLS:
                    raise MalformedError(f"{symbol!a} can't stand for a tile: use A to Z or 0 to 9")

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """The columns from left to right. Each lists its tiles from the bottom, so no tile can float."""
        return self.layout.columns(self.packed)

    @cached_property
    def layout(self) -> Layout:
        return _layout_for(self, {tile for stack in self.columns for tile in stack})

    @cached_property
    def packed(self) -> int:
        """All the tiles as one integer, in the format that `layout` describes."""
        return self.layout.pack_columns(self.columns)

    @property
    def filled(self) -> int:
        """A bit mask of the cells that have a tile."""
        return self.layout.filled(self.packed)

    @property
    def remaining(self) -> int:
        """How many tiles are on the board."""
        return self.layout.count(self.packed)

    @cached_property
    def _planes(self) -> tuple[dict[str, int], dict[str, int]]:
        return self.layout.planes(self.packed)

    @property
    def colors(self) -> list[str]:
        return list(self._planes[0])

    @property
    def shapes(self) -> list[str]:
        return list(self._planes[1])

    @property
    def uses_shapes(self) -> bool:
        """Whether any tile has a shape other than the default, which is a circle."""
        return bool(set(self.shapes) - {"O"})

    def color_counts(self) -> Counter[str]:
        """Count the tiles of each colour.

        The colours are in the order in which `tiles` yields them, because that breaks ties in `most_common`.
        """
        planes, _shapes = self.layout.planes(self.packed)
        ordered = sorted(planes, key=lambda color: planes[color] & -planes[color])
        return Counter({color: planes[color].bit_count() for color in ordered})

    def at(self, cell: tuple[int, int]) -> Tile | None:
        """Return the tile in a cell, or None if the cell is empty or off the board."""
        row, column = cell
        return self.layout.tile_at(self.packed, index(row), index(column))

    def tiles(self) -> Iterator[tuple[Cell, Tile]]:
        """Yield every cell that has a tile, with that tile, column by column and from the bottom."""
        for column, stack in enumerate(self.columns, 1):
            for row, tile in enumerate(stack, 1):
                yield Cell(row, column), tile

    def group_at(self, cell: tuple[int, int]) -> Group:
        """Return the connected cells that have the same colour as `cell`. An empty cell has no group."""
        row, column = map(index, cell)  # A NumPy integer would overflow in the shifts.
        if not (0 < row <= self.height and 0 < column <= self.width):
            return frozenset()
        layout = self.layout
        return frozenset(layout.list_cells(layout.group(self.packed, layout.place((row, column)))))

    def groups(self, at_least: int = 1) -> dict[Cell, Group]:
        """Return the groups of `at_least` tiles or more, each keyed by its leftmost, lowest cell."""
        layout, tiles = self.layout, self.packed
        if at_least > 1:
            groups = layout.groups_by_head(tiles)
            return (
                groups
                if at_least == 2
                else {head: group for head, group in groups.items() if len(group) >= at_least}
            )
        return {
            cells[0]: frozenset(cells) for cells in map(layout.list_cells, layout.groups(tiles, self.filled))
        }

    def with_tiles(self, tiles: Mapping[Cell, Tile]) -> Board:
        """Return a copy with `tiles` put in. Each must replace a tile or stand on top of its column."""
        kinds, place = defaultdict[Tile, int](int), self.layout.place
        for cell, tile in tiles.items():
            kinds[tile] |= 1 << place(cell)
        return self.with_kinds(kinds)

    def with_kinds(self, kinds: Mapping[Tile, int]) -> Board:
        """Do as `with_tiles` does, given the plane of cells that each kind of tile goes to."""
        layout, packed = self.layout, self.packed
        if any(color not in layout.colors or shape not in layout.shapes for color, shape in kinds):
            old = layout.cells_by_kind(packed)
            layout = _layout_for(self, {*old, *kinds})
            packed = layout.pack_kinds(old)
        packed &= ~(sum(kinds.values()) * layout.in_every_plane)
        return Board.from_packed(layout, packed | layout.pack_kinds(kinds))

    def rows(self, layer: Literal["color", "shape"] = "color") -> list[str]:
        """Return the colours or the shapes as text, top row first."""
        if layer not in ("color", "shape"):
            raise MalformedError(f"there is no layer {layer!a}: choose from color, shape")
        return [
            "".join(getattr(stack[row], layer) if row < len(stack) else EMPTY for stack in self.columns)
            for row in reversed(range(self.height))
        ]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if self.layout is other.layout:
            return self.packed == other.packed
        return (self.height, self.columns) == (other.height, other.columns)

    def __hash__(self) -> int:
        """Hash the colour planes. Equal boards can differ in `packed`, which may have unused planes."""
        colors, _shapes = self.layout.planes(self.packed)
        return hash(tuple(colors.values()))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a board is immutable, so its {name!r} can't be set")

    def __repr__(self) -> str:
        return f"<Board {'/'.join(str(self).splitlines())}>"

    def __str__(self) -> str:
        """Return the colour rows, and then the shape rows unless every tile is a circle."""
        shapes = ["", *self.rows("shape")] if self.uses_shapes else []
        return "\n".join(self.rows() + shapes)

    def _repr_svg_(self) -> str:
        from pygrid.picture import draw  # Only notebooks need it.

        return draw(self, has_shapes=self.uses_shapes)


def _layout_for(board: Board, tiles: set[Tile]) -> Layout:
    """Return the layout for a board of this size that has the colours and shapes of `tiles`."""
    colors, shapes = {tile.color for tile in tiles}, {tile.shape for tile in tiles}
    return shared_layout(board.width, board.height, tuple(sorted(colors)), tuple(sorted(shapes)))
