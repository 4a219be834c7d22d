"""Sicily 13061, "Block Party": run each board's waves and count the tiles that are left."""

import re
from collections.abc import Iterator
from itertools import count

from pygrid.formats.lines import Source
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.reader import Reader
from pygrid.words import N_, _

MAX_SIDE = 1024
_NO_SIZE = N_("expected the width and height of case {case}, or 0 0, not {found}")


def cases(source: Source) -> Iterator[list[str]]:
    """Yield the rows of each board, up to `0 0` or the end of the input."""
    return _cases(Reader(source))


def cases_to_the_end(source: Source) -> Iterator[list[str]]:
    """Yield the same boards as `cases`, but read on after `0 0` and refuse a second input there.

    Use this only for an input that is complete, since it would block on an open pipe.
    """
    reader = Reader(source)
    yield from _cases(reader)
    while reader.advance():
        if re.fullmatch(r"[0-9]+(\s+[0-9]+)?", reader.line.text) and reader.line.text.split() != ["0", "0"]:
            raise reader.line.error(
                _("0 0 marks the end of the input, but more follows: remove that 0 0 to have the rest read")
            )


def _cases(reader: Reader) -> Iterator[list[str]]:
    for number in count(1):
        if not reader.advance():
            return
        width, height = reader.numbers(2, _NO_SIZE, number)
        if width == height == 0:
            return
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            size = f"{width}x{height}"
            raise reader.line.error(
                _(
                    "a board's size must be from 1x1 to {most}x{most}, not {size}",
                    most=str(MAX_SIDE),
                    size=size,
                )
            )
        rows = reader.rows(width, height, N_("case {case}"), number)
        # If another row follows, one of these rows may be a duplicate, and the answer would be wrong.
        _line, following = reader.peek()
        if len(following) == width and len(following.split()) == 1:
            reader.advance()
            raise reader.line.error(
                _("case {case} has a row too many, or the next case's size is missing", case=str(number))
            )
        yield rows


def answer(number: int, remaining: int) -> str:
    """Return the output line for a case that ends with `remaining` tiles."""
    return f"{number}: {remaining}\n"


def answers(source: Source) -> Iterator[str]:
    """Yield the output for each case of an input."""
    for number, rows in enumerate(cases(source), 1):
        board = BitBoard.from_rows(rows)
        for wave in cascade(board):
            board = wave.after
        yield answer(number, board.remaining)
