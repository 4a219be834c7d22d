"""The beam search that both Block Party solvers use.

A *sweep* is one run of the search. It goes one swap deeper at a time, and keeps only the boards with the best
estimates. A sweep that never had to drop a board is exhaustive, so its result is proved.

A *quiet* swap is a swap that makes no chain.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from pygrid.games.rules import Swap
from pygrid.search.blockparty.bounds import Bounds
from pygrid.search.blockparty.planes import Planes

# The weights of the estimate when the goal is to clear the board. JOIN is for each pair of equal neighbours,
# and TILE is for each tile. `Needs` in bounds.py describes the other three.
JOIN, TILE, STRAY, COLOR, ISLAND = 1.0, -0.7, -5.0, -5.0, -8.0
# The weights, in points, when the goal is the score.
JOIN_POINTS, CLEARABLE_POINTS = 12, 100

_SWAPS_PER_WIDTH = 24  # a narrow sweep tries only some of the swaps on a huge board
_MAX_IDLE_SWAPS = 6  # a sweep that is not exhaustive stops after this many swaps without progress
_ENDGAME_CHAINS = 7  # the endgame starts when the tiles could make at most this many chains
_MAX_SEEN_BITS = 200_000_000  # this limits the memory for the boards that a sweep has seen

Trail = tuple["Trail", int] | None  # a linked list: the earlier swaps, and the last swap


class SwapNode(NamedTuple):
    """A board, with the points and the swaps of the line that led to it."""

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


class SwapBeam:
    """Runs sweeps from one board. It calls `on_score` with each node whose last swap scored."""

    def __init__(
        self, planes: Planes, tiles: int, variant: int, on_score: Callable[[SwapNode], None]
    ) -> None:
        self.planes, self.start, self.on_score = planes, SwapNode(tiles), on_score
        self.bounds = Bounds(planes)
        self._max_seen = _MAX_SEEN_BITS // (1000 + tiles.bit_length())
        self.max_width = self._max_seen // 4
        self._noise_modulus = 1009 + 2 * variant

    def sweep(
        self, width: int, depth: int, *, to_clear: bool, quiet: bool, start: SwapNode | None = None
    ) -> Generator[int, None, bool]:
        """Search up to `depth` swaps deep, and keep `width` boards at each depth.

        Yield the work of each step, and return whether the sweep was exhaustive. With `to_clear`, drop the
        boards that can't be cleared in time, and stop at the first empty board. With `quiet`, also try the
        swaps that make no chain. With `start`, extend that line instead of searching from the first board.
        """
        start = start or self.start
        exhaustive = quiet or self.planes.rules.must_chain
        seen = {start.tiles: start.points}
        layer, fewest, idle = [start], self.planes.count(start.tiles), 0
        for swaps_left in reversed(range(depth)):
            heap: list[tuple[float, SwapNode]] = []
            for node in layer:
                children = self._children(node, swaps_left, quiet)
                for child, work in islice(children, _SWAPS_PER_WIDTH * width * (8 if quiet else 1)):
                    yield work
                    if child is None:
                        continue
                    if to_clear and not child.tiles:
                        return False
                    points = 0 if to_clear else child.points
                    if not (swaps_left and child.tiles) or seen.get(child.tiles, -1) >= points:
                        continue
                    yield 3 * self.planes.cost
                    if (estimate := self._estimate(child, swaps_left, to_clear)) is None:
                        continue
                    heappush(heap, (estimate, child))
                    if len(heap) > width:
                        exhaustive = False
                        if heappop(heap)[1] is child:
                            continue
                    if len(seen) == self._max_seen:
                        seen, exhaustive = {}, False
                    seen[child.tiles] = points
                exhaustive &= next(children, None) is None
                yield 5 * self.planes.cost
            layer = [node for _, node in reversed(heap)]
            smallest = min((self.planes.count(node.tiles) for node in layer), default=0)
            fewest, idle = min(fewest, smallest), 0 if smallest < fewest else idle + 1
            if not layer or (idle >= _MAX_IDLE_SWAPS and not exhaustive):
                break
        return exhaustive

    def _children(
        self, node: SwapNode, swaps_left: int, quiet: bool
    ) -> Iterator[tuple[SwapNode | None, int]]:
        """Try each swap, and yield the new node and the work. The node is None for an unwanted quiet swap."""
        planes, chain = self.planes, self.planes.rules.chain
        # In the endgame, quiet swaps are few and often necessary. Every sweep tries them there if it has
        # swaps to spare.
        quiet |= planes.count(node.tiles) <= chain * min(_ENDGAME_CHAINS, swaps_left - 2)
        quiet &= swaps_left > 0 and not planes.rules.must_chain
        for swap in self._swaps(node.tiles, quiet):
            tiles, points, waves = planes.settle(node.tiles ^ swap)
            child = SwapNode(tiles, node.points + points, node.length + 1, (node.trail, swap))
            if waves:
                self.on_score(child)
            yield child if waves or quiet else None, planes.work(waves)

    def _swaps(self, tiles: int, quiet: bool) -> Iterator[int]:
        """Yield the swaps to try. Those that may make a chain come first, in case the sweep can't try all."""
        tried = set()
        for swap in self.planes.candidate_swaps(tiles):
            tried.add(swap)
            yield swap
        if quiet:
            yield from (swap for swap in self.planes.swaps(tiles) if swap not in tried)

    def _estimate(self, node: SwapNode, swaps_left: int, to_clear: bool) -> float | None:
        """Return a number that ranks a node (higher is better), or None if it can't reach the goal."""
        planes, tiles = self.planes, node.tiles
        tie_break = tiles % self._noise_modulus / self._noise_modulus
        if planes.rules.refills_from:
            return node.points + JOIN_POINTS * planes.count_joins(tiles) + tie_break
        swaps, strays, colors, islands = self.bounds.needs(tiles)
        if not to_clear:
            bonus = CLEARABLE_POINTS if swaps <= swaps_left else 0
            return node.points + JOIN_POINTS * planes.count_joins(tiles) + bonus + tie_break
        if swaps > swaps_left:
            return None
        return (
            TILE * planes.count(tiles)
            + JOIN * planes.count_joins(tiles)
            + STRAY * strays
            + COLOR * colors
            + ISLAND * islands
            + tie_break
        )
