"""The solver for Party. It sees only what a player sees: the board, and the next row above it.

It plans with those tiles alone, plays up to the next chain, sees which tiles enter, and plans again. It never
chooses between games by their final scores, because that would use knowledge of hidden tiles.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from math import inf
from time import perf_counter

from pygrid.board import Board
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import MAX_MOVES, Move, Position, Swap
from pygrid.search.blockparty.beam import SwapBeam, SwapNode
from pygrid.search.blockparty.planes import Planes
from pygrid.search.pacing import Pacer
from pygrid.search.results import SearchResult

_MIN_PLANNING_PASSES = 60  # the least work for planning a move, in passes over the board
_MOVE_WORK_PER_CELL = 12  # the work of playing a typical move, for each cell of the board
_REPLAY_MARGIN = 1.25  # the machine may be busier when the game is replayed
_FIRST_PLAN_WORK = 100_000  # a hint shows only the first move, so the first plan gets extra work


class PartySolver:
    def __init__(self, rules: BlockParty, position: Position, variant: int, pacer: Pacer) -> None:
        self._rules, self._start, self._variant, self._pacer = rules, position, variant, pacer
        self._swap_limit = MAX_MOVES if rules.swaps is None else rules.swaps
        self._moves: list[Move] = []
        self._end = position
        self._min_planning = _MIN_PLANNING_PASSES * Planes.for_board(rules, position.board).cost
        self._move_work = _MOVE_WORK_PER_CELL * position.board.width * position.board.height
        # Under a time limit, a move with a long cascade costs far more than a typical move.
        self._max_move_work: float = self._move_work

    def result(self, work: int) -> SearchResult:
        cleared = not self._end.board.remaining
        is_over = self._start.moves_made >= self._swap_limit
        return SearchResult(
            tuple(self._moves), self._end.score, cleared, cleared or None, is_over, is_over, work
        )

    def steps(self) -> Iterator[int | None]:
        """Play one careful game. With a large budget, play a quick game first for an early result."""
        budget, swaps = self._pacer.work_left(), self._swap_limit - self._start.moves_made
        if budget > max(10 * (needed := self._work_to_finish(swaps)), _FIRST_PLAN_WORK):
            yield from self._play_game(first_allowance=0)
        spare = max(budget - needed, budget / 2)
        yield from self._play_game(max(min(spare / 2, _FIRST_PLAN_WORK), spare / (swaps + 2)))

    def _work_to_finish(self, swaps: int) -> float:
        """Return the work to allow for playing this many swaps with the least planning."""
        return swaps * (self._min_planning + self._max_move_work)

    def _play_game(self, first_allowance: float) -> Iterator[int | None]:
        """Plan and play to the end of the game. With a `first_allowance` of 0, every plan is a quick one."""
        position, moves, allowance = self._start, list[Move](), first_allowance
        is_only_game, seconds = not self._moves, 0.0
        while plan := (yield from self._plan(position, allowance)):
            for move in plan:
                work_left = self._pacer.work_left()
                position, seconds = yield from self._play(position, move, seconds)
                moves.append(move)
                if is_only_game:
                    self._moves, self._end = moves, position
                yield self._move_work
                if work_left < inf:
                    self._max_move_work = max(self._max_move_work, work_left - self._pacer.work_left())
            if first_allowance:  # hold back twice the work to finish, in case this machine is slow
                swaps = self._swap_limit - position.moves_made
                spare = self._pacer.work_left() - 2 * self._work_to_finish(swaps)
                allowance = spare / (swaps + 1) * min(len(plan), 2)
        self._moves, self._end = moves, position

    def _play(
        self, position: Position, move: Move, seconds: float
    ) -> Generator[None, None, tuple[Position, float]]:
        """Play a move, and pause after each wave. Return the new position, and `seconds` plus the time taken.

        The caller of the search checks the game by replaying it, so that much time is set aside from the
        budget.
        """
        resumed = perf_counter()
        for stage in self._rules.stages(position, move):
            position, seconds = stage.position, seconds + perf_counter() - resumed
            self._pacer.seconds_set_aside = max(self._pacer.seconds_set_aside, _REPLAY_MARGIN * seconds)
            yield
            resumed = perf_counter()
        return position, seconds

    def _plan(self, position: Position, allowance: float) -> Generator[int, None, tuple[Swap, ...]]:
        stop = -inf if allowance == inf else self._pacer.work_left() - allowance

        def should_stop(spent: int) -> bool:
            return spent >= self._min_planning and self._pacer.work_left() <= stop

        return plan_next_chain(self._rules, position, should_stop, self._variant)


def visible_tiles(rules: BlockParty, position: Position) -> tuple[Planes, int]:
    """Return the layout and the tiles of what a player sees: the board, with the next row on top.

    Tiles of the next row can fall into the board. Until they do, they can't be swapped or be part of a chain.
    """
    board, row = position.board, rules.upcoming(position)
    if not row:
        return (planes := Planes.for_board(rules, board)), planes.pack(board)
    # A column that is not full gets no tile from the next row, because that tile would lie too low.
    columns = tuple(
        (*column, tile) if len(column) == board.height else column
        for column, tile in zip(board.columns, row, strict=True)
    )
    seen = Board(columns, board.height + 1)
    planes = Planes.for_board(rules, seen)
    top_row = planes.cells_of((seen.height, column + 1) for column in range(planes.width))
    planes.color_bits &= ~(top_row * planes.in_every_color)
    return planes, planes.pack(seen)


def plan_next_chain(
    rules: BlockParty, position: Position, should_stop: Callable[[int], bool], variant: int = 0
) -> Generator[int, None, tuple[Swap, ...]]:
    """Find the line with the most points per swap, and return its moves up to the first chain.

    Yield the work of each step, and stop when `should_stop(total_work)` is true. If no line scores, return
    any legal move. If the game is over, return no moves.
    """
    swaps = (MAX_MOVES if rules.swaps is None else rules.swaps) - position.moves_made
    if swaps <= 0:
        return ()
    planes, tiles = visible_tiles(rules, position)
    best, spent = SwapNode(tiles), 0

    def record_line(node: SwapNode) -> None:
        nonlocal best
        if node.points * max(best.length, 1) > best.points * node.length:
            best = node

    for work in _sweeps(SwapBeam(planes, tiles, variant, record_line), swaps):
        yield work
        if should_stop(spent := spent + work):
            break
    plan = []
    for move in best.moves(planes):
        plan.append(move)
        if planes.chains(tiles := tiles ^ planes.swap(tiles, planes.cells_of(move))):
            break
    return tuple(plan or islice(rules.moves(position), 1))


def _sweeps(beam: SwapBeam, swaps_left: int) -> Iterator[int]:
    """Run wider and deeper sweeps, and yield the work of each step."""
    yield from beam.sweep(beam.max_width, 1, to_clear=False, quiet=False)
    for width, depth in (3, 2), (12, 2), (50, 2), (50, 3), (400, 3):
        if depth <= swaps_left:
            yield from beam.sweep(width, depth, to_clear=False, quiet=True)
