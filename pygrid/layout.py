"""Groups and gravity on bitboards, where a whole board is a single integer.

A *plane* is a set of cells. It has one bit for each cell, column after column and bottom first, and the
index of that bit is the cell's *place*. A spare bit above each column and a spare column on the right keep
shifts from wrapping round. These are the places of a 3x2 board:

    2 5 8 | 11      spare
    ------+                    cells << 1        the cells above
    1 4 7 | 10                 cells << stride   the cells to the right
    0 3 6 |  9

The integer `tiles` is a whole board. It has a plane for each colour and then for each shape, end to end, so
one shift acts on every colour at once. *Colour bits* are a selection of bits from the colour planes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress, product, starmap

from pygrid.tiles import Cell, Tile

_DIGITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")


def bits(mask: int) -> Iterator[int]:
    """Yield the index of each bit that is set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _spaced_bits(step: int, count: int) -> int:
    """Return a mask of `count` bits that are `step` apart, starting at bit 0."""
    return ((1 << step * count) - 1) // ((1 << step) - 1)


@lru_cache(maxsize=64)
def _cells_by_place(width: int, stride: int) -> tuple[Cell, ...]:
    return tuple(Cell(row + 1, column + 1) for column in range(width) for row in range(stride))


# A group from an earlier board: the colour bits of the group with its neighbours, those of the group alone,
# and its cells. Any board that has just the second among the first has that group too.
_KnownGroup = tuple[int, int, frozenset[Cell]]
_NO_GROUP: _KnownGroup = 0, 1, frozenset()


class Layout:
    """The positions of the bits for boards of one size and one set of symbols, and operations on them."""

    def __init__(self, width: int, height: int, colors: Sequence[str], shapes: Sequence[str]) -> None:
        self.width, self.height, self.colors, self.shapes = width, height, colors, shapes
        self.stride = height + 1  # the bits in a column
        self.size = self.stride * (width + 1)  # the bits in a plane
        self.plane = (1 << self.size) - 1
        self.column = (1 << height) - 1
        count = len(colors) + len(shapes)
        self.color_starts = range(0, len(colors) * self.size, self.size)
        self.shape_starts = range(len(colors) * self.size, count * self.size, self.size)
        # Multiplying a plane by one of these copies it into every plane, or into every colour plane.
        self.in_every_plane = _spaced_bits(self.size, count)
        self.in_every_color = _spaced_bits(self.size, len(colors))
        self.color_bits = (1 << len(colors) * self.size) - 1
        self._floor = _spaced_bits(self.stride, width)
        self.area = self._floor * self.column  # every cell of the board, without the spare bits
        self._areas = self.area * self.in_every_plane
        self._roofs = self._floor * self.in_every_plane << height  # the spare bit above each column
        self._cell_at = _cells_by_place(width, self.stride)
        self._tile_by_bits = {
            self.pack_kinds({tile: 1}): tile for tile in starmap(Tile, product(colors, shapes))
        }
        self._last_groups: dict[Cell, _KnownGroup] = {}  # by head

    # Converting between cells, tiles and bits.

    def place(self, cell: tuple[int, int]) -> int:
        """Return the index of a cell's bit within a plane."""
        row, column = cell
        return (column - 1) * self.stride + row - 1

    def cells_of(self, cells: Iterable[tuple[int, int]]) -> int:
        """Return the plane that has these cells. No cell may be given twice."""
        return sum(1 << self.place(cell) for cell in cells)

    def list_cells(self, cells: int) -> list[Cell]:
        """Return a plane's cells, column by column and from the bottom."""
        if not cells:
            return []
        first = (cells & -cells).bit_length() - 1
        is_set = bin(cells >> first)[:1:-1].encode().translate(_DIGITS_AS_BYTES)
        return list(compress(self._cell_at[first : first + len(is_set)], is_set))

    def list_cells_by_row(self, cells: int) -> tuple[Cell, ...]:
        """Return a plane's cells, row by row from the bottom, and from left to right."""
        return tuple(sorted(self.list_cells(cells)))

    def pack_kinds(self, kinds: Mapping[Tile, int]) -> int:
        """Return a packed board, given the plane of cells for each kind of tile."""
        tiles = 0
        for (color, shape), cells in kinds.items():
            tiles |= cells << self.color_starts[self.colors.index(color)]
            tiles |= cells << self.shape_starts[self.shapes.index(shape)]
        return tiles

    def planes(self, tiles: int) -> tuple[dict[str, int], dict[str, int]]:
        """Return the plane of each colour on the board, and the plane of each shape, by their symbols."""

        def by_symbol(symbols: Sequence[str], starts: range) -> dict[str, int]:
            pairs = zip(symbols, starts, strict=True)
            return {symbol: cells for symbol, start in pairs if (cells := tiles >> start & self.plane)}

        return by_symbol(self.colors, self.color_starts), by_symbol(self.shapes, self.shape_starts)

    def cells_by_kind(self, tiles: int) -> dict[Tile, int]:
        """Return the plane of each kind of tile on the board. A kind is a colour with a shape."""
        colors, shapes = self.planes(tiles)
        return {
            Tile(color, shape): cells
            for color, shape in product(colors, shapes)
            if (cells := colors[color] & shapes[shape])
        }

    def tile_at(self, tiles: int, row: int, column: int) -> Tile | None:
        """Return the tile in a cell, or None if the cell is empty or off the board."""
        if 0 < row <= self.height and 0 < column <= self.width:
            return self._tile_by_bits.get(tiles >> (column - 1) * self.stride + row - 1 & self.in_every_plane)
        return None

    def tiles_by_cell(self, tiles: int) -> dict[Cell, Tile]:
        found: dict[Cell, Tile] = {}
        for tile, cells in self.cells_by_kind(tiles).items():
            found |= dict.fromkeys(self.list_cells(cells), tile)
        return found

    def pack_columns(self, columns: Iterable[Iterable[Tile]]) -> int:
        """Return a packed board, given its columns from left to right, each listed from the bottom."""
        kinds = defaultdict[Tile, int](int)
        for column, stack in enumerate(columns):
            for place, tile in enumerate(stack, column * self.stride):
                kinds[tile] |= 1 << place
        return self.pack_kinds(kinds)

    def columns(self, tiles: int) -> tuple[tuple[Tile, ...], ...]:
        """Unpack a board into its columns from left to right, each listed from the bottom."""
        by_cell, stacks = self.tiles_by_cell(tiles), [list[Tile]() for _ in range(self.width)]
        for cell in self.list_cells(self.filled(tiles)):
            stacks[cell.column - 1].append(by_cell[cell])
        return tuple(map(tuple, stacks))

    def cells(self, color_bits: int) -> int:
        """Merge colour bits into a single plane of cells."""
        # The remainder is the sum of the planes. No cell is in two of them, so the sum is their union.
        return color_bits % self.plane

    def filled(self, tiles: int) -> int:
        """Return the plane of the cells that have a tile."""
        return (tiles & self.color_bits) % self.plane

    def count(self, tiles: int) -> int:
        """Return the number of tiles. Each tile has two bits, for its colour and its shape."""
        return tiles.bit_count() // 2

    def used_columns(self, tiles: int) -> int:
        """Return the number of the rightmost column that has a tile, or 0."""
        return -(-self.filled(tiles).bit_length() // self.stride)

    # Groups.

    def near(self, mask: int) -> int:
        """Return the bits above, below and beside those in `mask`. These may include spare bits."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def flood_fill(self, cells: int, within: int) -> int:
        """Return `cells` together with every cell of `within` that is connected to them."""
        stride = self.stride
        while True:
            grown = cells | (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & within
            if grown == cells:
                return cells
            cells = grown

    def group(self, tiles: int, place: int) -> int:
        """Return the plane of the group that contains a place, or 0 if the place is empty."""
        color = tiles >> place & self.in_every_color
        return color and self.flood_fill(1 << place, tiles >> color.bit_length() - 1 & self.plane)

    def groups(self, tiles: int, cells: int) -> Iterator[int]:
        """Yield the plane of each group that contains one of these cells. No cell may be empty."""
        while cells:
            group = self.group(tiles, (cells & -cells).bit_length() - 1)
            yield group
            cells &= ~group

    def groups_by_head(self, tiles: int) -> dict[Cell, frozenset[Cell]]:
        """Return the cells of each group of two or more, by its head.

        A move leaves most groups as they were, and checking a known group is much faster than finding it.
        """
        found, last_groups = {}, self._last_groups
        for head in self.list_cells(self.heads(tiles)):
            surroundings, in_color, cells = last_groups.get(head, _NO_GROUP)
            if tiles & surroundings != in_color:
                place = self.place(head)
                group = self.group(tiles, place)
                in_color = group * (tiles >> place & self.in_every_color)
                cells = frozenset(self.list_cells(group))
                last_groups[head] = in_color | self.near(in_color), in_color, cells
            found[head] = cells
        return found

    def count_joins(self, tiles: int) -> int:
        """Return the number of pairs of neighbours that have the same colour."""
        colors = tiles & self.color_bits
        return (colors & colors >> 1).bit_count() + (colors & colors >> self.stride).bit_count()

    def count_lone(self, tiles: int) -> int:
        """Return the number of tiles that have no neighbour of their colour."""
        colors = tiles & self.color_bits
        return (colors & ~self.near(colors)).bit_count()

    def has_pair(self, tiles: int) -> bool:
        """Return whether any two neighbours have the same colour."""
        colors = tiles & self.color_bits
        return bool(colors & (colors >> 1 | colors >> self.stride))

    def heads(self, tiles: int) -> int:
        """Return a plane with the *head* of each group of two or more: its leftmost, lowest cell.

        A group consists of vertical runs of tiles that are joined sideways. Its head is the bottom of a run
        that is joined to nothing on its left. Most groups have only one such run. Only the rare groups that
        fork, as a ⊐ does, need a flood fill.
        """
        colors = tiles & self.color_bits
        up, right = self.cells(colors & colors >> 1), self.cells(colors & colors >> self.stride)
        left = at_or_under_left = right << self.stride
        while (grown := at_or_under_left | at_or_under_left >> 1 & up) != at_or_under_left:
            at_or_under_left = grown
        heads = (up | right) & ~(up << 1 | at_or_under_left)
        if forks := left & up & (at_or_under_left ^ left) >> 1:
            for group in self.groups(tiles, forks):
                heads = heads & ~group | group & -group
        return heads

    def _neighbor_counts(self, mask: int) -> tuple[int, int]:
        """Return the cells with at least two neighbours in `mask`, and those with at least three."""
        above, below, right, left = mask >> 1, mask << 1, mask >> self.stride, mask << self.stride
        in_column, in_row = above | below, right | left
        three = above & below & in_row | right & left & in_column
        return above & below | right & left | in_column & in_row, three

    def chained(self, tiles: int, chain: int) -> int:
        """Return the colour bits of the groups of at least `chain` tiles, where `chain` is 3, 4 or 5.

        A group of three has a *middle*, which is a tile with two neighbours of its colour. A group of four
        has either two middles side by side or a *fork*, which is a tile with three such neighbours. Every
        other tile of the group touches a middle or a fork.
        """
        colors = tiles & self.color_bits
        two, three = self._neighbor_counts(colors)
        cores = two & colors
        if chain == 5:
            return self._chains_of_five(colors, cores, three & colors)
        if chain == 4:
            cores &= three | self.near(cores)
        return cores and cores | self.near(cores) & colors

    def _chains_of_five(self, colors: int, middles: int, forks: int) -> int:
        """Return the colour bits of the groups of at least five tiles.

        Such a group has a tile with four neighbours of its colour, or a fork beside a middle, or a middle
        that lies between two middles and isn't part of a 2x2 square.
        """
        stride = self.stride
        crosses = forks & colors >> 1 & colors << 1 & colors >> stride & colors << stride
        uprights = colors & colors >> 1
        corners = uprights & uprights >> stride
        squares = corners | corners << 1 | corners << stride | corners << stride + 1
        between, _ = self._neighbor_counts(middles)
        return self.flood_fill(crosses | forks & self.near(middles) | middles & between & ~squares, colors)

    def lined(self, tiles: int, length: int) -> int:
        """Return the colour bits of the straight lines of one colour that have at least `length` tiles."""
        colors, lines = tiles & self.color_bits, 0
        for step in 1, self.stride:
            starts = colors
            for _ in range(length - 1):
                starts &= starts >> step
            for _ in range(length - 1):
                starts |= starts << step
            lines |= starts
        return lines

    def openings(self, tiles: int, chain: int) -> int:
        """Return the colour bits where giving a tile that new colour might complete a chain.

        The result has every such bit, and some that only come close.
        """
        colors = tiles & self.color_bits
        two, three = self._neighbor_counts(colors)
        beside_pair = self.near(colors & self.near(colors))
        if chain == 3:
            return self.other_colors(tiles) & (two | beside_pair)
        middles = colors & two
        beside_triple = self.near(middles | self.near(middles) & colors)
        return self.other_colors(tiles) & (three | two & beside_pair | beside_triple)

    def other_colors(self, tiles: int) -> int:
        """Return, for each filled cell, the colour bits of every colour except its own."""
        return self.filled(tiles) * self.in_every_color & ~tiles

    # Moving tiles.

    def swap(self, tiles: int, cells: int) -> int:
        """Return the bits to flip so that two cells exchange their colours, which must differ."""
        return sum(cells << start for start in self.color_starts if tiles >> start & cells)

    def without(self, tiles: int, gone: int) -> int:
        """Remove the cells or colour bits in `gone`, and return the board after its tiles fall."""
        holes = self.cells(gone) * self.in_every_plane
        tiles &= ~holes
        while holes:  # Each pass closes the lowest hole of every column.
            from_hole_up = (holes | self._roofs - holes) & self._areas
            falling = tiles & from_hole_up
            tiles ^= falling ^ falling >> 1
            holes = holes >> 1 & from_hole_up
        return tiles

    def slide_left(self, tiles: int, each_row: bool) -> int:
        """Slide tiles left to close empty columns, or with `each_row` to close every gap in a row."""
        while True:
            filled = self.filled(tiles)
            gaps = self.area ^ (filled if each_row else (filled & self._floor) * self.column)
            if not gaps << self.stride & filled:
                return tiles
            for power in range(self.width.bit_length()):
                gaps |= gaps << (self.stride << power)
            sliding = tiles & (gaps & filled) * self.in_every_plane
            tiles ^= sliding ^ sliding >> self.stride


shared_layout = lru_cache(maxsize=256)(Layout)
