"""The tests that `pygrid check` runs: pygrid's own, or a folder of NAME.in and NAME.ans files."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygrid.cli.check.program import MAX_OUTPUT
from pygrid.errors import MalformedError
from pygrid.formats.lines import read_lines
from pygrid.formats.titles import escape_controls
from pygrid.judge import blockparty, judge, samegame
from pygrid.judge.cases import TESTS, input_of
from pygrid.judge.cases.common import NamedTest, Rows
from pygrid.judge.compare import first_difference
from pygrid.play import finish

MAX_INPUT = 20_000_000  # bytes, as in the lab

_CASES = {"samegame": samegame.cases, "blockparty": blockparty.cases_to_the_end}


class TestData(NamedTuple):
    """One input for a program, and the output that it should give."""

    input: str
    answers: list[str]  # the expected output, with one item for each board if the judge agrees with it
    boards: list[Rows]  # empty if the judge gives another output; a failure then can't be shrunk or drawn
    raw_answer: str | None = None  # the answer file with its stray spaces, which is also accepted


class Test(NamedTuple):
    name: str
    aim: str  # the mistake that the test is designed to catch
    load: Callable[[], TestData]  # Only the test that is being run is held in memory.


def data_for_boards(problem: str, boards: list[Rows]) -> TestData:
    """Return the contest input for the boards, with the judge's answers."""
    text = input_of(problem, boards)
    return TestData(text, list(judge(problem, text)), boards)


def built_in_tests(problem: str, seed: str) -> list[Test]:
    def load(test: NamedTest) -> TestData:
        return data_for_boards(problem, test.boards(seed))

    return [Test(test.name, test.aim, partial(load, test)) for test in TESTS[problem]]


def tests_in_folder(problem: str, folder: Path) -> list[Test]:
    """Return a test for each pair of NAME.in and NAME.ans files. Other files and hidden files are ignored."""
    files = [path for path in sorted(folder.iterdir(), key=_natural_order) if not path.name.startswith(".")]
    inputs, answers = (
        {path.stem: path for path in files if path.suffix.lower() == suffix} for suffix in (".in", ".ans")
    )
    for paths, partners, suffix in (inputs, answers, ".ans"), (answers, inputs, ".in"):
        for name, path in paths.items():
            if name not in partners:
                raise MalformedError(f"{str(path)!r} has no {name + suffix!r} beside it")
            if path.stat().st_size > (most := MAX_INPUT if paths is inputs else MAX_OUTPUT):
                raise MalformedError(f"{str(path)!r} is too long: it may have {most // 10**6} MB")
    if not inputs:
        raise MalformedError(f"{str(folder)!r} has no tests: each test is two files, NAME.in and NAME.ans")
    tests = []
    for name, path in inputs.items():
        _read_test(problem, path, answers[name])  # A faulty file is reported before any test is run.
        tests.append(Test(escape_controls(name), "", partial(_load_and_verify, problem, path, answers[name])))
    return tests


def _natural_order(path: Path) -> list[str]:
    """Return a sort key that puts test 2 before test 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", path.name)]


def _load_and_verify(problem: str, input_path: Path, answer_path: Path) -> TestData:
    """Read a test, and warn if pygrid's judge disagrees with its answer file. The file still decides."""
    data = _read_test(problem, input_path, answer_path)
    answers = list(judge(problem, data.input))
    difference = finish(first_difference(answers, data.answers[0], MAX_OUTPUT))
    if not difference:
        return data._replace(answers=answers)
    if not difference.only_spacing:
        place = f"line {difference.line} of {str(answer_path)!r}"
        print(f"pygrid: the judge disagrees with {place}, but the file is used as it is", file=sys.stderr)
    return data._replace(boards=[])


def _read_test(problem: str, input_path: Path, answer_path: Path) -> TestData:
    """Read and validate a test's two files, stripping the space that editors leave around lines."""
    with _naming_file_in_errors(input_path):
        lines = _read_file_lines(input_path)
        boards = list(_CASES[problem]("\n".join(lines)))
    with _naming_file_in_errors(answer_path):
        saved = _read_file_lines(answer_path)
        if boards and not _stripped_text(saved):
            raise MalformedError("there is no answer: the file is empty")
    return TestData(
        _stripped_text(lines), [_stripped_text(saved)], boards, "".join(f"{line}\n" for line in saved)
    )


def _read_file_lines(path: Path) -> list[str]:
    return [line.text for line in read_lines(path.read_bytes(), MAX_INPUT, trim=False)]


def _stripped_text(lines: list[str]) -> str:
    """Join the lines, without the space around each line or blank lines at either end."""
    text = "\n".join(map(str.strip, lines)).strip()
    return text and f"{text}\n"


@contextmanager
def _naming_file_in_errors(path: Path) -> Iterator[None]:
    """Add the file's name to any `MalformedError` that is raised in this context."""
    try:
        yield
    except MalformedError as error:
        raise MalformedError(f"in {str(path)!r}, {error}") from None
