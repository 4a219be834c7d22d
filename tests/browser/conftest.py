"""A real Chromium, the built site on a plain static server, and pages that must stay free of errors."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import TIMEOUT_MS, Player
from tests.browser.warm import ContextPool, keeper_files
from tools import chromium, website
from tools.static_host import StaticHost

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site_files():
    """The content of each file of the built site, by its path."""
    return website.whole_site()


@pytest.fixture(scope="session")
def site(site_files):
    """The site's address, which has a sub-path and ends with a slash."""
    with StaticHost({**site_files, **keeper_files()}) as host:
        yield host.url


@pytest.fixture
def host(site_files):
    """A server of the test's own, to stop, to break or to give another release."""
    with StaticHost(site_files) as host:
        yield host


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    # Each context optimises Pyodide anew. With this budget it optimises only the few functions that matter.
    with chromium.launch_for_tests(playwright, "--js-flags=--wasm-tiering-budget=200000000") as browser:
        yield browser


@pytest.fixture(scope="session")
def pool(browser, site):
    return ContextPool(browser, site)


class Pages:
    """Call it for a page with storage of its own. Errors and requests that leave the site fail the test."""

    def __init__(self, open_page):
        self.open_page = open_page
        self.listeners = {"console": self.on_console, "weberror": self.on_error, "request": self.on_request}
        self.contexts = []
        self.problems = []
        self.allowed = []

    def __call__(self, **options):
        page = self.open_page(**options)
        page.context.set_default_timeout(TIMEOUT_MS)
        if page.context not in self.contexts:
            for event, listener in self.listeners.items():
                page.context.on(event, listener)
            self.contexts.append(page.context)
        return page

    def allow(self, pattern):
        """Let errors that match this regular expression pass."""
        self.allowed.append(pattern)

    def on_console(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text} at {message.location['url'][:200]}")

    def on_error(self, event):
        self.problems.append(f"uncaught: {event.error.stack or event.error}")

    def on_request(self, request):
        if not re.match(r"http://127\.0\.0\.1:|data:|blob:|file:", request.url):
            self.problems.append(f"request that leaves the site: {request.url}")

    def stop_listening(self):
        """Return the problems that the test didn't allow."""
        for context in self.contexts:
            for event, listener in self.listeners.items():
                context.remove_listener(event, listener)
        return [text for text in self.problems if not any(re.search(p, text) for p in self.allowed)]


@pytest.fixture
def new_page(request, pool):
    """Pages are warm, unless the test is marked `cold`: see warm.py."""
    if "host" in request.fixturenames:
        request.getfixturevalue("host")  # The server must outlive the pages, or they report failed requests.
    is_warm = not request.node.get_closest_marker("cold")
    yield (pages := Pages(partial(pool.new_page, is_warm)))
    pool.take_back()
    if problems := pages.stop_listening():
        pytest.fail("\n".join(problems), pytrace=False)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def new_player(new_page, site):
    return lambda **options: Player(new_page(**options), site)


@pytest.fixture
def player(new_player):
    return new_player()
