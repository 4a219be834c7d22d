"""The guided first board and the levels with their stars."""

from playwright.sync_api import expect

from pygrid.deal.first_board import first_board
from pygrid.deal.levels import level, level_count
from pygrid.play import Game
from tests.browser.player import PHONE, STILL
from tests.finished_games import played_out, solved_level

LEVEL_COUNT = level_count("blockparty")


def stars(player, label):
    expect(player.result.get_by_role("img", name=label)).to_be_visible()


def test_the_first_board_leads_to_a_win_and_on_to_the_levels(new_player):
    player = new_player(**PHONE, **STILL).open()
    for lesson in first_board().lessons:
        player.says(lesson)
        player.tap(player.pointed_at[0])
    expect(player.result).to_contain_text("Cleared!")
    puzzle, solution = level("samegame", 1)[:2]
    player.press("Play the levels").shows(Game(puzzle))
    expect(player.goals.get_by_role("img", name="3 stars")).to_be_visible()
    stars(player.tap(*solution), "3 stars")
    player.press("Next level").reload().shows(Game(level("samegame", 2).puzzle))


def test_the_first_board_can_be_played_any_way_or_skipped_for_a_game_with_goals(new_player):
    player = new_player(**PHONE, **STILL).open().tap((5, 1))
    player.says("Your own way is fine too.")
    expect(player.page.locator("[data-hint]")).to_have_count(0)
    player.press("Undo").says(first_board().lessons[0])

    expect(player.press("Skip").page.locator("#subtitle")).to_have_text("Pocket")
    expect(player.goals).to_be_in_viewport(ratio=1)
    goals, tiles = player.attempts()[-1]["goals"], "".join(player.board)
    expect(player.goals.get_by_role("img")).to_have_text([f"{goal:,}" for goal in goals])
    expect(player.page.get_by_role("img", name=f"{tiles.count('R')} red left")).to_be_in_viewport()
    player.new_tab().open().is_on("home")  # The guided board doesn't come back.


def test_stars_are_earned_bettered_and_kept(new_player):
    player = new_player(**PHONE, **STILL).open().press("Home", "Block Party levels…")
    expect(player.button("Level 1, next")).to_be_visible()
    player.audit().press("Play level 1").shows(Game(level("blockparty", 1).puzzle))

    stars(player.tap(*solved_level(1, wasted=2).moves), "1 star")
    expect(player.result).to_contain_text("Clear it in 2 swaps for another star.")
    expect(player.result.locator(".star.lit")).to_have_css("animation-name", "none")
    player.page.emulate_media(reduced_motion="no-preference")
    expect(player.result.locator(".star.lit")).to_have_css("animation-name", "star-in")
    player.page.emulate_media(reduced_motion="reduce")
    stars(player.audit().press("Try again").tap(*level("blockparty", 1).solution), "3 stars")
    expect(player.button("Try again")).to_have_count(0)
    for name in "New game", "Undo", "Hint", "Share":
        expect(player.button(name, exact=False)).to_have_count(1)
    player.press("Next level").shows(Game(level("blockparty", 2).puzzle))

    player.page.emulate_media(color_scheme="dark")
    player.press("Home", f"Block Party levels, 3 of {3 * LEVEL_COUNT} stars")
    expect(player.button("Level 1, 3 stars")).to_be_visible()
    expect(player.button("Level 2, next")).to_be_visible()

    lost = played_out(level("blockparty", LEVEL_COUNT).puzzle)
    player.audit().press(f"Level {LEVEL_COUNT}, 0 stars").tap(*lost.moves)
    expect(player.result).to_contain_text("Clear the board to earn a star.")
    expect(player.button("Next level")).to_have_count(0)
    expect(player.result.get_by_role("button").first).to_contain_text("Try")
    stars(player.audit().press("Restart").tap(*level("blockparty", LEVEL_COUNT).solution), "3 stars")
    player.audit().press("See your stars")
    expect(player.button(f"Level {LEVEL_COUNT}, 3 stars")).to_be_visible()
    player.press("Close").free_play("Custom…")
    player.page.get_by_role("radio", name="Block Party").check()
    expect(player.press("Gentle").page.locator("#subtitle")).to_have_text("Gentle")


def test_a_levels_stars_stay_in_view_on_a_phone(new_player):
    player = new_player(**PHONE, **STILL).open(solved_level(1).link(moves=False))
    expect(player.goals).to_have_text("Clear itIn 2 swapsIn 1 swap")
    player.tap(solved_level(1, wasted=2).moves[0])
    expect(player.goals.get_by_role("img", name="3 stars · In 1 swap · missed")).to_be_in_viewport(ratio=1)
    player.audit()


def test_new_game_in_a_level_opens_the_next_level(new_player):
    player = new_player(**STILL).open(solved_level(1).link(moves=False))
    player.press("New game").shows(Game(level("blockparty", 2).puzzle))


def test_a_level_is_reviewed_by_its_stars(new_player):
    player = new_player(**STILL).open(solved_level(2, wasted=2).link(moves=False))
    review = player.page.get_by_role("region", name="Review")
    player.click(*solved_level(2, wasted=2).moves).press("Review")
    expect(review).to_contain_text("Swap 1 cost 1 star.")
    player.open(solved_level(7).link(moves=False)).click(*solved_level(7).moves).press("Review")
    expect(review).to_contain_text("all three stars")
