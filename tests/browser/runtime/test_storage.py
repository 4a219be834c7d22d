"""Storage that is shared with another tab, full, blocked, damaged or newer."""

import json
import time

import pytest
from playwright.sync_api import expect

from pygrid.formats.link import seal
from pygrid.session.store import ASIDE, CACHE, PUZZLES
from tests.browser.player import STILL, game_of, replayed
from tests.browser.sheets.test_statistics import backup_of, has_played, import_file
from tests.finished_games import mini

pytestmark = pytest.mark.cold

BLOCKED = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
"""
PUT = """([rows, version]) => new Promise((resolve) => {
    indexedDB.open("pygrid", version).onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction("rows", "readwrite");
        for (const [key, value] of Object.entries(rows)) transaction.objectStore("rows").put({ key, value });
        transaction.oncomplete = () => resolve(database.close());
    };
})"""
# With noise, which can't be compressed, in ever smaller rows.
FILL = """(prefix) => new Promise((resolve) => {
    indexedDB.open("pygrid").onsuccess = async ({ target: { result: database } }) => {
        for (let size = 1 << 18, count = 0; size >= 64 && count < 1000; ) {
            const value = new Uint8Array(size).map(() => Math.random() * 256);
            const transaction = database.transaction("rows", "readwrite");
            transaction.objectStore("rows").put({ key: `${prefix}filler${count++}`, value: value.join("") });
            await new Promise((next) => {
                transaction.oncomplete = next;
                transaction.onabort = () => next(size >>= 1);
            });
        }
        resolve(database.close());
    };
})"""
CLICK_AT = """([[row, column], when]) => {
    const cell = document.querySelector(`[data-row="${row}"][data-col="${column}"]`);
    window.clicked = new Promise((resolve) => setTimeout(() => resolve(cell.click()), when - Date.now()));
}"""


def put(player, rows, version=1):
    """No tab hears of this."""
    player.page.evaluate(PUT, [rows, version])


def puzzles_of(player):
    return {key: value for key, value in player.rows().items() if key.startswith(PUZZLES)}


def test_two_tabs_play_one_game(new_player):
    first = new_player(**STILL).start()
    first.play_one()
    second = first.new_tab().open()
    for mover, watcher in (first, second), (second, first):
        mover.play_one()
        watcher.comes_to_show(mover.saved_game())
    assert len(first.saved_game().moves) == 3

    second.free_play("Pocket…")
    game = first.play_one()
    second.play_one()
    assert second.free_play("Mini…").board == game.board.rows()


def test_two_tabs_that_move_at_the_same_instant_lose_nothing(new_player):
    link = game_of("RRGGBBYYPP" * 2 + "RR").link()
    first = new_player(**STILL).open(link)
    tabs, boards = (first, first.new_tab().open(link)), []
    for _ in range(9):
        game = first.saved_game()
        for tab in tabs:
            tab.open(game.link()).comes_to_show(game)
        one, *_, other = game.legal_moves()
        when = time.time() * 1000 + 150
        for tab, move in zip(tabs, (one, other), strict=True):
            tab.page.evaluate(CLICK_AT, [move, when])
        for tab in tabs:
            tab.page.evaluate("() => clicked")
            boards.append(tab.settle().board)
    games = [replayed(attempt) for attempt in first.attempts()]
    stored = [position.board.rows() for game in games for position in game.positions]
    assert [board for board in boards if board not in stored] == []
    assert len(games) > 1, "the tabs never collided"


def test_a_move_that_was_shown_survives_the_tab_and_is_drawn_before_python(new_player):
    player = new_player(**STILL).start()
    game, slow = player.saved_game(), player.new_tab()
    game.play(move := next(game.legal_moves()))
    player.cell(move).click()
    player.page.wait_for_function("() => document.querySelector('#cells [role=gridcell]:not([data-color])')")
    player.page.close()

    with slow.python_held_back():
        slow.page.goto(slow.site)
        expect(slow.page.locator("[data-color]")).to_have_count(game.board.remaining)
        slow.shows(game)
        expect(slow.page.locator("html")).to_have_attribute("data-state", "loading")

        quick = slow.new_tab().open()
        quick.shows(game)
        quick.play_one()
    # The slow tab catches up, and doesn't roll the other back.
    slow.comes_to_show(quick.saved_game())
    assert len(quick.saved_game().moves) == 2


def test_a_page_back_from_the_browsers_cache_catches_up(new_player):
    player = new_player(**STILL).open(game_of("RRGGBB").link())
    expect(player.goals).to_be_visible()
    game, saved = player.play_one(), puzzles_of(player)
    put(player.press("Undo"), saved)
    dark = json.dumps({"version": 1, "value": {"theme": "dark"}})
    player.page.evaluate("(dark) => { localStorage['pygrid:settings'] = dark }", dark)
    player.page.evaluate("() => dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    player.comes_to_show(game)
    assert player.page.locator("html").get_attribute("data-theme") == "dark"


def test_with_storage_blocked_the_game_goes_on_in_memory(new_player):
    player = new_player(**STILL)
    player.page.add_init_script(BLOCKED)
    expect(player.open().alert).to_contain_text("isn't letting pygrid save")
    game = player.press("OK", "Skip").play_one()
    player.free_play("Mini…").free_play("Classic…").shows(game)
    expect(player.page.get_by_test_id("unsaved")).to_be_visible()
    refusal = import_file(has_played(player, "0 games"), backup_of([mini(1)]).encode())
    expect(refusal).to_contain_text("full or blocked. Nothing was changed.")


def test_when_storage_is_full_caches_give_way_and_then_the_game_goes_on_in_memory(new_player):
    player = new_player(**STILL)
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": player.site, "quotaSize": 2_000_000})
    expect(player.open(game_of("RRGGBBYYRR").link()).goals).to_be_visible()
    player.page.evaluate(FILL, CACHE)
    game = player.play_one()
    assert player.saved_game().board == game.board
    assert [key for key in player.rows() if key.startswith(CACHE + "filler")] == []
    expect(player.alert).to_have_count(0)

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": player.site, "quotaSize": 1})
    player.page.evaluate(FILL, ASIDE)  # the browser asks for the quota only when it has used up the last
    player.play_one()
    expect(player.alert).to_contain_text("isn't letting pygrid save")
    player.press("OK").click((1, 1), (1, 1), (1, 1))
    assert not player.results()
    with has_played(player, "1 game").page.expect_download() as download:
        player.press("Export")
    assert "owner=player" in download.value.path().read_text()


def test_what_cannot_be_read_is_set_aside_and_costs_no_other_game(new_player):
    player = new_player(**STILL).start()
    game = player.play_one()
    for row, damage in (
        ("RRGG", lambda _saved: {"attempts": 7}),
        ("GGBB", lambda saved: saved | {"attempts": [saved["attempts"][0] | {"link": "#1damaged"}]}),
    ):
        link, known = game_of(row).link(), puzzles_of(player)
        expect(player.open(link).click((1, 1)).goals).to_be_visible()
        [(key, saved)] = [item for item in puzzles_of(player).items() if item[0] not in known]
        put(player, {key: damage(saved)})
        expect(player.reload().alert).to_contain_text("set aside")
        player.press("OK").shows(game_of(row))
        assert damage(saved) in [value for name, value in player.rows().items() if name.startswith(ASIDE)]

    player.open().page.evaluate("""() => {
        const frame = JSON.parse(localStorage["pygrid:frame:home"]);
        frame.scene.columns[0] = 7;
        localStorage["pygrid:frame:home"] = sessionStorage["pygrid:frame:home"] = JSON.stringify(frame);
        localStorage["pygrid:settings"] = '{"version": 1, "value": {"speed": "toString", "theme": 7}}';
    }""")
    player.reload().shows(game)
    player.play_one()


def test_what_a_newer_version_saved_is_left_alone(new_player):
    player = new_player(**STILL).open(game_of("RRGG").link()).click((1, 1))
    expect(player.goals).to_be_visible()
    [(key, saved)] = puzzles_of(player).items()
    saved["attempts"][0]["link"] = seal("abc", version="9")
    put(player, {key: saved})
    player.page.reload()
    expect(player.alert).to_contain_text("newer version")
    assert puzzles_of(player) == {key: saved}

    put(player, {}, version=2)
    before = player.rows()
    expect(player.open().alert).to_contain_text("saved by a newer version of pygrid")
    player.press("OK").free_play("Mini…").play_one()
    expect(player.page.get_by_test_id("unsaved")).to_be_visible()
    assert player.rows() == before
