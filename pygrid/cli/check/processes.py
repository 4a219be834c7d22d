"""Finding and ending the processes that a tested program starts.

On Linux this process adopts every orphan, so all the processes can be counted and ended. On other Unix
systems, the program's process group is ended. On Windows its process tree is ended, but only if the program
itself is still running.
"""

import ctypes
import mmap
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_PR_SET_CHILD_SUBREAPER = 36


class Usage(NamedTuple):
    processes: int
    memory: int  # resident bytes


class Descendants:
    """The descendants of this process, except under the children that it had when this object was made."""

    def __init__(self) -> None:
        self._existing_children = set(_children(os.getpid()))

    def _new_children(self) -> list[int]:
        return [pid for pid in _children(os.getpid()) if pid not in self._existing_children]

    def usage(self) -> Usage:
        """Return the number of running descendants and their total memory. Both are 0 except on Linux."""
        found = self._new_children()
        for pid in found:
            found += _children(pid)
        sizes = [size for size in map(_resident_bytes, found) if size]  # A zombie process uses no memory.
        return Usage(len(sizes), sum(sizes))

    def end(self, program: subprocess.Popen[bytes]) -> None:
        """Kill the program and its process group, or its process tree on Windows, and wait for it."""
        if sys.platform == "win32":
            if program.poll() is None:
                command = ["taskkill", "/F", "/T", "/PID", str(program.pid)]
                subprocess.run(command, capture_output=True, check=False)
                program.kill()
            program.wait()
            return
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses for a group that has ended
            os.killpg(program.pid, signal.SIGKILL)
        program.wait()

    def end_orphans(self) -> None:
        """Kill the adopted orphans, then the children that they leave, and so on.

        This can't kill an unrelated process, because an orphan's id isn't reused until it is waited for.
        """
        while orphans := self._new_children():
            for pid in orphans:
                os.kill(pid, signal.SIGKILL)
            for pid in orphans:
                os.waitpid(pid, 0)


@contextmanager
def adopting_orphans() -> Iterator[Descendants]:
    """Adopt orphaned descendants while in this context, and kill any that remain at the end.

    That includes a program whose start was interrupted by Ctrl-C.
    """
    descendants = Descendants()
    _set_subreaper(1)
    try:
        yield descendants
    finally:
        descendants.end_orphans()
        _set_subreaper(0)


def _set_subreaper(is_on: int) -> None:
    """Turn on or off Linux's setting that makes this process the parent of its orphaned descendants."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (is_on, 0, 0, 0)))


def _children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):  # The process has just ended, or there is no /proc.
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def _resident_bytes(pid: int) -> int:
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * mmap.PAGESIZE
    return 0
