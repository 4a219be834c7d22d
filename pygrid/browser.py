"""A driver that plays the page in Playwright, and a server for the installed site.

    with serve() as address:
        game = GamePage(page, address)
        game.open(pygrid.read("RRRGG").link())
        game.play((1, 1))
        assert game.rows() == ["GG..."]

This module needs the `browser` extra. docs/programs/browser-tests.md is its manual.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Thread

from pygrid.board import Cell
from pygrid.cli.serve import SiteServer, find_site
from pygrid.errors import IllegalMoveError, PygridError
from pygrid.games import rules_for
from pygrid.games.rules import cells_of, read_move

try:
    from playwright.sync_api import Frame, Locator, Page
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'pygrid.browser needs Playwright. In a copy of pygrid\'s source, run: pip install ".[browser]"',
        name=error.name,
    ) from error

__all__ = ["GamePage", "PageError", "serve"]

# The Workshop has a grid and alerts of its own, so these name the game's.
_GRID = "#cells"
_ALERT = ".alert[role=alert]:not([hidden]) > p"
_GOALS = "[data-testid=goals]"

# Playwright's own waits soon check only twice a second.
_POLLING_MS = 10

_IS_READY = "html[data-state=ready]"
_IS_IDLE = f"{_IS_READY}[data-engine=idle]"

_PAGE_STATE = """(selector) => {
    if (document.documentElement?.dataset.state === "error") return "error";
    return document.querySelector(selector) && "reached";
}"""

_READ_ROWS = """([grid, layer]) => [...document.querySelectorAll(`${grid} [role=row]`)].map(
    (row) => [...row.children].map((cell) => cell.dataset[layer] ?? ".").join(""),
)"""

# If only the fragment differs, `goto` would return before the page had heard of the new address.
_FOLLOW_IN_PLACE = """(address) => {
    const { href } = new URL(address);
    const isSameDocument = href.startsWith(location.href.split("#")[0] + "#") && href !== location.href;
    return isSameDocument && new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(true), { once: true });
        location.href = href;
    });
}"""


class PageError(PygridError):
    """The page reports an error, or doesn't show a game that can be played."""


@contextmanager
def serve() -> Iterator[str]:
    """Serve the installed site on a free port of this computer, and yield its address."""
    with SiteServer(find_site(), 0) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


class GamePage:
    """Plays the game on a Playwright page or frame, in any language. `timeout` is in milliseconds."""

    def __init__(self, page: Page | Frame, address: str, *, timeout: float = 120_000) -> None:
        self.page = page
        self.address = address
        self.timeout = timeout

    @property
    def tab(self) -> Page:
        """The page itself, or the page that holds the frame."""
        return self.page.page if isinstance(self.page, Frame) else self.page

    def open(self, link: str = "") -> None:
        """Open a link, and return when the game and its goals are ready.

        The link is a fragment, as `Game.link()` returns it, or a whole address that ends with one.
        Raise PageError if the page refuses the link or can't start.
        """
        if self.alert() is not None:
            self.page.goto("about:blank")  # An earlier error must not be blamed on this link.
        fragment = link.split("#", 1)[-1]
        self.go_to(f"{self.address}#{fragment}" if fragment else self.address)
        if self._attribute("html", "data-state") is None:
            raise PageError(f"there is no pygrid page at {self.address}")
        self._wait_for(f"{_IS_READY} {_GOALS}[data-par], {_IS_IDLE}")
        self._raise_any_alert()

    def go_to(self, url: str) -> None:
        """Navigate without waiting for the game. A link into the open page doesn't restart Python."""
        if not self.page.evaluate(_FOLLOW_IN_PLACE, url):
            self.page.goto(url)

    def play(self, move: Sequence[int] | Sequence[Sequence[int]]) -> None:
        """Click a cell in SameGame, or a pair of cells to swap them, and return when the board is at rest.

        A cell is (row, column), counted from 1 at the bottom left. Raise IllegalMoveError if the page
        refuses the move, and PageError if it reports an error or something covers the board.
        """
        self._check_that_a_game_is_in_play()
        cells = self._cells_to_click(move)
        # A tab in the background draws once a second, and each click would wait for that.
        self.tab.bring_to_front()
        self._put_back_picked_tile()
        before = self._position()
        for cell in cells:
            self.cell(cell).click()
            self.wait_until_ready()
        self._raise_any_alert()
        if self._position() == before:
            self._put_back_picked_tile()
            if len(cells) == 1:
                raise IllegalMoveError(f"the tile at {cells[0]} is not part of a group")
            raise IllegalMoveError(f"the tiles at {cells[0]} and {cells[1]} can't be swapped")

    def wait_until_ready(self) -> None:
        """Wait until the page has shown the outcome of every action so far."""
        self._wait_for(_IS_READY)

    def wait_until_idle(self) -> None:
        """Wait until Python has also finished its background work, such as a hint or the next deal."""
        self._wait_for(_IS_IDLE)

    def cell(self, cell: Sequence[int]) -> Locator:
        row, column = cell
        return self.page.locator(f'{_GRID} [data-row="{row}"][data-col="{column}"]')

    def rows(self) -> list[str]:
        """Return the colours, top row first, with a dot for each empty cell, as `Board.rows()` does."""
        return list(self.page.evaluate(_READ_ROWS, [_GRID, "color"]))

    def shapes(self) -> list[str]:
        """Return the shapes in the same form as `rows`. In SameGame every cell is a dot."""
        return list(self.page.evaluate(_READ_ROWS, [_GRID, "shape"]))

    def score(self) -> int:
        return int(self._text("[data-testid=score]") or 0)

    def is_over(self) -> bool:
        return self.ending() is not None

    def ending(self) -> str | None:
        """Return "cleared" or "stuck", or None while the game goes on."""
        return self._attribute(_GRID, "data-over")

    def swaps_left(self) -> int | None:
        """Return None where swaps aren't limited."""
        return self._number(_GRID, "data-swaps-left")

    def stars(self) -> int:
        """Return the number of stars that this game has earned so far."""
        return self._number(_GRID, "data-stars") or 0

    def goals(self) -> tuple[int, ...] | None:
        """Return the scores for one, two and three stars, or None if the page shows no goals.

        On a Block Party level the goals are numbers of swaps instead.
        """
        goals = self._attribute(_GOALS, "data-goals")
        return tuple(map(int, goals.split())) if goals else None

    def par(self) -> int | None:
        """Return the coach's score on this puzzle, or None if it isn't known yet."""
        return self._number(_GOALS, "data-par")

    def result(self) -> str | None:
        """Return the text of the result card, in the page's language, or None if it isn't shown."""
        return self._text("[data-testid=result]")

    def alert(self) -> str | None:
        """Return the error or warning that the page shows, or None."""
        return self._text(_ALERT)

    def screen(self) -> str | None:
        """Return the name of the open screen: "home", "game" or "workshop"."""
        return self._attribute("html", "data-screen")

    def _wait_for(self, selector: str) -> None:
        state = self.page.wait_for_function(
            _PAGE_STATE, arg=selector, polling=_POLLING_MS, timeout=self.timeout
        )
        if state.json_value() == "error":
            raise PageError(f"the page says: {self.alert()}")

    def _raise_any_alert(self) -> None:
        if (text := self.alert()) is not None:
            raise PageError(f"the page says: {text}")

    def _check_that_a_game_is_in_play(self) -> None:
        if self._attribute("html", "data-state") is None:
            raise PageError("no game is open: call open() first")
        self.wait_until_ready()
        self._raise_any_alert()
        if not self.page.locator(f"body:not(:has(dialog[open])) {_GRID}").is_visible():
            raise PageError("a sheet or another screen covers the board")
        if self.is_over():
            raise IllegalMoveError("the game is over")

    def _cells_to_click(self, move: object) -> tuple[Cell, ...]:
        """Return the cells of a move, after checking that it suits the game and that each cell has a tile."""
        has_shapes = self.page.locator(f"{_GRID} [data-shape]").count() > 0
        # The benchmarks run this driver on earlier commits too, and those have no `default_rules`.
        cells = cells_of(read_move(rules_for("blockparty" if has_shapes else "samegame"), move))
        rows = self.rows()
        for cell in cells:
            if not (1 <= cell.row <= len(rows) and 1 <= cell.column <= len(rows[0])):
                raise IllegalMoveError(f"{cell} is off the board")
            if rows[-cell.row][cell.column - 1] == ".":
                raise IllegalMoveError(f"there is no tile at {cell}")
        return cells

    def _put_back_picked_tile(self) -> None:
        """Cancel half of a swap, which the next click would complete, by clicking its tile again."""
        picked = self.page.locator(f"{_GRID} [data-shape][aria-selected]")
        if picked.count():
            picked.click()
            self.wait_until_ready()

    def _position(self) -> tuple[list[str], int]:
        """Return what every legal move changes. A refill could restore the tiles, but only after a score."""
        return self.rows(), self.score()

    # Unlike a locator's methods, these don't wait for an element that is absent.

    def _attribute(self, selector: str, name: str) -> str | None:
        value: str | None = self.page.evaluate(
            "([selector, name]) => document.querySelector(selector)?.getAttribute(name)", [selector, name]
        )
        return value

    def _number(self, selector: str, name: str) -> int | None:
        value = self._attribute(selector, name)
        return None if value is None else int(value)

    def _text(self, selector: str) -> str | None:
        text: str | None = self.page.evaluate(
            "(selector) => document.querySelector(selector)?.innerText", selector
        )
        return text
