"""Anyone can write a link that calls its board a daily or a level, so the claim is checked by dealing."""

from collections.abc import Container, Generator
from dataclasses import replace

from pygrid.deal.choice import choose_deal
from pygrid.errors import MalformedError
from pygrid.games.record import Puzzle, Record
from pygrid.play import Game, replayed_record

# A daily's possible widths and heights, and its swaps. Most false claims fail on these, without a deal.
_DAILIES: dict[str, tuple[Container[int], Container[int], int | None]] = {
    "samegame": ([8], [12], None),
    "blockparty": (range(1, 7), range(1, 8), 3),  # it is trimmed to its tiles
    "party": ([7], [9], 20),
}


def verified(puzzle: Puzzle) -> Generator[None, None, Puzzle]:
    """The daily or level that the puzzle truly is, or else the puzzle without its claim."""
    game, claims = puzzle.rules.name, []
    if puzzle.level is not None:
        claims.append(choose_deal(game, level=puzzle.level))
    if puzzle.daily is not None and _could_be_daily(puzzle):
        claims.append(choose_deal(game, daily=puzzle.daily))
    for dealing in claims:
        try:
            dealt = (yield from dealing).puzzle
        except MalformedError:  # there is no such level
            continue
        if (dealt.rules, dealt.board) == (puzzle.rules, puzzle.board):
            return replace(dealt, title=puzzle.title, pack=puzzle.pack)
    return replace(puzzle, daily=None, level=None)


def verified_game(record: Record) -> Generator[float | None, None, Game]:
    """The record replayed, on the puzzle that it truly is."""
    puzzle = yield from verified(record.puzzle)
    return (yield from replayed_record(record._replace(puzzle=puzzle)))


def _could_be_daily(puzzle: Puzzle) -> bool:
    rules, board = puzzle.rules, puzzle.board
    widths, heights, swaps = _DAILIES.get(rules.name, ((), (), None))
    return board.width in widths and board.height in heights and rules.swaps == swaps and not rules.variants
