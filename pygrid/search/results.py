"""The types that every search shares: its budget and its results.

A search is a generator. It yields its best result every few milliseconds, so that the caller can show
progress, do other work in between, or abandon the search. The search ends when its budget is spent or when
nothing is left to prove.

A *line* is a sequence of moves.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pygrid.games.rules import Move


class Budget(NamedTuple):
    """The limits of a search. None means no limit.

    Work is counted instead of timed, so a budget in work gives the same answer on every machine.
    """

    seconds: float | None = None
    work: int | None = None  # one unit takes very roughly a microsecond in CPython


class SearchResult(NamedTuple):
    """The best line that a search has found so far, and what the search has proved."""

    moves: tuple[Move, ...]
    score: int  # the score after the line, including the points that the position already had
    cleared: bool  # whether this line clears the board
    clearable: bool | None  # whether any line clears the board, or None if that is not known yet
    optimal: bool  # whether it is proved that no line scores more, whatever the goal
    # Whether it is proved that no line is better for the goal. Under the goal "clear", a settled line of
    # swaps that clears the board is also the shortest.
    settled: bool
    work: int  # how much work the search has done


Search = Iterator[SearchResult]
