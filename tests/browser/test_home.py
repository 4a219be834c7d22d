"""Home: what is one tap away, when the bare address opens it, and that it is up to date."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from pygrid.deal.first_board import first_board
from pygrid.deal.levels import level
from pygrid.play import Game
from tests.browser.player import PHONE, STILL
from tests.browser.sheets.test_statistics import backup_of, import_file
from tests.finished_games import daily_deal, solved_level

DAY = "2026-03-30"


@pytest.fixture
def player(new_player):
    return new_player(**PHONE, **STILL).set_time(datetime.fromisoformat(DAY))


def next_visit(player):
    """Close the tab, and open the bare address in another."""
    later = player.new_tab()
    player.page.close()
    return later.open()


def test_a_daily_and_the_next_level_are_one_tap_away(player):
    player.open().press("Home", "Daily Block Party: Not played").is_on("game")
    player.shows(Game(daily_deal("blockparty", DAY).puzzle))
    player.press("Home", "SameGame Level 1…").is_on("game").shows(Game(level("samegame", 1).puzzle))


def test_the_bare_address_opens_the_guided_board_a_game_in_progress_or_else_home(player):
    player.open().is_on("game").shows(Game(first_board().puzzle))
    puzzle, (first, *rest) = level("samegame", 1)[:2]
    player.press("Home", "SameGame Level 1…").click(first).shows(Game(puzzle, [first]))
    player = next_visit(player.press("Home")).is_on("game")
    player.shows(Game(puzzle, [first]))
    player = next_visit(player.click(*rest)).is_on("home")
    expect(player.button("SameGame Level 2", exact=False)).to_be_visible()

    # Without the cache, the page can't know this until Python has looked at the saved games.
    later = player.new_tab()
    later.page.add_init_script("localStorage.clear()")
    player.page.close()
    later.open().is_on("home")


def test_home_follows_a_result_a_deletion_and_an_import(player):
    def next_level_is(number):
        expect(player.button(f"Block Party Level {number}", exact=False)).to_be_visible()

    player.open().press("Home", "Block Party Level 1…").click(*solved_level(1).moves).press("Home")
    next_level_is(2)
    player.press("Menu", "Statistics…", "Finished games…", "Delete Block Party…", "Delete", "Close")
    next_level_is(1)
    import_file(player.press("Menu", "Statistics…"), backup_of([solved_level(1), solved_level(2)]).encode())
    player.press("OK", "Close")
    next_level_is(3)


@pytest.mark.cold
def test_home_is_drawn_from_the_last_visit_and_a_tap_waits_for_python(player):
    player.open().press("Home", "Block Party Level 1…").click(*solved_level(1).moves)
    player.page.wait_for_function("() => localStorage['pygrid:frame:screen']?.includes('Level 2')")
    later = player.new_tab()
    with later.python_held_back():
        later.page.goto(later.site)
        expect(later.home).to_contain_text("Daily puzzles, 30 Mar")
        later.button("Block Party Level 2", exact=False).tap()
        later.is_on("game").says("Still loading")
    later.settle().is_on("game").shows(Game(level("blockparty", 2).puzzle))
