"""The tree of a game: its boards, each with a promise, and the moves that lead from one to the next."""

from collections.abc import Generator

from pygrid.search.samegame.best import Trail
from pygrid.search.samegame.finder import MoveFinder, Window
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.strip import CODES, KEPT, Removal, Strip, closed_up

FULL_TRUST = 64
COUNT_BITS = 11

_COUNT_MASK = (1 << COUNT_BITS) - 1
_KEPT_SHIFT = KEPT * COUNT_BITS
_FEW_KEPT = 16  # fewer kept tiles than this are played like any others
_STEP = 300  # the work between yields

Scan = tuple[MoveFinder, list[Window]]


class Node:
    """A board, and how it was reached."""

    __slots__ = (
        "ceiling",
        "counts",
        "doomed",
        "features",
        "origin",
        "promise",
        "scan",
        "score",
        "strip",
        "tiles",
        "trail",
    )

    strip: Strip
    tiles: int
    counts: int  # the tiles of each colour, COUNT_BITS to a colour
    features: int
    score: int
    promise: int  # the score, where that counts, and what may yet be added
    ceiling: int  # the score if each colour went in one move
    doomed: bool  # some colour is down to one tile
    trail: Trail
    scan: Scan  # once its moves have been found
    origin: tuple[Scan, int, Removal] | None  # the parent's scan, where the move started, and the move


class Tree:
    def __init__(self, network: Network, stride: int, points: list[int], *, for_points: bool) -> None:
        self._network, self._stride, self._points, self._for_points = network, stride, points, for_points
        self._gapped: set[Node] = set()  # roots with empty columns, which only a first move closes
        self._finders: tuple[MoveFinder, ...] = ()
        self.trust = FULL_TRUST  # how much the network's value counts
        self.work = 0
        self.forget_gains()

    def forget_gains(self) -> None:
        """New finders make new moves, and no board takes over a scan from an old one."""
        for finder in self._finders:
            finder.forget()
        self._finders = self._all_moves, self._kept_moves, self._other_moves = tuple(
            MoveFinder(self._stride, colors) for colors in (CODES, {KEPT}, set(CODES) - {KEPT})
        )

    def root(self, strip: Strip, score: int, trail: Trail) -> Generator[int, None, Node]:
        """A board made in small steps, as the network may have seen none of its columns yet."""
        for at in range(0, len(strip), self._stride):
            self._network.features(strip[at : at + 3 * self._stride])
            yield self.spent()
        root = self.node(strip, score, trail)
        if closed_up(strip, self._stride) != strip:
            self._gapped.add(root)
        return root

    def node(self, strip: Strip, score: int, trail: Trail) -> Node:
        counts = {code: count for code in CODES if (count := strip.count(code))}
        node = Node()
        node.strip, node.score, node.trail, node.origin = strip, score, trail, None
        node.tiles = sum(counts.values())
        node.counts = sum(count << code * COUNT_BITS for code, count in counts.items())
        node.ceiling = score + sum(self._points[count] for count in counts.values())
        node.doomed = 1 in counts.values()
        node.features = self._network.features(strip)
        node.features += sum(self._network.counted[code][count] for code, count in counts.items())
        node.promise = self._promise(node)
        self.work += 30
        return node

    def moves(self, node: Node, keep_until: int) -> tuple[list[tuple[int, Removal]], bool]:
        """A board's moves, each with the place where it starts, and whether those are all.

        While more than `keep_until` other tiles are left, the kept colour is a last resort.
        """
        kept = node.counts >> _KEPT_SHIFT & _COUNT_MASK
        if kept < _FEW_KEPT:
            return self._scan(node, self._all_moves), True
        moves = self._scan(node, self._other_moves)
        if moves and node.tiles - kept > keep_until:
            return moves, False
        return moves + self._kept_moves.moves(self._kept_moves.scan(node.strip)), True

    def _scan(self, node: Node, finder: MoveFinder) -> list[tuple[int, Removal]]:
        if node.origin and node.origin[0][0] is finder:
            (_, before), start, move = node.origin
            scan = finder.rescan(before, start, move, node.strip)
        else:
            scan = finder.scan(node.strip)
        node.scan, node.origin = (finder, scan), None
        return finder.moves(scan)

    def play(self, parent: Node, start: int, move: Removal) -> Node:
        network, points, color, size = self._network, self._points, move.color, move.size
        strip = move.apply(parent.strip, start)
        score, trail = parent.score + points[size], (parent.trail, start + move.row)
        if parent in self._gapped:
            return self.node(closed_up(strip, self._stride), score, trail)
        node = Node()
        node.strip, node.score, node.trail, node.origin = strip, score, trail, (parent.scan, start, move)
        node.tiles = parent.tiles - size
        node.counts = counts = parent.counts - (size << color * COUNT_BITS)
        left = counts >> color * COUNT_BITS & _COUNT_MASK
        node.ceiling = parent.ceiling + points[size] + points[left] - points[left + size]
        node.doomed = parent.doomed or left == 1

        # A move changes its neighbours' features, and those depend on their own neighbours.
        margin = 2 * self._stride
        low = start - margin if start > margin else 0
        before = parent.strip[low : start + move.span + margin]
        change = move.changes.get(before)
        if change is None:
            after = strip[low : start + len(move.after) + margin]
            move.changes[before] = change = network.features(after) - network.features(before)
            self.work += 4
        counted = network.counted[color]
        node.features = parent.features + change + counted[left] - counted[left + size]

        node.promise = self._promise(node)
        move.gain = node.promise - parent.promise
        self.work += 6
        return node

    def _promise(self, node: Node) -> int:
        kept = node.counts >> _KEPT_SHIFT & _COUNT_MASK
        value = self._network.value(node.features, kept, node.tiles - kept) * self.trust // FULL_TRUST
        return node.score + self._points[kept] + value if self._for_points else value

    def is_due(self) -> bool:
        """Whether a step's worth of work has been done."""
        return self.work + self._network.work > _STEP

    def spent(self) -> int:
        """The work done since this was last asked."""
        work, self.work, self._network.work = self.work + self._network.work, 0, 0
        for finder in self._finders:
            work, finder.work = work + finder.work, 0
        return work
