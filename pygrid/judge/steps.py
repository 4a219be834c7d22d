"""The boards of one contest case, step by step, to show how its answer comes about."""

from collections.abc import Generator, Sequence
from itertools import islice
from typing import NamedTuple

from pygrid.board import EMPTY, Board, Cell
from pygrid.games.rules import Position
from pygrid.games.samegame import SameGame
from pygrid.judge import samegame
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.greedy import HEIGHT, play

MAX_CHECKPOINT_BITS = 1 << 28  # 32 MB
MAX_CHECKPOINTS = 256


class Picture(NamedTuple):
    """A board as rows of text, top row first."""

    rows: list[str]  # a space is an empty cell
    doomed: list[str]  # "#" marks a tile that the next step removes, and other cells are spaces


class MoveSteps:
    """The steps of a SameGame case. Step k is the board after k moves, with `remaining[k]` tiles."""

    def __init__(self, rows: Sequence[str]) -> None:
        [moves] = play([rows])
        # A line for each move, and then the final score.
        self.lines = samegame.answer(1, moves).splitlines()[2:]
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
        """Return the picture of a step. This is a generator only to match `WaveSteps.picture`."""
        yield
        return self.pictures[step]


class WaveSteps:
    """The steps of a Block Party case. Call `run_waves` first.

    A long cascade has too many boards to store, so only evenly spaced checkpoints are stored.
    """

    def __init__(self, rows: Sequence[str]) -> None:
        start = BitBoard.from_rows(rows)
        self.remaining = [start.remaining]
        self._checkpoints, self._spacing = [start], 1
        self._max_checkpoints = min(
            MAX_CHECKPOINTS, MAX_CHECKPOINT_BITS // (len(start.planes) * start.width * start.stride)
        )

    def run_waves(self) -> Generator[int, None, None]:
        """Run the whole cascade and store the checkpoints. Yield the number of each wave."""
        for number, wave in enumerate(cascade(self._checkpoints[0]), 1):
            self.remaining.append(self.remaining[-1] - wave.removed)
            if number % self._spacing == 0:
                self._checkpoints.append(wave.after)
            if len(self._checkpoints) > self._max_checkpoints:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing
            yield number

    def picture(self, step: int) -> Generator[None, None, Picture]:
        """Return the picture of a step, by replaying from the checkpoint before it. Yield after each wave."""
        nearest, further = divmod(step, self._spacing)
        board = self._checkpoints[nearest]
        for wave in islice(cascade(board), further):
            board = wave.after
            yield
        return picture_of(board)


def picture_of(board: BitBoard) -> Picture:
    """Return a board's picture, with the tiles of its next wave marked."""
    doomed = board._replace(planes=(board.chained(),), alphabets=(b"\0#",))
    return Picture(board.rows(), doomed.rows())
