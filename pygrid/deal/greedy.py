"""Whether a Block Party puzzle falls to taking the biggest removal each turn.

Dailies are chosen by this, so its answers must never change.
"""

from collections.abc import Generator

from pygrid.board import Board
from pygrid.games.blockparty import BlockParty
from pygrid.search.blockparty.planes import Planes


def greed_may_clear(rules: BlockParty, board: Board, swaps: int) -> Generator[None, None, bool]:
    """False only if greed fails however its ties are broken."""
    planes = Planes.for_board(rules, board)
    layer = {planes.pack(board)}
    for left in range(swaps, 0, -1):
        reached = set()
        for tiles in sorted(layer):
            yield
            counts = ((tiles >> start & planes.plane).bit_count() for start in planes.color_starts)
            if any(0 < count < rules.chain for count in counts):
                continue
            outcomes = yield from planes.outcomes(tiles)
            if not outcomes and left > 1 and not rules.must_chain:
                return True  # every swap ties at nothing, and one of them may be right
            fewest = min(map(planes.count, outcomes), default=0)
            reached |= {after for after in outcomes if planes.count(after) == fewest}
        if 0 in reached:
            return True
        layer = reached
    return False
