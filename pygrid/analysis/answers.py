"""The values that an `Analysis` returns. They include the translated text that the player reads."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from pygrid.board import Cell
from pygrid.games.rules import Move

T = TypeVar("T")

# A long computation. It yields every few milliseconds so that the caller can pause, and returns its result.
Task = Generator[None, None, T]

Goals = tuple[int, int, int]  # the rising scores that earn one, two and three stars


class Par(NamedTuple):
    score: int
    line: tuple[Move, ...]  # from the start
    proved: bool  # True if no line can score more


class Reason(NamedTuple):
    """A fact about a move or a position, and the tiles that show it, on the board before the move."""

    text: str
    cells: tuple[Cell, ...] = ()
    label: str = ""  # a word or two to show on those tiles


class Hint(NamedTuple):
    """A hint in two steps: first an area of the board, and then the move.

    If no move is worth making, `line` is empty. The `_spoken` texts are for players who can't see the board.
    """

    area: tuple[Cell, ...]  # the tiles to look at
    area_text: str
    area_spoken: str
    cells: tuple[Cell, ...]  # the group to pop, or the two tiles to swap
    move_text: str  # what to do, why, and the score that it leads to
    move_spoken: str
    reason: Reason | None
    line: tuple[Move, ...]  # the move and those that follow; in a game that refills, only the move
    score: int | None  # at the end of the line; None in a game that refills
    clearable: bool | None


class Verdict(NamedTuple):
    """Whether the board can still be cleared and, if that isn't certain, how far back to go."""

    clearable: bool | None  # None if unknown; False only if that is proved
    text: str
    stranded: Reason | None  # tiles that can never be removed
    back_to: int | None  # the number of moves after which the board could still be cleared
    back_label: str  # for the button that goes there


class CostlyMove(NamedTuple):
    """A mistake that a review found."""

    after: int  # how many moves came before it
    cost: int  # in points, or in stars on a level whose stars depend on the number of swaps
    is_exact: bool  # whether the cost is proved
    text: str  # which move it was, and its cost
    reason: Reason
    line: tuple[Move, ...]  # better moves from the position before the mistake
    score: int  # at the end of that line


class GameReview(NamedTuple):
    mistakes: tuple[CostlyMove, ...] = ()  # any move that lost the clear, and then the costliest first
    summary: str = ""  # the verdict of a finished review that names no mistake
    # The best final score found from each position of the game, or None for a position that wasn't searched.
    # The tuple is empty if the game refills, or if its stars depend on the number of swaps.
    best: tuple[int | None, ...] = ()
