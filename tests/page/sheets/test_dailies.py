"""Dailies, streaks and the calendar."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.page.sheets.calendar import month_of
from pygrid.session.index_rows import DayRow
from pygrid.stats.streaks import streak
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.page.helpers import TODAY, daily_won, heading, modes, visit

pytestmark = pytest.mark.usefixtures("brief")


def test_the_bare_address_resumes_a_daily_in_progress_and_otherwise_opens_home():
    tab = Tab().start("samegame/daily").play_out()
    assert heading(tab.open(reloaded=True)) == "SameGame, Daily, 30 Mar"
    assert not tab.frame["opensHome"]
    assert "Next puzzle in 5 h" in words_in(tab.result())
    assert visit(tab).frame["opensHome"]
    tab = visit(tab, 1)
    assert tab.frame["opensHome"]
    assert heading(tab.do(**tab.home_buttons()["Daily SameGame: Not played"])) == "SameGame, Daily, 31 Mar"
    later = visit(tab.play(next(tab.game.legal_moves())), 1)
    assert (later.attempt["id"], later.frame["opensHome"]) == (tab.attempt["id"], False)


def test_a_tab_left_open_overnight_offers_todays_once():
    tab = Tab().start("samegame/daily").play_out()
    today = tab.home_buttons()["Daily Block Party: Not played"]
    assert tab.do("refresh").frame["offer"] is None
    tab.today += timedelta(1)
    [offer] = tab.do("refresh").frame["offer"]["offers"]
    assert tab.do("refresh").frame["offer"] is None
    assert heading(tab.do(**offer["command"])) == "SameGame, Daily, 31 Mar"
    assert heading(tab.do(**today)) == "Block Party, Daily, 31 Mar"


def test_yesterdays_daily_has_a_button_until_it_is_played():
    tab = Tab().start("samegame/daily").play_out()
    tab.today += timedelta(2)
    label = "Missed yesterday? Play it today."
    assert buttons_in(tab.sheet("calendar"))[label] == tab.home_buttons()[label]
    assert label in buttons_in(tab.start("samegame/daily").play_out().result())
    tab.do(**tab.home_buttons()[label])
    assert heading(tab) == "SameGame, Daily, 31 Mar"
    assert "yesterday" not in str([tab.play_out().result(), tab.home(), tab.sheet("calendar")])
    assert "3-day streak" in words_in(tab.home()["blocks"])


def dailies(*days_ago, late=0):
    return [
        DayRow(day=str(TODAY - timedelta(ago)), game="samegame", score=1, cleared=True, lateness=late)
        for ago in days_ago
    ]


@pytest.mark.parametrize(
    ("days", "current", "longest", "needs_yesterday"),
    [
        ([], 0, 0, False),
        (dailies(0, 1, 2), 3, 3, False),  # the clocks went forward yesterday, in Europe
        (dailies(1, 2), 2, 2, False),  # today's is still to come
        (dailies(2, 3), 2, 2, True),  # flew over the date line, and never had a yesterday
        (dailies(2, 3, 0), 1, 2, True),
        (dailies(2, 3, 0) + dailies(1, late=1), 4, 4, False),
        (dailies(-1, 0, 1), 3, 3, False),  # flew the other way, having played tomorrow's
        (dailies(-1, 1, 2, 3), 3, 3, False),  # a friend sent tomorrow's before today's was played
        (dailies(3, 4, 5), 0, 3, False),
        (dailies(0, 1, 3) + dailies(2, late=2), 2, 2, False),
        (dailies(0, late=None), 0, 0, False),
    ],
)
def test_streaks(days, current, longest, needs_yesterday):
    assert streak(days, TODAY) == (current, longest, needs_yesterday)


def test_a_streak_longer_than_a_page_of_the_index(monkeypatch):
    monkeypatch.setattr("pygrid.stats.streaks._FIRST_READ", 2)
    tab = Tab()
    for ago in reversed(range(5)):
        tab.today = TODAY - timedelta(ago)
        tab.start("samegame/daily").play_out()
    assert "5-day streak" in words_in(tab.home()["blocks"])


def test_the_calendar_marks_results_and_offers_no_future():
    tab = daily_won(daily_won(Tab(), TODAY), TODAY - timedelta(9))
    sheet = tab.sheet("calendar", "2027-01-01")
    [month] = blocks_in(sheet, "month")
    assert (month["skipped"], month["chosen"], buttons_in(sheet)["Next month"]) == (6, 29, None)
    assert [day["number"] for day in month["days"] if not day["command"]] == [31]
    assert {day["name"]: day["counts"] for day in month["days"] if day["dots"]["lit"]} == {
        "Saturday 21 March, 1 played later": False,
        "Monday 30 March, 1 played": True,
    }
    assert buttons_in(tab.sheet("calendar", "0001-01-09"))["Previous month"] is None
    assert any("21 Mar 2026" in name for name in buttons_in(modes(tab)["Block Party Daily"]))


@pytest.mark.parametrize(
    ("first_weekday", "initials", "skipped"), [(0, "MTWTFSS", 6), (5, "SSMTWTF", 1), (6, "SMTWTFS", 0)]
)
def test_the_calendars_weeks_start_on_the_players_first_weekday(first_weekday, initials, skipped):
    sheet = Tab().ask(
        "sheets.show", sheet="calendar", detail="", today=str(TODAY), first_weekday=first_weekday
    )
    [month] = blocks_in(sheet, "month")  # 1 March 2026 is a Sunday.
    assert ("".join(month["weekdays"]), month["skipped"]) == (initials, skipped)


@given(st.dates())
def test_a_month_is_whole(day):
    first, *_, last = month = month_of(day)
    assert day in month
    assert (first.day, last.day) == (1, len(month))
    assert last == date.max or (last + timedelta(1)).day == 1
