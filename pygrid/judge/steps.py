"""One case of a contest, step by step, for people who want to see why the answer is what it is."""

from collections.abc import Generator, Sequence
from itertools import islice
from typing import NamedTuple

from pygrid.board import EMPTY, Board, Cell
from pygrid.games.rules import Position
from pygrid.games.samegame import SameGame
from pygrid.judge import samegame
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.greedy import HEIGHT, play

KEPT_BITS = 1 << 28  # 32 MB of boards to start again from
MAX_CHECKPOINTS = 256


class Picture(NamedTuple):
    """A board, top row first. A space is an empty cell, or in `doomed` one that isn't about to go."""

    rows: list[str]
    doomed: list[str]


class MoveSteps:
    """A SameGame case. Step k is the board after k moves, and `remaining[k]` counts its tiles."""

    def __init__(self, rows: Sequence[str]) -> None:
        [moves] = play([rows])
        self.lines = samegame.answer(1, moves).splitlines()[2:]  # one for each move, then the score
        self.pictures, self.remaining = [], []
        board = Board.from_rows(rows)
        for cell in [*(Cell(place % HEIGHT + 1, place // HEIGHT + 1) for place in moves.cells), None]:
            group = board.group_at(cell) if cell else frozenset()
            doomed = [
                "".join("#" if (row, column + 1) in group else " " for column in range(board.width))
                for row in range(HEIGHT, 0, -1)
            ]
            self.pictures.append(Picture([row.replace(EMPTY, " ") for row in board.rows()], doomed))
            self.remaining.append(board.remaining)
            board = SameGame().play(Position(board), cell).position.board if cell else board

    def picture(self, step: int) -> Generator[None, None, Picture]:
        yield
        return self.pictures[step]


class WaveSteps:
    """A Block Party case, once `run_waves` has run. A long cascade keeps only some of its boards."""

    def __init__(self, rows: Sequence[str]) -> None:
        start = BitBoard.from_rows(rows)
        self.remaining = [start.remaining]
        self._kept, self._spacing = [start], 1
        self._room = min(MAX_CHECKPOINTS, KEPT_BITS // (len(start.planes) * start.width * start.stride))

    def run_waves(self) -> Generator[int, None, None]:
        """Run the waves, yielding the number of each."""
        for number, wave in enumerate(cascade(self._kept[0]), 1):
            self.remaining.append(self.remaining[-1] - wave.removed)
            if number % self._spacing == 0:
                self._kept.append(wave.after)
            if len(self._kept) > self._room:
                self._kept, self._spacing = self._kept[::2], 2 * self._spacing
            yield number

    def picture(self, step: int) -> Generator[None, None, Picture]:
        nearest, further = divmod(step, self._spacing)
        board = self._kept[nearest]
        for wave in islice(cascade(board), further):
            board = wave.after
            yield
        return picture_of(board)


def picture_of(board: BitBoard) -> Picture:
    doomed = board._replace(planes=(board.chained(),), alphabets=(b"\0#",))
    return Picture(board.rows(), doomed.rows())
