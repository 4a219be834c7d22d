"""Which language the page takes, and that it is there early, offline and only when used."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import STILL, Player, dealt, game_of
from tests.browser.runtime.test_offline import CONTROLLED, LOOK_FOR_UPDATE, forget_http_cache
from tools import languages, website

pytestmark = pytest.mark.cold


def fetched(host):
    return {sent.name.split("/")[1] for sent in host.sent if sent.name.startswith("languages/")}


def speaks(page, tag, hint):
    expect(page.locator("html")).to_have_attribute("lang", tag)
    expect(page.get_by_role("button", name=hint, exact=True)).to_be_visible()


@pytest.mark.parametrize(
    ("wanted", "tag", "hint"),
    [
        (["en-GB", "de"], "en", "Hint"),
        (["fi"], "en", "Hint"),
        (["fi", "es-MX", "en"], "es", "Pista"),
        (["zh-CN"], "zh-Hans", "提示"),
    ],
)
def test_the_first_language_that_the_browser_wants_and_the_site_has(page, host, wanted, tag, hint):
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: {wanted} }})")
    with Player(page, host.url).python_held_back():
        page.goto(host.url)
        speaks(page, tag, hint)
    assert fetched(host) == {tag} - {"en"}


@pytest.mark.parametrize(
    ("wanted", "tag"), [("zh-TW", "zh-Hant"), ("zh", "zh-Hans"), ("zh-Hant-CN", "zh-Hant")]
)
def test_the_script_decides_between_two_catalogues_of_one_language(page, host, wanted, tag):
    simplified = '<meta name="pygrid-language-zh-Hans"'
    both = f'<meta name="pygrid-language-zh-Hant" content="./languages/zh-Hant/0.js">{simplified}'
    index = host.files["index.html"].replace(simplified.encode(), both.encode())
    host.files = {**host.files, "index.html": index, "languages/zh-Hant/0.js": b""}
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{wanted}'] }})")
    with Player(page, host.url).python_held_back():
        page.goto(host.url)
    assert fetched(host) == {tag}


def test_numbers_follow_the_players_region(new_player):
    game = game_of("RRRR")
    player = new_player(locale="es-MX", **STILL).open(game.link()).click((1, 1))
    expect(player.page.get_by_test_id("result")).to_contain_text("1,004")


def test_the_first_board_and_a_failed_start_need_no_python(new_page, host):
    new_page.allow("Failed to load resource")
    host.faults[".wasm"] = lambda request, _: request.send_error(503)
    player = Player(new_page(locale="ja-JP", **STILL), host.url)
    player.page.goto(host.url)
    player.says("タップ")
    expect(player.cell((1, 1))).to_have_accessible_name(re.compile("^赤"))
    expect(player.alert).to_contain_text("ダウンロードできませんでした")


def test_a_browser_that_is_too_old_is_told_so_in_its_language(new_page, site):
    new_page.allow("Content Security Policy")
    page = new_page(locale="de-AT")
    page.add_init_script("delete window.DecompressionStream")
    page.goto(site)
    expect(page.get_by_role("alert")).to_contain_text("Dieser Browser")


def test_a_language_that_does_not_arrive_leaves_the_game_in_english(new_page, host):
    new_page.allow("Failed to load resource")
    host.faults["languages/"] = lambda request, _: request.send_error(503)
    player = Player(new_page(locale="de-DE", **STILL), host.url).open()
    speaks(player.page, "en", "Hint")
    player.page.evaluate("window.isSamePage = true")
    expect(player.press("Menu", "Settings…", "Español").alert).to_contain_text("couldn't be fetched")
    assert player.page.evaluate("isSamePage")


def test_settings_change_the_language_and_the_game_goes_on(new_player):
    game, solution = dealt(preset="mini")
    player = new_player(locale="de-DE", **STILL).open(game.link()).click(solution[0])
    game.play(solution[0])
    player.press("Menü", "Einstellungen…")
    expect(player.button("Deutsch")).to_have_attribute("aria-current", "true")
    with player.python_held_back():
        player.button("English").click()
        speaks(player.page, "en", "Hint")
        # The kept frame has the board, but none of its German.
        player.says("Getting the game ready")
        player.shows(game)
        assert "Gruppe" not in player.page.content()
    player.reload().says("Pop groups")
    player.shows(game)


def test_automatic_goes_back_to_the_browsers_language(new_player):
    player = new_player(locale="de-DE", **STILL).open(dealt(preset="mini")[0].link())
    player.press("Menü", "Einstellungen…").button("English").click()
    speaks(player.page, "en", "Hint")
    player.settle().press("Menu", "Settings…").button("Automatic").click()
    speaks(player.page, "de", "Tipp")


def test_storage_that_is_blocked_keeps_the_page_from_reloading(new_player):
    player = new_player(**STILL)
    player.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    player.open().press("OK", "Menu", "Settings…", "Deutsch")
    expect(player.alert).to_contain_text("can't be changed now")


def test_only_the_language_in_use_is_kept_offline_and_an_update_brings_it(new_page, host):
    game, _ = dealt(preset="mini")
    player = Player(new_page(service_workers="allow", locale="de-DE", **STILL), host.url).open(game.link())
    player.page.wait_for_function(CONTROLLED)

    catalogs = languages.catalogs()
    catalogs["de"]["texts"]["Hint"] = ["Wink"]
    host.files = website.whole_site(catalogs=catalogs)
    player.page.evaluate(LOOK_FOR_UPDATE)
    expect(player.button("Aktualisieren")).to_be_visible()
    host.stop()
    forget_http_cache(player.page)
    player.button("Aktualisieren").click()
    speaks(player.page, "de", "Wink")
    player.settle().press("Wink").says("Gruppe")
    assert fetched(host) == {"de"}
