import io
import json
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from pygrid.cli import main

ROOT = Path(__file__).parents[2]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def pygrid(capsys, monkeypatch):
    """Return a function that runs the command line in this process."""

    def run(*argv, stdin=""):
        content = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        try:
            status = main(list(map(str, argv)))
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Change to an empty folder, and put a `pygrid` command that runs this checkout on the PATH."""
    command = tmp_path / "bin/pygrid"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pygrid "$@"\n')
    command.chmod(0o755)
    monkeypatch.setenv("PATH", f"{command.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in "NO_COLOR", "PYTHONUNBUFFERED":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    # A background job ignores Ctrl-C. If the tests run as one, their children must not inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)
