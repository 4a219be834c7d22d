"""What each of the player's actions does. `act` is the way in, and `_HANDLERS` at the end lists the actions.

A handler changes puzzles through its transaction and returns a `Result`. `act` then commits the changes, and
only after that does the page get anything to show.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from pygrid.errors import IllegalMoveError, StorageError
from pygrid.formats.link import read_link_or_pack
from pygrid.formats.titles import escape_controls
from pygrid.games.record import Pack
from pygrid.modes import DealRequest, mode_named
from pygrid.session import attempts, dealer, endless, friends, links, lookup, own_links, packs, store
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
    is_at_its_end,
    is_in_progress,
    is_read_only,
    is_retry,
    moves_of,
    rank,
    results_of,
)
from pygrid.session.store import ASIDE, CACHE, HOME, INDEX, PACKS, PUZZLES, UNSAVED
from pygrid.session.transaction import Transaction, transact
from pygrid.words import _


class Turn(NamedTuple):
    """What every handler is given."""

    transaction: Transaction
    tab: TabState | None  # None until the tab has opened a game
    context: RequestContext

    @property
    def playing_tab(self) -> TabState:
        """The tab's state, for an action that needs an open game."""
        if self.tab is None:
            raise IllegalMoveError(_("no game is open"))
        return self.tab


class Result(NamedTuple):
    """What a handler returns. Where a field about the tab is None, `_tab_after` supplies the usual value."""

    current: OpenGame
    news: str = ""
    is_animated: bool = False  # the page should act out the game's last move
    new_daily: DealRequest | None = None  # one that has come out since the tab was last used
    address: str | None = None
    is_home: bool | None = None
    redo_games: list[tuple[str, int]] | None = None
    moves_before_retry: int | None = None


class Acted(NamedTuple):
    """Everything that the next frame is made from."""

    tab: TabState
    result: Result
    can_undo: bool
    can_redo: bool
    found_damage: bool = False


async def act(tab: TabState | None, action: Action, context: RequestContext) -> Acted:
    """Take an action and save its changes. If another tab writes first, take the action again."""
    damaged: set[str] = set()
    while True:
        turn = Turn(Transaction(tab, offline=True, damaged=damaged), tab, context)
        try:
            result = await _HANDLERS[action["do"]](turn, action)
            acted = await _finish(turn, result)
        except DamagedPuzzleError as error:
            if error.key in damaged:
                raise
            damaged.add(error.key)
            continue
        if _becomes_home(turn, action, acted.tab):
            turn.transaction.put(HOME, game_in(acted.tab))
        written = await turn.transaction.commit()
        if written != "conflict":
            remember(result.current.attempt["link"], result.current.game)
            return acted._replace(tab=acted.tab | {"isUnsaved": written == "refused"})


def _becomes_home(turn: Turn, action: Action, tab: TabState) -> bool:
    """Return whether the bare address should now open the tab's game."""
    if action["do"] in ("refresh", "noteSent", "delete", "deletePack"):  # The player hasn't chosen a game.
        return False
    # Offline, a board that is only looked at mustn't replace a game in progress that couldn't be read.
    return tab["isHome"] and not (turn.transaction.is_offline and not tab["attempt"]["played"])


async def _finish(turn: Turn, result: Result) -> Acted:
    """Work out the tab's new state, and whether Undo and Redo are possible."""
    tab, current = _tab_after(turn, result), result.current
    can_undo = bool(current.game.moves) or tab["movesBeforeRetry"] is not None
    can_undo = can_undo or await turn.transaction.game(current.attempt.get("before")) is not None
    can_redo = bool(current.game.undone or await _game_to_redo(turn.transaction, tab))
    return Acted(tab, result, can_undo, can_redo, turn.transaction.found_damage)


def _tab_after(turn: Turn, result: Result) -> TabState:
    """The address stays while the puzzle is the same. The games to redo stay while the game is the same."""
    current, old = result.current, turn.tab
    address, is_home, redo_games = "", True, []
    if old and old["puzzle"] == current.puzzle["key"]:
        address, is_home = old["address"], old["isHome"]
    if old and game_in(old) == current.saved.name:
        redo_games = old["redoGames"]
    return TabState(
        puzzle=current.puzzle["key"],
        mode=current.puzzle["mode"],
        attempt=current.attempt,
        isUnsaved=False,
        isRetry=is_retry(current.puzzle, current.attempt),
        hinted=current.puzzle["hinted"],
        address=address if result.address is None else result.address,
        day=turn.context["today"],
        isHome=is_home if result.is_home is None else result.is_home,
        redoGames=redo_games if result.redo_games is None else result.redo_games,
        movesBeforeRetry=result.moves_before_retry,
    )


# Playing the open game


async def _move(turn: Turn, action: MakeMove) -> Result:
    """Play the move in the position that the tab shows, even if another tab has changed the game since."""
    stored, is_stale = await _current(turn)
    game = (await lookup.shown_game(turn.transaction, turn.playing_tab)).game
    await in_slices(game.play_with_pauses(action["move"]))
    if is_stale and game.moves == stored.game.moves:  # This very move has been saved already.
        return Result(stored, is_animated=True, redo_games=[])
    moved = attempts.record_move(stored, game, turn.context["today"], turn.context["id"], is_stale=is_stale)
    if moved.attempt is not stored.attempt:
        _opened(turn, moved)
    return Result(moved, is_animated=True, redo_games=[])


async def _undo(turn: Turn, action: UndoOrRedo) -> Result:
    """Take back a move. At the start of a game, take back the New game or Restart that led there."""
    tab, (current, is_stale) = turn.playing_tab, await _current(turn)
    if is_stale:
        return Result(current)
    if tab["movesBeforeRetry"] is not None:
        attempts.go_to(current, tab["movesBeforeRetry"])
    elif current.game.moves:
        attempts.go_to(current, len(current.game.moves) - 1)
    elif before := await lookup.open_named(turn.transaction, current.attempt.get("before")):
        if action.get("repeated"):
            return Result(
                current, _("This is the start. Wait a moment, and Undo goes back to your last game.")
            )
        redo_games = [*tab["redoGames"], (current.saved.name, len(before.game.moves))]
        return Result(_opened(turn, before), redo_games=redo_games)
    return Result(current)


async def _redo(turn: Turn, action: UndoOrRedo) -> Result:
    """Redo an undone move, or return to the game that Undo left."""
    tab, (current, is_stale) = turn.playing_tab, await _current(turn)
    if is_stale:
        return Result(current)
    if later := await _game_to_redo(turn.transaction, tab):
        if action.get("repeated"):
            return Result(current)
        return Result(_opened(turn, await lookup.open_saved(later)), redo_games=tab["redoGames"][:-1])
    if not current.game.undone:
        return Result(current)
    attempts.go_to(current, len(current.game.moves) + 1)
    return Result(current, is_animated=True)


async def _game_to_redo(transaction: Transaction, tab: TabState) -> SavedGame | None:
    """Return the game that Undo left at this very position, if it still exists."""
    for name, played in tab["redoGames"][-1:]:
        if played == tab["attempt"]["played"]:
            return await transaction.game(name)
    return None


async def _rewind(turn: Turn, action: Rewind) -> Result:
    """Go back to move `to`, unless the position has changed since that was offered."""
    current, _is_stale = await _current(turn)
    if action["offeredAt"] == current.position_id:
        attempts.go_to(current, action["to"])
    return Result(current)


async def _retry(turn: Turn, action: Rewind) -> Result:
    """Go back to move `to` of a reviewed game. One Undo then returns to where the player was."""
    current, _is_stale = await _current(turn)
    if action["offeredAt"] != current.position_id:
        return Result(current)
    played = len(current.game.moves)
    attempts.go_to(current, action["to"])
    news = _("Your turn again at move {number}. Can you do better?", number=action["to"] + 1)
    return Result(current, news, moves_before_retry=played)


async def _restart(turn: Turn, _action: PlainAction) -> Result:
    current, _is_stale = await _current(turn)
    if not current.game.moves:
        return Result(current)
    new = attempts.start(current.puzzle, turn.context["id"], current.game.rival)
    return Result(_following(turn, new), _("Restarted. Undo brings your game back."))


async def _compare(turn: Turn, action: ChooseGame) -> Result:
    """Make a friend's game the rival of a finished game: the open one, or else the player's best."""
    current, _is_stale = await _current(turn)
    best = max(results_of(current.puzzle), key=rank, default=None)
    if best and not is_at_its_end(current.attempt):
        current = _opened(turn, await lookup.open_saved(SavedGame(current.puzzle, best)))
        attempts.go_to_end(current)
    if rival := await lookup.open_named(turn.transaction, action["game"]):
        attempts.set_rival(current, rival.game)
    return Result(current)


async def _note_sent(turn: Turn, action: NoteSent) -> Result:
    """Remember a link that the player has shared, so that it is never taken for a friend's."""
    result = await _refresh(turn, action)
    own_links.note_sent(result.current.puzzle, action["version"], turn.context["name"])
    return result


async def _current(turn: Turn) -> tuple[OpenGame, bool]:
    """Return the tab's game as it is stored, and whether another tab has changed its position."""
    current = await lookup.stored_game(turn.transaction, turn.playing_tab)
    return current, not attempts.is_same_position(current.attempt, turn.playing_tab["attempt"])


# Starting another game


async def _new(turn: Turn, _action: PlainAction) -> Result:
    """Deal the game that follows the open one, as the New game button does."""
    current, _is_stale = await _current(turn)
    mode, puzzle = current.saved.mode, current.game.puzzle
    news = ""
    if "level" in current.puzzle:
        news = _("A new board. Undo goes back to the level.")
    elif current.game.moves and not current.game.is_over():
        news = _("A new board. Undo brings the last one back.")
    if mode.next_mode(puzzle).is_adaptive:
        new, endless_news = await endless.next_game(turn.transaction, turn.tab, turn.context)
        return Result(_following(turn, new), endless_news or news)
    deal, mode = await dealer.deal_after(mode, puzzle, turn.context["seed"])
    new = await lookup.start_dealt(turn.transaction, deal, mode, turn.context["id"])
    return Result(_following(turn, new), news)


async def _deal(turn: Turn, action: Start) -> Result:
    """Deal a new game as requested, even if its mode has a game in progress."""
    deal, mode = await dealer.deal(action["request"], turn.context["seed"])
    return Result(
        _following(turn, await lookup.start_dealt(turn.transaction, deal, mode, turn.context["id"]))
    )


async def _start(turn: Turn, action: Start) -> Result:
    """Open a mode, a level or a pack's puzzle. A game in progress there is resumed."""
    transaction, request = turn.transaction, action["request"]
    if request["mode"].startswith(PACKS):
        pack = await packs.pack_named(request["mode"])
        return Result(
            _opened(turn, await links.open_in_pack(transaction, pack, request.get("level", 1), turn.context))
        )
    mode = mode_named(request["mode"])
    if mode.is_adaptive and not await lookup.waiting_in(transaction, mode):
        new, news = await endless.next_game(transaction, turn.tab, turn.context)
        return Result(_following(turn, new), news)
    return Result(_opened(turn, await lookup.game_in_mode(transaction, request, turn.context)))


async def _free_play(turn: Turn, _action: PlainAction) -> Result:
    """Open the free-play mode whose board suits the screen."""
    return await _start(turn, {"do": "start", "request": _usual_size(turn.context)})


async def _resume(turn: Turn, action: ChooseGame) -> Result:
    """Open a saved game that the player chose from a list."""
    found = await lookup.open_named(turn.transaction, action["game"])
    if not found:
        return await _refresh(turn, action)
    if found.attempt["outcome"]["finished"]:
        attempts.go_to_end(found)
    return Result(_opened(turn, found))


def _usual_size(context: RequestContext) -> DealRequest:
    """Return a request for the free-play board that suits the screen's orientation."""
    return {"mode": "samegame/pocket" if context["portrait"] else "samegame/classic"}


def _opened(turn: Turn, game: OpenGame, *earlier: OpenGame | None) -> OpenGame:
    """Note that a game comes onto the screen. It becomes the latest, even if the clock has been put back."""
    attempt = game.attempt
    if attempt["owner"] == "sender":  # Seeing someone else's moves counts as a hint.
        attempts.mark_hinted(game)
    # Endless puzzles are ordered by when they were played, which looking at an old result mustn't change.
    if "grade" in game.puzzle and attempt["opened"] and is_read_only(attempt):
        return game
    others = [*game.puzzle["attempts"], *(other.attempt for other in earlier if other)]
    others += [turn.tab["attempt"]] if turn.tab else []
    attempt["opened"] = max(turn.context["now"], *(other["opened"] + 1 for other in others))
    return game


def _following(turn: Turn, new: OpenGame) -> OpenGame:
    """Open a new game from which Undo leads back to the tab's game."""
    if turn.tab and game_in(turn.tab) != new.saved.name:
        new.attempt["before"] = game_in(turn.tab)
    return _opened(turn, new)


# Opening the page


async def _open(turn: Turn, action: Open) -> Result:
    """A reload on the same day stays where it was. Otherwise the address decides."""
    tab, address = turn.tab, action["address"]
    if tab and tab["isUnsaved"]:  # The page was closed before it could save, but it kept its last frame.
        shown = await lookup.shown_game(turn.transaction, tab)
        shown.puzzle["hinted"] |= tab["hinted"]
        merge_attempt(shown.puzzle, shown.attempt)
    if (
        tab
        and tab["address"] == address
        and (current := await lookup.open_named(turn.transaction, game_in(tab)))
    ):
        is_same_visit = action.get("reloaded") and tab["day"] == turn.context["today"]
        if is_same_visit or (not address and is_in_progress(current.attempt)):
            return Result(current, moves_before_retry=tab["movesBeforeRetry"])
    return await (_open_link(turn, address) if address else _open_home(turn))


async def _open_link(turn: Turn, address: str) -> Result:
    """Open the puzzle or the pack in a link."""
    sent, home = read_link_or_pack(address), await lookup.home_game(turn.transaction)
    if isinstance(sent, Pack):
        found, news = await links.open_pack(turn.transaction, sent, turn.context), escape_controls(sent.title)
    else:
        found, news = await links.open_record(turn.transaction, sent, turn.context), ""
    # A link doesn't take the bare address away from a game in progress that the player chose.
    keeps_home = home and is_in_progress(home.attempt) and "source" not in home.attempt
    return Result(
        _opened(turn, found, home),
        news,
        is_animated=found.attempt["id"] == turn.context["id"] and not found.game.moves,  # its opening waves
        address=address,
        is_home=not (home and keeps_home and home.puzzle is not found.puzzle),
        redo_games=[],
    )


async def _open_home(turn: Turn) -> Result:
    """Open the first there is of: a game in progress, today's next daily, the last game, and a new game."""
    home = await lookup.home_game(turn.transaction)
    daily = None if home and is_in_progress(home.attempt) else await lookup.next_daily(turn.context["today"])
    if daily or not home:
        is_newcomer = not (turn.tab and turn.tab["attempt"]["opened"])
        request = daily or ({"mode": "samegame/first"} if is_newcomer else _usual_size(turn.context))
        found = await lookup.game_in_mode(turn.transaction, request, turn.context)
    else:
        found = home
    return Result(_opened(turn, found, home), address="", is_home=True, redo_games=[])


async def _refresh(turn: Turn, _action: Action) -> Result:
    """Catch up with what other tabs have saved, and offer any daily that has come out overnight."""
    tab, today = turn.tab, turn.context["today"]
    current = await lookup.open_named(turn.transaction, game_in(tab)) if tab else None
    if not tab or not current:
        return await _open_home(turn)
    is_unchanged = attempts.is_same_position(current.attempt, tab["attempt"])
    return Result(
        current,
        new_daily=await lookup.next_daily(today) if tab["day"] != today else None,
        moves_before_retry=tab["movesBeforeRetry"] if is_unchanged else None,
    )


# Deleting


async def _delete(turn: Turn, action: ChooseGame) -> Result:
    async def delete(transaction: Transaction) -> None:
        if saved := await transaction.game(action["game"]):
            if saved.attempt["owner"] == "sender":
                friends.remove(saved.puzzle, moves_of(saved.attempt))
            else:
                attempts.delete(saved)
            attempts.keep_history(saved.puzzle, "empty" + turn.context["id"])

    await transact(delete)
    return await _after_deletion(turn, action)


async def _delete_pack(turn: Turn, action: DeletePack) -> Result:
    await transact(partial(packs.delete, key=action["pack"]))
    return await _after_deletion(turn, action)


async def _after_deletion(turn: Turn, action: Action) -> Result:
    """The link leaves the address bar. A reload then brings nothing back, and opening the link again does."""
    return (await _refresh(turn, action))._replace(address="")


async def _delete_all(turn: Turn, action: PlainAction) -> Result:
    if await store.write(delete=[PUZZLES, PACKS, HOME, INDEX, CACHE, ASIDE, UNSAVED]) != "saved":
        raise StorageError(_("nothing could be deleted, because this browser's storage isn't answering"))
    return (await _free_play(turn._replace(tab=None), action))._replace(
        address="", is_home=True, redo_games=[]
    )


_HANDLERS: dict[str, Callable[[Turn, Any], Awaitable[Result]]] = {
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
