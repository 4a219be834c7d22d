"""A small neural network that estimates how many points a board will still earn.

Each tile sees five patterns in its own column and in each adjacent column (patterns.py). Each pattern selects
a row of UNITS weights. The tile adds up its 15 rows, and negative sums become 0 (a ReLU). The totals over all
tiles are the board's *features*. The value is the dot product of the features and a *gate*, plus a bias. The
gate and the bias depend on how many reserved and other tiles are left.

The arithmetic is SWAR (SIMD within a register) on Python's long integers. One integer holds the numbers for a
whole column in lanes of 16 bits, so a single `+` or `&` works on hundreds of them. This is called a *stack*:

    ... | row 1: unit 31 ... unit 1, unit 0 | row 0: unit 31 ... unit 1, unit 0 |   <- bit 0

Each weight is stored with 128 added, so that no lane is negative and borrows from the next. Features have
lanes of 32 bits, which leaves room for products:

    | unit 31 ... unit 3, unit 1 | unit 30 ... unit 2, unit 0 |   <- bit 0

Nearly every step is cached, because the boards of a beam share most of their columns.
"""

from bisect import bisect_right
from typing import NamedTuple

from pygrid.board import MAX_SIDE
from pygrid.search.samegame import patterns
from pygrid.search.samegame.memo import Memo
from pygrid.search.samegame.strip import RESERVED, Places, Strip, matching_places, places_of
from pygrid.search.samegame.weights import GATE_BITS, OTHER_KNOTS, RESERVED_KNOTS, UNITS, Weights

_ROW_BITS = 16 * UNITS
# A tile adds 15 weights, each offset by 128, and 128 more. The total offset is 2 ** 11, so this bit is set
# exactly when the true sum is not negative.
_SIGN_BIT = 11
_OWN, _BESIDE = 0, patterns.PER_COLUMN


def _repeat_in_lanes(value: int, bits: int, count: int) -> int:
    """Return an integer with `value` in each of `count` lanes that are `bits` wide."""
    return value * ((1 << bits * count) - 1) // ((1 << bits) - 1)


_EVEN_LANES = _repeat_in_lanes(0xFFFF, 32, UNITS // 2)
_WIDE_ONES = _repeat_in_lanes(1, 32, UNITS)
_WIDE_LOW_HALVES = 0xFFFF * _WIDE_ONES
# One multiplication gives the dot product (Kronecker substitution): the gate's lanes are in reverse order, so
# the middle lane of features * gate is the sum of all their products. The offsets keep that lane and the lane
# below it from going negative.
_DOT_SHIFT = 32 * (UNITS - 1)
_DOT_OFFSETS = (1 << 63 | 1 << 31) << _DOT_SHIFT - 32


def _fold_steps(height: int) -> list[tuple[int, int]]:
    """Return the shifts and masks that add up the rows of a stack, by folding it in half repeatedly."""
    shifts = [_ROW_BITS << power for power in range(max(0, height - 1).bit_length())]
    return [(bits, (1 << bits) - 1) for bits in reversed(shifts)]


class _ColorPattern(NamedTuple):
    """The stacks that one colour of a column contributes to tiles of that colour."""

    own: int  # for tiles in the column itself
    beside: int  # for tiles in an adjacent column
    rows: int  # a stack mask of the rows where the column has this colour


class _Column(NamedTuple):
    """Everything that can be computed from one column alone."""

    height: int
    stacked: Places  # the tiles that match the tile above or below, except reserved tiles
    inside: int  # the stack that the column contributes to its own tiles
    rows: list[tuple[int, int]]  # each colour in the column, with a stack mask of its rows
    beside: dict[int, int]  # for each colour, the stack that it contributes to adjacent tiles of that colour


class Network:
    def __init__(self, weights: Weights, stride: int, codes: range) -> None:
        self._weights, self._stride, self._codes = weights, stride, codes
        self._rows = rows = stride - 1
        self._ones = [_repeat_in_lanes(1, 16, UNITS * height) for height in range(stride)]
        self._signs = [ones << _SIGN_BIT for ones in self._ones]
        self._row_masks = [(1 << _ROW_BITS) - 1 << _ROW_BITS * row for row in range(rows)]
        self._fold_steps = [_fold_steps(height) for height in range(stride)]

        stacks = 150_000 // stride  # this many stacks take about 10 MB
        self._colors = Memo(self._color_pattern, stacks // 2)
        self._outlines = Memo(self._outline_pattern, stacks // 2)
        self._stackings = Memo(self._stacking_pattern, stacks // 2)
        self._removables = Memo(self._removable_pattern, stacks)
        self._columns = Memo(self._column, 6 * stacks // (len(codes) + 1))
        self._pairs = Memo(self._pair, 3 * stacks)
        self._triples = Memo(self._triple, 120_000)
        self._gates = Memo(self._gate, 20_000)
        self.count_features = {code: self._count_features(code) for code in codes}
        self.work = 0

    def clear_caches(self) -> None:
        """Free the memory now. The caches refer back to the network, so reference counting won't free it."""
        for memo in vars(self).values():
            if isinstance(memo, Memo):
                memo.clear()

    def features(self, strip: Strip) -> int:
        """Return the features of the tiles in all columns except the first and the last."""
        stride, triples, total = self._stride, self._triples, 0
        size = 3 * stride
        for at in range(0, len(strip) - 2 * stride, stride):
            total += triples[strip[at : at + size]]
        return total

    def _count_features(self, code: int) -> list[int]:
        """Return what a colour adds to the features, indexed by its number of tiles."""
        rows = self._weights.counts[min(code, patterns.ROLES) - 1]
        added = [row - rows[0] for row in rows]
        return added + added[-1:] * MAX_SIDE**2

    def value(self, features: int, reserved: int, others: int) -> int:
        """Return the expected further points, not counting those for the reserved colour as one group."""
        gate, bias = self._gates[reserved, others]
        return bias + ((features * gate + _DOT_OFFSETS >> _DOT_SHIFT & 0xFFFFFFFF) - (1 << 31) >> GATE_BITS)

    # The methods below fill the caches. They go from three columns down to a single mask.

    def _triple(self, strip: Strip) -> int:
        """Return the features of the tiles in the middle one of three columns."""
        self.work += 4
        stride = self._stride
        _, from_left, paired_left, _, _ = self._pairs[strip[:-stride]]
        from_rest, _, _, paired_rest, height = self._pairs[strip[stride:]]
        stack = from_left + from_rest + self._removables[paired_left | paired_rest]
        # ReLU: keep the low bits of the lanes whose sign bit is set, and zero the other lanes.
        signs = stack & self._signs[height]
        stack &= signs - (signs >> _SIGN_BIT)
        for bits, mask in self._fold_steps[height]:
            stack = (stack >> bits) + (stack & mask)
        # Widen the lanes from 16 bits to 32.
        return stack & _EVEN_LANES | (stack >> 16 & _EVEN_LANES) << _ROW_BITS

    def _pair(self, strip: Strip) -> tuple[int, int, Places, Places, int]:
        """Return what two adjacent columns contribute to each other. The five parts are:

        - the stack that both columns contribute to the left column;
        - the stack that the left column contributes to the right column;
        - the rows where the columns match;
        - those rows, together with the left column's `stacked` rows;
        - the height of the left column.
        """
        self.work += 9
        first, second = strip[: self._stride], strip[self._stride :]
        left, right = self._columns[first], self._columns[second]
        to_left = to_right = 0
        for code, rows in left.rows:
            to_left |= right.beside[code] & rows
        for code, rows in right.rows:
            to_right |= left.beside[code] & rows
        paired = matching_places(first, second)
        return left.inside + to_left, to_right, paired, paired | left.stacked, left.height

    def _column(self, cells: bytes) -> _Column:
        self.work += 4 + 2 * len(self._codes)
        height, same_as_above = cells.index(0), matching_places(cells[:-1], cells[1:])
        stacked = same_as_above | same_as_above << 1
        inside, to_all = self._outlines[places_of(cells, RESERVED), height]
        to_all += self._stackings[stacked]
        rows, beside = [], {}
        for code in self._codes:
            pattern = self._colors[min(code, patterns.ROLES) - 1, places_of(cells, code)]
            beside[code] = to_all + pattern.beside
            if pattern.rows:
                inside += pattern.own
                rows.append((code, pattern.rows))
        return _Column(height, stacked, inside, rows, beside)

    def _color_pattern(self, key: tuple[int, int]) -> _ColorPattern:
        """Return the stacks of the NEAR and FAR patterns, given a colour's role and its rows."""
        role, same = key
        near, far = patterns.near(same, self._rows), patterns.far(same, self._rows)
        own, beside = (
            self._stack(start + patterns.NEAR, near) + self._stack(start + patterns.FAR, far)
            for start in (_OWN + role * patterns.PER_ROLE, _BESIDE + role * patterns.PER_ROLE)
        )
        rows = sum(ones for row, ones in enumerate(self._row_masks) if same >> row & 1)
        return _ColorPattern(own & rows, beside, rows)

    def _outline_pattern(self, key: tuple[int, int]) -> tuple[int, int]:
        """Return the stacks of the SHAPE and DEPTH patterns, for the column itself and for its neighbours."""
        reserved, height = key
        shape = patterns.shape(reserved, height, self._rows)
        depth = patterns.depth(reserved, height, self._rows)
        own, beside = (
            self._stack(start + patterns.SHAPE, shape) + self._stack(start + patterns.DEPTH, depth)
            for start in (_OWN, _BESIDE)
        )
        return own + 128 * self._ones[height], beside

    def _stacking_pattern(self, stacked: int) -> int:
        """Return the stack of the PAIRED pattern for tiles in an adjacent column."""
        return self._stack(_BESIDE + patterns.PAIRED, patterns.paired(stacked, self._rows))

    def _removable_pattern(self, removable: int) -> int:
        """Return the stack of the PAIRED pattern for the column's own tiles."""
        return self._stack(_OWN + patterns.PAIRED, patterns.paired(removable, self._rows))

    def _stack(self, table: int, indexes: list[int]) -> int:
        """Return a stack with one row of weights for each pattern, from the table that starts at `table`."""
        self.work += 2 + len(indexes) // 3
        rows = self._weights.patterns
        return int.from_bytes(b"".join([rows[table + index] for index in indexes]), "little")

    def _gate(self, key: tuple[int, int]) -> tuple[int, int]:
        """Return the gate and the bias for the tile counts, by bilinear interpolation between four knots."""
        self.work += 4
        reserved, others = key
        # A board that is larger than the training boards is scaled down, keeping its proportions.
        trained_tiles, tiles = self._weights.tiles, max(self._weights.tiles, reserved + others)
        gate = bias = 0
        for row, row_share in _interpolate(RESERVED_KNOTS, reserved * trained_tiles // tiles):
            for column, share in _interpolate(OTHER_KNOTS, others * trained_tiles // tiles):
                gate += row_share * share * self._weights.gates[row * len(OTHER_KNOTS) + column]
                bias += row_share * share * self._weights.biases[row * len(OTHER_KNOTS) + column]
        # The shares add up to 2 ** 12. Divide each lane by that, and remove its offset of 2 ** 15.
        return (gate >> 12 & _WIDE_LOW_HALVES) - (_WIDE_ONES << 15), bias >> 12


def _interpolate(knots: tuple[int, ...], count: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return the indexes of the knots on either side of a count, each with its weight in 64ths."""
    high = min(bisect_right(knots, count), len(knots) - 1)
    share = min(64, 64 * (count - knots[high - 1]) // (knots[high] - knots[high - 1]))
    return (high - 1, 64 - share), (high, share)
