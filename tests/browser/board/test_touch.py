"""Playing on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, STILL, dealt, game_of


@pytest.mark.parametrize(
    ("name", "options"), [("samegame", {"preset": "mini"}), ("blockparty", {"grade": 3})]
)
def test_a_whole_game_by_touch(new_player, name, options):
    game, solution = dealt(name, **options)
    player = new_player(**PHONE).open(game.link()).tap(*solution)
    game.play_all(solution)
    player.shows(game)
    expect(player.result).to_contain_text("Cleared!")
    assert player.page.evaluate("visualViewport.scale") == 1


# On a phone, the tiles of the first board are large, and those of the second are too small to hit reliably.
LARGE_TILES = game_of("RRRGG BBGGB")
SMALL_TILES = game_of(f"RRRGG{'YP' * 6} BBGGB{'PY' * 6}")


def test_a_large_tile_shows_its_points_under_the_finger_and_pops_when_it_lifts(new_player):
    player = new_player(**PHONE, **STILL).open(LARGE_TILES.link())
    x, y = player.centre((2, 1))
    lifted, points = player.page.locator(".lifted"), player.page.locator(".label")
    for cancel in [[(x + 10, y)], [(x + 25, y)]], [[(x, y), (x + 70, y)]]:
        player.touch([(x, y)], lift=False)
        expect(points).to_have_text("+1")
        player.touch(*cancel).shows(LARGE_TILES)
        expect(lifted).to_have_count(0)
    player.cell((2, 1)).tap()
    assert player.settle().score == 1


def test_a_small_tile_needs_two_taps_and_a_drag_a_second_finger_or_a_tap_beside_cancels(new_player):
    player = new_player(**PHONE, **STILL).open(SMALL_TILES.link())
    assert (
        player.cell((1, 1)).evaluate("cell => getComputedStyle(cell.closest('.board')).touchAction")
        == "manipulation"
    )
    x, y = player.centre((2, 1))
    for gesture in (
        [[(x, y)], [(x + 10, y)], [(x + 25, y)]],
        [[(x, y)], [(x, y), (x + 70, y)]],
        [[(x, y - 60)]],
    ):
        player.cell((2, 1)).tap()
        player.says("Tap again to pop 3 tiles for 1 point.")
        player.touch(*gesture)
        expect(player.page.locator("[aria-selected]")).to_have_count(0)
        player.shows(SMALL_TILES)

    player.switch("Tap small tiles twice", is_on=False).reload().cell((2, 1)).tap()
    assert player.settle().score == 1


def test_a_portrait_screen_starts_on_pocket_and_gets_classic_upright(new_player):
    player = new_player(**PHONE).skip_guide()
    assert (len(player.board[0]), len(player.board)) == (8, 12)
    for rows in player.free_play("Classic…").board, player.press("New game").board:
        assert (len(rows[0]), len(rows)) == (10, 15)


def test_a_large_board_zooms_and_pans(new_player):
    game = game_of(" ".join(["RRGG" * 8, "BBYY" * 8] * 16))
    player = new_player(**PHONE, **STILL).open(game.link())

    def tile_size():
        return player.cell((1, 1)).bounding_box()["width"]

    fitted = tile_size()
    player.press("Zoom in")
    assert tile_size() >= 40
    before = player.centre((16, 16))
    player.pan_left((200, 300), 90)
    assert player.centre((16, 16))[0] < before[0] - 40
    player.shows(game)
    game.play((16, 18))
    player.tap((16, 18)).shows(game)

    player.press("Zoom out")
    assert tile_size() == pytest.approx(fitted)
    player.touch([(170, 300)], *([(170 - step, 300), (190 + step, 300)] for step in range(0, 70, 5)))
    assert tile_size() > 1.5 * fitted
    assert player.page.evaluate("visualViewport.scale") == 1
    player.shows(game)


def test_a_heap_on_a_large_board_fills_the_view_and_keeps_its_rows_and_columns(new_player):
    game, solution = dealt("blockparty", size=(32, 32))
    player = new_player(**PHONE).open(game.link())
    player.shows(game)
    for cell, _tile in game.board.tiles():
        expect(player.cell(cell)).to_be_in_viewport(ratio=0.99)
    assert player.cell(solution[0].first).bounding_box()["width"] > 30
    player.page.keyboard.press("ArrowUp")
    player.page.keyboard.press("Home")
    expect(player.page.locator("[role=gridcell]:focus")).to_be_in_viewport()
    game.play_all(solution)
    player.type(solution[0]).tap(*solution[1:]).shows(game)


def test_zooming_goes_to_where_the_tiles_are(new_player):
    player = new_player(**PHONE, **STILL).open(game_of(" ".join(["." * 32] * 31 + ["RRG" + "." * 29])).link())
    expect(player.press("Zoom in").cell((1, 1))).to_be_in_viewport()


def test_a_double_tap_presses_nothing_in_the_sheet_that_it_opens(new_player):
    player = new_player(**PHONE, **STILL).open().press("Menu", "Settings…", "Close", "Menu")
    # The sheet's own half second is the browser's to count, so both taps are sent from inside the page.
    player.button("Settings", exact=False).evaluate("""async (card) => {
        card.click();
        await new Promise((resolve, reject) => {
            const look = () => document.querySelector("[open] [role=switch]") && resolve();
            new MutationObserver(look).observe(document.body, { childList: true });
            look();
            setTimeout(reject, 30_000, new Error("the settings never opened"));
        });
        const echo = new MouseEvent("click", { detail: 2, cancelable: true });
        document.querySelector("[open] [role=switch]").dispatchEvent(echo);
    }""")
    expect(player.page.get_by_role("switch", name="Sound")).not_to_be_checked()
