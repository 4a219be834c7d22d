"""How hard a Block Party puzzle is, in bits: each bit halves a guesser's chance of clearing it.

The guesser picks evenly among the swaps that make a chain, or among all swaps if none does. Where
the known solution passes over a chain for a quiet swap, they must pick that one from among all.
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
    """Exact, unless more than `sample` boards are still alive after some swap."""
    planes = Planes.for_board(rules, board)
    bounds = Bounds(planes)
    known = planes.pack(board)
    chances, cleared = {known: 1.0}, 0.0
    for made, move in enumerate(solution, 1):
        reached: defaultdict[int, float] = defaultdict(float)
        for tiles, chance in chances.items():
            yield
            outcomes = yield from planes.outcomes(tiles)
            if not outcomes and not rules.must_chain and made < len(solution):
                outcomes = [tiles ^ swap for swap in planes.swaps(tiles)]
            for after in outcomes:
                if bounds.needs(after)[0] <= len(solution) - made:
                    reached[after] += chance / len(outcomes)
        after, _, waves = planes.settle(known ^ planes.swap(known, planes.cells_of(move)))
        if not waves and after not in reached:
            reached[after] += chances[known] / sum(1 for _ in planes.swaps(known))
        cleared += reached.pop(0, 0.0)
        if known := after:
            certain = reached.pop(known)
            chances = {**_thinned(reached, sample), known: certain}
    return round(-log2(cleared), 1) + 0.0


def _thinned(chances: dict[int, float], sample: int) -> dict[int, float]:
    """An evenly spaced sample that carries the same total chance."""
    if len(chances) <= sample:
        return chances
    # `sum` rounds floats differently from one Python to another, and deals must not.
    step = fsum(chances.values()) / sample
    kept, carried = {}, step / 2
    for tiles, chance in chances.items():
        shares, carried = divmod(carried + chance, step)
        if shares:
            kept[tiles] = shares * step
    return kept
