"""Each puzzle's analysis, kept in the store's cache so that what it found survives a reload."""

from contextlib import suppress
from functools import partial

from pygrid.analysis import Analysis, Goals
from pygrid.errors import PygridError
from pygrid.formats.link import read_link
from pygrid.games.rules import Move
from pygrid.session import store
from pygrid.session.attempts import OpenGame
from pygrid.session.saves import Saves, committed
from pygrid.session.store import CACHE, Row, Storing

_MOST_KEPT = 2
_open: dict[str, tuple[Analysis, object]] = {}  # by puzzle, each with what was last stored of it


def analysis_of(current: OpenGame) -> Storing[Analysis]:
    key, puzzle = current.puzzle["key"], current.game.puzzle

    def is_open() -> bool:
        return key in _open and _open[key][0].puzzle == puzzle

    if not is_open():
        [rows] = yield from store.read(store.first(f"{CACHE}{key}/", 2))
        cached = {row["key"].rpartition("/")[2]: row["value"] for row in rows}
        analysis = yield from Analysis.opened(
            puzzle, cached.get("analysis"), _solution(cached.get("solution"))
        )
        if not is_open():  # another question may have opened it meanwhile
            _open[key] = analysis, analysis.stored()
    _open[key] = found = _open.pop(key)
    if len(_open) > _MOST_KEPT:
        del _open[next(iter(_open))]
    return found[0]


def _solution(link: object) -> tuple[Move, ...]:
    with suppress(PygridError):
        return read_link(link).attempt.moves if isinstance(link, str) else ()
    return ()


def keep(current: OpenGame, analysis: Analysis) -> Storing[None]:
    """Store what it has found since the last time. With no room for that, it is found again when needed."""
    key, stored = current.puzzle["key"], analysis.stored()
    if key in _open and _open[key] != (analysis, stored):
        _open[key] = analysis, stored
        yield from store.write([Row(key=f"{CACHE}{key}/analysis", value=stored)])


def set_goals(current: OpenGame, analysis: Analysis) -> Storing[None]:
    """Give the goals to each attempt that has none. One that has keeps those that it was played for."""
    if goals := (yield from analysis.goals()):
        par = yield from analysis.par()
        yield from committed(partial(_give_goals, current, goals, par.score))
    yield from keep(current, analysis)


def _give_goals(current: OpenGame, goals: Goals, par: int, saves: Saves) -> Storing[None]:
    puzzle = yield from saves.puzzle(current.puzzle["key"])
    if puzzle:
        puzzle["par"] = par
    for attempt in current.attempt, *(puzzle["attempts"] if puzzle else ()):
        attempt.setdefault("goals", list(goals))
