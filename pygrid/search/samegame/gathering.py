"""How far the kept colour has been gathered, which the network can't tell from three columns at a time."""

from pygrid.search.samegame.strip import Places, flood

# The points for taking the kept colour as it lies, and its groups of three or more. It is a plain tuple,
# since the cycle collector stops tracking those.
Gathering = tuple[int, tuple[Places, ...]]
UNKNOWN: Gathering = 0, ()


def gathering(kept: Places, stride: int, points: list[int], before: Gathering = UNKNOWN) -> Gathering:
    """A group of the board `before` that still lies where it did needs only to grow."""
    found, worth = [], 0
    for group in before[1]:
        if group & kept == group:
            found.append(group := flood(group, kept, stride))
            kept ^= group
            worth += points[group.bit_count()]
    # Every group of three has a cell with two neighbours in it.
    above, below, left, right = kept << 1, kept >> 1, kept << stride, kept >> stride
    seeds = kept & ((above | below) & (left | right) | above & below | left & right)
    while seeds:
        found.append(group := flood(1 << seeds.bit_length() - 1, kept, stride))
        seeds &= ~group
        worth += points[group.bit_count()]
    return worth, tuple(found)
