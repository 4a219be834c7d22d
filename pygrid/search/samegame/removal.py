"""A move, as a change to the columns that its group stands in, wherever on a board those are."""

from pygrid.search.samegame.strip import COUNT_BITS, KEPT, Places, closed_up, fallen

_ONLY_KEPT = bytes(byte == KEPT for byte in range(256))
_UNTRIED = 32  # better than most moves turn out, so that a new one gets its turn


class Removal:
    """Many are found and never played, so what a move leaves is worked out only by `prepare`."""

    __slots__ = (
        "after",
        "changes",
        "color",
        "columns",
        "counts",
        "favor",
        "gain",
        "group",
        "prepared",
        "right",
        "row",
        "size",
        "stirs",
    )

    after: bytes  # what the columns become
    stirs: bool  # a kept tile goes or falls, or columns close
    changes: dict[bytes, int]  # what it does to the network's features, by the columns around it

    def __init__(self, columns: bytes, group: Places, right: Places) -> None:
        self.columns, self.group = columns, group
        self.right = right  # its cells that might join the next column's
        self.row = (group & -group).bit_length() - 1
        self.color, self.size = columns[self.row], group.bit_count()
        self.counts = self.size << self.color * COUNT_BITS
        # Some moves turn out better than they look: large ones, low ones, and those under kept tiles.
        self.favor = 4 * self.size - 2 * self.row + 3 * columns.count(KEPT, self.row, columns.index(0))
        self.gain = _UNTRIED + self.favor  # with the favour, what it has lately added to a board's promise
        self.prepared = False

    def prepare(self, stride: int) -> None:
        columns = self.columns
        after = fallen(columns, self.group, stride)
        if 0 in after[::stride]:
            self.after, self.stirs = closed_up(after, stride)[stride:-stride], True
        else:
            self.after, self.stirs = after, after.translate(_ONLY_KEPT) != columns.translate(_ONLY_KEPT)
        self.changes, self.prepared = {}, True
