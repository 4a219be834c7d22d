"""How a result stands among the player's others, which its panel needs beside the game itself."""

from datetime import date
from typing import NamedTuple

from pygrid.errors import StorageError
from pygrid.formats.link import read_link_or_pack
from pygrid.games.record import Record
from pygrid.modes import DealRequest
from pygrid.session import lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.transaction import Transaction
from pygrid.stats import days, tallies


class Standing(NamedTuple):
    """A result among the player's others."""

    beaten: int | None = None  # the best score before it
    streak: days.Streak | None = None  # for a daily that keeps it
    next_daily: DealRequest | None = None
    today: date = date.min
    minutes_left: int = 0  # of today
    is_offline: bool = False  # the player's other games couldn't be read
    is_answer: bool = False  # a friend has sent their game back, with this one


async def standing_of(current: OpenGame, address: str, today: date, minutes_left: int) -> Standing:
    """If storage can't be read, the result claims no best, no streak and no first try."""
    standing = Standing(today=today, minutes_left=minutes_left, is_answer=_is_answer(current, address))
    try:
        await Transaction().puzzle(current.puzzle["key"])  # This fails if storage can't be read.
        return standing._replace(
            beaten=await tallies.beaten_best(current.saved),
            streak=await days.streak_on(today) if days.counts_for_streak(current.puzzle) else None,
            next_daily=await lookup.next_daily(str(today)) if current.game.puzzle.daily else None,
        )
    except StorageError:
        return standing._replace(is_offline=True)


def _is_answer(current: OpenGame, address: str) -> bool:
    """An answer is the challenge sent back: the challenger's game, with the friend's as its rival."""
    sent = read_link_or_pack(address) if address else None
    return isinstance(sent, Record) and sent.rival is not None and sent.attempt.moves == current.game.moves
