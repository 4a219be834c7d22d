"""One sweep of a beam: swap after swap, keeping the most promising boards.

A sweep that never had to drop a board has seen everything, and so is a proof.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from pygrid.games.rules import Swap
from pygrid.search.blockparty.bounds import Bounds
from pygrid.search.blockparty.planes import Planes

# What each of these is worth to a sweep that aims to clear the board. `Needs` describes the last three.
JOIN, TILE, STRAY, COLOR, ISLAND = 1.0, -0.7, -5.0, -5.0, -8.0
# And what these are worth, in points, to a sweep that aims at the score.
JOIN_POINTS, CLEARABLE_POINTS = 12, 100

_SWAPS_PER_WIDTH = 24  # narrow sweeps try only a few of a huge board's swaps
_PATIENCE = 6  # how many swaps in a row may remove nothing
_ENDGAME_CHAINS = 7
_MOST_BITS = 200_000_000  # of boards remembered by a sweep

Trail = tuple["Trail", int] | None  # the swaps made, as (those before, the last)


class Node(NamedTuple):
    tiles: int
    points: int = 0
    length: int = 0
    trail: Trail = None

    def moves(self, planes: Planes) -> tuple[Swap, ...]:
        moves, trail = [], self.trail
        while trail:
            trail, swap = trail
            moves.append(planes.move(swap))
        return tuple(reversed(moves))


class Beam:
    """Sweeps from one board. `report` hears of each line whose last swap scores."""

    def __init__(self, planes: Planes, tiles: int, variant: int, report: Callable[[Node], None]) -> None:
        self.planes, self.start, self.report = planes, Node(tiles), report
        self.bounds = Bounds(planes)
        self._most_boards = _MOST_BITS // (1000 + tiles.bit_length())
        self.widest = self._most_boards // 4
        self._scatter = 1009 + 2 * variant

    def sweep(self, width: int, depth: int, *, to_clear: bool, quiet: bool) -> Generator[int, None, bool]:
        """Yield the work of each step, and return whether the sweep was exhaustive.

        `to_clear` drops boards that can't be cleared within `depth` swaps, and stops at the first that
        is. `quiet` also tries the swaps that make no chain.
        """
        exhaustive = quiet or self.planes.rules.must_chain
        seen = {self.start.tiles: 0}
        layer, fewest, idle = [self.start], self.planes.count(self.start.tiles), 0
        for left in reversed(range(depth)):
            kept: list[tuple[float, Node]] = []
            for line in layer:
                children = self._children(line, left, quiet)
                for child, work in islice(children, _SWAPS_PER_WIDTH * width * (8 if quiet else 1)):
                    yield work
                    if child is None:
                        continue
                    if to_clear and not child.tiles:
                        return False
                    merit = 0 if to_clear else child.points
                    if not (left and child.tiles) or seen.get(child.tiles, -1) >= merit:
                        continue
                    yield 3 * self.planes.cost
                    if (promise := self._promise(child, left, to_clear)) is None:
                        continue
                    heappush(kept, (promise, child))
                    if len(kept) > width:
                        exhaustive = False
                        if heappop(kept)[1] is child:
                            continue
                    if len(seen) == self._most_boards:
                        seen, exhaustive = {}, False
                    seen[child.tiles] = merit
                exhaustive &= next(children, None) is None
                yield 5 * self.planes.cost
            layer = [line for _, line in reversed(kept)]
            smallest = min((self.planes.count(line.tiles) for line in layer), default=0)
            fewest, idle = min(fewest, smallest), 0 if smallest < fewest else idle + 1
            if not layer or (idle >= _PATIENCE and not exhaustive):
                break
        return exhaustive

    def _children(self, line: Node, swaps_left: int, quiet: bool) -> Iterator[tuple[Node | None, int]]:
        """For each swap tried, the line that it makes, if that is wanted, and the work that it took."""
        planes, chain = self.planes, self.planes.rules.chain
        # Near the end quiet swaps are few and often needed, so with swaps to spare every sweep tries them.
        quiet |= planes.count(line.tiles) <= chain * min(_ENDGAME_CHAINS, swaps_left - 2)
        quiet &= swaps_left > 0 and not planes.rules.must_chain
        for swap in self._swaps(line.tiles, quiet):
            tiles, points, waves = planes.settle(line.tiles ^ swap)
            child = Node(tiles, line.points + points, line.length + 1, (line.trail, swap))
            if waves:
                self.report(child)
            yield child if waves or quiet else None, planes.work(waves)

    def _swaps(self, tiles: int, quiet: bool) -> Iterator[int]:
        """Chains first, so that a sweep which can't try everything tries those."""
        hopeful = set()
        for swap in self.planes.candidate_swaps(tiles):
            hopeful.add(swap)
            yield swap
        if quiet:
            yield from (swap for swap in self.planes.swaps(tiles) if swap not in hopeful)

    def _promise(self, line: Node, swaps_left: int, to_clear: bool) -> float | None:
        planes, tiles = self.planes, line.tiles
        tie_break = tiles % self._scatter / self._scatter
        if planes.rules.refill:
            return line.points + JOIN_POINTS * planes.joins(tiles) + tie_break
        swaps, strays, colors, islands = self.bounds.needs(tiles)
        if not to_clear:
            hope = CLEARABLE_POINTS if swaps <= swaps_left else 0
            return line.points + JOIN_POINTS * planes.joins(tiles) + hope + tie_break
        if swaps > swaps_left:
            return None
        return (
            TILE * planes.count(tiles)
            + JOIN * planes.joins(tiles)
            + STRAY * strays
            + COLOR * colors
            + ISLAND * islands
            + tie_break
        )
