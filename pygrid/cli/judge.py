"""`pygrid judge`. It is separate from `commands.py` so that it can start without the rest of pygrid."""

import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext

from pygrid.formats.lines import Source
from pygrid.judge import judge


def run(problem: str, file: str | None, answers: Callable[[str, Source], Iterator[str]] = judge) -> None:
    """Judge the file, or else standard input, and print each answer as soon as it is known.

    The answers are written as bytes, so that Windows doesn't change the line ends.
    """
    with nullcontext(sys.stdin.buffer) if file in (None, "-") else open(file, "rb") as source:  # noqa: PTH123 (pathlib is slow to import)
        for answer in answers(problem, source):
            sys.stdout.buffer.write(answer.encode())
            sys.stdout.buffer.flush()
