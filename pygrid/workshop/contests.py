"""What the lab does differently for each contest problem. A step is a move or a wave."""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, TypeVar

from pygrid.board import Cell
from pygrid.judge import blockparty, samegame
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.compare import Difference
from pygrid.judge.steps import MoveSteps, WaveSteps
from pygrid.words import _, ngettext
from pygrid.workshop.lab_text import wave_clue

_GAMES_PER_BATCH = 250  # small enough that the Stop button responds at once

Steps = TypeVar("Steps")


class Cause(NamedTuple):
    """Where a wrong output probably went wrong."""

    step: int
    cell: Cell | None  # the tile that the output named
    clue: str


class Contest(Protocol[Steps]):
    def judge(self, stream: io.BytesIO, answers: list[str]) -> Iterator[int]:
        """Append each case's answer to `answers`. Yield the number of each wave, and 0 after each case."""

    def cases(self, content: bytes) -> Iterator[list[str]]:
        """Yield the rows of each case in an input."""

    def steps(self, rows: list[str]) -> Steps:
        """Return a case's steps. They can be shown once `prepare` has finished."""

    def prepare(self, steps: Steps, /) -> Iterator[int]:
        """Do any slow work that the steps need, and yield the number of each wave."""

    def find_cause(self, steps: Steps, difference: Difference) -> Cause: ...

    def case_label(self) -> str:
        """Return the problem's word for a case."""

    def summary(self, cases: int) -> str:
        """Return a sentence that names the problem and counts the input's cases."""

    def step_caption(self, step: int, steps: int) -> str:
        """Return a caption such as "Before move 3 of 12" or "The end, after 5 waves"."""

    def step_line(self, steps: Steps, step: int, going: int, /) -> str:
        """Return the line that describes the next step, which removes `going` tiles."""


class SameGameContest:
    def judge(self, stream: io.BytesIO, answers: list[str]) -> Iterator[int]:
        for answer in samegame.answers(stream, _GAMES_PER_BATCH):
            answers.append(answer)
            yield 0

    def cases(self, content: bytes) -> Iterator[list[str]]:
        return samegame.cases(content)

    def steps(self, rows: list[str]) -> MoveSteps:
        return MoveSteps(rows)

    def prepare(self, _steps: MoveSteps) -> Iterator[int]:
        return iter(())

    def find_cause(self, steps: MoveSteps, difference: Difference) -> Cause:
        expected = difference.expected
        step = steps.lines.index(expected) if expected in steps.lines else 0
        named = re.search(r"\(\s*([0-9]{1,2})\s*,\s*([0-9]{1,2})\s*\)", difference.found or "")
        return Cause(step, Cell(int(named[1]), int(named[2])) if named else None, "")

    def case_label(self) -> str:
        return _("Game")

    def summary(self, cases: int) -> str:
        return ngettext("SameGame, {count} game.", "SameGame, {count} games.", cases)

    def step_caption(self, step: int, steps: int) -> str:
        if step < steps:
            return _("Before move {move} of {moves}", move=step + 1, moves=steps)
        return ngettext("The end, after {count} move", "The end, after {count} moves", steps)

    def step_line(self, steps: MoveSteps, step: int, _going: int) -> str:
        return steps.lines[step]


class BlockPartyContest:
    def judge(self, stream: io.BytesIO, answers: list[str]) -> Iterator[int]:
        for number, rows in enumerate(blockparty.cases_to_the_end(stream), 1):
            board = BitBoard.from_rows(rows)
            for waves, wave in enumerate(cascade(board), 1):
                board = wave.after
                yield waves
            answers.append(blockparty.answer(number, board.remaining))
            yield 0

    def cases(self, content: bytes) -> Iterator[list[str]]:
        return blockparty.cases(content)

    def steps(self, rows: list[str]) -> WaveSteps:
        return WaveSteps(rows)

    def prepare(self, steps: WaveSteps) -> Iterator[int]:
        return steps.run_waves()

    def find_cause(self, steps: WaveSteps, difference: Difference) -> Cause:
        step, clue = wave_clue(difference, steps.remaining)
        return Cause(step, None, clue)

    def case_label(self) -> str:
        return _("Case")

    def summary(self, cases: int) -> str:
        return ngettext("Block Party, {count} case.", "Block Party, {count} cases.", cases)

    def step_caption(self, step: int, steps: int) -> str:
        if step < steps:
            return _("Before step {step} of {steps}", step=step + 1, steps=steps)
        return ngettext("The end, after {count} step", "The end, after {count} steps", steps)

    def step_line(self, steps: WaveSteps, step: int, going: int) -> str:
        remaining = steps.remaining[step]
        if going:
            return ngettext(
                "{going} of {count} tile goes.", "{going} of {count} tiles go.", remaining, going=going
            )
        return ngettext("{count} tile left.", "{count} tiles left.", remaining)


CONTESTS: dict[str, Contest[Any]] = {"samegame": SameGameContest(), "blockparty": BlockPartyContest()}
