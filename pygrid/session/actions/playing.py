"""The actions on the open game, such as a move, Undo and Restart."""

from pygrid.session import attempts, lookup, own_links, rated
from pygrid.session.actions.opening import refresh
from pygrid.session.actions.scope import ActionScope, HandlerResult, following, opened, stored_and_stale
from pygrid.session.jobs import in_slices
from pygrid.session.messages import (
    ChooseGame,
    MakeMove,
    NoteSent,
    PlainAction,
    Rewind,
    TabState,
    UndoOrRedo,
)
from pygrid.session.schema import (
    SavedGame,
    best_result,
    is_at_its_end,
)
from pygrid.session.transaction import Transaction
from pygrid.words import _, sentences


async def make_move(scope: ActionScope, action: MakeMove) -> HandlerResult:
    """Play the move in the position that the tab shows, even if another tab has changed the game since."""
    stored, is_stale = await stored_and_stale(scope)
    game = (await lookup.shown_game(scope.transaction, scope.playing_tab)).game
    await in_slices(game.play_with_pauses(action["move"]))
    if is_stale and game.moves == stored.game.moves:  # This very move has been saved already.
        return HandlerResult(stored, is_animated=True, redo_games=[])
    moved = attempts.record_move(stored, game, scope.context["today"], scope.context["id"], is_stale=is_stale)
    attempts.record_time(stored, moved, scope.context["elapsed"])
    await rated.judge(moved)
    if moved.attempt is not stored.attempt:
        opened(scope, moved)
    return HandlerResult(moved, is_animated=True, redo_games=[])


async def undo(scope: ActionScope, action: UndoOrRedo) -> HandlerResult:
    """Take back a move. At the start of a game, take back the New game or Restart that led there."""
    tab, (current, is_stale) = scope.playing_tab, await stored_and_stale(scope)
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
        news = _("You are back in your previous game. Redo returns to the new one.")
        return HandlerResult(opened(scope, before), news, redo_games=redo_games)
    return HandlerResult(current)


async def redo(scope: ActionScope, action: UndoOrRedo) -> HandlerResult:
    """Redo an undone move, or return to the game that Undo left."""
    tab, (current, is_stale) = scope.playing_tab, await stored_and_stale(scope)
    if is_stale:
        return HandlerResult(current)
    if later := await game_to_redo(scope.transaction, tab):
        if action.get("repeated"):
            return HandlerResult(current)
        return HandlerResult(opened(scope, await lookup.open_saved(later)), redo_games=tab["redoGames"][:-1])
    if not current.game.undone:
        return HandlerResult(current)
    attempts.go_to(current, len(current.game.moves) + 1)
    return HandlerResult(current, is_animated=True)


async def game_to_redo(transaction: Transaction, tab: TabState) -> SavedGame | None:
    """Return the game that Undo left at this very position, if it still exists."""
    for game_id, played in tab["redoGames"][-1:]:
        if played == tab["attempt"]["played"]:
            return await transaction.game(game_id)
    return None


async def rewind(scope: ActionScope, action: Rewind) -> HandlerResult:
    """Go back to move `to`, unless the position has changed since that was offered."""
    current, _is_stale = await stored_and_stale(scope)
    if action["offeredAt"] == current.position_id:
        attempts.go_to(current, action["to"])
    return HandlerResult(current)


async def retry(scope: ActionScope, action: Rewind) -> HandlerResult:
    """Go back to move `to` of a reviewed game. One Undo then returns to where the player was."""
    current, _is_stale = await stored_and_stale(scope)
    if action["offeredAt"] != current.position_id:
        return HandlerResult(current)
    played = len(current.game.moves)
    attempts.go_to(current, action["to"])
    news = _("Your turn again at move {number}. Can you do better?", number=action["to"] + 1)
    if current.puzzle["hinted"]:
        news = sentences(news, _("Your result will say “With hints”, but you keep its stars."))
    return HandlerResult(current, news, moves_before_retry=played)


async def restart(scope: ActionScope, _action: PlainAction) -> HandlerResult:
    current, _is_stale = await stored_and_stale(scope)
    if not current.game.moves:
        return HandlerResult(current)
    new = attempts.start(current.puzzle, scope.context["id"], current.game.rival)
    # A level's tip matters more than this reminder, and a finished game isn't at risk.
    is_quiet = "level" in current.puzzle or current.game.is_over()
    return HandlerResult(
        following(scope, new), "" if is_quiet else _("Restarted. Undo brings your game back.")
    )


async def compare(scope: ActionScope, action: ChooseGame) -> HandlerResult:
    """Make a friend's game the rival of a finished game: the open one, or else the player's best."""
    current, _is_stale = await stored_and_stale(scope)
    best = best_result(current.puzzle)
    if best and not is_at_its_end(current.attempt):
        current = opened(scope, await lookup.open_saved(SavedGame(current.puzzle, best)))
        attempts.go_to_end(current)
    if rival := await lookup.open_by_id(scope.transaction, action["game"]):
        attempts.set_rival(current, rival.game)
    return HandlerResult(current)


async def note_sent(scope: ActionScope, action: NoteSent) -> HandlerResult:
    """Remember a link that the player has shared, so that it is never taken for a friend's."""
    result = await refresh(scope, action)
    own_links.note_sent(result.current.puzzle, action["version"], scope.context["name"])
    return result
