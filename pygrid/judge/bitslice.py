"""Bit-sliced arithmetic: many small numbers, stored so that one `&` or `^` works on all of them.

Each number has a *lane*, which is one bit position. `numbers[k]` holds bit k of the number in every lane:

                  lanes: a  b  c  d
    numbers[2]    0b     1  0  0  0
    numbers[1]    0b     0  1  0  1        a = 5, b = 2, c = 0, d = 3
    numbers[0]    0b     1  0  0  1

A `Mask` has one bit for each lane, and selects some of the lanes.
"""

from collections.abc import Sequence
from itertools import zip_longest

Mask = int
Numbers = list[Mask]  # lowest bit first

_AS_DIGIT = [(b"0" * (1 << bit) + b"1" * (1 << bit)) * (128 >> bit) for bit in range(8)]
_AS_BYTE = bytes.maketrans(b"01", b"\0\1")


def bit_of_each(values: bytes, bit: int) -> Mask:
    """Return the mask of the lanes whose value has this bit set. `values` has one byte per lane."""
    return int(values.translate(_AS_DIGIT[bit]), 2)


def each_as_byte(numbers: Sequence[Mask], lanes: int) -> bytes:
    """Convert bit-sliced numbers below 256 to one byte per lane."""
    spread = (int.from_bytes(f"{mask:b}".encode().translate(_AS_BYTE)) for mask in numbers)
    return sum(ones << bit for bit, ones in enumerate(spread)).to_bytes(lanes)


def add(first: Numbers, second: Numbers, carry: Mask) -> Numbers:
    """Return the sums, plus one in the lanes of `carry`. This is a ripple-carry adder."""
    total = []
    for a, b in zip_longest(first, second, fillvalue=0):
        either = a ^ b
        total.append(either ^ carry)
        carry = a & b | either & carry
    if carry:
        total.append(carry)
    return total


def at_least(first: Numbers, second: Numbers, among: Mask) -> Mask:
    """Return the lanes of `among` in which the first number is at least the second."""
    ahead = among
    for a, b in zip_longest(first, second, fillvalue=0):
        ahead ^= (ahead ^ a) & (a ^ b)  # the highest bit that differs decides
    return ahead & among


def merge(selected: Mask, numbers: Numbers, into: Numbers) -> None:
    """Copy the numbers in the selected lanes to `into`, which must be 0 in those lanes."""
    for bit, mask in enumerate(numbers):
        if bit < len(into):
            into[bit] |= mask & selected
        else:
            into.append(mask & selected)
    while not into[-1]:
        into.pop()


def choose(selected: Mask, first: Numbers, second: Numbers) -> Numbers:
    """Return the first number in the selected lanes, and the second number in the other lanes."""
    chosen = [b ^ (a ^ b) & selected for a, b in zip_longest(first, second, fillvalue=0)]
    while chosen and not chosen[-1]:
        chosen.pop()
    return chosen
