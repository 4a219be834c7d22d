"""Block Party puzzles, built backwards from the empty board.

To take back a wave, push in a chain so that it is the only one, which means splitting the chain
before it. To take back a swap, break the newest chain by swapping one of its tiles away.

Dailies are built here, so what a stream builds must never change.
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

_PLACINGS = 60  # tries at placing one chain
_RETRIES = 12  # of single swaps, in one build


class Recipe(NamedTuple):
    width: int
    height: int
    colors: int
    shapes: int
    swaps: int
    chains: int  # in the whole solution
    setups: int = 0  # how many of the swaps make no chain


class Candidate(NamedTuple):
    board: Board
    solution: tuple[Swap, ...]

    def trimmed(self) -> "Candidate":
        """The same puzzle without the empty rows and columns around it."""
        used = [index for index, stack in enumerate(self.board.columns) if stack]
        columns = self.board.columns[used[0] : used[-1] + 1]
        return Candidate(Board(columns, max(map(len, columns))), self._shifted(-used[0]))

    def centered(self, width: int, height: int) -> "Candidate":
        """The same puzzle in the middle of a larger board."""
        left, extra = divmod(width - self.board.width, 2)
        columns = ((),) * left + self.board.columns + ((),) * (left + extra)
        return Candidate(Board(columns, height), self._shifted(left))

    def _shifted(self, by: int) -> tuple[Swap, ...]:
        return tuple(Swap(*(Cell(row, column + by) for row, column in swap)) for swap in self.solution)


def build(stream: Stream, rules: BlockParty, recipe: Recipe) -> Generator[None, None, Candidate | None]:
    """One try at a puzzle with exactly the recipe's colours and shapes, and no chain at the start."""
    builder = _Builder(stream, rules, recipe)
    planes = builder.planes
    tiles, focus, chains_left, retries = 0, 0, recipe.chains, _RETRIES
    solution: list[Swap] = []
    for chains in reversed(_script(stream, recipe)):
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
    is_as_asked = (len(board.colors), len(board.shapes)) == (recipe.colors, recipe.shapes)
    return Candidate(board, tuple(solution)) if is_as_asked else None


def _script(stream: Stream, recipe: Recipe) -> list[int]:
    """How many chains each swap sets off. The last swap moves two colours, so it needs two."""
    script = [1] * (recipe.swaps - recipe.setups - 1) + [2]
    for _ in range(recipe.chains - sum(script)):
        script[stream.below(len(script))] += 1
    for _ in range(recipe.setups):
        script.insert(stream.below(len(script)), 0)
    return script


class _Builder:
    def __init__(self, stream: Stream, rules: BlockParty, recipe: Recipe) -> None:
        self.stream, self.recipe, self.chain = stream, recipe, rules.chain
        colors, shapes = "".join(COLORS)[: recipe.colors], "".join(SHAPES)[: recipe.shapes]
        self.planes = Planes(rules, recipe.width, recipe.height, colors, shapes)

    def push_chains(self, tiles: int, count: int, chains_left: int) -> Generator[None, None, int]:
        """Tiles whose waves lead to `tiles`, or 0 if there was no room."""
        for pushed in range(count):
            # One swap can complete two chains at once, and in a single row nothing else can work.
            is_twin = 0 < pushed == count - 1 and (self.recipe.height == 1 or not self.stream.below(5))
            for _ in range(_PLACINGS):
                yield
                if grown := self._push_chain(tiles, chains_left - pushed, is_twin):
                    tiles = grown
                    break
            else:
                return 0
        return tiles

    def _push_chain(self, tiles: int, chains_left: int, is_twin: bool) -> int:
        planes, stream = self.planes, self.stream
        room = self.recipe.width * self.recipe.height - planes.count(tiles) - self.chain * chains_left
        size = self.chain + (room > 0 and not stream.below(4))
        last = planes.cells(planes.chains(tiles))
        places = self._outline(planes.filled(tiles), 0 if is_twin else last, size)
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
        if not is_twin:
            return grown if found == chain else 0
        is_same_wave = planes.without(grown, found) == planes.without(tiles, planes.chains(tiles))
        return grown if is_same_wave else 0

    def _outline(self, filled: int, to_split: int, size: int) -> list[int]:
        """Joined places where a chain could be pushed in, lowest first; or none, if this try fails."""
        planes, stream = self.planes, self.stream
        stride, width, height = planes.stride, planes.width, planes.height
        heights = [(filled >> x * stride & planes.column).bit_count() for x in range(width)]
        if to_split:
            x, y = divmod(stream.choice(list(bits(to_split))), stride)
        else:
            by_pile = [x for x in range(width) if any(heights[max(x - 1, 0) : x + 2])] or [width // 2]
            x = min(stream.choice(by_pile), stream.choice(by_pile), key=heights.__getitem__)
            y = stream.below(heights[x] + 1)
        cells: list[tuple[int, int]] = []
        edge = [(x, y)]
        while len(cells) < size:
            edge = [(x, y) for x, y in edge if (x, y) not in cells and 0 <= x < width and y >= 0]
            supported = [(x, y) for x, y in edge if y <= heights[x] < height]
            if not supported:
                return []
            x, y = stream.choice(supported)
            cells.append((x, y))
            heights[x] += 1
            edge += (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        return sorted(x * stride + y for x, y in cells)

    def find_swap(self, tiles: int, focus: int) -> int:
        """A swap that moves a tile of `focus` and leaves no chain, or 0."""
        planes = self.planes
        filled, places = planes.filled(tiles), list(bits(focus))
        self.stream.shuffle(places)
        for place in places:
            cell = 1 << place
            [alike] = (tiles >> start & filled for start in planes.shape_starts if tiles >> start & cell)
            others = list(bits(alike & planes.near(cell) if planes.rules.neighbors_only else alike))
            self.stream.shuffle(others)
            for other in others[:12]:
                swap = planes.swap(tiles, cell | 1 << other)
                if swap.bit_count() == 4 and not planes.chains(tiles ^ swap):
                    return swap
        return 0
