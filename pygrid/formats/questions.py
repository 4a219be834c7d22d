"""Detecting rectangles of valid cells that might mean something else, such as a title above a board.

The reader doesn't guess. It raises a "question": an error that tells the user how to remove the doubt.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters, digits

from pygrid.board import EMPTY
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.grids import numbers_in
from pygrid.formats.lines import quoted
from pygrid.formats.prose import COMMENT, WORD
from pygrid.formats.rows import EMOJI, EMPTY_MARKS, MARKS, BoardRow, cells_in, tiles_in
from pygrid.tiles import COLORS
from pygrid.words import N_, _, join_with_semicolons

IF_A_TITLE = N_("if it is a title, end it with a colon")
IF_A_ROW = N_("if it is a row, put a line of ``` above and below the board")

_FAMILIES = [{*ascii_letters}, {*digits}, {*EMOJI}, {*MARKS}]


def size_question(rows: Sequence[BoardRow]) -> MalformedError | None:
    """Return the question to ask if the first row is also the size of the rows under it."""
    size = numbers_in(rows[0])[:2]
    if len(rows) == 1 or sorted(size) != sorted([len(rows) - 1, len(rows[0].cells)]):
        return None
    question = N_("this line may be a size or a row: if it is a size, write it as {size}")
    return rows[0].error(_(question, size="x".join(map(str, size))), _(IF_A_ROW))


def layout_question(rows: Sequence[BoardRow]) -> MalformedError | None:
    """Return the question to ask if part of a rectangle may be words, a margin or another board."""
    first = rows[0]
    if _wide_gaps(first) and set.intersection(*map(_wide_gaps, rows)):
        question = N_("these may be boards side by side: put one under the other, or space the cells evenly")
        return first.error(_(question))
    if _has_frame(rows):
        return _remove_or_fence(first, _("this board seems to have a frame around it"))
    if _has_index(rows):
        return _remove_or_fence(first, _("this row looks like column headings"))
    if all(row.cells[0] == "-" and row.cells.count("-") == 1 for row in rows):
        return _remove_or_fence(first, _("the first column looks like row numbers or bullet points"))
    for row, others in (first, rows[1:]), (rows[-1], rows[:-1]):
        if others and _may_be_title(row, others):
            return _title_or_row(row)
    return _family_question(rows)


def _family_question(rows: Sequence[BoardRow]) -> MalformedError | None:
    """Return a question about the first tile outside the board's commonest family, such as letters.

    A symbol that may mark an empty cell is left to `empty_cell_question`.
    """
    tiles = cells_in(rows) - {*EMPTY_MARKS}
    if (other_question := empty_cell_question([rows])) and not _is_margin(other_question.symbol, rows):
        tiles.remove(other_question.symbol)
    if any(tiles <= family for family in _FAMILIES):
        return None
    commonest = max(_FAMILIES, key=lambda family: sum(cell in family for row in rows for cell in row.cells))
    row, cell = next((row, cell) for row in rows for cell in row.cells if cell in tiles - commonest)
    if commonest.isdisjoint(row.cells):
        return _title_or_row(row)
    cause = N_("the {symbol} in {text} is a different kind of symbol from the other tiles")
    return _remove_or_fence(row, _(cause, symbol=cell, text=quoted(row.text)))


def _is_margin(symbol: str, rows: Sequence[BoardRow]) -> bool:
    """Return whether the symbol is in every row equally often, or fills whole rows, as a margin does."""
    counts = {row.cells.count(symbol) for row in rows}
    return len(counts) == 1 or counts == {0, len(rows[0].cells)}


def _has_frame(rows: Sequence[BoardRow]) -> bool:
    """Return whether one symbol fills the whole border and appears nowhere inside it."""
    frame = {*rows[0].cells, *rows[-1].cells, *(row.cells[side] for row in rows for side in (0, -1))}
    inside = [cell for row in rows[1:-1] for cell in row.cells[1:-1]] if len(frame) == 1 else []
    return len(inside) > 1 and frame.isdisjoint(inside)


def _has_index(rows: Sequence[BoardRow]) -> bool:
    """Return whether this looks like a table from pandas or R, with a blank corner and numbered rows."""
    corner, *labels = (row.cells[0] for row in rows)
    is_blank = corner == EMPTY and rows[0].line.text.startswith(tuple(",;\t"))
    return is_blank and len(labels) > 1 and "".join(labels) in (digits[: len(labels)], digits[1 : len(rows)])


def _may_be_title(row: BoardRow, others: Sequence[BoardRow]) -> bool:
    """Return whether a row differs from the others enough to be a title.

    It must have symbols that the others lack. It must also look like a comment, be a word in a different
    case, or have other letters where the rest are colours' initials.
    """
    if COMMENT.fullmatch(row.text):
        return not cells_in([row]) <= cells_in(other for other in others if other.text != row.text)
    tiles = tiles_in(others)
    own_letters = {tile for tile in tiles_in([row]) - tiles if tile.isalpha()}
    if own_letters and WORD.search(row.text):
        cases = {(other.text.isupper(), other.text.islower()) for other in others if other.text.strip(EMPTY)}
        if cases and (row.text.isupper(), row.text.islower()) not in cases:
            return True
    are_initials = tiles <= {*COLORS} and (len(tiles) > 2 or tiles == {*"RG"})
    return are_initials and not own_letters <= {*COLORS}


def _wide_gaps(row: BoardRow) -> set[int]:
    """Return the places between cells where there are more spaces than elsewhere in the row."""
    gaps = [len(gap) for gap in re.findall(" +", row.text)] if "  " in row.line.text else []
    narrowest = min(gaps, default=0)
    return {at for at, gap in enumerate(gaps) if gap > narrowest and len(gaps) == len(row.cells) - 1}


def _remove_or_fence(row: BoardRow, cause: str) -> MalformedError:
    """Return an error that asks the user to remove something, or to put the board in a code block."""
    question = N_("{cause}: remove it, or if these are tiles, put a line of ``` above and below the board")
    return row.error(_(question, cause=cause))


def _title_or_row(row: BoardRow) -> MalformedError:
    """Return an error that asks the user whether a line is a title or a row."""
    advice = join_with_semicolons(_(IF_A_TITLE), _(IF_A_ROW))
    return row.error(_("{text} could be a title or a row: {advice}", text=quoted(row.text), advice=advice))


def empty_cell_question(boards: Sequence[Sequence[BoardRow]]) -> UnclearError | None:
    """Return a question if a 0, a black or white emoji, or a punctuation mark might be an empty cell.

    A symbol might be one if the boards have no other empty mark, and no other tile is directly above it.
    """
    rows = [row for board in boards for row in board]
    used = cells_in(rows)
    if len(used) == 1 or used <= {*MARKS} or not used.isdisjoint(EMPTY_MARKS):
        return None
    for symbol in sorted(used & {*"0⬛⬜⚫⚪", *MARKS}):
        steps = (zip(up.cells, low.cells, strict=True) for board in boards for up, low in pairwise(board))
        if not any(below == symbol != above for step in steps for above, below in step):
            place = next(row.place for row in rows if symbol in row.cells)
            cause = N_("{place}: {symbol} could be a tile or an empty cell")
            advice = f"pass empty={symbol!r}, or empty='.' if it is a tile"
            return UnclearError(_(cause, place=place, symbol=symbol), "empty", advice, symbol)
    return None
