"""Exact answers to the question whether a small board can still be cleared.

The searches cover the default rules of SameGame, and those of Block Party with a limit on swaps. They never
pause and have no budget, so use them only on the bank's puzzles and on positions that pass `is_small`.
Nothing is cached between calls.
"""

from collections.abc import Iterator

from pygrid.board import Board
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Move
from pygrid.games.samegame import SameGame
from pygrid.layout import Layout
from pygrid.play import Game
from pygrid.search.blockparty.bounds import Bounds
from pygrid.search.blockparty.planes import Planes

# A SameGame board is small if its whole game tree has few enough moves. Larger boards aren't examined.
_MOST_TILES = 60
_MOST_TREE_MOVES = 5000
# For each number of swaps left, this is the most legal swaps that a small Block Party board may have.
_MOST_LEGAL_SWAPS = {1: 1000, 2: 140, 3: 40, 4: 18}


def can_clear(game: Game) -> bool:
    """Return whether the board is empty, or can be cleared from the game's position."""
    return not game.board.remaining or winning_move(game) is not None


def winning_move(game: Game) -> Move | None:
    """Return a move after which the board can still be cleared, or None if there is no such move."""
    if not game.board.remaining:
        return None
    if isinstance(game.rules, BlockParty) and game.swaps_left is not None:
        swaps = SwapSearch(game.rules, game.board)
        swap = swaps.winning_swap(swaps.start, game.swaps_left)
        return swaps.planes.move(swap) if swap else None
    groups = GroupSearch(game.board)
    group = groups.winning_group(groups.start)
    return groups.layout.list_cells(group)[0] if group else None


def is_small(game: Game) -> bool:
    """Return whether `can_clear` is quick in this position, and in every position that can follow it.

    The answer is False for rules that the searches don't cover.
    """
    rules, board = game.rules, game.board
    if isinstance(rules, SameGame) and not rules.shifter and not rules.refills_from:
        return board.remaining <= _MOST_TILES and GroupSearch(board).tree_fits(_MOST_TREE_MOVES)
    if isinstance(rules, BlockParty) and not rules.variants and not rules.refills_from:
        # A swap doesn't change how many tiles there are of each kind, so the legal swaps never increase.
        legal = sum(cells.bit_count() for cells in rules.partners(game.position).values()) // 2
        return game.swaps_left is not None and legal <= _MOST_LEGAL_SWAPS.get(game.swaps_left, 0)
    return False


class GroupSearch:
    """A depth-first search of SameGame. A position is the integer `tiles` that `Layout` describes."""

    def __init__(self, board: Board) -> None:
        # The smallest layout that holds the tiles is the fastest.
        width = max((x for x, stack in enumerate(board.columns, 1) if stack), default=1)
        height = max(1, *map(len, board.columns))
        self.layout = Layout(width, height, board.colors or "R", board.shapes or "O")
        self.start = self.layout.pack_columns(board.columns)
        self._lost: set[int] = set()

    def moves(self, tiles: int) -> Iterator[tuple[int, int]]:
        """Yield each group that can be removed, with the position after its removal."""
        layout = self.layout
        for group in layout.groups(tiles, layout.heads(tiles)):
            yield group, layout.slide_left(layout.without(tiles, group), each_row=False)

    def has_lone_tile(self, tiles: int) -> bool:
        """Return whether some colour has exactly one tile, which can never be removed."""
        plane = self.layout.plane
        return 1 in [(tiles >> start & plane).bit_count() for start in self.layout.color_starts]

    def winning_group(self, tiles: int) -> int:
        """Return the plane of a group whose removal still allows a clear, or 0 if there is none."""
        if tiles not in self._lost and not self.has_lone_tile(tiles):
            for group, after in self.moves(tiles):
                if not after or self.winning_group(after):
                    return group
            self._lost.add(tiles)
        return 0

    def tree_fits(self, most_moves: int) -> bool:
        """Return whether no search, from the start or from a later position, can try more moves than this."""
        seen, waiting, tried = set[int](), [self.start], 0
        while waiting and tried <= most_moves:
            tiles = waiting.pop()
            if tiles not in seen and not self.has_lone_tile(tiles):
                seen.add(tiles)
                following = [after for _, after in self.moves(tiles)]
                waiting += following
                tried += len(following)
        return tried <= most_moves


class SwapSearch:
    """A depth-first search of Block Party, which includes the swaps that pop nothing.

    Positions and swaps are the integers that `Planes` describes.
    """

    def __init__(self, rules: BlockParty, board: Board) -> None:
        self.planes = Planes.for_board(rules, board)
        self.bounds = Bounds(self.planes)
        self.start = self.planes.pack(board)
        self._lost: set[tuple[int, int]] = set()

    def winning_swap(self, tiles: int, swaps_left: int) -> int:
        """Return a swap that allows a clear within `swaps_left` swaps in all, or 0 if there is none."""
        if not swaps_left or (tiles, swaps_left) in self._lost or self.bounds.needs(tiles).swaps > swaps_left:
            return 0
        planes, outcomes = self.planes, []
        # The last swap has to pop something.
        for swap in planes.swaps(tiles) if swaps_left > 1 else planes.candidate_swaps(tiles):
            after, _, _ = planes.settle(tiles ^ swap)
            if not after:
                return swap
            outcomes.append((after, swap))
        if swaps_left > 1:
            # Boards with fewer tiles are quicker to search.
            for after, swap in sorted(outcomes, key=lambda outcome: planes.count(outcome[0])):
                if self.winning_swap(after, swaps_left - 1):
                    return swap
        self._lost.add((tiles, swaps_left))
        return 0
