"""Offline play, updates and return visits, on the real page."""

import hashlib
import json
import zlib

import pytest
from playwright.sync_api import expect

from benchmarks import startup
from tests.browser.player import STILL, Player, dealt, game_of
from tools import languages, python_bundle, website
from tools.static_host import StaticHost
from tools.toolchain import node, run

pytestmark = pytest.mark.cold

CONTROLLED = "() => navigator.serviceWorker.controller?.state === 'activated'"
REFUSE_ROWS = """() => {
    const { put } = IDBObjectStore.prototype;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (row) {
        if (isFull) throw new DOMException("", "QuotaExceededError");
        return put.call(this, row);
    };
}"""
LOOK_FOR_UPDATE = "document.dispatchEvent(new Event('visibilitychange'))"

# Changes a few bytes of each cached file whose address holds `part`.
DAMAGE = """async (part) => {
  let damaged = 0;
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of (await cache.keys()).filter(({ url }) => url.includes(part))) {
      const response = await cache.match(key);
      const bytes = new Uint8Array(await response.arrayBuffer());
      await cache.put(key, new Response(bytes.fill(7, bytes.length / 2), { headers: response.headers }));
      damaged++;
    }
  }
  return damaged;
}"""

# Notes in `starts` how each worker came up.
WATCH_WORKERS = """window.starts = [];
window.Worker = class extends Worker {
  constructor(...details) {
    super(...details);
    this.addEventListener("message", ({ data }) => {
      if (data.fault || data === "restored" || data === "started") starts.push(data.fault ?? data);
    });
  }
};"""


@pytest.fixture(scope="module")
def next_release():
    """The site with a mark on its page and another on its scripts."""
    web, sources = dict(website.read_web()), python_bundle.core_sources()
    page = website.with_boot_data(web["index.html"].decode(), languages.boot_data(sources, {}), "")
    web["index.html"] = page.replace("<body", '<body data-page="next"').encode()
    web["main.js"] += b'document.body.dataset.scripts = "next";'
    return website.assemble(web, website.runtime(sources))


@pytest.fixture
def game():
    game, solution = dealt(preset="mini")
    game.play(solution[0])
    return game


@pytest.fixture
def visitor(new_page, host, game):
    """Someone who has opened a link and made a move, and whose browser has kept the site."""
    player = Player(new_page(service_workers="allow", **STILL), host.url)
    player.page.add_init_script(WATCH_WORKERS)
    player.open(game.link(moves=False)).click(*game.moves)
    player.page.wait_for_function(CONTROLLED)
    # Until the snapshot is made, a second worker is still fetching its scripts.
    player.page.wait_for_function("() => starts.length === 2")
    return player


def forget_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def release_of(page):
    return page.evaluate("[document.body.dataset.page, document.body.dataset.scripts]")


def play_on(player, game):
    move = next(game.legal_moves())
    game.play(move)
    player.click(move).shows(game)


def test_the_first_board_needs_little_and_the_rest_is_within_its_cap(browser, site_files, game):
    assert startup.bytes_to_first_board(browser, site_files, game.link()) <= 60_000
    assert startup.bytes_to_ready(browser, site_files, game.link()) <= 4_828_973


def test_the_cache_is_not_filled_until_the_game_is_ready(visitor, host):
    names = [sent.name for sent in host.sent]
    runtime = [place for place, name in enumerate(names) if name.startswith("python/")][:5]
    assert max(runtime) < names.index("service-worker.js")
    assert sum(name.startswith("python/") for name in names) == 5  # the page hands its own over


def test_a_linked_game_resumes_with_the_server_stopped(visitor, host, game):
    host.stop()
    forget_http_cache(visitor.page)
    visitor.reload().shows(game)
    play_on(visitor, game)
    visitor.press("Share")
    assert visitor.shared_link() in (game.link(), game.link(moves=False))

    other, _ = dealt("blockparty")
    visitor.open("index.html?from=chat" + other.link()).shows(other)
    visitor.page.goto(f"{host.url}?embed=dark{game.link(moves=False)}")
    expect(visitor.page.get_by_role("link", name="Full game")).to_be_visible()


def test_an_update_waits_for_the_player_and_loses_nothing(visitor, host, game, next_release):
    host.files, host.sent = next_release, []
    forget_http_cache(visitor.page)
    visitor.page.evaluate(LOOK_FOR_UPDATE)
    expect(visitor.button("Update")).to_be_visible()
    assert not [sent for sent in host.sent if "pyodide" in sent.name]

    play_on(visitor, game)
    visitor.reload()
    assert release_of(visitor.page) == [None, None]

    host.stop()
    with visitor.page.expect_navigation():
        visitor.button("Update").click()
    visitor.settle().shows(game)
    assert release_of(visitor.page) == ["next", "next"]


def test_an_update_asks_before_it_would_lose_unsaved_moves(visitor, host, game, next_release):
    host.files = next_release
    visitor.page.evaluate(LOOK_FOR_UPDATE)
    expect(visitor.button("Update")).to_be_visible()
    visitor.idle().page.evaluate(REFUSE_ROWS)
    play_on(visitor, game)
    expect(visitor.press("OK", "Update").alert).to_contain_text("updating would lose them")
    expect(visitor.press("Not now", "Update").alert).to_contain_text("updating would lose them")
    visitor.page.evaluate("isFull = false")
    expect(visitor.alert).to_be_hidden()  # The warning goes as soon as it is no longer true.
    with visitor.page.expect_navigation():
        visitor.button("Update").click()
    visitor.settle().shows(game)
    assert release_of(visitor.page) == ["next", "next"]


def test_an_old_tab_keeps_its_own_release(visitor, host, game, next_release):
    host.files = next_release
    second = visitor.new_tab().open(game_of("RRGG BBYY").link())
    second.page.evaluate(LOOK_FOR_UPDATE)
    with second.page.expect_navigation():
        second.button("Update").click()
    second.settle()
    forget_http_cache(visitor.page)

    play_on(visitor, game)
    visitor.press("Share")
    assert visitor.shared_link()
    assert (release_of(visitor.page), release_of(second.page)) == ([None, None], ["next", "next"])


def test_a_network_lost_before_the_offline_copy_is_made_loses_no_screen(new_page, host):
    game, solution = dealt(preset="mini")
    player = Player(new_page(**STILL), host.url).open(game.link())
    host.stop()
    forget_http_cache(player.page)
    expect(player.click(*solution).result).to_be_visible()
    expect(player.press("Menu", "Statistics…").button("Export")).to_be_visible()
    player.press("Close", "Menu", "Workshop…")
    expect(player.page.get_by_role("heading", name="Workshop")).to_be_attached()


def test_a_screen_that_never_arrived_asks_for_a_reload(new_page, host, game):
    new_page.allow("Failed to load resource")
    host.faults["/workshop-"] = lambda request, _: request.send_error(503)
    player = Player(new_page(**STILL), host.url).open(game.link(moves=False)).click(*game.moves)
    expect(player.press("Menu", "Workshop…").page.get_by_role("alert")).to_contain_text("couldn't be fetched")
    with player.page.expect_navigation():
        player.button("Reload").click()
    player.settle().shows(game)


def test_a_site_that_has_moved_is_followed_once_its_page_is_lost(visitor, host, game, next_release):
    def redirect(request, _):
        request.send_response(302)
        request.send_header("Location", new_home.url)
        request.end_headers()

    with StaticHost(next_release) as new_home:
        host.faults["index.html"] = redirect
        visitor.page.evaluate("""async () => {
            for (const name of await caches.keys()) await (await caches.open(name)).delete("index.html");
        }""")
        visitor.reload().shows(game.after(0))
        assert visitor.page.url == new_home.url + game.link(moves=False)
        visitor.page.close()


def test_a_half_uploaded_release_is_not_taken(visitor, host, game, next_release):
    host.files = next_release
    host.faults["/main.js"] = lambda request, content: request.send(content[:-20])
    state = visitor.page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        const worker = (await registration.update()).installing;
        return new Promise((resolve) => (worker.onstatechange = () => resolve(worker.state)));
    }""")
    assert state == "redundant"
    visitor.reload().shows(game)
    assert release_of(visitor.page) == [None, None]


def test_damaged_cached_files_are_replaced(visitor, host, game):
    for part in ".wasm", "/main.js", "python/core-":
        assert visitor.page.evaluate(DAMAGE, part) == 1
    visitor.reload()
    host.stop()
    forget_http_cache(visitor.page)
    play_on(visitor.reload(), game)


def test_a_return_visit_starts_from_a_snapshot_and_survives_a_bad_one(visitor, game, new_page):
    def starts_after_reload():
        visitor.reload()
        visitor.page.wait_for_function("() => starts.length")
        return visitor.page.evaluate("starts")

    assert starts_after_reload() == ["restored"]
    play_on(visitor, game)

    assert visitor.page.evaluate(DAMAGE, "pygrid/snapshot") == 6  # the memory, and five files
    assert starts_after_reload()[0] == "started"
    visitor.page.wait_for_function("() => starts.length === 2")  # the second worker makes a new one
    assert starts_after_reload() == ["restored"]

    # One whose hash is right, but which Pyodide can't use.
    visitor.page.evaluate("""async () => {
        const name = (await caches.keys()).find((name) => name.endsWith("snapshot"));
        const cache = await caches.open(name), kept = await cache.match("snapshot");
        const headers = { ...Object.fromEntries(kept.headers), size: 2 ** 28 };
        await cache.put("snapshot", new Response(await kept.arrayBuffer(), { headers }));
    }""")
    assert starts_after_reload() == ["unstarted", "started"]
    play_on(visitor, game)


def test_an_iphone_starts_from_a_snapshot_too_and_a_silent_game_starts_no_audio(new_page, host, game):
    page = new_page(service_workers="allow", user_agent="Mozilla/5.0 (iPhone)", **STILL)
    page.add_init_script(WATCH_WORKERS + "AudioContext = function () { starts.push('audio'); };")
    player = Player(page, host.url).open(game.link(moves=False)).click(*game.moves)
    page.wait_for_function("() => starts.length === 2")
    play_on(player.reload(), game)
    assert page.evaluate("starts") == ["restored"]


def test_a_browser_that_reads_brotli_asks_for_the_smaller_copies_which_hold_the_same(
    new_page, host, site_files
):
    page = new_page()
    page.add_init_script("DecompressionStream = class extends TransformStream { constructor() { super(); } }")
    held = []
    page.route("**/python/**", lambda route: held.append(route.request.url.removeprefix(host.url)))
    with page.expect_request("**/core-*"):
        page.goto(host.url)
    page.wait_for_selector("[data-color]")
    assert len(held) == 5
    unpack = "const bytes = Buffer.from(require('fs').readFileSync(0, 'utf8'), 'hex');"
    unpack += "console.log(require('crypto').createHash('sha256')"
    unpack += ".update(require('zlib').brotliDecompressSync(bytes)).digest('hex'))"
    for name in held:
        start = name.replace("python/brotli/", "python/").rpartition("-")[0]
        [deflated] = (site_files[other] for other in site_files if other.startswith(start + "-"))
        assert len(site_files[name]) < len(deflated)
        unpacked = run(node(), "--eval", unpack, text=site_files[name].hex())
        assert unpacked.strip() == hashlib.sha256(zlib.decompress(deflated)).hexdigest()


def test_the_manifest_makes_an_installable_app(site_files):
    manifest = json.loads(site_files["manifest.webmanifest"])
    assert manifest["display"] == "standalone"
    assert manifest["start_url"].removeprefix("./") in site_files  # and so opens from a bucket too
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    assert {icon["src"].removeprefix("./") for icon in manifest["icons"]} <= site_files.keys()


# The runtime's faults, as the player meets them


def test_a_runtime_that_fails_to_arrive_is_explained_and_a_reload_mends_it(new_page, host, game):
    new_page.allow("Failed to load resource")
    host.faults[".wasm"] = lambda request, _: request.send_error(503)
    player = Player(new_page(**STILL), host.url)
    player.page.goto(host.url + game.link())
    expect(player.page.get_by_role("alert")).to_contain_text("couldn’t be downloaded")
    expect(player.page.locator("html")).to_have_attribute("data-state", "error")
    host.faults.clear()
    with player.page.expect_navigation():
        player.button("Reload").click()
    expect(player.page.get_by_test_id("score")).to_have_text(str(game.score))
    player.settle()


def test_a_move_survives_the_workers_death(new_player, game):
    player = new_player(**STILL).open(game.link(moves=False)).click(*game.moves)
    player.page.workers[0].evaluate(
        "void (self.onmessage = () => { throw new RangeError('out of memory'); })"
    )
    play_on(player, game)
    expect(player.page.get_by_role("alert")).to_be_hidden()


def test_the_pages_policy_refuses_inline_scripts(player, new_page):
    new_page.allow("Content Security Policy")
    ran = player.open().page.evaluate("""() => {
        document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
        return window.ran ?? false;
    }""")
    assert not ran
