"""Each puzzle's analysis. What the coach finds is cached in storage, so that it survives a reload."""

from contextlib import suppress
from dataclasses import dataclass

from pygrid.analysis import Analysis
from pygrid.cache import LruCache
from pygrid.errors import PygridError, StorageError
from pygrid.formats.link import read_link
from pygrid.games.rules import Move
from pygrid.session import attempts, lookup, rated, store
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import in_slices
from pygrid.session.messages import TabState
from pygrid.session.store import CACHE, Row
from pygrid.session.transaction import Transaction, transact


@dataclass
class _Cached:
    analysis: Analysis
    last_saved: object


_cache = LruCache[str, _Cached](2)  # by the puzzle's key


async def analysis_of(current: OpenGame) -> Analysis:
    """Return the analysis of the game's puzzle: from memory, from storage, or else a new one."""
    if analysis := _cached_analysis(current):
        return analysis
    loaded = await _load(current)
    if analysis := _cached_analysis(current):  # Another job has loaded it meanwhile.
        return analysis
    _cache.put(current.puzzle["key"], _Cached(loaded, loaded.stored()))
    return loaded


def _cached_analysis(current: OpenGame) -> Analysis | None:
    cached = _cache.get(current.puzzle["key"])
    return cached.analysis if cached and cached.analysis.puzzle == current.game.puzzle else None


async def _load(current: OpenGame) -> Analysis:
    prefix, stored = f"{CACHE}{current.puzzle['key']}/", dict[str, object]()
    with suppress(StorageError):
        stored = await store.values_under(prefix)
    solution = _moves_in(stored.get(prefix + "solution"))
    return await in_slices(Analysis.opened(current.game.puzzle, stored.get(prefix + "analysis"), solution))


def _moves_in(link: object) -> tuple[Move, ...]:
    """Return the moves in a stored link, or no moves if it can't be read."""
    with suppress(PygridError):
        return read_link(link).attempt.moves if isinstance(link, str) else ()
    return ()


async def save(current: OpenGame, analysis: Analysis) -> None:
    """Store anything new that the analysis has found. Whatever isn't stored is found again when needed."""
    key, stored = current.puzzle["key"], analysis.stored()
    cached = _cache.get(key)  # The puzzle may have left the cache during a long search.
    if cached and cached.last_saved != stored:
        _cache.put(key, _Cached(analysis, stored))
        await store.write([Row(key=f"{CACHE}{key}/analysis", value=stored)])


async def mark_hinted(tab: TabState) -> None:
    """Record in storage that the player has had help with the open puzzle."""

    async def mark(transaction: Transaction) -> None:
        current = await lookup.stored_game(transaction, tab)
        attempts.mark_hinted(current)
        await rated.judge(current)

    await transact(mark, tab)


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
