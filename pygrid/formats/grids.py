"""Dividing plain text into grids: the blocks of rows between gaps and words, with the numbers above them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import inf
from string import digits
from typing import NamedTuple

from pygrid.board import SHAPES
from pygrid.formats.prose import skipped_lines
from pygrid.formats.rows import Row, tiles_in
from pygrid.words import N_, _, clauses, ngettext

IF_A_TITLE = N_("if it is a title, end it with a colon")
IF_A_ROW = N_("if it is a row, put a line of ``` above and below the board")

_NUMBERS = re.compile(r"[0-9]{1,4}(?:(?:[\s,;]+|\s*[x×]\s*)[0-9]{1,4}){0,2}|[#\[]?[0-9]{1,4}[.)\]]?")


class Grid(NamedTuple):
    """A board's colours or its shapes."""

    rows: Sequence[Row]
    headings: Sequence[Row] = ()  # the lines of numbers above the rows
    follows_gap: bool = False  # whether only blank lines separate it from the grid before
    shapes: Sequence[Row] = ()  # the next grid's rows, once they are known to be these tiles' shapes


def grids_in(rows: Sequence[Row], *, is_code: bool, has_shapes: bool) -> Iterator[Grid]:
    paragraphs = _paragraphs(rows, has_shapes)
    skipped = set(skipped_lines(paragraphs))
    runs = [
        list(run) for each in paragraphs for _key, run in groupby(each, lambda r: r.line.number in skipped)
    ]
    blocks = [
        (run, bool(above) and above[0].line.number not in skipped)
        for above, run in pairwise([[], *runs])
        if run[0].line.number not in skipped
    ]
    headings: list[Row] = []
    for (block, follows_gap), (following, _gap) in pairwise([*blocks, ([], False)]):
        while block:
            below = block[1:] or following
            has_size = any(len(_numbers(heading)) > 1 for heading in headings)
            if below and len(headings) < 3 and not has_size and _is_heading(block[0], below, is_code):
                headings.append(block.pop(0))
            else:
                height = _height(block, headings)
                yield Grid(block[:height], headings, follows_gap)
                del block[:height]
                headings = []


def _paragraphs(rows: Sequence[Row], has_shapes: bool) -> list[Sequence[Row]]:
    """Split at each gap that is wider than the closest rows have, since text may be double-spaced."""
    layouts = pairwise(row.layout if row.is_valid else None for row in rows)
    pairs = [
        pair for pair, (upper, lower) in zip(pairwise(rows), layouts, strict=True) if upper and upper == lower
    ]
    is_row_and_shapes = len(pairs) == 1 and (has_shapes or tiles_in(pairs[0][1:]) <= {*SHAPES})
    spacing = 1 if is_row_and_shapes else min((_distance(*pair) for pair in pairs), default=inf)
    starts = [at for at, pair in enumerate(pairwise(rows), 1) if _distance(*pair) > spacing]
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _distance(upper: Row, lower: Row) -> int:
    return lower.line.number - upper.line.number


def _touches_digits(heading: Row, rows: Sequence[Row]) -> bool:
    """Return whether the rows have digits, and the heading is as close to them as another row would be."""
    spacing = _distance(*rows[:2]) if rows[1:] else inf
    return _distance(heading, rows[0]) <= spacing and not tiles_in(rows).isdisjoint(digits)


def _numbers(row: Row) -> list[int]:
    """Return the numbers of a line that has only a size, a size and the colours, or one number."""
    return [int(number) for number in re.findall("[0-9]+", row.text)] if _NUMBERS.fullmatch(row.text) else []


def _is_size_of(heading: Row, rows: Sequence[Row]) -> bool:
    """Rows and columns may come in either order, and one number is enough for a square."""
    return sorted((2 * _numbers(heading))[:2]) == sorted([len(rows), len(rows[0].cells)])


def _is_heading(row: Row, below: Sequence[Row], is_code: bool) -> bool:
    """A line of numbers is a heading, unless it would also fit as a row of the board under it."""
    numbers = _numbers(row)
    if not (numbers and row.is_valid and row.layout == below[0].layout):
        return bool(numbers)
    if len(numbers) == 1 or not row.is_split:
        return len(numbers) > 1  # as in `3x3`
    if is_code or not _is_size_of(row, below):
        return False
    if _touches_digits(row, below):
        question = N_("this line may be a size or a row: if it is a size, write it as {size}")
        size = f"{numbers[0]}x{numbers[1]}"
        raise row.error(_(question, size=size), _(IF_A_ROW))
    return True


def _height(block: Sequence[Row], headings: Sequence[Row]) -> int:
    """A board that has a heading may end without a gap, at the next board's heading."""
    height = next((at for at, row in enumerate(block) if row.layout != block[0].layout), len(block))
    if not (headings and height + 1 < len(block) and block[height].layout != block[height + 1].layout):
        return len(block)
    numbers = _numbers(block[height])
    is_next_number = len(numbers) == 1 and _numbers(headings[-1]) == [numbers[0] - 1]
    return height if is_next_number or (numbers and _is_size_of(headings[-1], block[:height])) else len(block)


def check_heading(heading: Row, rows: Sequence[Row], place: int, boards: int) -> None:
    """Numbers above a board must be its size and perhaps its colours, its place in a set, or the count."""
    (first, *others), tiles, width = _numbers(heading), tiles_in(rows), len(rows[0].cells)
    advice = clauses(_("if it is a row, make it as long as the others"), _(IF_A_TITLE))
    if not others:
        is_size = _is_size_of(heading, rows)
        if boards == 1 and _touches_digits(heading, rows) and heading.is_valid and heading.text[0] != "#":
            is_heading = is_size and width > 2 and str(first) not in tiles  # It may be a row that was cut.
        else:
            is_heading = is_size or first in (place - 1, place, boards)
        if not is_heading:
            cause = N_("{text} is neither this board's size nor the number of boards, {boards}: {advice}")
            raise heading.error(_(cause, text=heading.text, boards=boards, advice=advice))
    elif not _is_size_of(heading, rows):
        cause = ngettext(
            "this header promises {size} by {other}, but there is {count} row of {width}",
            "this header promises {size} by {other}, but there are {count} rows of {width}",
            len(rows),
            size=str(first),
            other=str(others[0]),
            width=width,
        )
        raise heading.error(cause, advice)
    elif others[1:] and len(tiles) > others[1]:
        cause = N_("this header promises {promised} colours, but there are {count}")
        raise heading.error(_(cause, promised=others[1], count=len(tiles)))
