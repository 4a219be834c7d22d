"""While Python downloads, a link's board is there, the first board plays, and taps on tiles are kept."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from pygrid.board import Cell
from pygrid.deal.first_board import first_board
from pygrid.formats.link import write_link
from pygrid.games.record import Attempt, Record
from pygrid.play import Game
from tests.browser.player import PHONE, STILL, dealt, game_of

pytestmark = pytest.mark.cold

GUIDE = first_board()


def arrive(player, link=""):
    player.page.goto(player.site + link)
    expect(player.page.get_by_role("grid")).to_be_visible()
    return player


def click(player, *cells):
    for cell in cells:
        player.cell(cell).click()


def follow_guide(player, moves):
    game = Game(GUIDE.puzzle)
    for move in moves:
        expect(player.cell(move)).to_have_attribute("data-hint", "move")
        click(player, move)
        game.play(move)
        expect(player.page.locator("[data-color]")).to_have_count(game.board.remaining)
        player.shows(game)
    return game


def wait_for_error(player):
    player.page.wait_for_selector("html[data-state=error]", state="attached")


def test_a_board_needs_at_most_60_kb(site_files):
    names = re.findall(r'(?:src|href)="\./(app-[^"]+\.(?:js|css))"', site_files["index.html"].decode())
    assert len(names) >= 2
    assert sum(len(gzip.compress(site_files[name], 6)) for name in {"index.html", *names}) <= 60_000


@pytest.mark.parametrize(
    ("name", "title"), [("samegame", "SameGame"), ("blockparty", "Block Party"), ("party", "Score Attack")]
)
def test_each_games_linked_board_is_there_and_a_move_on_it_is_kept(new_player, name, title):
    player, (game, _) = new_player(**STILL), dealt(name)
    move = next(game.legal_moves())
    with player.python_held_back():
        arrive(player, game.link()).shows(game)
        expect(player.page.locator("#title")).to_have_text(title)
        expect(player.page.get_by_role("progressbar")).to_be_visible()
        click(player, *([move] if name == "samegame" else move))
        player.says("will be played")
        player.audit().shows(game)
    game.play(move)
    player.settle().shows(game)


def test_kept_touches_on_small_tiles_pop_only_what_was_tapped_twice(new_player):
    player, game = new_player(**PHONE, **STILL), game_of(f"RRGGB{'OC' * 6} YYBBP{'CO' * 6}")
    with player.python_held_back():
        arrive(player, game.link())
        for cell in (1, 3), (1, 1), (1, 2), (2, 1):
            player.cell(cell).tap()
    game.play((1, 1))
    player.settle().shows(game)
    player.says("Tap again to pop 2 tiles")


def test_a_link_with_moves_cannot_be_played_until_they_are(player):
    game = game_of("RRGG BBYY")
    start = game.copy()
    game.play((2, 1))
    with player.python_held_back():
        arrive(player, game.link()).shows(start)
        player.says("Still loading the moves")
        expect(player.page.get_by_role("grid")).to_have_attribute("aria-disabled", "true")
        player.page.mouse.click(*player.centre((1, 3)))
    player.settle().shows(game)
    expect(player.page.get_by_role("grid")).not_to_have_attribute("aria-disabled", "true")


def test_taps_on_no_tile_or_on_a_board_that_has_moved_on_are_not_played(new_player):
    player, game = new_player(**STILL), game_of("RRGG BBYY")
    link = game.link()
    game.play((2, 1))
    # Not until the reload, since this page may yet keep another frame.
    player.open(link).click((2, 1)).page.add_init_script("localStorage.clear(); sessionStorage.clear()")
    with player.python_held_back():
        player.page.reload()
        click(player, (1, 3))
    player.settle().shows(game)
    player.says("your tap wasn't played")

    # With a space in it, only Python can read the link, and so the board is empty meanwhile.
    player = new_player(**STILL)
    with player.python_held_back():
        player.page.goto(f"{player.site}{link[:9]}%20{link[9:]}")
        player.page.locator("#board").click()
    player.settle().shows(Game.from_link(link))


def test_python_has_the_last_word_and_a_refused_link_shows_only_the_error(new_player):
    game = game_of("RRGB")
    illegal = write_link(Record(game.puzzle, Attempt((Cell(1, 4),))))
    for link, error in (game.link()[:-3], "cut short"), (illegal, "touches none"):
        player = new_player()
        player.page.goto(player.site + link)
        expect(player.page.get_by_role("alert")).to_contain_text(error)
        expect(player.status).to_be_empty()
        expect(player.page.locator("#board")).to_be_hidden()
        expect(player.page.get_by_role("progressbar")).to_be_hidden()


def test_the_first_board_is_won_without_python_and_then_saved_as_the_players(player):
    with player.python_held_back():
        game = follow_guide(arrive(player), GUIDE.solution)
        expect(player.result).to_contain_text("Cleared!")
        early = player.result.inner_text()
    player.settle().shows(game)
    expect(player.result).to_have_text(early, use_inner_text=True)
    [result] = player.results()
    assert Game.from_link(result["link"]).attempt == Attempt(GUIDE.solution)


def test_any_other_move_on_the_first_board_waits_and_says_so(player):
    with player.python_held_back():
        game = follow_guide(arrive(player), GUIDE.solution[:1])
        other = next(
            cell for cell in game.legal_moves() if GUIDE.solution[1] not in game.board.group_at(cell)
        )
        click(player, other)
        player.says("Your move will be played")
        player.shows(game)
    game.play(other)
    player.settle().shows(game)
    assert player.saved_game().moves == game.moves


def test_a_button_waits_its_turn_and_later_taps_are_not_played_blind(player):
    with player.python_held_back():
        follow_guide(arrive(player), GUIDE.solution[:1])
        player.button("Undo").click()
        player.says("Still loading. One moment")
        click(player, GUIDE.solution[1])
    player.settle().shows(Game(GUIDE.puzzle))


def test_a_return_visit_shows_the_game_and_keeps_moves(new_player):
    player = new_player(**STILL).skip_guide()
    game = player.saved_game()
    with player.python_held_back():
        player.page.reload()
        expect(player.page.get_by_role("gridcell")).to_have_count(150)
        player.shows(game)
        tops = [move for move in game.legal_moves() if move.row >= 8]
        click(player, tops[0], tops[-1])
        player.says("will be played")
    game.play_all([tops[0], tops[-1]])
    player.settle().shows(game)


@pytest.mark.parametrize("is_link", [True, False])
def test_what_was_kept_survives_a_failed_download_and_is_played_once(new_page, new_player, is_link):
    new_page.allow("net::ERR_FAILED")
    player, game = new_player(**STILL), game_of("RRGG BBYY RRGG")
    held = []
    player.page.route("**/python/**", lambda route, _request: held.append(route))
    if is_link:
        arrive(player, game.link())
    else:
        game = follow_guide(arrive(player), GUIDE.solution[:1])
    move = list(game.legal_moves())[-1]
    click(player, move)
    player.says("will be played")
    player.page.route("**/python/**", lambda route: route.abort())
    for route in held:
        route.abort()
    wait_for_error(player)
    player.page.unroute_all()
    game.play(move)
    with player.page.expect_navigation():
        player.button("Reload").click()
    player.settle().shows(game)
    player.reload().shows(game)


def test_without_storage_an_early_tap_is_still_played(player):
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    game = game_of("RRGG BBYY")
    with player.python_held_back():
        click(arrive(player, game.link()), (1, 1))
        player.says("will be played")
    game.play((1, 1))
    player.settle().shows(game)


def test_an_error_that_nothing_catches_reaches_the_player(new_page, player):
    new_page.allow("unforeseen")
    for fail in (
        "Promise.reject(new Error('unforeseen'))",
        "setTimeout(() => { throw new Error('unforeseen') })",
    ):
        player.open().page.add_script_tag(url=served_script(player, fail))
        expect(player.page.get_by_role("alert")).to_contain_text("Something went wrong")


def served_script(player, code):
    url = f"{player.site}failing-{len(code)}.js"
    player.page.route(url, lambda route: route.fulfill(body=code, content_type="text/javascript"))
    return url
