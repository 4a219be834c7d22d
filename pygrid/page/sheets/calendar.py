"""The Calendar sheet, which opens the daily puzzles of earlier days."""

from collections.abc import Sequence
from datetime import date, timedelta

from pygrid.formats.dates import read_date
from pygrid.page import blocks
from pygrid.page.blocks import DayButton, Sheet, box, show, text
from pygrid.page.sheets import Context, register_sheet
from pygrid.page.sheets.today import daily_cards, is_won, streak_line
from pygrid.session.index_rows import DayRow
from pygrid.stats import days
from pygrid.words import _, date_text, several, weekday_initials


@register_sheet("calendar")
async def calendar(context: Context) -> Sheet:
    """The month of the chosen day, which is never in the future."""
    today = context.today
    chosen = min(read_date(context.detail), today) if context.detail else today
    first, *_rest, last = dates = days.month_of(chosen)
    played = await days.days_played(first, today)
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
    month = blocks.Month(
        kind="month",
        label=_("Day"),
        weekdays=weekday_initials(),
        skipped=first.weekday(),
        days=[_day_button(day, played, today) for day in dates],
        chosen=chosen.day - 1,
    )
    details = blocks.section(
        _("Today") if chosen == today else date_text(chosen, "weekday"),
        daily_cards(context, chosen, played, "dailies"),
        streak_line(days.streak(played, today), today, context.puzzle),
        text(_("Any daily keeps the streak, if you begin it on its day or the next."), "note"),
    )
    return blocks.sheet(_("Calendar"), "calendar", heading, month, details)


def _day_button(day: date, played: Sequence[DayRow], today: date) -> DayButton:
    finished = [one for one in played if one["day"] == str(day) and one["score"] is not None]
    name, counts = date_text(day, "weekday"), any(map(days.is_on_time, finished))
    if finished:
        name = (
            several("{day}, {count} played", len(finished), day=name)
            if counts
            else several("{day}, {count} played later", len(finished), day=name)
        )
    return {
        "number": day.day,
        "name": name,
        "dots": blocks.dots([is_won(one) for one in finished]),
        "counts": counts,
        "command": show("calendar", day) if day <= today else None,
    }
