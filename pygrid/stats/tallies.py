"""Each mode's totals and best games. A puzzle counts as one game, however often it is finished."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, get_args

from pygrid.modes import Mode, all_modes
from pygrid.session import index, store
from pygrid.session.index_rows import Ending
from pygrid.session.schema import SavedGame, counted_in, rank, results_of
from pygrid.session.transaction import Transaction

BEST_GAMES_SHOWN = 3


class Tally(NamedTuple):
    """The totals of one mode."""

    mode: Mode
    games: int
    cleared: int
    first_tries: int  # how many games were cleared on the first try
    best: list[SavedGame]  # the highest scores, each on a different puzzle


async def tallies() -> list[Tally]:
    """Return the totals of each mode in which a game has been finished."""
    modes = all_modes()
    counts = iter(await index.count(*(prefix for mode in modes for prefix in _result_prefixes(mode))))
    totals = []
    for mode in modes:
        first_tries, other_clears, stuck = islice(counts, len(get_args(Ending)))
        if games := first_tries + other_clears + stuck:
            totals.append(
                Tally(mode, games, first_tries + other_clears, first_tries, await _best_games(mode))
            )
    return totals


def _result_prefixes(mode: Mode) -> Sequence[str]:
    """Return the prefixes of a mode's results in the index, one for each kind of ending."""
    return [f"result/{mode.key}/{ending}/" for ending in get_args(Ending)]


async def _best_games(mode: Mode) -> list[SavedGame]:
    """Return a mode's best few results, best first."""
    rows_by_ending = await index.look_up(
        *(store.key_range(prefix, BEST_GAMES_SHOWN) for prefix in _result_prefixes(mode))
    )
    games = await Transaction().games(name for rows in rows_by_ending for name in index.values(rows))
    return sorted(games, key=lambda game: rank(game.attempt), reverse=True)[:BEST_GAMES_SHOWN]


async def is_best(game: SavedGame) -> bool:
    """Return whether this is the result that the statistics show as its mode's best."""
    best_games = await _best_games(counted_in(game.puzzle))
    return [best.id for best in best_games[:1]] == [game.id]


async def beaten_best(game: SavedGame) -> int | None:
    """Return the previous best score if this result has beaten it, or else None.

    A level is compared only with other results on that level. Any other puzzle is compared with its whole
    mode.
    """
    # A result that later attempts have followed is no longer new.
    is_newest = [result["id"] for result in results_of(game.puzzle)[-1:]] == [game.attempt["id"]]
    if not (is_newest and game.mode.has_records):
        return None
    others = [result for result in results_of(game.puzzle) if result["id"] != game.attempt["id"]]
    if "level" not in game.puzzle:
        best = await _best_games(counted_in(game.puzzle))
        others += (other.attempt for other in best if other.puzzle["key"] != game.puzzle["key"])
    previous = max((other["outcome"]["score"] for other in others), default=None)
    return previous if previous is not None and game.attempt["outcome"]["score"] > previous else None
