"""An analysis as a small JSON value. It holds moves and no scores: replay gives those."""

import json
from binascii import crc32
from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from pygrid.analysis.answers import Goals
from pygrid.analysis.book import BookEntry
from pygrid.board import Cell
from pygrid.formats.link import write_link
from pygrid.games.record import Puzzle, Record
from pygrid.games.rules import Move, cells_of, move_of

# Raise it when a search, a budget or a reference player changes, as a test will point out.
VERSION = 5

MOST_CHARACTERS = 16_000  # of the searches' lines; the oldest give way
_ENTRY_CHARACTERS = 40  # besides its moves
_COORDINATES = "0123456789abcdefghijklmnopqrstuvw"


class StoredAnalysis(TypedDict):
    version: int
    check: int  # of the puzzle and the text, since no replay can check a proof
    text: str


class AnalysisState(NamedTuple):
    par: BookEntry | None
    goals: Goals | None
    solution: BookEntry | None
    advised_lines: list[BookEntry]
    entries: list[BookEntry]


def write_stored(puzzle: Puzzle, contents: AnalysisState) -> StoredAnalysis:
    par, goals, solution, advised_lines, entries = contents
    kept, room = [], MOST_CHARACTERS
    for entry in reversed(entries):
        room -= _ENTRY_CHARACTERS + 2 * puzzle.rules.cells_per_move * len(entry.moves)
        if room < 0:
            break
        kept.append(entry)
    lists = [par] if par else [], [solution] if solution else [], advised_lines, kept[::-1]
    rows = [[(_spelled(entry.moves), *entry[1:]) for entry in each] for each in lists]
    text = json.dumps([goals, *rows], separators=(",", ":"))
    return StoredAnalysis(version=VERSION, check=_check(puzzle, text), text=text)


def read_stored(puzzle: Puzzle, stored: object) -> AnalysisState | None:
    """None, unless this version wrote the value for this puzzle and it is whole."""
    text = stored.get("text") if isinstance(stored, dict) else None
    if not isinstance(text, str) or stored != StoredAnalysis(
        version=VERSION, check=_check(puzzle, text), text=text
    ):
        return None
    goals, *rows = json.loads(text)
    size = puzzle.rules.cells_per_move
    par, solution, advised_lines, entries = (
        [BookEntry(_moves(spelled, size), *rest) for spelled, *rest in each] for each in rows
    )
    return AnalysisState(
        next(iter(par), None), goals and tuple(goals), next(iter(solution), None), advised_lines, entries
    )


def _check(puzzle: Puzzle, text: str) -> int:
    return crc32(
        ascii((write_link(Record(Puzzle(puzzle.rules, puzzle.board, level=puzzle.level))), text)).encode()
    )


def _spelled(moves: Iterable[Move]) -> str:
    return "".join(_COORDINATES[number] for move in moves for cell in cells_of(move) for number in cell)


def _moves(spelled: str, cells_per_move: int) -> tuple[Move, ...]:
    numbers = list(map(_COORDINATES.index, spelled))
    cells = list(map(Cell, numbers[::2], numbers[1::2]))
    return tuple(move_of(cells[at : at + cells_per_move]) for at in range(0, len(cells), cells_per_move))
