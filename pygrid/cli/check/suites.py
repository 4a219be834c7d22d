"""The tests that `pygrid check` runs: pygrid's own, or a folder of NAME.in and NAME.ans files."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygrid.cli.check.program import MOST_OUTPUT
from pygrid.errors import MalformedError
from pygrid.formats.lines import read_lines
from pygrid.formats.titles import escape_controls
from pygrid.judge import blockparty, judge, samegame
from pygrid.judge.cases import TESTS, input_of
from pygrid.judge.cases.common import NamedTest, Rows
from pygrid.judge.compare import first_difference
from pygrid.play import finish

MOST_INPUT = 20_000_000  # bytes, as in the lab

_CASES = {"samegame": samegame.cases, "blockparty": blockparty.cases_to_the_end}


class Question(NamedTuple):
    """One input for a program, and the output that it should give."""

    input: str
    answers: list[str]  # the output, in a piece for each board if the boards are known
    boards: list[Rows]  # none, if the output isn't the judge's: then a failure can't be shrunk or drawn
    as_saved: str | None = None  # an answer file with any stray space that it has, which is accepted too


class Test(NamedTuple):
    name: str
    aim: str
    load: Callable[[], Question]  # Only the test that is being run is held in memory.


def question_about(problem: str, boards: list[Rows]) -> Question:
    text = input_of(problem, boards)
    return Question(text, list(judge(problem, text)), boards)


def built_in_tests(problem: str, seed: str) -> list[Test]:
    def load(test: NamedTest) -> Question:
        return question_about(problem, test.boards(seed))

    return [Test(test.name, test.aim, partial(load, test)) for test in TESTS[problem]]


def tests_in_folder(problem: str, folder: Path) -> list[Test]:
    """Pair the folder's files by name, with test 2 before test 10. Other and hidden files are left out."""
    files = [path for path in sorted(folder.iterdir(), key=_natural_order) if not path.name.startswith(".")]
    inputs, answers = (
        {path.stem: path for path in files if path.suffix.lower() == suffix} for suffix in (".in", ".ans")
    )
    for paths, partners, suffix in (inputs, answers, ".ans"), (answers, inputs, ".in"):
        for name, path in paths.items():
            if name not in partners:
                raise MalformedError(f"{str(path)!r} has no {name + suffix!r} beside it")
            if path.stat().st_size > (most := MOST_INPUT if paths is inputs else MOST_OUTPUT):
                raise MalformedError(f"{str(path)!r} is too long: it may have {most // 10**6} MB")
    if not inputs:
        raise MalformedError(f"{str(folder)!r} has no tests: each test is two files, NAME.in and NAME.ans")
    tests = []
    for name, path in inputs.items():
        _read_test(problem, path, answers[name])  # A faulty file is reported before any test is run.
        tests.append(Test(escape_controls(name), "", partial(_load, problem, path, answers[name])))
    return tests


def _natural_order(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", path.name)]


def _load(problem: str, input_path: Path, answer_path: Path) -> Question:
    """The answer file decides what is right. If pygrid's judge disagrees, standard error says so."""
    question = _read_test(problem, input_path, answer_path)
    answers = list(judge(problem, question.input))
    difference = finish(first_difference(answers, question.answers[0], MOST_OUTPUT))
    if not difference:
        return question._replace(answers=answers)
    if not difference.only_spacing:
        place = f"line {difference.line} of {str(answer_path)!r}"
        print(f"pygrid: the judge disagrees with {place}, but the file is used as it is", file=sys.stderr)
    return question._replace(boards=[])


def _read_test(problem: str, input_path: Path, answer_path: Path) -> Question:
    """Read two files in any usual encoding, without the space that editors leave around their lines."""
    with _naming(input_path):
        lines = _lines(input_path)
        boards = list(_CASES[problem]("\n".join(lines)))
    with _naming(answer_path):
        saved = _lines(answer_path)
        if boards and not _tidied(saved):
            raise MalformedError("there is no answer: the file is empty")
    return Question(_tidied(lines), [_tidied(saved)], boards, "".join(f"{line}\n" for line in saved))


def _lines(path: Path) -> list[str]:
    return [line.text for line in read_lines(path.read_bytes(), MOST_INPUT, trim=False)]


def _tidied(lines: list[str]) -> str:
    text = "\n".join(map(str.strip, lines)).strip()
    return text and f"{text}\n"


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except MalformedError as error:
        raise MalformedError(f"in {str(path)!r}, {error}") from None
