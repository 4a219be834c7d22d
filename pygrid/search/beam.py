"""A beam search for any rules, which it knows only through the `Rules` protocol.

A *level* is the positions that are equally far on, so that like is compared with like. A *sweep* shares an
allowance of work among the levels, and spends each share on that level's most promising positions. One
that never ran short has seen everything, and so is a proof.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator
from operator import itemgetter

from pygrid.games.rules import Move, Position, Rules
from pygrid.search.pacing import Pacer
from pygrid.search.promise import Appraiser
from pygrid.search.results import Budget, Goal, Search, SearchResult

_GROWTH = {"score": 12, "clear": 3}  # of the allowance, from one sweep to the next
_MOST_ALLOWANCE = 20_000_000  # which bounds the memory
_HASTE = {"score": 1.0, "clear": 0.6}  # under 1, work is saved for the last levels, where a board is cleared

Trail = tuple["Trail", Move] | None  # the earlier moves, and the last
Node = tuple[float, Position, Trail]  # its promise first
Levels = defaultdict[int, dict[Hashable, Node]]


def search(
    rules: Rules, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    pacer = Pacer(budget)
    return pacer.run(BeamSearch(rules, position, goal, variant, pacer.left))


class BeamSearch:
    def __init__(
        self, rules: Rules, position: Position, goal: Goal, variant: int, left: Callable[[], float]
    ) -> None:
        self._rules, self._start, self._goal, self._left = rules, position, goal, left
        self._appraiser = Appraiser(rules, position.board, goal, variant)
        self._cost = 20 + position.board.packed.bit_length() // 150  # of trying one move
        self._end, self._moves = position, tuple[Move, ...]()
        self._clearable, self._is_exhausted = not position.board.remaining, False
        # A finding is a whole game, however small the budget.
        self._first_work = sum(self._sweep(lambda _spent: 0))

    def finding(self, work: int) -> SearchResult:
        cleared = not self._end.board.remaining
        is_lost = self._is_exhausted or self._appraiser.is_lost(self._start.board)
        clearable = self._clearable or (False if is_lost else None)
        optimal = cleared if self._goal == "clear" else self._is_exhausted
        return SearchResult(self._moves, self._end.score, cleared, clearable, optimal, work)

    def steps(self) -> Iterator[int]:
        """Ever larger sweeps. The last takes all that is left of the budget."""
        yield (allowance := self._first_work)
        growth = _GROWTH[self._goal]
        while not self._is_settled and allowance < _MOST_ALLOWANCE:
            allowance = min(allowance * growth, _MOST_ALLOWANCE)
            if self._left() < min(allowance * growth // 2, _MOST_ALLOWANCE):
                yield from self._sweep(lambda _spent: self._left() - self._first_work)
                return
            yield from self._sweep(allowance.__sub__)

    @property
    def _is_settled(self) -> bool:
        return self._is_exhausted or (self._goal == "clear" and self._clearable)

    def _sweep(self, left_after: Callable[[int], float]) -> Iterator[int]:
        levels: Levels = defaultdict(dict, {0: {None: (0, self._start, None)}})
        spent, is_whole, haste = 0, True, _HASTE[self._goal]
        while levels and not self._is_settled:
            level = min(levels)
            nodes = sorted(levels.pop(level).values(), key=itemgetter(0), reverse=True)
            share = left_after(spent) * haste / (nodes[0][1].board.remaining + haste)
            work, was_enough = yield from self._expand(nodes, share, level, levels)
            spent, is_whole = spent + work, is_whole and was_enough
        self._is_exhausted = is_whole and not levels

    def _expand(
        self, nodes: list[Node], share: float, level: int, levels: Levels
    ) -> Generator[int, None, tuple[int, bool]]:
        """Try the moves of the best nodes. Gives the work, and whether the share was enough for them all."""
        yield (work := len(nodes))
        for _, position, trail in nodes:
            if work > share and (levels or self._moves) and position is not nodes[0][1]:
                return work, False
            tiles, moves = position.board.remaining, self._appraiser.in_order(position)
            yield (listing := self._cost + len(moves))
            work += listing
            if not moves:
                self._consider(position, trail)
            for move in moves:
                if work > share and (levels or self._moves) and move is not moves[0]:
                    return work, False
                after = self._rules.play(position, move).position
                self._file(after, (trail, move), level + max(1, tiles - after.board.remaining), levels)
                yield self._cost
                work += self._cost
        return work, True

    def _file(self, position: Position, trail: Trail, level: int, levels: Levels) -> None:
        """Put a position in its level, unless it is there already with as many points."""
        if self._goal == "clear" and self._moves and self._appraiser.is_lost(position.board):
            return
        key = position.board, position.drawn, self._rules.swaps and position.moves_made
        twin = levels[level].get(key)
        if not twin or twin[1].score < position.score:
            levels[level][key] = self._appraiser.promise(position), position, trail

    def _consider(self, end: Position, trail: Trail) -> None:
        cleared = not end.board.remaining
        self._clearable |= cleared
        if not self._moves or end.score > self._end.score or (cleared and self._goal == "clear"):
            moves = []
            while trail:
                trail, move = trail
                moves.append(move)
            self._end, self._moves = end, tuple(reversed(moves))
