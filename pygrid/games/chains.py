"""Finds the swaps that make a chain, for the rule `must-chain`."""

from collections import defaultdict
from collections.abc import Callable

from pygrid.board import Board
from pygrid.layout import Layout, bits


class ChainFinder:
    """Finds the swaps that make a chain without trying each pair, of which there can be 500,000."""

    def __init__(self, board: Board, chain: int, chains_in: Callable[[Layout, int], int]) -> None:
        """`chain` is the length of the shortest chain, and `chains_in` is `BlockParty.chains`."""
        layout = board.layout
        # For each colour, the cells where a tile of that colour would complete a chain.
        self._completed_by_color = defaultdict[str, int](int)
        # For each place, the tiles that would complete a chain if they moved there.
        self._donors = defaultdict[int, int](int)
        # For each place, the cells whose chain would break if the tile at that place moved away.
        self._needed_by = defaultdict[int, int](int)
        colors, _ = layout.planes(board.packed)
        openings, _ = layout.planes(layout.openings(board.packed, chain))
        for color, cells in openings.items():
            for place in bits(cells):
                cell, donors = 1 << place, colors[color]
                if not (completed := chains_in(layout, donors | cell)):
                    continue
                for member in bits(completed & ~cell):
                    if not chains_in(layout, completed ^ 1 << member):
                        donors ^= 1 << member
                        self._needed_by[member] |= cell
                self._completed_by_color[color] |= cell
                self._donors[place] |= donors

    def partners(self, place: int, color: str) -> int:
        """Return a bit mask of the cells, of any shape, whose swap with the tile at `place` makes a chain."""
        return self._donors[place] | self._completed_by_color[color] & ~self._needed_by[place]
