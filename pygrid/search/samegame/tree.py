"""The tree of a game: its boards, each with a promise, and the moves that lead from one to the next."""

from collections.abc import Generator

from pygrid.search.samegame.best import Trail
from pygrid.search.samegame.finder import MoveFinder
from pygrid.search.samegame.gathering import UNKNOWN, Gathering, gathering
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.removal import Removal
from pygrid.search.samegame.strip import CODES, COUNT_BITS, KEPT, Places, Strip, closed_up, places_of

FULL_TRUST = 64

_COUNT_MASK = (1 << COUNT_BITS) - 1
_KEPT_SHIFT = KEPT * COUNT_BITS
_FEW_KEPT = 16  # fewer kept tiles than this are played like any others
_MOST_SCATTERED = 13  # 64ths
_MOST_GATHERINGS = 30_000  # remembered


class Node:
    """A board, and how it was reached."""

    __slots__ = (
        "ceiling",
        "counts",
        "doomed",
        "features",
        "gathering",
        "merit",
        "promise",
        "score",
        "strip",
        "tiles",
        "trail",
    )

    strip: Strip
    tiles: int
    counts: int  # the tiles of each colour, COUNT_BITS to a colour
    features: int
    gathering: Gathering  # UNKNOWN until it counts
    score: int
    promise: int  # the score, where that counts, and what may yet be added
    merit: int  # the promise, less something for the better boards of its level that are like it
    ceiling: int  # the score if each colour went in one move
    doomed: bool  # some colour is down to one tile
    trail: Trail


class Tree:
    def __init__(self, network: Network, stride: int, points: list[int], *, for_points: bool) -> None:
        self._network, self._stride, self._points, self._for_points = network, stride, points, for_points
        self._gapped: set[Node] = set()  # roots with empty columns, which only a first move closes
        self._finder = MoveFinder(stride)
        self._gatherings: dict[Places, Gathering] = {}
        self.trust = FULL_TRUST  # how much the network's value counts
        self.work = 0

    def forget_gains(self) -> None:
        self._finder.forget()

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
        node.strip, node.score, node.trail = strip, score, trail
        node.tiles = sum(counts.values())
        node.counts = sum(count << code * COUNT_BITS for code, count in counts.items())
        node.ceiling = score + sum(self._points[count] for count in counts.values())
        node.doomed = 1 in counts.values()
        node.features = self._network.features(strip)
        node.features += sum(self._network.counted[code][count] for code, count in counts.items())
        node.gathering = UNKNOWN
        node.promise = self._promise(node, stirred=True)
        self.work += 30
        return node

    def moves(self, node: Node, keep_until: int) -> tuple[list[tuple[int, Removal]], bool]:
        """A board's moves, and whether those are all.

        While more than `keep_until` other tiles are left, the kept colour is a last resort.
        """
        kept = node.counts >> _KEPT_SHIFT & _COUNT_MASK
        moves = list(self._finder.other_moves(node.strip))
        if moves and kept >= _FEW_KEPT and node.tiles - kept > keep_until:
            return moves, False
        if kept:
            moves += self._finder.kept_moves(node.strip)
        return moves, True

    def play(self, parent: Node, start: int, move: Removal) -> Node:
        network, points, size, before = self._network, self._points, move.size, parent.strip
        if is_new := not move.prepared:
            move.prepare(self._stride)
            self.work += 4
        stop = start + len(move.columns)
        strip = before[:start] + move.after + before[stop:]
        score, trail = parent.score + points[size], parent.trail + chr(start + move.row)
        if parent in self._gapped:
            return self.node(closed_up(strip, self._stride), score, trail)
        node = Node()
        node.strip, node.score, node.trail = strip, score, trail
        node.tiles, node.counts = parent.tiles - size, parent.counts - move.counts
        left = node.counts >> move.color * COUNT_BITS & _COUNT_MASK
        node.ceiling = parent.ceiling + points[size] + points[left] - points[left + size]
        node.doomed = parent.doomed or left == 1

        # A move changes its neighbours' features, and those depend on their own neighbours.
        margin = 2 * self._stride
        low = start - margin if start > margin else 0
        around = before[low : stop + margin]
        change = move.changes.get(around)
        if change is None:
            after = strip[low : start + len(move.after) + margin]
            move.changes[around] = change = network.features(after) - network.features(around)
            self.work += 4
        counted = network.counted[move.color]
        node.features = parent.features + change + counted[left] - counted[left + size]

        node.gathering = parent.gathering
        node.promise = self._promise(node, move.stirs)
        gain = node.promise - parent.promise + move.favor
        move.gain = gain if is_new else (move.gain + gain) // 2
        self.work += 8
        return node

    def _promise(self, node: Node, stirred: bool) -> int:
        """It brings the node's `gathering` up to date, if that has been `stirred`."""
        kept = node.counts >> _KEPT_SHIFT & _COUNT_MASK
        others = node.tiles - kept
        value = self._network.value(node.features, kept, others) * self.trust // FULL_TRUST
        if not self._for_points:
            return value
        whole = self._points[kept]
        # As the other tiles run out, a growing share of the kept colour is valued as it lies.
        if kept < _FEW_KEPT or (share := (21 * kept - 9 * others) // kept) <= 0:
            node.gathering = UNKNOWN
            return node.score + whole + value
        if stirred or node.gathering is UNKNOWN:
            node.gathering = self._gathering(places_of(node.strip, KEPT), node.gathering)
        return node.score + whole + value - (whole - node.gathering[0]) * min(share, _MOST_SCATTERED) // 64

    def _gathering(self, kept: Places, before: Gathering) -> Gathering:
        found = self._gatherings.get(kept)
        if found is None:
            if len(self._gatherings) >= _MOST_GATHERINGS:
                self._gatherings.clear()
            found = self._gatherings[kept] = gathering(kept, self._stride, self._points, before)
            self.work += 2 + kept.bit_count() // 16
        return found

    def spent(self) -> int:
        """The work done since this was last asked."""
        work = self.work + self._network.work + self._finder.work
        self.work = self._network.work = self._finder.work = 0
        return work
