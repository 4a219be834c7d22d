"""What the tests of both problems are made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pygrid.rng import Stream

Rows = list[str]  # a board, top row first


class NamedTest(NamedTuple):
    name: str
    aim: str  # the rule that it tries, as a sentence
    make: Callable[[Stream], Iterable[Rows]]
    is_random: bool = False

    def boards(self, seed: str = "") -> list[Rows]:
        return list(self.make(Stream(self.name, seed if self.is_random else "")))


def random_rows(stream: Stream, width: int, height: int, symbols: Sequence[str]) -> Rows:
    return ["".join([stream.choice(symbols) for _ in range(width)]) for _ in range(height)]


def transposed(rows: Sequence[str]) -> Rows:
    """Rows as columns, and columns as rows."""
    return ["".join(column) for column in zip(*rows, strict=True)]


def mirrored(rows: Sequence[str]) -> Rows:
    return [row[::-1] for row in rows]
