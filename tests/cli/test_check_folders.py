"""`pygrid check` with a teacher's own tests, and with `--all`."""

import json
import sys

import pytest

from pygrid.judge.cases import TESTS

# This program only counts the tiles, so it is right for any board that has no chain.
COUNTER = [sys.executable, "-SI", "-c", "w, h = map(int, input().split()); print('1:', w * h)"]
FILES = {
    "t1.in": "2 1\nRG\n0 0\n",
    "t1.ans": "1: 2\n",
    "t2.in": "5 1\nRRRRG\n0 0\n",
    "t2.ans": "1: 1\n",
    "t10.in": "1 1\nR\n0 0\n",
    "t10.ans": "1: 1\n",
    "notes.txt": "Week 3",
}


@pytest.fixture
def check(pygrid, tmp_path, monkeypatch):
    monkeypatch.setattr("pygrid.cli.check.shrink.SECONDS", 0)

    def run(*options, changes=None, encoding="utf-8", command=COUNTER):
        for name, text in (FILES | (changes or {})).items():
            if text is not None:
                (tmp_path / name).write_bytes(text.encode(encoding))
        return pygrid("check", "blockparty", "--tests", tmp_path, *options, "--", *command)

    return run


def test_it_stops_at_the_first_failure(check):
    result = check("--json")
    report = json.loads(result.out)
    assert (result.status, report["verdict"], report["test"]) == (1, "wrong answer", "t2")
    assert (report["passed"], report["total"], report["expected"]) == (1, 3, "1: 1\n")


def test_all_gives_each_verdict_and_the_count(check):
    result = check("--all")
    assert result.status == 1
    assert result.out.startswith("t1   accepted\nt2   wrong answer\nt10  accepted\n\nPassed 2 of 3.\n")
    assert "Wave 1 takes 4 of 5 tiles" in result.out
    report = json.loads(check("--all", "--json").out)
    assert (report["passed"], report["total"]) == (2, 3)
    assert report["tests"][1] == {"test": "t2", "verdict": "wrong answer"}


def test_all_runs_the_built_in_tests_too(pygrid, monkeypatch):
    monkeypatch.setattr("pygrid.cli.check.shrink.SECONDS", 0)
    monkeypatch.setitem(TESTS, "blockparty", TESTS["blockparty"][:3])
    report = json.loads(pygrid("check", "blockparty", "--all", "--json", "--", *COUNTER).out)
    assert [each["test"] for each in report["tests"]] == [test.name for test in TESTS["blockparty"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_may_be_saved_in_any_usual_way(check, encoding):
    changes = {"t1.in": "\r\n2 1 \r\nRG\r\n0 0", "t1.ans": "1: 2 \r\n\r\n", "t2.in": None, "t2.ans": None}
    assert check("--json", changes=changes, encoding=encoding).json["passed"] == 2


def test_the_answer_file_decides_but_a_disagreement_is_reported(check):
    result = check(changes={"t2.ans": "1: 5\n"})
    assert (result.status, result.out[:21]) == (0, "Accepted: all 3 tests")
    assert "the judge disagrees with line 1 of" in result.err
    result = check(changes={"t1.ans": "1: 9\n"})
    assert (result.status, 'should be "1: 9"' in result.out) == (1, True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"t2.ans": None}, "t2.in' has no 't2.ans'"),
        ({"t2.in": None}, "t2.ans' has no 't2.in'"),
        (dict.fromkeys(FILES), "has no tests"),
        ({"t10.in": "2 1\nRGB\n"}, "t10.in', line 2: row 1 of case 1 is 3 wide"),
        ({"t10.ans": ""}, "t10.ans', there is no answer"),
        ({"t10.ans": "\0"}, "t10.ans', line 1: this isn't plain text"),
        ({"t10.ans": "1: 1\n" * 200_001}, "t10.ans' is too long"),
    ],
)
def test_a_faulty_folder_names_the_file(check, changes, message):
    result = check(changes=changes)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_missing_script_is_no_runtime_error(check):
    result = check(command=[sys.executable, "nosuch.py"])
    assert (result.status, "can't find 'nosuch.py'" in result.err) == (2, True)
    crash = check(command=[sys.executable, "-SI", "-c", "open('nosuch.txt')"])
    assert (crash.status, crash.out[:13]) == (1, "Runtime error")
