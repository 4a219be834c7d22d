"""The network's inputs: five patterns that a tile sees in a column, either its own or an adjacent one.

A pattern is an index into a table of weights. Each function takes a bit mask of the column's cells, with the
lowest cell in bit 0. It returns the pattern for a tile at each of `rows` heights. For a tile at row r:

    row        ...  r-3  r-2  r-1   r   r+1  r+2  r+3  ...
    near                  x    x    x    x    x                 the tile's own colour
    far         x    x                             x    x       the tile's own colour
    shape                      x    x    x                      the reserved colour, and the column's top
    depth       x    x    x    x                                reserved tiles and other tiles
    paired      x    x    x    x    x    x                      tiles that can be removed now

tools/train/network.hpp defines the same patterns for training, and tests/search/test_samegame_parts.py has
them in a plain form. To change a pattern, change all three files and then train again. network.py assumes
that a tile adds up 15 rows.
"""

ROLES = 3  # a colour's role is reserved, next commonest, or any other

# The first row of each table, among the weights for one column. Each role has its own NEAR and FAR.
NEAR, FAR, PER_ROLE = 0, 32, 57
SHAPE = ROLES * PER_ROLE
DEPTH = SHAPE + 49
PAIRED = DEPTH + 56
PER_COLUMN = PAIRED + 64

# _UP_TO_3[n] is min(n, 3), and so on. A subscript is several times faster than a call to min().
_UP_TO_3, _UP_TO_4, _UP_TO_5, _UP_TO_6, _UP_TO_7 = ([min(most, n) for n in range(40)] for most in range(3, 8))


def near(same: int, rows: int) -> list[int]:
    """Encode which cells within two rows have the tile's colour."""
    return [same << 2 >> row & 31 for row in range(rows)]


def far(same: int, rows: int) -> list[int]:
    """Encode how far beyond two rows the tile's colour next occurs, above and below.

    Each distance is 1, 2, 3, 4 for anything further, or 0 if the colour doesn't occur.
    """
    patterns = []
    for row in range(rows):
        above, below = same >> row + 3, same & (1 << row) - 1 >> 2
        up = _UP_TO_4[(above & -above).bit_length()]
        patterns.append(5 * up + (below and _UP_TO_4[row - 1 - below.bit_length()]))
    return patterns


def shape(reserved: int, height: int, rows: int) -> list[int]:
    """Encode which cells within one row are reserved, and how far away the column's top is.

    An empty column has a pattern of its own.
    """
    if not height:
        return [48] * rows
    return [
        6 * (reserved << 1 >> row & 7) + (row < height + 2 and _UP_TO_5[height + 2 - row])
        for row in range(rows)
    ]


def depth(reserved: int, height: int, rows: int) -> list[int]:
    """Encode how many reserved and other tiles lie lower. The other tiles tell how far a tile can fall."""
    lower = ((reserved & (1 << row) - 1).bit_count() for row in range(height + 1))
    patterns = [8 * _UP_TO_6[count] + _UP_TO_7[row - count] for row, count in enumerate(lower)]
    return patterns[:height] + patterns[height:] * (rows - height)


def paired(removable: int, rows: int) -> list[int]:
    """Encode which cells from two rows below to one above are removable, and how many more lie lower."""
    return [
        4 * (removable << 2 >> row & 15) + _UP_TO_3[(removable & (1 << row) - 1 >> 2).bit_count()]
        for row in range(rows)
    ]
