"""Totals and bests. A game is a puzzle: ending it again can better it, but adds no game."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, get_args

from pygrid.modes import Mode, all_modes
from pygrid.session import index, store
from pygrid.session.index_rows import Ending
from pygrid.session.schema import SavedGame, counted_in, is_result, rank, results_of
from pygrid.session.transaction import Transaction

BEST_KEPT = 3


class Tally(NamedTuple):
    mode: Mode
    games: int
    cleared: int
    first_tries: int  # how many of those were cleared on the first try
    best: list[SavedGame]  # the highest scores, each on a different puzzle


async def tallies() -> list[Tally]:
    """For each mode in which a game has been finished."""
    modes = all_modes()
    counts = iter(await index.count(*(prefix for mode in modes for prefix in _prefixes(mode))))
    found = []
    for mode in modes:
        first_tries, other_clears, stuck = islice(counts, len(get_args(Ending)))
        if games := first_tries + other_clears + stuck:
            found.append(Tally(mode, games, first_tries + other_clears, first_tries, await _best(mode)))
    return found


def _prefixes(mode: Mode) -> Sequence[str]:
    return [f"result/{mode.key}/{ending}/" for ending in get_args(Ending)]


async def _best(mode: Mode) -> list[SavedGame]:
    found = await index.look_up(*(store.first(prefix, BEST_KEPT) for prefix in _prefixes(mode)))
    games = await Transaction().games(name for rows in found for name in index.values(rows))
    return sorted(games, key=lambda game: rank(game.attempt), reverse=True)[:BEST_KEPT]


async def is_best(game: SavedGame) -> bool:
    """Return whether this is the result that the statistics show as its mode's best."""
    return [best.name for best in (await _best(counted_in(game.puzzle)))[:1]] == [game.name]


async def beaten_best(game: SavedGame) -> int | None:
    """The score that was the best of its mode, or on its level, if this result has beaten it."""
    if not is_result(game.attempt) or not game.mode.has_records:
        return None
    others = [one for one in results_of(game.puzzle) if one["id"] != game.attempt["id"]]
    if "level" not in game.puzzle:
        best = await _best(counted_in(game.puzzle))
        others += (other.attempt for other in best if other.puzzle["key"] != game.puzzle["key"])
    old = max((other["outcome"]["score"] for other in others), default=None)
    return old if old is not None and game.attempt["outcome"]["score"] > old else None
