"""The sheets, which are the dialogs that open over the game. Each module is named for what it shows.

A sheet is built by a function that takes a `SheetContext` and returns blocks. `@register_sheet` gives the
sheet its name, and `dispatch.py` calls the function when the page asks for that name. Start with `menu.py`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from pygrid.formats.link import read_link
from pygrid.games.record import Puzzle
from pygrid.modes import Mode, mode_named
from pygrid.page.blocks import Sheet, SheetName
from pygrid.session.messages import TabState, game_in
from pygrid.session.schema import SavedPuzzle
from pygrid.session.transaction import Transaction


@dataclass
class SheetContext:
    """What a sheet's builder knows about the request, and about the tab that sent it."""

    tab: TabState | None
    today: date
    detail: str = ""  # what the sheet should show, from the `Show` command
    site: str = ""  # the address at which a friend can open links
    name: str = ""  # the player's name, as it was typed
    first_weekday: int = 0  # on which the player's weeks start, where Monday is 0

    @property
    def mode(self) -> Mode | None:
        """The mode of the open game, if there is one."""
        return self.tab and mode_named(self.tab["mode"])

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The puzzle of the open game, if there is one."""
        return self.tab and read_link(self.tab["attempt"]["link"]).puzzle

    def is_open(self, game: str) -> bool:
        """Return whether the saved game with this id is the one on the screen."""
        return self.tab is not None and game == game_in(self.tab)

    async def saved_puzzle(self) -> SavedPuzzle | None:
        """Read the open puzzle and its attempts from storage."""
        return await Transaction().puzzle(self.tab["puzzle"]) if self.tab else None


SheetBuilder = Callable[[SheetContext], Awaitable[Sheet]]

# A sheet that isn't registered here is the same for every player, and is part of the boot data.
SHEETS: dict[SheetName, SheetBuilder] = {}


def register_sheet(name: SheetName) -> Callable[[SheetBuilder], SheetBuilder]:
    """Return a decorator that makes a function the builder of the sheet with this name."""

    def register(builder: SheetBuilder) -> SheetBuilder:
        SHEETS[name] = builder
        return builder

    return register
