"""Block Party for a search: a board is its packed tiles alone, and nothing refills.

Swapped tiles have the same shape, so a *swap* is just the four colour bits that it flips: `tiles ^ swap`.
"""

from collections.abc import Generator, Iterator, Sequence

from pygrid.board import Board, Cell
from pygrid.games.blockparty import POINTS_PER_TILE, BlockParty
from pygrid.games.rules import CLEARING_BONUS, Swap
from pygrid.layout import Layout, bits


class Planes(Layout):
    """A layout, with the rules that are played on it."""

    def __init__(
        self, rules: BlockParty, width: int, height: int, colors: Sequence[str], shapes: Sequence[str]
    ) -> None:
        super().__init__(width, height, colors, shapes)
        self.rules = rules
        self.cost = 4 + (len(colors) + len(shapes)) * self.size // 400  # the work of one pass over a board

    @classmethod
    def for_board(cls, rules: BlockParty, board: Board) -> "Planes":
        """The smallest layout that holds a board's tiles where they are."""
        width = max((x for x, stack in enumerate(board.columns, 1) if stack), default=1)
        height = max(1, *map(len, board.columns))
        return cls(rules, width, height, board.colors or "R", board.shapes or "O")

    def pack(self, board: Board) -> int:
        return self.stacked(board.columns)

    def unpack(self, tiles: int) -> Board:
        return Board(self.columns(tiles), self.height)

    def move(self, swap: int) -> Swap:
        places = (divmod(place, self.stride) for place in {bit % self.size for bit in bits(swap)})
        return Swap(*sorted(Cell(row + 1, column + 1) for column, row in places))

    def chains(self, tiles: int) -> int:
        """The colour bits of the tiles that the next wave removes."""
        return self.chained(tiles, self.rules.chain)

    def settle(self, tiles: int) -> tuple[int, int, int]:
        """The tiles after their waves, the points earned, and the number of waves."""
        points = waves = 0
        while chains := self.chained(tiles, self.rules.chain):
            waves += 1
            points += POINTS_PER_TILE * waves * chains.bit_count()
            tiles = self.without(tiles, chains)
        return tiles, points if tiles or self.rules.refill else points + CLEARING_BONUS, waves

    def work(self, waves: int) -> int:
        """What it costs to make a swap and settle that many waves."""
        return self.cost * (1 + 2 * waves)

    def swaps(self, tiles: int) -> Iterator[int]:
        """Each legal swap once. Under `must_chain`, the caller drops those that make no wave."""
        if self.rules.must_chain:
            return self.candidate_swaps(tiles)
        return self._swaps_into(tiles, self.other_colors(tiles))

    def candidate_swaps(self, tiles: int) -> Iterator[int]:
        """Every swap that makes a chain, and a few that only come close."""
        return self._swaps_into(tiles, self.openings(tiles, self.rules.chain))

    def _swaps_into(self, tiles: int, wanted: int) -> Iterator[int]:
        """The swaps that bring a colour to a cell where `wanted` has its bit."""
        plane, size = self.plane, self.size
        colors = [(tiles & self.color_bits) >> start & plane for start in self.color_starts]
        shapes = [tiles >> start & plane for start in self.shape_starts]
        for bit in bits(wanted):
            color, place = divmod(bit, size)
            cell = 1 << place
            own = next(n for n, cells in enumerate(colors) if cells & cell)
            partners = colors[color] & next(cells for cells in shapes if cells & cell)
            if self.rules.neighbors_only:
                partners &= self.near(cell)
            if own < color:  # a swap that is wanted at both ends has come up already
                partners &= ~(wanted >> own * size)
            while partners:
                partner = partners & -partners
                partners ^= partner
                yield (cell | partner) << color * size | (cell | partner) << own * size

    def outcomes(self, tiles: int) -> Generator[None, None, list[int]]:
        """The tiles that each chain-making swap leaves. It pauses as a dealer does."""
        found = []
        for tried, swap in enumerate(self.candidate_swaps(tiles), 1):
            after, _, waves = self.settle(tiles ^ swap)
            if waves:
                found.append(after)
            if not tried % 20:
                yield
        return found
