"""What a handler is given and what it returns, and the steps that several handlers share."""

from typing import NamedTuple

from pygrid.errors import IllegalMoveError
from pygrid.modes import DealRequest
from pygrid.session import attempts, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.messages import (
    RequestContext,
    TabState,
    game_in,
)
from pygrid.session.transaction import Transaction
from pygrid.words import _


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


async def stored_and_stale(scope: ActionScope) -> tuple[OpenGame, bool]:
    """Return the tab's game as it is stored, and whether another tab has changed its position."""
    current = await lookup.stored_game(scope.transaction, scope.playing_tab)
    return current, not attempts.is_same_position(current.attempt, scope.playing_tab["attempt"])


def opened(scope: ActionScope, game: OpenGame, *earlier: OpenGame | None) -> OpenGame:
    """Note that a game comes onto the screen. It becomes the latest, even if the clock has been put back."""
    attempt = game.attempt
    if attempt["owner"] == "sender":  # Seeing someone else's moves counts as a hint.
        attempts.mark_hinted(game)
    others = [*game.puzzle["attempts"], *(other.attempt for other in earlier if other)]
    others += [scope.tab["attempt"]] if scope.tab else []
    attempt["opened"] = max(scope.context["now"], *(other["opened"] + 1 for other in others))
    return game


def following(scope: ActionScope, new: OpenGame) -> OpenGame:
    """Open a new game from which Undo leads back to the tab's game."""
    if scope.tab and game_in(scope.tab) != new.saved.id:
        new.attempt["before"] = game_in(scope.tab)
    return opened(scope, new)
