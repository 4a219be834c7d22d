"""Running a user's program with limits on time, memory and output. This is not a security sandbox."""

import errno
import os
import re
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic
from typing import IO, Literal, NamedTuple

from pygrid.cli.check.processes import Descendants, adopting_orphans
from pygrid.errors import PygridError

MAX_OUTPUT = 1_000_000  # bytes; ten times the longest correct answer
MAX_PROCESSES = 64
MAX_MEMORY = 2_000_000_000  # bytes

_TAIL_BYTES = 2000  # how much of the end of standard error is reported
_POLL_INTERVAL = 0.02  # seconds
_PIPE_TIMEOUT = 0.5  # seconds; a process that couldn't be killed may hold a pipe open
# How Python, Node, Java, Ruby, Perl, PHP and the shells say that their program is missing.
_NOT_FOUND = re.compile(
    "no such file|no module named|cannot find module|could not (find|open)|unable to access", re.IGNORECASE
)

ContestVerdict = Literal["accepted", "wrong answer", "presentation error", "time limit", "runtime error"]


class Fault(NamedTuple):
    """A crash or an exceeded limit."""

    verdict: ContestVerdict
    reason: str


class Run(NamedTuple):
    """The outcome of running a program once."""

    output: bytes
    errors: bytes
    fault: Fault | None  # If there is a fault, the run fails even if the output is right.
    seconds: float
    left_running: int  # how many processes were still running when the program ended


def run(command: Sequence[str], text: str, seconds: float) -> Run:
    """Run the command with `text` as its input, for at most `seconds`.

    The input is a file, as in a contest, so nothing blocks if the program never reads it.
    """
    with TemporaryFile() as source, adopting_orphans() as descendants:
        source.write(text.encode(errors="surrogateescape"))
        source.seek(0)
        begun, program = monotonic(), _start(command, source)
        try:
            output, errors = _PipeReader(program.stdout), _PipeReader(program.stderr)
            fault = _watch(program, descendants, output, seconds)
            taken, left_running = monotonic() - begun, 0 if fault else descendants.usage().processes
        finally:
            descendants.end(program)
    for pipe in output, errors:
        pipe.join(_PIPE_TIMEOUT)
    if program.returncode > 0 and not output.head and (name := _missing_file(command, errors.tail)):
        raise PygridError(f"can't start the program: {command[0]!r} can't find {name!r}")
    fault = fault or _output_limit_fault(output) or _exit_status_fault(program.returncode)
    return Run(bytes(output.head), errors.tail, fault, taken, left_running)


def _start(command: Sequence[str], source: IO[bytes]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command, 0, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
        )
    except OSError as error:
        raise PygridError(f"can't start {command[0]!r}: {_explain_start_error(command[0], error)}") from None


def _explain_start_error(name: str, error: OSError) -> str:
    """Return why the program `name` couldn't be started, with advice if there is any."""
    is_file = error.errno != errno.ENAMETOOLONG and Path(name).is_file()
    if is_file and error.errno in (errno.EACCES, errno.ENOEXEC):
        return "it isn't executable; compile it, or put its interpreter first, as in: python3 FILE"
    if error.errno != errno.ENOENT:
        return error.strerror or str(error)
    if is_file and Path(name).name == name:
        return f"there is no such command; for the file in this folder, write ./{name}"
    if is_file:
        return "the interpreter that it names doesn't exist"
    return "there is no such command" + "; no shell is used, so give its words without quotes" * (" " in name)


def _missing_file(command: Sequence[str], errors: bytes) -> str | None:
    """Return the argument that an interpreter says it can't find, as in `python3 nosuch.py`."""
    error_lines = "\n".join(filter(_NOT_FOUND.search, errors.decode(errors="replace").splitlines()))
    for name in command[1:] if error_lines else ():
        is_named = name and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", error_lines)
        if is_named and not os.path.lexists(name):
            return name
    return None


class _PipeReader(Thread):
    """A thread that drains a pipe so that the program never blocks. It stores only the start and the end."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        self._stream = stream
        self.head, self.tail = bytearray(), b""
        self.start()

    def run(self) -> None:
        assert self._stream
        with self._stream:
            while more := self._stream.read(1 << 16):
                self.head += more[: MAX_OUTPUT + 1 - len(self.head)]
                self.tail = (self.tail + more)[-_TAIL_BYTES:]


def _watch(
    program: subprocess.Popen[bytes], descendants: Descendants, output: _PipeReader, seconds: float
) -> Fault | None:
    """Wait until the program ends or exceeds a limit. Return the fault if it exceeded one."""
    deadline = monotonic() + seconds
    while not (fault := _output_limit_fault(output)):
        with suppress(subprocess.TimeoutExpired):
            program.wait(_POLL_INTERVAL)
            return None
        processes, memory = descendants.usage()
        if processes > MAX_PROCESSES:
            return Fault("runtime error", f"It was stopped for having more than {MAX_PROCESSES} processes.")
        if memory > MAX_MEMORY:
            return Fault("runtime error", f"It was stopped for using more than {MAX_MEMORY / 1e9:g} GB.")
        if monotonic() > deadline:
            return Fault("time limit", f"It was stopped after {seconds:g} s.")
    return fault


def _output_limit_fault(output: _PipeReader) -> Fault | None:
    if len(output.head) <= MAX_OUTPUT:
        return None
    return Fault("wrong answer", f"It was stopped for passing the output limit of {MAX_OUTPUT / 1e6:g} MB.")


def _exit_status_fault(status: int) -> Fault | None:
    if status < 0:
        return Fault("runtime error", f"It was ended by signal {-status} ({signal.strsignal(-status)}).")
    return Fault("runtime error", f"It ended with exit status {status}.") if status else None
