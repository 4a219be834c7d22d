"""The Back buttons, and the browser's Back, Forward and Reload, on every screen and sheet."""

import json

import pytest
from playwright.sync_api import expect

import pygrid
from tests.browser.game.test_coach import LISTEN_TO_REQUESTS, requests_until
from tests.browser.player import HIDE, STILL, game_of

FIRST, SECOND = game_of("RRGGBB"), game_of("YYPPOO")


@pytest.fixture
def player(new_player):
    return new_player(**STILL)


def is_at(player, screen, sheet=None):
    player.is_on(screen)
    if sheet:
        expect(player.sheet).to_have_accessible_name(sheet)
    else:
        expect(player.sheet).to_have_count(0)
    return player.settle()


def walk(player, step, *places):
    for place in places:
        step()
        is_at(player, *place)


def test_the_browsers_back_closes_the_review(player):
    player.open().go_home().open(game_of("YYRGGRR").link()).click((1, 6), (1, 1), (1, 2))
    entries = player.page.evaluate("history.state.trail.length")
    player.open_review().press("Menu").page.go_back()
    expect(is_at(player, "game").review).to_be_visible()
    player.page.go_back()
    expect(player.result).to_be_visible()
    player.open_review().press("Close review")
    expect(player.result).to_be_visible()
    assert player.settle().page.evaluate("history.state.trail.length") == entries


def test_the_browsers_back_and_forward_go_through_home_the_game_and_its_sheets(player):
    game = player.start().play_one()
    player.press("Menu", "Statistics…", "Finished games…")
    places = [("home",), ("game",), ("game", "Menu"), ("game", "Statistics"), ("game", "Finished games")]
    is_at(player, *places[-1])
    walk(player, player.page.go_back, *places[-2::-1])
    walk(player, player.page.go_forward, *places[1:])
    walk(player, lambda: player.press("Back"), *places[3:1:-1])
    expect(player.button("Back")).to_have_count(0)
    player.press("Settings…").page.keyboard.press("Escape")
    is_at(player, "game").shows(game)
    walk(player, player.page.go_back, ("home",))


def test_back_leads_from_a_drawn_puzzle_to_the_workshop_and_then_to_home(player):
    is_at(player.open().press("Home", "Menu", "Workshop…"), "workshop")
    for column in 1, 2:
        player.page.locator(f'.workshop [data-row="1"][data-col="{column}"]').click()
    is_at(player.settle().press("Play"), "game")
    walk(player, player.page.go_back, ("workshop",), ("home",))
    walk(player, player.page.go_forward, ("workshop",))
    is_at(player.press("Back"), "home")


def test_a_reload_stays_on_its_screen_without_its_sheets(player):
    board = player.start().board
    assert is_at(player.press("Menu", "Settings…").reload(), "game").board == board
    is_at(player.press("Menu", "Workshop…"), "workshop")
    is_at(player.reload(), "workshop")
    assert is_at(player.press("Back"), "game").board == board
    player.play_one()
    walk(player, player.page.go_back, ("home",))
    is_at(player.press("More games").reload(), "home")


def test_a_pasted_link_can_be_left_by_back_and_moves_add_no_entries(player):
    player.open(FIRST.link()).press("Menu")
    is_at(player.open(SECOND.link()), "game").shows(SECOND)
    entries = player.page.evaluate("history.length")
    moved = player.play_one()
    assert player.press("Undo", "Redo").page.evaluate("history.length") == entries
    walk(player, player.page.go_back, ("game", "Menu"), ("game",))
    player.shows(FIRST)
    walk(player, player.page.go_forward, ("game", "Menu"), ("game",))
    player.shows(moved)

    is_at(player.press("Home").open(FIRST.link()), "game").shows(FIRST)
    walk(player, player.page.go_back, ("home",))
    expect(player.page).to_have_url(player.site)


def test_home_ends_a_review(player):
    game = pygrid.new(preset="pocket", seed="left")
    while not game.is_over():
        game.play(next(game.legal_moves()))
    player.open(game.link()).idle().page.evaluate(LISTEN_TO_REQUESTS)
    expect(player.press("Review").review).to_contain_text("cost")
    player.page.evaluate(HIDE, True)  # The search pauses, so it is still unfinished when Home opens.
    *_, latest = map(json.loads, requests_until(player, "paused"))
    player.press("Home").page.evaluate(HIDE, False)
    player.page.wait_for_function("() => requests.some((request) => request.includes('cancel'))")
    requests = map(json.loads, player.page.evaluate("requests"))
    assert [request["op"] for request in requests if request.get("job") == latest["job"]] == ["cancel"]
    assert player.page.locator("#panel").get_attribute("data-testid") is None
