"""A beam search for any rules. It plays moves only through the `Rules` protocol.

Positions are grouped into *levels* by how far the game has progressed, so that only similar positions are
compared. A *sweep* is one pass through the levels. It divides an allowance of work among them, and spends
each share on the positions with the best estimates. A sweep that never ran out of work has seen every
position, so its result is proved.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator
from operator import itemgetter

from pygrid.games.rules import Goal, Move, Position, Rules
from pygrid.search.heuristic import Heuristic
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget, Search, SearchResult

_GROWTH = {"score": 12, "clear": 3}  # the factor by which the allowance grows from sweep to sweep
_MAX_ALLOWANCE = 20_000_000  # this limits the memory that a sweep uses
# A rate below 1 saves work for the last levels, which decide whether the board is cleared.
_SPENDING_RATE = {"score": 1.0, "clear": 0.6}

Trail = tuple["Trail", Move] | None  # a linked list: the earlier moves, and the last move
Candidate = tuple[float, Position, Trail]  # an estimate, a position, and the moves that led to it
Levels = defaultdict[int, dict[Hashable, Candidate]]


def search(
    rules: Rules, position: Position, budget: Budget, *, goal: Goal = "score", variant: int = 0
) -> Search:
    """Yield better and better lines from a position, each to the end of the game."""
    pacer = Pacer(budget)
    return pacer.run(GeneralSolver(rules, position, goal, variant, pacer.work_left))


class GeneralSolver:
    def __init__(
        self, rules: Rules, position: Position, goal: Goal, variant: int, work_left: Callable[[], float]
    ) -> None:
        self._rules, self._start, self._goal, self._work_left = rules, position, goal, work_left
        self._heuristic = Heuristic(rules, position.board, goal, variant)
        self._move_cost = 20 + position.board.packed.bit_length() // 150  # the work of trying one move
        self._best_end, self._best_moves = position, tuple[Move, ...]()
        self._clearable, self._is_exhausted = not position.board.remaining, False
        # Play one game at once, so that the result is a complete game even with a budget of zero.
        self._first_work = sum(self._sweep(lambda _spent: 0))

    def result(self, work: int) -> SearchResult:
        cleared = not self._best_end.board.remaining
        is_unclearable = self._is_exhausted or self._heuristic.is_unclearable(self._start.board)
        clearable = self._clearable or (False if is_unclearable else None)
        # A search that aims to clear drops the positions that can't be cleared, whatever they might score.
        optimal = self._is_exhausted and (self._goal == "score" or not self._best_moves)
        settled = cleared if self._goal == "clear" else optimal
        return SearchResult(
            self._best_moves, self._best_end.score, cleared, clearable, optimal, settled, work
        )

    def steps(self) -> Iterator[int]:
        """Run larger and larger sweeps. The last sweep gets the rest of the budget."""
        yield (allowance := self._first_work)
        growth = _GROWTH[self._goal]
        while not self._is_finished and allowance < _MAX_ALLOWANCE:
            allowance = min(allowance * growth, _MAX_ALLOWANCE)
            if self._work_left() < min(allowance * growth // 2, _MAX_ALLOWANCE):
                yield from self._sweep(lambda _spent: self._work_left() - self._first_work)
                return
            yield from self._sweep(allowance.__sub__)

    @property
    def _is_finished(self) -> bool:
        return self._is_exhausted or (self._goal == "clear" and self._clearable)

    def _sweep(self, allowance_after: Callable[[int], float]) -> Iterator[int]:
        """Search every level once, and yield the work of each step.

        `allowance_after(spent)` returns the work that the sweep may still do after it has done `spent`.
        """
        levels: Levels = defaultdict(dict, {0: {None: (0, self._start, None)}})
        spent, is_exhaustive, rate = 0, True, _SPENDING_RATE[self._goal]
        while levels and not self._is_finished:
            level = min(levels)
            candidates = sorted(levels.pop(level).values(), key=itemgetter(0), reverse=True)
            share = allowance_after(spent) * rate / (candidates[0][1].board.remaining + rate)
            work, was_enough = yield from self._expand(candidates, share, level, levels)
            spent, is_exhaustive = spent + work, is_exhaustive and was_enough
        self._is_exhausted = is_exhaustive and not levels

    def _expand(
        self, candidates: list[Candidate], share: float, level: int, levels: Levels
    ) -> Generator[int, None, tuple[int, bool]]:
        """Play the moves of the candidates, best first, until `share` units of work are spent.

        Return the work done, and whether every move was played.
        """
        yield (work := len(candidates))
        for _, position, trail in candidates:
            if work > share and (levels or self._best_moves) and position is not candidates[0][1]:
                return work, False
            tiles, moves = position.board.remaining, self._heuristic.ordered_moves(position)
            yield (listing_cost := self._move_cost + len(moves))
            work += listing_cost
            if not moves:
                self._record_game(position, trail)
            for move in moves:
                if work > share and (levels or self._best_moves) and move is not moves[0]:
                    return work, False
                after = self._rules.play(position, move).position
                self._add_candidate(
                    after, (trail, move), level + max(1, tiles - after.board.remaining), levels
                )
                yield self._move_cost
                work += self._move_cost
        return work, True

    def _add_candidate(self, position: Position, trail: Trail, level: int, levels: Levels) -> None:
        """Add a position to a level, unless the level already has it with at least as many points."""
        if self._goal == "clear" and self._best_moves and self._heuristic.is_unclearable(position.board):
            return
        key = position.board, position.drawn, position.queue, self._rules.swaps and position.moves_made
        duplicate = levels[level].get(key)
        if not duplicate or duplicate[1].score < position.score:
            levels[level][key] = self._heuristic.estimate(position), position, trail

    def _record_game(self, end: Position, trail: Trail) -> None:
        """Record a finished game if it is the best so far for the goal."""
        cleared = not end.board.remaining
        self._clearable |= cleared
        if not self._best_moves or end.score > self._best_end.score or (cleared and self._goal == "clear"):
            moves = []
            while trail:
                trail, move = trail
                moves.append(move)
            self._best_end, self._best_moves = end, tuple(reversed(moves))
