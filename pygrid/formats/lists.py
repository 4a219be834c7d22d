"""Nested lists in any brackets, as JSON, Python, NumPy, Java, C and MATLAB write them."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from pygrid.board import EMPTY
from pygrid.formats.grids import Grid
from pygrid.formats.lines import Line, quoted
from pygrid.formats.prose import is_plain_row
from pygrid.formats.rows import BoardRow, normalized, split_row, tiles_in
from pygrid.tiles import COLORS
from pygrid.words import N_, _

_NAME = r"[\w :\[\]<>]++=\s*+(?:new \w++(?:\[\])++\s*+)?"  # as in `int[][] board =`
_CELL = r"(?:-?[\d.]++|[A-Z]\b|None|null)"
_CONTENTS = re.compile(rf"""\s*+(?:$|[\[({{"'#/]|{_CELL}(?:\s*+[,;]|\s++{_CELL}))""")
STARTS_LIST = re.compile(rf"\s*+(?:{_NAME})?(?:[\w.]++\()?[\[({{]{_CONTENTS.pattern}")

# A token is a comment, a string, a function's name and its bracket, any number of bare items, or a mark.
_TOKEN = re.compile(r"""(?:#|//).*|"(?:[^"\\]|\\.)*+"?|'[^']*+'|[^\[\](){};:"'#/]++(?:(?<=\w)\()?|.""")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_DEEPEST = 8
_EXPECTED = N_(
    'write a board as a list of rows, such as ["RG", "GG"] or [[1, 2], [2, 2]]; put several'
    " boards in an outer list"
)


class Quoted(str):
    """An item that was in quotes. Any other `str` in a parsed list is a bare word or number."""


def lists_in(lines: Sequence[Line]) -> Iterator[tuple[Line, object]]:
    """Yield each outermost list or object, with its first line. Names and notes around it are left out."""
    stack: list[tuple[str, list[object]]] = []  # each open list's closing bracket, and its items so far
    first, open_calls = lines[0], 0
    for line in lines:
        if not stack and is_bare_row(line):
            raise line.error(_("this line is outside the list: put it in brackets, or remove it"))
        text = line.text if stack else re.sub(f"^{_NAME}", "", line.text)
        for match in _TOKEN.finditer(text):
            token = match[0]
            if token.startswith(("#", "//")):
                break
            if (
                not stack
                and token.endswith("(")
                and not (token == "(" and _CONTENTS.match(text, match.end()))
            ):
                open_calls += 1  # as in `np.array(`
            elif not stack and token == ")" and open_calls:
                open_calls -= 1
            elif token in _CLOSING and len(stack) < _DEEPEST:
                first = first if stack else line
                stack.append((_CLOSING[token], []))
            elif stack and token == stack[-1][0]:
                value = _list_or_object(stack.pop()[1])
                if stack:
                    stack[-1][1].append(value)
                else:
                    yield first, value
            elif token in "[](){}":
                raise line.error(_("the brackets here don't pair up, or are nested too deeply"))
            elif stack:
                stack[-1][1].extend(_items(token))
    if stack:
        raise first.error(_("this list isn't closed: it may be cut short"))


def is_bare_row(line: Line) -> bool:
    """Return whether a line is a row with no opening bracket. One word in small letters is a name."""
    row = split_row(Line(line.number, line.text.rstrip("])}, ")))
    is_name = re.search("[a-z]{3}", row.text) and not tiles_in([row]) <= {*COLORS}
    return bool(tiles_in([row])) and is_plain_row(row) and not is_name


def _items(token: str) -> Sequence[str]:
    """Return the items in a token: one quoted string, or any number of bare words."""
    if token[0] not in "\"'" or len(token) == 1:
        return token.replace(",", " ").split()
    with suppress(ValueError):
        return [Quoted(json.loads(token))]
    return [Quoted(token.strip(token[0]))]


def _list_or_object(items: list[object]) -> object:
    """Return the value inside a pair of brackets: a dict if it has colons, or rows if it has semicolons."""
    if ":" in items[1:2]:
        return dict(zip(map(str, items[::3]), items[2::3], strict=False))
    if ";" in items:
        rows = [list(row) for is_end, row in groupby(items, lambda item: item == ";") if not is_end]
        return [row[0] if len(row) == 1 and isinstance(row[0], list | Quoted) else row for row in rows]
    return items


def listed_grids(values: Sequence[tuple[Line, object]], empty: str | None) -> Iterator[Grid]:
    """Yield the grids in what `lists_in` found: boards, lists of boards, or one board's rows."""
    if len(values) > 1 and all(_is_row(value) for _line, value in values):
        yield Grid([_to_row(line, value, 0, empty) for line, value in values])
        return
    for line, value in values:
        if not isinstance(value, list):
            raise line.error(_(_EXPECTED))
        is_board = all(isinstance(row, str) or _is_row(row) for row in value)
        for board in [value] if is_board else value:
            if not isinstance(board, list) or not board:
                raise line.error(_(_EXPECTED))
            yield Grid([_to_row(line, row, number, empty) for number, row in enumerate(board, 1)])


def _is_row(value: object) -> bool:
    """Return whether `value` is a list of cells. A quoted string of several characters isn't a cell."""
    if not isinstance(value, list) or not value:
        return False
    return all(
        type(cell) is str or (isinstance(cell, str) and (len(cell) < 2 or cell == "-1")) for cell in value
    )


def _to_row(line: Line, value: object, number: int, empty: str | None) -> BoardRow:
    """Convert a quoted string or a list of cells to a row."""
    if isinstance(value, Quoted) and value.lower() in COLORS.values():
        raise line.error(_("{text} is a colour's name: write one letter for each tile", text=quoted(value)))
    if isinstance(value, Quoted) and value.isprintable():
        row = split_row(Line(line.number, value), empty)
        if any(row.cells):
            return row._replace(number=number)
    if not isinstance(value, list) or not _is_row(value):
        raise line.error(_(_EXPECTED))
    cells = [EMPTY if cell in ("None", "null", "", " ") else cell for cell in value]
    return BoardRow(line, normalized(cells, empty), is_split=True, number=number)
