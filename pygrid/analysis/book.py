"""Every line that has been found for one puzzle, looked up by position, and the searches that found them."""

from typing import NamedTuple

from pygrid.analysis.answers import Task
from pygrid.analysis.reasons import lost_by_count
from pygrid.deal.levels import level_of
from pygrid.games.rules import Goal, Move, Position, Rules
from pygrid.play import Game, play_on_copy
from pygrid.search import search
from pygrid.search.results import Budget, SearchResult
from pygrid.stars import stars


class ScoredLine(NamedTuple):
    """A game from the start to where it has nothing more to gain."""

    moves: tuple[Move, ...]
    score: int
    cleared: bool
    stars: int  # on a level; elsewhere 0, as the score decides

    @classmethod
    def of(cls, game: Game) -> "ScoredLine":
        return cls(game.moves, game.score, game.is_cleared(), stars(game) if level_of(game.puzzle) else 0)

    @property
    def merit(self) -> tuple[int, int, bool, int]:
        return self.stars, self.score, self.cleared, -len(self.moves)

    def rest(self, game: Game) -> tuple[Move, ...]:
        """Its moves from a game's position, which it passes through."""
        return self.moves[len(game.moves) :]


class BookEntry(NamedTuple):
    """A line, and the search that found it. One that was given, not found, took no work."""

    moves: tuple[Move, ...]
    after: int = 0  # the search began after so many of the moves
    goal: Goal = "score"
    work: int = 0
    is_optimal: bool = False
    is_lost: bool = False  # proved: nothing clears the board from there


class LineBook:
    """Each line is checked by replay on its way in, and no search is made twice."""

    def __init__(self) -> None:
        self.entries: dict[BookEntry, None] = {}  # oldest first
        self.best: dict[Position, ScoredLine] = {}
        self.clearing: dict[Position, ScoredLine] = {}  # the best of the lines that clear
        self._found: dict[tuple[Position, Goal, int], ScoredLine] = {}
        self._optimal: dict[tuple[Position, Goal], ScoredLine] = {}
        self._lost: list[Position] = []

    def learn(self, game: Game, entry: BookEntry | None = None) -> Task[ScoredLine]:
        """Remember a game as a line from each of its positions."""
        entry, line, positions = entry or BookEntry(game.moves), ScoredLine.of(game), game.positions
        # From the end, so that a question asked meanwhile never meets a line that it can't follow.
        for position in reversed(positions):
            for lines in (self.best, self.clearing) if line.cleared else (self.best,):
                if lines.setdefault(position, line).merit < line.merit:
                    lines[position] = line
            yield
        searched = positions[entry.after]
        self.entries[entry] = None
        self._found[searched, entry.goal, entry.work] = line
        if entry.is_optimal:
            self._optimal[searched, entry.goal] = line
        if entry.is_lost:
            self._lost.append(searched)
        return line

    def search(self, game: Game, goal: Goal, work: int) -> Task[ScoredLine]:
        """The line that so much work finds from a game's position."""
        if line := self._found.get((game.position, goal, work)) or self._optimal.get((game.position, goal)):
            return line
        finding = yield from search_to_budget(game.rules, game.position, goal, work)
        ended = yield from play_on_copy(game, finding.moves)
        entry = BookEntry(
            ended.moves, len(game.moves), goal, work, finding.optimal, finding.clearable is False
        )
        return (yield from self.learn(ended, entry))

    def is_proved(self, position: Position) -> bool:
        """Whether no line from a position scores more than the best that is known."""
        return (position, "score") in self._optimal

    def clearable(self, game: Game) -> bool | None:
        """Whether the board can still be cleared, as far as is known. False is always proved."""
        if game.is_cleared() or game.position in self.clearing:
            return True
        positions = game.positions
        was_lost = any(positions[lost.moves_made : lost.moves_made + 1] == [lost] for lost in self._lost)
        return False if was_lost or lost_by_count(game) or game.is_over() else None

    def judge(self, game: Game, work: int) -> Task[bool | None]:
        """Search for a way to clear the board, unless the answer is known."""
        if self.clearable(game) is None:
            yield from self.search(game, "clear", work)
        return self.clearable(game)

    def latest_clearable(self, game: Game) -> Task[int | None]:
        """The most moves of a game after which a line is known to clear the board."""
        for played, position in reversed(list(enumerate(game.positions))):
            if position in self.clearing:
                return played
            yield
        return None


def search_to_budget(
    rules: Rules, position: Position, goal: Goal, work: int, variant: int = 0
) -> Task[SearchResult]:
    findings = search(rules, position, Budget(work=work), goal=goal, variant=variant)
    finding = next(findings)
    for finding in findings:  # noqa: B007 (the last is the answer)
        yield
    return finding
