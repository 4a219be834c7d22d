"""What both contests' input is made of: lines of numbers, and rows of tiles."""

from itertools import islice, pairwise

from pygrid.errors import MalformedError
from pygrid.formats.lines import Line, Source, numbered_texts, quoted

LONGEST_LINE = 8192  # the widest row, with room for any space around it
LONGEST_NUMBER = 12


class Reader:
    """Takes the lines that aren't blank, and remembers the last so that an error can name it."""

    def __init__(self, source: Source) -> None:
        self._lines = numbered_texts(source, LONGEST_LINE, trim=True, blanks=False)
        self.line = Line(0, "")
        self._doubt = ""

    def advance(self) -> bool:
        """Move to the next line, if there is one."""
        line = next(self._lines, None)
        if not line and not self.line.number:
            raise MalformedError("line 1: the input is empty")
        self.line = Line(*line) if line else self.line
        return line is not None

    def numbers(self, count: int, meaning: str) -> list[int]:
        """The current line as `count` whole numbers."""
        words = self.line.text.split()
        if len(words) != count or not all(word.isascii() and word.isdigit() for word in words):
            raise self.line.error(f"expected {meaning}, not {quoted(self.line.text)}")
        if max(map(len, words)) > LONGEST_NUMBER:
            raise self.line.error(f"a number has at most {LONGEST_NUMBER} digits")
        return [int(word) for word in words]

    def rows(self, width: int, height: int, case: str, symbols: str = "") -> list[str]:
        """The next board, top row first. Without `symbols`, anything but a blank is a tile."""
        rows: list[str] = []
        numbers: list[int] = []
        for number, row in islice(self._lines, height):
            if len(row) != width or (row.strip(symbols) if symbols else " " in row or "\t" in row):
                self.line = Line(number, row)
                if _is_size(row):
                    raise self.miscount(f"{quoted(row)} comes here, but {_short(case, rows, height)}")
                cause = _fault(row, width, symbols)
                raise self.line.error(f"row {len(rows) + 1} of {case} {cause}: {quoted(row)}")
            rows.append(row)
            numbers.append(number)
        if rows:
            self.line = Line(numbers[-1], rows[-1])
            if numbers[-1] - numbers[0] >= len(rows) and not self._doubt:
                self._doubt = _lone_break(numbers, case)
        if len(rows) < height:
            raise self.miscount(f"the input ends here, but {_short(case, rows, height)}")
        return rows

    def miscount(self, cause: str) -> MalformedError:
        """A row too few or too many shows only later, so this adds where it probably was."""
        return self.line.error(cause + self._doubt)


def _is_size(row: str) -> bool:
    return [word.isdigit() for word in row.split()] == [True, True]


def _short(case: str, rows: list[str], height: int) -> str:
    return f"{case} has {len(rows)} of its {height} rows"


def _lone_break(numbers: list[int], case: str) -> str:
    """Blank lines among all the rows are a style, but a single break suggests that a board ended there."""
    breaks = [number + 1 for number, following in pairwise(numbers) if following > number + 1]
    if len(breaks) != 1:
        return ""
    return (
        f"; a row may be missing or extra above the blank line {breaks[0]}, "
        f"so the output may be wrong from {case} on"
    )


def _fault(row: str, width: int, symbols: str) -> str:
    if len(row.split()) > 1:
        return f"has a gap, but a row is {width} tiles with nothing between them"
    if symbols and (stray := row.lstrip(symbols)):
        return f"has {quoted(stray[0])} where a tile is one of {', '.join(symbols)}"
    return f"is {len(row)} wide, not {width}"
