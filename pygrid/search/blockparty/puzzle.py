"""The solver for Puzzle mode. It runs wider and wider sweeps until one of them proves the result.

The goal "clear" looks for the fewest swaps that clear the board. A result is claimed as proved only after a
sweep that dropped no board, or when bounds.py proves it. That usually succeeds for up to three swaps.
"""

from collections.abc import Generator, Iterator

from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import MAX_MOVES, Goal, Position, Swap
from pygrid.search.blockparty.beam import SwapBeam, SwapNode
from pygrid.search.blockparty.planes import Planes
from pygrid.search.results import SearchResult

_GROWTH = 3  # the factor by which the width grows in each round of sweeps
_EXTRA_WIDTH = 2  # The end of a line has few tiles, so a search from there can be wider.


class PuzzleSolver:
    def __init__(self, rules: BlockParty, position: Position, goal: Goal, variant: int) -> None:
        self._planes = Planes.for_board(rules, position.board)
        self._beam = SwapBeam(self._planes, self._planes.pack(position.board), variant, self._record_line)
        self._goal, self._score = goal, position.score
        self._swaps_left = (MAX_MOVES if rules.swaps is None else rules.swaps) - position.moves_made
        self._min_swaps = self._beam.bounds.needs(self._beam.start.tiles).swaps
        self._best = self._beam.start
        self._extended = self._best  # the last line that was searched on from its end
        self._most_points = 0  # of any line so far
        self._cached_moves: tuple[SwapNode, tuple[Swap, ...]] = self._best, ()
        # The length of the shortest clearing line so far.
        self._shortest: int | None = None if self._best.tiles else 0
        # Whether no line is shorter than `_shortest`. If `_shortest` is None, this means that no line clears.
        self._shortest_is_proved = self._min_swaps > self._depth_to_clear
        self._score_is_proved = not self._best.tiles  # whether no line scores more than `_best`

    def result(self, work: int) -> SearchResult:
        best = self._best
        if self._cached_moves[0] is not best:
            self._cached_moves = best, best.moves(self._planes)
        clearable = True if self._shortest is not None else False if self._shortest_is_proved else None
        # Under the goal "clear", the best line is the shortest that clears, and another may score more.
        optimal = self._score_is_proved and best.points == self._most_points
        score = self._score + best.points
        return SearchResult(
            self._cached_moves[1], score, not best.tiles, clearable, optimal, self._is_proved, work
        )

    def finish_line(self) -> Iterator[None]:
        """Extend the best line for as long as some swap scores, and yield after each swap that is tried.

        A narrow sweep tries only some swaps, and the budget can end in the middle of a sweep. Either can
        leave a line that stops too soon.
        """
        planes, node = self._planes, self._best
        while node.length < self._swaps_left:
            for swap in planes.candidate_swaps(node.tiles):
                tiles, points, waves = planes.settle(node.tiles ^ swap)
                yield
                if waves:
                    node = SwapNode(tiles, node.points + points, node.length + 1, (node.trail, swap))
                    self._record_line(node)
                    break
            else:
                return

    def steps(self) -> Iterator[int]:
        width = 1
        while not self._is_proved and width <= self._beam.max_width:
            if self._shortest is None:  # find a reasonable line first, in case no line clears
                yield from self._sweep_to_score(max(1, width // 3), quiet=False)
            # A sweep that includes quiet swaps has many more to try, so it is narrower for the same work.
            yield from self._sweep_to_clear(3 * width, quiet=False)
            yield from self._sweep_to_clear(width, quiet=True)
            if self._goal == "score" or (self._shortest is None and self._shortest_is_proved):
                yield from self._sweep_to_score(3 * width, quiet=False)
                yield from self._sweep_to_score(width, quiet=True)
            width *= _GROWTH

    def _sweep_to_clear(self, width: int, *, quiet: bool) -> Generator[int, None, None]:
        """Look for a line that clears. If that is the goal, repeat for as long as shorter lines appear."""
        while not self._shortest_is_proved and not (self._goal == "score" and self._shortest is not None):
            depth = self._depth_to_clear
            exhaustive = yield from self._beam.sweep(width, depth, to_clear=True, quiet=quiet)
            self._shortest_is_proved = exhaustive or self._min_swaps > self._depth_to_clear
            if depth == self._depth_to_clear:
                break

    def _sweep_to_score(self, width: int, *, quiet: bool) -> Generator[int, None, None]:
        if not self._is_proved:
            self._score_is_proved = yield from self._beam.sweep(
                width, self._swaps_left, to_clear=False, quiet=quiet
            )
            if self._shortest is None:
                self._shortest_is_proved |= self._score_is_proved
            else:
                self._shortest_is_proved |= self._min_swaps >= self._shortest
            if self._goal == "score":
                yield from self._extend_best(width)

    def _extend_best(self, width: int) -> Iterator[int]:
        """Search on from the end of the best line, for as long as that gains points.

        On a large board, a sweep from the start can't afford the quiet swaps that its last chains need.
        """
        while self._best is not self._extended and self._best.tiles and not self._score_is_proved:
            self._extended = end = self._best
            depth = self._swaps_left - end.length
            yield from self._beam.sweep(width + _EXTRA_WIDTH, depth, to_clear=False, quiet=True, start=end)

    @property
    def _depth_to_clear(self) -> int:
        """The greatest length at which a clearing line would be an improvement."""
        return self._swaps_left if self._shortest is None else self._shortest - 1

    @property
    def _is_proved(self) -> bool:
        if self._goal == "clear" and self._shortest is not None:
            return self._shortest_is_proved
        return self._score_is_proved

    def _record_line(self, node: SwapNode) -> None:
        """Record a line if it is the shortest that clears, or the best for the goal."""
        self._most_points = max(self._most_points, node.points)
        if not node.tiles and node.length <= self._depth_to_clear:
            self._shortest = node.length
            if self._goal == "clear":
                self._best = node
        wants_points = self._goal == "score" or self._shortest is None
        if wants_points and (node.points, -node.length) > (self._best.points, -self._best.length):
            self._best = node
