"""What each of the player's actions does. `act` is the way in, and `_HANDLERS` at the end lists the actions.

A handler changes puzzles through its transaction and returns a `HandlerResult`. `act` then commits the
changes, and only after that does the page get anything to show.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from pygrid.errors import IllegalMoveError, StorageError
from pygrid.formats.link import read_link_or_pack
from pygrid.formats.titles import escape_controls
from pygrid.games.record import Pack
from pygrid.modes import DealRequest, Mode, mode_named
from pygrid.session import attempts, dealer, friends, links, lookup, own_links, packs, rated, store
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import in_slices
from pygrid.session.lookup import DamagedPuzzleError
from pygrid.session.merge import merge_attempt
from pygrid.session.messages import (
    Action,
    ChooseGame,
    DeletePack,
    MakeMove,
    NoteSent,
    Open,
    PlainAction,
    RequestContext,
    Rewind,
    Start,
    TabState,
    UndoOrRedo,
    game_in,
)
from pygrid.session.replays import remember
from pygrid.session.schema import (
    SavedGame,
    best_result,
    is_at_its_end,
    is_in_progress,
    is_retry,
    moves_of,
)
from pygrid.session.store import ASIDE, CACHE, DEFAULT_GAME, INDEX, PACKS, PUZZLES, RUSH, UNSAVED
from pygrid.session.transaction import Transaction, transact
from pygrid.words import _, sentences


class ActionScope(NamedTuple):
    """What every handler is given: the action's transaction, the tab's state and the request's context."""

    transaction: Transaction
    tab: TabState | None  # None until the tab has opened a game
    context: RequestContext

    @property
    def playing_tab(self) -> TabState:
        """The tab's state, for an action that needs an open game."""
        if self.tab is None:
            raise IllegalMoveError(_("no game is open"))
        return self.tab


class HandlerResult(NamedTuple):
    """What a handler returns. Where a field about the tab is None, `_tab_after` supplies the usual value."""

    current: OpenGame
    news: str = ""
    is_animated: bool = False  # the page should act out the game's last move
    new_daily: DealRequest | None = None  # a daily that is new since the tab was last used
    address: str | None = None
    is_default: bool | None = None
    redo_games: list[tuple[str, int]] | None = None
    moves_before_retry: int | None = None
    opens_home: bool = False  # there is nothing to resume, so the page shows Home in front of the game


class ActionOutcome(NamedTuple):
    """Everything that the next frame is made from."""

    tab: TabState
    result: HandlerResult
    can_undo: bool
    can_redo: bool
    found_damage: bool = False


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
    can_redo = bool(current.game.undone or await _game_to_redo(scope.transaction, tab))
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


# Playing the open game


async def _move(scope: ActionScope, action: MakeMove) -> HandlerResult:
    """Play the move in the position that the tab shows, even if another tab has changed the game since."""
    stored, is_stale = await _current(scope)
    game = (await lookup.shown_game(scope.transaction, scope.playing_tab)).game
    await in_slices(game.play_with_pauses(action["move"]))
    if is_stale and game.moves == stored.game.moves:  # This very move has been saved already.
        return HandlerResult(stored, is_animated=True, redo_games=[])
    moved = attempts.record_move(stored, game, scope.context["today"], scope.context["id"], is_stale=is_stale)
    attempts.record_time(stored, moved, scope.context["elapsed"])
    await rated.judge(moved)
    if moved.attempt is not stored.attempt:
        _opened(scope, moved)
    return HandlerResult(moved, is_animated=True, redo_games=[])


async def _undo(scope: ActionScope, action: UndoOrRedo) -> HandlerResult:
    """Take back a move. At the start of a game, take back the New game or Restart that led there."""
    tab, (current, is_stale) = scope.playing_tab, await _current(scope)
    if is_stale:
        return HandlerResult(current)
    if tab["movesBeforeRetry"] is not None:
        attempts.go_to(current, tab["movesBeforeRetry"])
    elif current.game.moves:
        attempts.go_to(current, len(current.game.moves) - 1)
    elif before := await lookup.open_by_id(scope.transaction, current.attempt.get("before")):
        if action.get("repeated"):
            return HandlerResult(
                current, _("This is the start. To go back to your last game, wait a moment and press Undo.")
            )
        redo_games = [*tab["redoGames"], (current.saved.id, len(before.game.moves))]
        return HandlerResult(_opened(scope, before), redo_games=redo_games)
    return HandlerResult(current)


async def _redo(scope: ActionScope, action: UndoOrRedo) -> HandlerResult:
    """Redo an undone move, or return to the game that Undo left."""
    tab, (current, is_stale) = scope.playing_tab, await _current(scope)
    if is_stale:
        return HandlerResult(current)
    if later := await _game_to_redo(scope.transaction, tab):
        if action.get("repeated"):
            return HandlerResult(current)
        return HandlerResult(_opened(scope, await lookup.open_saved(later)), redo_games=tab["redoGames"][:-1])
    if not current.game.undone:
        return HandlerResult(current)
    attempts.go_to(current, len(current.game.moves) + 1)
    return HandlerResult(current, is_animated=True)


async def _game_to_redo(transaction: Transaction, tab: TabState) -> SavedGame | None:
    """Return the game that Undo left at this very position, if it still exists."""
    for game_id, played in tab["redoGames"][-1:]:
        if played == tab["attempt"]["played"]:
            return await transaction.game(game_id)
    return None


async def _rewind(scope: ActionScope, action: Rewind) -> HandlerResult:
    """Go back to move `to`, unless the position has changed since that was offered."""
    current, _is_stale = await _current(scope)
    if action["offeredAt"] == current.position_id:
        attempts.go_to(current, action["to"])
    return HandlerResult(current)


async def _retry(scope: ActionScope, action: Rewind) -> HandlerResult:
    """Go back to move `to` of a reviewed game. One Undo then returns to where the player was."""
    current, _is_stale = await _current(scope)
    if action["offeredAt"] != current.position_id:
        return HandlerResult(current)
    played = len(current.game.moves)
    attempts.go_to(current, action["to"])
    news = _("Your turn again at move {number}. Can you do better?", number=action["to"] + 1)
    if current.puzzle["hinted"]:
        news = sentences(news, _("Your result will say “With hints”, but you keep its stars."))
    return HandlerResult(current, news, moves_before_retry=played)


async def _restart(scope: ActionScope, _action: PlainAction) -> HandlerResult:
    current, _is_stale = await _current(scope)
    if not current.game.moves:
        return HandlerResult(current)
    new = attempts.start(current.puzzle, scope.context["id"], current.game.rival)
    # A level's tip matters more than this reminder, and a finished game isn't at risk.
    is_quiet = "level" in current.puzzle or current.game.is_over()
    return HandlerResult(
        _following(scope, new), "" if is_quiet else _("Restarted. Undo brings your game back.")
    )


async def _compare(scope: ActionScope, action: ChooseGame) -> HandlerResult:
    """Make a friend's game the rival of a finished game: the open one, or else the player's best."""
    current, _is_stale = await _current(scope)
    best = best_result(current.puzzle)
    if best and not is_at_its_end(current.attempt):
        current = _opened(scope, await lookup.open_saved(SavedGame(current.puzzle, best)))
        attempts.go_to_end(current)
    if rival := await lookup.open_by_id(scope.transaction, action["game"]):
        attempts.set_rival(current, rival.game)
    return HandlerResult(current)


async def _note_sent(scope: ActionScope, action: NoteSent) -> HandlerResult:
    """Remember a link that the player has shared, so that it is never taken for a friend's."""
    result = await _refresh(scope, action)
    own_links.note_sent(result.current.puzzle, action["version"], scope.context["name"])
    return result


async def _current(scope: ActionScope) -> tuple[OpenGame, bool]:
    """Return the tab's game as it is stored, and whether another tab has changed its position."""
    current = await lookup.stored_game(scope.transaction, scope.playing_tab)
    return current, not attempts.is_same_position(current.attempt, scope.playing_tab["attempt"])


# Starting another game


async def _new(scope: ActionScope, _action: PlainAction) -> HandlerResult:
    """Deal the game that follows the open one, as the New game button does."""
    current, _is_stale = await _current(scope)
    mode, puzzle = current.saved.mode, current.game.puzzle
    news = ""
    if current.game.moves and not current.game.is_over():
        news = _("A new board. Undo brings the last one back.")
    if mode.has_fixed_boards and not current.game.is_over():  # A daily or a level is not dealt again.
        is_next_level = mode.next_mode(puzzle) == mode
        news = (
            _("This is the next level. Undo takes you back.")
            if is_next_level
            else _("This is free play. The puzzle that you left is waiting on Home.")
        )
    if mode.next_mode(puzzle).is_rated:
        result = await _next_rated(scope, mode.next_mode(puzzle))
        # Undo doesn't lead from one rated puzzle back to the one before, which has been decided or skipped.
        return result if mode.is_rated else result._replace(current=_following(scope, result.current))
    if mode.next_mode(puzzle).has_fixed_boards:  # The next level may have a game in progress.
        found = await lookup.game_in_mode(scope.transaction, mode.next_request(puzzle), scope.context)
        if found.game.moves:
            return HandlerResult(_opened(scope, found))
        return HandlerResult(_following(scope, found), news)
    deal, mode = await dealer.deal_after(
        mode, puzzle, scope.context["seed"], is_upright=scope.context["portrait"]
    )
    new = await lookup.start_dealt(scope.transaction, deal, mode, scope.context["id"])
    return HandlerResult(_following(scope, new), news)


async def _deal(scope: ActionScope, action: Start) -> HandlerResult:
    """Deal a new game as requested, even if its mode has a game in progress."""
    if (mode := mode_named(action["request"]["mode"])).is_rated:
        return await _next_rated(scope, mode)
    deal, mode = await dealer.deal(action["request"], scope.context["seed"])
    return HandlerResult(
        _following(scope, await lookup.start_dealt(scope.transaction, deal, mode, scope.context["id"]))
    )


async def _start(scope: ActionScope, action: Start) -> HandlerResult:
    """Open a mode, a level or a pack's puzzle. A game in progress there is resumed."""
    transaction, request = scope.transaction, action["request"]
    if request["mode"].startswith(PACKS):
        pack = await packs.pack_named(request["mode"])
        return HandlerResult(
            _opened(
                scope, await links.open_in_pack(transaction, pack, request.get("level", 1), scope.context)
            )
        )
    mode = mode_named(request["mode"])
    if mode.is_rated and not await lookup.waiting_in(transaction, mode):
        return await _next_rated(scope, mode)
    return HandlerResult(_opened(scope, await lookup.game_in_mode(transaction, request, scope.context)))


async def _next_rated(scope: ActionScope, mode: Mode) -> HandlerResult:
    new, news = await rated.next_game(scope.transaction, mode, scope.tab, scope.context)
    return HandlerResult(_opened(scope, new), news)


async def _free_play(scope: ActionScope, _action: PlainAction) -> HandlerResult:
    """Open the free-play mode whose board suits the screen."""
    return await _start(scope, {"do": "start", "request": _usual_size(scope.context)})


async def _resume(scope: ActionScope, action: ChooseGame) -> HandlerResult:
    """Open a saved game that the player chose from a list."""
    found = await lookup.open_by_id(scope.transaction, action["game"])
    if not found:
        return await _refresh(scope, action)
    if found.attempt["outcome"]["finished"]:
        attempts.go_to_end(found)
    return HandlerResult(_opened(scope, found))


def _usual_size(context: RequestContext) -> DealRequest:
    """Return a request for the free-play board that suits the screen's orientation."""
    return {"mode": "samegame/pocket" if context["portrait"] else "samegame/classic"}


def _opened(scope: ActionScope, game: OpenGame, *earlier: OpenGame | None) -> OpenGame:
    """Note that a game comes onto the screen. It becomes the latest, even if the clock has been put back."""
    attempt = game.attempt
    if attempt["owner"] == "sender":  # Seeing someone else's moves counts as a hint.
        attempts.mark_hinted(game)
    others = [*game.puzzle["attempts"], *(other.attempt for other in earlier if other)]
    others += [scope.tab["attempt"]] if scope.tab else []
    attempt["opened"] = max(scope.context["now"], *(other["opened"] + 1 for other in others))
    return game


def _following(scope: ActionScope, new: OpenGame) -> OpenGame:
    """Open a new game from which Undo leads back to the tab's game."""
    if scope.tab and game_in(scope.tab) != new.saved.id:
        new.attempt["before"] = game_in(scope.tab)
    return _opened(scope, new)


# Opening the page


async def _open(scope: ActionScope, action: Open) -> HandlerResult:
    """Choose the game to show when the page loads or its address changes.

    A reload on the same day shows the same game. Otherwise a link opens its puzzle, and an address without a
    link opens the default game.
    """
    tab, address = scope.tab, action["address"]
    if tab and tab["isUnsaved"]:  # The page was closed before it could save, but it kept its last frame.
        shown = await lookup.shown_game(scope.transaction, tab)
        shown.puzzle["hinted"] |= tab["hinted"]
        merge_attempt(shown.puzzle, shown.attempt)
    if (
        tab
        and tab["address"] == address
        and (current := await lookup.open_by_id(scope.transaction, game_in(tab)))
    ):
        is_same_visit = action.get("reloaded") and tab["day"] == scope.context["today"]
        if is_same_visit or (not address and is_in_progress(current.attempt)):
            return HandlerResult(current, moves_before_retry=tab["movesBeforeRetry"])
    return await (_open_link(scope, address) if address else _open_default(scope))


async def _open_link(scope: ActionScope, address: str) -> HandlerResult:
    """Open the puzzle or the pack in a link."""
    sent, default = read_link_or_pack(address), await lookup.default_game(scope.transaction)
    if isinstance(sent, Pack):
        found, news = (
            await links.open_pack(scope.transaction, sent, scope.context),
            escape_controls(sent.title),
        )
    else:
        found, news = await links.open_record(scope.transaction, sent, scope.context), ""
    # A game in progress that the player chose stays the default game, even after a link has been opened.
    keeps_default = default and is_in_progress(default.attempt) and "source" not in default.attempt
    return HandlerResult(
        _opened(scope, found, default),
        news,
        is_animated=found.attempt["id"] == scope.context["id"] and not found.game.moves,  # its opening waves
        address=address,
        is_default=not (default and keeps_default and default.puzzle is not found.puzzle),
        redo_games=[],
    )


async def _open_default(scope: ActionScope) -> HandlerResult:
    """Open the game for an address without a link.

    A game in progress resumes, and a newcomer gets the guided board. Otherwise Home covers the last game.
    """
    found = last = await lookup.default_game(scope.transaction)
    if not found:
        is_newcomer = not (scope.tab and scope.tab["attempt"]["opened"])
        request: DealRequest = {"mode": "samegame/first" if is_newcomer else "samegame/mini"}
        found = await lookup.game_in_mode(scope.transaction, request, scope.context)
    return HandlerResult(
        _opened(scope, found, last), address="", is_default=True, redo_games=[], opens_home=not found.resumes
    )


async def _refresh(scope: ActionScope, _action: Action) -> HandlerResult:
    """Catch up with what other tabs have saved, and offer today's daily if the date has changed."""
    tab, today = scope.tab, scope.context["today"]
    current = await lookup.open_by_id(scope.transaction, game_in(tab)) if tab else None
    if not tab or not current:
        return await _open_default(scope)
    is_unchanged = attempts.is_same_position(current.attempt, tab["attempt"])
    return HandlerResult(
        current,
        new_daily=await lookup.next_daily(today) if tab["day"] != today else None,
        moves_before_retry=tab["movesBeforeRetry"] if is_unchanged else None,
    )


# Deleting


async def _delete(scope: ActionScope, action: ChooseGame) -> HandlerResult:
    async def delete(transaction: Transaction) -> None:
        if saved := await transaction.game(action["game"]):
            if saved.attempt["owner"] == "sender":
                friends.remove(saved.puzzle, moves_of(saved.attempt))
            else:
                attempts.delete(saved)
            attempts.keep_history(saved.puzzle, "empty" + scope.context["id"])

    await transact(delete)
    return await _after_deletion(scope, action)


async def _delete_pack(scope: ActionScope, action: DeletePack) -> HandlerResult:
    await transact(partial(packs.delete, key=action["pack"]))
    return await _after_deletion(scope, action)


async def _after_deletion(scope: ActionScope, action: Action) -> HandlerResult:
    """Show what is left after a deletion, and remove any link from the address bar.

    A reload would otherwise open the link again, and so restore what was deleted.
    """
    return (await _refresh(scope, action))._replace(address="")


async def _delete_all(scope: ActionScope, action: PlainAction) -> HandlerResult:
    if (
        await store.write(delete=[PUZZLES, PACKS, RUSH, DEFAULT_GAME, INDEX, CACHE, ASIDE, UNSAVED])
        != "saved"
    ):
        raise StorageError(_("nothing could be deleted, because this browser's storage isn't answering"))
    return (await _free_play(scope._replace(tab=None), action))._replace(
        address="", is_default=True, redo_games=[]
    )


_HANDLERS: dict[str, Callable[[ActionScope, Any], Awaitable[HandlerResult]]] = {
    "move": _move,
    "undo": _undo,
    "redo": _redo,
    "rewind": _rewind,
    "retry": _retry,
    "restart": _restart,
    "compare": _compare,
    "noteSent": _note_sent,
    "new": _new,
    "deal": _deal,
    "start": _start,
    "freePlay": _free_play,
    "resume": _resume,
    "open": _open,
    "refresh": _refresh,
    "delete": _delete,
    "deletePack": _delete_pack,
    "deleteAll": _delete_all,
}
