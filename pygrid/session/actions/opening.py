"""The actions that choose the game when the page loads, or catch up with other tabs."""

from pygrid.formats.link import read_link_or_pack
from pygrid.formats.titles import escape_controls
from pygrid.games.record import Pack
from pygrid.modes import DealRequest
from pygrid.session import attempts, links, lookup
from pygrid.session.actions.scope import ActionScope, HandlerResult, opened
from pygrid.session.merge import merge_attempt
from pygrid.session.messages import (
    Action,
    Open,
    game_in,
)
from pygrid.session.schema import (
    is_in_progress,
)


async def open_address(scope: ActionScope, action: Open) -> HandlerResult:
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
        opened(scope, found, default),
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
        opened(scope, found, last), address="", is_default=True, redo_games=[], opens_home=not found.resumes
    )


async def refresh(scope: ActionScope, _action: Action) -> HandlerResult:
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
