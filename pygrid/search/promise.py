"""What the general beam guesses a position to be worth.

Tiles are better in clumps than alone. Where large groups pay, the commonest colour is *kept*: a position
promises what that colour would score as one group.
"""

from pygrid.board import Board
from pygrid.games.rules import Move, Position, Rules, cells_of
from pygrid.games.samegame import SameGame
from pygrid.search.results import Goal

# For each pair of equal neighbours, each such pair of the kept colour, and each tile that is in no pair.
JOIN, KEPT_JOIN, SINGLE = 1, 4, -5
NOISE = 4  # at most. It breaks ties, and differently in each variant


class Appraiser:
    def __init__(self, rules: Rules, start: Board, goal: Goal, variant: int) -> None:
        self._rules, self._for_score, self._scatter = rules, goal == "score", 1009 + 2 * variant
        self._popping = rules if isinstance(rules, SameGame) else None
        self._kept: int | None = None  # where its plane starts
        if self._popping and self._for_score and self._popping.rewards_size and start.remaining:
            [(color, _)] = start.color_counts().most_common(1)
            self._kept = start.layout.color_starts[start.layout.colors.index(color)]

    def is_lost(self, board: Board) -> bool:
        """Whether a colour is down to one tile, where it takes two to pop."""
        layout, tiles = board.layout, board.packed
        counts = [(tiles >> start & layout.plane).bit_count() for start in layout.color_starts]
        return self._popping is not None and 1 in counts

    def in_order(self, position: Position) -> list[Move]:
        """The moves, for a search that may try only the first: from the right, and the kept colour last."""
        moves, board = list(self._rules.moves(position))[::-1], position.board
        if self._kept is not None:
            kept, place = board.packed >> self._kept & board.layout.plane, board.layout.place
            moves.sort(key=lambda move: kept >> place(cells_of(move)[0]) & 1)
        return moves

    def promise(self, position: Position) -> float:
        layout, tiles = position.board.layout, position.board.packed
        colors = tiles & layout.color_bits
        singles = (colors & ~layout.near(colors)).bit_count()
        noise = NOISE * (tiles % self._scatter) / self._scatter
        promise = JOIN * layout.joins(colors) + SINGLE * singles + noise
        if self._popping and self._kept is not None:
            kept = tiles >> self._kept & layout.plane
            promise += self._popping.points(max(2, kept.bit_count())) + KEPT_JOIN * layout.joins(kept)
            promise -= self._popping.clearing_bonus * self.is_lost(position.board)
        return promise + position.score * self._for_score
