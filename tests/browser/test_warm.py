"""A warm page reuses Python and nothing else, or one test could pass on what another left behind."""

from datetime import datetime

from playwright.sync_api import expect

from tests.browser.player import STILL, Player, game_of

GAME = game_of("RRGG BBYY")


def test_the_next_page_gets_the_same_python_and_no_trace_of_the_last_test(new_page, pool, site):
    first = Player(new_page(color_scheme="dark", **STILL), site).open(GAME.link()).click((1, 1))
    [worker] = first.page.opener().workers
    first.press("Menu", "Settings…")
    with first.page.expect_navigation():
        first.button("Deutsch").click()
    first.settle().says("Gruppen")
    pool.take_back()

    second = Player(new_page(), site).open(GAME.link())
    assert (second.page.opener().workers, second.page.workers) == ([worker], [])
    second.shows(GAME)
    second.says("Pop groups")
    expect(second.page.locator("html")).to_have_attribute("data-theme", "light")
    assert [attempt["played"] for attempt in second.attempts()] == [0]


def test_a_time_that_a_test_has_set_does_not_reach_the_next(new_player, pool):
    first = new_player().set_time(datetime(2001, 2, 3)).open()
    assert first.page.evaluate("new Date().toISOString()") == "2001-02-03T00:00:00.000Z"
    pool.take_back()
    assert new_player().open().page.evaluate("new Date().getFullYear()") > 2001


def test_a_clock_that_a_test_has_set_does_not_reach_the_next(new_page, pool):
    new_page().clock.set_fixed_time("2001-02-03T12:00:00")
    pool.take_back()
    assert new_page().evaluate("new Date().getFullYear()") > 2001
