"""The contest's SameGame strategy, played on many boards at once.

Cells are numbered up each column in turn, so the tile that names a group is its lowest-numbered one.
A colour is two bits, and a cell is one integer: every game's high bit, then every game's low bit.

     9  19  …  149                      high        low
     ⋮   ⋮       ⋮            games     a b c d     a b c d
     1  11  …  141      tiles[cell]  0b 0 0 1 1     0 1 0 1      a: empty, b: R, c: G, d: B
     0  10  …  140
"""

from collections.abc import Sequence
from typing import NamedTuple

from pygrid.judge.bitslice import Mask, Numbers, add, at_least, bit_of_each, choose, each_as_byte, merge

WIDTH, HEIGHT = 15, 10
CELLS = WIDTH * HEIGHT
COLORS = "RGB"
_CODES = bytes.maketrans(COLORS.encode(), b"\1\2\3")

Links = dict[int, Mask]  # the games in which a cell is joined to each of some lower-numbered cells


class Moves(NamedTuple):
    """One game's moves, a byte each."""

    cells: bytes
    colors: bytes  # 1 is COLORS[0]
    sizes: bytes


def play(boards: Sequence[Sequence[str]]) -> list[Moves]:
    """Each board's game, in which the largest group always goes first."""
    games, turns = Games(boards), []
    while turn := games.take_largest_groups():
        turns.append([each_as_byte(numbers, len(boards)) for numbers in turn])
    cells, colors, sizes = (b"".join([turn[part] for turn in turns]) for part in range(3))
    played = []
    for game in range(len(boards)):
        its = slice(game, None, len(boards))
        length = len(sizes[its].rstrip(b"\0"))
        played.append(Moves(cells[its][:length], colors[its][:length], sizes[its][:length]))
    return played


class Games:
    def __init__(self, boards: Sequence[Sequence[str]]) -> None:
        codes = "".join(["".join(reversed(rows)) for rows in boards]).encode().translate(_CODES)
        cells = [codes[row * WIDTH + column :: CELLS] for column in range(WIDTH) for row in range(HEIGHT)]
        self.count, self.everyone = len(boards), (1 << len(boards)) - 1
        self.tiles = [bit_of_each(cell, 1) << self.count | bit_of_each(cell, 0) for cell in cells]

    def _both_halves(self, games: Mask) -> int:
        return games << self.count | games

    def _either_half(self, tile: int) -> Mask:
        return tile >> self.count | tile & self.everyone

    def take_largest_groups(self) -> tuple[Numbers, Numbers, Numbers] | None:
        """Make a move in each game that has one. Gives their cells, colours and sizes, which are else 0."""
        parents, leads, size = self._survey()
        gone, moved = [0] * CELLS, 0
        place, color = [0] * CELLS.bit_length(), 0
        for cell, lead in enumerate(leads):
            if chosen := lead ^ (lead & moved):
                moved |= chosen
                color |= self.tiles[cell] & self._both_halves(chosen)
                place = [mask | chosen if cell >> bit & 1 else mask for bit, mask in enumerate(place)]
            for parent, games in parents[cell].items():
                chosen |= gone[parent] & games
            gone[cell] = chosen
        if not moved:
            return None
        self._remove(gone)
        return place, [color & self.everyone, color >> self.count], choose(moved, size, [])

    def _links(self) -> list[Links]:
        """Where each tile matches the one below it and the one on its left."""
        links: list[Links] = [{} for _ in range(CELLS)]
        for cell, tile in enumerate(self.tiles):
            if tile:
                filled = self._either_half(tile)
                for near in (cell - 1, cell - HEIGHT) if cell % HEIGHT else (cell - HEIGHT,):
                    if near >= 0 and (same := filled & ~self._either_half(tile ^ self.tiles[near])):
                        links[cell][near] = same
        return links

    def _survey(self) -> tuple[list[Links], list[Mask], Numbers]:
        """Measure every group in one pass from the last cell to the first.

        A cell hands its count of tiles, and its other links, to its *parent*: the highest-numbered cell
        that it is linked to. A cell with no parent is the first of its group, and its count is the group's
        size. Gives the parents, the games in which each cell took the lead, and the largest sizes.
        """
        links = self._links()
        parents: list[Links] = [{} for _ in range(CELLS)]
        leads, largest = [0] * CELLS, [0, self.everyone]  # a move takes two tiles or more
        # Within one game a cell has two children at most: one for the tile above, one for that on its right.
        from_above: list[Numbers] = [[] for _ in range(CELLS)]
        from_right: list[Numbers] = [[] for _ in range(CELLS)]
        for cell in reversed(range(CELLS)):
            if not (links[cell] or from_above[cell] or from_right[cell]):
                continue
            count = add(from_above[cell], from_right[cell], self.everyone)
            orphans, others = self.everyone, sorted(links[cell].items())
            while others:
                parent, linked = others.pop()
                if games := linked & orphans:
                    orphans ^= games
                    parents[cell][parent] = games
                    inbox = from_above if parent == cell - 1 and cell % HEIGHT else from_right
                    merge(games, count, into=inbox[parent])
                    inherited = links[parent]
                    for other, linked in others:
                        if both := linked & games:
                            inherited[other] = inherited.get(other, 0) | both
            if len(count) > 1 and (lead := at_least(count, largest, orphans)):
                leads[cell], largest = lead, choose(lead, count, largest)
        return parents, leads, largest

    def _remove(self, gone: list[Mask]) -> None:
        tiles, bottoms = self.tiles, self.tiles[::HEIGHT]
        gaps = [games and self._both_halves(games) for games in gone]
        for bottom in range(0, CELLS, HEIGHT):
            column = slice(bottom, bottom + HEIGHT)
            tiles[column] = _closed_up(tiles[column], gaps[column])
        emptied = [
            self._both_halves(self._either_half(was) ^ self._either_half(now))
            for was, now in zip(bottoms, tiles[::HEIGHT], strict=True)
        ]
        if any(emptied):
            for row in range(HEIGHT):
                tiles[row::HEIGHT] = _closed_up(tiles[row::HEIGHT], emptied)


def _closed_up(line: list[Mask], gaps: list[Mask]) -> list[Mask]:
    """A row or a column in which, game by game, whatever lies past a gap has moved up to fill it."""
    passed: list[Mask] = []  # from the far end
    for mask, gap in zip(reversed(line), reversed(gaps), strict=True):
        if passed or mask:
            passed.append(mask)
        if gap:
            beyond = 0
            for place, here in enumerate(passed):
                passed[place], beyond = here ^ (here ^ beyond) & gap, here
    return passed[::-1] + [0] * (len(line) - len(passed))
