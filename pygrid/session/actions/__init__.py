"""What each of the player's actions does. `act` is the way in, and `_HANDLERS` lists the actions.

A handler changes puzzles through its transaction and returns a `HandlerResult`. `act` then commits the
changes, and only after that does the page get anything to show.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from pygrid.session.actions import deleting, opening, playing, starting
from pygrid.session.actions.scope import ActionScope, HandlerResult
from pygrid.session.lookup import DamagedPuzzleError
from pygrid.session.messages import (
    Action,
    RequestContext,
    TabState,
    game_in,
)
from pygrid.session.replays import remember
from pygrid.session.schema import is_retry
from pygrid.session.store import DEFAULT_GAME
from pygrid.session.transaction import Transaction


class ActionOutcome(NamedTuple):
    """Everything that the next frame is made from."""

    tab: TabState
    result: HandlerResult
    can_undo: bool
    can_redo: bool
    found_damage: bool = False


_HANDLERS: dict[str, Callable[[ActionScope, Any], Awaitable[HandlerResult]]] = {
    "move": playing.make_move,
    "undo": playing.undo,
    "redo": playing.redo,
    "rewind": playing.rewind,
    "retry": playing.retry,
    "restart": playing.restart,
    "compare": playing.compare,
    "noteSent": playing.note_sent,
    "new": starting.new_game,
    "deal": starting.deal_game,
    "start": starting.start_mode,
    "freePlay": starting.free_play,
    "resume": starting.resume,
    "open": opening.open_address,
    "refresh": opening.refresh,
    "delete": deleting.delete_game,
    "deletePack": deleting.delete_pack,
    "deleteAll": deleting.delete_all,
}


async def act(tab: TabState | None, action: Action, context: RequestContext) -> ActionOutcome:
    """Take an action and save its changes. If another tab writes first, take the action again."""
    damaged: set[str] = set()
    while True:
        scope = ActionScope(Transaction(tab, allow_without_database=True, damaged=damaged), tab, context)
        try:
            result = await _HANDLERS[action["do"]](scope, action)
            outcome = await _finish(scope, result)
        except DamagedPuzzleError as error:
            if error.key in damaged:
                raise
            damaged.add(error.key)
            continue
        if _becomes_default(scope, action, outcome.tab):
            scope.transaction.put(DEFAULT_GAME, game_in(outcome.tab))
        written = await scope.transaction.commit()
        if written != "conflict":
            remember(result.current.attempt["link"], result.current.game)
            return outcome._replace(tab=outcome.tab | {"isUnsaved": written == "refused"})


def _becomes_default(scope: ActionScope, action: Action, tab: TabState) -> bool:
    """Return whether the tab's game becomes the default game, which an address without a link opens."""
    if action["do"] in ("refresh", "noteSent", "delete", "deletePack"):  # The player hasn't chosen a game.
        return False
    # Without the database, an unplayed board mustn't replace a game in progress that couldn't be read.
    return tab["isHome"] and not (scope.transaction.lacks_database and not tab["attempt"]["played"])


async def _finish(scope: ActionScope, result: HandlerResult) -> ActionOutcome:
    """Work out the tab's new state, and whether Undo and Redo are possible."""
    tab, current = _tab_after(scope, result), result.current
    can_undo = bool(current.game.moves) or tab["movesBeforeRetry"] is not None
    can_undo = can_undo or await scope.transaction.game(current.attempt.get("before")) is not None
    can_redo = bool(current.game.undone or await playing.game_to_redo(scope.transaction, tab))
    return ActionOutcome(tab, result, can_undo, can_redo, scope.transaction.found_damage)


def _tab_after(scope: ActionScope, result: HandlerResult) -> TabState:
    """Return the tab's state after an action.

    Unless the handler says otherwise, the address stays while the puzzle is the same, and the games to redo
    stay while the game is the same.
    """
    current, old = result.current, scope.tab
    address, is_default, redo_games = "", True, []
    if old and old["puzzle"] == current.puzzle["key"]:
        address, is_default = old["address"], old["isHome"]
    if old and game_in(old) == current.saved.id:
        redo_games = old["redoGames"]
    return TabState(
        puzzle=current.puzzle["key"],
        mode=current.puzzle["mode"],
        attempt=current.attempt,
        isUnsaved=False,
        isRetry=is_retry(current.puzzle, current.attempt),
        hinted=current.puzzle["hinted"],
        address=address if result.address is None else result.address,
        day=scope.context["today"],
        isHome=is_default if result.is_default is None else result.is_default,
        redoGames=redo_games if result.redo_games is None else result.redo_games,
        movesBeforeRetry=result.moves_before_retry,
    )
