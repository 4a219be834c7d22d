"""What the page and the session send each other: a tab's state, an action, and the context of a request."""

from typing import Literal, NotRequired, TypedDict

from pygrid.modes import DealRequest
from pygrid.session.schema import SavedAttempt, game_id


class TabState(TypedDict):
    """What a tab holds between two actions. Python returns it in each frame, and the page sends it back."""

    puzzle: str  # the key of the open puzzle
    mode: str
    # The attempt as this tab last showed it, so that the tab can play on whatever happens to storage.
    attempt: SavedAttempt
    isUnsaved: bool  # the database refused that attempt
    # Whether a further move would follow an earlier attempt, or a hint. These stand in for the database.
    isRetry: bool
    hinted: bool
    address: str  # the link in the address bar, or ""
    day: str  # the date of the last action
    # Whether this is the default game, which an address without a link opens. Cached frames have this key.
    isHome: bool
    # The games that Undo has left, the latest last. Each has the number of moves after which Redo enters it.
    redoGames: list[tuple[str, int]]
    movesBeforeRetry: int | None  # where Undo returns to, straight after Retry


class RequestContext(TypedDict):
    """Everything that the session is told about the outside world."""

    today: str  # in the player's own calendar
    now: int  # in milliseconds
    elapsed: int  # the milliseconds on the clock of the tab's game or run, which pauses when the player does
    id: str  # a new random word for each action, which becomes the id of any attempt that it starts
    seed: str  # for the next deal
    name: str  # the player's, or ""
    portrait: bool  # the screen is taller than it is wide


class MakeMove(TypedDict):
    do: Literal["move"]
    move: list[object]


class UndoOrRedo(TypedDict):
    do: Literal["undo", "redo"]
    repeated: NotRequired[bool]  # the key is held down, or the press is part of a burst


class Rewind(TypedDict):
    """Go back to the position after `to` moves. Undo takes back a `retry`, but not a `rewind`."""

    do: Literal["rewind", "retry"]
    to: int
    offeredAt: str  # the `position_id` when this was offered. If the game has moved on, nothing happens.


class PlainAction(TypedDict):
    """`refresh` catches up with what is in storage."""

    do: Literal["restart", "new", "freePlay", "refresh", "deleteAll"]


class Start(TypedDict):
    """`start` resumes the mode's game in progress if it has one. `deal` always deals a new game."""

    do: Literal["start", "deal"]
    request: DealRequest


class Open(TypedDict):
    do: Literal["open"]
    address: str
    reloaded: NotRequired[bool]


class ChooseGame(TypedDict):
    do: Literal["resume", "compare", "delete"]
    game: str  # as `SavedGame.id` gives it


class DeletePack(TypedDict):
    do: Literal["deletePack"]
    pack: str


class NoteSent(TypedDict):
    """The player has copied or sent a link with their moves."""

    do: Literal["noteSent"]
    version: str  # as `own_links.fingerprint_of` gives it


Action = NoteSent | MakeMove | UndoOrRedo | Rewind | PlainAction | Start | Open | ChooseGame | DeletePack


RushStepName = Literal[
    "open", "choose", "start", "move", "tick", "askToEnd", "end", "retry", "reveal", "result"
]


class RushStep(TypedDict):
    """One thing that the player does on the Rush screen. `session/rush/steps.py` says what each step does."""

    do: Literal["rushStep"]
    step: RushStepName
    detail: str
    move: NotRequired[list[object]]


class MigratedBatch(TypedDict):
    """What became of some of version 1's saves, by their keys in `localStorage`."""

    stored: list[str]  # These may now be removed.
    damaged: list[str]
    newer: list[str]


def game_in(tab: TabState) -> str:
    """Return the id of the tab's game."""
    return game_id(tab["puzzle"], tab["attempt"]["id"])
