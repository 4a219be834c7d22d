"""The `pygrid` command, which ends with either a result or one plain error message.

Begin with `arguments.py`, which declares the options, and `commands.py`, which has one function for each
command. `sources.py` reads the input, and `output.py` and `terminal.py` print the results. Each of the other
modules implements one command or option.
"""

import errno
import io
import os
import sys
from time import perf_counter

from pygrid.errors import PygridError

BAD_INPUT = 2
INTERRUPTED = 130  # the exit status that a shell reports for SIGINT
PIPE_CLOSED = 141  # the exit status that a shell reports for SIGPIPE

_LONGEST_MESSAGE = 400


def main(argv: list[str] | None = None) -> int:
    """Run the command in `argv`, or else in `sys.argv`, and return the exit status."""
    started = perf_counter()
    try:
        _prepare_streams()
        try:
            return _run(sys.argv[1:] if argv is None else argv, started)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except PygridError as error:
        return _report_error(str(error))
    except MemoryError:
        return _report_error("there isn't enough memory for this")
    except OSError as error:
        if error.filename is not None:
            return _report_error(f"can't read {error.filename!r}: {error.strerror}")
        _discard_output()
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return PIPE_CLOSED  # Windows calls a closed pipe an invalid argument.
        return _report_error(f"can't read the input or write the result: {error.strerror or error}")


def _run(argv: list[str], started: float) -> int:
    match argv:
        # Start-up counts towards the judge's time, so `judge` without options doesn't import argparse.
        case ["judge", problem, *files] if len(files) <= 1 and not any(a.startswith("-") for a in argv):
            from pygrid.cli import judge

            judge.run(problem, files[0] if files else None)
            return 0
        case _:
            from pygrid.cli.arguments import parse

            arguments = parse(argv)
            from pygrid.cli.commands import COMMANDS

            arguments.started = started
            return COMMANDS[arguments.command](arguments) or 0


def _prepare_streams() -> None:
    """Make the standard streams safe to use. Python sets a stream to None if it was closed at start-up."""
    if sys.stdout is None:
        raise PygridError("standard output is closed, so there is nowhere to write the result")
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _discard_output() -> None:
    """Send standard output to the null device, so that Python's last flush doesn't fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _report_error(message: str) -> int:
    """Print the message on standard error, and return the exit status for bad input.

    A message can quote the user's input, so it is shortened and its control characters are escaped.
    """
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]} ... {message[-_LONGEST_MESSAGE // 2 :]}"
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)
    try:
        print(f"pygrid: {text}", file=sys.stderr or io.StringIO(), flush=True)
    except OSError:
        sys.stderr = io.StringIO()
    return BAD_INPUT
