"""The operations of the Workshop's lab, which judges a contest's input and shows each case step by step.

An input can be megabytes long, so the page sends it once, under a `key` that the page chooses. A worker that
doesn't have that key returns None, and the page then sends the input again.
"""

import io
import re
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from pygrid.board import Cell
from pygrid.errors import MalformedError
from pygrid.formats.case_link import read_case
from pygrid.formats.lines import quoted
from pygrid.judge.cases import TESTS, input_of
from pygrid.judge.compare import first_difference
from pygrid.judge.reader import Reader
from pygrid.judge.steps import MoveSteps, WaveSteps
from pygrid.page import names
from pygrid.page.blocks import Block, Sheet
from pygrid.page.operations import decode_file, operation
from pygrid.session.jobs import Report, in_slices, pause
from pygrid.tiles import COLORS, display_names
from pygrid.words import _
from pygrid.workshop import lab_text
from pygrid.workshop.contests import CONTESTS

_WAVES_PER_REPORT = 100  # each report of progress costs a round trip to the page


class Problem(TypedDict):
    """A contest problem, with its statement and example inputs."""

    name: str
    title: str
    statement: list[Block]
    examples: dict[str, str]  # what each example tests, by its name


class Judging(TypedDict):
    """The progress of judging an input."""

    text: str
    read: float  # the fraction of the input that has been read


class Judged(TypedDict):
    """The result of judging an input."""

    problem: str
    summary: str
    caseLabel: str
    cases: int
    output: str
    error: str | None


class CaseStep(TypedDict):
    """One case after some of its moves or waves."""

    rows: list[str]  # a space is an empty cell
    doomed: list[str]  # "#" is a tile that is about to go
    colors: dict[str, str]  # by symbol, or empty if there are more symbols than colours
    case: int
    step: int
    steps: int
    going: int  # how many tiles the next step removes
    place: str  # such as "Before move 3 of 12"
    line: str  # the judge's line of output for this move, or a count of the wave's tiles


class OutputMistake(TypedDict):
    """The step at which to look for the cause of a wrong output, and any tile that the output named there."""

    case: int
    step: int
    cell: Cell | None


class Comparison(TypedDict):
    verdict: list[Block]
    mistake: OutputMistake | None


class OpenedCase(NamedTuple):
    """The case that is being stepped through."""

    case: int
    rows: list[str]
    steps: MoveSteps | WaveSteps
    colors: dict[str, str]


@dataclass
class JudgedInput:
    """An input that has been judged, with the answer to each of its cases."""

    problem: str
    content: bytes
    answers: list[str] = field(default_factory=list)
    has_fault: bool = False  # whether the answers end early because the input is malformed
    opened: OpenedCase | None = None


_inputs: dict[str, JudgedInput] = {}


@operation("lab.problems")
def problems() -> list[Problem]:
    """Return the contest problems that the lab can judge."""
    return [
        {
            "name": name,
            "title": names.game_title(name),
            "statement": lab_text.statement(name),
            "examples": {test.name: _(test.aim) for test in tests},
        }
        for name, tests in TESTS.items()
    ]


@operation("lab.example")
def example_input(problem: str, name: str) -> str:
    """Return the input of a problem's example with this name."""
    for test in TESTS.get(problem, ()):
        if test.name == name:
            return input_of(problem, test.boards())
    raise MalformedError(f"there is no example {quoted(name)}")


@operation("lab.linked")
def input_from_link(link: str) -> str:
    """Return the contest input for the case that a shared link holds."""
    problem, rows = read_case(link)
    return input_of(problem, [rows])


@operation("lab.run")
async def judge_input(key: str, data: str, report: Report[Judging]) -> Judged:
    """Judge an input for either contest, report the progress, and cache the input under `key`.

    If the input is malformed, the result has the message as `error`, and the output of the earlier cases.
    """
    _inputs.clear()
    content = decode_file(data)
    judged, stream, error = JudgedInput(_problem_of(content), content), io.BytesIO(content), None
    contest, read = CONTESTS[judged.problem], 0
    try:
        for waves in contest.judge(stream, judged.answers):
            should_report = read < stream.tell() or (waves and waves % _WAVES_PER_REPORT == 0)
            read = stream.tell()
            await (
                report(_progress(len(judged.answers) + 1, waves, read / len(content)))
                if should_report
                else pause()
            )
    except MalformedError as fault:
        error, judged.has_fault = str(fault), True
    _inputs[key] = judged
    return {
        "problem": judged.problem,
        "summary": contest.summary(len(judged.answers)),
        "caseLabel": contest.case_label(),
        "cases": len(judged.answers),
        "output": "".join(judged.answers),
        "error": error,
    }


def _progress(case: int, waves: int, read: float) -> Judging:
    """Return a progress report that names the case, and also the wave if the cascade is long."""
    if waves < _WAVES_PER_REPORT:
        return {"text": _("Case {case}…", case=case), "read": read}
    return {"text": _("Case {case}, step {step}…", case=case, step=waves), "read": read}


def _problem_of(content: bytes) -> str:
    """Return which contest an input is for, judging by its first line."""
    reader = Reader(content)
    reader.advance()
    if not re.fullmatch(r"[0-9]+(\s+[0-9]+)?", reader.line.text):
        cause = _(
            "expected the number of games (SameGame), or a width and height (Block Party), not {found}",
            found=quoted(reader.line.text),
        )
        raise reader.line.error(cause)
    return "samegame" if reader.line.text.isdigit() else "blockparty"


@operation("lab.step")
async def case_at_step(key: str, case: int, step: int, report: Report[Judging]) -> CaseStep | None:
    """Return a case after `step` moves or waves, or at its end if it has fewer."""
    if not (judged := _inputs.get(key)):
        return None
    opened = await _open_case(judged, case, report)
    contest = CONTESTS[judged.problem]
    steps, last = opened.steps, len(opened.steps.remaining) - 1
    step = max(0, min(step, last))
    picture = await in_slices(steps.picture(step))
    remaining = steps.remaining[step]
    going = remaining - steps.remaining[min(step + 1, last)]
    return {
        "rows": picture.rows,
        "doomed": picture.doomed,
        "colors": opened.colors,
        "case": case,
        "step": step,
        "steps": last,
        "going": going,
        "place": contest.step_caption(step, last),
        "line": contest.step_line(steps, step, going),
    }


async def _open_case(judged: JudgedInput, case: int, report: Report[Judging]) -> OpenedCase:
    """Prepare a case for stepping through, and cache it. Cases are numbered from 1."""
    if not 1 <= case <= len(judged.answers):
        raise MalformedError(f"the cases are numbered from 1 to {len(judged.answers)}")
    if judged.opened and judged.opened.case == case:
        return judged.opened
    contest = CONTESTS[judged.problem]
    cases = contest.cases(judged.content)
    for _skipped in range(case):
        rows = next(cases)
        await pause()
    steps = contest.steps(rows)
    for waves in contest.prepare(steps):
        await (pause() if waves % _WAVES_PER_REPORT else report(_progress(case, waves, 0)))
    judged.opened = OpenedCase(case, rows, steps, _colors_of(rows))
    return judged.opened


def _colors_of(rows: list[str]) -> dict[str, str]:
    """Return a colour for each symbol in the rows, or nothing if there are more symbols than colours."""
    symbols: set[str] = set()
    for row in rows:
        symbols.update(row)
        if len(symbols) > len(COLORS):
            return {}
    return display_names(symbols, COLORS)


@operation("lab.compare")
async def compare_output(key: str, data: str, report: Report[Judging]) -> Comparison | None:
    """Compare the player's output with the judge's, and return where and how it first differs."""
    if not (judged := _inputs.get(key)):
        return None
    difference = await in_slices(first_difference(judged.answers, decode_file(data)))
    if judged.has_fault and (not difference or difference.expected is None):
        return {"verdict": lab_text.verdict_before_fault(), "mistake": None}
    if not difference or difference.only_spacing or difference.expected is None:
        return {"verdict": lab_text.verdict(difference), "mistake": None}
    steps = (await _open_case(judged, difference.case, report)).steps
    step, cell, clue = CONTESTS[judged.problem].find_cause(steps, difference)
    mistake = OutputMistake(case=difference.case, step=step, cell=cell)
    return {"verdict": lab_text.verdict(difference, clue), "mistake": mistake}


@operation("lab.share")
async def share_case(key: str, case: int, site: str, report: Report[Judging]) -> Sheet | None:
    """Return the sheet for sharing one case of the judged input."""
    if not (judged := _inputs.get(key)):
        return None
    return lab_text.share_sheet(judged.problem, (await _open_case(judged, case, report)).rows, site)
