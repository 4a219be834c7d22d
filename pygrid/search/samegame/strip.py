"""The solver's representation of a board, and the moves on it.

A *strip* is a byte string with one byte for each cell: the code of its colour, or 0 if it is empty. The
columns are laid end to end, each from the bottom up. Each is padded with zeros to the same length, the
`stride`, which leaves at least one zero above every column. There is an empty column at each end:

    G .
    R G     ->     0 0 0 | 1 2 0 | 2 0 0 | 0 0 0       stride 3, R = 1, G = 2

A *place* is an index into a strip. The zeros are sentinels: the neighbours of a tile are at ±1 and ±stride,
and no edge needs testing. Any range of columns is a slice, and slices serve as cache keys. So what is
computed for a few columns of one board is reused on every board that has those columns, wherever they stand.
"""

from collections.abc import Iterator

from pygrid.board import Board, Cell

Strip = bytes
Places = int  # a bit set of places. Shifting it by 1 or by the stride gives the neighbours.

# Colour codes start at 1, with the commonest colour first. They start at 3 if no colour is reserved.
CODES = range(1, 12)
RESERVED = 1  # the code of the colour that is saved for one very large group
COUNT_BITS = 11  # the width of each colour's field, when all the counts are packed into one integer

# Tables for `bytes.translate`. _DIGITS[code] turns that code into "1" and other bytes into "0". _UNMATCHABLE
# turns empty and reserved cells into a byte that equals no code.
_DIGITS = [bytes(b"01"[byte == code] for byte in range(256)) for code in range(CODES.stop)]
_UNMATCHABLE = bytes(255 if byte <= RESERVED else byte for byte in range(256))


def strip_of(board: Board, stride: int) -> Strip:
    """Convert a board to a strip, with the colours coded from the commonest to the rarest."""
    codes = {color: code for code, (color, _) in enumerate(board.color_counts().most_common(), RESERVED)}
    columns = (bytes([codes[tile.color] for tile in column]) for column in ((), *board.columns, ()))
    return b"".join(column.ljust(stride, b"\0") for column in columns)


def recode(strip: Strip, codes: range, reserved_rank: int = 0) -> Strip:
    """Return the board with its colours renumbered to `codes`, from the commonest to the rarest.

    The colour at `reserved_rank` in that order is moved to the front, so it gets the first code.
    """
    ranked = sorted(CODES, key=strip.count, reverse=True)[: len(codes)]
    ranked.insert(0, ranked.pop(reserved_rank))
    return strip.translate(bytes.maketrans(bytes(ranked), bytes(codes)))


def count_tiles(strip: Strip) -> int:
    return len(strip) - strip.count(0)


def close_columns(strip: Strip, stride: int) -> Strip:
    """Return the strip without its empty columns, except for the two at its ends."""
    columns = (strip[at : at + stride] for at in range(0, len(strip), stride) if strip[at])
    return b"".join((bytes(stride), *columns, bytes(stride)))


def cell_at(place: int, stride: int) -> Cell:
    return Cell(place % stride + 1, place // stride)


def places_of(strip: Strip, code: int) -> Places:
    """Return the places that hold a colour."""
    return int(strip.translate(_DIGITS[code])[::-1], 2)


def matching_places(tiles: bytes, others: bytes) -> Places:
    """Return the places where two equally long slices have the same colour, ignoring the reserved colour."""
    differences = int.from_bytes(tiles.translate(_UNMATCHABLE), "little") ^ int.from_bytes(others, "little")
    return int(differences.to_bytes(len(tiles), "big").translate(_DIGITS[0]), 2)


def flood(group: Places, within: Places, stride: int) -> Places:
    """Return `group` and every place of `within` that is connected to it (a bit-parallel flood fill)."""
    previous = 0
    while group != previous:
        previous = group
        group |= (group << 1 | group >> 1) & within
        group |= (group << stride | group >> stride) & within
    return group


def remove_group(strip: Strip, group: Places, stride: int) -> Strip:
    """Remove a group and let the tiles above it fall. Empty columns stay open."""
    cells = bytearray(strip)
    while group:
        place = group.bit_length() - 1
        group ^= 1 << place
        cells.insert(place - place % stride + stride, 0)
        del cells[place]
    return bytes(cells)


def play_at(strip: Strip, place: int, stride: int) -> tuple[Strip, int]:
    """Play the move at a place. Return the new board and the number of tiles removed."""
    group = flood(1 << place, places_of(strip, strip[place]), stride)
    after = remove_group(strip, group, stride)
    return close_columns(after, stride) if 0 in after[stride:-stride:stride] else after, group.bit_count()


def quick_game(strip: Strip, stride: int, last_color: int) -> Iterator[tuple[int, int, Strip]]:
    """Play to the end without searching. Yield each move's place, its size, and the board after it.

    Always take the last group on the strip, but avoid `last_color` until no other move is left.
    """
    for skipped in last_color, 0:
        place = len(strip) - stride
        while (place := place - 1) >= stride:
            color = strip[place]
            if color and color != skipped and (color == strip[place - 1] or color == strip[place - stride]):
                length, (strip, size) = len(strip), play_at(strip, place, stride)
                yield place, size, strip
                # Resume the scan just right of this move. If columns have closed, start again from the end.
                end = len(strip) - stride
                place = min(end, (place // stride + 2) * stride) if len(strip) == length else end
