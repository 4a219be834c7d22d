"""Building Block Party puzzles by playing backwards from the empty board.

To undo a wave, the builder pushes a chain into the board. That must be the board's only chain, so it has to
split the chain that was pushed in before. To undo a swap, the builder breaks the newest chain by swapping one
of its tiles away.

Dailies are built here, so the puzzle that a given random stream builds must never change.
"""

from collections.abc import Generator
from typing import NamedTuple

from pygrid.board import Board, Cell
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Swap
from pygrid.layout import bits
from pygrid.rng import Stream
from pygrid.search.blockparty.planes import Planes
from pygrid.tiles import COLORS, SHAPES

_TRIES_PER_CHAIN = 60
_RETRIES_PER_BUILD = 12  # how often a build may fail to undo a swap before it gives up
_SIDEWAYS, _UPRIGHT = ((-1, 0), (1, 0)), ((0, -1), (0, 1))  # the steps by which a chain grows


class Recipe(NamedTuple):
    """A description of the puzzle to build."""

    width: int
    height: int
    colors: int
    shapes: int
    swaps: int
    chains: int  # the number of chains in the whole solution
    setups: int = 0  # how many of the swaps make no chain


class Candidate(NamedTuple):
    """A board and its solution, which a dealer may still reject."""

    board: Board
    solution: tuple[Swap, ...]

    def trimmed(self) -> "Candidate":
        """Return the same puzzle without the empty rows and columns around it."""
        used = [index for index, stack in enumerate(self.board.columns) if stack]
        columns = self.board.columns[used[0] : used[-1] + 1]
        return Candidate(Board(columns, max(map(len, columns))), self._shifted(-used[0]))

    def centered(self, width: int, height: int) -> "Candidate":
        """Return the same puzzle at the bottom centre of a larger board."""
        left, extra = divmod(width - self.board.width, 2)
        columns = ((),) * left + self.board.columns + ((),) * (left + extra)
        return Candidate(Board(columns, height), self._shifted(left))

    def _shifted(self, offset: int) -> tuple[Swap, ...]:
        """Return the solution with every cell moved `offset` columns to the right."""
        return tuple(Swap(*(Cell(row, column + offset) for row, column in swap)) for swap in self.solution)


def build(stream: Stream, rules: BlockParty, recipe: Recipe) -> Generator[None, None, Candidate | None]:
    """Try once to build a puzzle from a recipe, and return None if that fails.

    The puzzle has exactly the recipe's numbers of colours and shapes, and starts without a chain.
    """
    builder = _Builder(stream, rules, recipe)
    planes = builder.planes
    tiles, focus, chains_left, retries = 0, 0, recipe.chains, _RETRIES_PER_BUILD
    solution: list[Swap] = []
    for chains in reversed(_chains_per_swap(stream, recipe)):
        while True:
            pushed = yield from builder.push_chains(tiles, chains, chains_left)
            if pushed and (swap := builder.find_swap(pushed, planes.cells(planes.chains(pushed)) or focus)):
                break
            if (retries := retries - 1) < 0:
                return None
        focus = planes.cells(planes.chains(pushed)) or focus
        tiles, chains_left = pushed ^ swap, chains_left - chains
        solution.insert(0, planes.move(swap))
    board = planes.unpack(tiles)
    matches_recipe = (len(board.colors), len(board.shapes)) == (recipe.colors, recipe.shapes)
    return Candidate(board, tuple(solution)) if matches_recipe else None


def _chains_per_swap(stream: Stream, recipe: Recipe) -> list[int]:
    """Choose how many chains each swap sets off. The last swap moves two colours, so it needs two."""
    counts = [1] * (recipe.swaps - recipe.setups - 1) + [2]
    for _ in range(recipe.chains - sum(counts)):
        counts[stream.below(len(counts))] += 1
    for _ in range(recipe.setups):
        counts.insert(stream.below(len(counts)), 0)
    return counts


class _Builder:
    """The backward moves. Boards are bitboards, as `Planes` describes them."""

    def __init__(self, stream: Stream, rules: BlockParty, recipe: Recipe) -> None:
        self.stream, self.recipe, self.chain = stream, recipe, rules.chain
        colors, shapes = "".join(COLORS)[: recipe.colors], "".join(SHAPES)[: recipe.shapes]
        self.planes = Planes(rules, recipe.width, recipe.height, colors, shapes)

    def push_chains(self, tiles: int, count: int, chains_left: int) -> Generator[None, None, int]:
        """Push in `count` chains, and return a board whose waves lead back to `tiles`, or 0 on failure."""
        for pushed in range(count):
            # One swap can complete two chains at once, which is the only option in a single row.
            shares_wave = 0 < pushed == count - 1 and (self.recipe.height == 1 or not self.stream.below(5))
            for _ in range(_TRIES_PER_CHAIN):
                yield
                if grown := self._push_chain(tiles, chains_left - pushed, shares_wave):
                    tiles = grown
                    break
            else:
                return 0
        return tiles

    def _push_chain(self, tiles: int, chains_left: int, shares_wave: bool) -> int:
        """Try once to push in a chain, lifting the tiles above it. Return the new board, or 0.

        With `shares_wave`, the new chain goes in the same wave as the chain that the board already has.
        """
        planes, stream = self.planes, self.stream
        room = self.recipe.width * self.recipe.height - planes.count(tiles) - self.chain * chains_left
        size = self.chain + (room > 0 and not stream.below(4))
        last = planes.cells(planes.chains(tiles))
        places = self._chain_places(planes.filled(tiles), 0 if shares_wave else last, size)
        if not places:
            return 0
        unused = [start for start in planes.color_starts if not tiles >> start & planes.plane]
        color = stream.choice(unused if len(unused) >= chains_left else planes.color_starts)
        grown, chain = tiles, 0
        for place in places:
            row = place % planes.stride
            lifted = grown & (planes.column >> row << place) * planes.in_every_plane
            grown ^= lifted ^ lifted << 1
            grown |= 1 << color + place | 1 << stream.choice(planes.shape_starts) + place
            chain |= 1 << color + place
        found = planes.chains(grown)
        if not shares_wave:
            return grown if found == chain else 0
        is_same_wave = planes.without(grown, found) == planes.without(tiles, planes.chains(tiles))
        return grown if is_same_wave else 0

    def _chain_places(self, filled: int, to_split: int, size: int) -> list[int]:
        """Choose `size` connected places for a new chain, and return them sorted, or [] on failure.

        The first place is one of the cells in `to_split`. If that is empty, it is on or beside the heap.
        """
        planes, stream = self.planes, self.stream
        stride, width, height = planes.stride, planes.width, planes.height
        heights = [(filled >> x * stride & planes.column).bit_count() for x in range(width)]
        if to_split:
            x, y = divmod(stream.choice(list(bits(to_split))), stride)
        else:
            near_heap = [x for x in range(width) if any(heights[max(x - 1, 0) : x + 2])] or [width // 2]
            x = min(stream.choice(near_heap), stream.choice(near_heap), key=heights.__getitem__)
            y = stream.below(heights[x] + 1)
        cells: list[tuple[int, int]] = []
        frontier = [(x, y)]
        steps = stream.choice((_SIDEWAYS, _UPRIGHT)) if planes.rules.lines else _SIDEWAYS + _UPRIGHT
        while len(cells) < size:
            frontier = [(x, y) for x, y in frontier if (x, y) not in cells and 0 <= x < width and y >= 0]
            supported = [(x, y) for x, y in frontier if y <= heights[x] < height]
            if not supported:
                return []
            x, y = stream.choice(supported)
            cells.append((x, y))
            heights[x] += 1
            frontier += [(x + right, y + up) for right, up in steps]
        return sorted(x * stride + y for x, y in cells)

    def find_swap(self, tiles: int, focus: int) -> int:
        """Return the mask of a swap that moves a tile in `focus` and leaves no chain, or 0 on failure."""
        planes = self.planes
        filled, places = planes.filled(tiles), list(bits(focus))
        self.stream.shuffle(places)
        for place in places:
            cell = 1 << place
            [same_shape] = (tiles >> start & filled for start in planes.shape_starts if tiles >> start & cell)
            others = list(bits(same_shape & planes.near(cell) if planes.rules.neighbors_only else same_shape))
            self.stream.shuffle(others)
            for other in others[:12]:
                swap = planes.swap(tiles, cell | 1 << other)
                if swap.bit_count() == 4 and not planes.chains(tiles ^ swap):
                    return swap
        return 0
