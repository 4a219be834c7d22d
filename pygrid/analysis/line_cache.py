"""A cache of the lines that have been found for one puzzle, and of the searches that found them."""

from typing import NamedTuple

from pygrid.analysis.answers import Task
from pygrid.analysis.reasons import lost_by_count
from pygrid.deal.levels import level_of
from pygrid.games.rules import Goal, Move, Position, Rules
from pygrid.play import Game, play_on_copy
from pygrid.search import search
from pygrid.search.results import Budget, SearchResult
from pygrid.stars import stars

_WORK_PER_TILE = 400


def work_for(game: Game, usual: int) -> int:
    """Return a search's budget: the usual amount, or more on a very large board."""
    return max(usual, _WORK_PER_TILE * game.board.remaining)


class ScoredLine(NamedTuple):
    """A line from the start of the puzzle, with its final result."""

    moves: tuple[Move, ...]
    score: int
    cleared: bool
    stars: int  # 0 except on a level, because elsewhere the score alone ranks lines

    @classmethod
    def of(cls, game: Game) -> "ScoredLine":
        return cls(game.moves, game.score, game.is_cleared(), stars(game) if level_of(game.puzzle) else 0)

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        """The key for comparing lines: more stars, then more points, then clearing, then fewer moves."""
        return self.stars, self.score, self.cleared, -len(self.moves)

    def moves_from(self, game: Game) -> tuple[Move, ...]:
        """Return the moves that follow a game's position, which must lie on this line."""
        return self.moves[len(game.moves) :]


def better_line(first: ScoredLine, second: ScoredLine) -> ScoredLine:
    return second if second.rank > first.rank else first


class CacheEntry(NamedTuple):
    """A line, and the search that found it. A line that didn't come from a search has `work` 0."""

    moves: tuple[Move, ...]
    after: int = 0  # how many of the moves were played before the search began
    goal: Goal = "score"
    work: int = 0
    is_settled: bool = False  # True if the search proved that no line is better for its goal
    is_lost: bool = False  # True if the search proved that the board can't be cleared
    spent: int = 0  # how much of the work the search needed


class LineCache:
    """The best known line through each position. Lines are checked by replay, and no search is repeated."""

    def __init__(self) -> None:
        self.entries: dict[CacheEntry, None] = {}  # oldest first
        self.best: dict[Position, ScoredLine] = {}
        self.clearing: dict[Position, ScoredLine] = {}  # the best of the lines that clear
        self._by_search: dict[tuple[Position, Goal, int], tuple[ScoredLine, int]] = {}  # with the work spent
        self._settled: dict[tuple[Position, Goal], ScoredLine] = {}
        self._lost: list[Position] = []

    def add(self, game: Game, entry: CacheEntry | None = None) -> Task[ScoredLine]:
        """Cache a game's moves as a line through each of its positions, and return the line."""
        entry, line, positions = entry or CacheEntry(game.moves), ScoredLine.of(game), game.positions
        # Go backwards, so that a task that runs during a pause finds the rest of any line that it meets.
        for position in reversed(positions):
            for lines in (self.best, self.clearing) if line.cleared else (self.best,):
                if lines.setdefault(position, line).rank < line.rank:
                    lines[position] = line
            yield
        search_start = positions[entry.after]
        self.entries[entry] = None
        self._by_search[search_start, entry.goal, entry.work] = line, entry.spent
        if entry.is_settled:
            self._settled[search_start, entry.goal] = line
        if entry.is_lost:
            self._lost.append(search_start)
        return line

    def search(self, game: Game, goal: Goal, work: int) -> Task[ScoredLine]:
        """Return the line that a search with this budget finds from a game's position, cached if possible."""
        if self.has_searched(game.position, goal, work):
            return self._by_search[game.position, goal, work][0]
        if line := self._settled.get((game.position, goal)):
            return line
        result = yield from run_search(game.rules, game.position, goal, work)
        final_game = yield from play_on_copy(game, result.moves)
        is_lost = result.clearable is False
        entry = CacheEntry(
            final_game.moves, len(game.moves), goal, work, result.settled, is_lost, result.work
        )
        return (yield from self.add(final_game, entry))

    def has_searched(self, position: Position, goal: Goal, work: int) -> bool:
        return (position, goal, work) in self._by_search

    def work_spent(self, position: Position, goal: Goal, work: int) -> int:
        """Return how much of its budget a search needed, or 0 if it was never made."""
        return self._by_search[position, goal, work][1] if self.has_searched(position, goal, work) else 0

    def is_proved(self, position: Position, goal: Goal) -> bool:
        """Return whether the best known line from a position is proved to be the best for the goal."""
        return (position, goal) in self._settled

    def clearable(self, game: Game) -> bool | None:
        """Return whether the board can still be cleared, or None if that is unknown. This never searches."""
        if game.is_cleared() or game.position in self.clearing:
            return True
        positions = game.positions
        was_lost = any(positions[lost.moves_made : lost.moves_made + 1] == [lost] for lost in self._lost)
        return False if was_lost or lost_by_count(game) or game.is_over() else None

    def search_clearable(self, game: Game, work: int) -> Task[bool | None]:
        """Return `clearable(game)`, after searching for a line that clears if the answer is unknown."""
        if self.clearable(game) is None:
            yield from self.search(game, "clear", work)
        return self.clearable(game)

    def latest_clearable(self, game: Game) -> Task[int | None]:
        """Return the number of moves before the latest position that is known to be clearable, if any."""
        for played, position in reversed(list(enumerate(game.positions))):
            if position in self.clearing:
                return played
            yield
        return None


def run_search(
    rules: Rules, position: Position, goal: Goal, work: int, variant: int = 0
) -> Task[SearchResult]:
    """Run the solver until it finishes or has spent `work`, and return its best result."""
    results = search(rules, position, Budget(work=work), goal=goal, variant=variant)
    result = next(results)
    for result in results:  # noqa: B007 (only the last result is needed)
        yield
    return result
