"""What Safari on an iPhone is documented to do, played by Chromium."""

from datetime import date, datetime, time, timedelta
from pathlib import Path

from playwright.sync_api import expect

import pygrid
from tests.api_client import Tab
from tests.browser.player import PHONE, STILL, dealt
from tests.page.helpers import daily_won

TODAY = date(2026, 3, 30)
IPHONE = (
    PHONE
    | STILL
    | {
        "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Mobile Safari/604.1",
        "permissions": ["clipboard-read", "clipboard-write"],
    }
)
INSTALLED = "navigator.standalone = true"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files, ...data }) => { window.shared = files ? await files[0].text() : data; };"""

WATCH_FOR_NOTICE = """() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        window.hasAskedForNotice ||= `${message}`.includes("storage.warning");
        post.call(this, message);
    };
}"""


def on_the_day(player):
    player.page.clock.set_fixed_time(datetime.combine(TODAY, time(12)))
    return player


def test_a_streak_is_led_to_the_home_screen_once_and_its_games_come_along(new_player):
    game, solution = dealt(preset="mini")
    browser = on_the_day(new_player(**IPHONE)).open(game.link()).press("Menu", "Statistics…")
    backup = daily_won(daily_won(Tab(), TODAY - timedelta(1)), TODAY).export()
    file = {"name": "backup.txt", "mimeType": "text/plain", "buffer": backup.encode()}
    browser.page.locator("dialog input[type=file]").set_input_files(file)
    expect(browser.press("Yes, import").sheet).to_contain_text("Added2 finished games")
    alert = browser.press("Close").click(*solution).page.get_by_role("alert")
    expect(alert).to_contain_text("2-day streak")
    browser.audit().press("Move my games")
    expect(alert).to_contain_text("Add to Home Screen")
    copied = browser.page.evaluate("navigator.clipboard.readText()")
    browser.press("OK").page.evaluate(WATCH_FOR_NOTICE)
    browser.press("Undo", "Redo").idle().page.clock.run_for(
        4000
    )  # A notice waits while the player reads the result.
    browser.page.wait_for_function("() => window.hasAskedForNotice")
    browser.idle()
    expect(alert).to_be_hidden()

    app = on_the_day(new_player(**IPHONE))
    app.page.add_init_script(INSTALLED)
    app.open().page.evaluate("navigator.clipboard.writeText('a shopping list')")
    expect(app.press("Paste my games").page.get_by_role("alert")).to_contain_text("No games could be pasted")
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", copied)
    expect(app.press("Paste my games", "Yes, import").sheet).to_contain_text("Added3 finished games")
    expect(app.press("OK", "Menu", "Statistics…").page.get_by_role("dialog")).to_contain_text("2 day streak")


def test_the_share_sheet_gets_the_link_in_the_text_and_a_long_one_as_a_file(new_player, site):
    game, solution = dealt(preset="mini")
    player = new_player(**IPHONE)
    page = player.page
    page.add_init_script(SHARE_SHEET)
    player.open(game.link()).click(solution[0]).press("Share", "Send…")
    assert page.evaluate("shared") == {"text": f"Try this SameGame puzzle.\n{site}{game.link()}"}

    game.play(solution[0])
    long_address = f"https://example.org/{'a/' * 1000}"
    page.locator("[name=pygrid-address]").evaluate("(meta, text) => (meta.content = text)", long_address)
    player.press("Close", "Share").page.get_by_role("radio", name="Game as it stands").check()
    player.press("Send as a file")
    page.wait_for_function("(link) => shared === link", arg=long_address + game.link())
    page.evaluate("delete navigator.canShare")
    with page.expect_download() as saved:
        player.button("Send as a file").click()
    assert pygrid.read(Path(saved.value.path()).read_text()).moves == game.moves
