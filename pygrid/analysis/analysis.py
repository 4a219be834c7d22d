"""One puzzle's analysis. Every question is put to the same book of lines, so the answers agree."""

from __future__ import annotations

from collections.abc import Iterable

from pygrid.analysis import hints, verdicts
from pygrid.analysis.answers import Goals, Hint, Par, Task, Verdict
from pygrid.analysis.book import BookEntry, LineBook
from pygrid.analysis.coach import coach_for
from pygrid.analysis.goals import Targets, find_targets
from pygrid.analysis.hints import AdvisedLine
from pygrid.analysis.planner import Planner
from pygrid.analysis.review import Reviewer, Reviewing
from pygrid.analysis.stored import AnalysisState, StoredAnalysis, read_stored, write_stored
from pygrid.deal.levels import level_of
from pygrid.errors import IllegalMoveError, PygridError
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move
from pygrid.play import Game, play_on_copy
from pygrid.words import _

MOST_POSITIONS = 20_000  # in the book; beyond that it keeps only what would be stored
_MOST_ADVISED_LINES = 4


class Analysis:
    """Questions may be interleaved, or dropped half-way. One that has been answered needs no more search."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._start, self._book = Game(puzzle), LineBook()
        self._planner = Planner(coach_for(puzzle.rules)) if puzzle.rules.refills_from else None
        self._solution: BookEntry | None = None
        self._advised_lines: list[AdvisedLine] = []  # the latest last
        self._targets: Targets | None = None
        # Every question that needs par takes this one search further.
        self._target_search = find_targets(self._start, self._planner)

    @classmethod
    def opened(cls, puzzle: Puzzle, stored: object = None, solution: Iterable[Move] = ()) -> Task[Analysis]:
        """It knows what was stored, unless that is damaged or outdated, and any dealer's solution."""
        analysis = cls(puzzle)
        try:
            if contents := read_stored(puzzle, stored):
                yield from analysis._restore(contents)
        except (PygridError, ValueError, TypeError, LookupError):
            analysis = cls(puzzle)
        if moves := tuple(solution):
            solved = yield from play_on_copy(analysis._start, moves)
            if solved.is_cleared():
                yield from analysis._book.learn(solved)
                analysis._solution = BookEntry(solved.moves)
        return analysis

    def stored(self) -> StoredAnalysis:
        """What has been found, for `opened`. Any question may add to it."""
        return write_stored(self.puzzle, self._contents())

    def par(self) -> Task[Par]:
        par, is_proved, _goals = yield from self._known_targets()
        return Par(par.score, par.moves, is_proved)

    def goals(self) -> Task[Goals | None]:
        """Return None where stars go by swaps or hardly anything can score. Par is known afterwards."""
        return (yield from self._known_targets()).goals

    def hint(self, game: Game) -> Task[Hint]:
        """Return a hint. Following hints never lowers the score that they state, which starts at par."""
        if game.is_over():
            raise IllegalMoveError(_("the game is over"))
        if self._planner:
            return (
                yield from hints.hint_for_line(
                    game, (yield from self._planner.plan(game.position)), None, None
                )
            )
        book, advised_lines = (yield from self._open_book()), self._advised_lines.copy()
        if not game.moves or self._targets:
            advised_lines.insert(0, AdvisedLine((yield from self._known_targets()).par, 0))
        advised = next((advised for advised in reversed(advised_lines) if advised.holds_for(game)), None)
        line = yield from hints.line_to_advise(book, game, advised)
        moves = line.rest(game)
        if advised is None or line.moves != advised.ended.moves:
            advised = AdvisedLine((yield from play_on_copy(game, moves)), len(game.moves))
        others = [other for other in self._advised_lines if other != advised]
        self._advised_lines = [*others, advised][-_MOST_ADVISED_LINES:]
        clearable = book.clearable(game) if game.rules.goal == "clear" else None
        return (yield from hints.hint_for_line(game, moves, line, clearable))

    def solution(self, game: Game) -> Task[tuple[int, Game]]:
        """Return how many of the game's moves the coach keeps, and the game that it finishes from there.

        It keeps them all, unless the game is over or only an earlier position is known to be clearable.
        """
        hint = None if game.is_over() else (yield from self.hint(game))
        back_to = None
        if game.rules.pays_to_clear and not (hint and hint.clearable) and not game.is_cleared():
            back_to = (yield from self.latest_clearable(game)).back_to
        if back_to is not None or hint is None:
            game = game.after(back_to or 0)
        if self._planner:
            return len(game.moves), (yield from self._planner.played_out(game))
        line = () if game.is_over() else (yield from self.hint(game)).line
        return len(game.moves), (yield from play_on_copy(game, line))

    def verdict(self, game: Game) -> Task[Verdict]:
        """Whether the board can still be cleared, after one short search, and any known way back."""
        if game.rules.goal == "score":
            raise IllegalMoveError(f"{game.rules.title} has no board to clear")
        book = yield from self._open_book()
        yield from book.judge(game, verdicts.verdict_work(game))
        return (yield from verdicts.known_verdict(book, game))

    def latest_clearable(self, game: Game) -> Task[Verdict]:
        """The verdict, after a search of the earlier positions for a shorter way back."""
        if (verdict := (yield from self.verdict(game))).clearable:
            return verdict
        if (yield from verdicts.search_back(self._book, game)) is None:
            yield from self._known_targets()
        return (yield from verdicts.known_verdict(self._book, game))

    def review(self, game: Game) -> Reviewing:
        """The costliest moves of a game, finished or not. It yields a review whenever it has found more."""
        if self._planner:
            return (yield from self._planner.review(game))
        reviewer = Reviewer((yield from self._open_book()), game)
        yield from reviewer.search()
        yield from self._known_targets()  # par stands beside the review, which must find no less
        return (yield from reviewer.review(is_final=True))

    def _known_targets(self) -> Task[Targets]:
        while self._targets is None:
            try:
                next(self._target_search)
            except StopIteration as done:
                self._targets = done.value
            yield
        par, is_proved, _goals = self._targets
        if (
            not self._planner
            and (entry := BookEntry(par.moves, is_optimal=is_proved)) not in self._book.entries
        ):
            yield from self._book.learn(par, entry)
        return self._targets

    def _open_book(self) -> Task[LineBook]:
        """The book, within its bound, and with par's line if that takes no search."""
        if len(self._book.best) > MOST_POSITIONS and (contents := read_stored(self.puzzle, self.stored())):
            self._book = yield from self._book_of(contents)
        if self._targets or level_of(self.puzzle):
            yield from self._known_targets()
        return self._book

    def _contents(self) -> AnalysisState:
        par = self._targets and BookEntry(self._targets.par.moves, is_optimal=self._targets.is_proved)
        advised_lines = [BookEntry(ended.moves, after) for ended, after in self._advised_lines]
        entries = [entry for entry in self._book.entries if entry not in (par, self._solution)]
        return AnalysisState(
            par, self._targets and self._targets.goals, self._solution, advised_lines, entries
        )

    def _restore(self, contents: AnalysisState) -> Task[None]:
        if contents.par:
            par = yield from play_on_copy(self._start, contents.par.moves)
            self._targets = Targets(par, contents.par.is_optimal, contents.goals)
        for entry in contents.advised_lines:
            self._advised_lines.append(
                AdvisedLine((yield from play_on_copy(self._start, entry.moves)), entry.after)
            )
        self._solution, self._book = contents.solution, (yield from self._book_of(contents))

    def _book_of(self, contents: AnalysisState) -> Task[LineBook]:
        book = LineBook()
        for entry in filter(None, (contents.solution, *contents.entries)):
            yield from book.learn((yield from play_on_copy(self._start, entry.moves)), entry)
        for advised in self._advised_lines:
            yield from book.learn(advised.ended)
        return book
