"""Playing the page as people do: by mouse, by touch and by keyboard."""

import re
from contextlib import contextmanager
from datetime import UTC

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from pygrid.board import Board
from pygrid.browser import GamePage
from pygrid.deal import finish
from pygrid.games import rules_for
from pygrid.games.record import Puzzle
from pygrid.games.rules import cells_of
from pygrid.library.dealing import choose_deal
from pygrid.play import Game
from pygrid.session.schema import is_result
from pygrid.session.store import PUZZLES
from tests.browser.warm import open_tab

# Generous, because it only matters when a test is about to fail anyway.
TIMEOUT_MS = 30_000

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
STILL = {"reduced_motion": "reduce"}

READ_BOARD = """() => [...document.querySelectorAll("[role=row]")].map((row) =>
    [...row.children].map((cell) => cell.dataset.color ?? ".").join(""))"""

READ_PUZZLE = """() => [
    [...document.querySelectorAll("[role=row]")].map((row) =>
        [...row.children].map(({ dataset }) => [dataset.color ?? ".", dataset.shape ?? "."])),
    document.querySelector("[role=grid]").dataset.swapsLeft,
]"""

READ_ROWS = """async () => {
    const done = (request) => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    if (!(await indexedDB.databases()).length) return {};
    const database = await done(indexedDB.open("pygrid"));
    const rows = await done(database.transaction("rows").objectStore("rows").getAll());
    database.close();
    return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
}"""

HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def game_of(colors, shapes=None, swaps=None):
    """A game from rows split by spaces: Block Party if it has shapes or swaps."""
    rules = rules_for("blockparty" if shapes or swaps else "samegame", swaps=swaps)
    return Game(Puzzle(rules, Board.from_rows(colors.split(), shapes and shapes.split())))


def dealt(game="samegame", seed="test", **options):
    """A fresh game and its solution."""
    deal = finish(choose_deal(game, seed, **options))
    return Game(deal.puzzle), deal.solution


def attempts_in(rows):
    """Return every attempt in the store's rows, in the order in which they were opened."""
    puzzles = [value for key, value in rows.items() if key.startswith(PUZZLES)]
    return sorted((one for puzzle in puzzles for one in puzzle["attempts"]), key=lambda one: one["opened"])


def replayed(attempt):
    return Game.from_link(attempt["link"]).after(attempt["played"])


class Player:
    """Adds to the public driver what only these tests need: half moves, touch, keys, audits and storage."""

    def __init__(self, page, site):
        self.page, self.site = page, site
        self.driver = GamePage(page, site, timeout=TIMEOUT_MS)
        self.devtools, self.fingers = None, 0

    def open(self, link=""):
        """Unlike the driver's `open`, this doesn't wait for the goals and lets the page show a warning."""
        self.driver.go_to(self.site + link)
        return self.settle()

    def start(self):
        """Start a small game of the player's own. Once it has a move, the bare address resumes it."""
        return self.open().free_play("Mini…")

    def skip_guide(self):
        """Make a first visit and skip the guided board, for Classic, or for Pocket in portrait."""
        return self.open().press("Skip")

    @contextmanager
    def python_held_back(self):
        """Python's download goes unanswered until the block ends."""
        self.page.route("**/*.wasm*", lambda _route: None)
        yield
        self.page.unroute_all()

    def new_tab(self):
        return Player(open_tab(self.page.opener()), self.site)

    def set_time(self, moment):
        """Stop the clock of all this player's tabs at a datetime, which is in UTC.

        Playwright's `page.clock` also replaces the timers. That slows the page, and can't be undone.
        """
        milliseconds = moment.replace(tzinfo=UTC).timestamp() * 1000
        self.page.opener().evaluate("(now) => { options.now = now }", milliseconds)
        return self

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        self.driver.wait_until_ready()
        return self

    def idle(self):
        """Wait until Python has nothing left to do. Call this before checking that nothing happened."""
        self.driver.wait_until_idle()
        return self

    def come_forward(self):
        """Behind another tab a page draws once a second, and each click waits for it to draw."""
        self.driver.tab.bring_to_front()

    def cell(self, cell):
        return self.driver.cell(cell)

    def centre(self, cell):
        box = self.cell(cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def press(self, *names):
        """Press buttons in turn. A name that ends in … is the start of one."""
        self.come_forward()
        for name in names:
            start = name.removesuffix("…")
            self.press_named(name if start == name else re.compile(f"^{re.escape(start)}"))
        return self

    def press_named(self, name):
        """Click the button with this whole name or pattern, in the open dialog if there is one."""
        in_reach = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        in_reach.get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def undo_into_the_last_game(self):
        """A burst of presses stops at the start of a game, so this press waits until the burst is over."""
        now = self.page.evaluate("performance.now()")
        self.page.wait_for_function("(now) => performance.now() > now + 600", arg=now, polling=50)
        return self.press("Undo")

    def go_home(self):
        return self if self.driver.screen() == "home" else self.press("Home")

    def unfinished_games(self):
        return self.go_home().press("Menu", "Unfinished games…")

    def open_settings(self):
        """Open Settings with all of its fields in view."""
        self.press("Menu", "Settings…").sheet.get_by_text("More settings").click()
        return self

    def switch(self, name, is_on=True):
        """Change one switch in Settings, and close the sheet again."""
        self.open_settings().page.get_by_role("switch", name=name).set_checked(is_on)
        return self.press("Close")

    def is_on(self, screen):
        expect(self.page.locator("html")).to_have_attribute("data-screen", screen)
        return self

    def free_play(self, name):
        return self.go_home().press("More games", name)

    def click(self, *moves):
        self.come_forward()
        for move in moves:
            for cell in _cells(move):
                self.cell(cell).click()
                self.settle()
        return self

    def play_one(self):
        """Make any move in SameGame, and return the game that starts with it."""
        game = game_of(" ".join(self.board))
        game.play(move := next(game.legal_moves()))
        assert self.click(move).board == game.board.rows()
        return game

    def tap(self, *moves):
        """Tap each tile of a move. If the first tap on a group of small tiles only selects it, tap again."""
        for move in moves:
            for cell in _cells(move):
                self.cell(cell).tap()
                self.settle()
            if self.page.locator("[aria-selected]:not([data-shape])").count():
                self.cell(_cells(move)[0]).tap()
                self.settle()
        return self

    def touch(self, *frames, lift=True):
        """A gesture: where each finger is, frame by frame."""
        self.devtools = self.devtools or self.page.context.new_cdp_session(self.page)
        for fingers in (*frames, []) if lift else frames:
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            kind = "touchStart" if len(fingers) > self.fingers else "touchMove" if fingers else "touchEnd"
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.fingers = len(fingers)
        return self.settle()

    def pan_left(self, start, pixels):
        """Drag one finger to the left, and rest it before it lifts, so that the board stops there.

        A finger that lifts within 80 ms of moving leaves the board gliding, and Chromium takes the next tap
        to mean "stop" and sends no click for it.
        """
        x, y = start
        self.touch(*([(x - step, y)] for step in range(0, pixels + 1, 10)), lift=False)
        self.page.wait_for_timeout(150)
        return self.touch()

    def type(self, *moves):
        for move in moves:
            for row, column in _cells(move):
                focused = self.page.locator("[role=gridcell]:focus")
                up, right = (
                    row - int(focused.get_attribute("data-row")),
                    column - int(focused.get_attribute("data-col")),
                )
                steps = (
                    ["ArrowUp"] * up + ["ArrowDown"] * -up + ["ArrowRight"] * right + ["ArrowLeft"] * -right
                )
                for key in *steps, "Enter":
                    self.page.keyboard.press(key)
                self.settle()
        return self

    @property
    def score(self):
        return self.driver.score()

    @property
    def board(self):
        return self.driver.rows()

    @property
    def status(self):
        return self.page.locator("#status")

    @property
    def result(self):
        return self.page.get_by_role("region", name="Result")

    @property
    def pointed_at(self):
        """The cells of the move that the coach or a lesson points at, once there is one."""
        cells = self.page.locator("[data-hint=move]")
        expect(cells.first).to_be_attached()
        places = cells.evaluate_all("(cells) => cells.map(({ dataset }) => [+dataset.row, +dataset.col])")
        return sorted(map(tuple, places))

    @property
    def goals(self):
        return self.page.get_by_test_id("goals")

    @property
    def home(self):
        return self.page.locator("main.home")

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    def comes_to_show(self, game):
        expect(self.page.locator("#cells [data-color]")).to_have_count(game.board.remaining)
        self.settle().shows(game)

    def shows(self, game):
        assert (self.board, self.score) == (game.board.rows(), game.score)

    def says(self, text):
        expect(self.status).to_contain_text(text)

    def audit(self):
        """Run all of axe's rules, with WCAG 2.2's target size, which is off by default."""
        self.page.wait_for_function("() => !document.getAnimations().length")
        # axe doesn't judge contrast over a gradient, such as the shadow at a sheet's foot.
        self.page.evaluate(
            "() => document.querySelector('.sheet-body')?.style.setProperty('background', 'none')"
        )
        if self.page.evaluate("() => !window.axe"):  # `Axe.run` would send and compile it every time
            self.page.evaluate(AXE_SCRIPT)
        options = {"reporter": "no-passes", "rules": {"target-size": {"enabled": True}}}
        found = AxeResults(self.page.evaluate("(options) => axe.run(options)", options))
        assert not found.violations_count, found.generate_report()
        return self

    def saved_game(self):
        """Return the most recently opened game, replayed from storage."""
        return replayed(self.attempts()[-1])

    @property
    def review(self):
        return self.page.get_by_role("region", name="Review")

    def open_review(self, button="Review"):
        """Open the review, and wait until its search has finished and its position is on the board."""
        self.press(button).says("Coach's best")
        return self.settle()

    def attempts(self):
        return attempts_in(self.rows())

    def results(self):
        return [attempt for attempt in self.attempts() if is_result(attempt)]

    def rows(self):
        """What is in IndexedDB, by key."""
        return self.page.evaluate(READ_ROWS)

    def storage(self):
        """What is in localStorage."""
        return self.page.evaluate("() => ({...localStorage})")

    def shared_link(self, field="Link"):
        """The fragment that the open Share sheet offers."""
        return "#" + self.page.get_by_role("textbox", name=field).input_value().partition("#")[2]


def shown_game(player):
    """Return the small puzzle on the screen as a new game."""
    rows, swaps = player.page.evaluate(READ_PUZZLE)
    colors, shapes = (" ".join("".join(cell[layer] for cell in row) for row in rows) for layer in (0, 1))
    return game_of(colors, swaps and shapes, swaps and int(swaps))


def _cells(move):
    return (
        cells_of(move) if hasattr(move, "_fields") else (move,) if isinstance(move[0], int) else tuple(move)
    )
