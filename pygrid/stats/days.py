"""Dailies and streaks. They count calendar dates and never hours, so daylight saving can't touch them."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pygrid.session import index, store
from pygrid.session.index_rows import DayRow, day_row
from pygrid.session.schema import SavedPuzzle

# Crossing the date line skips a date or repeats one, and a friend's link may come from tomorrow.
GRACE_DAYS = 1

_PAGE = 100


class Streak(NamedTuple):
    current: int
    longest: int
    needs_yesterday: bool  # the last run will end unless yesterday's daily is begun today


def is_on_time(day: DayRow) -> bool:
    return day["lateness"] is not None and day["lateness"] <= GRACE_DAYS


def streak(days: Iterable[DayRow], today: date) -> Streak:
    runs: dict[int, int] = {}  # for each day that counts, the length of the run up to it
    for number in sorted({_number(day) for day in days if is_on_time(day)}):
        runs[number] = runs.get(number - 1, 0) + 1
    now = today.toordinal()
    # A run is alive for as long as the day after it can still be begun on time. Tomorrow can't shorten it.
    alive = (runs.get(number, 0) for number in range(now, now - GRACE_DAYS - 2, -1))
    current = max(next(filter(None, alive), 0), runs.get(now + GRACE_DAYS, 0))
    return Streak(current, max(runs.values(), default=0), now - 1 not in runs and now - 2 in runs)


async def days_played(since: date = date.min, today: date | None = None) -> list[DayRow]:
    """The latest first, back to a date at least; given `today`, also as far back as its streak runs."""
    days, after = list[DayRow](), ""
    while True:
        [page] = await index.look_up(store.first("day/", _PAGE, after))
        days += index.values(page)
        reach = (
            today.toordinal() - streak(days, today).current - GRACE_DAYS - 2 if today else since.toordinal()
        )
        if len(page) < _PAGE or _number(days[-1]) < min(reach, since.toordinal()):
            return days
        after = page[-1]["key"]


async def streak_on(today: date) -> Streak:
    return streak((await days_played(today, today)), today)


def counts_for_streak(puzzle: SavedPuzzle) -> bool:
    """Return whether the puzzle is a daily with a result that was begun on time."""
    day = day_row(puzzle)
    return day is not None and is_on_time(day)


def _number(day: DayRow) -> int:
    return date.fromisoformat(day["day"]).toordinal()


def month_of(day: date) -> list[date]:
    """Every date in the month."""
    first = day.replace(day=1).toordinal()
    dates = map(date.fromordinal, range(first, min(first + 30, date.max.toordinal()) + 1))
    return [other for other in dates if other.month == day.month]
