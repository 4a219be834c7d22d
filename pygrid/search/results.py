"""The vocabulary of a search.

A search is a generator. It yields its best finding every few milliseconds, so that its caller can
show progress, play a move in between, or drop it. It ends when its budget is spent or nothing is
left to prove.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pygrid.games.rules import Move

Goal = Literal["score", "clear"]


class Budget(NamedTuple):
    """When to stop. Work is counted, not timed, so it gives the same answer on every machine."""

    seconds: float | None = None
    work: int | None = None  # a unit costs very roughly a microsecond of CPython


class SearchResult(NamedTuple):
    """The best line so far, from the position searched to the end of the game."""

    moves: tuple[Move, ...]
    score: int  # the game's final score, with the points that the position already had
    cleared: bool  # this line clears the board
    clearable: bool | None  # some line does; False only when that is disproved
    optimal: bool  # proved best for the goal
    work: int


Search = Iterator[SearchResult]
