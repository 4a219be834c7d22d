"""The search for Party, which sees what a player sees: the board, and the next row above it.

It plans on those tiles alone, plays up to the next chain, sees what enters, and plans again.
It never picks among games by how they turned out, since keeping the luckiest would be peeking.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from math import inf
from time import perf_counter

from pygrid.board import Board
from pygrid.games import next_row
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import MAX_MOVES, Move, Position, Swap
from pygrid.search.blockparty.beam import Beam, Node
from pygrid.search.blockparty.planes import Planes
from pygrid.search.pacing import Pacer
from pygrid.search.results import SearchResult

_GLANCE = 60  # the least thought for a move, in passes over the board
_PLAYING = 12  # the work of playing a usual move, for each cell of the board
_REPLAY_MARGIN = 1.25  # in case the machine is busier by then
_FIRST_THOUGHT = 100_000  # a hint shows only the first move, so that is served first


class PartySearch:
    def __init__(self, rules: BlockParty, position: Position, variant: int, pacer: Pacer) -> None:
        self._rules, self._start, self._variant, self._pacer = rules, position, variant, pacer
        self._limit = MAX_MOVES if rules.swaps is None else rules.swaps
        self._moves: list[Move] = []
        self._end = position
        self._glance = _GLANCE * Planes.for_board(rules, position.board).cost
        self._playing = _PLAYING * position.board.width * position.board.height
        self._dearest_move: float = self._playing  # against the clock, a long cascade costs far more

    def finding(self, work: int) -> SearchResult:
        cleared = not self._end.board.remaining
        is_over = self._start.moves_made >= self._limit
        return SearchResult(tuple(self._moves), self._end.score, cleared, cleared or None, is_over, work)

    def steps(self) -> Iterator[int | None]:
        """In a long search, a quick game stands in while the careful one is played."""
        budget, swaps = self._pacer.left(), self._limit - self._start.moves_made
        if budget > max(10 * (reserve := self._reserve(swaps)), _FIRST_THOUGHT):
            yield from self._play_out(first_thought=0)
        spare = max(budget - reserve, budget / 2)
        yield from self._play_out(max(min(spare / 2, _FIRST_THOUGHT), spare / (swaps + 2)))

    def _reserve(self, swaps: int) -> float:
        return swaps * (self._glance + self._dearest_move)

    def _play_out(self, first_thought: float) -> Iterator[int | None]:
        position, moves, thought = self._start, list[Move](), first_thought
        is_only_game, seconds = not self._moves, 0.0
        while plan := (yield from self._plan(position, thought)):
            for move in plan:
                left = self._pacer.left()
                position, seconds = yield from self._play(position, move, seconds)
                moves.append(move)
                if is_only_game:
                    self._moves, self._end = moves, position
                yield self._playing
                if left < inf:
                    self._dearest_move = max(self._dearest_move, left - self._pacer.left())
            if first_thought:  # twice the reserve, in case this machine is a slow one
                swaps = self._limit - position.moves_made
                thought = (self._pacer.left() - 2 * self._reserve(swaps)) / (swaps + 1) * min(len(plan), 2)
        self._moves, self._end = moves, position

    def _play(
        self, position: Position, move: Move, seconds: float
    ) -> Generator[None, None, tuple[Position, float]]:
        """Play a move, and add its time to its game's. As much is kept back, to check that game by replay."""
        resumed = perf_counter()
        for stage in self._rules.stages(position, move):
            position, seconds = stage.position, seconds + perf_counter() - resumed
            self._pacer.seconds_kept = max(self._pacer.seconds_kept, _REPLAY_MARGIN * seconds)
            yield
            resumed = perf_counter()
        return position, seconds

    def _plan(self, position: Position, thought: float) -> Generator[int, None, tuple[Swap, ...]]:
        stop = -inf if thought == inf else self._pacer.left() - thought

        def is_enough(spent: int) -> bool:
            return spent >= self._glance and self._pacer.left() <= stop

        return plan_next_chain(self._rules, position, is_enough, self._variant)


def visible_tiles(rules: BlockParty, position: Position) -> tuple[Planes, int]:
    """The tiles that a player sees. The next row may fall, but until then is in no chain and no swap."""
    board, row = position.board, next_row(rules, position)
    if not row:
        return (planes := Planes.for_board(rules, board)), planes.pack(board)
    # A column that a cascade has drained would hold its next tile too low, so it goes without.
    stacks = zip(board.columns, row, strict=True)
    seen = Board(tuple((*s, tile) if len(s) == board.height else s for s, tile in stacks), board.height + 1)
    planes = Planes.for_board(rules, seen)
    top_row = planes.cells_of((seen.height, column + 1) for column in range(planes.width))
    planes.color_bits &= ~(top_row * planes.in_every_color)
    return planes, planes.pack(seen)


def plan_next_chain(
    rules: BlockParty, position: Position, is_enough: Callable[[int], bool], variant: int = 0
) -> Generator[int, None, tuple[Swap, ...]]:
    """The line that earns most for each swap, as far as its first chain. `is_enough` is told the work."""
    swaps = (MAX_MOVES if rules.swaps is None else rules.swaps) - position.moves_made
    if swaps <= 0:
        return ()
    planes, tiles = visible_tiles(rules, position)
    best, spent = Node(tiles), 0

    def consider(line: Node) -> None:
        nonlocal best
        if line.points * max(best.length, 1) > best.points * line.length:
            best = line

    for work in _sweeps(Beam(planes, tiles, variant, consider), swaps):
        yield work
        if is_enough(spent := spent + work):
            break
    plan = []
    for move in best.moves(planes):
        plan.append(move)
        if planes.chains(tiles := tiles ^ planes.swap(tiles, planes.cells_of(move))):
            break
    return tuple(plan or islice(rules.moves(position), 1))


def _sweeps(beam: Beam, swaps_left: int) -> Iterator[int]:
    yield from beam.sweep(beam.widest, 1, to_clear=False, quiet=False)
    for width, depth in (3, 2), (12, 2), (50, 2), (50, 3), (400, 3):
        if depth <= swaps_left:
            yield from beam.sweep(width, depth, to_clear=False, quiet=True)
