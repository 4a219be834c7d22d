"""Which swaps make a chain, for the rule that a swap must."""

from collections import defaultdict

from pygrid.board import Board
from pygrid.games.rules import Swap
from pygrid.layout import bits


def makes_chain(board: Board, swap: Swap, chain: int) -> bool:
    layout, tiles = board.layout, board.packed
    return bool(layout.chained(tiles ^ layout.swap(tiles, layout.cells_of(swap)), chain))


class ChainFinder:
    """Finds the swaps that make a chain without trying each pair, of which there can be 500,000."""

    def __init__(self, board: Board, chain: int) -> None:
        layout = board.layout
        self._wanting = defaultdict[str, int](int)  # by colour, the cells where it would complete a chain
        self._givers = defaultdict[int, int](int)  # by place, the tiles that would complete a chain there
        self._needed_by = defaultdict[int, int](int)  # by place, the cells whose chain needs its tile to stay
        colors, _ = layout.planes(board.packed)
        openings, _ = layout.planes(layout.openings(board.packed, chain))
        for color, cells in openings.items():
            for place in bits(cells):
                cell, givers = 1 << place, colors[color]
                if (group := layout.flood_fill(cell, givers)).bit_count() < chain:
                    continue
                for member in bits(group ^ cell):
                    if layout.flood_fill(cell, group ^ 1 << member).bit_count() < chain:
                        givers ^= 1 << member
                        self._needed_by[member] |= cell
                self._wanting[color] |= cell
                self._givers[place] |= givers

    def partners(self, place: int, color: str) -> int:
        """The cells, of any shape, with which the tile at a place makes a chain at one end or the other."""
        return self._givers[place] | self._wanting[color] & ~self._needed_by[place]
