"""Telling titles, notes and comments from rows. A line that might hold a row is never skipped."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from pygrid.board import COLORS, SHAPES
from pygrid.formats.rows import EMOJI, EMPTY_MARKS, Row, cells_in, tiles_in

RULED_LINE = re.compile(r"([-=*#+~_'])\1{2,}+|\+[-=+]+\+")
KEY_AND_VALUE = re.compile(r"[A-Za-z]\w*=\w+")

_FAMILIES = [{*ascii_uppercase}, {*ascii_lowercase}, {*digits}, {*EMOJI}, {*"#$%&*+<=>?@^~"}]
_COMMENT = re.compile(r"(#+\s|//).*|.*:|```")
_NEVER_SURELY_A_ROW = re.compile(rf"{RULED_LINE.pattern}|#\s.*|{KEY_AND_VALUE.pattern}")
_CAPITALIZED_WORD = re.compile(r"\b[A-Z][a-z]++\b")
_LONG_WORD = re.compile("[A-Za-z]{4}")
_COLOR_LETTERS = {*COLORS, *map(str.lower, COLORS)}
_DATE_OR_TIME = re.compile(r"(19|20)\d\d-\d\d-\d\d|\d\d?[/.]\d\d?[/.](19|20)\d\d|\d:\d\d(:\d\d)?")


class Spelling:
    """How a board's rows are written, which decides what counts as words beside them."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.width, self.is_split = rows[0].layout
        self.used = cells_in(rows) - {""}
        self.in_either_case = {*"".join(self.used).upper(), *"".join(self.used).lower()}
        families = [family for family in _FAMILIES if family & self.used]
        self.family = set(EMPTY_MARKS).union(*families or _FAMILIES)
        # If a board has R, G and B and only colours' initials, then no other letter is expected as a tile.
        has_initials = {*"RGB"} <= tiles_in(rows) <= {*COLORS}
        self.expected = self.family & {*_COLOR_LETTERS, *EMPTY_MARKS, *EMOJI} if has_initials else self.family

    def has_words(self, text: str) -> bool:
        """Return whether `text` has a capitalised word, or two letters that wouldn't be tiles here."""
        tiles = self.in_either_case | (self.expected if _LONG_WORD.search(text) else self.family)
        if sum(letter.isalpha() and letter not in tiles for letter in text) >= 2:
            return True
        words = _CAPITALIZED_WORD.findall(text)
        return any(is_one_word(word) and not self.in_either_case.issuperset(word) for word in words)

    def is_mostly_tiles(self, text: str) -> bool:
        characters = re.sub(r"[\s,;|]", "", text)
        return 2 * sum(map(self.used.__contains__, characters)) >= len(characters) > 0

    def may_hold_row(self, text: str, blank_cells: int = 0) -> bool:
        """Return whether `text` is mostly tiles, or has a row's worth of them among its words."""
        if self.is_mostly_tiles(text):
            return True
        after_no_word, tile = r"(?<![^\W_])", _any_of({*self.family, *self.in_either_case, *COLORS, *SHAPES})
        if self.is_split:
            cells = len(re.findall(rf"{after_no_word}{tile}(?![^\W_])", text))
            return cells > 0 and 2 * (cells + blank_cells) > self.width
        if len(text) > self.width + 1:  # A shorter word may be a row with one stray letter.
            text = _CAPITALIZED_WORD.sub(lambda word: word[0] * self.in_either_case.issuperset(word[0]), text)
        stretches = re.findall(f"{_any_of(self.expected)}+", text)
        words = re.findall(rf"{after_no_word}{tile}++(?![a-z])", text)
        return max(map(len, stretches), default=0) >= self.width or self.width in map(len, words)

    def can_skip(self, row: Row, *, stands_apart: bool) -> bool:
        """Return whether a line is surely no row. If it `stands_apart`, it has a paragraph to itself."""
        is_as_wide = row.layout == (self.width, self.is_split) and not stands_apart
        if _COMMENT.fullmatch(row.text) or RULED_LINE.fullmatch(row.text):
            return not (is_as_wide and row.is_valid)
        if row.text.startswith("```"):
            return not self.may_hold_row(row.text.lstrip("`"))
        if is_as_wide and ": " not in row.text and not (self.is_split and self.family.isdisjoint(row.cells)):
            return False
        text = _DATE_OR_TIME.sub(" Date ", row.text)
        if stands_apart:
            is_unlike = len(row.cells) != self.width and not self.is_mostly_tiles(text)
            return self.has_words(text) or (is_unlike and bool(_LONG_WORD.search(text)))
        return self.has_words(text) and not self.may_hold_row(text, row.cells.count(""))


def is_one_word(text: str) -> bool:
    """A phone capitalises the first letter of a line, so `Rggb` is a row, although `Board` is a word."""
    return bool(_CAPITALIZED_WORD.fullmatch(text)) and not _COLOR_LETTERS.issuperset(text)


def _any_of(symbols: set[str]) -> str:
    return f"[{re.escape(''.join(sorted(symbols)))}]"


class _Run(NamedTuple):
    """Consecutive lines of one kind."""

    paragraph: int
    kind: tuple[str, int, bool] | None
    rows: list[Row]


def skipped_lines(paragraphs: Sequence[Sequence[Row]]) -> Iterator[int]:
    """Yield the numbers of the lines that are no part of a board.

    Some lines are surely rows. Every other line is compared with the nearest such rows above and below it,
    in its own paragraph if that has any.
    """
    runs = [
        _Run(at, kind, list(rows))
        for at, each in enumerate(paragraphs)
        for kind, rows in groupby(each, _kind)
    ]
    with_block = {run.paragraph for run in runs if run.kind and len(run.rows) > 1}
    sure = [at for at, run in enumerate(runs) if _is_surely_rows(run, with_block)]
    spelling_of = cache(lambda at: Spelling(runs[at].rows))
    for at in set(range(len(runs))).difference(sure):
        run, after = runs[at], bisect(sure, at)
        nearest = sure[max(after - 1, 0) : after + 1]
        nearest = [other for other in nearest if runs[other].paragraph == run.paragraph] or nearest
        stands_apart = bool(with_block) and len(paragraphs[run.paragraph]) == 1
        for row in run.rows:
            verdicts = [spelling_of(other).can_skip(row, stands_apart=stands_apart) for other in nearest]
            if all(verdicts or [_starts_with_words(row)]):
                yield row.line.number


def _is_surely_rows(run: _Run, paragraphs_with_block: set[int]) -> bool:
    """Several valid lines of one width are rows. So is one such line, if there is no better model for it."""
    if not run.kind or len(run.rows) > 1:
        return bool(run.kind)
    [row] = run.rows
    if is_one_word(row.text) or _DATE_OR_TIME.fullmatch(row.text) or run.paragraph in paragraphs_with_block:
        return False
    has_usual_tiles = tiles_in([row]) <= {*COLORS, *SHAPES, *digits} and not row.text.istitle()
    return not paragraphs_with_block or row.is_split or has_usual_tiles


def _kind(row: Row) -> tuple[str, int, bool] | None:
    """Return what the rows of one board share, or None for a line that needs a closer look."""
    if not row.is_valid or _NEVER_SURELY_A_ROW.fullmatch(text := row.text):
        return None
    return "word" if is_one_word(text) else "tiles", *row.layout


def _starts_with_words(row: Row) -> bool:
    """With no board to compare it with, a line that starts with tiles is kept, so that its fault is named."""
    is_comment = _COMMENT.fullmatch(row.text) and not row.is_valid
    letters = re.match(r"\W*+[^\W\d]([^\W\d])", row.text)
    return bool(is_comment or (letters and not letters[1].isupper()))
