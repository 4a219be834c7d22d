"""UVa 758, "The Same Game": always take the largest group, and report each move."""

from collections.abc import Iterator
from itertools import count

from pygrid.errors import MalformedError
from pygrid.formats.lines import Source
from pygrid.judge.greedy import CELLS, COLORS, HEIGHT, WIDTH, Moves, play
from pygrid.judge.reader import Reader

BATCH = 2000  # games played at once: more are hardly quicker, and the first answer waits for them all
CLEARING_BONUS = 1000
POINTS = [(size - 2) ** 2 for size in range(CELLS + 1)]

# The parts of a move's line, written once.
TURNS = [f"Move {turn}" for turn in range(1, CELLS // 2 + 1)]
REMOVALS = {
    code: [
        f"removed {size} balls of color {color}, got {points} points.\n" for size, points in enumerate(POINTS)
    ]
    for code, color in enumerate(COLORS, 1)
}
PLACES = [f"({row + 1},{column + 1})" for column in range(WIDTH) for row in range(HEIGHT)]


def cases(source: Source) -> Iterator[list[str]]:
    """Each game's rows."""
    reader = Reader(source)
    reader.advance()
    [games] = reader.numbers(1, "the number of games")
    promise = f"line {reader.line.number} gives the number of games as {games}"
    for number in range(1, games + 1):
        yield reader.rows(WIDTH, HEIGHT, f"game {number}", COLORS)
    if reader.advance():
        raise reader.miscount(f"the input goes on, but {promise}, of {HEIGHT} rows each")


def batches(boards: Iterator[list[str]], size: int) -> Iterator[list[list[str]]]:
    """The boards, many at a time. Those before a faulty one come out before its error does."""
    batch = []
    try:
        for board in boards:
            batch.append(board)
            if len(batch) == size:
                yield batch
                batch = []
    except MalformedError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def answer(number: int, moves: Moves) -> str:
    remaining = CELLS - sum(moves.sizes)
    score = sum([POINTS[size] for size in moves.sizes]) + (0 if remaining else CLEARING_BONUS)
    lines = [
        f"{turn} at {PLACES[cell]}: {REMOVALS[color][size]}"
        for turn, cell, color, size in zip(TURNS, *moves, strict=False)
    ]
    gap = "\n" if number > 1 else ""
    return f"{gap}Game {number}:\n\n{''.join(lines)}Final score: {score}, with {remaining} balls remaining.\n"


def answers(source: Source) -> Iterator[str]:
    games = (moves for batch in batches(cases(source), BATCH) for moves in play(batch))
    return map(answer, count(1), games)
