"""`pygrid.browser` and the page's hooks, as docs/programs/browser-tests.md describes them."""

import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import pygrid
from pygrid.browser import GamePage, PageError, serve
from pygrid.cli import serve as site_server
from pygrid.deal.levels import level
from pygrid.formats.backup import write_backup, write_entry
from tests.browser.player import PHONE, STILL, game_of
from tests.browser.sheets.test_statistics import import_file
from tools import python_bundle
from tools.toolchain import ROOT

# Popping the two reds at the right strands the third.
TRAP = game_of("YYRGGRR")
ONE_SWAP = game_of("..GG.. RRRGRG", "..SS.. SSOOOT", swaps=1)


@pytest.fixture
def new_driver(new_player):
    return lambda **options: new_player(**STILL, **options).driver


@pytest.fixture
def driver(new_driver):
    return new_driver()


@pytest.mark.parametrize("options", [{}, {"locale": "ja", **PHONE}], ids=["desktop", "Japanese phone"])
def test_the_hooks_agree_with_the_library_all_through_each_kind_of_game(new_driver, options):
    driver = new_driver(**options)
    party = pygrid.new("party", size=(5, 5), swaps=2, seed="hooks")
    for game, moves, ending in (
        (TRAP.copy(), [(1, 1), pygrid.Cell(1, 2), [1, 1]], "cleared"),
        (game_of("RRRRG"), [(1, 1)], "stuck"),
        (ONE_SWAP.copy(), [((1, 4), (1, 5))], "cleared"),
        (party, pygrid.solve(party, work=2000).moves, "stuck"),
    ):
        driver.open(game.link())
        review = pygrid.review(game)
        assert (driver.screen(), driver.goals(), driver.par()) == ("game", review.goals, review.par)
        assert driver.stars() == 0
        for move in moves:
            assert (driver.is_over(), driver.ending(), driver.result()) == (False, None, None)
            driver.play(move)
            game.play(move)
            assert (driver.rows(), driver.score()) == (game.board.rows(), game.score)
            assert driver.swaps_left() == game.swaps_left
        assert (driver.is_over(), driver.ending()) == (True, ending)
        assert driver.stars() == pygrid.review(game).stars
        assert driver.result()
    assert driver.shapes() == party.board.rows("shape")


@pytest.mark.parametrize("name", ["samegame", "blockparty"])
def test_a_level_has_goals_and_par(driver, name):
    game, expected = pygrid.level(1, game=name), level(name, 1)
    driver.open(game.link())
    assert driver.goals() == (expected.goals if name == "samegame" else (3, 2, 1))
    assert driver.par() == pygrid.review(game).par
    for move in expected.solution:
        driver.play(move)
    assert (driver.stars(), driver.score()) == (3, driver.par())


def test_an_imported_game_keeps_its_goals_and_gets_par(new_player):
    player = new_player(**STILL).open(game_of("RR").link()).press("Menu", "Statistics…")
    game = TRAP.copy()
    game.play((1, 1))
    entry = write_entry(
        None, game.link(), {"id": "a1", "owner": "player", "mode": "samegame/mini", "goals": "1/2/3"}
    )
    import_file(player, write_backup([entry], [], {}).encode()).get_by_text("Added", exact=True).wait_for()
    player.driver.open(TRAP.link())
    assert (player.driver.goals(), player.driver.par()) == ((1, 2, 3), 1001)


def test_the_result_and_screen_hooks_follow_what_is_shown(new_player):
    player = new_player(**STILL).open(TRAP.link()).click((1, 1), (1, 4), (1, 2))
    driver = player.driver
    assert "No moves left" in driver.result()
    player.open_review()
    assert driver.result() is None
    player.press("Close review", "Undo")
    assert (driver.result(), driver.is_over()) == (None, False)

    player.press("Menu")
    with pytest.raises(PageError, match="covers the board"):
        driver.play((1, 2))
    player.press("Workshop…").page.get_by_role("heading", name="Workshop").wait_for(state="attached")
    assert driver.screen() == "workshop"
    with pytest.raises(PageError, match="covers the board"):
        driver.play((1, 2))
    driver.open(ONE_SWAP.link())
    assert (driver.screen(), driver.rows()) == ("game", ONE_SWAP.board.rows())


def test_an_illegal_move_raises_and_leaves_the_game_as_it_was(driver):
    illegal, malformed = pygrid.IllegalMoveError, pygrid.MalformedError
    for game, last_move, refusals in (
        (
            game_of("G.. RRB"),
            (1, 1),
            [
                ((1, 3), illegal, "not part of a group"),
                ((2, 2), illegal, "there is no tile"),
                ((0, 1), illegal, "off the board"),
                ((1, 4), illegal, "off the board"),
                (((1, 1), (1, 2)), malformed, "move is"),
                ("11", malformed, "move is"),
            ],
        ),
        (
            ONE_SWAP,
            ((1, 4), (1, 5)),
            [
                (((1, 4), (1, 1)), illegal, "can't be swapped"),  # Their shapes differ.
                (((1, 3), (1, 5)), illegal, "can't be swapped"),  # Their colour is the same.
                (((1, 6), (1, 5)), illegal, "can't be swapped"),  # The first has no partner.
                (((1, 4), (1, 4)), illegal, "can't be swapped"),
                (((1, 4), (2, 1)), illegal, "there is no tile"),
                ((1, 4), malformed, "move is"),
            ],
        ),
    ):
        driver.open(game.link())
        for move, error, cause in refusals:
            with pytest.raises(error, match=cause):
                driver.play(move)
            assert driver.rows() == game.board.rows()
            assert driver.page.locator("[aria-selected]").count() == 0
        driver.play(last_move)
        with pytest.raises(illegal, match="the game is over"):
            driver.play(last_move)


def test_a_tile_that_was_picked_by_hand_does_not_join_the_next_move(driver):
    driver.open(ONE_SWAP.link())
    driver.cell((1, 3)).click()
    driver.play(((1, 4), (1, 5)))
    assert driver.score() == 1120


def test_a_bad_link_raises_and_the_next_link_opens(driver):
    with pytest.raises(PageError, match="call open"):
        driver.play((1, 1))
    with pytest.raises(PageError, match="cut short"):
        driver.open(TRAP.link()[:-3])
    driver.open(f"https://example.org/pygrid/{TRAP.link()}")
    driver.play((1, 1))
    driver.open(TRAP.link())
    assert driver.rows() == ["RGGRR.."]
    with pytest.raises(PageError, match="link"):
        driver.open("not a link")
    with pytest.raises(PageError, match="link"):
        driver.play((1, 2))


def test_an_error_during_a_move_raises(new_page, driver):
    new_page.allow("planted")
    driver.open(game_of("RRRGG").link())
    driver.page.evaluate("() => { Element.prototype.animate = () => { throw Error('planted') } }")
    with pytest.raises(PageError, match="Something went wrong"):
        driver.play((1, 1))


@pytest.mark.cold
def test_a_site_that_cannot_start_raises(new_page, page, host):
    new_page.allow("Failed to load resource")
    with pytest.raises(PageError, match="no pygrid page"):
        GamePage(page, f"{host.url}elsewhere/").open()
    for file, cause in (".wasm", "be downloaded"), ("/main.js", "be loaded"):
        host.faults[file] = lambda request, _: request.send_error(503)
        with pytest.raises(PageError, match=cause):
            GamePage(new_page(), host.url).open(TRAP.link())


def test_a_large_board_can_be_played_whole_or_zoomed(new_player):
    game = game_of(" ".join(["." * 32] * 31 + ["RR" + "GB" * 13 + "YYPP"]))
    player = new_player(**PHONE, **STILL)
    player.driver.open(game.link())
    player.driver.play((1, 31))
    player.press("Zoom in")
    for move in (1, 29), (1, 1):
        player.driver.play(move)
    game.play_all([(1, 31), (1, 29), (1, 1)])
    player.shows(game)


def test_the_server_stops_at_the_end_of_its_block(tmp_path, monkeypatch):
    monkeypatch.setattr(site_server, "PACKAGE", tmp_path / "pygrid")
    (site := tmp_path / "pygrid/site").mkdir(parents=True)
    (site / "index.html").write_text("page")
    with serve() as address:
        connection = HTTPConnection(urlsplit(address).netloc)
        connection.request("GET", "/")
        assert connection.getresponse().read() == b"page"
    with pytest.raises(ConnectionRefusedError):
        connection.request("GET", "/")


def test_without_playwright_the_import_says_what_to_install():
    # With -S, Python doesn't see the installed packages.
    command = [sys.executable, "-S", "-c", "import pygrid.browser"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert 'pip install ".[browser]"' in done.stderr.splitlines()[-1]


def test_the_site_does_not_carry_the_driver():
    assert not [name for name, source in python_bundle.core_sources().items() if b"playwright" in source]
