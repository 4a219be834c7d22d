"""The best game so far, and what has been proved about it."""

from collections import Counter

from pygrid.board import Cell
from pygrid.games.rules import Position
from pygrid.games.samegame import SameGame
from pygrid.search.results import Goal, SearchResult
from pygrid.search.samegame.strip import KEPT, Strip, cell_at, count_tiles, hasty_game

# The place of each move so far, as a character. Its slices name ancestors, and the collector ignores it.
Trail = str


class Best:
    def __init__(self, rules: SameGame, position: Position, goal: Goal, stride: int) -> None:
        self._rules, self._goal, self._stride = rules, goal, stride
        self.for_points = goal == "score" and rules.rewards_size
        counts = position.board.color_counts().values()
        self.points = [0, 0, *map(rules.points, range(2, max(counts, default=0) + 1))]
        self.bonus = rules.closing_points(())
        self._ceiling = position.score + sum(self.points[count] for count in counts)
        self._exhausted = False
        self.clearable: bool | None = False if 1 in counts else None
        self.trail: Trail = ""
        self._moves: tuple[Cell, ...] = ()
        self.score, self.cleared = position.score, not counts
        self._found = False

    def consider(self, strip: Strip, score: int, trail: Trail) -> None:
        """Take note of a finished game."""
        counts = Counter(strip.replace(b"\0", b"")).values()
        score += self._rules.closing_points(counts)
        if not counts:
            self.clearable = True
        if not self._found or score > self.score or (self._goal == "clear" and not counts):
            self.score, self.cleared, self._found = score, not counts, True
            self.trail, self._moves = trail, tuple(cell_at(ord(place), self._stride) for place in trail)

    def finish_hastily(self, strip: Strip, score: int, trail: Trail) -> int:
        """Take note of a game that goes on from a board with no thought. Gives the work."""
        work = 5 * count_tiles(strip)
        for place, size, after in hasty_game(strip, self._stride, KEPT if self.for_points else 0):
            strip, score, trail = after, score + self.points[size], trail + chr(place)
        if trail:
            self.consider(strip, score, trail)
        else:
            self._note_game_over()
        return work

    def _note_game_over(self) -> None:
        """There is no move, and the position's score has its closing points already."""
        self.clearable = self.cleared
        self.exhaust()

    def matters(self, ceiling: int, doomed: bool) -> bool:
        """Whether a board might beat the best game, or show that the position can be cleared."""
        if doomed:
            return self._goal == "score" and ceiling > self.score
        return self.clearable is None or ceiling + self.bonus > self.score

    def exhaust(self) -> None:
        """Every board that matters has been searched."""
        self._exhausted = True
        self.clearable = bool(self.clearable)

    @property
    def settled(self) -> bool:
        if self._goal == "clear":
            return self.clearable is not None
        return self._exhausted or not self.matters(self._ceiling, self.clearable is False)

    def result(self, work: int) -> SearchResult:
        optimal = self.cleared if self._goal == "clear" else self.settled
        return SearchResult(self._moves, self.score, self.cleared, self.clearable, optimal, work)
