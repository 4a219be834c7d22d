"""A whole game of Survival in the page."""

from playwright.sync_api import expect

import pygrid
from pygrid.tiles import COLORS
from tests.browser.player import PHONE


def test_new_columns_wait_beside_the_board_and_slide_in_until_no_group_is_left(new_player):
    game = pygrid.read("RGBY\nRGBY\nRBGR", rules="continuous")
    player = new_player(**PHONE).open(game.link())
    while not game.is_over():
        waiting, last_cell = player.page.locator(".next").bounding_box(), player.cell((1, 4)).bounding_box()
        assert (
            last_cell["x"] + last_cell["width"]
            <= waiting["x"]
            <= PHONE["viewport"]["width"] - waiting["width"]
        )
        said = f"Next in this row: {COLORS[game.upcoming[-1].color]}"
        expect(player.cell((1, 4))).to_have_attribute("aria-description", said)
        game.play(move := next(game.legal_moves()))
        player.tap(move).shows(game)
    assert game.position.queue.drawn
    expect(player.page.get_by_role("grid")).to_have_attribute("data-over", "stuck")
    player.audit()
