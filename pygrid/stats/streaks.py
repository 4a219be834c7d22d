"""Dailies and streaks. Streaks count calendar dates, not hours, so daylight saving can't affect them."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pygrid.session import index, store
from pygrid.session.index_rows import DayRow, day_row
from pygrid.session.schema import SavedPuzzle

# A daily may be begun this many days late and still count. Crossing the date line skips or repeats a date,
# and a friend in another time zone may send tomorrow's daily.
GRACE_DAYS = 1

_PAGE_SIZE = 100


class Streak(NamedTuple):
    current: int
    longest: int
    needs_yesterday: bool  # the last run will end unless yesterday's daily is begun today


def is_on_time(day: DayRow) -> bool:
    """Return whether a daily has a result that was begun early enough to count for the streak."""
    return day["lateness"] is not None and day["lateness"] <= GRACE_DAYS


def streak(days: Iterable[DayRow], today: date) -> Streak:
    """Return the current and the longest streak that these dailies make."""
    runs: dict[int, int] = {}  # for each day that counts, the length of the run up to it
    for number in sorted({_ordinal(day) for day in days if is_on_time(day)}):
        runs[number] = runs.get(number - 1, 0) + 1
    now = today.toordinal()
    # A run continues while the daily after it can still be begun on time. Playing tomorrow's daily early
    # never shortens the current streak.
    alive = (runs.get(number, 0) for number in range(now, now - GRACE_DAYS - 2, -1))
    current = max(next(filter(None, alive), 0), runs.get(now + GRACE_DAYS, 0))
    return Streak(current, max(runs.values(), default=0), now - 1 not in runs and now - 2 in runs)


async def days_played(since: date = date.min, today: date | None = None) -> list[DayRow]:
    """Return the dailies that have been played, latest first.

    The list goes back at least to `since`. If `today` is given, it also covers the whole current streak.
    """
    days, after = list[DayRow](), ""
    while True:
        [page] = await index.look_up(store.key_range("day/", _PAGE_SIZE, after))
        days += index.values(page)
        streak_start = (
            today.toordinal() - streak(days, today).current - GRACE_DAYS - 2 if today else since.toordinal()
        )
        if len(page) < _PAGE_SIZE or _ordinal(days[-1]) < min(streak_start, since.toordinal()):
            return days
        after = page[-1]["key"]


async def streak_on(today: date) -> Streak:
    """Read the recent dailies and return the streak. Its `longest` covers only the dailies that were read."""
    return streak(await days_played(today, today), today)


def counts_for_streak(puzzle: SavedPuzzle) -> bool:
    """Return whether the puzzle is a daily with a result that was begun on time."""
    day = day_row(puzzle)
    return day is not None and is_on_time(day)


def _ordinal(day: DayRow) -> int:
    return date.fromisoformat(day["day"]).toordinal()
