"""Splitting a line of text into a row of cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pygrid.board import EMPTY, SYMBOLS
from pygrid.errors import MalformedError
from pygrid.formats.lines import Line
from pygrid.words import _, join_with_semicolons

EMOJI = dict(zip("🟥🟩🟦🟨🟪🟧🟫⬛⬜🔴🟢🔵🟡🟣🟠🟤⚫⚪", 2 * "RGBYPOMCW", strict=True))
EMPTY_MARKS = ".-_"
MARKS = "".join(symbol for symbol in SYMBOLS if not symbol.isalnum())
CELLS = {"", *EMPTY_MARKS, *SYMBOLS, *SYMBOLS.lower(), *EMOJI}
FULL_WIDTH_TO_ASCII = {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}

# No tile is a quote or a delimiter, so quotes protect nothing and can be removed before a line is split.
_IGNORED = dict.fromkeys(map(ord, '"“”\udc93\udc94\ufe0e\ufe0f'))
_CLEANING = {**_IGNORED, **FULL_WIDTH_TO_ASCII}
_TO_BOARD_SYMBOLS = str.maketrans(EMOJI | dict.fromkeys(EMPTY_MARKS, EMPTY))
_TABLE_RULE = re.compile(r"(?=.*-)[-:| \t]+")
_DIGIT_AS_FLOAT = re.compile(r"^(-?[0-9])(?:\.0*|(?:\.0+)?[eE]\+00)$")


class BoardRow(NamedTuple):
    """A line of input, split into cells that may or may not be valid."""

    line: Line
    cells: Sequence[str]  # as they are written; a blank cell of a spreadsheet is ""
    is_split: bool = False  # whether a separator stands between the cells
    number: int = 0  # counted from the top, if the rows don't have a line each

    @property
    def text(self) -> str:
        return self.line.text.strip(" \t,;|")

    @property
    def symbols(self) -> str:
        """The cells as a `Board` writes them: in capitals, and with a dot for an empty cell."""
        cells = [cell or EMPTY for cell in self.cells] if "" in self.cells else self.cells
        return "".join(cells).upper().translate(_TO_BOARD_SYMBOLS)

    @property
    def is_valid(self) -> bool:
        return CELLS.issuperset(self.cells)

    @property
    def layout(self) -> tuple[int, bool]:
        """The width and whether there are separators. All the rows of a board have the same layout."""
        return len(self.cells), self.is_split

    @property
    def place(self) -> str:
        """The row's position in the input, in words for an error message."""
        line, row = str(self.line.number), str(self.number)
        return _("line {line}, row {row}", line=line, row=row) if self.number else _("line {line}", line=line)

    def error(self, cause: str, *advice: str) -> MalformedError:
        return MalformedError(
            _("{place}: {cause}", place=self.place, cause=join_with_semicolons(cause, *advice))
        )


def rows_in(lines: Sequence[Line], empty: str | None) -> Iterator[BoardRow]:
    """Split each line. Leave out a Markdown table's rule, and its header if that numbers the columns."""
    barred = {number for number, text in lines if "|" in text}
    second = {number for number in barred if number - 1 in barred and number - 2 not in barred}
    rules = {number for number, text in lines if number in second and _TABLE_RULE.fullmatch(text)}
    for line in lines:
        if line.number + 1 in rules:
            names = line.text.replace("|", " ").split()
            if names not in ([str(at + first) for at in range(len(names))] for first in (0, 1)):
                yield split_row(Line(line.number + 1, line.text), empty)
        elif line.number not in rules:
            yield split_row(line, empty)


def split_row(line: Line, empty: str | None = None) -> BoardRow:
    """Split a line into cells at bars, commas, semicolons, tabs or spaces, or else into characters."""
    text = line.text.replace('"', "") if line.text.isascii() else line.text.translate(_CLEANING)
    text = text.rstrip(" ").removesuffix("<br>")  # Markdown needs this to break a line.
    delimiter = next((mark for mark in "|,;" if mark in text), "\t")
    cells = list(map(str.strip, text.split(delimiter)))
    is_split = len(cells) > 1
    if len(filled := list(filter(None, cells))) == 1 and len(filled[0]) > 1:  # One field has the whole row.
        is_split = " " in filled[0]
        cells = filled[0].split() if is_split else list(filled[0])
    return BoardRow(Line(line.number, text), normalized(cells, empty), is_split)


def normalized(cells: list[str], empty: str | None) -> list[str]:
    """Turn a float such as `2.0` into its digit, and `-1` or the caller's `empty` mark into a dot."""
    marks = {"-1", empty.upper(), empty.lower()} if empty else {"-1"}
    if CELLS.issuperset(cells) and marks.isdisjoint(cells):
        return cells
    digits = {cell: _DIGIT_AS_FLOAT.sub(r"\1", cell) for cell in set(cells)}
    return [EMPTY if digits[cell] in marks else digits[cell] for cell in cells]


def cells_in(rows: Iterable[BoardRow]) -> set[str]:
    """Return the distinct cells of the rows, as they are written."""
    return set().union(*(row.cells for row in rows))


def tiles_in(rows: Iterable[BoardRow]) -> set[str]:
    """Return the distinct tile symbols of the rows, as a `Board` writes them, without the empty mark."""
    return set("".join(cells_in(rows)).upper().translate(_TO_BOARD_SYMBOLS)) - {EMPTY}
