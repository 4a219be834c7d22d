"""Finds the move that lost the clear: the move after the latest position that can be cleared.

The result card and the review both read that position from the cache, so they name the same move. The review
only searches harder. Each step here depends on what the cache holds, so a repeated call makes no new search.

The search works back from the end of the game, where proofs are cheap, until it finds a position that can be
cleared. It then searches much harder after that position, because a quick search can miss a later way to
clear.
"""

from itertools import dropwhile, takewhile

from pygrid.analysis.answers import Task
from pygrid.analysis.line_cache import LineCache, work_for
from pygrid.play import Game

QUICK_WORK = 25_000  # for each position on the way back from the end
_POSITIONS_PER_STRIDE = 6  # The stride back from the end doubles after this many positions.

# The budgets for one hard search, on the result card and in the review.
RESULT_WORK = 300_000
REVIEW_WORK = 1_000_000
_TOTAL_BUDGETS = 1.9  # No hard search begins once the earlier ones have spent this many budgets.


def find_lost_clear(cache: LineCache, game: Game, work: int) -> Task[int | None]:
    """Return the number of moves before the latest position that is found to be clearable, if there is one.

    `work` is the budget for each hard search after the suspected move. With 0, there are no hard searches.
    """
    yield from _work_back(cache, game)
    while (suspect := (yield from cache.latest_clearable(game))) is not None:
        if (played := _next_hard_search(cache, game, suspect, work)) is None:
            break
        yield from cache.search(game.after(played), "clear", work)
    return suspect


def _work_back(cache: LineCache, game: Game) -> Task[None]:
    """Search quickly from the end of the game, where proofs are cheap, back to a clearable position."""
    played, visited = len(game.moves), 0
    while True:
        earlier = game.after(played)
        if (yield from cache.search_clearable(earlier, work_for(earlier, QUICK_WORK))) or not played:
            return
        played, visited = max(0, played - 2 ** (visited // _POSITIONS_PER_STRIDE)), visited + 1
        yield


def _next_hard_search(cache: LineCache, game: Game, suspect: int, work: int) -> int | None:
    """Return the position to search next, by the number of moves before it, or None if the search is over.

    A clear also settles every earlier position, and a proof settles every later one, so this bisects the
    first stretch of positions that are still open. The second half of the effort goes just after the suspect.
    """
    positions = game.positions
    spent = sum(cache.work_spent(position, "clear", work) for position in positions)
    if spent >= _TOTAL_BUDGETS * work:
        return None

    def is_searched(played: int) -> bool:
        return cache.has_searched(positions[played], "clear", work)

    later = range(suspect + 1, len(positions))
    undecided = takewhile(lambda played: cache.clearable(game.after(played)) is None, later)
    stretch = list(takewhile(lambda played: not is_searched(played), dropwhile(is_searched, undecided)))
    if not stretch:
        return None
    return stretch[(len(stretch) - 1) // 2 if 2 * spent < _TOTAL_BUDGETS * work else 0]
