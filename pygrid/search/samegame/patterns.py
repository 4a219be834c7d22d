"""What a tile sees of a column, its own or a neighbour, as a row number in each of five tables.

Each function takes a bit mask of the column (bit 0 is its lowest cell) and answers for a tile at each of
the `rows` heights. tools/train/network.hpp defines the same patterns, and the two must agree.
"""

ROLES = 3  # the kept colour, the next commonest, any other

# Where each table starts among the rows for one column. NEAR and FAR are repeated for each role.
NEAR, FAR, PER_ROLE = 0, 32, 57
SHAPE = ROLES * PER_ROLE
DEPTH = SHAPE + 49
PAIRED = DEPTH + 56
PER_COLUMN = PAIRED + 64

# For any number of cells in a column. A subscript is several times quicker than min().
_UP_TO_3, _UP_TO_4, _UP_TO_5, _UP_TO_6, _UP_TO_7 = ([min(most, n) for n in range(40)] for most in range(3, 8))


def near(same: int, rows: int) -> list[int]:
    """Which cells within two rows have the tile's colour."""
    return [same << 2 >> row & 31 for row in range(rows)]


def far(same: int, rows: int) -> list[int]:
    """How far beyond those its colour is next found, above and below: not at all, 1, 2, 3 or more."""
    found = []
    for row in range(rows):
        above, below = same >> row + 3, same & (1 << row) - 1 >> 2
        up = _UP_TO_4[(above & -above).bit_length()]
        found.append(5 * up + (below and _UP_TO_4[row - 1 - below.bit_length()]))
    return found


def shape(kept: int, height: int, rows: int) -> list[int]:
    """Which cells within a row have the kept colour, and where the column's top is; or that it is a wall."""
    if not height:
        return [48] * rows
    return [
        6 * (kept << 1 >> row & 7) + (row < height + 2 and _UP_TO_5[height + 2 - row]) for row in range(rows)
    ]


def depth(kept: int, height: int, rows: int) -> list[int]:
    """How many tiles lie lower, kept and not: the second is how far things can still fall."""
    lower = ((kept & (1 << row) - 1).bit_count() for row in range(height + 1))
    found = [8 * _UP_TO_6[count] + _UP_TO_7[row - count] for row, count in enumerate(lower)]
    return found[:height] + found[height:] * (rows - height)


def paired(removable: int, rows: int) -> list[int]:
    """Which cells from two below to one above could be removed now, and how many more under those."""
    return [
        4 * (removable << 2 >> row & 15) + _UP_TO_3[(removable & (1 << row) - 1 >> 2).bit_count()]
        for row in range(rows)
    ]
