"""Finding the rows of a board among the lines of a file, and the cells in a row."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from pygrid.board import COLORS, EMPTY, SYMBOLS
from pygrid.errors import MalformedError
from pygrid.formats.lines import Line, quoted

FENCE = "```"
MAX_TITLE_LINES = 20
RULED_LINE = re.compile(r"([=*#+])\1{2,}")
HOW_TO_FENCE = f"put a line of {FENCE} above and below the board"

# People use these for tiles and for gaps alike, so they stay as they are until the board shows which.
PLAIN_SQUARES = {"⬛": "C", "⬜": "W"}

_EMOJI = "🟥🟩🟦🟨🟪🟧🟫" + "🔴🟢🔵🟡🟣🟠🟤" + "⚫⚪"
_SPELLINGS = str.maketrans(_EMOJI + "“”", 2 * "RGBYPOM" + '⬛⬜""', "\ufe0e\ufe0f")
_SPELLINGS |= {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}  # full-width forms
_CELLS = {"", EMPTY, *SYMBOLS, *SYMBOLS.lower(), *PLAIN_SQUARES}
_TITLE_MARKS = re.compile(r"(#+ |//).*[^\W\d_].*|.*:|[-_*= ]{3,}")
_IF_A_TITLE = "if it is a title, end it with a colon"
_IF_FOR_A_JUDGE = "if this is a contest's input, give it to `pygrid judge` or the Workshop's lab"


class Row(NamedTuple):
    line: Line
    cells: list[str]  # as written; a spreadsheet's blank cell is ""
    is_split: bool  # something stands between the cells

    @property
    def stray(self) -> str | None:
        """The first thing here that can't be a cell."""
        return next((cell for cell in self.cells if cell not in _CELLS), None)


def find_rows(lines: Sequence[Line], *, is_fenced: bool) -> list[Row]:
    """The rows of the one board in `lines`: all of one width, in capitals, with `.` for an empty cell."""
    rows = [row for row in map(split_row, lines) if any(row.cells)]
    if not rows:
        raise MalformedError("there is no board here: the input is empty")
    rows = _without_titles(rows, is_fenced=is_fenced)
    for row in rows:
        if row.stray is not None:
            advice = f"; {_about_first(rows)}" if row is rows[0] and len(rows) > 1 else ""
            raise row.line.error(
                f"{quoted(row.stray)} can't stand for a tile: use one letter or digit, or . for none{advice}"
            )
    rows = _without_margins(rows)
    _check_widths(rows)
    return [row._replace(cells=[cell.upper() or EMPTY for cell in row.cells]) for row in rows]


def split_row(line: Line) -> Row:
    text = line.text.translate(_SPELLINGS)
    delimiter = next((mark for mark in ",;" if mark in text), "\t")
    padded = text if delimiter == "\t" else text.replace("\t", " ")
    cells = [cell.strip() for cell in next(csv.reader([padded], delimiter=delimiter, skipinitialspace=True))]
    filled = [cell for cell in cells if cell]
    if len(filled) != 1 or len(filled[0]) == 1:
        return Row(line, cells, is_split=len(cells) > 1)
    words = filled[0].split()
    return Row(line, words, is_split=True) if len(words) > 1 else Row(line, list(filled[0]), is_split=False)


def inside_fence(lines: Sequence[Line]) -> Sequence[Line] | None:
    """The lines in a Markdown code block, if there is one. What is around it is someone's prose."""
    texts = [line.text.strip() for line in lines]
    marks = [place for place, text in enumerate(texts) if text.startswith(FENCE)]
    if not marks:
        # A tilde can also be a tile, so these are a fence only around something of another width.
        marks = [place for place, text in enumerate(texts) if re.fullmatch("~{3,}[a-z]*", text)]
        if len(marks) != 2 or {len(text) for text in texts} <= {0, len(texts[marks[0]])}:
            return None
    if len(marks) > 2:
        raise lines[marks[2]].error("a second code block starts here: give one board at a time")
    if len(marks) == 1:
        raise lines[marks[0]].error("this code block isn't closed: the board may be cut short")
    return lines[marks[0] + 1 : marks[1]]


def _without_titles(rows: list[Row], *, is_fenced: bool) -> list[Row]:
    sound = [row for row in rows if row.stray is None]
    width = _commonest_width(sound) if sound else 0

    def is_title(row: Row) -> bool:
        below = [other for other in sound if other.line > row.line and len(other.cells) == width]
        if not below or _is_spoilt_row(row, below) or _is_all_colors(row, below):
            return False
        if row is not rows[0] and not is_fenced and _is_underlining(row, below):
            return True
        if row.stray is not None or len(row.cells) != width or row.is_split < below[0].is_split:
            return _is_marked(row, below) or _reads_as_words(row, below)
        if is_fenced or not _reads_as_words(row, below):
            return False
        if _is_set_apart(row, below):
            return True
        raise row.line.error(
            f"{quoted(row.line.text.strip())} could be a title or a row: {_IF_A_TITLE}; "
            f"if it is a row, {HOW_TO_FENCE}"
        )

    return [*dropwhile(is_title, rows[:MAX_TITLE_LINES]), *rows[MAX_TITLE_LINES:]]


def _is_spoilt_row(row: Row, below: Sequence[Row]) -> bool:
    """Is this mostly tiles, split as the board's are? Then a word in it, such as `NaN`, is a bad cell."""
    filled = [cell.upper() for cell in row.cells if cell]
    tiles = {EMPTY, *symbols_in(below)}
    is_alike = row.is_split and below[0].is_split and len(row.cells) == len(below[0].cells)
    return is_alike and 2 * sum(cell in tiles for cell in filled) >= len(filled)


def _is_all_colors(row: Row, below: Sequence[Row]) -> bool:
    """Is this only colours, written as the board's are? Then it is a row, however rare they are."""
    tiles = [cell for other in below for cell in other.cells]
    digits = "0123456789" if any(map(str.isdigit, tiles)) else ""
    is_same_case = not _cases(tiles) or _cases(row.cells) <= _cases(tiles)
    return is_same_case and symbols_in([row]) <= {*COLORS, *PLAIN_SQUARES, *digits}


def _is_underlining(row: Row, below: Sequence[Row]) -> bool:
    return bool(RULED_LINE.fullmatch(row.line.text.strip())) and not symbols_in([row]) & symbols_in(below)


def symbols_in(rows: Sequence[Row]) -> set[str]:
    return {cell.upper() for row in rows for cell in row.cells} - {"", EMPTY}


def _is_marked(row: Row, below: Sequence[Row]) -> bool:
    """Is this a heading, a comment, a label or a ruled line? It isn't if it is made of the board's tiles."""
    text = row.line.text.strip().rstrip(",;").strip('"')
    is_dashes_for_gaps = len(row.cells) == len(below[0].cells) and set(row.cells) <= set("-_")
    return (
        bool(_TITLE_MARKS.fullmatch(text))
        and not is_dashes_for_gaps
        and not symbols_in([row]) <= symbols_in(below)
    )


def _reads_as_words(row: Row, below: Sequence[Row]) -> bool:
    """Words have letters that the board doesn't, in a way that a row with a slip in it wouldn't."""
    letters = [letter for letter in "".join(row.cells) if letter.isalnum()]
    tiles = [cell for other in below for cell in other.cells if cell not in ("", EMPTY)]
    symbols = symbols_in(below)
    strangers = [letter.upper() for letter in letters if letter.upper() not in symbols]
    if letters and not any(letter.isascii() for letter in letters):
        return len(row.cells) != len(below[0].cells)
    if len(set(strangers)) >= 2 and _cases(letters) - _cases(tiles) and _cases(letters) != {"upper"}:
        return True
    colors_repeat = len(tiles) >= 2 * len(symbols)
    return colors_repeat and len(set(strangers)) >= 3 and 2 * len(strangers) >= len(letters)


def _cases(letters: Sequence[str]) -> set[str]:
    return {"upper" if letter.isupper() else "lower" for letter in letters if letter.isalpha()}


def _is_set_apart(row: Row, below: Sequence[Row]) -> bool:
    """Is there a wider gap under this row than under the next?"""
    numbers = [other.line.number for other in (row, *below[:2])]
    return len(numbers) == 3 and numbers[1] - numbers[0] > numbers[2] - numbers[1]


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drop the columns that a spreadsheet, or tabs for indenting, left wholly blank on either side."""
    filled = [place for row in rows for place, cell in enumerate(row.cells) if cell]
    first, last = min(filled), max(filled)
    return [row._replace(cells=row.cells[first : last + 1]) for row in rows]


def _check_widths(rows: Sequence[Row]) -> None:
    width = _commonest_width(rows[::-1])
    model = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            advice = "rows are all one length, with . for an empty cell"
            if row is rows[0] or _starts_as_contest(rows):
                advice = _about_first(rows)
            cells = "1 cell" if len(row.cells) == 1 else f"{len(row.cells)} cells"
            raise row.line.error(f"this row has {cells}, but line {model.line.number} has {width}; {advice}")


def _about_first(rows: Sequence[Row]) -> str:
    """Advice for a first line that is no row."""
    return _IF_FOR_A_JUDGE if _starts_as_contest(rows) else _IF_A_TITLE


def _starts_as_contest(rows: Sequence[Row]) -> bool:
    """With a count of games or a size, above letters."""
    first, second = (row.line.text.strip() for row in rows[:2])
    return bool(re.fullmatch(r"[0-9]+(\s+[0-9]+)?", first)) and second.isalpha()


def _commonest_width(rows: Sequence[Row]) -> int:
    """Of widths that are equally common, the last."""
    return Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
