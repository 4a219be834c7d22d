"""One puzzle in someone else's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import STILL, Player, attempts_in, dealt, game_of
from tests.browser.runtime.test_hosts import framed, iframe
from tools.static_host import StaticHost

pytestmark = pytest.mark.cold


def test_three_puzzles_on_a_blog_fetch_no_python_until_one_is_played(new_page, host):
    games = [game_of("RRGG BBYY"), dealt("blockparty")[0], dealt("party")[0]]
    frames = (
        f'<iframe title=puzzle width=360 height=480 src="{host.url}?embed={theme}{game.link()}"></iframe>'
        for theme, game in zip(("light", "dark", "auto"), games, strict=True)
    )
    page = new_page(color_scheme="dark", service_workers="allow", **STILL)
    with StaticHost({"index.html": f'<link rel=icon href="data:,">{"".join(frames)}'.encode()}) as blog:
        page.goto(blog.url)
    players = [Player(frame.content_frame(), host.url) for frame in page.query_selector_all("iframe")]
    for player, game, theme in zip(players, games, ("light", "dark", "dark"), strict=True):
        expect(player.page.get_by_role("grid")).to_be_visible()
        player.shows(game)
        expect(player.page.locator("html")).to_have_attribute("data-theme", theme)
        expect(player.page.get_by_role("button")).to_have_text(["Restart", "Undo"])
        expect(player.page.get_by_role("link", name="Full game")).to_have_attribute(
            "href", host.url + game.link()
        )
    assert not page.workers
    assert not [sent.name for sent in host.sent if re.search("python/|worker", sent.name)]

    player, game = players[0], games[0]
    game.play((1, 1))
    player.click((1, 1)).shows(game)
    assert len(page.workers) == 1
    player.press("Undo").shows(game.after(0))
    player.click((1, 1), (1, 1), (1, 1), (1, 1)).says("Cleared!")
    expect(player.result).to_be_hidden()
    player.press("Restart").shows(game.after(0))


def test_a_mouse_drags_tiles_in_a_frame_which_adds_no_history(page, site):
    game = game_of("..GG.. RRRGRG", swaps=1)
    with framed(page, iframe(f"{site}?embed=light{game.link()}")) as frame:
        player, entries = Player(frame, site), page.evaluate("history.length")
        player.cell((1, 4)).drag_to(player.cell((1, 5)))
        player.says("Cleared!")
        assert page.evaluate("history.length") == entries


def test_an_embedded_puzzle_leaves_the_players_own_games_alone(new_player):
    player = new_player(**STILL).start()
    own, game = player.play_one(), game_of("RRGG BBYY")
    rows = player.rows()
    embedded = player.new_tab()
    embedded.page.goto(f"{player.site}?embed=light{game.link()}")
    embedded.audit().click((1, 1)).page.keyboard.press("n")
    game.play((1, 1))
    embedded.settle().shows(game)
    assert [one["link"] for one in player.attempts()] == [one["link"] for one in attempts_in(rows)]
    embedded.open().shows(own)
