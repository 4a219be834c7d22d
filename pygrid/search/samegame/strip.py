"""Boards as strips of bytes, and the moves on them.

A strip is the columns laid end to end, each bottom first and padded with zeros to the same `stride`,
which leaves at least one zero above every column. An empty column stands at either end:

    G .
    R G     ->     0 0 0 | 1 2 0 | 2 0 0 | 0 0 0       stride 3, R = 1, G = 2

So a tile's neighbours are at ±1 and ±stride with no edge to test, a move is a splice, and any run of
columns is a slice. Slices are dictionary keys: what is worked out for a few columns of one board serves
every board that has those columns, wherever they stand.
"""

from collections.abc import Iterator

from pygrid.board import Board, Cell

Strip = bytes
Places = int  # a set of a strip's places, with a bit for each. Its neighbours are four shifts away.

# Colours are coded from 1, commonest first, or from 3 if none is to be favoured.
CODES = range(1, 12)
KEPT = 1  # the colour that is saved up for one great group
COUNT_BITS = 11  # for each colour, when one integer holds their counts

# Tables for `translate`.
_DIGITS = [bytes(b"01"[byte == code] for byte in range(256)) for code in range(CODES.stop)]
_UNLIKE_ANY = bytes(255 if byte <= KEPT else byte for byte in range(256))


def strip_of(board: Board, stride: int) -> Strip:
    codes = {color: code for code, (color, _) in enumerate(board.color_counts().most_common(), KEPT)}
    columns = (bytes([codes[tile.color] for tile in column]) for column in ((), *board.columns, ()))
    return b"".join(column.ljust(stride, b"\0") for column in columns)


def recoded(strip: Strip, codes: range, kept_rank: int = 0) -> Strip:
    """The same board in other codes: the colour of `kept_rank` first, then from the commonest down."""
    ranked = sorted(CODES, key=strip.count, reverse=True)[: len(codes)]
    ranked.insert(0, ranked.pop(kept_rank))
    return strip.translate(bytes.maketrans(bytes(ranked), bytes(codes)))


def count_tiles(strip: Strip) -> int:
    return len(strip) - strip.count(0)


def closed_up(strip: Strip, stride: int) -> Strip:
    """The strip without empty columns, except the two at its ends."""
    columns = (strip[at : at + stride] for at in range(0, len(strip), stride) if strip[at])
    return b"".join((bytes(stride), *columns, bytes(stride)))


def cell_at(place: int, stride: int) -> Cell:
    return Cell(place % stride + 1, place // stride)


def places_of(strip: Strip, code: int) -> Places:
    return int(strip.translate(_DIGITS[code])[::-1], 2)


def alike(tiles: bytes, others: bytes) -> Places:
    """Where two runs of equal length have the same colour, apart from the kept one."""
    differences = int.from_bytes(tiles.translate(_UNLIKE_ANY), "little") ^ int.from_bytes(others, "little")
    return int(differences.to_bytes(len(tiles), "big").translate(_DIGITS[0]), 2)


def flood(group: Places, within: Places, stride: int) -> Places:
    """Grow a group as far as it can."""
    smaller = 0
    while group != smaller:
        smaller = group
        group |= (group << 1 | group >> 1) & within
        group |= (group << stride | group >> stride) & within
    return group


def fallen(strip: Strip, group: Places, stride: int) -> Strip:
    """The same columns without a group's tiles."""
    cells = bytearray(strip)
    while group:
        place = group.bit_length() - 1
        group ^= 1 << place
        cells.insert(place - place % stride + stride, 0)
        del cells[place]
    return bytes(cells)


def without(strip: Strip, place: int, stride: int) -> tuple[Strip, int]:
    """The board after the move at a place, and how many tiles went."""
    group = flood(1 << place, places_of(strip, strip[place]), stride)
    after = fallen(strip, group, stride)
    return closed_up(after, stride) if 0 in after[stride:-stride:stride] else after, group.bit_count()


def hasty_game(strip: Strip, stride: int, saved: int) -> Iterator[tuple[int, int, Strip]]:
    """A game with no thought: always the last pair on the strip, but colour `saved` only at the end.

    Yields each move's place and size, and the board after it.
    """
    for skipped in saved, 0:
        place = len(strip) - stride
        while (place := place - 1) >= stride:
            color = strip[place]
            if color and color != skipped and (color == strip[place - 1] or color == strip[place - stride]):
                length, (strip, size) = len(strip), without(strip, place, stride)
                yield place, size, strip
                # No group ends further right than this one did, unless columns have closed.
                end = len(strip) - stride
                place = min(end, (place // stride + 2) * stride) if len(strip) == length else end
