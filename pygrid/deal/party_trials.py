"""Party's dealer. It plays trial games, and refuses settings under which too many games end early."""

from collections.abc import Callable, Generator
from functools import partial

from pygrid.analysis.coach import coach_for
from pygrid.deal import Dealing
from pygrid.deal.party import SIZE, deal_party
from pygrid.errors import DealError
from pygrid.games import GAMES
from pygrid.games.blockparty import Party
from pygrid.games.rules import MAX_MOVES
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.words import _

_GAMES = 20  # or half as many, if none of those fails
_MOST_SWAPS = 400  # in all the games together
_MOST_TILES = 30_000  # the board's, counted again for each of those swaps
_TOLERATED = 0.1  # the share of games that may end early


def deal_tested_party(
    rules: Party, stream: Stream, size: tuple[int, int] | None, colors: int | None
) -> Dealing:
    """Deal a Party after trial games. The default settings are known to work, so they skip the trials."""
    deal = partial(deal_party, rules, size=size, colors=colors)
    is_usual = rules == GAMES["party"] and size in (None, SIZE) and colors in (None, rules.refill.colors)
    return deal(stream) if is_usual else _after_trials(deal(stream), deal)


def _after_trials(dealing: Dealing, deal: Callable[[Stream], Dealing]) -> Dealing:
    dealt = yield from dealing
    yield from try_out(deal, dealt.puzzle.rules.swaps or MAX_MOVES, dealt.puzzle.board.remaining)
    return dealt


def try_out(deal: Callable[[Stream], Dealing], length: int, cells: int) -> Generator[None, None, None]:
    """Raise DealError if too many games don't last. The trials are the same whatever the player's seed."""
    stream, played, failures = Stream("lasting"), 0, 0
    most = min(_GAMES * length, _MOST_SWAPS, _MOST_TILES // cells)
    while played < (most if failures else most / 2):
        game = Game((yield from deal(stream)).puzzle)
        player = coach_for(game.rules).learner(game)
        while played < most and game.board.remaining == cells and (move := (yield from player(game, stream))):
            yield from game.making(move)
            played += 1
        if (fault := _fault(game, cells)) and (failures := failures + 1) > _TOLERATED * most / length:
            raise DealError(fault)


def _fault(game: Game, cells: int) -> str:
    if game.board.remaining < cells:
        return _(
            "with so few colours, cascades too often run on until the board is empty:"
            " try more colours, longer chains or a smaller board"
        )
    if game.swaps_left and game.is_over():
        return _(
            "under these rules, games too often end early with no swap to make:"
            " try a larger board, fewer swaps, or swaps that need not make a chain"
        )
    return ""
