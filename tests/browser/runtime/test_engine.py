"""The engine on a bare page: real worker, real Pyodide and the real API, with a few operations added."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tools import python_bundle, website
from tools.static_host import StaticHost

pytestmark = pytest.mark.cold

PAGE = b"""<!doctype html><html><head><link rel="icon" href="data:,">
<meta name="pygrid-late" content=""><!-- script-src --><script src="./guard.js"></script>
<script type="application/json" id="boot-data">{}</script>
<script type="module" src="./main.js"></script></head></html>"""

MAIN = b"""
import { Engine } from "./runtime/engine.js";
window.progress = [];
window.answer = async ({ prefixes }) => prefixes.map((prefix) => prefix.length);
window.engine = new Engine({
  onProgress: (fraction) => progress.push(fraction),
  answer: (question) => answer(question),
});
window.outcome = (promise) => promise.catch(({ name, kind, message }) => ({ name, kind, message }));
window.ready = () => engine.call("probe.echo", { value: null });
window.log = [];
window.endless = (name, options) => new Promise((started) => {
  const onUpdate = () => { log.push(name); started(); };
  outcome(engine.call("probe.count", { to: 10 ** 9 }, { ...options, onUpdate })).then((end) => log.push(end));
});
"""

PROBE = b"""
import sys, time
from pygrid import api
from pygrid.session import store
from pygrid.session.jobs import Report
def echo(value: object): return value
async def count(to: int, report: Report):
    for n in range(to):
        time.sleep(0.002)
        await report({"n": n})
    return to
async def ask(prefixes: list[str]):
    counts = []
    for prefix in prefixes: counts += await store.count([prefix])
    return counts
def jobs(): return len(api._jobs)
def bug(): return 1 / 0
def hang():
    while True: pass
def crash(): __import__("os").abort()
def vanish(): __import__("js").close()
def import_all(names: list[str]):
    for name in names: __import__(name)
    return [name for name in names if name in sys.modules]
for function in echo, count, ask, jobs, bug, hang, crash, vanish, import_all:
    api.operation("probe." + function.__name__)(function)
"""


@pytest.fixture(scope="module")
def bare_site():
    sources = dict(python_bundle.core_sources())
    sources["pygrid/api.py"] += b"\nMODULES['probe'] = ('pygrid.probe',)\n"
    sources["pygrid/probe.py"] = PROBE
    wanted = "runtime/", "service", "words"
    web = {name: file for name, file in website.read_web().items() if name.startswith(wanted)}
    web |= {
        "index.html": PAGE,
        "main.js": MAIN,
        "style.css": b"",
        "guard.js": b"",
    }
    return website.assemble(web, website.runtime(sources))


@pytest.fixture
def host(bare_site):
    with StaticHost(bare_site) as host:
        yield host


@pytest.fixture
def ready(host, page):
    page.goto(host.url)
    page.evaluate("ready()")
    return page


def awaited(page, promise):
    """Unlike `page.evaluate`, this gives up on a promise that never settles."""
    return page.wait_for_function(f"async () => [await {promise}]").json_value()[0]


def call(page, op, **arguments):
    return awaited(page, f"outcome(engine.call('{op}', {json.dumps(arguments)}))")


def test_calls_made_before_ready_are_answered_in_order(host, page):
    page.goto(host.url)
    page.evaluate("""Promise.all(["é", 2, null].map(async (value) =>
        log.push(await engine.call("probe.echo", { value }))))""")
    assert page.evaluate("log") == ["é", 2, None]


def test_errors_reach_the_caller_and_python_lives_on(ready, new_page):
    new_page.allow("ZeroDivisionError")
    worker = ready.workers[0]
    assert call(ready, "no.such") == {
        "name": "EngineError",
        "kind": "malformed",
        "message": "there is no operation 'no.such'",
    }
    assert call(ready, "probe.bug")["kind"] == "runtime"
    assert call(ready, "probe.echo", value=1) == 1
    assert ready.workers == [worker]


def test_the_trimmed_library_has_all_that_the_core_imports(ready):
    sources = {name: source for name, source in python_bundle.core_sources().items() if name.endswith(".py")}
    modules = [name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in sources]
    _, codecs = python_bundle.imports_and_codecs(sources.values())
    assert call(ready, "probe.import_all", names=modules) == modules
    assert "utf-16-le" in [name.replace("_", "-") for name in codecs]
    assert call(ready, "probe.import_all", names=["encodings.utf_16_le"]) == ["encodings.utf_16_le"]


def test_a_job_reports_news_and_then_its_result(ready):
    result = ready.evaluate("engine.call('probe.count', { to: 40 }, { onUpdate: ({ n }) => log.push(n) })")
    news = ready.evaluate("log")
    assert result == 40
    assert len(news) > 1
    assert news == sorted(news)


def test_a_plain_call_passes_a_job_and_aborting_drops_the_job(ready):
    ready.evaluate("window.stopper = new AbortController(); endless('job', { signal: stopper.signal })")
    assert call(ready, "probe.jobs") == 1
    ready.evaluate("stopper.abort()")
    assert call(ready, "probe.echo", value=0) == 0  # by now the slice that was under way has ended
    assert call(ready, "probe.jobs") == 0
    assert ready.evaluate("log.at(-1).name") == "AbortError"
    assert ready.evaluate("outcome(engine.call('probe.jobs', {}, stopper))")["name"] == "AbortError"


def test_jobs_take_turns_and_background_jobs_wait(ready):
    ready.evaluate("endless('background', { canWait: true })")
    ready.evaluate("""const { signal } = window.stopper = new AbortController();
        Promise.all([endless('a', { signal }), endless('b', { signal })]).then(() => { log.length = 0; })""")
    ready.wait_for_function("() => log.length >= 6")
    assert set(ready.evaluate("log")) == {"a", "b"}
    ready.evaluate("stopper.abort()")
    ready.wait_for_function("() => log.at(-1) === 'background'")


def test_a_job_that_ends_in_its_first_slice_takes_one_turn(ready):
    ready.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) { log.push(request); post.call(this, request); };
    }""")
    assert call(ready, "probe.count", to=0) == 0
    assert len(ready.evaluate("log")) == 1


def test_a_job_gets_the_stores_answers_ahead_of_other_jobs(ready):
    ready.evaluate("endless('job')")
    counts = ready.evaluate("""() => {
        const store = answer;
        answer = (question) => { log.push("asked"); return store(question); };
        return engine.call("probe.ask", { prefixes: ["a", "bcd", "ef"] });
    }""")
    assert counts == [1, 3, 2]
    assert "asked asked asked" in " ".join(ready.evaluate("log"))


def test_a_store_that_fails_ends_only_the_job_that_asked(ready):
    ready.evaluate("void (answer = () => Promise.reject(new Error('lost')))")
    assert call(ready, "probe.ask", prefixes=["a"])["kind"] == "runtime"
    assert call(ready, "probe.echo", value=1) == 1


def test_jobs_rest_while_the_tab_is_hidden(ready):
    hide = """(value) => { Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange")); }"""
    ready.evaluate("endless('job')")
    ready.evaluate(hide, True)
    assert call(ready, "probe.echo", value=1) == 1
    expect(ready.locator("html")).to_have_attribute("data-engine", "paused")
    ready.evaluate("log.length = 0")
    assert call(ready, "probe.jobs") == 1  # A job that was running would take a turn as well.
    expect(ready.locator("html")).to_have_attribute("data-engine", "paused")
    assert ready.evaluate("log") == []
    ready.evaluate(hide, False)
    ready.wait_for_function("() => log.length > 0")


@pytest.mark.parametrize("compress", [False, True])
def test_progress_rises_to_exactly_one(host, page, compress):
    host.compress = compress
    page.goto(host.url)
    progress = page.evaluate("ready().then(() => progress)")
    assert len(progress) > 3
    assert progress == sorted(progress)
    assert progress[-1] == 1


# Notes each small module that is compiled with `ref.test`, the instruction on which iOS 18 crashes.
WATCH_WASM_GC = b"""{
  self.usesOfGC = 0;
  const note = (code) => (usesOfGC += code.some((byte, at) => byte === 0xfb && code[at + 1] === 0x14));
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (code) => (note(code), compile(code));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [code]) => (note(code), new Module(code)) });
}"""


@pytest.mark.parametrize(
    ("navigator", "uses"),
    [
        ({"userAgent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X)"}, 0),
        ({"platform": "MacIntel", "maxTouchPoints": 5}, 0),
        ({"platform": "MacIntel", "maxTouchPoints": 0}, 2),
    ],
    ids=["iPhone", "iPad", "Mac"],
)
def test_python_runs_without_wasm_gc_on_ios(host, page, navigator, uses):
    page.add_init_script(f"""for (const [name, value] of Object.entries({json.dumps(navigator)}))
        Object.defineProperty(navigator, name, {{ value }})""")
    host.faults["worker.js"] = lambda request, content: request.send(WATCH_WASM_GC + content)
    page.goto(host.url)
    assert call(page, "probe.count", to=3) == 3
    assert page.workers[0].evaluate("usesOfGC") == uses


# A worker that dies or hangs


def test_a_crash_fails_only_its_own_call_and_needs_no_network(ready, host, new_page):
    new_page.allow("console: ")
    host.stop()
    ready.evaluate("endless('job')")
    crash, after = ready.evaluate(
        "Promise.all([outcome(engine.call('probe.crash')), engine.call('probe.echo', { value: 7 })])"
    )
    assert (crash["kind"], after) == ("runtime", 7)
    ready.evaluate("log.length = 0")
    ready.wait_for_function("() => log.includes('job')")


def test_a_worker_that_dies_mid_job_is_replaced_and_the_job_finishes(ready):
    ready.workers[0].evaluate("""() => {
        const answer = self.onmessage;
        let turns = 0;
        self.onmessage = (message) => {
            if (++turns === 4) throw new RangeError("out of memory");
            answer(message);
        };
    }""")
    result = ready.evaluate("engine.call('probe.count', { to: 40 }, { onUpdate: ({ n }) => log.push(n) })")
    news = ready.evaluate("log")
    assert result == 40
    assert news != sorted(news)  # it began again


def test_a_worker_that_goes_silent_is_replaced_and_asked_again(host, page):
    page.clock.install()
    page.goto(host.url)
    call(page, "probe.vanish")
    page.evaluate("void (window.echo = engine.call('probe.echo', { value: 7 }))")
    page.clock.run_for(10_500)
    assert awaited(page, "echo") == 7


def test_a_call_that_always_hangs_is_given_up(host, page):
    page.clock.install()
    page.goto(host.url)
    page.evaluate("ready()")
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
            if (String(message).includes("hang")) log.push("sent");
            post.call(this, message);
        };
        window.hung = outcome(engine.call("probe.hang"));
        window.next = engine.call("probe.echo", { value: 7 });
    }""")
    for tries, seconds in (1, 10), (2, 40):
        page.wait_for_function("(tries) => log.length === tries", arg=tries)
        page.clock.run_for(seconds * 1000 + 500)
    assert awaited(page, "hung")["kind"] == "runtime"
    assert awaited(page, "next") == 7


# A download that goes wrong


def missing(request, content):
    request.send_error(404)


def cut_short(request, content):
    request.wfile.write(request.begin(content)[: len(content) // 2])


def damaged(request, content):
    request.send(content[:1000] + bytes(8) + content[1008:])


def stalled(request, content):
    cut_short(request, content)
    request.server.stopped.wait()


@pytest.mark.parametrize(
    ("file", "fault", "words"),
    [
        (".wasm", missing, "couldn’t be downloaded"),
        ("worker.js", missing, "couldn’t be downloaded"),
        ("python/pyodide.js", missing, "couldn’t be downloaded"),
        (".wasm", cut_short, "cut short"),
        ("core-", damaged, "damaged"),
    ],
)
def test_a_failed_download_is_explained(host, page, new_page, file, fault, words):
    new_page.allow("Failed to load resource")
    host.faults[file] = fault
    page.goto(host.url)
    waiting = call(page, "probe.echo", value=1)
    assert words in waiting["message"]
    assert waiting["kind"] == "runtime"


def message_after_a_long_wait(host, page, once_downloaded=False):
    page.clock.install()
    page.goto(host.url)
    page.evaluate("void outcome(ready()).then((end) => log.push(end))")
    if once_downloaded:
        page.wait_for_function("() => progress.at(-1) === 1")
    for _ in range(50):
        if not page.evaluate("log"):
            page.clock.run_for(31_000)
    return page.evaluate("log[0].message")


def test_a_stalled_download_is_explained(host, page):
    host.faults[".wasm"] = stalled
    assert "stalled" in message_after_a_long_wait(host, page)


def test_a_very_slow_download_is_waited_for(host, page):
    steps = threading.Semaphore(0)

    def trickle(request, content):
        body = request.begin(content)
        for start in range(0, len(body), size := len(body) // 6 + 1):
            steps.acquire(timeout=30)
            request.wfile.write(body[start : start + size])

    host.faults[".wasm"] = trickle
    page.clock.install()
    page.goto(host.url)
    for step in range(1, 6):  # 100 seconds in all: longer than any of the engine's time limits
        steps.release()
        page.wait_for_function("(least) => progress.at(-1) > least", arg=step / 6)
        page.clock.run_for(20_000)
    steps.release()
    assert call(page, "probe.echo", value=1) == 1


def test_a_damaged_copy_in_the_browsers_cache_is_replaced(host, page):
    def once(request, content):
        host.faults = {part: fault for part, fault in host.faults.items() if part not in request.name}
        damaged(request, content)

    # Only the second is small enough for a test's browser to cache.
    host.faults = {".wasm": once, "core-": once}
    page.goto(host.url)
    assert call(page, "probe.echo", value=1) == 1
    assert not host.faults


@pytest.mark.parametrize(
    ("error", "least", "words"),
    [
        ("RangeError", 0, "couldn’t start"),
        ("RangeError", 1e6, "couldn’t start"),
        ("WebAssembly.CompileError", 0, "This browser can’t"),
    ],
    ids=["no memory", "no memory for Python", "old browser"],
)
def test_webassembly_that_will_not_start_is_explained(host, page, new_page, error, least, words):
    new_page.allow("planted")
    refuse = f"""{{
        const {{ instantiate }} = WebAssembly;
        WebAssembly.instantiate = (code, imports) =>
            (code.byteLength ?? 0) < {least}
                ? instantiate(code, imports)
                : Promise.reject(new {error}("planted"));
    }}""".encode()
    host.faults["worker.js"] = lambda request, content: request.send(refuse + content)
    page.goto(host.url)
    assert words in awaited(page, "outcome(ready())")["message"]


def test_a_start_that_never_ends_is_explained(host, page):
    host.faults["worker.js"] = lambda request, _: request.send(b"// silence")
    assert "couldn’t start" in message_after_a_long_wait(host, page, once_downloaded=True)
