"""Finds where a program's output first differs from the judge's output."""

import io
from collections.abc import Generator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from pygrid.formats.lines import Line, read_lines
from pygrid.judge.reader import LONGEST_LINE


class Difference(NamedTuple):
    case: int
    line: int  # the line number in the program's output
    expected: str | None  # None if the output should have ended
    found: str | None  # None if the output has ended
    only_spacing: bool  # whether the outputs differ only in spaces and line breaks


def first_difference(
    answers: Sequence[str], output: str | bytes, longest: int = LONGEST_LINE
) -> Generator[None, None, Difference | None]:
    """Return the first difference between the answers and an output, or None. Yield to allow pauses.

    A wrong word or number is reported first, wherever it is. Spaces and line breaks are reported only if
    nothing else is wrong. The encoding, the style of line ending and a missing final newline are ignored.
    """
    words = io.StringIO()
    for found_line in read_lines(output, longest, blanks=False):
        words.write(found_line.text)
        yield
    only_spacing = _without_spaces(words.getvalue()) == _without_spaces("".join(answers))
    normalize = str if only_spacing else _without_spaces
    expected_lines = (
        (case, text)
        for case, answer in enumerate(answers, 1)
        for text in answer.splitlines()
        if text or only_spacing
    )
    found_lines = read_lines(output, longest, trim=not only_spacing, blanks=only_spacing)
    last = Line(0, "")
    for expected_line, line in zip_longest(expected_lines, found_lines):
        case, expected = expected_line or (len(answers), None)
        if line is None:
            return Difference(case, last.number + 1, expected, None, only_spacing)
        if expected is None or normalize(expected) != normalize(line.text):
            return Difference(case, line.number, expected, line.text, only_spacing)
        last = line
        yield
    return None


def _without_spaces(text: str) -> str:
    return text.replace(" ", "").replace("\t", "").replace("\n", "")
