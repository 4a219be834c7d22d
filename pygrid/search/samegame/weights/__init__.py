"""Loads the networks' weights, which `python -m tools.train` writes.

A file is little-endian, and a row has UNITS numbers. Its parts are, in order:

    patterns   2 * PER_COLUMN rows of bytes, plus 128    for a tile's own column, then for an adjacent column
    counts     ROLES * (MAX_COUNT + 1) rows of int16     added to the features, by a colour's tile count
    gates      a row of int16 for each pair of knots     in units of 2 ** -GATE_BITS points
    biases     one int16 for each pair of knots          in points
    tiles      one int16                                 the number of tiles on the largest training board

A *knot* is a number of reserved or other tiles for which a gate is stored. Gates in between are interpolated.
"""

from functools import cache
from pkgutil import get_data
from struct import pack, unpack_from
from typing import NamedTuple

from pygrid.search.samegame.patterns import PER_COLUMN, ROLES

UNITS = 32
MAX_COUNT = 47
GATE_BITS = 12
RESERVED_KNOTS = (0, 4, 16, 32, 48, 64, 80)
OTHER_KNOTS = (0, 4, 8, 16, 32, 48, 64, 96, 128, 192)


class Weights(NamedTuple):
    """The weights, packed into the lanes that network.py describes."""

    patterns: list[bytes]  # 16 bits per lane
    counts: list[list[int]]  # 32 bits per lane, even units first, each plus 2 ** 15
    gates: list[int]  # like `counts`, but with the lanes in reverse order
    biases: tuple[int, ...]
    tiles: int


@cache
def load(name: str) -> Weights:
    data = get_data(__name__, f"{name}.bin")
    assert data is not None
    split, knots = 2 * PER_COLUMN * UNITS, len(RESERVED_KNOTS) * len(OTHER_KNOTS)
    wide = bytearray(2 * split)
    wide[::2] = data[:split]
    patterns = [bytes(wide[at : at + 2 * UNITS]) for at in range(0, len(wide), 2 * UNITS)]

    numbers = unpack_from(f"<{(len(data) - split) // 2}h", data, split)
    rows = [
        numbers[at : at + UNITS : 2] + numbers[at + 1 : at + UNITS : 2]
        for at in range(0, len(numbers) - knots - 1, UNITS)
    ]
    counts = [
        [_packed(row) for row in rows[role * (MAX_COUNT + 1) :][: MAX_COUNT + 1]] for role in range(ROLES)
    ]
    gates = [_packed(row[::-1]) for row in rows[-knots:]]
    return Weights(patterns, counts, gates, numbers[-knots - 1 : -1], numbers[-1])


def _packed(row: tuple[int, ...]) -> int:
    """Pack a row into lanes of 32 bits, adding 2 ** 15 to each number so that none is negative."""
    return int.from_bytes(pack(f"<{UNITS}I", *[number + (1 << 15) for number in row]), "little")
