"""Reads the parts that both contests' inputs are made of: lines of numbers, and rows of tiles."""

from collections.abc import Iterator
from itertools import chain, islice

from pygrid.errors import MalformedError
from pygrid.formats.lines import Line, Source, numbered_texts, quoted
from pygrid.words import N_, _

LONGEST_LINE = 8192  # enough for the widest row, with plenty of space around it
LONGEST_NUMBER = 12  # digits


class Reader:
    """Reads the lines that aren't blank. `line` is the current line, which errors refer to."""

    def __init__(self, source: Source) -> None:
        self._lines = numbered_texts(source, LONGEST_LINE, trim=True, blanks=False)
        self._peeked: list[tuple[int, str]] = []
        self.line = Line(0, "")
        self.row_lines: list[int] = []  # the line number of each row of the last board
        # A missing row may be noticed only much later. This error points to where the row probably belonged,
        # and is raised instead.
        self.likely_error: MalformedError | None = None

    def advance(self) -> bool:
        """Move to the next line, and return whether there was one. An empty input is an error."""
        line = next(self._unread(), None)
        if not line and not self.line.number:
            raise Line(1, "").error(_("the input is empty"))
        self.line = Line(*line) if line else self.line
        return line is not None

    def peek(self) -> tuple[int, str]:
        """Return the next line's number and text without moving to it, or (0, "") if there is none.

        If that line can't be read, the error is raised later, when the reader moves to it.
        """
        try:
            self._peeked = self._peeked or [*islice(self._lines, 1)]
        except MalformedError as error:
            self._lines = _raising(error)
        return self._peeked[0] if self._peeked else (0, "")

    def _unread(self) -> Iterator[tuple[int, str]]:
        peeked, self._peeked = self._peeked, []
        return chain(peeked, self._lines)

    def numbers(self, count: int, message: str, case: int = 0) -> list[int]:
        """Parse the current line as `count` whole numbers.

        `message` is the error for any other line, and may contain the placeholders `{case}` and `{found}`.
        """
        words = self.line.text.split()
        if len(words) != count or not all(word.isascii() and word.isdigit() for word in words):
            raise self.line.error(_(message, case=str(case), found=quoted(self.line.text)))
        if max(map(len, words)) > LONGEST_NUMBER:
            raise self.line.error(_("a number has at most {most} digits", most=LONGEST_NUMBER))
        return [int(word) for word in words]

    def rows(self, width: int, height: int, label: str, case: int, symbols: str = "") -> list[str]:
        """Read the next board, top row first. If `symbols` is empty, any character but a blank is a tile.

        `label` names the board in errors. It is formatted only when there is an error, because an input can
        have a great many boards.
        """
        rows: list[str] = []
        numbers: list[int] = []
        for number, row in islice(self._unread(), height):
            if len(row) != width or (row.strip(symbols) if symbols else " " in row or "\t" in row):
                self.line = Line(number, row)
                board = _(label, case=str(case))
                if _is_numbers(row) and (symbols or len(row.split()) == 2):
                    message = N_("{found} comes too early: {board} stops before row {row} of {height}")
                    cause = _(message, found=quoted(row), board=board, row=len(rows) + 1, height=height)
                    raise self.likely_error or self.line.error(cause)
                raise self.line.error(_describe_bad_row(row, width, symbols, row=len(rows) + 1, board=board))
            rows.append(row)
            numbers.append(number)
        if rows:
            self.line, self.row_lines = Line(numbers[-1], rows[-1]), numbers
        if len(rows) < height:
            message = N_("the input ends too early: {board} stops before row {row} of {height}")
            cause = _(message, board=_(label, case=str(case)), row=len(rows) + 1, height=height)
            raise self.likely_error or self.line.error(cause)
        return rows


def _raising(error: MalformedError) -> Iterator[tuple[int, str]]:
    """Return an iterator that raises the error when it is first read."""
    yield from ()
    raise error


def _is_numbers(row: str) -> bool:
    return all(word.isdigit() and len(word) <= LONGEST_NUMBER for word in row.split())


def _describe_bad_row(text: str, width: int, symbols: str, **place: object) -> str:
    """Return the error message for a row with a gap, an unknown symbol or the wrong length."""
    if len(text.split()) > 1:
        message = N_("row {row} of {board} has a gap, but it must be {width} wide with no spaces: {found}")
        return _(message, **place, width=str(width), found=quoted(text))
    if symbols and (stray := text.lstrip(symbols)):
        message = N_("row {row} of {board} has {symbol}, but a tile must be one of {symbols}: {found}")
        return _(message, **place, symbol=quoted(stray[0]), symbols=", ".join(symbols), found=quoted(text))
    message = N_("row {row} of {board} is {length} wide, not {width}: {found}")
    return _(message, **place, length=str(len(text)), width=str(width), found=quoted(text))
