"""Rush, rated puzzles and the clock, in a real browser."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.player import HIDE, PHONE, STILL, Player, game_of, shown_game
from tests.small_puzzles import solution_of, worst_move

# The page's clock stands still from now on, except when a test advances it. A reload keeps it that way.
CONTROL_CLOCK = """(() => {
    let now = 0;
    performance.now = () => now;
    window.advance = (seconds) => { now += 1000 * seconds };
})()"""


# Counts the tiles that a second tap would find, 200 ms after the page has shown a puzzle as solved.
COUNT_TILES_WHEN_SOLVED = """() => new MutationObserver(() => setTimeout(() => {
    window.tilesAtSecondTap = document.querySelectorAll("#layers .resting .body").length;
}, 200)).observe(document.querySelector("[data-testid=rush]"), { attributeFilter: ["data-solved"] })"""


@pytest.fixture
def runner(new_player):
    player = new_player(**PHONE, **STILL)
    player.page.add_init_script(CONTROL_CLOCK)
    return player.set_time(datetime(2026, 3, 30, 12)).open().press("Home")


def gauges(player):
    return player.page.get_by_test_id("rush")


def advance(player, seconds):
    player.page.evaluate(f"advance({seconds})")


def shows_time(player, text):
    expect(player.page.get_by_role("timer")).to_have_text(text)


def solve(player, count, play="tap"):
    for _puzzle in range(count):
        getattr(player, play)(*solution_of(shown_game(player)))


def miss(player):
    lives = gauges(player).get_attribute("data-lives")
    while gauges(player).get_attribute("data-lives") == lives:
        player.tap(worst_move(shown_game(player)))


def test_a_whole_run_goes_across_a_reload_and_to_a_second_browser(runner, new_player):
    runner.press("Rush…", "Start").is_on("game")
    first_board = runner.board
    advance(runner, 20)
    solve(runner, 5)
    shows_time(runner, "2:50")
    miss(runner)
    solved, board = gauges(runner).get_attribute("data-solved"), runner.board
    advance(runner, 30)
    time = "2:20" if int(solved) < 10 else "2:30"
    shows_time(runner, time)

    runner.set_time(datetime(2026, 3, 30, 11)).reload()  # Putting the device's clock back gains nothing.
    shows_time(runner, time)
    expect(gauges(runner)).to_have_attribute("data-lives", "2")
    assert runner.board == board
    advance(runner, 100)
    expect(runner.page.locator("#announcer")).to_have_text("Time left: 1 min.")
    advance(runner, 60)
    expect(runner.result).to_contain_text(f"{solved} puzzles solved")
    expect(runner.result).to_contain_text("Time's up.")
    expect(runner.result).to_contain_text("1-day streak")
    expect(gauges(runner)).to_have_count(0)

    link = runner.settle().press("Send result").shared_link("Result")
    friend = new_player(**STILL).open(link)
    expect(friend.page.get_by_role("heading", name=f"A friend solved {solved}.")).to_be_visible()
    assert friend.press("Start").board == first_board
    solve(friend, 1, "click")
    expect(friend.press("End run", "Yes, end it").result).to_contain_text(f"A friend wins, {solved}–1")
    friend.page.go_back()
    friend.is_on("home")


def test_the_clock_stops_and_the_board_is_covered_while_the_player_is_away(runner):
    runner.press("Rush…", "Start")
    grid = runner.page.get_by_role("grid", include_hidden=True)
    runner.page.evaluate(HIDE, True)
    expect(grid).to_be_hidden()
    advance(runner, 500)
    runner.page.evaluate(HIDE, False)
    advance(runner, 1)
    shows_time(runner, "2:59")
    runner.press("Menu")
    expect(grid).to_be_hidden()
    advance(runner, 500)
    runner.press("Close")
    advance(runner, 1)
    shows_time(runner, "2:58")
    runner.press("Home")
    advance(runner, 500)
    runner.idle().press("Rush Continue")
    advance(runner, 1)
    shows_time(runner, "2:57")
    expect(grid).to_be_visible()


def test_the_second_tap_of_a_double_tap_finds_no_tile_of_the_next_puzzle(runner):
    *moves, last = solution_of(shown_game(runner.press("Rush…", "Start")))
    runner.tap(*moves).page.evaluate(COUNT_TILES_WHEN_SOLVED)
    runner.tap(last)
    assert runner.page.evaluate("tilesAtSecondTap") == 0
    assert runner.page.locator("#layers .resting .body").count() > 0


def test_a_second_tab_gains_no_time(runner):
    runner.press("Rush…", "Start")
    other = runner.new_tab()
    other.page.add_init_script(CONTROL_CLOCK)
    other.open().press("Home").idle().press("Rush Continue").page.evaluate(HIDE, True)
    advance(runner, 150)
    shows_time(runner, "0:30")
    other.page.evaluate(HIDE, False)
    shows_time(other, "0:30")


def test_block_party_rush_is_played_by_keyboard_and_leaves_the_open_game_alone(new_player):
    game = game_of("RRGGBB")
    game.play((1, 1))
    player = new_player(**STILL).open(game.link(moves=False)).click((1, 1)).press("Home", "Rush…")
    player.page.get_by_role("radio", name="Block Party").check()
    player.button("Start").press("Enter")
    player.settle()
    solve(player, 2, "type")
    for key in "uhn":  # There is no undo, no hint and no new game.
        player.page.keyboard.press(key)
    expect(player.settle().page.get_by_test_id("rush")).to_have_attribute("data-solved", "2")
    player.press("Home").idle().press("SameGame, 6×1…").shows(game)
    expect(gauges(player)).to_have_count(0)


def test_a_rated_puzzle_moves_the_rating_and_its_time_leaves_out_the_pauses(runner):
    expect(runner.press("Puzzles…").goals).to_have_text("Your rating: 1,000")
    advance(runner, 60)
    runner.press("Menu")
    advance(runner, 500)
    runner.press("Close").reload()
    advance(runner, 5)
    solve(runner, 1)
    expect(runner.result).to_contain_text("Time: 1 min 5 s")
    rating = runner.goals.text_content().partition(" (+")[0]
    assert rating != "Your rating: 1,000"
    expect(runner.press("Next puzzle").reload().goals).to_have_text(rating)


@pytest.mark.cold
def test_a_bank_is_fetched_when_first_needed_and_then_works_offline(new_page, host):
    page, fetched = new_page(service_workers="allow"), []
    page.context.on("request", lambda request: "bank-" in request.url and fetched.append(request.url))
    player = Player(page, host.url).open().press("Home")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    assert not fetched
    player.press("Puzzles…")
    assert fetched
    host.stop()
    expect(gauges(player.reload().press("Home", "Rush…", "Start"))).to_be_visible()
