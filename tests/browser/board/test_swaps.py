"""Seeing what a swap would do, and making it by a drag."""

from playwright.sync_api import expect

import pygrid
from pygrid.tiles import COLORS, SHAPES
from tests.browser.player import PHONE, STILL, game_of

# Swapping the two squares pops the reds, and then the greens fall together.
TWO_WAVES = "GG...Y RRRBGR BGGYYB", "OO...O OOOSOS OOOOOT", 2
SWAP = (2, 4), (2, 6)


def previewed(player):
    """The colour of each tile in the preview."""
    return player.page.locator(".previewed .shape").evaluate_all(
        "(paths) => paths.flatMap((path) => path.getAttribute('d').match(/M/g).map(() => path.classList[1]))"
    )


def test_pointing_at_a_partner_shows_the_first_wave_and_no_more(new_player):
    game = game_of(*TWO_WAVES)
    player = new_player(**STILL).open(game.link()).click(SWAP[0])
    player.cell(SWAP[1]).hover()
    player.says("This swap pops 4 tiles.")
    assert previewed(player) == ["red"] * 4
    player.cell((1, 1)).hover()
    player.says("choose one of the bright tiles")
    assert previewed(player) == []

    player.click((1, 1)).cell((1, 5)).hover()
    player.says("This swap pops nothing.")
    player.shows(game)

    player.page.mouse.move(*player.centre(SWAP[0]))
    player.page.mouse.down()
    player.page.mouse.move(*player.centre(SWAP[1]), steps=4)
    player.page.mouse.up()
    assert game.play(SWAP) > 40
    player.comes_to_show(game)


def test_a_finger_drags_a_tile_onto_its_partner_and_nowhere_else(new_player):
    game = game_of(*TWO_WAVES)
    player = new_player(**PHONE, **STILL).open(game.link())
    start, partner, other, outside = *map(player.centre, (*SWAP, (1, 6))), (180, 30)
    for gesture in (
        [[start], [partner], [other]],
        [[start], [partner], [outside]],
        [[start], [partner], [partner, other]],
    ):
        player.touch(*gesture).shows(game)
        expect(player.page.locator(".dragged, .previewed, [aria-selected]")).to_have_count(0)

    (x, y), width = player.centre((2, 2)), player.cell((2, 2)).bounding_box()["width"]
    player.touch([(x, y - width / 2 + 2)], [(x, y - width / 2 - 18)]).shows(
        game
    )  # a tap that rolls onto a partner
    player.page.keyboard.press("Escape")

    player.touch([start], [other], [partner], lift=False).says("This swap pops 4 tiles.")
    game.play(SWAP)
    player.touch().comes_to_show(game)


def test_a_drop_on_another_shape_says_why_it_is_no_swap(new_player):
    game = game_of(*TWO_WAVES)
    player = new_player(**STILL).open(game.link())
    player.cell(SWAP[0]).drag_to(player.cell((1, 6)))
    player.says("same shape")
    player.settle().shows(game)


def test_on_a_zoomed_board_a_drag_pans_unless_its_tile_is_picked(new_player):
    game = pygrid.new("party", size=(20, 20), colors=7, seed="wide")
    player = new_player(**PHONE, **STILL).open(game.link()).press("Zoom in")
    move = next(move for move in game.legal_moves() if all(9 <= part <= 12 for cell in move for part in cell))
    before = player.centre(move.first)
    player.pan_left(before, 30).shows(game)
    assert player.centre(move.first) != before

    player.cell(move.first).tap()
    player.settle().touch([player.centre(move.first)], [player.centre(move.second)])
    game.play(move)
    expect(player.page.locator("#swaps-left")).to_have_text("19")
    player.settle().shows(game)


def test_score_attack_shows_the_tiles_that_enter_next(new_player):
    game = pygrid.new("party", seed="next")
    player = new_player(**STILL).open(game.link())
    move = pygrid.solve(game, work=2000).moves[0]
    before = game.upcoming
    game.play(move)
    waiting = game.upcoming
    assert waiting != before
    player.click(move).audit()
    assert player.page.locator(".next .shape").evaluate_all(
        "(paths) => paths.map((path) => path.getAttribute('d')).join().match(/M/g).length"
    ) == len(waiting)
    for column, tile in enumerate(waiting, 1):
        said = f"Next in this column: {COLORS[tile.color]} {SHAPES[tile.shape]}"
        expect(player.cell((game.board.height, column))).to_have_attribute("aria-description", said)


def test_letters_take_the_place_of_faces(new_player):
    player = new_player(**STILL).open(game_of(*TWO_WAVES).link())
    face, letter = (player.page.locator(f".resting .{part}.red") for part in ("face", "letter"))
    assert (face.is_visible(), letter.is_visible()) == (True, False)
    player.switch("Letters")
    assert (face.is_visible(), letter.is_visible()) == (False, True)


def test_a_held_second_tap_previews_the_swap_with_its_ghosts_and_lifting_makes_it(new_player):
    game = game_of(*TWO_WAVES)
    player = new_player(**PHONE, **STILL).open(game.link())
    player.cell(SWAP[0]).tap()
    player.settle().touch([player.centre(SWAP[1])], lift=False).says("This swap pops 4 tiles.")
    assert previewed(player) == ["red"] * 4
    expect(player.page.locator(".ghost .shape.green")).to_have_count(2)
    pressed = player.page.evaluate("performance.now()")
    player.page.wait_for_function("(pressed) => performance.now() > pressed + 1100", arg=pressed, polling=50)
    game.play(SWAP)
    player.touch().comes_to_show(game)
    expect(player.page.locator("#swaps-left")).to_have_text("1")


def test_sliding_away_from_a_second_tap_cancels_the_swap(new_player):
    game = game_of(*TWO_WAVES)
    player = new_player(**PHONE, **STILL).open(game.link())
    player.cell((1, 1)).tap()
    player.settle().touch([player.centre((1, 2))], [player.centre((1, 4))]).shows(game)
    expect(player.page.locator(".previewed, [aria-selected]")).to_have_count(0)


def test_a_swap_that_the_preview_has_shown_is_not_animated_again(new_player):
    game = game_of("RGB", "OOO", 2)
    player = new_player().open(game.link())
    player.page.evaluate("""new MutationObserver(() => {
        window.glided ||= Boolean(document.querySelector(".moving"));
    }).observe(document, { subtree: true, childList: true })""")
    player.cell((1, 1)).drag_to(player.cell((1, 3)))
    game.play(((1, 1), (1, 3)))
    player.comes_to_show(game)
    assert player.page.evaluate("glided") is False
    player.press("Undo", "Redo").shows(game)
    assert player.page.evaluate("glided") is True


def test_in_match_3_a_long_swipe_takes_the_neighbour_and_a_useless_one_springs_back(new_player):
    game = pygrid.new("party", preset="match3", seed="swipe")
    player = new_player(**PHONE).open(game.link())
    outlines = player.page.locator(".resting .shape").evaluate_all(
        "(paths) => paths.map((path) => path.getAttribute('d').match(/m[^M]+/)[0])"
    )
    assert len(set(outlines)) == 6

    def swipe(first, second):
        (x, y), (to_x, to_y) = player.centre(first), player.centre(second)
        player.touch(
            *([(x + (to_x - x) * part + 4, y + (to_y - y) * part + 4)] for part in (0, 0.6, 1.4, 1.9))
        )

    pairs = (((4, column), (4, column + 1)) for column in range(1, 6))
    legal = list(game.legal_moves())
    swipe(*next(pair for pair in pairs if pair not in legal and len(set(map(game.board.at, pair))) == 2))
    player.says("A swap must line up 3")
    player.shows(game)
    expect(player.page.locator("#swaps-left")).to_have_text("20")

    swipe(*legal[0])
    game.play(legal[0])
    player.comes_to_show(game)
    player.audit()
