"""Converts an analysis to and from a small JSON value. Lines are stored as moves, and scored by replay.

A value that is damaged, or that has another `VERSION`, is ignored.
"""

import json
from binascii import crc32
from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from pygrid.analysis.answers import Goals
from pygrid.analysis.line_cache import CacheEntry
from pygrid.board import Cell
from pygrid.formats.link import write_link
from pygrid.games.record import Puzzle, Record
from pygrid.games.rules import Move, cells_of, move_of

# Increase this when a search, a budget or a reference player changes. A test fails as a reminder.
VERSION = 7

MAX_CHARACTERS = 16_000  # for the cache entries; the oldest are dropped first
_ENTRY_CHARACTERS = 48  # the estimated size of an entry, not counting its moves
_COORDINATES = "0123456789abcdefghijklmnopqrstuvw"


class StoredAnalysis(TypedDict):
    version: int
    check: int  # a checksum of the puzzle and the text, because replay can't verify a stored proof
    text: str


class AnalysisState(NamedTuple):
    """The part of an `Analysis` that is stored."""

    par: CacheEntry | None
    goals: Goals | None
    solution: CacheEntry | None
    advised_lines: list[CacheEntry]
    entries: list[CacheEntry]


def write_stored(puzzle: Puzzle, state: AnalysisState) -> StoredAnalysis:
    """Return a state as a JSON value, leaving out the oldest cache entries if there are too many."""
    par, goals, solution, advised_lines, entries = state
    newest, characters_left = [], MAX_CHARACTERS
    for entry in reversed(entries):
        characters_left -= _ENTRY_CHARACTERS + 2 * puzzle.rules.cells_per_move * len(entry.moves)
        if characters_left < 0:
            break
        newest.append(entry)
    sections = [par] if par else [], [solution] if solution else [], advised_lines, newest[::-1]
    rows = [[(_encode_moves(entry.moves), *entry[1:]) for entry in section] for section in sections]
    text = json.dumps([goals, *rows], separators=(",", ":"))
    return StoredAnalysis(version=VERSION, check=_checksum(puzzle, text), text=text)


def read_stored(puzzle: Puzzle, stored: object) -> AnalysisState | None:
    """Return the state in a stored value, or None if it is damaged or for another version or puzzle."""
    text = stored.get("text") if isinstance(stored, dict) else None
    if not isinstance(text, str) or stored != StoredAnalysis(
        version=VERSION, check=_checksum(puzzle, text), text=text
    ):
        return None
    goals, *rows = json.loads(text)
    size = puzzle.rules.cells_per_move
    par, solution, advised_lines, entries = (
        [CacheEntry(_decode_moves(encoded, size), *fields) for encoded, *fields in section]
        for section in rows
    )
    return AnalysisState(
        next(iter(par), None), goals and tuple(goals), next(iter(solution), None), advised_lines, entries
    )


def _checksum(puzzle: Puzzle, text: str) -> int:
    return crc32(
        ascii((write_link(Record(Puzzle(puzzle.rules, puzzle.board, level=puzzle.level))), text)).encode()
    )


def _encode_moves(moves: Iterable[Move]) -> str:
    """Return moves as text, with one character for each row or column number."""
    return "".join(_COORDINATES[number] for move in moves for cell in cells_of(move) for number in cell)


def _decode_moves(encoded: str, cells_per_move: int) -> tuple[Move, ...]:
    numbers = list(map(_COORDINATES.index, encoded))
    cells = list(map(Cell, numbers[::2], numbers[1::2]))
    return tuple(
        move_of(cells[start : start + cells_per_move]) for start in range(0, len(cells), cells_per_move)
    )
