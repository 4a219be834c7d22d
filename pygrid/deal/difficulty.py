"""How hard a Block Party puzzle is, in bits. Each bit halves a random player's chance of clearing it.

That player picks uniformly among the swaps that make a chain, or among all swaps if none makes a chain. Where
the known solution plays a swap that makes no chain, although a chain is available, the player must pick that
swap from among all swaps.

This model hasn't been compared with the way that people play.
"""

from collections import defaultdict
from collections.abc import Generator, Sequence
from math import fsum, log2

from pygrid.board import Board
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Swap
from pygrid.search.blockparty.bounds import Bounds
from pygrid.search.blockparty.planes import Planes


def difficulty(
    rules: BlockParty, board: Board, solution: Sequence[Swap], sample: int = 20
) -> Generator[None, None, float]:
    """Return a puzzle's difficulty in bits, to one decimal place.

    The result is an estimate if, after some swap, more than `sample` boards might still be cleared.
    """
    planes = Planes.for_board(rules, board)
    bounds = Bounds(planes)
    known = planes.pack(board)  # the board along the known solution, which is always in the sample
    chances, cleared = {known: 1.0}, 0.0
    for swaps_made, move in enumerate(solution, 1):
        reached: defaultdict[int, float] = defaultdict(float)
        for tiles, chance in chances.items():
            yield
            outcomes = yield from planes.outcomes(tiles)
            if not outcomes and not rules.must_chain and swaps_made < len(solution):
                outcomes = [tiles ^ swap for swap in planes.swaps(tiles)]
            for after in outcomes:
                if bounds.needs(after)[0] <= len(solution) - swaps_made:
                    reached[after] += chance / len(outcomes)
        after, _, waves = planes.settle(known ^ planes.swap(known, planes.cells_of(move)))
        if not waves and after not in reached:
            reached[after] += chances[known] / sum(1 for _ in planes.swaps(known))
        cleared += reached.pop(0, 0.0)
        if known := after:
            known_chance = reached.pop(known)
            chances = {**_downsample(reached, sample), known: known_chance}
    return round(-log2(cleared), 1) + 0.0


def _downsample(chances: dict[int, float], sample: int) -> dict[int, float]:
    """Return an evenly spaced sample of at most `sample` boards, with the same total probability."""
    if len(chances) <= sample:
        return chances
    # `sum` rounds floats differently in different versions of Python, which would change the deals.
    step = fsum(chances.values()) / sample
    sampled, carried = {}, step / 2
    for tiles, chance in chances.items():
        shares, carried = divmod(carried + chance, step)
        if shares:
            sampled[tiles] = shares * step
    return sampled
