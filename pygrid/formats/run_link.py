"""Links to a run of Rush. They use the envelope of `link.py`, with their own version.

A link holds no puzzle and no score. The seed chooses the puzzles from the bank, and replay gives the score.
"""

import re
from typing import NamedTuple

from pygrid.board import Cell
from pygrid.errors import MalformedError, NewerVersionError
from pygrid.formats.digits import DigitReader, DigitWriter, from_base62, to_base62
from pygrid.formats.link import RUN, bodies_in, seal
from pygrid.formats.titles import checked_name
from pygrid.games import GAMES
from pygrid.games.rules import Move, cells_of, move_of
from pygrid.words import _

BANK_GAMES = ("samegame", "blockparty")  # Links store a game as its index here.
MOST_PUZZLES = 100  # in one run

_LONGEST_SIDE = 8
_SEED = re.compile("[0-9a-z-]{1,20}")

# The moves on each puzzle. The last entry belongs to the puzzle in play, and may be empty.
RunMoves = tuple[tuple[Move, ...], ...]


class RunAttempt(NamedTuple):
    moves: RunMoves = ((),)
    name: str = ""


class RunRecord(NamedTuple):
    """Everything that a run's link holds."""

    game: str
    seed: str  # The seed of a day's Rush is its date.
    attempt: RunAttempt = RunAttempt()
    rival: RunAttempt | None = None  # Saved runs keep the friend's run that they answer.


def write_run(record: RunRecord) -> str:
    out = DigitWriter()
    out.number(BANK_GAMES.index(record.game))
    out.text(record.seed)
    _write_attempt(out, record.attempt)
    out.digit(record.rival is not None, 2)
    if record.rival is not None:
        _write_attempt(out, record.rival)
    return seal(to_base62(out.value()), RUN)


def read_run(text: str) -> RunRecord:
    """Return the run in a link. Its moves aren't checked until a replay."""
    version, body = min(bodies_in(text))
    if version != RUN:
        raise _damaged()
    source = DigitReader(from_base62(body))
    if (number := source.number()) >= len(BANK_GAMES):
        raise NewerVersionError(_("this link holds a game from a newer version of pygrid"))
    game, seed = BANK_GAMES[number], source.text()
    attempt = _read_attempt(source, game)
    rival = _read_attempt(source, game) if source.digit(2) else None
    if not _SEED.fullmatch(seed) or not source.is_exhausted():
        raise _damaged()
    return RunRecord(game, seed, attempt, rival)


def _write_attempt(out: DigitWriter, attempt: RunAttempt) -> None:
    out.text(checked_name(attempt.name))
    out.digit(len(attempt.moves) - 1, MOST_PUZZLES + 1)
    for moves in attempt.moves:
        out.number(len(moves))
        for move in moves:
            for row, column in cells_of(move):
                out.digit(row - 1, _LONGEST_SIDE)
                out.digit(column - 1, _LONGEST_SIDE)


def _read_attempt(source: DigitReader, game: str) -> RunAttempt:
    def cell() -> Cell:
        return Cell(source.digit(_LONGEST_SIDE) + 1, source.digit(_LONGEST_SIDE) + 1)

    def moves() -> tuple[Move, ...]:
        if (count := source.number()) > _LONGEST_SIDE**2:
            raise _damaged()
        return tuple(
            move_of([cell() for _cell in range(GAMES[game].cells_per_move)]) for _move in range(count)
        )

    name = checked_name(source.text())
    return RunAttempt(tuple(moves() for _puzzle in range(source.digit(MOST_PUZZLES + 1) + 1)), name)


def _damaged() -> MalformedError:
    return MalformedError(_("this link doesn't hold a run of Rush"))
