"""A small network that guesses what a board is still worth, computed on packed integers.

Each tile looks at its own column and the two beside it (patterns.py), and adds up the rows of weights that
it finds: UNITS numbers. Negative ones become 0. Their sums over all tiles are the board's *features*. The
value is the features' dot product with a *gate*, which depends on how many tiles are left.

One Python integer holds those numbers for a whole column, in lanes of 16 bits, so that a single `+` or `&`
does the work of hundreds. Call it a *stack*:

    ... | row 1: unit 31 ... unit 1, unit 0 | row 0: unit 31 ... unit 1, unit 0 |   <- bit 0

Weights are stored plus 128, so that no lane borrows from the next. Features have lanes of 32 bits, which
leave room for the products. Nearly everything is remembered, since the boards of a beam share their columns.
"""

from bisect import bisect_right
from typing import NamedTuple

from pygrid.board import MAX_SIDE
from pygrid.search.samegame import patterns
from pygrid.search.samegame.memo import Memo
from pygrid.search.samegame.strip import KEPT, Places, Strip, alike, places_of
from pygrid.search.samegame.weights import GATE_BITS, KEPT_KNOTS, OTHER_KNOTS, UNITS, Weights

_ROW_BITS = 16 * UNITS
_SIGN_BIT = 11  # a tile adds 15 weights, each plus 128: with 128 more, this bit says that the sum is >= 0
_OWN, _BESIDE = 0, patterns.PER_COLUMN


def _lanes(value: int, bits: int, count: int) -> int:
    """The same value in each of some lanes."""
    return value * ((1 << bits * count) - 1) // ((1 << bits) - 1)


_EVEN_LANES = _lanes(0xFFFF, 32, UNITS // 2)
_WIDE_ONES = _lanes(1, 32, UNITS)
_WIDE_LOW_HALVES = 0xFFFF * _WIDE_ONES
# Features times a reversed gate has the dot product in its middle lane. Halves keep that and the lane below
# it from going negative.
_DOT_SHIFT = 32 * (UNITS - 1)
_DOT_HALVES = (1 << 63 | 1 << 31) << _DOT_SHIFT - 32


def _halves(height: int) -> list[tuple[int, int]]:
    """The shifts and masks that fold a stack of so many rows down to one."""
    shifts = [_ROW_BITS << power for power in range(max(0, height - 1).bit_length())]
    return [(bits, (1 << bits) - 1) for bits in reversed(shifts)]


class _Pattern(NamedTuple):
    """What one colour of a column adds to tiles at each height."""

    own: int  # to tiles in the column
    beside: int  # to tiles next to it
    rows: int  # all ones in the rows that the mask has


class _Column(NamedTuple):
    height: int
    stacked: Places  # the cells that equal the one above or below, apart from the kept colour
    inside: int  # the stack that the column gives its own tiles
    rows: list[tuple[int, int]]  # each colour that it has, and all ones in that colour's rows
    beside: dict[int, int]  # for each colour, the stack that it gives neighbours of that colour


class Network:
    def __init__(self, weights: Weights, stride: int, codes: range) -> None:
        self._weights, self._stride, self._codes = weights, stride, codes
        self._rows = rows = stride - 1
        self._ones = [_lanes(1, 16, UNITS * height) for height in range(stride)]
        self._signs = [ones << _SIGN_BIT for ones in self._ones]
        self._row_masks = [(1 << _ROW_BITS) - 1 << _ROW_BITS * row for row in range(rows)]
        self._halves = [_halves(height) for height in range(stride)]

        stacks = 150_000 // stride  # about 10 MB
        self._colors = Memo(self._color_pattern, stacks // 2)
        self._outlines = Memo(self._outline_pattern, stacks // 2)
        self._stackings = Memo(self._stacking_pattern, stacks // 2)
        self._removables = Memo(self._removable_pattern, stacks)
        self._columns = Memo(self._column, 6 * stacks // (len(codes) + 1))
        self._pairs = Memo(self._pair, 3 * stacks)
        self._triples = Memo(self._triple, 120_000)
        self._gates = Memo(self._gate, 20_000)
        self.counted = {code: self._counted(code) for code in codes}
        self.work = 0

    def forget(self) -> None:
        """Free the memory now: the memos refer back to the network, so it would wait for the collector."""
        for memo in vars(self).values():
            if isinstance(memo, Memo):
                memo.clear()

    def features(self, strip: Strip) -> int:
        """The features of the tiles in all columns but the first and the last."""
        stride, triples, total = self._stride, self._triples, 0
        size = 3 * stride
        for at in range(0, len(strip) - 2 * stride, stride):
            total += triples[strip[at : at + size]]
        return total

    def _counted(self, code: int) -> list[int]:
        """What a colour adds to the features, by its count."""
        rows = self._weights.counts[min(code, patterns.ROLES) - 1]
        added = [row - rows[0] for row in rows]
        return added + added[-1:] * MAX_SIDE**2

    def value(self, features: int, kept: int, others: int) -> int:
        """What the rest of the game should bring, less the points for the kept colour as one group."""
        gate, bias = self._gates[kept, others]
        return bias + ((features * gate + _DOT_HALVES >> _DOT_SHIFT & 0xFFFFFFFF) - (1 << 31) >> GATE_BITS)

    # What follows is computed once and remembered: from three columns, down to one mask.

    def _triple(self, strip: Strip) -> int:
        """The features of the middle column's tiles."""
        self.work += 4
        stride = self._stride
        _, from_left, paired_left, _, _ = self._pairs[strip[:-stride]]
        from_rest, _, _, paired_rest, height = self._pairs[strip[stride:]]
        stack = from_left + from_rest + self._removables[paired_left | paired_rest]
        signs = stack & self._signs[height]
        stack &= signs - (signs >> _SIGN_BIT)
        for bits, mask in self._halves[height]:
            stack = (stack >> bits) + (stack & mask)
        return stack & _EVEN_LANES | (stack >> 16 & _EVEN_LANES) << _ROW_BITS

    def _pair(self, strip: Strip) -> tuple[int, int, Places, Places, int]:
        """The stack that both columns give the first, and the one that it gives the second; the cells that
        they have alike; those with the first one's stacked cells; and its height.
        """
        self.work += 9
        first, second = strip[: self._stride], strip[self._stride :]
        left, right = self._columns[first], self._columns[second]
        to_left = to_right = 0
        for code, rows in left.rows:
            to_left |= right.beside[code] & rows
        for code, rows in right.rows:
            to_right |= left.beside[code] & rows
        paired = alike(first, second)
        return left.inside + to_left, to_right, paired, paired | left.stacked, left.height

    def _column(self, cells: bytes) -> _Column:
        self.work += 4 + 2 * len(self._codes)
        height, under_like = cells.index(0), alike(cells[:-1], cells[1:])
        stacked = under_like | under_like << 1
        inside, to_all = self._outlines[places_of(cells, KEPT), height]
        to_all += self._stackings[stacked]
        rows, beside = [], {}
        for code in self._codes:
            pattern = self._colors[min(code, patterns.ROLES) - 1, places_of(cells, code)]
            beside[code] = to_all + pattern.beside
            if pattern.rows:
                inside += pattern.own
                rows.append((code, pattern.rows))
        return _Column(height, stacked, inside, rows, beside)

    def _color_pattern(self, key: tuple[int, int]) -> _Pattern:
        role, same = key
        near, far = patterns.near(same, self._rows), patterns.far(same, self._rows)
        own, beside = (
            self._stack(start + patterns.NEAR, near) + self._stack(start + patterns.FAR, far)
            for start in (_OWN + role * patterns.PER_ROLE, _BESIDE + role * patterns.PER_ROLE)
        )
        rows = sum(ones for row, ones in enumerate(self._row_masks) if same >> row & 1)
        return _Pattern(own & rows, beside, rows)

    def _outline_pattern(self, key: tuple[int, int]) -> tuple[int, int]:
        kept, height = key
        shape, depth = patterns.shape(kept, height, self._rows), patterns.depth(kept, height, self._rows)
        own, beside = (
            self._stack(start + patterns.SHAPE, shape) + self._stack(start + patterns.DEPTH, depth)
            for start in (_OWN, _BESIDE)
        )
        return own + 128 * self._ones[height], beside

    def _stacking_pattern(self, stacked: int) -> int:
        return self._stack(_BESIDE + patterns.PAIRED, patterns.paired(stacked, self._rows))

    def _removable_pattern(self, removable: int) -> int:
        return self._stack(_OWN + patterns.PAIRED, patterns.paired(removable, self._rows))

    def _stack(self, table: int, seen: list[int]) -> int:
        self.work += 2 + len(seen) // 3
        rows = self._weights.patterns
        return int.from_bytes(b"".join([rows[table + pattern] for pattern in seen]), "little")

    def _gate(self, key: tuple[int, int]) -> tuple[int, int]:
        """The gate and the bias, blended from the four nearest knots."""
        self.work += 4
        kept, others = key
        # A board larger than the network has seen is treated as a smaller one in the same proportions.
        seen, tiles = self._weights.tiles, max(self._weights.tiles, kept + others)
        gate = bias = 0
        for row, row_share in _between(KEPT_KNOTS, kept * seen // tiles):
            for column, share in _between(OTHER_KNOTS, others * seen // tiles):
                gate += row_share * share * self._weights.gates[row * len(OTHER_KNOTS) + column]
                bias += row_share * share * self._weights.biases[row * len(OTHER_KNOTS) + column]
        return (gate >> 12 & _WIDE_LOW_HALVES) - (_WIDE_ONES << 15), bias >> 12


def _between(knots: tuple[int, ...], count: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """The knots on either side of a count, each with its share in 64ths."""
    high = min(bisect_right(knots, count), len(knots) - 1)
    share = min(64, 64 * (count - knots[high - 1]) // (knots[high] - knots[high - 1]))
    return (high - 1, 64 - share), (high, share)
