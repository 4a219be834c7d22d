"""The actions that start or resume another game."""

from pygrid.modes import DealRequest, Mode, mode_named
from pygrid.session import attempts, dealer, links, lookup, packs, rated
from pygrid.session.actions.opening import refresh
from pygrid.session.actions.scope import ActionScope, HandlerResult, following, opened, stored_and_stale
from pygrid.session.messages import (
    ChooseGame,
    PlainAction,
    RequestContext,
    Start,
)
from pygrid.session.store import PACKS
from pygrid.words import _


async def new_game(scope: ActionScope, _action: PlainAction) -> HandlerResult:
    """Deal the game that follows the open one, as the New game button does."""
    current, _is_stale = await stored_and_stale(scope)
    mode, puzzle = current.saved.mode, current.game.puzzle
    next_mode, news = mode.next_mode(puzzle), ""
    if current.game.moves and not current.game.is_over():
        news = _("A new board. Undo brings the last one back.")
    if mode.has_fixed_boards and not current.game.is_over():  # A daily or a level is not dealt again.
        news = (
            _("This is the next level. Undo takes you back.")
            if next_mode == mode
            else _("This is free play. The puzzle that you left is waiting on Home.")
        )
    if next_mode.is_rated:
        result = await _next_rated(scope, next_mode)
        # Undo doesn't lead from one rated puzzle back to the one before, which has been decided or skipped.
        if rated.is_at_stake(current):
            return result._replace(news=result.news or _("Skipped. Your rating stays the same."))
        return result if mode.is_rated else result._replace(current=following(scope, result.current))
    if next_mode.has_fixed_boards:  # The next level may have a game in progress.
        found = await lookup.game_in_mode(scope.transaction, mode.next_request(puzzle), scope.context)
        if found.game.moves:
            return HandlerResult(opened(scope, found))
        return HandlerResult(following(scope, found), news)
    deal, mode = await dealer.deal_after(
        mode, puzzle, scope.context["seed"], is_upright=scope.context["portrait"]
    )
    new = await lookup.start_dealt(scope.transaction, deal, mode, scope.context["id"])
    return HandlerResult(following(scope, new), news)


async def deal_game(scope: ActionScope, action: Start) -> HandlerResult:
    """Deal a new game as requested, even if its mode has a game in progress."""
    if (mode := mode_named(action["request"]["mode"])).is_rated:
        return await _next_rated(scope, mode)
    deal, mode = await dealer.deal(action["request"], scope.context["seed"])
    return HandlerResult(
        following(scope, await lookup.start_dealt(scope.transaction, deal, mode, scope.context["id"]))
    )


async def start_mode(scope: ActionScope, action: Start) -> HandlerResult:
    """Open a mode, a level or a pack's puzzle. A game in progress there is resumed."""
    transaction, request = scope.transaction, action["request"]
    if request["mode"].startswith(PACKS):
        pack = await packs.pack_named(request["mode"])
        return HandlerResult(
            opened(scope, await links.open_in_pack(transaction, pack, request.get("level", 1), scope.context))
        )
    mode = mode_named(request["mode"])
    if mode.is_rated and not await lookup.waiting_in(transaction, mode):
        return await _next_rated(scope, mode)
    return HandlerResult(opened(scope, await lookup.game_in_mode(transaction, request, scope.context)))


async def _next_rated(scope: ActionScope, mode: Mode) -> HandlerResult:
    new, news = await rated.next_game(scope.transaction, mode, scope.tab, scope.context)
    return HandlerResult(opened(scope, new), news)


async def free_play(scope: ActionScope, _action: PlainAction) -> HandlerResult:
    """Open the free-play mode whose board suits the screen."""
    return await start_mode(scope, {"do": "start", "request": _usual_size(scope.context)})


async def resume(scope: ActionScope, action: ChooseGame) -> HandlerResult:
    """Open a saved game that the player chose from a list."""
    found = await lookup.open_by_id(scope.transaction, action["game"])
    if not found:
        return await refresh(scope, action)
    if found.attempt["outcome"]["finished"]:
        attempts.go_to_end(found)
    return HandlerResult(opened(scope, found))


def _usual_size(context: RequestContext) -> DealRequest:
    """Return a request for the free-play board that suits the screen's orientation."""
    return {"mode": "samegame/pocket" if context["portrait"] else "samegame/classic"}
