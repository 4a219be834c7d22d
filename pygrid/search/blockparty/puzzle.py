"""The search for Puzzle mode: ever wider sweeps, until one of them is a proof."""

from collections.abc import Generator, Iterator

from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import MAX_MOVES, Position, Swap
from pygrid.search.blockparty.beam import Beam, Node
from pygrid.search.blockparty.planes import Planes
from pygrid.search.results import Goal, SearchResult

_GROWTH = 3


class PuzzleSearch:
    def __init__(self, rules: BlockParty, position: Position, goal: Goal, variant: int) -> None:
        self._planes = Planes.for_board(rules, position.board)
        self._beam = Beam(self._planes, self._planes.pack(position.board), variant, self._consider)
        self._goal, self._score = goal, position.score
        self._swaps = (MAX_MOVES if rules.swaps is None else rules.swaps) - position.moves_made
        self._needed = self._beam.bounds.needs(self._beam.start.tiles).swaps
        self._best = self._beam.start
        self._spelled: tuple[Node, tuple[Swap, ...]] = self._best, ()
        self._shortest: int | None = None if self._best.tiles else 0  # of the clearing lines found
        self._no_shorter = self._needed > self._depth_to_clear  # proved
        self._no_richer = not self._best.tiles  # proved

    def finding(self, work: int) -> SearchResult:
        best = self._best
        if self._spelled[0] is not best:
            self._spelled = best, best.moves(self._planes)
        clearable = True if self._shortest is not None else False if self._no_shorter else None
        return SearchResult(
            self._spelled[1], self._score + best.points, not best.tiles, clearable, self._is_proved, work
        )

    def steps(self) -> Iterator[int]:
        """Search, yielding the work of each step."""
        width = 1
        while not self._is_proved and width <= self._beam.widest:
            if self._shortest is None:  # so that there is a fair line if none clears
                yield from self._sweep_to_score(max(1, width // 3), quiet=False)
            # A sweep with quiet swaps has many more to try, so it is narrower for the same work.
            yield from self._sweep_to_clear(3 * width, quiet=False)
            yield from self._sweep_to_clear(width, quiet=True)
            if self._goal == "score" or (self._shortest is None and self._no_shorter):
                yield from self._sweep_to_score(3 * width, quiet=False)
                yield from self._sweep_to_score(width, quiet=True)
            width *= _GROWTH

    def _sweep_to_clear(self, width: int, *, quiet: bool) -> Generator[int, None, None]:
        while not self._no_shorter and not (self._goal == "score" and self._shortest is not None):
            depth = self._depth_to_clear
            exhaustive = yield from self._beam.sweep(width, depth, to_clear=True, quiet=quiet)
            self._no_shorter = exhaustive or self._needed > self._depth_to_clear
            if depth == self._depth_to_clear:
                break

    def _sweep_to_score(self, width: int, *, quiet: bool) -> Generator[int, None, None]:
        if not self._is_proved:
            self._no_richer = yield from self._beam.sweep(width, self._swaps, to_clear=False, quiet=quiet)
            if self._shortest is None:
                self._no_shorter |= self._no_richer
            else:
                self._no_shorter |= self._needed >= self._shortest

    @property
    def _depth_to_clear(self) -> int:
        return self._swaps if self._shortest is None else self._shortest - 1

    @property
    def _is_proved(self) -> bool:
        return self._no_shorter if self._goal == "clear" and self._shortest is not None else self._no_richer

    def _consider(self, line: Node) -> None:
        if not line.tiles and line.length <= self._depth_to_clear:
            self._shortest = line.length
            if self._goal == "clear":
                self._best = line
        wants_points = self._goal == "score" or self._shortest is None
        if wants_points and (line.points, -line.length) > (self._best.points, -self._best.length):
            self._best = line
