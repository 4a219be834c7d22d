"""Block Party's waves, computed on bitboards.

A set of cells is one integer, whose bits run up each column in turn. A column takes a whole number of bytes,
with at least one spare bit on top to separate it from the next. For a 3x3 board, the stride is 8:

      7  15  23
      ⋮   ⋮   ⋮     spare, always 0
    ┌───────────┐
    │ 2  10  18 │   cells << 1        the cells above
    │ 1   9  17 │   cells << stride   the cells to the right
    │ 0   8  16 │
    └───────────┘

The symbols are bit-sliced. Each symbol has a code other than 0, and plane k is the set of cells whose code
has bit k set.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple, Self

from pygrid.judge.bitslice import bit_of_each, each_as_byte

Cells = int

# Tiles that didn't move were in groups of at most three. So a new chain reaches at most this many columns
# from a tile that fell.
REACH = 3


class BitBoard(NamedTuple):
    """A board of any symbols, stored as bit planes."""

    planes: tuple[Cells, ...]
    width: int
    height: int
    stride: int
    alphabets: tuple[bytes, ...]  # for each byte of a character, the value that each code stands for

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """Build a board from its rows, top row first.

        Each of a character's three bytes gets its own codes and planes, so there is no limit on the number of
        symbols.
        """
        width, height, text = len(rows[0]), len(rows), "".join(rows)
        stride = height // 8 * 8 + 8
        cells = "".join([text[column::width].rjust(stride, "\0") for column in reversed(range(width))])
        layers = _bytes_of(cells)
        alphabets = tuple(map(_alphabet, layers))
        planes = []
        for layer, alphabet in zip(layers, alphabets, strict=True):
            codes = layer.translate(bytes.maketrans(alphabet, bytes(range(len(alphabet)))))
            planes += [bit_of_each(codes, bit) for bit in range(_bits_for(alphabet))]
        return cls(tuple(planes), width, height, stride, alphabets)

    def rows(self) -> list[str]:
        """Return the board as text, top row first, with a space for an empty cell."""
        size, planes = self.width * self.stride, iter(self.planes)
        utf32 = bytearray(4 * size)
        for place, alphabet in enumerate(self.alphabets):
            codes = each_as_byte([next(planes) for _ in range(_bits_for(alphabet))], size)
            utf32[place::4] = codes.translate(alphabet.ljust(256))
        cells = utf32.decode("utf-32-le", "surrogatepass").replace("\0", " ")
        rows = [cells[row :: self.stride][::-1] for row in range(self.stride)]
        return ([" " * self.width] * self.height + rows)[-self.height :]

    @property
    def filled(self) -> Cells:
        return reduce(or_, self.planes)

    @property
    def remaining(self) -> int:
        return self.filled.bit_count()

    def chained(self) -> Cells:
        """Return the tiles in groups of four or more, without finding the groups one by one.

        Every such group has a *core*: a tile with three equal neighbours, or two adjacent equal tiles that
        each have two. Every other tile of the group is a core too, or touches a core.
        """
        stride, filled = self.stride, self.filled
        up, right = (filled ^ (filled & self._differs_from(step)) for step in (1, stride))
        down, left = up << 1, right << stride

        def joined(vertical: Cells, horizontal: Cells) -> Cells:
            """Return the cells at both ends of some links. A link is given by its lower or left end."""
            return vertical | vertical << 1 | horizontal | horizontal << stride

        crossing, straight = (up | down) & (left | right), up & down | left & right
        two, three = crossing | straight, crossing & straight
        cores = three | joined(up & two & two >> 1, right & two & two >> stride)
        return joined(up & (cores | cores >> 1), right & (cores | cores >> stride))

    def _differs_from(self, step: int) -> Cells:
        """Return the cells whose code differs from that of the cell `step` bits higher."""
        return reduce(or_, [plane ^ plane >> step for plane in self.planes])

    def without(self, gone: Cells) -> Self:
        """Return the board after the cells of `gone` are emptied and the other tiles have fallen.

        This is a parallel-prefix bit compress (like the PEXT instruction) in every column at once. A tile
        must fall by the number of holes under it. It falls by 1 if that number is odd, and then by 2, by 4
        and so on for the higher bits. Discarding every second hole halves the numbers for the next round.
        """
        planes = [plane ^ (plane & gone) for plane in self.planes]
        steps, holes = _fall_steps(self.width, self.stride), gone << 1
        for done, (distance, can_fall) in enumerate(steps):
            # A prefix XOR up each column finds the cells above an odd number of holes. The remaining holes
            # are at least `distance` apart, so one subtraction replaces the shorter steps of the prefix XOR.
            odd = (holes << distance) - holes & can_fall if done else holes
            for step, high_enough in steps[done:]:
                odd ^= odd << step & high_enough
            planes = [plane ^ (falling := plane & odd) | falling >> distance for plane in planes]
            if not (holes := holes ^ (holes & odd)):
                break
        return self._with(planes)

    def compacted(self) -> Self:
        """Return the same board in shorter integers, if at least its top quarter is empty."""
        stride, filled = self.stride, self.filled
        while shorter := stride * 3 // 32 * 8:  # three quarters, in whole bytes
            if filled & _from_row(shorter - 1, self.width, self.stride):
                break
            stride = shorter
        if stride == self.stride:
            return self
        stacks = [bytearray(plane.to_bytes(self.width * self.stride // 8, "little")) for plane in self.planes]
        for stack in stacks:
            for size in range(self.stride // 8, stride // 8, -1):
                del stack[size - 1 :: size]  # the top byte of every column
        planes = tuple([int.from_bytes(stack, "little") for stack in stacks])
        return self._replace(planes=planes, stride=stride)

    def columns(self, start: int, stop: int) -> Self:
        """Return a board with only these columns, moved to the left edge so that the integers are short."""
        if stop - start == self.width:
            return self
        offset, mask = start * self.stride, (1 << (stop - start) * self.stride) - 1
        return self._with([plane >> offset & mask for plane in self.planes])

    def with_columns_replaced(self, start: int, old: Self, new: Self) -> Self:
        """Return the board with the columns `old`, which begin at column `start`, replaced by `new`."""
        if old is self:
            return new
        offset, layers = start * self.stride, zip(self.planes, old.planes, new.planes, strict=True)
        return self._with([plane ^ (was ^ now) << offset for plane, was, now in layers])

    def _with(self, planes: list[Cells]) -> Self:
        """Return the board with other planes. Long cascades need this to be faster than `_replace`."""
        return type(self)(tuple(planes), self.width, self.height, self.stride, self.alphabets)


class Wave(NamedTuple):
    removed: int
    after: BitBoard


def cascade(board: BitBoard) -> Iterator[Wave]:
    """Yield each wave. After the first wave, examine only the columns near the previous wave."""
    start, stop = 0, board.width
    while gone := (window := board.columns(start, stop)).chained():
        board = board.with_columns_replaced(start, window, window.without(gone)).compacted()
        yield Wave(gone.bit_count(), board)
        first, last = ((cell.bit_length() - 1) // window.stride for cell in (gone ^ gone - 1, gone))
        start, stop = max(start + first - REACH, 0), min(start + last + REACH + 1, board.width)


@lru_cache(maxsize=16)
def _fall_steps(width: int, stride: int) -> list[tuple[int, Cells]]:
    """Return each power of two that fits in a column, with the cells that are at least that high."""
    return [(1 << power, _from_row(1 << power, width, stride)) for power in range((stride - 1).bit_length())]


@lru_cache(maxsize=128)
def _from_row(row: int, width: int, stride: int) -> Cells:
    """Return the cells in this row and above it. Rows are counted from 0."""
    column = (1 << stride) - (1 << row)
    return int.from_bytes(column.to_bytes(stride // 8) * width)


def _bytes_of(text: str) -> list[bytes]:
    """Return the first bytes of all characters, then the second and the third. ASCII needs only the first."""
    if text.isascii():
        return [text.encode()]
    utf32 = text.encode("utf-32-le", "surrogatepass")
    return [utf32[place::4] for place in range(3)]


def _alphabet(layer: bytes) -> bytes:
    """Return the distinct bytes in order. Deleting a sample's bytes first is far faster than one big set."""
    sample = set(layer[:256])
    return bytes(sorted(sample.union(layer.translate(None, bytes(sample)))))


def _bits_for(alphabet: bytes) -> int:
    """Return the number of planes that the codes of an alphabet need."""
    return (len(alphabet) - 1).bit_length()
