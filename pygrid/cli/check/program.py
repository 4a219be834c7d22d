"""One run of someone's program, within limits. This guards against mistakes: it is no sandbox."""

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

MOST_OUTPUT = 1_000_000  # bytes; the longest right answer is a tenth of it
MOST_PROCESSES = 64
MOST_MEMORY = 2_000_000_000  # bytes

_KEPT_ERRORS = 2000  # bytes, from the end
_LOOK_EVERY = 0.02  # seconds
_PIPE_PATIENCE = 0.5  # seconds; only a process that got away can hold a pipe open
# How Python, Node, Java, Ruby, Perl, PHP and the shells say that their program is missing.
_NOT_FOUND = re.compile(
    "no such file|no module named|cannot find module|could not (find|open)|unable to access", re.IGNORECASE
)

Verdict = Literal["accepted", "wrong answer", "presentation error", "time limit", "runtime error"]


class Fault(NamedTuple):
    verdict: Verdict
    reason: str


class Run(NamedTuple):
    output: bytes
    errors: bytes
    fault: Fault | None  # whatever the output may be
    seconds: float
    left_running: int


def run(command: Sequence[str], text: str, seconds: float) -> Run:
    """The input is a file, as at a contest, so a program that never reads it holds nothing up."""
    with TemporaryFile() as source, adopting_orphans() as descendants:
        source.write(text.encode(errors="surrogateescape"))
        source.seek(0)
        begun, program = monotonic(), _start(command, source)
        try:
            output, errors = _Pipe(program.stdout), _Pipe(program.stderr)
            fault = _watch(program, descendants, output, seconds)
            taken, left_running = monotonic() - begun, 0 if fault else descendants.usage().processes
        finally:
            descendants.end(program)
    for pipe in output, errors:
        pipe.join(_PIPE_PATIENCE)
    if program.returncode > 0 and not output.head and (name := _missing_file(command, errors.tail)):
        raise PygridError(f"can't start the program: {command[0]!r} can't find {name!r}")
    fault = fault or _flood(output) or _crash(program.returncode)
    return Run(bytes(output.head), errors.tail, fault, taken, left_running)


def _start(command: Sequence[str], source: IO[bytes]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command, 0, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
        )
    except OSError as error:
        raise PygridError(f"can't start {command[0]!r}: {_cause(command[0], error)}") from None


def _cause(name: str, error: OSError) -> str:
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
    complaints = "\n".join(filter(_NOT_FOUND.search, errors.decode(errors="replace").splitlines()))
    for name in command[1:] if complaints else ():
        is_named = name and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", complaints)
        if is_named and not os.path.lexists(name):
            return name
    return None


class _Pipe(Thread):
    """Empties a pipe, so that the program never waits, and keeps only the start and the end of what came."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        self._stream = stream
        self.head, self.tail = bytearray(), b""
        self.start()

    def run(self) -> None:
        assert self._stream
        with self._stream:
            while more := self._stream.read(1 << 16):
                self.head += more[: MOST_OUTPUT + 1 - len(self.head)]
                self.tail = (self.tail + more)[-_KEPT_ERRORS:]


def _watch(
    program: subprocess.Popen[bytes], descendants: Descendants, output: _Pipe, seconds: float
) -> Fault | None:
    """Wait until the program ends, or passes a limit."""
    deadline = monotonic() + seconds
    while not (fault := _flood(output)):
        with suppress(subprocess.TimeoutExpired):
            program.wait(_LOOK_EVERY)
            return None
        processes, memory = descendants.usage()
        if processes > MOST_PROCESSES:
            return Fault("runtime error", f"It was stopped for having more than {MOST_PROCESSES} processes.")
        if memory > MOST_MEMORY:
            return Fault("runtime error", f"It was stopped for using more than {MOST_MEMORY / 1e9:g} GB.")
        if monotonic() > deadline:
            return Fault("time limit", f"It was stopped after {seconds:g} s.")
    return fault


def _flood(output: _Pipe) -> Fault | None:
    if len(output.head) <= MOST_OUTPUT:
        return None
    return Fault("wrong answer", f"It was stopped for passing the output limit of {MOST_OUTPUT / 1e6:g} MB.")


def _crash(status: int) -> Fault | None:
    if status < 0:
        return Fault("runtime error", f"It was ended by signal {-status} ({signal.strsignal(-status)}).")
    return Fault("runtime error", f"It ended with exit status {status}.") if status else None
