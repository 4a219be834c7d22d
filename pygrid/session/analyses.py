"""Each puzzle's analysis. What the coach finds is cached in storage, so that it survives a reload."""

from contextlib import suppress
from dataclasses import dataclass

from pygrid.analysis import Analysis
from pygrid.errors import PygridError, StorageError
from pygrid.formats.link import read_link
from pygrid.games.rules import Move
from pygrid.session import lookup, store
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import in_slices
from pygrid.session.messages import TabState
from pygrid.session.store import CACHE, Row
from pygrid.session.transaction import Transaction, transact

_CACHE_SIZE = 2


@dataclass
class _Cached:
    analysis: Analysis
    last_saved: object


_cache: dict[str, _Cached] = {}  # by puzzle, the most recently used last


async def analysis_of(current: OpenGame) -> Analysis:
    key, puzzle = current.puzzle["key"], current.game.puzzle

    def is_cached() -> bool:
        return key in _cache and _cache[key].analysis.puzzle == puzzle

    if not is_cached():
        analysis = await _load(current)
        if not is_cached():  # Another job may have loaded it meanwhile.
            _cache[key] = _Cached(analysis, analysis.stored())
    _cache[key] = cached = _cache.pop(key)
    if len(_cache) > _CACHE_SIZE:
        del _cache[next(iter(_cache))]
    return cached.analysis


async def _load(current: OpenGame) -> Analysis:
    prefix, stored = f"{CACHE}{current.puzzle['key']}/", dict[str, object]()
    with suppress(StorageError):
        stored = await store.values_under(prefix)
    solution = _moves_in(stored.get(prefix + "solution"))
    return await in_slices(Analysis.opened(current.game.puzzle, stored.get(prefix + "analysis"), solution))


def _moves_in(link: object) -> tuple[Move, ...]:
    with suppress(PygridError):
        return read_link(link).attempt.moves if isinstance(link, str) else ()
    return ()


async def save(current: OpenGame, analysis: Analysis) -> None:
    """Store anything new that the analysis has found. If there is no room, it is found again when needed."""
    key, stored = current.puzzle["key"], analysis.stored()
    if key in _cache and _cache[key] != _Cached(analysis, stored):
        _cache[key] = _Cached(analysis, stored)
        await store.write([Row(key=f"{CACHE}{key}/analysis", value=stored)])


async def set_goals(tab: TabState) -> OpenGame:
    """Save par, give the goals to each attempt that has none yet, and return the tab's game with its goals.

    An attempt that has goals keeps them, even if a later release would set others.
    """
    current = await lookup.game_on_screen(tab)
    analysis = await analysis_of(current)
    goals = list(await in_slices(analysis.goals()) or ())
    par = await in_slices(analysis.par())

    async def give_goals(transaction: Transaction) -> None:
        puzzle = await transaction.puzzle(tab["puzzle"])
        if puzzle:
            puzzle["par"] = par.score
        for attempt in current.attempt, *(puzzle["attempts"] if puzzle else ()):
            attempt.setdefault("goals", goals)

    await transact(give_goals, tab)
    await save(current, analysis)
    return current
