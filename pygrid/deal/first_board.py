"""The guided board that a new player gets. It is an ordinary SameGame board, but it can't be lost."""

from typing import NamedTuple

from pygrid.board import Board, Cell
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.words import _

_ROWS = (
    "BBRBB",
    "BBRGB",
    "BBGRB",
    "RBRGB",
    "RGGGG",
)


class Guide(NamedTuple):
    puzzle: Puzzle
    solution: tuple[Cell, ...]
    lessons: tuple[str, ...]  # Each lesson is shown before its move.


def first_board() -> Guide:
    """Return the board, its best solution, and a lesson for each move."""
    solution = Cell(1, 2), Cell(1, 1), Cell(2, 3), Cell(1, 3), Cell(1, 1)
    lessons = (
        _("Tap a group of one colour to pop it."),
        _("A pair scores nothing, but the tiles above it fall. Pop this one."),
        _("Bigger groups score far more, so save the blues for last."),
        _("Pop these to empty a column. The gap closes, and all the blues join."),
        _("These 12 tiles score 100 points. Clearing the board adds 1,000."),
    )
    return Guide(Puzzle(SameGame(), Board.from_rows(_ROWS)), solution, lessons)
