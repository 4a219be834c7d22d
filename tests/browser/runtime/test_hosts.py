"""The site on plain hosts, in other sites' frames, and where it can't start."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.player import READ_BOARD, STILL, Player, dealt
from tests.browser.runtime.test_offline import CONTROLLED, forget_http_cache
from tools import toolchain
from tools.static_host import StaticHost

pytestmark = pytest.mark.cold

ADDRESS = "https://example.org/pygrid/"
AS_SAFARI = 'Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })'
# What Chromium does in another site's frame when third-party cookies are blocked.
NO_STORAGE = """if (self !== top) {
  const refuse = () => { throw new DOMException("Access is denied", "SecurityError"); };
  for (const name of ["localStorage", "sessionStorage", "caches"])
    Object.defineProperty(self, name, { get: refuse });
  IDBFactory.prototype.open = refuse;
  navigator.serviceWorker.register = async () => refuse();
}"""


@contextmanager
def framed(page, html):
    """The frame in a page of another origin."""
    with StaticHost({"index.html": f'<!doctype html><link rel="icon" href="data:,">{html}'.encode()}) as blog:
        page.goto(blog.url)
        yield page.frames[1]


def iframe(address, attributes=""):
    return f'<iframe src="{address}" width="800" height="680" {attributes}></iframe>'


def test_a_first_visit_with_its_offline_copy_from_pythons_own_server(site_files, tmp_path, new_page):
    toolchain.write(site_files, site := tmp_path / "site")
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    with subprocess.Popen(
        command, cwd=site, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stdout.readline().partition("(")[2].partition(")")[0]
            player = Player(new_page(service_workers="allow", **STILL), url)
            player.open(dealt(preset="mini")[0].link())
            player.page.wait_for_function(CONTROLLED)
        finally:
            server.terminate()
        requests = [line.split() for line in server.stderr if '" 200 ' in line]
    sent = sum(len(site_files[words[6][1:] or "index.html"]) for words in requests)
    assert 4_000_000 < sent <= 5_200_000


def test_a_bucket_in_another_sites_frame_plays_offline_and_shares_the_public_address(new_page, host):
    meta = b'name="pygrid-address" content="'
    host.files = {**host.files, "index.html": host.files["index.html"].replace(meta, meta + ADDRESS.encode())}
    host.folder_index = ""
    game, solution = dealt(preset="mini")
    page = new_page(service_workers="allow", **STILL)
    with framed(page, iframe(f"{host.url}index.html?v=1{game.link()}")) as frame:
        Player(frame, host.url).settle().click(solution[0])
        frame.wait_for_function(CONTROLLED)
        host.stop()
        forget_http_cache(page)
        page.reload()
        player = Player(page.frames[1], host.url).settle()
        game.play(solution[0])
        player.shows(game)
        link = player.press("Share").page.get_by_role("textbox", name="Link").input_value()
    assert link == ADDRESS + game.link(moves=False)


def test_a_frame_without_storage_plays_and_says_so_and_its_link_opens(new_page, host):
    host.folder_index = ""
    game, solution = dealt(preset="mini")
    page = new_page(service_workers="allow", **STILL)
    page.add_init_script(NO_STORAGE)
    with framed(page, iframe(f"{host.url}index.html{game.link()}")) as frame:
        player = Player(frame, host.url).settle()
        expect(frame.get_by_role("alert")).to_contain_text("isn't letting pygrid save")
        expect(player.press("OK").click(*solution).result).to_contain_text("Cleared!")
        player.press("Share").page.get_by_role("radio", name="Puzzle").check()
        link = frame.get_by_role("textbox", name="Link").input_value()
    Player(page, link).open().shows(game)


def test_safari_says_that_a_frame_keeps_games_only_until_it_quits(new_page, site):
    game, solution = dealt(preset="mini")
    page = new_page(**STILL)
    page.add_init_script(AS_SAFARI)
    with framed(page, iframe(site + game.link())) as frame:
        player = Player(frame, site).settle().click(*solution)
        expect(frame.get_by_role("alert")).to_contain_text("lost when you quit the browser")
        with page.expect_popup() as opened:
            player.button("Open at full size").click()
        opened.value.wait_for_url(f"{site}#*", wait_until="commit")


def test_a_sandbox_offers_the_puzzle_at_full_size(page, new_page, host):
    new_page.allow("CORS policy|Content Security Policy|Failed to load resource")
    link = dealt()[0].link()
    with framed(page, iframe(f"{host.url}?embed=dark{link}", 'sandbox="allow-scripts"')) as frame:
        expect(frame.get_by_role("link", name="Open at full size")).to_have_attribute("href", host.url + link)
        expect(frame.get_by_role("textbox", name="Link")).to_have_value(host.url + link)
        expect(frame.get_by_role("main")).to_be_hidden()


def test_the_snippet_shows_its_board_in_the_chosen_theme(new_player):
    game, _ = dealt()
    player = new_player(**STILL).open(game.link()).press("Share")
    page = player.page
    page.get_by_text("Put it on your website").click()
    page.get_by_role("radio", name="Dark").check()
    player.audit()
    with framed(page, page.get_by_role("textbox", name="HTML").input_value()) as frame:
        tile = Player(frame, "").cell((1, 1))
        expect(tile).to_be_visible()
        assert frame.evaluate(READ_BOARD) == game.board.rows()
        assert tile.bounding_box()["width"] >= 36
        assert frame.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("/main.js", lambda request, _: request.send_error(503)),
        ("/chunk-", lambda request, _: request.send_error(503)),
        ("/style.css", lambda request, _: request.send_error(503)),
        ("/main.js", lambda request, content: request.send(b"{" + content)),
    ],
    ids=["script", "its import", "styles", "damaged script"],
)
def test_a_part_of_the_page_that_fails_to_load_gives_a_message_and_a_retry(page, new_page, host, file, fault):
    new_page.allow("Failed to load resource|Unexpected (token|string)")
    page.route("**/python/*", lambda _route: None)  # which also turns the browser's cache off
    host.faults[file] = fault
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("couldn't be loaded")
    host.faults.clear()
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("gridcell").first).to_be_visible()


def test_a_script_that_the_host_adds_may_fail(page, new_page, host):
    new_page.allow("Failed to load resource")
    added = host.files["index.html"].replace(b"</body>", b'<script src="./counter.js"></script></body>')
    host.files = {**host.files, "index.html": added}
    page.goto(host.url)
    expect(page.get_by_role("gridcell").first).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.WebAssembly",
        "delete window.DecompressionStream",
        "CSS.supports = () => false",
        "CSS.supports = (feature) => !feature.includes(':has')",
    ],
    ids=["Lockdown Mode", "Safari 16.3", "Chrome 110", "Firefox 120"],
)
def test_a_browser_that_is_too_old_is_told_so_and_downloads_no_python(page, new_page, host, lack):
    new_page.allow("Content Security Policy")
    page.add_init_script(lack)
    page.goto(host.url, wait_until="networkidle")
    expect(page.get_by_role("alert")).to_contain_text("can't run pygrid")
    assert not [sent for sent in host.sent if sent.name.startswith("python/")]
