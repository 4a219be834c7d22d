"""Rectangles of valid cells that might mean something else. The reader asks instead of guessing."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from string import ascii_uppercase, digits

from pygrid.board import COLORS, EMPTY
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.grids import IF_A_ROW, IF_A_TITLE
from pygrid.formats.lines import quoted
from pygrid.formats.prose import KEY_AND_VALUE, RULED_LINE, Spelling, is_one_word
from pygrid.formats.rows import EMOJI, EMPTY_MARKS, Row, cells_in
from pygrid.words import N_, _, clauses

_FRAME = N_("this board seems to have a frame around it")
_HEADINGS = N_("this row looks like the columns' headings")
_SURE_COUNT = 5  # Fewer tiles than this often count up by chance.


def layout_question(rows: Sequence[Row]) -> MalformedError | None:
    """Return the question to ask if part of a rectangle may be words, a margin or another board."""
    if _wide_gaps(rows[0]) and set.intersection(*map(_wide_gaps, rows)):
        return rows[0].error(
            _("these may be boards side by side: put one under the other, or space the cells evenly")
        )
    if setting := next((row for row in rows if "=" in row.cells and KEY_AND_VALUE.fullmatch(row.text)), None):
        return setting.error(not_a_setting(setting.text), _(IF_A_ROW))
    for row, others in (rows[0], rows[1:]), (rows[-1], rows[:-1]):
        if _may_be_title(row, others):
            return _title_or_row(row)
    if len(_families("".join(cells_in(rows)))) == 1:
        return None
    if broken := next((row for row in rows if row.text.endswith("<br>")), None):
        return broken.error(_("<br> is HTML's line break: remove each one"))
    if rule := _ruled_line(rows):
        return _title_or_row(rule)
    return _edge_question(rows, _is_of_another_family)


def pattern_question(rows: Sequence[Row]) -> MalformedError | None:
    """Return the question to ask about a frame or an edge that counts up, which tiles rarely form."""
    grid = ["".join(row.cells) for row in rows]
    inside = "".join(line[1:-1] for line in grid[1:-1])
    left, right = ("".join(line[side] for line in grid) for side in (0, -1))
    frame = set(grid[0] + grid[-1] + left + right)
    if len(frame) == 1 and len(inside) > 1 and frame.isdisjoint(inside):
        return _remove_or_fence(rows[0], _FRAME)
    if rows[0].is_split and left[0] == EMPTY and _counts_up(grid[0][1:]) and _counts_up(left[1:]):
        return _remove_or_fence(rows[0], _HEADINGS)
    return _edge_question(rows, _are_labels)


def _edge_question(rows: Sequence[Row], is_margin: Callable[[str, str], bool]) -> MalformedError | None:
    grid = ["".join(row.cells) for row in rows]
    columns = ["".join(column) for column in zip(*grid, strict=True)]
    for row, edge, lines, cause in (
        (rows[0], grid[0], grid, _HEADINGS),
        (rows[-1], grid[-1], grid, _HEADINGS),
        (rows[0], columns[0], columns, N_("the first column looks like the rows' numbers or marks")),
        (rows[0], columns[-1], columns, N_("the last column looks like the rows' numbers or marks")),
    ):
        inside = "".join(line for line in lines if line != edge).replace(EMPTY, "")
        if inside and edge.strip(EMPTY) and is_margin(edge.strip(EMPTY), inside):
            return _remove_or_fence(row, cause)
    return None


def _remove_or_fence(row: Row, cause: str) -> MalformedError:
    question = N_("{cause}: remove it, or if these are tiles, put a line of ``` above and below the board")
    return row.error(_(question, cause=_(cause)))


def not_a_setting(text: str) -> str:
    return _("{text} isn't a setting such as game=party, rules=chain3 or swaps=5", text=quoted(text))


def _may_be_title(row: Row, others: Sequence[Row]) -> bool:
    if row.is_split or not others or cells_in(others).issuperset(row.cells):
        return False
    return Spelling(others).has_words(row.text) and not all(is_one_word(each.text) for each in (row, *others))


def _title_or_row(row: Row) -> MalformedError:
    advice = clauses(_(IF_A_TITLE), _(IF_A_ROW))
    return row.error(_("{text} could be a title or a row: {advice}", text=quoted(row.text), advice=advice))


def _families(cells: str) -> set[str]:
    """Return which of letters, digits, emoji and marks the cells have. A dot belongs with any of them."""
    return {
        "digit" if cell.isdigit() else "letter" if cell.isalpha() else "emoji" if cell in EMOJI else "mark"
        for cell in set(cells) - {EMPTY}
    }


def _is_of_another_family(edge: str, inside: str) -> bool:
    return _families(edge).isdisjoint(_families(inside))


def _ruled_line(rows: Sequence[Row]) -> Row | None:
    """Find a line such as `====`, which is a row only if the board has such marks elsewhere too."""
    lines = [row for row in rows if RULED_LINE.fullmatch(row.text)]
    if not lines:
        return None
    others = _families("".join(cells_in(row for row in rows if not RULED_LINE.fullmatch(row.text))))
    return lines[0] if others and "mark" not in others else None


def _are_labels(edge: str, inside: str) -> bool:
    labels, tiles = edge.upper(), set(inside.upper())
    if not (_counts_up(labels) or _counts_up(labels[::-1])) or tiles.issuperset(labels):
        return False
    is_unlikely = len(labels) >= _SURE_COUNT and len(inside) > len(labels)
    return is_unlikely or (tiles <= {*COLORS} and not tiles.isdisjoint("RG"))


def _counts_up(labels: str) -> bool:
    return len(labels) > 1 and any(each.startswith(labels) for each in (digits, digits[1:], ascii_uppercase))


def _wide_gaps(row: Row) -> set[int]:
    gaps = [len(gap) for gap in re.findall(" +", row.text)] if "  " in row.line.text else []
    narrowest = min(gaps, default=0)
    return (
        {at for at, gap in enumerate(gaps) if gap > narrowest} if len(gaps) == len(row.cells) - 1 else set()
    )


def empty_cell_question(boards: Sequence[Sequence[Row]]) -> UnclearError | None:
    """Where nothing else marks an empty cell, a 0, a plain square or a mark that holds up no tile may."""
    rows = [row for board in boards for row in board]
    used = cells_in(rows)
    if len(used) == 1 or not used.isdisjoint(EMPTY_MARKS):
        return None
    marks = {cell for cell in used if _families(cell) == {"mark"}}
    for symbol in sorted(used & {*"0⬛⬜⚫⚪"} | (marks if marks != used else set())):
        steps = (zip(up.cells, low.cells, strict=True) for board in boards for up, low in pairwise(board))
        if not any(below == symbol != above for step in steps for above, below in step):
            cause = _(
                "{place}: {symbol} could be a tile or an empty cell, as it holds up no other tile",
                place=next(row.place for row in rows if symbol in row.cells),
                symbol=symbol,
            )
            return UnclearError(
                cause, "empty", f"pass empty={symbol!r}, or empty='.' if it is a tile", symbol
            )
    return None
