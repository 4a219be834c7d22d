"""Checking a puzzle's claim to be a daily or a level. Anyone can write such a claim into a link."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial

from pygrid.deal import Dealing, dealing
from pygrid.deal.daily import could_be_daily
from pygrid.errors import MalformedError
from pygrid.games.record import Puzzle, Record
from pygrid.play import Game, replay_record


def verify_claims(puzzle: Puzzle) -> Generator[None, None, Puzzle]:
    """Deal the daily or level that a puzzle claims to be, and return it if the rules and board match.

    Otherwise, return the puzzle without its claim. The title and the pack are kept in both cases.
    """
    if puzzle.level is None and puzzle.daily is None:
        return puzzle
    claims: list[Callable[[], Dealing]] = []
    if puzzle.level is not None:
        claims.append(partial(dealing, puzzle.rules, level=puzzle.level))
    if puzzle.daily is not None and could_be_daily(puzzle):
        claims.append(partial(dealing, puzzle.rules, daily=puzzle.daily))
    for deal_claimed in claims:
        try:
            dealt = (yield from deal_claimed()).puzzle
        except MalformedError:  # There is no such level.
            continue
        if (dealt.rules, dealt.board) == (puzzle.rules, puzzle.board):
            return replace(dealt, title=puzzle.title, pack=puzzle.pack)
    return replace(puzzle, daily=None, level=None)


def verified_game(record: Record) -> Generator[float | None, None, Game]:
    """Verify the claims of a record's puzzle, then replay the record and return the game."""
    puzzle = yield from verify_claims(record.puzzle)
    return (yield from replay_record(record._replace(puzzle=puzzle)))
