"""Telling titles, notes and comments from rows. A line that might hold a row is never skipped."""

import re
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from pygrid.formats.rows import EMOJI, EMPTY_MARKS, MARKS, BoardRow, cells_in
from pygrid.tiles import SHAPES

WORD = re.compile(
    r"[^\W\d_A-Z]{2}"  # two small letters, or two letters of another script
    r"|^(?=[A-Z]*[AEIU])[A-Z]{4,}+ #?[0-9]+$"  # `LEVEL 3`; these vowels aren't colours' or shapes' initials
)
COMMENT = re.compile(
    r"(?:#+\s|//).*|.*:|```(?:text)?"  # a comment, a title with a colon, or the start of a code block
    r"|([-=*#+~_'])\1{2,}+|\+[-=+]+\+|(?:19|20)\d\d-\d\d-\d\d"  # a ruled line or a date
)

# `read_lines` leaves the accented letters of Windows-1252 as the surrogates in this range.
_CAPITALIZED_WORD = re.compile(r"\b[A-Z](?:[^\W\d_A-Z]|[\udcc0-\udcff])+")
_KINDS = [{*ascii_uppercase}, {*ascii_lowercase}, {*digits}, {*EMOJI}, {*MARKS}]


def is_plain_row(row: BoardRow, *, is_code: bool = False) -> bool:
    """Return whether a line has only valid cells and, outside a code block, is no comment or word."""
    has_words = WORD.search(row.text) and not re.fullmatch("[a-z._-]+", row.text)
    return row.is_valid and (is_code or not (has_words or COMMENT.fullmatch(row.text)))


class Spelling:
    """How the boards of a text are written: their widths, and their kinds of symbol."""

    def __init__(self, rows: Sequence[BoardRow]) -> None:
        used = cells_in(rows)
        self.symbols = {*EMPTY_MARKS}.union(*([kind for kind in _KINDS if kind & used] or _KINDS))
        self.tiles = re.compile(f"[{re.escape(''.join(sorted({*self.symbols, *SHAPES})))}]+")
        self.letters = {cell.lower() for cell in used}
        self.layouts = {row.layout for row in rows}
        self.narrowest_split = min((width for width, is_split in self.layouts if is_split), default=None)

    def can_skip(self, row: BoardRow, touches_board: bool) -> bool:
        """Return whether a line is a comment, or is words that can't hold a row."""
        is_as_wide = touches_board and row.layout in self.layouts
        if COMMENT.fullmatch(row.text):
            return not (is_as_wide and row.is_valid)
        is_phrase = row.is_split and _CAPITALIZED_WORD.match(row.text) and self.symbols.isdisjoint(row.cells)
        if is_as_wide and not is_phrase:
            return False
        return bool(WORD.search(row.text)) and not self._may_hold_row(row.text)

    def _may_hold_row(self, text: str) -> bool:
        """Return whether `text` may be a row with one stray character, or a row with words added."""
        is_title = _CAPITALIZED_WORD.fullmatch(text) and len({*text.lower()} - self.letters) > 1
        if is_title and text[1] in self.symbols:  # Among small letters, only its capital is a stray.
            return (len(text) - 1, False) in self.layouts
        if self.layouts and sum(character not in self.symbols for character in text) <= 1:
            return True
        runs = self.tiles.findall(_CAPITALIZED_WORD.sub(" ", text))
        if self.narrowest_split and 2 * sum(len(run) == 1 for run in runs) >= self.narrowest_split:
            return True
        # A dot or a dash at the end of a run may be an empty cell or punctuation.
        return any((len(part), False) in self.layouts for run in runs for part in (run, run.strip(".-")))
