"""Tests for Block Party puzzles that are too easy.

Dailies are chosen with these tests, so their answers must never change.
"""

from collections.abc import Generator

from pygrid.board import Board
from pygrid.games.blockparty import BlockParty
from pygrid.search.blockparty.planes import Planes


def greed_may_clear(rules: BlockParty, board: Board, swaps: int) -> Generator[None, None, bool]:
    """Return whether a player who always removes the most tiles might clear the board in `swaps` swaps.

    The result is False only if that player fails however ties are broken.
    """
    planes = Planes.for_board(rules, board)
    boards = {planes.pack(board)}
    for swaps_left in range(swaps, 0, -1):
        reached = set()
        for tiles in sorted(boards):
            yield
            counts = ((tiles >> start & planes.plane).bit_count() for start in planes.color_starts)
            if any(0 < count < rules.chain for count in counts):
                continue  # One colour has too few tiles left to make a chain.
            outcomes = yield from planes.outcomes(tiles)
            if not outcomes and swaps_left > 1 and not rules.must_chain:
                return True  # All swaps tie with no tiles removed, and one of them may lead to a clear.
            fewest = min(map(planes.count, outcomes), default=0)
            reached |= {after for after in outcomes if planes.count(after) == fewest}
        if 0 in reached:
            return True
        boards = reached
    return False


def clears_in_two_swaps(rules: BlockParty, board: Board) -> Generator[None, None, bool]:
    """Return whether the board can be cleared with two swaps that both make chains."""
    planes = Planes.for_board(rules, board)
    for tiles in (yield from planes.outcomes(planes.pack(board))):
        yield
        if 0 in (yield from planes.outcomes(tiles)):
            return True
    return False
