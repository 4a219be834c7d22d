"""The heuristic that guides the general beam search in beam.py.

Tiles in groups are worth more than isolated tiles. If the scoring rewards large groups, the commonest colour
is *reserved*: the search plays it last, and counts on the points that it would score as one group.
"""

from pygrid.board import Board
from pygrid.games.rules import Goal, Move, Position, Rules, cells_of

# The value of a pair of equal neighbours, the extra value of such a pair in the reserved colour, and the
# value of a tile with no equal neighbour.
JOIN, RESERVED_JOIN, SINGLE = 1, 4, -5
MAX_NOISE = 4  # noise breaks ties, differently in each variant of the search


class Heuristic:
    def __init__(self, rules: Rules, start: Board, goal: Goal, variant: int) -> None:
        self._rules, self._for_score, self._noise_modulus = rules, goal == "score", 1009 + 2 * variant
        # With any of these numbers of tiles left, a colour can never be removed.
        self._too_few = frozenset(range(1, rules.smallest_removal) if rules.goal == "clear" else ())
        self._reserved_start: int | None = None  # the bit at which the reserved colour's plane starts
        if self._for_score and rules.rewards_size and start.remaining:
            [(color, _)] = start.color_counts().most_common(1)
            self._reserved_start = start.layout.color_starts[start.layout.colors.index(color)]

    def is_unclearable(self, board: Board) -> bool:
        """Return whether some colour has too few tiles left for them ever to be removed."""
        layout, tiles = board.layout, board.packed
        counts = [(tiles >> start & layout.plane).bit_count() for start in layout.color_starts]
        return not self._too_few.isdisjoint(counts)

    def ordered_moves(self, position: Position) -> list[Move]:
        """Return the legal moves in the order to try them: from the right, with the reserved colour last."""
        moves, board = list(self._rules.moves(position))[::-1], position.board
        if self._reserved_start is not None:
            reserved, place = board.packed >> self._reserved_start & board.layout.plane, board.layout.place
            moves.sort(key=lambda move: reserved >> place(cells_of(move)[0]) & 1)
        return moves

    def estimate(self, position: Position) -> float:
        """Return a number that ranks a position among others with as many tiles. Higher is better."""
        layout, tiles = position.board.layout, position.board.packed
        noise = MAX_NOISE * (tiles % self._noise_modulus) / self._noise_modulus
        value = JOIN * layout.count_joins(tiles) + SINGLE * layout.count_lone(tiles) + noise
        if self._reserved_start is not None:
            reserved = tiles >> self._reserved_start & layout.plane
            value += self._rules.points(max(2, reserved.bit_count())) + RESERVED_JOIN * layout.count_joins(
                reserved
            )
            value -= self._rules.clearing_bonus * self.is_unclearable(position.board)
        return value + position.score * self._for_score
