"""Reading lists of moves: in brackets, one move on each line, or as the SameGame judge prints them."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from pygrid.errors import MalformedError
from pygrid.formats.lines import Line, Source, quoted, read_whole
from pygrid.formats.lists import Quoted, lists_in
from pygrid.formats.rows import FULL_WIDTH_TO_ASCII
from pygrid.games.rules import Move, Rules, cells_of, move_of, read_move

# "row-column" counts from 1. "xy", which contests for bots use, puts the column first and counts from 0.
Notation = Literal["row-column", "xy"]

_NUMBERS = re.compile(r"""(?:[\s,;|()\[\]"]*+(?:with\b[\s(]*)?-?[0-9]{1,9}(?![\w]|\.[0-9]))*""")
_FLOAT = re.compile(r"(?<![\w.])[0-9]{1,9}(?=[.eE])(?:\.[0-9]++)?(?:[eE]\+0?[0-9])?(?![\w.])")
_COMMENT = re.compile(r"//|```|#(?![A-Z/0]++[!?]|N/A)")  # but not a spreadsheet's error, such as #DIV/0!
_CELL = re.compile(r"[0-9][\s,;|]++-?[0-9]")
_COLUMN_FIRST = re.compile(r"\W*(?:x|col|column)\W+(?:y|row)\b", re.IGNORECASE)
_STARTS_LIST = re.compile(r"\s*(?:\w+\s*[=:]\s*)?(?:\{|[\[(]\s*(?:[\[(\]]|$))")
_JUDGES_MOVE = re.compile(
    r'"?Move\s+([0-9]{1,9})\s+at\s+\(\s*([0-9]{1,9}),\s*([0-9]{1,9})\s*\)', re.IGNORECASE
)


def read_moves(source: Source, rules: Rules, cells: Notation) -> list[object]:
    """Return the moves in `source`, without checking them against a board.

    The source may be the whole output of `show` or `solve`, where the moves follow `Moves:`.
    """
    lines = [Line(number, _with_plain_numbers(text.strip())) for number, text in read_whole(source)]
    if any(_JUDGES_MOVE.match(line.text) for line in lines):
        return _judges_moves(lines, cells)
    for place, line in enumerate(lines):
        if cells != "xy" and _COLUMN_FIRST.match(line.text):
            raise line.error("the column is first here: put the row first or, from 0, give --cells xy")
        if line.text.startswith("Moves:"):
            lines = [line, *takewhile(lambda later: _leading_numbers(later.text), lines[place + 1 :])]
            break
    lines = [line for line in lines if not _COMMENT.match(line.text)]
    for place, line in enumerate(lines):
        if _STARTS_LIST.match(line.text):
            (_, moves), *others = lists_in(lines[place:])
            moves = moves.get("moves") if isinstance(moves, dict) else moves
            if isinstance(moves, list) and not others:
                return [_with_integers(move) for move in moves]
            if line.text.startswith("{") or not _leading_numbers(line.text):
                raise line.error('expected one list of moves, or an object with "moves"')
        if _leading_numbers(line.text):
            break
    numbered = [line for line in lines if re.search("[0-9]", line.text)]
    if not numbered:
        raise MalformedError("there is no move")
    return _one_move_per_line(numbered, rules, cells)


def _with_plain_numbers(text: str) -> str:
    """Return the text with full-width digits made ASCII, and floats such as `2.0` made integers."""
    return _FLOAT.sub(
        lambda number: str(float(number[0])).removesuffix(".0"), text.translate(FULL_WIDTH_TO_ASCII)
    )


def _with_integers(value: object) -> object:
    """Convert the unquoted whole numbers in a parsed list from strings to integers, at any depth."""
    if isinstance(value, list):
        return [_with_integers(item) for item in value]
    is_integer = (
        isinstance(value, str) and not isinstance(value, Quoted) and re.fullmatch("-?[0-9]{1,99}", value)
    )
    return int(str(value)) if is_integer else value


def _judges_moves(lines: Sequence[Line], cells: Notation) -> list[object]:
    """Return the moves of one game in the SameGame judge's output."""
    moves: list[object] = []
    for line in lines:
        move = _JUDGES_MOVE.match(line.text)
        if move and cells == "xy":
            raise line.error("the judge names a cell by its row and column: leave out --cells xy")
        if move and int(move[1]) == len(moves) + 1:
            moves.append([int(move[2]), int(move[3])])
        elif move or _CELL.search(line.text):
            raise line.error(f"expected move {len(moves) + 1} of one game, not {quoted(line.text)}")
    return moves


def _one_move_per_line(lines: Sequence[Line], rules: Rules, cells: Notation) -> list[object]:
    """Return one move for each line. Ignore titles, a leading count of moves, and words after a move."""
    lines = [line for line in lines if _leading_numbers(line.text) or not line.text.endswith(":")]
    if lines and _leading_numbers(lines[0].text) == [len(lines) - 1]:
        lines = lines[1:]
    moves: list[object] = []
    count = 2 * rules.cells_per_move
    for line in lines:
        numbers, words = _leading_numbers(line.text), _NUMBERS.sub("", line.text, count=1)
        most = count + 1 if cells == "xy" else count  # A bot's message may start with a number.
        if not count <= len(numbers) <= most or _CELL.search(words):
            raise line.error(f"a line is one {rules.name} move, of {count} numbers, not {quoted(line.text)}")
        moves.append(numbers[:2] if count == 2 else [numbers[:2], numbers[2:4]])
    return moves


def _leading_numbers(text: str) -> list[int]:
    start = _NUMBERS.match(text)
    return [int(number) for number in re.findall("-?[0-9]+", start[0] if start else "")]


def from_xy(rules: Rules, written: object) -> Move:
    """Convert a move from (column, row), counted from 0, to (row, column), counted from 1."""
    cells = cells_of(read_move(rules, written))
    return move_of([cell._replace(row=cell.column + 1, column=cell.row + 1) for cell in cells])


def to_xy(move: Move) -> object:
    """Convert a move from (row, column), counted from 1, to (column, row), counted from 0."""
    pairs = [(column - 1, row - 1) for row, column in cells_of(move)]
    return pairs[0] if len(pairs) == 1 else pairs
