"""The contest's SameGame strategy, played on many boards at once by bit slicing (see bitslice.py).

Each game is one lane. Cells are numbered up each column in turn, so the tile that names a group is the one
with the lowest number. A colour takes two bits. One integer holds one cell of all the games: first every
game's high bit, and then every game's low bit.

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

Links = dict[int, Mask]  # maps a lower-numbered cell to the games in which this cell is connected to it


class GameMoves(NamedTuple):
    """The moves of one game. Each field has one byte per move."""

    cells: bytes
    colors: bytes  # 1 is COLORS[0]
    sizes: bytes


def play(boards: Sequence[Sequence[str]]) -> list[GameMoves]:
    """Play every board to the end, always removing the largest group, and return each game's moves."""
    games, turns = GameBatch(boards), []
    while turn := games.take_largest_groups():
        turns.append([each_as_byte(numbers, len(boards)) for numbers in turn])
    cells, colors, sizes = (b"".join([turn[part] for turn in turns]) for part in range(3))
    played = []
    for game in range(len(boards)):
        lane = slice(game, None, len(boards))
        length = len(sizes[lane].rstrip(b"\0"))
        played.append(GameMoves(cells[lane][:length], colors[lane][:length], sizes[lane][:length]))
    return played


class GameBatch:
    """The current boards of many games, which all make their moves together."""

    def __init__(self, boards: Sequence[Sequence[str]]) -> None:
        codes = "".join(["".join(reversed(rows)) for rows in boards]).encode().translate(_CODES)
        cells = [codes[row * WIDTH + column :: CELLS] for column in range(WIDTH) for row in range(HEIGHT)]
        self.count, self.all_games = len(boards), (1 << len(boards)) - 1
        self.tiles = [bit_of_each(cell, 1) << self.count | bit_of_each(cell, 0) for cell in cells]

    def _both_halves(self, games: Mask) -> int:
        """Return a mask that selects both colour bits of these games."""
        return games << self.count | games

    def _either_half(self, tile: int) -> Mask:
        """Return the games in which either colour bit is set."""
        return tile >> self.count | tile & self.all_games

    def take_largest_groups(self) -> tuple[Numbers, Numbers, Numbers] | None:
        """Remove the largest group in every game, and return the moves' cells, colours and sizes.

        All three are 0 for a game that is over. Return None if every game is over.
        """
        parents, leads, size = self._measure_groups()
        gone, moved = [0] * CELLS, 0
        place, color = [0] * CELLS.bit_length(), 0
        # In each game, the lowest cell that took the lead names the move. The removal then spreads from
        # parents to their children, which have higher numbers.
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
        return place, [color & self.all_games, color >> self.count], choose(moved, size, [])

    def _links(self) -> list[Links]:
        """Return, for each cell, the games in which it matches the cell below it and the cell on its left."""
        links: list[Links] = [{} for _ in range(CELLS)]
        for cell, tile in enumerate(self.tiles):
            if tile:
                filled = self._either_half(tile)
                for near in (cell - 1, cell - HEIGHT) if cell % HEIGHT else (cell - HEIGHT,):
                    if near >= 0 and (same := filled & ~self._either_half(tile ^ self.tiles[near])):
                        links[cell][near] = same
        return links

    def _measure_groups(self) -> tuple[list[Links], list[Mask], Numbers]:
        """Find the size of every group, in one pass from the last cell to the first.

        Each cell passes its count of tiles and its other links to its *parent*, which is the highest-numbered
        cell that it is linked to. This builds an elimination tree for each group. A cell without a parent is
        the first cell of its group, and its count is the size of the group. Such a cell *takes the lead* if
        no group seen so far is larger.

        Return each cell's parents, the games in which each cell took the lead, and each game's largest size.
        """
        links = self._links()
        parents: list[Links] = [{} for _ in range(CELLS)]
        leads, largest = [0] * CELLS, [0, self.all_games]  # start at 2, the size of the smallest move
        # In any one game, a cell has at most two children: one through the tile above it, and one through the
        # tile on its right.
        from_above: list[Numbers] = [[] for _ in range(CELLS)]
        from_right: list[Numbers] = [[] for _ in range(CELLS)]
        for cell in reversed(range(CELLS)):
            if not (links[cell] or from_above[cell] or from_right[cell]):
                continue
            count = add(from_above[cell], from_right[cell], self.all_games)
            without_parent, others = self.all_games, sorted(links[cell].items())
            while others:
                parent, linked = others.pop()
                if games := linked & without_parent:
                    without_parent ^= games
                    parents[cell][parent] = games
                    child_counts = from_above if parent == cell - 1 and cell % HEIGHT else from_right
                    merge(games, count, into=child_counts[parent])
                    inherited = links[parent]
                    for other, linked in others:
                        if both := linked & games:
                            inherited[other] = inherited.get(other, 0) | both
            if len(count) > 1 and (lead := at_least(count, largest, without_parent)):
                leads[cell], largest = lead, choose(lead, count, largest)
        return parents, leads, largest

    def _remove(self, gone: list[Mask]) -> None:
        """Empty each cell in the games of `gone[cell]`, let the tiles fall, and close empty columns."""
        tiles, bottoms = self.tiles, self.tiles[::HEIGHT]
        gaps = [games and self._both_halves(games) for games in gone]
        for bottom in range(0, CELLS, HEIGHT):
            column = slice(bottom, bottom + HEIGHT)
            tiles[column] = _close_gaps(tiles[column], gaps[column])
        emptied = [
            self._both_halves(self._either_half(was) ^ self._either_half(now))
            for was, now in zip(bottoms, tiles[::HEIGHT], strict=True)
        ]
        if any(emptied):
            for row in range(HEIGHT):
                tiles[row::HEIGHT] = _close_gaps(tiles[row::HEIGHT], emptied)


def _close_gaps(line: list[Mask], gaps: list[Mask]) -> list[Mask]:
    """Return a row or column in which, in each game, the cells beyond a gap have moved to close it."""
    passed: list[Mask] = []  # the cells seen so far, starting from the far end
    for mask, gap in zip(reversed(line), reversed(gaps), strict=True):
        if passed or mask:
            passed.append(mask)
        if gap:
            beyond = 0
            for place, here in enumerate(passed):
                passed[place], beyond = here ^ (here ^ beyond) & gap, here
    return passed[::-1] + [0] * (len(line) - len(passed))
