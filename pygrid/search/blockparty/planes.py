"""The rules of Block Party on bitboards, for searching and dealing. No new tiles enter these boards.

A board is one integer, `tiles`, with a bit plane for each colour and then for each shape. pygrid/layout.py
has a drawing of a plane. Two swapped tiles have the same shape, so a *swap* is an XOR mask of four bits:

                   shapes   green     red
    cells          c b a    c b a    c b a
    tiles          1 1 1    1 0 0    0 1 1      a and b are red, and c is green
    swap           0 0 0    1 0 1    1 0 1      swap a with c
    tiles ^ swap   1 1 1    0 0 1    1 1 0
"""

from collections.abc import Generator, Iterator, Sequence

from pygrid.board import Board, Cell
from pygrid.games.blockparty import POINTS_PER_TILE, BlockParty
from pygrid.games.rules import CLEARING_BONUS, Swap
from pygrid.layout import Layout, bits


class Planes(Layout):
    """A bit layout, together with the rules that are played on it."""

    def __init__(
        self, rules: BlockParty, width: int, height: int, colors: Sequence[str], shapes: Sequence[str]
    ) -> None:
        super().__init__(width, height, colors, shapes)
        self.rules = rules
        self.cost = 4 + (len(colors) + len(shapes)) * self.size // 400  # the work of one pass over a board

    @classmethod
    def for_board(cls, rules: BlockParty, board: Board) -> "Planes":
        """Return the smallest layout that holds a board's tiles in their places."""
        width = max((x for x, stack in enumerate(board.columns, 1) if stack), default=1)
        height = max(1, *map(len, board.columns))
        return cls(rules, width, height, board.colors or "R", board.shapes or "O")

    def pack(self, board: Board) -> int:
        return self.pack_columns(board.columns)

    def unpack(self, tiles: int) -> Board:
        return Board(self.columns(tiles), self.height)

    def move(self, swap: int) -> Swap:
        """Convert a swap mask to the move that names its two cells."""
        places = (divmod(place, self.stride) for place in {bit % self.size for bit in bits(swap)})
        return Swap(*sorted(Cell(row + 1, column + 1) for column, row in places))

    def chains(self, tiles: int) -> int:
        """Return the colour bits of the tiles that the next wave removes."""
        return self.rules.chains(self, tiles)

    def settle(self, tiles: int) -> tuple[int, int, int]:
        """Remove chains until none is left. Return the tiles left, the points and the number of waves."""
        points = waves = 0
        while chains := self.rules.chains(self, tiles):
            waves += 1
            points += POINTS_PER_TILE * waves * chains.bit_count()
            tiles = self.without(tiles, chains)
        return tiles, points if tiles or self.rules.refills_from else points + CLEARING_BONUS, waves

    def work(self, waves: int) -> int:
        """Return the work of making a swap and settling that many waves."""
        return self.cost * (1 + 2 * waves)

    def swaps(self, tiles: int) -> Iterator[int]:
        """Yield each legal swap once. Under `must_chain`, the caller must drop those that make no wave."""
        if self.rules.must_chain:
            return self.candidate_swaps(tiles)
        return self._swaps_into(tiles, self.other_colors(tiles))

    def candidate_swaps(self, tiles: int) -> Iterator[int]:
        """Yield every swap that makes a chain, and a few that only come close."""
        return self._swaps_into(tiles, self.openings(tiles, self.rules.chain))

    def _swaps_into(self, tiles: int, wanted: int) -> Iterator[int]:
        """Yield the swaps that bring a colour into a cell, for each colour bit that is set in `wanted`."""
        plane, size = self.plane, self.size
        colors = [(tiles & self.color_bits) >> start & plane for start in self.color_starts]
        shapes = [tiles >> start & plane for start in self.shape_starts]
        for bit in bits(wanted):
            color, place = divmod(bit, size)
            cell = 1 << place
            own_color = next(n for n, cells in enumerate(colors) if cells & cell)
            partners = colors[color] & next(cells for cells in shapes if cells & cell)
            if self.rules.neighbors_only:
                partners &= self.near(cell)
            if own_color < color:  # a swap that is wanted at both of its cells has already been yielded
                partners &= ~(wanted >> own_color * size)
            while partners:
                partner = partners & -partners
                partners ^= partner
                yield (cell | partner) << color * size | (cell | partner) << own_color * size

    def outcomes(self, tiles: int) -> Generator[None, None, list[int]]:
        """Return the settled board after each swap that makes a chain. Yield often, to allow pauses."""
        boards = []
        for tried, swap in enumerate(self.candidate_swaps(tiles), 1):
            after, _, waves = self.settle(tiles ^ swap)
            if waves:
                boards.append(after)
            if not tried % 20:
                yield
        return boards
