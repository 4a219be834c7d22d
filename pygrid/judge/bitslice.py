"""One small number for each of many things, stored sideways so that one `&` works on them all.

                 things: a  b  c  d
    numbers[2]    0b     1  0  0  0
    numbers[1]    0b     0  1  0  1        a = 5, b = 2, c = 0, d = 3
    numbers[0]    0b     1  0  0  1

A `Mask` has one bit for each thing, and picks some of them.
"""

from collections.abc import Sequence
from itertools import zip_longest

Mask = int
Numbers = list[Mask]  # lowest bit first

_AS_DIGIT = [(b"0" * (1 << bit) + b"1" * (1 << bit)) * (128 >> bit) for bit in range(8)]
_AS_BYTE = bytes.maketrans(b"01", b"\0\1")


def bit_of_each(values: bytes, bit: int) -> Mask:
    """From a byte for each thing, the things that have this bit."""
    return int(values.translate(_AS_DIGIT[bit]), 2)


def each_as_byte(numbers: Sequence[Mask], things: int) -> bytes:
    """Numbers below 256, turned back into a byte for each thing."""
    spread = (int.from_bytes(f"{mask:b}".encode().translate(_AS_BYTE)) for mask in numbers)
    return sum(ones << bit for bit, ones in enumerate(spread)).to_bytes(things)


def add(first: Numbers, second: Numbers, carry: Mask) -> Numbers:
    """The sums, plus one for the things in `carry`."""
    total = []
    for a, b in zip_longest(first, second, fillvalue=0):
        either = a ^ b
        total.append(either ^ carry)
        carry = a & b | either & carry
    if carry:
        total.append(carry)
    return total


def at_least(first: Numbers, second: Numbers, among: Mask) -> Mask:
    """Those of `among` whose first number is at least their second."""
    ahead = among
    for a, b in zip_longest(first, second, fillvalue=0):
        ahead ^= (ahead ^ a) & (a ^ b)  # the highest bit that differs has the last word
    return ahead & among


def merge(picked: Mask, numbers: Numbers, into: Numbers) -> None:
    """Copy the numbers of the things picked to where they are still 0."""
    for bit, mask in enumerate(numbers):
        if bit < len(into):
            into[bit] |= mask & picked
        else:
            into.append(mask & picked)
    while not into[-1]:
        into.pop()


def choose(picked: Mask, first: Numbers, second: Numbers) -> Numbers:
    """The first number for the things picked, and the second for the rest."""
    chosen = [b ^ (a ^ b) & picked for a, b in zip_longest(first, second, fillvalue=0)]
    while chosen and not chosen[-1]:
        chosen.pop()
    return chosen
