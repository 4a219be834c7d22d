"""Block Party's waves as arithmetic on whole boards.

A set of cells is one integer. Its bits run up each column in turn. A column takes whole bytes, with at
least one spare bit on top to keep it from the next. On a 3x3 board, whose stride is 8:

      7  15  23
      ⋮   ⋮   ⋮     spare, always 0
    ┌───────────┐
    │ 2  10  18 │   cells << 1        the cells above
    │ 1   9  17 │   cells << stride   the cells to the right
    │ 0   8  16 │
    └───────────┘

Each symbol has a code that isn't 0, and plane k is the set of cells whose code has bit k.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple, Self

from pygrid.judge.bitslice import bit_of_each, each_as_byte

Cells = int

# Tiles that stay still were in groups of three at most, so a new chain reaches this far from one that fell.
REACH = 3


class BitBoard(NamedTuple):
    """A board of any symbols, as a few sets of cells."""

    planes: tuple[Cells, ...]
    width: int
    height: int
    stride: int
    alphabets: tuple[bytes, ...]

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """Each of a character's three bytes is coded apart, so that any number of symbols will do."""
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
        """The board as text, top row first, with a space for an empty cell."""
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
        """The tiles in groups of four or more, found without telling the groups apart.

        Every such group has a core: a tile with three equal neighbours, or two equal tiles side by side
        that have two each. Its other tiles are cores too, or touch one.
        """
        stride, filled = self.stride, self.filled
        up, right = (filled ^ (filled & self._differs_from(step)) for step in (1, stride))
        down, left = up << 1, right << stride

        def joined(vertical: Cells, horizontal: Cells) -> Cells:
            """Both ends of some links, each given by its lower or left end."""
            return vertical | vertical << 1 | horizontal | horizontal << stride

        crossing, straight = (up | down) & (left | right), up & down | left & right
        two, three = crossing | straight, crossing & straight
        cores = three | joined(up & two & two >> 1, right & two & two >> stride)
        return joined(up & (cores | cores >> 1), right & (cores | cores >> stride))

    def _differs_from(self, step: int) -> Cells:
        return reduce(or_, [plane ^ plane >> step for plane in self.planes])

    def without(self, gone: Cells) -> Self:
        """The board once `gone` is emptied and the rest has fallen.

        A tile falls by the number of holes under it: by 1 if that is odd, then by 2, by 4 and so on.
        Dropping every other hole from the count halves it for the next round.
        """
        planes = [plane ^ (plane & gone) for plane in self.planes]
        climbs, holes = _climbs(self.width, self.stride), gone << 1
        for done, (distance, can_fall) in enumerate(climbs):
            # Spread upwards, within each column, to the cells over an odd number of holes. The holes that
            # still count are `distance` or more apart, so one subtraction spreads them that far.
            odd = (holes << distance) - holes & can_fall if done else holes
            for step, high_enough in climbs[done:]:
                odd ^= odd << step & high_enough
            planes = [plane ^ (falling := plane & odd) | falling >> distance for plane in planes]
            if not (holes := holes ^ (holes & odd)):
                break
        return self._with(planes)

    def lowered(self) -> Self:
        """The same board in shorter integers, if the tiles have sunk by a quarter or more."""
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
        """Only these columns, moved to the left edge, where the integers are short."""
        if stop - start == self.width:
            return self
        offset, kept = start * self.stride, (1 << (stop - start) * self.stride) - 1
        return self._with([plane >> offset & kept for plane in self.planes])

    def changed(self, start: int, old: Self, new: Self) -> Self:
        """The board with the columns `old`, taken from `start` on, turned into `new`."""
        if old is self:
            return new
        offset, layers = start * self.stride, zip(self.planes, old.planes, new.planes, strict=True)
        return self._with([plane ^ (was ^ now) << offset for plane, was, now in layers])

    def _with(self, planes: list[Cells]) -> Self:
        """Quicker than `_replace`, which shows in a cascade of thousands of small waves."""
        return type(self)(tuple(planes), self.width, self.height, self.stride, self.alphabets)


class Wave(NamedTuple):
    removed: int
    after: BitBoard


def cascade(board: BitBoard) -> Iterator[Wave]:
    """Each wave in turn. After the first, only the columns near the last one are looked at."""
    start, stop = 0, board.width
    while gone := (window := board.columns(start, stop)).chained():
        board = board.changed(start, window, window.without(gone)).lowered()
        yield Wave(gone.bit_count(), board)
        first, last = ((cell.bit_length() - 1) // window.stride for cell in (gone ^ gone - 1, gone))
        start, stop = max(start + first - REACH, 0), min(start + last + REACH + 1, board.width)


@lru_cache(maxsize=16)
def _climbs(width: int, stride: int) -> list[tuple[int, Cells]]:
    """Each power of two that fits in a column, with the cells that are at least that high."""
    return [(1 << power, _from_row(1 << power, width, stride)) for power in range((stride - 1).bit_length())]


@lru_cache(maxsize=128)
def _from_row(row: int, width: int, stride: int) -> Cells:
    """The cells in this row, counted from 0, and above it."""
    column = (1 << stride) - (1 << row)
    return int.from_bytes(column.to_bytes(stride // 8) * width)


def _bytes_of(text: str) -> list[bytes]:
    """The first byte of every character, then the second and the third; ASCII has only a first."""
    if text.isascii():
        return [text.encode()]
    utf32 = text.encode("utf-32-le", "surrogatepass")
    return [utf32[place::4] for place in range(3)]


def _alphabet(layer: bytes) -> bytes:
    """The bytes that occur, in order. Deleting those of a sample is far quicker than a set of them all."""
    sample = set(layer[:256])
    return bytes(sorted(sample.union(layer.translate(None, bytes(sample)))))


def _bits_for(alphabet: bytes) -> int:
    return (len(alphabet) - 1).bit_length()
