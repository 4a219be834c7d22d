"""The Workshop's lab: a contest's input, its output, and each case step by step.

An input can be megabytes, so it is sent once, under a `key` of the page's choosing. A worker that doesn't
have that key answers None, and the page sends the input again.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from pygrid.board import COLORS, Cell, looks
from pygrid.errors import MalformedError
from pygrid.formats.case_link import read_case
from pygrid.formats.lines import quoted
from pygrid.judge import blockparty, samegame
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.cases import TESTS, input_of
from pygrid.judge.compare import first_difference
from pygrid.judge.reader import Reader
from pygrid.judge.steps import MoveSteps, WaveSteps
from pygrid.page import names
from pygrid.page.blocks import Block, Sheet
from pygrid.page.operations import content_of, operation
from pygrid.session.jobs import Report, in_slices, pause
from pygrid.words import _
from pygrid.workshop import lab_text

BATCH = 250  # few enough games that Stop is heard at once


WAVES_AT_A_TIME = 100  # between reports of progress, each of which is a trip to the page


class Problem(TypedDict):
    name: str
    title: str
    statement: list[Block]
    examples: dict[str, str]  # what each tries, by its name


class Judging(TypedDict):
    text: str
    read: float  # the share of the input so far


class Judged(TypedDict):
    problem: str
    summary: str
    caseLabel: str
    cases: int
    output: str
    error: str | None


class CaseStep(TypedDict):
    rows: list[str]  # a space is an empty cell
    doomed: list[str]  # "#" is a tile that is about to go
    colors: dict[str, str]  # by symbol, if there are enough to go round
    case: int
    step: int
    steps: int
    going: int
    place: str
    line: str


class Mistake(TypedDict):
    """The step at which to look for the cause, and the tile that the output named there."""

    case: int
    step: int
    cell: Cell | None


class Comparison(TypedDict):
    verdict: list[Block]
    mistake: Mistake | None


class Opened(NamedTuple):
    case: int
    rows: list[str]
    steps: MoveSteps | WaveSteps
    colors: dict[str, str]


@dataclass
class Run:
    problem: str
    content: bytes
    answers: list[str] = field(default_factory=list)
    has_fault: bool = False  # whether the answers stop short, at a fault in the input
    opened: Opened | None = None


_runs: dict[str, Run] = {}


@operation("lab.problems")
def problems() -> list[Problem]:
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
def example(problem: str, name: str) -> str:
    for test in TESTS.get(problem, ()):
        if test.name == name:
            return input_of(problem, test.boards())
    raise MalformedError(f"there is no example {quoted(name)}")


@operation("lab.linked")
def linked(link: str) -> str:
    """The input that a shared case's link holds."""
    problem, rows = read_case(link)
    return input_of(problem, [rows])


@operation("lab.run")
async def run(key: str, data: str, report: Report[Judging]) -> Judged:
    """Judge either contest's input. A fault comes as `error`, beside the output of the cases before it."""
    _runs.clear()
    content = content_of(data)
    judged, stream, error = Run(_problem_of(content), content), io.BytesIO(content), None
    is_samegame = judged.problem == "samegame"
    read = 0
    try:
        for waves in (_play_games if is_samegame else _run_waves)(stream, judged.answers):
            is_news = read < stream.tell() or (waves and waves % WAVES_AT_A_TIME == 0)
            read = stream.tell()
            await (
                report(_progress(len(judged.answers) + 1, waves, read / len(content))) if is_news else pause()
            )
    except MalformedError as fault:
        error, judged.has_fault = str(fault), True
    _runs[key] = judged
    return {
        "problem": judged.problem,
        "summary": lab_text.summary(judged.problem, len(judged.answers)),
        "caseLabel": _("Game") if is_samegame else _("Case"),
        "cases": len(judged.answers),
        "output": "".join(judged.answers),
        "error": error,
    }


def _progress(case: int, waves: int, read: float) -> Judging:
    if waves < WAVES_AT_A_TIME:
        return {"text": _("Case {case}…", case=case), "read": read}
    return {"text": _("Case {case}, wave {wave}…", case=case, wave=waves), "read": read}


def _problem_of(content: bytes) -> str:
    reader = Reader(content)
    reader.advance()
    if not re.fullmatch(r"[0-9]+(\s+[0-9]+)?", reader.line.text):
        cause = _(
            "expected the number of games (SameGame), or a width and height (Block Party), not {found}",
            found=quoted(reader.line.text),
        )
        raise reader.line.error(cause)
    return "samegame" if reader.line.text.isdigit() else "blockparty"


def _play_games(stream: io.BytesIO, answers: list[str]) -> Iterator[int]:
    for answer in samegame.answers(stream, BATCH):
        answers.append(answer)
        yield 0


def _run_waves(stream: io.BytesIO, answers: list[str]) -> Iterator[int]:
    for number, rows in enumerate(blockparty.cases_to_the_end(stream), 1):
        board = BitBoard.from_rows(rows)
        for waves, wave in enumerate(cascade(board), 1):
            board = wave.after
            yield waves
        answers.append(blockparty.answer(number, board.remaining))
        yield 0


@operation("lab.step")
async def step(key: str, case: int, step: int, report: Report[Judging]) -> CaseStep | None:
    """A case after `step` moves or waves, or after all of them if there are fewer."""
    if not (judged := _runs.get(key)):
        return None
    opened = await _opened(judged, case, report)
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
        "place": lab_text.place_of(judged.problem, step, last),
        "line": steps.lines[step] if isinstance(steps, MoveSteps) else lab_text.tiles_going(going, remaining),
    }


async def _opened(judged: Run, case: int, report: Report[Judging]) -> Opened:
    if not 1 <= case <= len(judged.answers):
        raise MalformedError(f"the cases are numbered from 1 to {len(judged.answers)}")
    if judged.opened and judged.opened.case == case:
        return judged.opened
    cases = (samegame if judged.problem == "samegame" else blockparty).cases(judged.content)
    for _skipped in range(case):
        rows = next(cases)
        await pause()
    steps = MoveSteps(rows) if judged.problem == "samegame" else WaveSteps(rows)
    if isinstance(steps, WaveSteps):
        for waves in steps.run_waves():
            await (pause() if waves % WAVES_AT_A_TIME else report(_progress(case, waves, 0)))
    judged.opened = Opened(case, rows, steps, _colors_of(rows))
    return judged.opened


def _colors_of(rows: list[str]) -> dict[str, str]:
    symbols: set[str] = set()
    for row in rows:
        symbols.update(row)
        if len(symbols) > len(COLORS):
            return {}
    return looks(symbols, COLORS)


@operation("lab.compare")
async def compare(key: str, data: str, report: Report[Judging]) -> Comparison | None:
    """Where someone's output first differs."""
    if not (judged := _runs.get(key)):
        return None
    difference = await in_slices(first_difference(judged.answers, content_of(data)))
    if judged.has_fault and (not difference or difference.expected is None):
        return {"verdict": lab_text.verdict_before_fault(), "mistake": None}
    if not difference or difference.only_spacing or difference.expected is None:
        return {"verdict": lab_text.verdict(difference), "mistake": None}
    steps = (await _opened(judged, difference.case, report)).steps
    cell, clue = None, ""
    if isinstance(steps, WaveSteps):
        step, clue = lab_text.wave_clue(difference, steps.remaining)
    else:
        step = steps.lines.index(difference.expected) if difference.expected in steps.lines else 0
        if named := re.search(r"\(\s*([0-9]{1,2})\s*,\s*([0-9]{1,2})\s*\)", difference.found or ""):
            cell = Cell(int(named[1]), int(named[2]))
    mistake = Mistake(case=difference.case, step=step, cell=cell)
    return {"verdict": lab_text.verdict(difference, clue), "mistake": mistake}


@operation("lab.share")
async def share(key: str, case: int, site: str, report: Report[Judging]) -> Sheet | None:
    if not (judged := _runs.get(key)):
        return None
    return lab_text.sharing(judged.problem, (await _opened(judged, case, report)).rows, site)
