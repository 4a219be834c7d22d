"""The nodes of the search: how a move leads from one board to the next, and how a board is estimated.

A node's estimate is the sum of its score, the points for the reserved colour as one group, and the network's
value. A penalty is subtracted if the reserved colour is still scattered late in the game. The network can't
see that, because it looks at only three columns at a time.

The tile counts of all colours are packed into one integer, so one subtraction updates them:

    ... | colour 2: 11 bits | colour 1 (reserved): 11 bits | unused: 11 bits |   <- bit 0
"""

from collections.abc import Generator

from pygrid.search.samegame.best import Trail
from pygrid.search.samegame.moves import MoveFinder, Removal
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.strip import (
    CODES,
    COUNT_BITS,
    RESERVED,
    Places,
    Strip,
    close_columns,
    flood,
    places_of,
)

FULL_TRUST = 64  # trust is the weight of the network's value in an estimate, in 64ths

_COUNT_MASK = (1 << COUNT_BITS) - 1
_RESERVED_SHIFT = RESERVED * COUNT_BITS
_MIN_RESERVED = 16  # with fewer tiles than this, the reserved colour is played like any other
_MAX_SCATTER_PENALTY = 13  # in 64ths of the points that the reserved colour loses by being scattered
_GROUPS_CACHE_SIZE = 30_000

# The points for removing the reserved colour as it lies now, and its groups of three or more tiles. This is a
# plain tuple, because the garbage collector stops tracking plain tuples of integers.
ReservedGroups = tuple[int, tuple[Places, ...]]
UNKNOWN: ReservedGroups = 0, ()


class Node:
    """A board, the line that led to it, and its estimate."""

    __slots__ = (
        "adjusted_estimate",
        "ceiling",
        "counts",
        "estimate",
        "features",
        "reserved_groups",
        "score",
        "strip",
        "tiles",
        "trail",
        "unclearable",
    )

    strip: Strip
    tiles: int
    counts: int  # the packed tile counts of the colours
    features: int  # the network's packed features
    reserved_groups: ReservedGroups  # UNKNOWN unless the estimate needs them
    score: int
    estimate: int  # higher is better. It includes the score only when playing for points.
    adjusted_estimate: int  # the estimate, minus a penalty for resembling better nodes of its level
    ceiling: int  # the final score if each colour were removed in one move, without any bonus
    unclearable: bool  # whether some colour has only one tile left
    trail: Trail


class SearchTree:
    """Makes nodes, and counts the work that this takes."""

    def __init__(self, network: Network, stride: int, points: list[int], *, for_points: bool) -> None:
        self._network, self._stride, self._points, self._for_points = network, stride, points, for_points
        self._roots_with_gaps: set[Node] = set()  # empty columns of a root stay open until the first move
        self._finder = MoveFinder(stride)
        self._groups_cache: dict[Places, ReservedGroups] = {}
        self.trust = FULL_TRUST
        self.work = 0

    def reset_gains(self) -> None:
        """Forget all the moves found so far, and with them their expected gains."""
        self._finder.clear_caches()

    def root(self, strip: Strip, score: int, trail: Trail) -> Generator[int, None, Node]:
        """Return a root node. Fill the network's caches first, and yield the work for each column."""
        for at in range(0, len(strip), self._stride):
            self._network.features(strip[at : at + 3 * self._stride])
            yield self.take_work()
        root = self.node(strip, score, trail)
        if close_columns(strip, self._stride) != strip:
            self._roots_with_gaps.add(root)
        return root

    def node(self, strip: Strip, score: int, trail: Trail) -> Node:
        """Compute a node from scratch. `play` is faster, because it updates the parent's values."""
        counts = {code: count for code in CODES if (count := strip.count(code))}
        node = Node()
        node.strip, node.score, node.trail = strip, score, trail
        node.tiles = sum(counts.values())
        node.counts = sum(count << code * COUNT_BITS for code, count in counts.items())
        node.ceiling = score + sum(self._points[count] for count in counts.values())
        node.unclearable = 1 in counts.values()
        node.features = self._network.features(strip)
        node.features += sum(self._network.count_features[code][count] for code, count in counts.items())
        node.reserved_groups = UNKNOWN
        node.estimate = self._estimate(node, disturbed=True)
        self.work += 30
        return node

    def moves(self, node: Node, reserve_until: int) -> tuple[list[tuple[int, Removal]], bool]:
        """Return the moves to try on a board, and whether they are all of its legal moves.

        While more than `reserve_until` tiles of other colours are left, the reserved colour is played only if
        there is no other move.
        """
        reserved = node.counts >> _RESERVED_SHIFT & _COUNT_MASK
        moves = list(self._finder.other_moves(node.strip))
        if moves and reserved >= _MIN_RESERVED and node.tiles - reserved > reserve_until:
            return moves, False
        if reserved:
            moves += self._finder.reserved_moves(node.strip)
        return moves, True

    def play(self, parent: Node, start: int, move: Removal) -> Node:
        """Return the node after a move whose columns begin at `start`.

        This also caches the move's effect on the features in `move`, updates the move's expected gain, and
        adds to the count of work done.
        """
        network, points, size, before = self._network, self._points, move.size, parent.strip
        if is_new := not move.prepared:
            move.prepare(self._stride)
            self.work += 4
        stop = start + len(move.columns)
        strip = before[:start] + move.after + before[stop:]
        score, trail = parent.score + points[size], parent.trail + chr(start + move.row)
        if parent in self._roots_with_gaps:
            return self.node(close_columns(strip, self._stride), score, trail)
        node = Node()
        node.strip, node.score, node.trail = strip, score, trail
        node.tiles, node.counts = parent.tiles - size, parent.counts - move.counts
        remaining = node.counts >> move.color * COUNT_BITS & _COUNT_MASK
        node.ceiling = parent.ceiling + points[size] + points[remaining] - points[remaining + size]
        node.unclearable = parent.unclearable or remaining == 1

        # A move changes the features of the columns beside it, and those depend on their own neighbours. So
        # two columns on each side matter.
        margin = 2 * self._stride
        low = start - margin if start > margin else 0
        around = before[low : stop + margin]
        change = move.feature_changes.get(around)
        if change is None:
            after = strip[low : start + len(move.after) + margin]
            move.feature_changes[around] = change = network.features(after) - network.features(around)
            self.work += 4
        by_count = network.count_features[move.color]
        node.features = parent.features + change + by_count[remaining] - by_count[remaining + size]

        node.reserved_groups = parent.reserved_groups
        node.estimate = self._estimate(node, move.disturbs_reserved)
        gain = node.estimate - parent.estimate + move.prior
        move.expected_gain = gain if is_new else (move.expected_gain + gain) // 2
        self.work += 8
        return node

    def _estimate(self, node: Node, disturbed: bool) -> int:
        """Return a node's estimate, and update its `reserved_groups` if the last move `disturbed` them."""
        reserved = node.counts >> _RESERVED_SHIFT & _COUNT_MASK
        others = node.tiles - reserved
        value = self._network.value(node.features, reserved, others) * self.trust // FULL_TRUST
        if not self._for_points:
            return value
        as_one_group = self._points[reserved]
        # The penalty for a scattered reserved colour grows as the other tiles run out.
        if reserved < _MIN_RESERVED or (share := (21 * reserved - 9 * others) // reserved) <= 0:
            node.reserved_groups = UNKNOWN
            return node.score + as_one_group + value
        if disturbed or node.reserved_groups is UNKNOWN:
            node.reserved_groups = self._cached_groups(places_of(node.strip, RESERVED), node.reserved_groups)
        penalty = (as_one_group - node.reserved_groups[0]) * min(share, _MAX_SCATTER_PENALTY) // 64
        return node.score + as_one_group + value - penalty

    def _cached_groups(self, reserved: Places, before: ReservedGroups) -> ReservedGroups:
        # This is not a Memo, because computing a missing value needs `before`, which is not in the key.
        groups = self._groups_cache.get(reserved)
        if groups is None:
            if len(self._groups_cache) >= _GROUPS_CACHE_SIZE:
                self._groups_cache.clear()
            groups = find_reserved_groups(reserved, self._stride, self._points, before)
            self._groups_cache[reserved] = groups
            self.work += 2 + reserved.bit_count() // 16
        return groups

    def take_work(self) -> int:
        """Return the work done since the last call, and reset the count."""
        work = self.work + self._network.work + self._finder.work
        self.work = self._network.work = self._finder.work = 0
        return work


def find_reserved_groups(
    reserved: Places, stride: int, points: list[int], before: ReservedGroups = UNKNOWN
) -> ReservedGroups:
    """Return the points for the reserved colour's groups of three or more, and those groups.

    `before` is the result for the previous board. Its groups that have not moved are grown instead of being
    found again.
    """
    groups, total = [], 0
    for group in before[1]:
        if group & reserved == group:
            groups.append(group := flood(group, reserved, stride))
            reserved ^= group
            total += points[group.bit_count()]
    # Every group of three or more has a cell with at least two neighbours in the group.
    above, below, left, right = reserved << 1, reserved >> 1, reserved << stride, reserved >> stride
    seeds = reserved & ((above | below) & (left | right) | above & below | left & right)
    while seeds:
        groups.append(group := flood(1 << seeds.bit_length() - 1, reserved, stride))
        seeds &= ~group
        total += points[group.bit_count()]
    return total, tuple(groups)
