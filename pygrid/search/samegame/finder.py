"""Finds the moves on a strip, mostly by remembering them.

A few columns side by side have groups that reach from the first of them to the last. On any board with those
columns, such a group is a move unless it joins a tile in the column before or the one after.
"""

from collections.abc import Iterator

from pygrid.search.samegame.memo import Memo
from pygrid.search.samegame.removal import Removal
from pygrid.search.samegame.strip import KEPT, Places, Strip, alike, flood, places_of

_MOST_REMEMBERED = 100_000

Moves = Iterator[tuple[int, Removal]]  # each with the start of its first column


class MoveFinder:
    """It gives one object for a move wherever its own columns are the same, so that its gain is shared."""

    def __init__(self, stride: int) -> None:
        self._stride = stride
        self._upright = Memo(self._groups_in_column, _MOST_REMEMBERED)
        self._pairs = Memo(self._pair, _MOST_REMEMBERED)
        self._across = Memo(self._groups_across, _MOST_REMEMBERED)
        self._kept = Memo(self._kept_move, _MOST_REMEMBERED)
        self.work = 0

    def forget(self) -> None:
        for memo in self._upright, self._pairs, self._across, self._kept:
            memo.clear()

    def other_moves(self, strip: Strip) -> Moves:
        """Those in all colours but the kept one."""
        stride, known = self._stride, self._pairs
        starts = range(stride, len(strip) - stride, stride)
        pairs = [known[strip[start : start + 2 * stride]] for start in starts]
        pairs.append((0, ()))
        joined_left = 0
        for first, start in enumerate(starts):
            joined, groups = pairs[first]
            last = first + 1
            while groups:
                joined_right, goes_on = pairs[last][0], False
                for move in groups:
                    if not move.group & joined_left:
                        if move.right & joined_right:
                            goes_on = True
                        else:
                            yield start, move
                if not goes_on:
                    break
                last += 1
                groups = self._across[strip[start : starts[last] + stride]]
            joined_left = joined

    def kept_moves(self, strip: Strip) -> Moves:
        """Those in the kept colour. Its groups are too wide to be met twice in the same columns."""
        stride, kept = self._stride, places_of(strip, KEPT)
        seeds = kept & (kept >> 1 | kept >> stride)
        while seeds:
            lowest = seeds & -seeds
            group = flood(lowest, kept, stride)
            seeds &= ~group
            start = (lowest.bit_length() - 1) // stride * stride
            stop = (group.bit_length() // stride + 1) * stride
            self.work += 3 + (stop - start) // stride
            yield start, self._kept[strip[start:stop], group >> start]

    def _kept_move(self, key: tuple[bytes, Places]) -> Removal:
        return Removal(*key, right=0)

    def _pair(self, columns: bytes) -> tuple[Places, tuple[Removal, ...]]:
        """The rows in which two columns are joined, and the groups that start in the first."""
        self.work += 4
        first = columns[: self._stride]
        joined = alike(first, columns[self._stride :])
        if not joined:
            return 0, self._upright[first]
        alone = [move for move in self._upright[first] if not move.group & joined]
        return joined, (*alone, *self._groups_across(columns, joined))

    def _groups_in_column(self, column: bytes) -> tuple[Removal, ...]:
        found, under_like = [], alike(column[:-1], column[1:])
        while under_like:
            group = under_like ^ under_like + (under_like & -under_like)  # the carry runs up the group
            found.append(Removal(column, group, right=0))
            under_like &= ~group
        self.work += 2 + 2 * len(found)
        return tuple(found)

    def _groups_across(self, columns: bytes, seeds: Places = 0) -> tuple[Removal, ...]:
        stride, found = self._stride, []
        seeds = seeds or self._pairs[columns[: 2 * stride]][0]
        while seeds:
            row = seeds.bit_length() - 1
            group = flood(1 << row, places_of(columns, columns[row]), stride)
            seeds &= ~group
            if right := group >> len(columns) - stride:
                found.append(Removal(columns, group, right))
            self.work += 2 + len(columns) // stride
        return tuple(found)
