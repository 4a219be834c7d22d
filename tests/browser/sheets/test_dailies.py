"""Dailies, the calendar and streaks, across midnight and time zones."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from pygrid.play import Game
from tests.browser.player import PHONE, STILL
from tests.finished_games import daily_deal


def deal(day):
    puzzle, solution = daily_deal("blockparty", day)
    return Game(puzzle), solution


def set_clock(player, *moment):
    player.set_time(datetime(*moment))


def day_in_calendar(player, name):
    return player.page.get_by_role("radio", name=name)


def test_a_streak_survives_midnight_and_the_clocks_going_forward(new_player):
    player = new_player(timezone_id="Europe/London", **PHONE, **STILL)
    set_clock(player, 2026, 3, 28, 23, 58)
    game, (first, *rest) = deal("2026-03-28")
    player.open().press("Home", "Daily Block Party…").shows(game)
    player.tap(first)

    set_clock(player, 2026, 3, 29, 0, 2)
    player.reload().tap(*rest)
    expect(player.result).to_contain_text("1-day streak")
    assert [result["begun"] for result in player.results()] == ["2026-03-28"]

    # The 29th had 23 hours, so this is already the 30th.
    set_clock(player, 2026, 3, 29, 23, 30)
    expect(player.press("Home").home).to_contain_text("Missed yesterday? Play it today.")
    player.press("Calendar")
    expect(day_in_calendar(player, "Monday 30 March")).to_be_checked()
    expect(day_in_calendar(player, "Tuesday 31 March")).to_be_disabled()
    expect(day_in_calendar(player, "Saturday 28 March, 1 played")).to_be_enabled()
    player.audit()
    day_in_calendar(player, "Monday 30 March").press("ArrowLeft")
    expect(player.page.get_by_role("heading", name="Sunday 29 March")).to_be_visible()
    game, solution = deal("2026-03-29")
    player.press("Daily Block Party…").shows(game)
    game.play_all(solution)
    expect(player.tap(*solution).result).to_contain_text("2-day streak")

    player.audit().press("Send result")
    *message, address = player.page.get_by_role("textbox", name="Result").input_value().splitlines()
    assert message[0] == "pygrid · Daily Block Party, 29 Mar 2026"
    assert message[1].lstrip("⭐ ") == f"{game.score:,} points · Cleared · First try"
    assert message[-2:] == ["🔥 2 days in a row", f"Can you beat {game.score:,} at Block Party?"]
    assert address == player.site + game.challenge()

    player.audit().press("Close", "Home", "Calendar")
    day_in_calendar(player, "Monday 30 March").press("ArrowUp")
    expect(player.page.get_by_role("heading", name="Monday 23 March")).to_be_visible()
    expect(day_in_calendar(player, "Monday 23 March")).to_be_focused()
    expect(player.press("Daily Block Party…").page.locator("#subtitle")).to_have_text("Daily, 23 Mar")
    expect(player.tap(*deal("2026-03-23")[1]).result).to_contain_text("doesn't count towards your streak")


@pytest.mark.cold
def test_one_moment_has_two_dailies_and_travel_keeps_the_streak(new_player):
    east = new_player(timezone_id="Pacific/Auckland", color_scheme="dark", **STILL)
    set_clock(east, 2026, 6, 30, 20)
    game, solution = deal("2026-07-01")
    east.open().press("Home", "Daily Block Party…").shows(game)
    game.play_all(solution)
    expect(east.click(*solution).result).to_contain_text("1-day streak")
    east.audit().press("Home")
    expect(east.button("Daily Block Party: Done", exact=False)).to_contain_text(f"{game.score:,} points")
    east.audit().press("Calendar")
    expect(day_in_calendar(east, "Wednesday 1 July, 1 played")).to_be_checked()
    expect(east.audit().press("Previous month").page.get_by_role("heading", name="June 2026")).to_be_visible()

    luggage = east.page.context.storage_state(indexed_db=True)
    west = new_player(timezone_id="America/Los_Angeles", storage_state=luggage, **STILL)
    set_clock(west, 2026, 6, 30, 20)
    expect(west.open().home).to_contain_text("1-day streak")
    game, solution = deal("2026-06-30")
    west.audit().press("Daily Block Party: Not played").shows(game)
    expect(west.click(*solution).result).to_contain_text("2-day streak")


@pytest.mark.cold
def test_a_sheet_opens_before_python_and_fills_in_without_moving(new_player):
    player = new_player(**PHONE, **STILL)
    with player.python_held_back():
        player.page.goto(player.site)
        for name in "Home", "More games":
            player.button(name).click()
        expect(player.button("Mini", exact=False)).to_be_visible()
        player.page.evaluate("() => document.fonts.ready")
        cards = player.page.locator("dialog .card:visible")
        before = [card.bounding_box() for card in cards.all()]
        assert player.page.locator("html").get_attribute("data-state") == "loading"

    player.settle()
    assert [card.bounding_box() for card in cards.all()] == before


@pytest.mark.parametrize(("locale", "initials"), [("en-GB", "MTWTFSS"), ("en-US", "SMTWTFS")])
def test_the_week_starts_on_the_usual_day_of_the_players_country(new_player, locale, initials):
    player = new_player(locale=locale, **STILL).set_time(datetime(2026, 3, 30)).open()
    weekdays = player.press("Home", "Calendar").sheet.locator(".weekdays span")
    expect(weekdays).to_have_text(list(initials))
    monday = day_in_calendar(player, "Monday 30 March").bounding_box()
    heading = weekdays.nth(initials.index("M")).bounding_box()
    assert heading["x"] < monday["x"] + monday["width"] / 2 < heading["x"] + heading["width"]
