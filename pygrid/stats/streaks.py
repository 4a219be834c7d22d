"""Dailies and streaks. Streaks count calendar dates, not hours, so daylight saving can't affect them."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pygrid.session import index, store
from pygrid.session.index_rows import DayRow, day_row
from pygrid.session.rush import runs
from pygrid.session.schema import SavedPuzzle

# A daily may be begun this many days late and still count. Crossing the date line skips or repeats a date,
# and a friend in another time zone may send tomorrow's daily.
GRACE_DAYS = 1

_FIRST_READ = 100  # rows; each further read is four times as long


class Streak(NamedTuple):
    current: int
    longest: int
    needs_yesterday: bool  # the last run will end unless yesterday's daily is begun today


def is_on_time(day: DayRow) -> bool:
    """Return whether a daily has a result that was begun early enough to count for the streak."""
    return day["lateness"] is not None and day["lateness"] <= GRACE_DAYS


def streak(days: Iterable[DayRow], today: date) -> Streak:
    """Return the current and the longest streak that these dailies make."""
    lengths: dict[int, int] = {}  # for each day that counts, the length of the run up to it
    for number in sorted({_ordinal(day) for day in days if is_on_time(day)}):
        lengths[number] = lengths.get(number - 1, 0) + 1
    now = today.toordinal()
    # A run continues while the daily after it can still be begun on time. Playing tomorrow's daily early
    # never shortens the current streak.
    alive = (lengths.get(number, 0) for number in range(now, now - GRACE_DAYS - 2, -1))
    current = max(next(filter(None, alive), 0), lengths.get(now + GRACE_DAYS, 0))
    return Streak(current, max(lengths.values(), default=0), now - 1 not in lengths and now - 2 in lengths)


async def days_played(since: date = date.min, today: date | None = None) -> list[DayRow]:
    """Return the dailies that have been played, latest first.

    The list goes back at least to `since`. If `today` is given, it also covers the whole current streak.
    """
    limit = _FIRST_READ
    while True:
        [dailies] = await index.look_up(store.key_range("day/", limit))
        [rushes] = await store.read_with_unsaved(store.key_range(runs.DAYS, limit))
        lists: list[list[DayRow]] = [index.values(dailies), index.values(rushes)]
        # After an import, a day's Rush may have two runs. One that was begun on time stands for both.
        by_puzzle = {(row["day"], row["game"]): row for rows in lists for row in sorted(rows, key=is_on_time)}
        days = sorted(by_puzzle.values(), key=_ordinal, reverse=True)
        streak_start = (
            today.toordinal() - streak(days, today).current - GRACE_DAYS - 2 if today else since.toordinal()
        )
        needed = min(streak_start, since.toordinal())
        if all(len(rows) < limit or _ordinal(rows[-1]) < needed for rows in lists):
            return days
        limit *= 4


async def streak_on(today: date) -> Streak:
    """Read the recent dailies and return the streak. Its `longest` covers only the dailies that were read."""
    return streak(await days_played(today, today), today)


def counts_for_streak(puzzle: SavedPuzzle) -> bool:
    """Return whether the puzzle is a daily with a result that was begun on time."""
    day = day_row(puzzle)
    return day is not None and is_on_time(day)


def _ordinal(day: DayRow) -> int:
    return date.fromisoformat(day["day"]).toordinal()
