"""What the result card needs to know besides the game itself, such as the streak and the previous best."""

from datetime import date
from typing import NamedTuple

from pygrid.errors import StorageError
from pygrid.formats.link import read_link_or_pack
from pygrid.games.record import Record
from pygrid.modes import DealRequest, mode_named
from pygrid.session import lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.transaction import Transaction
from pygrid.stats import streaks, tallies


class ResultContext(NamedTuple):
    beaten_best: int | None = None  # the best score that this result has beaten, if any
    streak: streaks.Streak | None = None  # only for a daily that counts for the streak
    next_daily: DealRequest | None = None
    lesson: DealRequest | None = None  # a level that a newcomer should play before the next daily
    today: date = date.min
    minutes_left: int = 0  # until the end of today
    storage_failed: bool = False  # the player's other games couldn't be read
    is_answer: bool = False  # a friend has answered a challenge with this game


async def load_result_context(
    current: OpenGame, address: str, today: date, minutes_left: int
) -> ResultContext:
    """Look up how a finished game relates to the player's other games.

    If storage can't be read, the result card claims no best, no streak and no first try.
    """
    context = ResultContext(today=today, minutes_left=minutes_left, is_answer=_is_answer(current, address))
    try:
        await Transaction().puzzle(current.puzzle["key"])  # This fails if storage can't be read.
        next_daily = await lookup.next_daily(str(today)) if current.game.puzzle.daily else None
        return context._replace(
            beaten_best=await tallies.beaten_best(current.saved),
            streak=await streaks.streak_on(today) if streaks.counts_for_streak(current.puzzle) else None,
            next_daily=next_daily,
            lesson=next_daily and await lookup.lesson_before(mode_named(next_daily["mode"]).game),
        )
    except StorageError:
        return context._replace(storage_failed=True)


def _is_answer(current: OpenGame, address: str) -> bool:
    """Return whether the link in the address bar is a friend's answer to a challenge with this game.

    An answer holds the challenger's game, with the friend's game as its rival.
    """
    sent = read_link_or_pack(address) if address else None
    return isinstance(sent, Record) and sent.rival is not None and sent.attempt.moves == current.game.moves
