"""Browser contexts that are used for one test after another, with their storage emptied in between.

Each context has a blank keeper tab, which opens a new tab for each test. The page, its scripts and its
storage are therefore new every time. The tabs share the keeper's process, which saves work in two ways:

- The keeper holds Pyodide's WebAssembly module, so the browser compiles and optimises it only once.
- The keeper owns a worker with Python running in it, and warm.js lends that worker to a warm page. Python
  keeps nothing but caches. A reload borrows the same worker again, and a second tab starts its own.

A cold page borrows nothing. It downloads and starts Python on every load, as a player's page does.
"""

import json
from pathlib import Path
from urllib.parse import urljoin

from tools.toolchain import PYODIDE

WARM_SCRIPT = Path(__file__).with_name("warm.js")
KEEPER_PAGE = "keeper.html"
COMPILE_PYODIDE = """async () => {
    window.python = { files: {} };
    window.pyodideModule = await WebAssembly.compile(await (await fetch("keeper.wasm")).arrayBuffer());
}"""

# Without service workers, the page spends no time on its offline copy.
BLOCK_SERVICE_WORKERS = "delete Navigator.prototype.serviceWorker"

# These can be set for one tab. Each combination of any other options needs a context of its own.
MEDIA_OPTIONS = ("color_scheme", "forced_colors", "reduced_motion")


def keeper_files():
    """Return the files that the site's server needs for keeper tabs."""
    return {
        KEEPER_PAGE: b'<link rel="icon" href="data:,">',
        "keeper.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
    }


def open_tab(keeper):
    """Open a tab with the options of the present test."""
    with keeper.expect_popup() as popup:
        options = keeper.evaluate("open(), options")
    if options["media"]:
        popup.value.emulate_media(**options["media"])
    if options["serviceWorkers"] == "block":
        popup.value.add_init_script(BLOCK_SERVICE_WORKERS)
    return popup.value


class PooledContext:
    def __init__(self, context, site):
        self.context = context
        self.origins = set()  # those whose storage a test may have used
        self.allows_service_workers = False
        context.add_init_script(path=WARM_SCRIPT)
        self.keeper = context.new_page()
        self.keeper.goto(site + KEEPER_PAGE)
        self.keeper.evaluate(COMPILE_PYODIDE)
        self.devtools = context.new_cdp_session(self.keeper)
        context.on("page", lambda page: page.on("framenavigated", self.note_origin))

    def note_origin(self, frame):
        if frame.url.startswith("http"):
            self.origins.add(urljoin(frame.url, "/"))

    def reset(self):
        """Undo what a test did, and return whether the context can be used again."""
        for page in self.context.pages:
            if page is not self.keeper:
                page.close()
        if self.allows_service_workers:
            return False  # A service worker outlives its page, and may be using the storage.
        self.context.clear_permissions()
        while self.origins:
            origin = self.origins.pop()
            self.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        # Playwright's clock belongs to the whole context, and can't be removed.
        return "[native code]" in self.keeper.evaluate("`${setTimeout}`")


class ContextPool:
    """Keeps contexts from test to test. Each page of a test gets a context to itself."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.free = {}  # lists of contexts, by their options
        self.lent = []

    def new_page(self, is_warm, permissions=(), service_workers="block", own_process=False, **options):
        """Take Playwright's context options. With `own_process`, no earlier test has used the context."""
        media = {name: options.pop(name) for name in MEDIA_OPTIONS if name in options}
        free = self.free.setdefault(json.dumps(options, sort_keys=True), [])
        pooled = free.pop() if free and not own_process else self.new_context(options)
        self.lent.append((pooled, free))
        pooled.allows_service_workers = service_workers == "allow"
        if permissions:
            pooled.context.grant_permissions(permissions)
        if not is_warm:
            pooled.devtools.send("Network.clearBrowserCache")
        pooled.keeper.evaluate(
            "(options) => { window.options = options }",
            {"isWarm": is_warm, "media": media, "serviceWorkers": service_workers},
        )
        return open_tab(pooled.keeper)

    def new_context(self, options):
        return PooledContext(self.browser.new_context(**{"timezone_id": "UTC", **options}), self.site)

    def take_back(self):
        while self.lent:
            pooled, free = self.lent.pop()
            if pooled.reset():
                free.append(pooled)
            else:
                pooled.context.close()
