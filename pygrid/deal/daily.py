"""One puzzle a day for each game.

A date's board must never change. Everything that decides the board is therefore written out here, or is in a
module that is frozen too, and nothing depends on a solver, a preset or a grade. To change the dailies, add a
new version that starts on a future date, and keep this version for the dates before that.

The frozen modules are samegame_builder.py, blockparty_builder.py, blockparty_filters.py and party.py here,
and also search/blockparty/planes.py and layout.py. Tests pin the boards of a whole year.
"""

from collections.abc import Callable, Container
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from pygrid.deal import Deal, Dealing, checked_deal
from pygrid.errors import MalformedError
from pygrid.games.blockparty import BlockParty, Party
from pygrid.games.record import Puzzle
from pygrid.games.refill import Refill
from pygrid.games.samegame import SameGame
from pygrid.rng import Stream

VERSION = 1


class _DailyDealer(NamedTuple):
    """A game's dealer of dailies, and the sizes and the number of swaps that its puzzles have."""

    deal: Callable[[Stream, date], Dealing]
    widths: Container[int]
    heights: Container[int]
    swaps: int | None


def deal_daily(game: str, day: date) -> Dealing:
    if game not in _DEALERS:
        raise MalformedError(f"there is no daily {game!a}: choose from {', '.join(_DEALERS)}")
    return _DEALERS[game].deal(Stream("daily", VERSION, game, day.toordinal()), day)


def could_be_daily(puzzle: Puzzle) -> bool:
    """Return whether a puzzle has a daily's size and rules. This is much quicker than dealing the daily."""
    rules, board, dealer = puzzle.rules, puzzle.board, _DEALERS.get(puzzle.rules.name)
    if dealer is None or rules.variants:
        return False
    return board.width in dealer.widths and board.height in dealer.heights and rules.swaps == dealer.swaps


def _samegame_daily(stream: Stream, day: date) -> Dealing:
    from pygrid.deal.samegame_builder import paint

    board, solution = yield from paint(stream, width=8, height=12, colors=4)
    return (yield from checked_deal(Puzzle(SameGame("standard"), board, daily=day), solution))


def _blockparty_daily(stream: Stream, day: date) -> Dealing:
    """Build three-swap puzzles until one passes both filters for puzzles that are too easy."""
    from pygrid.deal.blockparty_builder import Recipe, build
    from pygrid.deal.blockparty_filters import clears_in_two_swaps, greed_may_clear

    rules = BlockParty(swaps=3, chain=4)
    recipe = Recipe(width=6, height=7, colors=4, shapes=3, swaps=3, chains=7)
    while True:
        candidate = yield from build(stream, rules, recipe)
        if candidate is None or (yield from greed_may_clear(rules, candidate.board, 3)):
            continue
        board, solution = candidate.trimmed()
        if not (yield from clears_in_two_swaps(rules, board)):
            return (yield from checked_deal(Puzzle(rules, board, daily=day), solution))


def _party_daily(stream: Stream, day: date) -> Dealing:
    from pygrid.deal.party import deal_party

    rules = Party(swaps=20, chain=4, refill=Refill(seed=0, colors=5, shapes=3))
    puzzle, _ = yield from deal_party(rules, stream, size=(7, 9), colors=None)
    return Deal(replace(puzzle, daily=day), ())


_DEALERS = {
    "samegame": _DailyDealer(_samegame_daily, [8], [12], None),
    # Block Party's board is trimmed to its tiles, so its size varies.
    "blockparty": _DailyDealer(_blockparty_daily, range(1, 7), range(1, 8), 3),
    "party": _DailyDealer(_party_daily, [7], [9], 20),
}
