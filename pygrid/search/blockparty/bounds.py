"""Lower bounds on the number of swaps that a board needs to be cleared.

The bounds rest on one fact: a tile changes column only when it is swapped. A chain is therefore always made
from a *run* of adjacent columns that all contain its colour. A run with too few tiles for a chain is
*stranded*.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pygrid.search.blockparty.planes import Planes

NEVER = 10**6  # the number of swaps for a board that can't be cleared
_CACHE_SIZE = 10_000


class Needs(NamedTuple):
    """Measures of how far a board is from being cleared."""

    swaps: int  # a lower bound on the number of swaps
    strays: int = 0  # a lower bound on the number of tiles that must change column
    colors: int = 0  # the number of colours on the board
    islands: int = 0  # the number of parts into which empty columns divide the board


_UNCLEARABLE = Needs(NEVER)


class Bounds:
    def __init__(self, planes: Planes) -> None:
        self._planes = planes
        self._chain = planes.rules.chain
        self._column_starts = range(0, planes.width * planes.stride, planes.stride)
        # The caches belong to the instance, because the meaning of a plane depends on the layout.
        self._strays = lru_cache(_CACHE_SIZE)(self._count_strays)
        self._islands = lru_cache(_CACHE_SIZE)(self._count_islands)
        self._fewest_to_move = lru_cache(_CACHE_SIZE)(fewest_to_move)

    def needs(self, tiles: int) -> Needs:
        """Return what it takes, at least, to clear a board. `swaps` is NEVER if that is proved impossible."""
        plane, strays_of = self._planes.plane, self._strays
        most = total = filled = colors = 0
        for start in self._planes.color_starts:
            if cells := tiles >> start & plane:
                strays = strays_of(cells)
                if strays == NEVER:
                    return _UNCLEARABLE
                filled |= cells
                colors += 1
                total += strays
                most = max(most, strays)
        islands = self._islands(filled)
        if islands == NEVER or colors == 1:  # tiles of the same colour can't be swapped
            return _UNCLEARABLE
        # A swap moves two tiles, which have different colours.
        return Needs(max(most, (total + 1) // 2, 1 if tiles else 0), total, colors, islands)

    def _column_counts(self, cells: int) -> tuple[int, ...]:
        column = self._planes.column
        return tuple([(cells >> start & column).bit_count() for start in self._column_starts])

    def _count_islands(self, filled: int) -> int:
        """Return the number of islands, or NEVER if an island has too few tiles for a chain.

        An empty column stays empty, so an island never gains tiles.
        """
        sizes = [
            sum(heights) for has_tiles, heights in groupby(self._column_counts(filled), bool) if has_tiles
        ]
        return NEVER if any(size < self._chain for size in sizes) else len(sizes)

    def _count_strays(self, cells: int) -> int:
        """Return how many tiles of a colour must change column at least, or NEVER if it has too few."""
        if 0 < cells.bit_count() < self._chain:
            return NEVER
        return self._fewest_to_move(self._column_counts(cells), self._chain)


def fewest_to_move(counts: tuple[int, ...], chain: int) -> int:
    """Return a lower bound on how many tiles of a colour must change column, given its count in each column.

    A run is a stretch of adjacent columns that hold the colour. It is stranded if it has too few tiles for a
    chain. Then either all its tiles must leave, or enough must arrive to make a chain or to fill the gap up
    to the next run. A filled gap serves the runs on both sides, so arriving tiles are counted in halves.
    """
    spans = [list(span) for _, span in groupby(counts, bool)]  # runs and gaps alternate
    arrivals = {0: 0}  # maps a number of leaving tiles to the fewest half tiles that must arrive
    for index, span in enumerate(spans):
        if 0 < (tiles := sum(span)) < chain:
            bridges = [len(spans[gap]) for gap in (index - 1, index + 1) if 0 < gap < len(spans) - 1]
            updated = {
                leaving: halves + min([2 * (chain - tiles), *bridges]) for leaving, halves in arrivals.items()
            }
            for leaving, halves in arrivals.items():
                updated[leaving + tiles] = min(halves, updated.get(leaving + tiles, halves))
            arrivals = updated
    return min(max(leaving, (halves + 1) // 2) for leaving, halves in arrivals.items())
