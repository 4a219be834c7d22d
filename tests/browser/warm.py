"""Warm pages: a new tab with empty storage, whose Python is already running.

A warm context has a blank keeper tab, which owns the worker that Python runs in. The keeper opens a tab for
each test, and warm.js hands that worker to the page that loads there. So the page, its scripts and its
storage are new for each test, and only Python, which keeps nothing but caches, is reused. A reload borrows
the same Python again. A second tab starts its own while the first is open.
"""

import json
from pathlib import Path

WARM_SCRIPT = Path(__file__).with_name("warm.js")
KEEPER_PAGE = "keeper.html"
KEEPER_FILES = {KEEPER_PAGE: b'<link rel="icon" href="data:,">'}

# These can be set for one tab. Each combination of any other options needs a context of its own.
MEDIA_OPTIONS = ("color_scheme", "forced_colors", "reduced_motion")


def open_tab(keeper):
    """Open a tab that can borrow the keeper's Python, with the media options of the present test."""
    with keeper.expect_popup() as popup:
        media = keeper.evaluate("open(), media")
    popup.value.emulate_media(**media)
    return popup.value


class WarmContext:
    def __init__(self, context, site):
        self.context, self.site = context, site
        context.add_init_script(path=WARM_SCRIPT)
        self.keeper = context.new_page()
        self.keeper.goto(site + KEEPER_PAGE)
        self.keeper.evaluate("window.python = {}")
        self.devtools = context.new_cdp_session(self.keeper)

    def reset(self):
        """Undo what a test did, and return whether the context can be used again."""
        for page in self.context.pages:
            if page is not self.keeper:
                page.close()
        self.context.clear_permissions()
        self.devtools.send("Storage.clearDataForOrigin", {"origin": self.site, "storageTypes": "all"})
        # Playwright's clock belongs to the whole context, and can't be removed.
        return "[native code]" in self.keeper.evaluate("`${setTimeout}`")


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
        warm.keeper.evaluate("(media) => { window.media = media }", media)
        return open_tab(warm.keeper)

    def take_back(self):
        while self.lent:
            warm, free = self.lent.pop()
            if warm.reset():
                free.append(warm)
            else:
                warm.context.close()
