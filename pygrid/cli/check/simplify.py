"""Simpler versions of a board that are still valid contest input. Each list starts with the simplest."""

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
    """Return Block Party boards with rows or columns removed, some small boards, and one in plain symbols."""
    fewer_rows = [*_without_lines(rows)]
    boards = fewer_rows + [transposed(columns) for columns in _without_lines(transposed(rows))]
    if (tiles := _tile_count(rows)) <= 2 * SMALL:
        boards += [
            transposed(columns) for fewer in fewer_rows for columns in _without_lines(transposed(fewer))
        ]
    if tiles > SMALL:  # If no part of this board fails, an unrelated small board may.
        boards += small_boards(Stream(tiles), 100)
    symbols = "".join(dict.fromkeys("".join(rows)))
    if len(symbols) <= len(_PLAIN_SYMBOLS) and symbols.strip(_PLAIN_SYMBOLS):
        renaming = str.maketrans(symbols, _PLAIN_SYMBOLS[: len(symbols)])
        boards.append([row.translate(renaming) for row in rows])
    return sorted(_distinct(boards), key=_tile_count)


def _without_lines(lines: Rows) -> Iterator[Rows]:
    """Yield the lines with a run of them removed: a half, a quarter and so on, at a few places each."""
    length = len(lines)
    while length := length // 2:
        starts = range(0, len(lines) - length, max(1, len(lines) // 8))
        for start in (*starts, len(lines) - length):
            yield lines[:start] + lines[start + length :]


def _tile_count(rows: Rows) -> int:
    return len(rows) * len(rows[0])


def shorter_games(rows: Rows) -> list[Rows]:
    """Return SameGame boards whose games are shorter than this board's. The contest's size is fixed.

    The candidates are later positions of this game, partly repainted boards, and the named tests' boards.
    """
    stream = Stream(*rows)
    later = [picture.rows for picture in MoveSteps(rows).pictures]
    gapped = later + [_paint_rectangle(stream.choice(later[:2]), stream) for _ in range(_REPAINTINGS)]
    named = [board for test in TESTS["samegame"] if not test.is_random for board in test.boards()]
    boards = _distinct([rows, *named, *(_fill_blanks(board, stream) for board in gapped)])
    lengths = [(len(moves.sizes), sum(moves.sizes)) for moves in play(boards)]
    return [board for length, board in sorted(zip(lengths, boards, strict=True)) if length < lengths[0]]


def _paint_rectangle(rows: Rows, stream: Stream) -> Rows:
    """Return the board with a random rectangle blanked or painted one colour. It often touches an edge."""
    paint = stream.choice(" " * len(COLORS) + COLORS)
    (top, bottom), (left, right) = (
        sorted(max(0, min(side, stream.below(2 * side) - side // 2)) for _ in range(2))
        for side in (HEIGHT, WIDTH)
    )
    return [
        row[:left] + paint * (right - left) + row[right:] if top <= y < bottom else row
        for y, row in enumerate(rows)
    ]


def _fill_blanks(rows: Rows, stream: Stream) -> Rows:
    """Return the board with each blank cell given the colour that is rarest among its neighbours."""
    grid, colors = [[*row, " "] for row in [*rows, " " * WIDTH]], list(COLORS)  # with a blank border
    stream.shuffle(colors)
    for y, x in product(range(HEIGHT), range(WIDTH)):
        if grid[y][x] == " ":
            around = grid[y - 1][x], grid[y + 1][x], grid[y][x - 1], grid[y][x + 1]
            grid[y][x] = min(colors, key=around.count)
    return ["".join(row[:WIDTH]) for row in grid[:HEIGHT]]


def _distinct(boards: Sequence[Rows]) -> list[Rows]:
    return [list(rows) for rows in dict.fromkeys(map(tuple, boards))]


SIMPLIFIERS: dict[str, Callable[[Rows], list[Rows]]] = {
    "samegame": shorter_games,
    "blockparty": smaller_boards,
}
