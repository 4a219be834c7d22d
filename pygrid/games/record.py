"""The values that links and saves hold: a puzzle, and the moves that were made on it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from pygrid.board import Board
from pygrid.errors import MalformedError
from pygrid.games.rules import Move, Rules


@dataclass(frozen=True)
class Puzzle:
    """Rules and a starting board, with the date, level or grade if the puzzle has one."""

    rules: Rules
    board: Board
    daily: date | None = None
    level: int | None = None
    grade: int | None = None
    # Puzzles that differ only in their titles are equal.
    title: str = field(default="", compare=False)
    pack: str = field(default="", compare=False)  # the title of the pack that it came in

    def __post_init__(self) -> None:
        self.board.check()
        if not self.rules.has_shapes and self.board.shapes != ["O"]:
            raise MalformedError(f"{self.rules.name} has no shapes: is this a blockparty board?")


class Attempt(NamedTuple):
    """One player's moves, and the help that they took. The score is computed by replaying the moves."""

    moves: tuple[Move, ...] = ()
    undid: bool = False
    hinted: bool = False
    name: str = ""  # the player's name


class Record(NamedTuple):
    """Everything that a link holds. With a rival's attempt it is a challenge."""

    puzzle: Puzzle
    attempt: Attempt = Attempt()
    rival: Attempt | None = None


class Pack(NamedTuple):
    """A titled list of puzzles, in one link."""

    title: str
    puzzles: tuple[Puzzle, ...]
