"""What players stored with earlier releases opens whole."""

import json
import re
from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pygrid.formats.link import read_link
from tests.browser.player import STILL, game_of, replayed
from tests.browser.sheets.test_statistics import has_played, import_file

pytestmark = pytest.mark.cold

RELEASED = Path(__file__).parents[2] / "released"
STORED, FULL, EXPECTED = (
    json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("storage", "storage-full", "storage-full.expected")
)
DAILY_CARD = "Daily (.+) (In progress|Not played|Done)(?:, (.+) pts)?"  # as the first release named it
BLANK = '<link rel="icon" href="data:,">'
WRITE = "(texts) => { Object.assign(localStorage, texts) }"
WRITE_ROWS = """(rows) => new Promise((resolve) => {
    const request = indexedDB.open("pygrid", 1);
    request.onupgradeneeded = () => {
        const table = request.result.createObjectStore("rows", { keyPath: "key" });
        for (const row of rows) table.put(row);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""
# All stops once the first batch is in the store, and before its keys have been given up.
STALL = """Storage.prototype.removeItem = () => {
    Worker.prototype.postMessage = () => {};
    console.log("stalled");
}"""


def returning(new_player, texts, today=EXPECTED["date"]):
    """The player, and a tab of the same site that stands for the first release's."""
    player = new_player(timezone_id=EXPECTED["timezone"], **STILL)
    player.set_time(datetime.fromisoformat(today).replace(hour=23))
    old_tab = player.new_tab()
    old_tab.page.route("**/old", lambda route: route.fulfill(content_type="text/html", body=BLANK))
    old_tab.page.goto(player.site + "old")
    old_tab.page.evaluate(WRITE, texts)
    return player, old_tab


def left_behind(player):
    return {
        key: text for key, text in player.storage().items() if re.match("pygrid:(game|result|aside):", key)
    }


def played_in(games):
    records = (read_link(game["link"]) for game in games)
    return {(record.puzzle.board, record.attempt.moves) for record in records if record.attempt.moves}


def in_todays_words(note):
    note = note.replace("without undo or hints", "on the first try")
    return re.sub(r"Streak (.+), longest", r"Your streak is \1, and your longest is", note)


def shows_the_released_statistics(player):
    has_played(player, f"{EXPECTED['games']} games")
    totals = player.page.locator(".totals strong")
    expect(totals).to_have_text([str(EXPECTED[name]) for name in ("games", "streak", "stars")])
    rows = player.page.locator(".tally")
    expect(rows).to_have_count(len(EXPECTED["modes"]))
    for row, mode in zip(rows.all(), EXPECTED["modes"], strict=True):
        expect(row).to_contain_text(f"{mode['mode']} {mode['played']}")
        expect(row).to_contain_text(in_todays_words(mode["note"]))
        expect(row.locator(".best strong")).to_have_text([best.split()[0] for best in mode["best"]])
    return player.press("Close")


def test_games_settings_results_and_a_draft(new_player):
    player, _ = returning(new_player, {key: json.dumps(value) for key, value in STORED.items()})
    player.open().is_on("home").free_play("Mini…")  # The last game has no moves yet.
    assert player.board == ["BBGRBG", "BBBGRG", "GBBGBB", "BBBGGG", "GRGGBB", "RGRRBB"]
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    has_played(player, "2 games").press("Close")
    assert player.press("Undo").score == 37
    assert player.press("Redo").score == 0
    assert player.press("Undo", "Undo").score < 37

    player.unfinished_games().press("Score Attack, Daily…")
    assert (player.score, player.board[0]) == (1510, "YRGPBGB")
    draft = player.press("Menu", "Workshop…").page.get_by_role("grid", name="Board being edited")
    expect(draft.locator("[data-color=R]")).to_have_count(1)
    assert left_behind(player) == {}


def test_everything_arrives_even_if_the_move_is_interrupted(new_player):
    player, old_tab = returning(new_player, FULL)
    interrupted = player.new_tab().page
    interrupted.add_init_script(STALL)
    with interrupted.expect_console_message(lambda message: message.text == "stalled"):
        interrupted.goto(player.site)
    interrupted.close()
    assert old_tab.attempts()

    opens = EXPECTED["opens"]
    assert (player.open().board, player.score) == (opens["board"], opens["score"])
    assert [player.press("Redo").score for _ in range(2)] == opens["scores_after_each_redo"]
    shows_the_released_statistics(player).go_home()
    for name in EXPECTED["today"]:
        game, state, score = re.match(DAILY_CARD, name).groups()
        card = player.button(f"Daily {'Score Attack' if game == 'Party' else game}: {state}", exact=False)
        expect(card).to_contain_text(score or "")
    player.press("Block Party levels…")
    for name in EXPECTED["levels"]:
        expect(player.button(name)).to_be_visible()
    player.press("Close").open()
    assert left_behind(player) == {}

    saves = {key: json.loads(text)["value"] for key, text in FULL.items() if key.startswith("pygrid:game:")}
    games = [game for save in saves.values() for game in (*save["past"], save["game"]) if "link" in game]
    assert played_in(games) <= played_in(player.attempts())

    # Undo leads back through each Restart and New game.
    for earlier in reversed(saves[f"pygrid:game:{opens['slot']}"]["past"]):
        for _ in range(len(player.saved_game().moves)):
            player.press("Undo")
        player.undo_into_the_last_game().shows(replayed(earlier))


def test_a_tab_of_that_release_may_play_on_and_what_cannot_be_read_is_kept(new_player):
    game = game_of("RRGGBBYY")

    def save(link, played=0, version=1):
        value = {"game": {"link": link, "played": played, "begun": EXPECTED["date"]}, "past": []}
        return json.dumps({"version": version, "value": value | {"summary": {"time": played}}})

    slot, damaged = "pygrid:game:samegame/custom", ['{"version": 1, "val', save("#1damaged")]
    newer = {"pygrid:game:newer": save(game.link(), version=2)}
    texts = {f"pygrid:game:{place}": text for place, text in enumerate(damaged)}
    game.play((1, 1))
    texts |= {slot: save(game.link(), 1), "pygrid:home": '{"version": 1, "value": "samegame/custom"}'}
    player, old_tab = returning(new_player, texts | newer)
    expect(player.open().alert).to_contain_text(re.compile("set aside|newer version"))
    player.press("OK").shows(game)
    for played in range(2, 4):
        game.play((1, 1))
        old_tab.page.evaluate(WRITE, {slot: save(game.link(), played)})
        player.comes_to_show(game)
    assert len(player.attempts()) == 1
    assert sorted(left_behind(player).values()) == sorted([*damaged, *newer.values()])
    assert newer.items() <= left_behind(player).items()


def test_the_games_settings_and_workshop_of_the_second_release(new_player):
    stored, expected = (
        json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
        for name in ("storage-2", "storage-2.expected")
    )
    player, old_tab = returning(new_player, stored["localStorage"], expected["date"])
    old_tab.page.evaluate(WRITE_ROWS, stored["rows"])
    assert (player.open().board, player.score) == (expected["opens"]["board"], expected["opens"]["score"])
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    totals = has_played(player, f"{expected['games']} games").page.locator(".totals strong")
    expect(totals).to_have_text([str(expected[name]) for name in ("games", "streak", "stars")])
    draft = player.press("Close", "Menu", "Workshop…").page.get_by_role("grid", name="Board being edited")
    expect(draft.locator("[data-color=R]")).to_have_count(5)
    expect(player.press("Import", "Make a pack").sheet.locator(".listed")).to_have_count(2)


def test_backups(new_player):
    player, _ = returning(new_player, {})
    has_played(player.open(), "0 games")
    expect(import_file(player, RELEASED / "backup.txt")).to_contain_text("Added2 finished games")
    player.press("OK", "Finished games…", "Delete all", "Delete everything")
    has_played(player, "0 games")
    expect(import_file(player, RELEASED / "backup-full.txt")).to_contain_text("Added")
    shows_the_released_statistics(player.press("Close"))
