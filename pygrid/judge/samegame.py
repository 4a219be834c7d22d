"""UVa 758, "The Same Game": always remove the largest group, and report each move."""

from collections.abc import Generator, Iterator
from itertools import pairwise
from typing import NamedTuple

from pygrid.errors import MalformedError
from pygrid.formats.lines import Line, Source
from pygrid.judge.greedy import CELLS, COLORS, HEIGHT, WIDTH, GameMoves, play
from pygrid.judge.reader import Reader
from pygrid.words import N_, _, ngettext

# Games are played this many at a time. A larger batch is hardly faster, and it delays the first answer.
BATCH_SIZE = 2000
CLEARING_BONUS = 1000
POINTS = [(size - 2) ** 2 for size in range(CELLS + 1)]

# The parts of a move's output line are formatted in advance, for speed.
MOVE_LABELS = [f"Move {turn}" for turn in range(1, CELLS // 2 + 1)]
REMOVALS = {
    code: [
        f"removed {size} balls of color {color}, got {points} points.\n" for size, points in enumerate(POINTS)
    ]
    for code, color in enumerate(COLORS, 1)
}
PLACES = [f"({row + 1},{column + 1})" for column in range(WIDTH) for row in range(HEIGHT)]
_NO_COUNT = N_("expected the number of games, not {found}")


class Case(NamedTuple):
    number: int  # games are numbered from 1 in each set
    rows: list[str]


def cases(source: Source) -> Iterator[list[str]]:
    """Yield the rows of each game."""
    return (case.rows for case in numbered_cases(source))


def numbered_cases(source: Source) -> Iterator[Case]:
    """Yield each game with its number.

    The input is either one set of games, or the number of sets followed by each set.
    """
    reader = Reader(source)
    reader.advance()
    [count] = reader.numbers(1, _NO_COUNT)
    if not _is_count(reader.peek()[1]):
        expectation = yield from _read_set(reader)
    else:
        expectation = _(
            "line {line} gives the number of sets as {sets}", line=str(reader.line.number), sets=str(count)
        )
        for number in range(count):
            if not reader.advance():
                raise reader.line.error(
                    _(
                        "the input ends here, after set {number}, but {promise}",
                        number=number,
                        promise=expectation,
                    )
                )
            yield from _read_set(reader)
    if reader.advance():
        raise reader.line.error(_("the input goes on, but {promise}", promise=expectation))


def _is_count(text: str) -> bool:
    """Return whether a line is a number of games or sets, rather than a row of a board."""
    return text.isdigit() and len(text) != WIDTH


def _read_set(reader: Reader) -> Generator[Case, None, str]:
    """Yield the games of the set whose count is on the current line.

    Return a phrase that quotes that count, for error messages.

    A game with a missing row would take a row from the next game, and get a wrong answer. So a game is
    yielded at once only if blank lines set its ten rows apart. Otherwise it waits, with all the games after
    it, until the whole set is known to have the right number of rows.
    """
    [games] = reader.numbers(1, _NO_COUNT)
    expectation = _(
        "line {line} gives the number of games as {games}, of {height} rows each",
        line=str(reader.line.number),
        games=str(games),
        height=HEIGHT,
    )
    pending: list[str] = []
    # Whether the last game is followed directly by another row, with no blank line between them.
    runs_on = False
    for number in range(1, games + 1):
        rows, lines = reader.rows(WIDTH, HEIGHT, N_("game {case}"), number, COLORS), reader.row_lines
        if not runs_on:
            first_game, first_line = number, lines[0]
        next_line, next_text = reader.peek()
        runs_on = next_line == lines[-1] + 1 and not _is_count(next_text)
        if not pending and not runs_on and lines[-1] - lines[0] < HEIGHT:
            yield Case(number, rows)
            continue
        pending.append(" ".join(rows))
        blanks = [line + 1 for line, following in pairwise(lines) if following > line + 1]
        if runs_on and len(blanks) == 1 and not reader.likely_error:
            cause = ngettext(
                "game {game} starts {count} row above this blank line, but a game has {height} rows",
                "game {game} starts {count} rows above this blank line, but a game has {height} rows",
                blanks[0] - first_line,
                game=str(first_game),
                height=HEIGHT,
            )
            reader.likely_error = Line(blanks[0], "").error(cause)
    if len(reader.peek()[1]) == WIDTH:
        reader.advance()
        raise reader.likely_error or reader.line.error(
            _("the input goes on, but {promise}", promise=expectation)
        )
    reader.likely_error = None
    yield from (Case(number, rows.split()) for number, rows in enumerate(pending, games - len(pending) + 1))
    return expectation


def _batches(boards: Iterator[Case], size: int) -> Iterator[list[Case]]:
    """Yield the boards in lists of `size`. On an error, first yield the boards that came before it."""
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


def answer(number: int, moves: GameMoves, separator: str = "") -> str:
    """Return the output for one game, with `separator` in front."""
    remaining = CELLS - sum(moves.sizes)
    score = sum([POINTS[size] for size in moves.sizes]) + (0 if remaining else CLEARING_BONUS)
    lines = [
        f"{turn} at {PLACES[cell]}: {REMOVALS[color][size]}"
        for turn, cell, color, size in zip(MOVE_LABELS, *moves, strict=False)
    ]
    ending = f"Final score: {score}, with {remaining} balls remaining.\n"
    return f"{separator}Game {number}:\n\n{''.join(lines)}{ending}"


def answers(source: Source, batch_size: int = BATCH_SIZE) -> Iterator[str]:
    """Yield the output for each game of an input."""
    separator = ""
    for batch in _batches(numbered_cases(source), batch_size):
        numbers, boards = zip(*batch, strict=True)
        for number, moves in zip(numbers, play(boards), strict=True):
            yield answer(number, moves, separator)
            separator = "\n"
