"""Finds the moves on a strip, mostly by looking them up in caches.

The cache key is a slice of adjacent columns, and the value lists the groups that reach from the first of
those columns to the last. On any board with that slice, such a group is a whole move unless it touches a tile
of its colour in the column before or the column after.
"""

from collections.abc import Iterator

from pygrid.search.samegame.memo import Memo
from pygrid.search.samegame.strip import (
    COUNT_BITS,
    RESERVED,
    Places,
    Strip,
    close_columns,
    flood,
    matching_places,
    places_of,
    remove_group,
)

_ONLY_RESERVED = bytes(byte == RESERVED for byte in range(256))  # for `bytes.translate`
_UNTRIED_GAIN = 32  # this is more than most moves gain, so that a new move gets tried
_CACHE_SIZE = 100_000


class Removal:
    """A move, described as a change to the columns that contain its group, wherever those columns stand.

    Many moves are found but never played, so the result of a move is not computed until `prepare` is called.
    """

    __slots__ = (
        "after",
        "color",
        "columns",
        "counts",
        "disturbs_reserved",
        "expected_gain",
        "feature_changes",
        "group",
        "prepared",
        "prior",
        "right_edge",
        "row",
        "size",
    )

    after: bytes  # the columns after the move
    disturbs_reserved: bool  # whether a reserved tile is removed or falls, or a column closes
    # The change in the network's features, keyed by the surrounding columns.
    feature_changes: dict[bytes, int]

    def __init__(self, columns: bytes, group: Places, right_edge: Places) -> None:
        self.columns, self.group = columns, group
        self.right_edge = right_edge  # the group's rows in its last column, where it may join the next column
        self.row = (group & -group).bit_length() - 1
        self.color, self.size = columns[self.row], group.bit_count()
        self.counts = self.size << self.color * COUNT_BITS  # the amount to subtract from Node.counts
        # Some moves turn out better than their estimates: large groups, low groups, and groups under reserved
        # tiles.
        self.prior = 4 * self.size - 2 * self.row + 3 * columns.count(RESERVED, self.row, columns.index(0))
        # The prior, plus a moving average of how much this move has raised a board's estimate.
        self.expected_gain = _UNTRIED_GAIN + self.prior
        self.prepared = False

    def prepare(self, stride: int) -> None:
        """Compute the columns that the move leaves."""
        columns = self.columns
        after = remove_group(columns, self.group, stride)
        if 0 in after[::stride]:
            self.after, self.disturbs_reserved = close_columns(after, stride)[stride:-stride], True
        else:
            self.after = after
            self.disturbs_reserved = after.translate(_ONLY_RESERVED) != columns.translate(_ONLY_RESERVED)
        self.feature_changes, self.prepared = {}, True


Moves = Iterator[tuple[int, Removal]]  # each move comes with the place where its first column starts


class MoveFinder:
    """Lists the moves on boards. Boards that have the same columns share one `Removal` object."""

    def __init__(self, stride: int) -> None:
        self._stride = stride
        self._in_column = Memo(self._groups_in_column, _CACHE_SIZE)
        self._pairs = Memo(self._pair, _CACHE_SIZE)
        self._across = Memo(self._groups_across, _CACHE_SIZE)
        self._reserved = Memo(self._reserved_move, _CACHE_SIZE)
        self.work = 0

    def clear_caches(self) -> None:
        for memo in self._in_column, self._pairs, self._across, self._reserved:
            memo.clear()

    def other_moves(self, strip: Strip) -> Moves:
        """Yield the moves in every colour except the reserved colour."""
        stride, pair_cache = self._stride, self._pairs
        starts = range(stride, len(strip) - stride, stride)
        pairs = [pair_cache[strip[start : start + 2 * stride]] for start in starts]
        pairs.append((0, ()))
        joined_left = 0
        for first, start in enumerate(starts):
            joined, groups = pairs[first]
            last = first + 1
            while groups:
                joined_right, continues = pairs[last][0], False
                for move in groups:
                    if not move.group & joined_left:
                        if move.right_edge & joined_right:
                            continues = True
                        else:
                            yield start, move
                if not continues:
                    break
                last += 1
                groups = self._across[strip[start : starts[last] + stride]]
            joined_left = joined

    def reserved_moves(self, strip: Strip) -> Moves:
        """Yield the moves in the reserved colour. Its groups are very wide, so a flood fill finds them."""
        stride, reserved = self._stride, places_of(strip, RESERVED)
        seeds = reserved & (reserved >> 1 | reserved >> stride)
        while seeds:
            lowest = seeds & -seeds
            group = flood(lowest, reserved, stride)
            seeds &= ~group
            start = (lowest.bit_length() - 1) // stride * stride
            stop = (group.bit_length() // stride + 1) * stride
            self.work += 3 + (stop - start) // stride
            yield start, self._reserved[strip[start:stop], group >> start]

    def _reserved_move(self, key: tuple[bytes, Places]) -> Removal:
        return Removal(*key, right_edge=0)

    def _pair(self, columns: bytes) -> tuple[Places, tuple[Removal, ...]]:
        """Return the rows where two columns match, and the groups in them that start in the first column."""
        self.work += 4
        first = columns[: self._stride]
        joined = matching_places(first, columns[self._stride :])
        if not joined:
            return 0, self._in_column[first]
        alone = [move for move in self._in_column[first] if not move.group & joined]
        return joined, (*alone, *self._groups_across(columns, joined))

    def _groups_in_column(self, column: bytes) -> tuple[Removal, ...]:
        """Return the vertical runs of two or more equal tiles."""
        groups, same_as_above = [], matching_places(column[:-1], column[1:])
        while same_as_above:
            # Adding the lowest bit sends a carry up the run, and the XOR picks out the bits that changed.
            group = same_as_above ^ same_as_above + (same_as_above & -same_as_above)
            groups.append(Removal(column, group, right_edge=0))
            same_as_above &= ~group
        self.work += 2 + 2 * len(groups)
        return tuple(groups)

    def _groups_across(self, columns: bytes, seeds: Places = 0) -> tuple[Removal, ...]:
        """Return the groups that reach from the first of these columns to the last.

        `seeds` has the rows where the first two columns match, if the caller knows them.
        """
        stride, groups = self._stride, []
        seeds = seeds or self._pairs[columns[: 2 * stride]][0]
        while seeds:
            row = seeds.bit_length() - 1
            group = flood(1 << row, places_of(columns, columns[row]), stride)
            seeds &= ~group
            if right_edge := group >> len(columns) - stride:
                groups.append(Removal(columns, group, right_edge))
            self.work += 2 + len(columns) // stride
        return tuple(groups)
