"""Playing: the player's actions, and work that gets ahead of them."""

from pygrid.formats.link import read_link
from pygrid.games.rules import read_move
from pygrid.modes import ENDLESS, mode_named
from pygrid.page.choices import Foresight, foresight
from pygrid.page.view import Frame, frame_of
from pygrid.session import actions, dealer, endless
from pygrid.session.jobs import in_slices
from pygrid.session.messages import Action, RequestContext, TabState
from pygrid.session.replays import restore

__all__ = ["act", "foresee", "prepare_next"]


async def act(tab: TabState | None, action: Action, context: RequestContext) -> Frame:
    """Take an action, save it, and return what the game screen now shows."""
    acted = await actions.act(tab, action, context)
    await in_slices(acted.result.current.game.preparing_events())  # The result card describes every move.
    return frame_of(acted)


async def foresee(link: str, played: int, swap: list[object]) -> Foresight:
    """Return the first wave that a swap would set off."""
    game = await restore(link, played)
    return foresight(game, read_move(game.rules, swap))


async def prepare_next(tab: TabState, seed: str) -> None:
    """Deal what New game would deal with this seed, so that the player needn't wait for it."""
    mode, puzzle = mode_named(tab["mode"]), read_link(tab["attempt"]["link"]).puzzle
    if mode.next_request(puzzle)["mode"] == ENDLESS:
        await endless.prepare(seed, is_playing=mode.key == ENDLESS)
    else:
        await dealer.deal_after(mode, puzzle, seed)
