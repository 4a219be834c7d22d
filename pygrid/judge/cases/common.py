"""The types and helpers that the tests of both problems share."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pygrid.rng import Stream

Rows = list[str]  # a board, top row first


class NamedTest(NamedTuple):
    name: str
    aim: str  # a sentence that states the rule being tested
    make: Callable[[Stream], Iterable[Rows]]
    is_random: bool = False

    def boards(self, seed: str = "") -> list[Rows]:
        return list(self.make(Stream(self.name, seed if self.is_random else "")))


def random_rows(stream: Stream, width: int, height: int, symbols: Sequence[str]) -> Rows:
    return ["".join([stream.choice(symbols) for _ in range(width)]) for _ in range(height)]


def transposed(rows: Sequence[str]) -> Rows:
    """Return the board with its rows and columns exchanged."""
    return ["".join(column) for column in zip(*rows, strict=True)]


def mirrored(rows: Sequence[str]) -> Rows:
    """Return the board flipped from left to right."""
    return [row[::-1] for row in rows]
