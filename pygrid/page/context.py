"""What a sheet is told of the tab that opens it."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from pygrid.formats.link import read_link
from pygrid.games.record import Puzzle
from pygrid.modes import Mode, mode_named
from pygrid.session.messages import TabState, game_in
from pygrid.session.schema import SavedPuzzle
from pygrid.session.transaction import Transaction


@dataclass
class Context:
    tab: TabState | None
    today: date
    detail: str = ""
    site: str = ""  # the address at which a friend can open links
    name: str = ""  # the player's, as typed

    @property
    def mode(self) -> Mode | None:
        return self.tab and mode_named(self.tab["mode"])

    @cached_property
    def puzzle(self) -> Puzzle | None:
        return self.tab and read_link(self.tab["attempt"]["link"]).puzzle

    def with_detail(self, detail: str) -> "Context":
        return replace(self, detail=detail)

    def is_open(self, game: str) -> bool:
        return self.tab is not None and game == game_in(self.tab)

    async def saved_puzzle(self) -> SavedPuzzle | None:
        return await Transaction().puzzle(self.tab["puzzle"]) if self.tab else None
