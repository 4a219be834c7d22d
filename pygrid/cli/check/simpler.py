"""Boards that are like a given one but simpler, and still fit for the contest. The simplest come first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from pygrid.judge.cases import TESTS
from pygrid.judge.cases.blockparty import SMALL, small_boards
from pygrid.judge.cases.common import Rows, transposed
from pygrid.judge.greedy import COLORS, HEIGHT, WIDTH, play
from pygrid.judge.steps import MoveSteps
from pygrid.rng import Stream

_PLAIN_SYMBOLS = "RGBYPOCMW"
_REPAINTINGS = 150


def smaller_boards(rows: Rows) -> list[Rows]:
    """For Block Party: with some rows or columns cut out, or failing that in plainer symbols."""
    lower = [*_cuts(rows)]
    boards = lower + [transposed(columns) for columns in _cuts(transposed(rows))]
    if (tiles := _tiles(rows)) <= 2 * SMALL:
        boards += [transposed(columns) for fewer in lower for columns in _cuts(transposed(fewer))]
    if tiles > SMALL:  # where no cut helps, another board may
        boards += small_boards(Stream(tiles), 100)
    symbols = "".join(dict.fromkeys("".join(rows)))
    if len(symbols) <= len(_PLAIN_SYMBOLS) and symbols.strip(_PLAIN_SYMBOLS):
        renaming = str.maketrans(symbols, _PLAIN_SYMBOLS[: len(symbols)])
        boards.append([row.translate(renaming) for row in rows])
    return sorted(_distinct(boards), key=_tiles)


def _cuts(lines: Rows) -> Iterator[Rows]:
    """Without a run of lines: half of them, a quarter, and so on. Only a few runs of each length."""
    length = len(lines)
    while length := length // 2:
        starts = range(0, len(lines) - length, max(1, len(lines) // 8))
        for start in (*starts, len(lines) - length):
            yield lines[:start] + lines[start + length :]


def _tiles(rows: Rows) -> int:
    return len(rows) * len(rows[0])


def shorter_games(rows: Rows) -> list[Rows]:
    """For SameGame, which has one size: from a later move on, with a part painted over, or a named test's."""
    stream = Stream(*rows)
    later = [picture.rows for picture in MoveSteps(rows).pictures]
    gapped = later + [_patched(stream.choice(later[:2]), stream) for _ in range(_REPAINTINGS)]
    named = [board for test in TESTS["samegame"] if not test.is_random for board in test.boards()]
    boards = _distinct([rows, *named, *(_filled(board, stream) for board in gapped)])
    lengths = [(len(moves.sizes), sum(moves.sizes)) for moves in play(boards)]
    return [board for length, board in sorted(zip(lengths, boards, strict=True)) if length < lengths[0]]


def _patched(rows: Rows, stream: Stream) -> Rows:
    """A rectangle is blanked, or given one colour. It often reaches an edge."""
    paint = stream.choice(" " * len(COLORS) + COLORS)
    (top, bottom), (left, right) = (
        sorted(max(0, min(side, stream.below(2 * side) - side // 2)) for _ in range(2))
        for side in (HEIGHT, WIDTH)
    )
    return [
        row[:left] + paint * (right - left) + row[right:] if top <= y < bottom else row
        for y, row in enumerate(rows)
    ]


def _filled(rows: Rows, stream: Stream) -> Rows:
    """Each blank takes the colour that fewest of its neighbours have."""
    grid, colors = [[*row, " "] for row in [*rows, " " * WIDTH]], list(COLORS)  # with a blank border
    stream.shuffle(colors)
    for y, x in product(range(HEIGHT), range(WIDTH)):
        if grid[y][x] == " ":
            around = grid[y - 1][x], grid[y + 1][x], grid[y][x - 1], grid[y][x + 1]
            grid[y][x] = min(colors, key=around.count)
    return ["".join(row[:WIDTH]) for row in grid[:HEIGHT]]


def _distinct(boards: Sequence[Rows]) -> list[Rows]:
    return [list(rows) for rows in dict.fromkeys(map(tuple, boards))]


SIMPLER: dict[str, Callable[[Rows], list[Rows]]] = {"samegame": shorter_games, "blockparty": smaller_boards}
