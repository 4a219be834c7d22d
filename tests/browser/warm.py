"""Warm pages: a new tab with empty storage, whose Python is already running.

A warm context has a blank keeper tab, which owns the worker that Python runs in. The keeper opens a tab for
each test, and warm.js hands that worker to the first page that loads there. So the page, its scripts and its
storage are new for each test, and only Python, which keeps nothing but caches, is reused. A reload or a
second tab starts a Python of its own, as it does for a player.
"""

import json
import time
from pathlib import Path

WARM_SCRIPT = Path(__file__).with_name("warm.js")
KEEPER_PAGE = "keeper.html"
KEEPER_FILES = {KEEPER_PAGE: b'<link rel="icon" href="data:,">'}

# These can be set for one tab. Each combination of any other options needs a context of its own.
MEDIA_OPTIONS = ("color_scheme", "forced_colors", "reduced_motion")

# The page may have left a request unanswered, so wait for the reply that names this last one.
TAKE_BACK = """() => new Promise((resolve) => {
    const { worker } = python;
    if (!worker) return resolve(true);
    Object.setPrototypeOf(worker, Worker.prototype);
    delete worker.postMessage;
    worker.onerror = () => resolve(false);
    worker.onmessage = ({ data }) => `${data}`.includes("no operation 'last'") && resolve(true);
    worker.postMessage(JSON.stringify({ op: "language.use", catalog: null }));
    worker.postMessage(JSON.stringify({ op: "last" }));
    setTimeout(resolve, 5000, false);
})"""


class WarmContext:
    def __init__(self, context, site):
        self.context, self.site = context, site
        context.add_init_script(path=WARM_SCRIPT)
        self.keeper = context.new_page()
        self.keeper.goto(site + KEEPER_PAGE)
        self.keeper.evaluate("window.python = {}")
        self.devtools = context.new_cdp_session(self.keeper)

    def new_page(self):
        with self.keeper.expect_popup() as popup:
            self.keeper.evaluate("python.isAvailable = true; void open()")
        return popup.value

    def reset(self):
        """Undo what a test did, and return whether the context can be used again."""
        for page in self.context.pages:
            if page is not self.keeper:
                page.close()
        self.context.clear_permissions()
        self.devtools.send("Storage.clearDataForOrigin", {"origin": self.site, "storageTypes": "all"})
        # Playwright's clock belongs to the whole context, and can't be removed.
        has_real_clock = abs(self.keeper.evaluate("Date.now()") / 1000 - time.time()) < 60
        return has_real_clock and self.keeper.evaluate(TAKE_BACK)


class WarmPool:
    """Keeps warm contexts from test to test. Each page of a test gets a context to itself."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.free = {}
        self.lent = []

    def new_page(self, permissions=(), **options):
        media = {name: options.pop(name) for name in MEDIA_OPTIONS if name in options}
        free = self.free.setdefault(json.dumps(options, sort_keys=True), [])
        warm = free.pop() if free else WarmContext(self.browser.new_context(**options), self.site)
        self.lent.append((warm, free))
        if permissions:
            warm.context.grant_permissions(permissions)
        page = warm.new_page()
        page.emulate_media(**media)
        return page

    def take_back(self):
        while self.lent:
            warm, free = self.lent.pop()
            if warm.reset():
                free.append(warm)
            else:
                warm.context.close()
