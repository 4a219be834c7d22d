"""The endless queue of columns that enter a SameGame board under the rule `continuous`.

The starting board decides the queue, so everyone who plays a board gets the same columns.
docs/programs/formats.md specifies them, and they must never change, because links are replayed with them.
"""

from __future__ import annotations

from binascii import crc32
from functools import lru_cache
from typing import NamedTuple

from pygrid.board import Board, Cell, Column, Tile
from pygrid.rng import Stream

_SHORTEST_COLUMN = 2


class ColumnQueue(NamedTuple):
    seed: int
    colors: str
    height: int
    drawn: int = 0  # how many columns have entered

    @classmethod
    def for_board(cls, start: Board) -> ColumnQueue:
        return cls(crc32("/".join(start.rows()).encode()), "".join(start.colors), start.height)

    @property
    def next_column(self) -> Column:
        """The tiles of the column that enters next, from the bottom."""
        return _first_column(self)

    def fill(self, board: Board) -> tuple[Board, ColumnQueue]:
        """Fill the empty columns at the right, leftmost first. Return the board and the remaining queue."""
        queue, entered = self, dict[Cell, Tile]()
        for column in range(board.layout.used_columns(board.packed) + 1, board.width + 1):
            entered |= {Cell(row, column): tile for row, tile in enumerate(queue.next_column, 1)}
            queue = queue._replace(drawn=queue.drawn + 1)
        return board.with_tiles(entered) if entered else board, queue


@lru_cache(maxsize=256)
def _first_column(queue: ColumnQueue) -> Column:
    stream, shortest = Stream("column", queue.seed, queue.drawn), min(_SHORTEST_COLUMN, queue.height)
    height = shortest + stream.below(queue.height - shortest + 1)
    return tuple(Tile(stream.choice(queue.colors)) for _row in range(height))
