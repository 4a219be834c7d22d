"""Today's daily boards, for their pictures on Home. Dealing them takes seconds, so they are cached."""

from contextlib import suppress
from datetime import date

from pygrid.errors import PygridError
from pygrid.formats.link import read_link, write_link
from pygrid.games.record import Puzzle, Record
from pygrid.modes import Daily, all_modes
from pygrid.session import dealer, store
from pygrid.session.store import CACHE, Row

_PREFIX = f"{CACHE}dailies/"


async def cached(day: date) -> dict[str, Puzzle]:
    """Return those of a day's dailies that are in the cache, by the name of their game."""
    with suppress(PygridError):
        links = await store.values_under(_PREFIX)
        puzzles = (read_link(str(link)).puzzle for link in links.values())
        return {puzzle.rules.name: puzzle for puzzle in puzzles if puzzle.daily == day}
    return {}


async def deal_missing(day: date, known: dict[str, Puzzle]) -> dict[str, Puzzle]:
    """Deal and cache one daily that isn't in `known`, and return `known` with that daily added."""
    mode = next(mode for mode in all_modes(Daily) if mode.game not in known)
    deal, _mode = await dealer.deal({"mode": mode.key, "day": str(day)}, seed="")
    await store.write([Row(key=_PREFIX + mode.game, value=write_link(Record(deal.puzzle)))])
    return known | {mode.game: deal.puzzle}
