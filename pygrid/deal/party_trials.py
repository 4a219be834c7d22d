"""Party's dealer. It plays trial games, and refuses settings under which too many games end early."""

from collections.abc import Callable, Generator
from functools import partial
from typing import cast

from pygrid.analysis.blockparty import random_chain_move
from pygrid.analysis.coach import coach_for
from pygrid.deal import Dealing
from pygrid.deal.party import SIZE, deal_party
from pygrid.errors import DealError
from pygrid.games import rules_for
from pygrid.games.blockparty import MATCH3, Party
from pygrid.games.rules import MAX_MOVES
from pygrid.play import Game, play_on_copy
from pygrid.rng import Stream
from pygrid.words import _

_GAMES = 20  # The trials stop halfway if no game has failed.
_MOST_SWAPS = 400  # the limit for all the trial games together
_MOST_TILES = 30_000  # the limit on swaps times the board's tiles, so that large boards get fewer swaps
_MOST_DEALS = 20  # in search of a board on which something can pop
_TOLERATED_SHARE = 0.1  # the share of games that may end early
_KNOWN_SETTINGS = (rules_for("party"), 5), (rules_for("party", MATCH3), 6)  # the rules, and the colours


def deal_tested_party(
    rules: Party, stream: Stream, size: tuple[int, int] | None, colors: int | None
) -> Dealing:
    """Deal a Party after trial games. The settings of Score Attack and Match 3 are known to need none."""
    deal = partial(deal_party, rules, size=size, colors=colors)
    is_known = size in (None, SIZE) and (rules, colors or rules.refill.colors) in _KNOWN_SETTINGS
    return deal(stream) if is_known else _after_trials(deal(stream), deal, stream)


def _after_trials(dealing: Dealing, deal: Callable[[Stream], Dealing], stream: Stream) -> Dealing:
    """Run `dealing`, and return its deal only if trial games with the same settings pass.

    If nothing can pop on that board, deal others from `stream`.
    """
    dealt = yield from dealing
    yield from run_trials(deal, dealt.puzzle.rules.swaps or MAX_MOVES, dealt.puzzle.board.remaining)
    for _try in range(_MOST_DEALS):
        if (yield from _can_pop(Game(dealt.puzzle))):
            return dealt
        dealt = yield from deal(stream)
    raise DealError(
        _("nothing can pop with these settings: try a larger board, fewer colours or smaller groups")
    )


def _can_pop(game: Game) -> Generator[None, None, bool]:
    """Return whether the coach's first plan scores."""
    plan = yield from coach_for(game.rules).plan(game.position)
    return (yield from play_on_copy(game, plan)).score > 0


def run_trials(deal: Callable[[Stream], Dealing], length: int, cells: int) -> Generator[None, None, None]:
    """Play trial games, and raise DealError if too many of them end early.

    A full game has `length` swaps, and a full board has `cells` tiles. The trials have a fixed seed, so they
    give the same verdict whatever the player's seed is.
    """
    stream, played, failures = Stream("lasting"), 0, 0
    most = min(_GAMES * length, _MOST_SWAPS, _MOST_TILES // cells)
    while played < (most if failures else most / 2):
        game = Game((yield from deal(stream)).puzzle)
        player = partial(random_chain_move, cast("Party", game.rules))
        while played < most and game.board.remaining == cells and (move := (yield from player(game, stream))):
            yield from game.play_with_pauses(move)
            played += 1
        if (message := _early_end_message(game, cells)) and (
            failures := failures + 1
        ) > _TOLERATED_SHARE * most / length:
            raise DealError(message)


def _early_end_message(game: Game, cells: int) -> str:
    """Return advice on the settings if a trial game emptied cells or ran out of moves, or else ""."""
    if game.board.remaining < cells:
        return _(
            "with so few colours, combos often go on until the board is empty: try more colours,"
            " bigger groups or a smaller board"
        )
    if game.swaps_left and game.is_over():
        return _(
            "with these rules, games often end early because no swap is possible: try a larger board"
            " or fewer swaps, or allow swaps that pop nothing"
        )
    return ""
