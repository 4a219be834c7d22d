"""What an analysis answers. Each answer holds every sentence that the player reads."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from pygrid.board import Cell
from pygrid.games.rules import Move

T = TypeVar("T")

Task = Generator[None, None, T]  # it pauses every few milliseconds, and returns its answer

Goals = tuple[int, int, int]  # the rising scores that earn one, two and three stars


class Par(NamedTuple):
    score: int
    line: tuple[Move, ...]  # from the start
    proved: bool  # no line scores more


class Reason(NamedTuple):
    """A fact about a move or a position, and the tiles that show it, on the board before the move."""

    text: str
    cells: tuple[Cell, ...] = ()


class Hint(NamedTuple):
    """Two steps: an area, and then the move. With no move worth making, `line` is empty."""

    area: tuple[Cell, Cell] | None  # its lowest and highest corners
    area_text: str
    area_spoken: str  # where the area is, for someone who can't see it
    cells: tuple[Cell, ...]  # the group to pop, or the two tiles to swap
    move_text: str  # what to do, why, and what that promises
    move_spoken: str
    reason: Reason | None
    line: tuple[Move, ...]  # the move and those that follow; in Party, the move alone
    score: int | None  # at the end of the line; Party promises nothing
    clearable: bool | None


class Verdict(NamedTuple):
    """Whether the board can still be cleared and, unless it can, the way back."""

    clearable: bool | None  # False is always proved
    text: str
    cells: tuple[Cell, ...]  # tiles that can never go
    back_to: int | None  # after so many moves the board could be cleared
    back_label: str  # for the button that goes there


class CostlyMove(NamedTuple):
    after: int  # how many moves came before it
    cost: int  # in points; in stars, on a level where those go by swaps
    text: str  # which move it was, and its cost
    cells: tuple[Cell, ...]  # the group that was popped, or the two tiles swapped
    reason: Reason
    line: tuple[Move, ...]  # a better way on from there
    score: int  # at the end of that line


class GameReview(NamedTuple):
    summary: str
    mistakes: tuple[CostlyMove, ...]  # costliest first
    # The best final score found from before each move, and from the end; None where it wasn't searched.
    # It is empty in Party and where stars go by swaps.
    best: tuple[int | None, ...]
