"""The command as a real process: pipes, terminals, signals, limits and children."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from pygrid.cli.arguments import EXAMPLES
from pygrid.rng import Stream
from tests.cli.conftest import ROOT

pytestmark = [
    pytest.mark.usefixtures("shell"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
]

_stream = Stream("hard")
HARD = "".join("".join(_stream.choice("RGBYP") for _ in range(15)) + "\n" for _ in range(15))
COLOR = re.compile(r"\x1b\[[0-9;]*m")


def sh(script):
    command = ["bash", "-o", "pipefail", "-ec", script]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False, input="")


def on_terminal(*argv):
    """Run pygrid with its output and errors on a terminal, and return what it writes."""
    controller, terminal = os.openpty()
    with subprocess.Popen(["pygrid", *argv], stdout=terminal, stderr=terminal, stdin=subprocess.DEVNULL):
        os.close(terminal)
        written = b""
        with os.fdopen(controller, "rb", buffering=0) as screen, suppress(OSError):
            while more := screen.read(4096):
                written += more
    return written.decode()


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def process_status(pid):
    """Return a process's state and its CPU time in clock ticks. A missing process counts as a zombie."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return fields[0], int(fields[11])
    return "Z", 0


def imported_by(arguments):
    """Return the names of the modules that Python imports when it is run with these arguments."""
    result = sh(f'"{sys.executable}" -X importtime {arguments}')
    assert result.returncode == 0, result.stderr
    return {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}


def test_start_up_imports_only_what_is_needed():
    assert imported_by("-c 'import pygrid'") - imported_by("-c pass") == {"pygrid", "pygrid.version"}
    judging = imported_by("-m pygrid judge blockparty <<< '0 0'")
    assert "pygrid.judge" in judging
    assert not judging & {"argparse", "dataclasses", "rich", "pygrid.games"}
    assert "rich" not in imported_by("-m pygrid solve - <<< RRG")


def test_a_terminal_gets_colour_and_progress(monkeypatch):
    Path("hard.txt").write_text(HARD)
    screen = on_terminal("solve", "hard.txt", "--seconds", "0.5")
    assert "Solving" in screen
    assert "48;" in "".join(COLOR.findall(screen))
    assert re.search(r"Link:  #\w{100,}\r\n", screen)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOR.search(on_terminal("solve", "hard.txt", "--seconds", "0.5"))


def test_a_terminal_is_shown_how_much_of_a_set_is_solved():
    Path("set.txt").write_text("RRG\nRGG\n\nGGR\nRRR\n")
    assert re.search(r"(?s)Solving.*1/2.*Total", COLOR.sub("", on_terminal("solve", "set.txt", "--all")))


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_set_with_the_table_so_far(jobs):
    Path("set.txt").write_text("\n\n".join(["RR\nRR", *[HARD] * 5]))
    command = ["pygrid", "solve", "set.txt", "--all", "--seconds", "600", "--jobs", jobs]
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as parent:
        try:
            parent.stdout.readline()
            os.killpg(parent.pid, signal.SIGINT)
            out, err = parent.communicate(timeout=60)
        finally:
            parent.kill()
    assert (parent.returncode, out.splitlines()[-1].split()[0]) == (0, "Total")
    assert re.fullmatch(r"Stopped after \d of 6 boards.\n", err)


def test_a_terminal_that_is_not_utf8_gets_letters_for_shapes(monkeypatch):
    Path("puzzle.txt").write_text("RG\n\nOS")
    assert "●R" in on_terminal("show", "puzzle.txt", "--game", "blockparty")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "OR" in on_terminal("show", "puzzle.txt", "--game", "blockparty")


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("pygrid show - <<< RR >&-", 2, "standard output is closed"),
        ("pygrid show - <&-", 2, "the input is empty"),
        ("pygrid show missing 2>&-", 2, ""),
        ("pygrid show missing 2>/dev/full", 2, ""),
        ("pygrid solve - <<< RR 2>&- >/dev/null", 0, ""),
        ("pygrid show - <<< RR >/dev/full", 2, "No space left"),
        ("yes $'1 1\\nA' | pygrid judge blockparty | head -1 >/dev/null", 141, ""),
        ("PYTHONIOENCODING=ascii pygrid show - <<< 'RÉ'", 2, "isn't a tile"),
        ("PYTHONIOENCODING=ascii pygrid new --help >/dev/null", 0, ""),
        ("pygrid show - < <(tr '\\0' R </dev/zero)", 2, "too long"),
        ("pygrid show /dev/zero", 2, "too long"),
        ("pygrid judge samegame < <(tr '\\0' R </dev/zero)", 2, "line 1"),
    ],
)
def test_broken_streams_and_endless_input(script, status, message):
    result = sh(f"ulimit -v {512 * 1024}; {script}")
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == bool(message)


@pytest.mark.parametrize("argv", [["new", "party"], ["--help"]])
def test_a_pipe_that_is_already_closed(argv):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(["pygrid", *argv], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_while_reading_is_quiet():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(["pygrid", "judge", "blockparty"], text=True, **pipes) as judge:
        print("1 1\nA\n1 1", file=judge.stdin, flush=True)
        assert judge.stdout.readline() == "1: 1\n"
        judge.send_signal(signal.SIGINT)
        assert (judge.wait(30), judge.stderr.read()) == (130, "")


@pytest.fixture
def solving():
    """Start a long search in two processes, and yield the parent and the child's id once both are busy."""
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")
    Path("hard.txt").write_text(HARD)
    command = ["pygrid", "solve", "hard.txt", "--seconds", "600", "--jobs", "2", "--json"]
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as parent:
        try:
            found = wait_for(lambda: sh(f"grep -ls '^PPid:\\s{parent.pid}$' /proc/[0-9]*/status").stdout)
            child = int(found.split("/")[2])
            wait_for(lambda: process_status(child)[1] > 30)
            yield parent, child
        finally:
            parent.kill()


def test_ctrl_c_prints_the_best_so_far_and_ends_the_children(solving):
    parent, child = solving
    os.killpg(parent.pid, signal.SIGINT)
    out, err = parent.communicate(timeout=30)
    assert (parent.returncode, err, process_status(child)[0]) == (0, "", "Z")
    assert json.loads(out)["over"]


def test_a_child_does_not_outlive_a_killed_parent(solving):
    parent, child = solving
    parent.kill()
    wait_for(lambda: process_status(child)[0] == "Z")
    assert parent.stderr.read() == ""


def test_the_examples_in_the_help_run():
    Path("boards.txt").write_text("RRG\nRGG\n\nGGR\nRRR\n")
    Path("bot.txt").write_text("0 0\n")
    Path("board.txt").write_text("RGGB\nRRGB\n")
    Path("puzzle.txt").write_text("RRGRGRGG\n")
    Path("games.in").write_text("1\n" + "RGB" * 5 + "\n" + ("R" * 15 + "\n") * 9)
    Path("cases.in").write_text("1 1\nA\n0 0\n")
    examples = [line for name, lines in EXAMPLES.items() if name not in ("play", "check") for line in lines]
    result = sh("\n".join(examples))
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("page", ["command-line", "teaching"])
def test_the_examples_in_the_manual_run(page):
    manual = (ROOT / f"docs/programs/{page}.md").read_text("utf-8")
    blocks = re.findall(r"```(sh|console)\n(.*?)```", manual, re.DOTALL)
    assert blocks
    for kind, block in blocks:
        script = block if kind == "sh" else "\n".join(re.findall(r"^\$ (.*)", block, re.MULTILINE))
        result = sh(script)
        assert (result.returncode, result.stderr) == (0, "")
        if kind == "console":
            assert result.stdout == re.sub(r"(?m)^\$ .*\n", "", block)


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(platform, status):
    program = f"""
import errno, sys
from pygrid import cli
def write(*_): raise OSError(errno.EINVAL, "Invalid argument")
cli._run, sys.platform = write, {platform!r}
sys.exit(cli.main())"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=False).returncode == status


def test_sixteen_colours_keep_all_nine_apart(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    Path("nine.txt").write_text("RGBYPOCMW\n")
    assert len(set(re.findall(r";(4\d|10\d)m", on_terminal("show", "nine.txt")))) == 9
