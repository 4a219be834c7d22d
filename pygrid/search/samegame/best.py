"""The best game that a search has found so far, and what the search has proved."""

from collections import Counter

from pygrid.board import Cell
from pygrid.games.rules import Goal, Position
from pygrid.games.samegame import SameGame
from pygrid.search.results import SearchResult
from pygrid.search.samegame.strip import RESERVED, Strip, cell_at, count_tiles, quick_game

# The moves of a line, with one character for the place of each move. A prefix identifies an ancestor, and the
# garbage collector doesn't track strings.
Trail = str


class BestGame:
    def __init__(self, rules: SameGame, position: Position, goal: Goal, stride: int) -> None:
        self._rules, self._goal, self._stride = rules, goal, stride
        self.for_points = goal == "score" and rules.rewards_size
        counts = position.board.color_counts().values()
        # `points[size]` is the score for a group of that size.
        self.points = [0, 0, *map(rules.points, range(2, max(counts, default=0) + 1))]
        self.bonus = rules.closing_points(())  # the points for clearing the board
        self._ceiling = position.score + sum(self.points[count] for count in counts)
        self._exhausted = False
        self.clearable: bool | None = False if 1 in counts else None
        self.trail: Trail = ""
        self._moves: tuple[Cell, ...] = ()
        self.score, self.cleared = position.score, not counts
        self._has_game = False

    def record(self, strip: Strip, score: int, trail: Trail) -> None:
        """Record a finished game if it is the best so far. `score` doesn't include the closing points."""
        counts = Counter(strip.replace(b"\0", b"")).values()
        score += self._rules.closing_points(counts)
        if not counts:
            self.clearable = True
        if not self._has_game or score > self.score or (self._goal == "clear" and not counts):
            self.score, self.cleared, self._has_game = score, not counts, True
            self.trail, self._moves = trail, tuple(cell_at(ord(place), self._stride) for place in trail)

    def finish_quickly(self, strip: Strip, score: int, trail: Trail) -> int:
        """Finish a game from this board without searching, and record it. Return the work done."""
        work = 5 * count_tiles(strip)
        for place, size, after in quick_game(strip, self._stride, RESERVED if self.for_points else 0):
            strip, score, trail = after, score + self.points[size], trail + chr(place)
        if trail:
            self.record(strip, score, trail)
        else:
            self._record_game_over()
        return work

    def _record_game_over(self) -> None:
        """Record that the starting position has no move. Its score already includes the closing points."""
        self.clearable = self.cleared
        self.mark_exhausted()

    def is_worth_searching(self, ceiling: int, unclearable: bool) -> bool:
        """Return whether a board could beat the best game, or prove that the position can be cleared.

        `ceiling` is an upper bound on the board's final score, without the bonus for clearing.
        """
        if unclearable:
            return self._goal == "score" and ceiling > self.score
        return self.clearable is None or ceiling + self.bonus > self.score

    def mark_exhausted(self) -> None:
        """Record that every board that was worth searching has been searched."""
        self._exhausted = True
        self.clearable = bool(self.clearable)

    @property
    def is_finished(self) -> bool:
        """Whether more searching can't improve the result."""
        if self._goal == "clear":
            return self.clearable is not None
        return self._exhausted or not self.is_worth_searching(self._ceiling, self.clearable is False)

    def result(self, work: int) -> SearchResult:
        if self._goal == "clear":
            optimal, settled = not self._moves or self.score >= self._ceiling + self.bonus, self.cleared
        else:
            optimal = settled = self.is_finished
        return SearchResult(self._moves, self.score, self.cleared, self.clearable, optimal, settled, work)
