"""Dividing plain text into grids: the blocks of rows between gaps and words, with the numbers above them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from math import inf
from operator import itemgetter
from typing import NamedTuple

from pygrid.formats.prose import COMMENT, Spelling, is_plain_row
from pygrid.formats.rows import CELLS, BoardRow, tiles_in
from pygrid.tiles import SHAPES

_NUMBERS = re.compile(r"[0-9]{1,4}(?:(?:[\s,;]+|\s*[x×]\s*)[0-9]{1,4}){0,2}|[#\[]?[0-9]{1,4}[.)\]]?")


class Grid(NamedTuple):
    """A board's colours or its shapes."""

    rows: Sequence[BoardRow]
    headings: Sequence[BoardRow] = ()  # the lines of numbers above the rows
    follows_gap: bool = False  # whether only blank lines separate it from the grid before
    shapes: Sequence[BoardRow] = ()  # the next grid's rows, once they are known to be these tiles' shapes


def grids_in(lines: Sequence[BoardRow], *, is_code: bool, has_shapes: bool) -> Iterator[Grid]:
    """Yield each board's rows with the headings above them."""
    blocks = _blocks(lines, is_code, has_shapes)
    headings: list[BoardRow] = []
    for (block, follows_gap), (following, _gap) in pairwise([*blocks, ([], False)]):
        rows: list[BoardRow] = []
        stands_apart = len(block) == 1 and len(following) > 1
        for row, below in zip_longest(block, [*block[1:], *following[:1]]):
            is_foreign = row is not block[-1] and not is_code and _is_above_letters(row, below)
            is_heading = is_foreign or (below and _is_heading(row, below, stands_apart))
            if is_heading and rows and row.layout != rows[-1].layout and _is_complete(rows, headings):
                yield Grid(rows, headings, follows_gap)
                rows, headings = [], []
            if is_heading and not rows:
                headings.append(row)
            else:
                rows.append(row)
        if rows:
            yield Grid(rows, headings, follows_gap)
            headings = []


def numbers_in(row: BoardRow) -> list[int]:
    """Return the numbers of a line that has only a size, a size and the colours, or one number."""
    return [int(number) for number in re.findall("[0-9]+", row.text)] if _NUMBERS.fullmatch(row.text) else []


def _is_heading(row: BoardRow, below: BoardRow, stands_apart: bool) -> bool:
    """Return whether a line of numbers is a heading, which it is unless it could also be a row.

    A size such as `3x3` is never a row.
    """
    fits = row.layout == below.layout and row.is_valid and "x" not in row.cells and not stands_apart
    return not fits and bool(numbers_in(row))


def _is_above_letters(row: BoardRow, below: BoardRow) -> bool:
    """Return whether numbers stand on a row of letters or emoji. A row of zeros may be empty cells."""
    return any(numbers_in(row)) and bool(tiles_in([row])) and "".join(tiles_in([below])).isalpha()


def _is_complete(rows: Sequence[BoardRow], headings: Sequence[BoardRow]) -> bool:
    """Return whether a board may end here without a gap: it is numbered, or has its stated number of rows."""
    numbers = numbers_in(headings[-1]) if headings else []
    return len(numbers) == 1 or len(rows) in numbers[:2]


def _blocks(
    lines: Sequence[BoardRow], is_code: bool, has_shapes: bool
) -> Iterator[tuple[list[BoardRow], bool]]:
    """Yield the lines between gaps and skipped lines, and whether only a gap lies above them.

    Rectangles and plain rows are surely rows. They show how the text spells its boards, and that decides
    which of the other lines can be skipped.
    """
    pairs = [(upper, lower) for upper, lower in pairwise(lines) if _are_alike(upper, lower)]
    spacing = min(map(_line_distance, pairs), default=inf)  # This is 2 in double-spaced text.
    touching = [
        pair for pair in pairs if _line_distance(pair) == spacing and not COMMENT.fullmatch(pair[0].text)
    ]
    in_rectangles = [row for pair in touching for row in pair]
    if len(pairs) == 1 and (has_shapes or tiles_in(pairs[0][1:]) <= {*SHAPES}):
        spacing = 1  # These lines are one row and its shapes.
    sure = {row.line: row for row in in_rectangles}
    sure |= {row.line: row for row in lines if row.line not in sure and is_plain_row(row, is_code=is_code)}
    spelling = Spelling(in_rectangles or list(sure.values()))
    follows_gap = False
    for paragraph in _paragraphs(lines, spacing):
        has_board = any(row.line in sure for row in paragraph)
        verdicts = [(row.line not in sure and spelling.can_skip(row, has_board), row) for row in paragraph]
        for is_skipped, run in groupby(verdicts, itemgetter(0)):
            if not is_skipped:
                yield [row for _verdict, row in run], follows_gap
            follows_gap = not is_skipped


def _are_alike(upper: BoardRow, lower: BoardRow) -> bool:
    """Return whether two lines start with a cell and have the same layout, like rows of one board."""
    start_with_cells = upper.cells[0] in CELLS and lower.cells[0] in CELLS
    return upper.layout == lower.layout and start_with_cells and not COMMENT.fullmatch(lower.text)


def _line_distance(pair: tuple[BoardRow, BoardRow]) -> int:
    return pair[1].line.number - pair[0].line.number


def _paragraphs(lines: Sequence[BoardRow], spacing: float) -> list[Sequence[BoardRow]]:
    """Split the lines wherever two line numbers differ by more than `spacing`."""
    starts = [at for at, pair in enumerate(pairwise(lines), 1) if _line_distance(pair) > spacing]
    return [lines[start:end] for start, end in pairwise([0, *starts, len(lines)])]
