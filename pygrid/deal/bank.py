"""The bank: small puzzles that can all be cleared, for Rush and for rated puzzles.

`tools/bank/` makes a file in `bank/` for each game. A file has one puzzle on each line, easiest first:

    640 .GB/RGB/RRG              the difficulty, and the rows of colours from the top
    910 .GR./RRGG .OS./OOSO 2    Block Party adds the rows of shapes, and the number of swaps

Links to runs refer to puzzles by their places in a file, so a released file must never change.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from pygrid.board import Board
from pygrid.games import rules_for
from pygrid.games.record import Puzzle


class Entry(NamedTuple):
    puzzle: Puzzle
    difficulty: int  # on the same scale as a player's rating


class Bank:
    """One game's puzzles, easiest first. A line is parsed only when its puzzle is needed."""

    def __init__(self, game: str, text: str) -> None:
        self.game, self._lines = game, text.splitlines()

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, place: int) -> Entry:
        return read_entry(self.game, self._lines[place])

    def place_of(self, difficulty: int) -> int:
        """Return the place of the first puzzle that is at least this hard, or else the bank's length."""
        return bisect_left(self._lines, difficulty, key=lambda line: int(line.partition(" ")[0]))


@lru_cache(maxsize=256)
def read_entry(game: str, line: str) -> Entry:
    difficulty, colors, *rest = line.split()
    shapes, swaps = (rest[0].split("/"), int(rest[1])) if rest else (None, None)
    board = Board.from_rows(colors.split("/"), shapes)
    return Entry(Puzzle(rules_for(game, swaps=swaps), board), int(difficulty))
