"""Dealing for the page. The next deal is begun while the player thinks, so that New game needn't wait."""

import json
from functools import lru_cache

from pygrid.deal import Deal
from pygrid.errors import DealError, MalformedError, PygridError
from pygrid.games.record import Puzzle
from pygrid.modes import DealRequest, Mode, mode_named
from pygrid.session.jobs import pause, report_activity
from pygrid.words import _


class _SharedDeal:
    """A deal that several jobs may wait for. Each continues the work from where the last one left it."""

    def __init__(self, request: DealRequest, seed: str) -> None:
        self._dealing = mode_named(request["mode"]).deal(request, seed)
        self._end: Deal | PygridError | None = None

    async def result(self) -> Deal:
        while self._end is None:
            try:
                next(self._dealing)
            except StopIteration as done:
                self._end = done.value
            except PygridError as error:
                self._end = error
            await pause()
        if isinstance(self._end, PygridError):
            raise self._end
        return self._end


@lru_cache(maxsize=8)
def _shared_deal(request: str, seed: str) -> _SharedDeal:
    return _SharedDeal(json.loads(request), seed)


async def deal(request: DealRequest, seed: str) -> tuple[Deal, Mode]:
    """Return the requested deal and its mode. Work that was begun on it ahead of time is reused."""
    await report_activity(_("Dealing…"))
    mode = mode_named(request["mode"])
    if mode.has_fixed_boards:  # Neither the seed nor the screen affects these boards.
        request, seed = request | {"upright": False}, ""
    return await _shared_deal(json.dumps(request, sort_keys=True), seed).result(), mode


async def deal_after(mode: Mode, puzzle: Puzzle, seed: str, *, is_upright: bool) -> tuple[Deal, Mode]:
    """Deal what follows this puzzle. A link can hold a board that no dealer makes; then any board will do."""
    try:
        return await deal(mode.next_request(puzzle) | {"upright": is_upright}, seed)
    except (DealError, MalformedError):
        return await deal({"mode": f"{mode.game}/custom"}, seed)
