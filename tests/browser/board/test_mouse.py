"""Both games from start to finish, by real clicks."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from pygrid.deal import PRESETS
from pygrid.deal.first_board import first_board
from tests.browser.player import PHONE, STILL, dealt, game_of


def pygrid(*arguments):
    command = [sys.executable, "-m", "pygrid", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("game", ["samegame", "blockparty"])
def test_the_command_lines_solution_clears_its_link(new_player, game):
    deal = pygrid("new", game, "--seed", "clicks")
    player = new_player(**STILL).open(deal["link"])
    assert player.board == deal["board"]
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.click(*deal["solution"])
    assert player.score == pygrid("show", deal["link"], "--moves", json.dumps(deal["solution"]))["score"]
    expect(player.page.locator("[data-color]")).to_have_count(0)
    expect(player.result).to_contain_text("Cleared!")
    expect(player.result).not_to_contain_text("With")


def test_a_whole_party(new_player):
    game, _ = dealt("party")
    player = new_player(**STILL).open(game.link())
    while not game.is_over():
        chaining = game.rules.varied(["must-chain"]).moves(game.position)
        move = next(chaining, None) or next(game.legal_moves())
        game.play(move)
        player.click(move).shows(game)
        if len(game.moves) == 3:
            player.press("Undo", "Redo").reload().shows(game)
    assert (len(game.moves), game.board.remaining) == (20, 63)
    expect(player.result).to_contain_text(re.compile("^(Out of swaps|[A-Za-z]+ stars?!)"))
    expect(player.result).to_contain_text(re.compile("[Cc]oach's best"))
    expect(player.page.locator("#target")).to_have_text("points")


def test_hovering_shows_a_group_and_its_points_without_asking_python(player):
    player.open(game_of("RRRG RRGG").link())
    player.page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
    for cell, points in ((1, 1), "+9"), ((2, 4), "+1"):
        player.cell(cell).hover()
        expect(player.page.locator(".label")).to_have_text(points)
    expect(player.page.locator(".lifted .body")).to_have_class("body green")


def test_picking_shows_partners_and_waves_play_one_after_another(player):
    player.open(game_of("..GG.. RRRGRG", "..SS.. SSOOOT", swaps=1).link())
    expect(player.page.locator("#swaps")).to_have_text("1 swap left")
    player.click((1, 4))
    partners = player.page.get_by_role("gridcell", name="can swap")
    assert [cell.get_attribute("data-col") for cell in partners.all()] == ["3", "5"]
    expect(player.cell((1, 4))).to_have_attribute("data-shape", "O")
    player.page.evaluate("""() => {
        window.seen = [];
        const note = ({ addedNodes: [node] }) => node?.textContent && seen.push(node.textContent);
        new MutationObserver((changes) => changes.forEach(note)).observe(layers, { childList: true });
    }""")
    player.click((1, 5))
    assert player.page.evaluate("seen") == ["+40", "Combo ×2 +80"]
    assert player.score == 1120


def test_every_preset_and_a_custom_size(new_player):
    player = new_player(**STILL).open()
    for name, width, height, colors in PRESETS.values():
        rows = player.free_play(f"{name} {width * height} tiles…").board
        assert (len(rows[0]), len(rows), len(set("".join(rows)))) == (width, height, colors)

    player.free_play("Custom…")
    for field, value in ("Width", "1"), ("Height", "3"), ("Colours", "2"):
        player.page.get_by_role("spinbutton", name=field).fill(value)
    player.press("Start game")
    expect(player.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("too small")
    player.page.get_by_role("spinbutton", name="Width").fill("5")
    expect(player.sheet).not_to_contain_text("too small")
    for game in "Score Attack", "SameGame":
        player.page.get_by_role("radio", name=game, exact=True).check()
    player.page.get_by_text("Rules", exact=True).click()
    player.page.get_by_role("radio", name="one point for each tile").check()
    before = len(player.attempts())
    player.button("Start game").dblclick()
    expect(player.page.get_by_role("gridcell")).to_have_count(15)
    first = player.settle().saved_game()
    assert (len(player.attempts()), first.moves) == (before + 1, ())
    second = player.press("New game").saved_game()
    assert (second.board.width, second.rules.scoring) == (5, "klickety")
    assert first.rules == second.rules


def test_undo_takes_back_moves_restart_and_new_game(new_player):
    player = new_player(**STILL).start()
    entries = player.page.evaluate("history.length")
    expect(player.button("Undo")).to_be_disabled()
    game = player.saved_game()
    for _ in range(2):
        game.play(move := next(game.legal_moves()))
        player.click(move)
    player.press("Undo").shows(game.after(1))
    player.reload().press("Redo").shows(game)
    player.press("Restart").shows(game.after(0))
    player.press("Undo").shows(game)
    fresh = player.press("New game").board
    assert fresh not in (game.board.rows(), game.after(0).board.rows())
    player.reload().press("Undo").shows(game)
    assert player.press("Redo").board == fresh
    assert player.page.evaluate("history.length") == entries

    second = player.play_one()
    for _ in range(4):
        player.page.keyboard.down("u")  # a key that is held stops at the start
    player.page.keyboard.up("u")
    assert player.settle().board == fresh
    player.undo_into_the_last_game().reload().shows(game)
    player.press("Redo", "Redo").shows(second)


def test_each_mode_keeps_its_game(new_player):
    player = new_player(**STILL).start()
    game = player.saved_game()
    game.play(move := next(game.legal_moves()))
    pocket = player.click(move).free_play("Pocket…").board
    player.free_play("Mini…").shows(game)
    assert player.free_play("Pocket…").reload().board == pocket


def test_back_leaves_the_workshop_and_a_reload_stays_in_it(new_player):
    player = new_player(**STILL).open().press("Menu", "Workshop…")
    heading = player.page.get_by_role("heading", name="Workshop")
    expect(heading).to_be_attached()
    player.reload()
    expect(heading).to_be_attached()
    player.page.go_back()
    expect(player.button("New game")).to_be_visible()


def test_a_second_click_lands_on_nothing(new_player):
    player = new_player(**PHONE, **STILL).open(game_of(" ".join(["RRRRRRRR"] * 12)).link())
    player.press("Menu").button("Close").dblclick()
    player.press("Home", "More games").button("Pocket", exact=False).dblclick()
    assert not any(attempt["played"] for attempt in player.settle().attempts())

    player.open(dealt(preset="mini")[0].link()).press("Hint").button("Show me").dblclick()
    player.says("Pop these")
    assert not player.idle().saved_game().moves
    expect(player.sheet).to_have_count(0)  # "Show solution" has taken that button's place.


def test_a_burst_of_undos_stops_at_the_start_of_the_game(new_player):
    player = new_player(**STILL).open(game_of("RRGGBBYY").link()).click((1, 1), (1, 1))
    earlier = player.saved_game()
    start = player.press("Restart").board
    player.click((1, 1), (1, 1), (1, 1))
    player.button("Undo").evaluate("(undo) => { for (let taps = 0; taps < 6; taps++) undo.click() }")
    assert player.settle().board == start
    player.says("This is the start.")
    player.undo_into_the_last_game().shows(earlier)


@pytest.mark.cold
def test_a_custom_game_that_is_asked_for_before_python_is_dealt(new_player):
    player = new_player(**STILL)
    with player.python_held_back():
        player.page.goto(player.site)
        for name in "Home", "More games", "Custom", "Start game":
            player.button(name, exact=False).click()
        expect(player.button("Dealing…")).to_be_visible()
    expect(player.sheet).to_have_count(0)
    assert player.settle().board == player.saved_game().board.rows() != first_board().puzzle.board.rows()


def test_on_a_desktop_the_board_stays_put_for_a_hint_a_result_and_a_review(new_player):
    player = new_player(viewport={"width": 1440, "height": 900}, **STILL)
    player.open(game_of(" ".join(["G" + "R" * 14] + ["R" * 15] * 9)).link())
    board = player.page.locator("#board")
    before = board.bounding_box()
    expect(player.goals).to_be_visible()
    player.press("Hint", "Hint").says("Pop these")
    assert board.bounding_box() == before
    expect(player.click((1, 1)).result).to_be_visible()
    assert board.bounding_box() == before
    player.open_review()
    assert board.bounding_box() == before


def test_custom_opens_on_the_tab_of_the_open_game(new_player):
    player = new_player(**STILL).open(game_of("..GG.. RRRGRG", swaps=1).link()).free_play("Custom…")
    expect(player.sheet.get_by_role("radio", name="Block Party")).to_be_checked()


def test_a_sheet_that_was_called_off_does_not_open(player):
    player.page.clock.install()
    player.open().press("Menu").button("Statistics", exact=False).evaluate("""(card) => {
        card.click();
        card.closest("dialog").close();
    }""")
    player.page.clock.run_for(300)  # past the wait for Python, after which it would open empty
    assert player.idle().sheet.count() == 0
