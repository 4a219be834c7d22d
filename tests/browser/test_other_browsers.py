"""Both games from a link to the end, and every screen, in Firefox and WebKit. Other files use Chromium.

A browser that isn't installed is skipped by name, unless PYGRID_ALL_BROWSERS is set.
"""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from pygrid.games.rules import cells_of
from tests.browser.player import READ_BOARD, dealt

pytestmark = pytest.mark.cold

PATIENCE = 150  # longer than the page itself waits before it replaces a worker that doesn't start
READY = "() => document.documentElement.dataset.state === 'ready'"
READ_SCORE = "() => document.querySelector('[data-testid=score]').textContent"
HAS_SNAPSHOT = "async () => Boolean(await caches.match('snapshot'))"


def found(what, *names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("PYGRID_ALL_BROWSERS") else pytest.skip)(f"{what} was not found")
    return path


class Tab:
    """The little that these tests need of a browser: open, reload, click and ask."""

    def wait_until(self, question):
        try:
            WebDriverWait(self, PATIENCE, poll_frequency=0.05).until(lambda tab: tab.ask(question))
        except TimeoutException:
            pytest.fail(f"{question} never held. The page says: {self.ask('() => document.body.innerText')}")

    def press(self, *labels):
        for label in labels:
            path = "(//dialog[@open] | //body[not(dialog[@open])])//*[self::button or self::label]"
            path += f"[starts-with(normalize-space(), '{label}') or starts-with(@aria-label, '{label}')]"
            path += "[not(ancestor-or-self::*[@hidden])]"
            self.wait_until(f'() => document.evaluate("boolean({path})", document).booleanValue')
            self.wait_until("() => !document.getAnimations().length")  # Selenium would miss a moving sheet.
            self.click(path)
            self.wait_until(READY)

    def reads(self, text):
        self.wait_until(f"() => document.body.innerText.includes({json.dumps(text)})")


class PlaywrightTab(Tab):
    def __init__(self, page):
        self.open, self.reload, self.click, self.ask = page.goto, page.reload, page.click, page.evaluate


class SeleniumTab(Tab):
    def __init__(self, driver):
        self.driver, self.open, self.reload = driver, driver.get, driver.refresh

    def click(self, path):
        """Like Playwright's, it tries again while one sheet gives way to the next."""
        passing = (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            StaleElementReferenceException,
        )
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05, ignored_exceptions=passing)
        wait.until(lambda driver: driver.find_element(By.XPATH, path).click() is None)

    def ask(self, question):
        return self.driver.execute_script(f"return ({question})()")


@contextmanager
def firefox(playwright, **preferences):
    path = found("Firefox", "firefox", "firefox-esr")
    with playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=preferences
    ) as browser:
        # Playwright can't emulate these in a stock Firefox.
        unset = dict.fromkeys(["color_scheme", "contrast", "forced_colors", "reduced_motion"], "null")
        yield PlaywrightTab(browser.new_page(**unset))


@contextmanager
def webkit(_playwright):
    path = found("WebKit (WebKitWebDriver)", "WebKitWebDriver")
    screen = [found("WebKit's screen (Xvfb)", "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            # Few of these pages live long enough to gain from an optimising compiler, and there is no GPU.
            env |= {"JSC_useOMGJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
                yield SeleniumTab(driver)
        finally:
            xvfb.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, playwright):
    with request.param(playwright) as tab:
        yield tab


@pytest.fixture
def tab(window, host):
    """Tests share a browser, but each has a new host, for which nothing is stored or cached."""
    yield window
    window.open("about:blank")


def click_cell(tab, row, column):
    tab.click(f"//main[not(@hidden)]//*[@data-row={row} and @data-col={column}]")
    tab.wait_until(READY)


def use_the_workshop(tab):
    tab.press("Menu", "Workshop")
    tab.wait_until("() => document.querySelector('.workshop [role=gridcell]')")
    for column in 1, 2:
        click_cell(tab, 1, column)
    tab.press("Check")
    tab.reads("cleared in 1 move")
    tab.press("Lab", "Block Party", "Removing one group can create the next")
    tab.reads("Before step 1")
    tab.click("//*[@aria-label='Next step']")
    tab.reads("Before step 2")


def play(tab, game, moves):
    for move in moves:
        game.play(move)
        for row, column in cells_of(game.moves[-1]):
            click_cell(tab, row, column)
    assert (tab.ask(READ_BOARD), tab.ask(READ_SCORE)) == (game.board.rows(), str(game.score))


def test_both_games_from_a_link_with_a_reload_and_then_the_workshop_offline(tab, host):
    for game, solution in dealt(preset="mini"), dealt("blockparty", grade=2):
        tab.open("about:blank")
        tab.open(host.url + game.link())
        tab.wait_until(READY)
        play(tab, game, solution[:1])
        tab.wait_until(HAS_SNAPSHOT)  # so that the reload goes through the service worker and the snapshot
        tab.reload()
        tab.wait_until(READY)
        play(tab, game, solution[1:])
        assert game.is_cleared()

    host.stop()
    tab.reload()
    tab.wait_until(READY)
    play(tab, game, [])
    use_the_workshop(tab)


def test_another_language(tab, host):
    tab.open(host.url + dealt(preset="mini")[0].link())
    tab.wait_until(READY)
    tab.ask("""() => localStorage["pygrid:settings"] = '{"version": 1, "value": {"language": "de"}}'""")
    tab.reload()
    tab.wait_until(READY)
    tab.reads("Tipp")
    tab.reads("Entferne Gruppen")


@pytest.mark.parametrize("window", [webkit], indirect=True)
def test_every_screen_opens_from_a_cold_cache(tab, host):
    game, solution = dealt(preset="mini")
    tab.open(host.url + game.link())
    tab.wait_until(READY)
    play(tab, game, solution)
    tab.reads("Cleared!")
    tab.press("Review")
    tab.wait_until("() => document.querySelector('.panel.review')")
    tab.click("//*[@aria-label='Close review']")
    for presses, words in (
        (["Share"], "Put it on your website"),
        (["Menu", "Statistics", "Finished games"], "Delete all"),
        (["Menu", "Statistics"], "Backup"),
        (["Menu", "Settings"], "Vibration"),
        (["Menu", "How to play"], "Pop a group"),
        (["Home", "More games"], "Pocket"),
        (["SameGame levels"], "Play level 1"),
        (["Calendar"], "build a streak"),
        (["More games", "Custom"], "Start game"),
        (["Menu", "Unfinished games"], "no unfinished games"),
    ):
        tab.press(*presses)
        tab.reads(words)
        tab.wait_until("() => !document.getAnimations().length")
        tab.click("//dialog[@open]//*[@aria-label='Close']")
        tab.wait_until("() => !document.querySelector('dialog[open]')")
    use_the_workshop(tab)
    assert tab.ask("() => document.getElementById('alert').hidden")


def test_firefox_finishes_an_offline_copy_that_outlasts_its_patience(playwright, host):
    def slowly(request, content):
        time.sleep(10)
        request.send(content)

    host.faults["card.png"] = slowly
    limits = {"dom.serviceWorkers.idle_timeout": 4000, "dom.serviceWorkers.idle_extended_timeout": 1000}
    with firefox(playwright, **limits) as tab:
        tab.open(host.url)
        tab.wait_until("() => navigator.serviceWorker.controller !== null")
