"""`pygrid check` on programs that misbehave."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pygrid.cli.check import processes, program
from pygrid.judge.cases import TESTS
from tests.cli.test_process import on_terminal, process_status, wait_for

pytestmark = [
    pytest.mark.usefixtures("shell"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
]


def check(pygrid, script, *options):
    result = pygrid("check", "blockparty", "--json", *options, "--", "sh", "-c", script)
    report = json.loads(result.out)
    assert (result.status, result.err) == (report["verdict"] != "accepted", "")
    return report


def survivors():
    return [pid for pid in Path("pids").read_text().split() if process_status(pid)[0] != "Z"]


@pytest.mark.parametrize(
    ("script", "verdict", "reason"),
    [
        ("exit 3", "runtime error", "exit status 3"),
        ("echo 1: 1; kill -SEGV $$", "runtime error", "signal 11"),
        ("yes", "wrong answer", "output limit"),
        ("true", "wrong answer", "but is the end of the output"),
        ("printf '1: 1\\0\\n'", "wrong answer", r'"1: 1\x00"'),
        ("printf '1: \\377'", "wrong answer", r'"1: \xff"'),
    ],
)
def test_how_a_run_ends(pygrid, script, verdict, reason):
    report = check(pygrid, script)
    assert (report["verdict"], report["input"], report["expected"]) == (verdict, "1 1\nR\n0 0\n", "1: 1\n")
    assert reason in report["reason"]
    assert len(report["got"]) < 11_000


@pytest.mark.parametrize("wait", ["wait", "exec >&- 2>&-; wait", "yes >&2"])
def test_a_program_that_hangs_is_stopped_with_its_children(pygrid, wait):
    report = check(pygrid, f"trap '' TERM; sleep 60 & echo $$ $! >> pids; {wait}", "--seconds", "0.3")
    assert (report["verdict"], report["reason"]) == ("time limit", "It was stopped after 0.3 s.")
    assert not survivors()


def test_a_hang_is_shrunk_too(pygrid):
    report = check(pygrid, "grep -q RRR && sleep 60; echo 1: 1", "--seconds", "0.3")
    assert (report["verdict"], report["input"]) == ("time limit", "3 1\nRRR\n0 0\n")


def test_children_that_hold_the_pipes_are_stopped_and_reported(pygrid, monkeypatch):
    monkeypatch.setitem(TESTS, "blockparty", TESTS["blockparty"][:1])
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        script = "sleep 60 & echo $! > pids; setsid sleep 60 & echo $! >> pids; sleep 0.2; echo 1: 1"
        assert check(pygrid, script) == {"verdict": "accepted", "passed": 1, "total": 1, "left_running": 2}
        assert not survivors()
        assert bystander.poll() is None


def test_where_orphans_can_not_be_adopted_the_process_group_is_stopped(monkeypatch):
    monkeypatch.setattr(processes, "_children", lambda _: [])
    monkeypatch.setattr(processes, "_set_subreaper", lambda _: None)
    run = program.run(["sh", "-c", "sleep 60 & echo $! > pids; echo done"], "", 60)
    assert (run.output, run.fault) == (b"done\n", None)
    wait_for(lambda: not survivors())


def test_ctrl_c_while_shrinking_gives_the_failure_so_far(pygrid):
    script = (
        "read size; [ \"$size\" = '1 1' ] && echo 1: 1 && exit; [ -e seen ] && kill -INT $PPID; touch seen"
    )
    report = check(pygrid, script)
    assert (report["verdict"], report["test"]) == ("wrong answer", "no-chain")
    assert report["expected"].count("\n") == len(TESTS["blockparty"][1].boards())


def test_too_many_processes_or_too_much_memory(pygrid, monkeypatch):
    report = check(pygrid, "for each in $(seq 70); do sleep 60 & echo $! >> pids; done; wait")
    assert "more than 64 processes" in report["reason"]
    assert not survivors()
    monkeypatch.setattr(program, "MAX_MEMORY", 1000)
    assert "GB" in check(pygrid, "sleep 60")["reason"]


def test_a_large_input_need_not_be_read():
    assert program.run(["echo", "done"], "R" * 1_000_000, 60)[:3] == (b"done\n", b"", None)


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_the_program_does_not_outlive_the_check(signal_number):
    command = ["pygrid", "check", "blockparty", "--", "sh", "-c", "sleep 60 & echo $$ $! > pids; wait"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as checking:
        wait_for(lambda: Path("pids").exists() and survivors())
        checking.send_signal(signal_number)
        assert (checking.communicate()[0], checking.returncode) == (b"", 128 + signal_number)
    assert not survivors()


def test_the_programs_output_is_escaped_on_a_terminal():
    script = r"printf '\033]0;title\007[bold]x[/bold]\r\302\233'; printf '\033[2J' >&2"
    screen = on_terminal("check", "blockparty", "--", "sh", "-c", script)
    assert "Testing one-tile" in screen
    assert r"\x1b]0;title\x07[bold]x[/bold]\r\x9b" in screen
    assert r"\x1b[2J" in screen
    assert not any(code in screen for code in ("\x1b]", "\x1b[2J", "\x9b"))


def test_the_command_is_not_run_through_a_shell(pygrid):
    result = pygrid("check", "blockparty", "--json", "--", "echo", "$HOME", "--", "--json", ">", "file")
    assert json.loads(result.out)["got"] == "$HOME -- --json > file\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["--", "./missing"], "no such command"),
        (["--", "python3 party.py"], "no shell is used"),
        (["--", "party.py"], "write ./party.py"),
        (["--", "./party.py"], "isn't executable"),
        (["--", "./bin"], "Permission denied"),
        (["--", ""], "after --"),
        (["./party.py"], "after --"),
        (["--seconds", "0", "--", "true"], "above 0"),
    ],
)
def test_a_command_that_can_not_start(pygrid, command, cause):
    Path("party.py").write_text("print()")
    result = pygrid("check", "blockparty", *command)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
