"""The Calendar sheet, which opens the daily puzzles of earlier days."""

from collections.abc import Sequence
from datetime import date, timedelta

from pygrid.formats.dates import read_date
from pygrid.modes import Daily, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import DayButton, Sheet, box, show, text
from pygrid.page.dailies import daily_card, row_of, streak_text, yesterday_button
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session.index_rows import DayRow
from pygrid.session.rush import runs
from pygrid.stats import streaks
from pygrid.words import _, date_text, several, weekday_initials


@register_sheet("calendar")
async def calendar_sheet(context: SheetContext) -> Sheet:
    """Return the calendar for the date in the context's detail. An empty or future date means today."""
    today = context.today
    chosen = min(read_date(context.detail), today) if context.detail else today
    first, *_rest, last = dates = month_of(chosen)
    played = await streaks.days_played(first, today)
    heading = box(
        "heading",
        blocks.round_button(
            _("Previous month"), "back", show("calendar", first - timedelta(1)) if first > date.min else None
        ),
        text(date_text(first, "month"), "heading"),
        blocks.round_button(
            _("Next month"), "forward", show("calendar", last + timedelta(1)) if last < today else None
        ),
    )
    initials, start = weekday_initials(), context.first_weekday
    month = blocks.Month(
        kind="month",
        label=_("Day"),
        weekdays=initials[start:] + initials[:start],
        skipped=(first.weekday() - start) % len(initials),
        days=[_day_button(day, played, today) for day in dates],
        chosen=chosen.day - 1,
    )
    cards = (daily_card(mode, row_of(mode, chosen, played), chosen) for mode in all_modes(Daily))
    rushes = (
        text(names.facts(_("Rush"), names.game_title(game), names.solved_count(solved)))
        for game, solved in runs.scores_on(chosen, played).items()
    )
    streak = streaks.streak(played, today)
    details = blocks.section(
        _("Today") if chosen == today else date_text(chosen, "weekday"),
        box("cards dailies", *cards),
        *rushes,
        yesterday_button(streak, today) or streak_text(streak),
        text(
            _(
                "Finish one daily each day to build a streak."
                " A missed day still counts if you play it the next day."
            ),
            "note",
        ),
    )
    return blocks.sheet(_("Calendar"), "calendar", heading, month, details)


def month_of(day: date) -> list[date]:
    """Return every date in the month of this day."""
    first = day.replace(day=1).toordinal()
    dates = map(date.fromordinal, range(first, min(first + 30, date.max.toordinal()) + 1))
    return [other for other in dates if other.month == day.month]


def _day_button(day: date, played: Sequence[DayRow], today: date) -> DayButton:
    """Return a day's cell in the calendar, with a dot for each daily of that day that has been finished."""
    finished = [row for row in played if row["day"] == str(day) and row["score"] is not None]
    name, counts = date_text(day, "weekday"), any(map(streaks.is_on_time, finished))
    if finished:
        name = (
            several("{day}, {count} played", len(finished), day=name)
            if counts
            else several("{day}, {count} played later", len(finished), day=name)
        )
    return {
        "number": day.day,
        "name": name,
        "dots": blocks.dots([True] * len(finished)),
        "counts": counts,
        "command": show("calendar", day) if day <= today else None,
    }
