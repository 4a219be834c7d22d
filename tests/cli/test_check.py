"""`pygrid cases` and `pygrid check`, on right and wrong programs."""

import io
import json
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from functools import cache

import pytest

from pygrid.cli.check import program
from pygrid.cli.check.shrink import smaller_failures
from pygrid.cli.check.submission import Submission
from pygrid.judge import blockparty, judge
from pygrid.judge.cases import TESTS
from tests.cli.conftest import ROOT
from tests.cli.programs.mistakes import MISTAKES, source

PYTHON = [sys.executable, "-SI", "-c"]


@pytest.fixture
def in_process(monkeypatch):
    """Run the tested Python programs in this process, because a thousand subprocesses would take a minute."""

    def run(command, text, seconds):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        fault = None
        with redirect_stdout(io.StringIO()) as printed:
            try:
                exec(compiled(command[-1]), {})
            except (ValueError, StopIteration):
                fault = program.Fault("runtime error", "")
        return program.Run(printed.getvalue().encode(), b"", fault, 0, 0)

    compiled = cache(lambda text: compile(text, "program", "exec"))
    monkeypatch.setattr(program, "run", run)


def tile_count(text):
    [rows] = blockparty.cases(text)
    return len("".join(rows))


@pytest.mark.parametrize(("problem", "mistake"), [(p, m) for p in MISTAKES for m in MISTAKES[p]])
def test_a_named_test_catches_each_mistake_and_the_failure_is_small(pygrid, in_process, problem, mistake):
    result = pygrid("check", problem, "--json", "--", *PYTHON, source(problem, mistake))
    report = json.loads(result.out)
    assert result.status == 1
    assert report["test"] in [test.name for test in TESTS[problem] if not test.is_random]
    assert report["got"] != report["expected"] == "".join(judge(problem, report["input"]))
    if problem == "blockparty":
        assert tile_count(report["input"]) <= 30
    else:
        assert report["expected"].count("Game") == (2 if mistake == "keeps the score" else 1)
        assert report["expected"].count("Move") <= 3


@pytest.mark.parametrize("mistake", ["falls after each chain", "closes columns", "runs one wave"])
def test_a_large_random_board_shrinks(in_process, mistake):
    submission = Submission("blockparty", [source("blockparty", mistake)], 10)
    boards = next(test for test in TESTS["blockparty"] if test.name == "random-larger").boards()
    *_, smallest = smaller_failures(submission, submission.run_boards(boards[:6]))
    assert tile_count(smallest.input) <= 30
    assert submission.run_boards(smallest.boards).verdict == "wrong answer"


def test_a_random_game_shrinks_to_a_few_moves(in_process):
    submission = Submission("samegame", [source("samegame", "takes the last of equals")], 10)
    *_, smallest = smaller_failures(submission, submission.run_boards(TESTS["samegame"][-1].boards()[:3]))
    assert (len(smallest.boards), smallest.expected.count("Move")) == (1, 2)


@pytest.mark.parametrize("problem", TESTS)
def test_the_right_python_program_is_accepted(pygrid, problem):
    result = pygrid("check", problem, "--seconds", 600, "--json", "--", *PYTHON, source(problem))
    assert result.json["verdict"] == "accepted"


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_right_cpp_program_is_accepted(pygrid, tmp_path):
    subprocess.run(["g++", "-o", tmp_path / "a.out", ROOT / "benchmarks/baselines/judges.cpp"], check=True)
    for problem in TESTS:
        result = pygrid("check", problem, "--seed", "other", "--", tmp_path / "a.out", problem)
        assert (result.status, result.out[:9], result.err) == (0, "Accepted:", "")


def test_a_failure_is_shown_as_the_manual_shows_it(pygrid):
    result = pygrid("check", "blockparty", "--", *PYTHON, source("blockparty", "falls after each chain"))
    assert f"```text\n{result.out}```" in (ROOT / "docs/programs/teaching.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [
        ('("\\n" if game else "") + ', "", "presentation error"),
        ("Final score: ", "Final score:", "presentation error"),
        ('{taken}")', '{taken}", end=" ")', "presentation error"),
        ('remaining.")', 'remaining.", end="\\r\\n")', "accepted"),
        ("{score if left else score + 1000}", " {score}", "wrong answer"),
    ],
)
def test_spacing_is_a_presentation_error_only_if_every_answer_is_right(
    pygrid, in_process, monkeypatch, right, wrong, verdict
):
    monkeypatch.setitem(TESTS, "samegame", [t for t in TESTS["samegame"] if t.name in ("ties", "full-clear")])
    result = pygrid("check", "samegame", "--json", "--", source("samegame").replace(right, wrong))
    assert json.loads(result.out)["verdict"] == verdict


def test_the_folder_holds_what_is_printed_with_its_answers(pygrid, tmp_path):
    assert pygrid("cases", "blockparty", "--seed", "a", "--out", tmp_path / "new/tests").status == 0
    inputs = sorted((tmp_path / "new/tests").glob("*.in"))
    for file in inputs:
        assert file.with_suffix(".ans").read_text() == "".join(judge("blockparty", file.read_text()))
    joined = "".join(file.read_text().removesuffix("0 0\n") for file in inputs) + "0 0\n"
    assert pygrid("cases", "blockparty", "--seed", "a").out == joined


def test_no_file_is_replaced(pygrid, tmp_path):
    def write(*more):
        return pygrid("cases", "samegame", "--out", tmp_path, *more)

    assert write().status == write().status == 0
    (tmp_path / "01-no-move.in").unlink()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = write("--seed", "other")
    assert (result.status, "12-random.in' exists" in result.err) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert "isn't a folder" in pygrid("cases", "samegame", "--out", tmp_path / "12-random.in").err


def test_two_problems_do_not_share_a_folder(pygrid, tmp_path):
    pygrid("cases", "blockparty", "--out", tmp_path)
    before = sorted(tmp_path.iterdir())
    assert "another problem's tests" in pygrid("cases", "samegame", "--out", tmp_path).err
    assert sorted(tmp_path.iterdir()) == before


def test_the_steps_of_a_later_case_keep_its_number(pygrid, in_process):
    report = pygrid("check", "samegame", "--", *PYTHON, source("samegame", "keeps the score")).out
    assert "Game 2:" in report.partition("The steps of case 2")[2]
