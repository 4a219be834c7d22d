"""The endless queues of tiles that fall into a Party board, one queue for each column.

The manual specifies the tiles. They must never change, because links are replayed with them. One swap on a
large board can bring in 30,000 tiles, so they are handled as bytes: a tile's *code* is its index in `_TILES`.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pygrid.board import Board, Tile
from pygrid.rng import HundredStreams
from pygrid.tiles import COLORS, SHAPES

_TILES = [Tile(color, shape) for color in COLORS for shape in SHAPES]
_NO_TILE = b"\xff"
# For each code, a table for `bytes.translate` that turns this code into "1" and every other byte into "0".
_AS_DIGITS = [b"0" * code + b"1" + b"0" * (255 - code) for code in range(len(_TILES))]


class Refill(NamedTuple):
    """The tiles that wait above a Party board."""

    seed: int
    colors: int
    shapes: int

    def tiles(self, column: int, first: int) -> Iterator[Tile]:
        """Yield the tiles of a column's queue without end, starting at index `first`."""
        for place in count(first):
            yield _TILES[_hundred_codes(self, column, place // 100)[place % 100]]

    def fill(self, board: Board, drawn: tuple[int, ...]) -> tuple[Board, tuple[int, ...]]:
        """Return the board with its gaps filled, and how many tiles each queue has now given."""
        layout, counts, columns = board.layout, [], []
        gaps = layout.area ^ board.filled
        for column, first in enumerate(drawn, 1):
            needed = (gaps & layout.column).bit_count()
            counts.append(first + needed)
            codes = self._codes(column, first, needed) if needed else b""
            columns.append(codes.rjust(layout.height, _NO_TILE).ljust(layout.stride, _NO_TILE))
            gaps >>= layout.stride
        # This has one byte for each bit of a plane, from the highest bit to the lowest.
        entering = b"".join(columns)[::-1]
        kinds = {
            _TILES[code]: int(entering.translate(_AS_DIGITS[code]), 2)
            for code in set(entering.replace(_NO_TILE, b""))
        }
        return board.with_kinds(kinds), tuple(counts)

    def _codes(self, column: int, first: int, length: int) -> bytes:
        """Return the codes of up to a hundred tiles of a column's queue, starting at index `first`."""
        hundreds, start = divmod(first, 100)
        codes = _hundred_codes(self, column, hundreds)
        if start + length > 100:
            codes += _hundred_codes(self, column, hundreds + 1)
        return codes[start : start + length]


@lru_cache(maxsize=1024)
def _hundred_codes(refill: Refill, column: int, hundreds: int) -> bytes:
    """Return a hundred codes from a column's queue. They are cached, because a search draws them often."""
    streams = HundredStreams(refill.seed, column, hundreds=hundreds)
    colors, shapes = streams.below(refill.colors), streams.below(refill.shapes)
    # No byte overflows, so this computes every tile's code at once.
    return (int.from_bytes(colors) * len(SHAPES) + int.from_bytes(shapes)).to_bytes(100)
