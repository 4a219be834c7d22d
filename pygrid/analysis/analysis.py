"""`Analysis`, the entry point to the coach. Its methods share one cache of lines, so their answers agree."""

from __future__ import annotations

from collections.abc import Iterable

from pygrid.analysis import hints, lost_clear, verdicts
from pygrid.analysis.answers import Goals, Hint, Par, Task, Verdict
from pygrid.analysis.coach import coach_for
from pygrid.analysis.goals import Targets, find_targets
from pygrid.analysis.hints import AdvisedLine
from pygrid.analysis.line_cache import CacheEntry, LineCache
from pygrid.analysis.planner import Planner
from pygrid.analysis.review import Reviewer, ReviewTask
from pygrid.analysis.stored import AnalysisState, StoredAnalysis, read_stored, write_stored
from pygrid.deal.levels import level_of
from pygrid.errors import IllegalMoveError, PygridError
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move
from pygrid.play import Game, play_on_copy
from pygrid.words import _

MAX_POSITIONS = 20_000  # A larger cache is cut down to the lines that would be stored.
_MAX_ADVISED_LINES = 4


class Analysis:
    """The coach's knowledge of one puzzle.

    Most methods return a `Task`. Tasks may be interleaved, or abandoned before they finish. Repeating a
    finished task needs no new search while its results are still cached.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._start, self._cache = Game(puzzle), LineCache()
        self._planner = Planner(coach_for(puzzle.rules)) if puzzle.rules.refills_from else None
        self._solution: CacheEntry | None = None
        self._advised_lines: list[AdvisedLine] = []  # oldest first
        self._targets: Targets | None = None
        self._early_goals: tuple[int, ...] = ()
        # All tasks that need par share this search, so an abandoned task loses no progress.
        self._target_search = find_targets(self._start, self._planner)

    @classmethod
    def opened(cls, puzzle: Puzzle, stored: object = None, solution: Iterable[Move] = ()) -> Task[Analysis]:
        """Return an analysis restored from `stored`, which is a value that the method `stored` returned.

        A damaged or outdated value is ignored. `solution` is the dealer's line, which is cached if it clears
        the board.
        """
        analysis = cls(puzzle)
        try:
            if state := read_stored(puzzle, stored):
                yield from analysis._restore(state)
        except (PygridError, ValueError, TypeError, LookupError):
            analysis = cls(puzzle)
        if moves := tuple(solution):
            solved = yield from play_on_copy(analysis._start, moves)
            if solved.is_cleared():
                yield from analysis._cache.add(solved)
                analysis._solution = CacheEntry(solved.moves)
        return analysis

    def stored(self) -> StoredAnalysis:
        """Return the results so far as a JSON value, which `opened` can restore."""
        return write_stored(self.puzzle, self._state())

    def par(self) -> Task[Par]:
        """Return the puzzle's par score and a line that reaches it."""
        par, is_proved, _goals = yield from self._ensure_targets()
        return Par(par.score, par.moves, is_proved)

    def goals(self) -> Task[Goals | None]:
        """Return the scores that earn one, two and three stars. This also computes par.

        Return None if stars depend on the number of swaps, or if par is too low for three goals.
        """
        return (yield from self._ensure_targets()).goals

    def early_goals(self) -> Task[tuple[int, ...]]:
        """Return the first goals as soon as they are certain, or no goals if par has been found by then."""
        while not (self._early_goals or self._targets):
            self._advance_target_search()
            yield
        return () if self._targets else self._early_goals

    def hint(self, game: Game) -> Task[Hint]:
        """Return a hint for the game's next move, or raise IllegalMoveError if the game is over.

        While the player follows hints, the final score that they state never falls. At the start of a game it
        is at least par.
        """
        if game.is_over():
            raise IllegalMoveError(_("the game is over"))
        if self._planner:
            plan = yield from self._planner.plan(game.position)
            return (yield from hints.hint_for_line(game, plan, line=None, clearable=None))
        cache, advised_lines = (yield from self._prepare_cache()), self._advised_lines.copy()
        if not game.moves or self._targets:
            advised_lines.insert(0, AdvisedLine((yield from self._ensure_targets()).par, 0))
        advised = next((advised for advised in reversed(advised_lines) if advised.applies_to(game)), None)
        line = yield from hints.line_to_advise(cache, game, advised)
        moves = line.moves_from(game)
        if advised is None or line.moves != advised.final_game.moves:
            advised = AdvisedLine((yield from play_on_copy(game, moves)), len(game.moves))
        self.advise(advised)
        clearable = cache.clearable(game) if game.rules.goal == "clear" else None
        return (yield from hints.hint_for_line(game, moves, line, clearable))

    def advise(self, line: AdvisedLine) -> None:
        """Note a line that the player has been shown. Hints follow it, unless they know a better line."""
        others = [other for other in self._advised_lines if other != line]
        self._advised_lines = [*others, line][-_MAX_ADVISED_LINES:]

    def solution(self, game: Game) -> Task[tuple[int, Game]]:
        """Return how many of the player's moves the coach keeps, and the game that it finishes from there.

        The coach keeps every move, unless the game is over, or clearing pays and only an earlier position is
        known to be clearable.
        """
        hint = None if game.is_over() else (yield from self.hint(game))
        back_to = None
        if game.rules.pays_to_clear and not (hint and hint.clearable) and not game.is_cleared():
            back_to = (yield from self.latest_clearable(game)).back_to
        if back_to is not None or hint is None:
            game = game.after(back_to or 0)
        if self._planner:
            return len(game.moves), (yield from self._planner.play_to_end(game))
        line = () if game.is_over() else (yield from self.hint(game)).line
        return len(game.moves), (yield from play_on_copy(game, line))

    def verdict(self, game: Game) -> Task[Verdict]:
        """Return whether the board can still be cleared, after at most one short search."""
        if game.rules.goal == "score":
            raise IllegalMoveError(f"{game.rules.title} has no board to clear")
        cache = yield from self._prepare_cache()
        yield from cache.search_clearable(game, verdicts.verdict_work(game))
        return (yield from verdicts.cached_verdict(cache, game))

    def latest_clearable(self, game: Game) -> Task[Verdict]:
        """Return the verdict, after also searching for the latest position that could be cleared."""
        if (verdict := (yield from self.verdict(game))).clearable:
            return verdict
        if (yield from lost_clear.find_lost_clear(self._cache, game, lost_clear.RESULT_WORK)) is None:
            yield from self._ensure_targets()  # Par's line may clear.
            yield from lost_clear.find_lost_clear(self._cache, game, lost_clear.RESULT_WORK)
        return (yield from verdicts.cached_verdict(self._cache, game))

    def review(self, game: Game) -> ReviewTask:
        """Return the mistakes of a game, finished or not, and yield partial reviews on the way."""
        if self._planner:
            return (yield from self._planner.review(game))
        reviewer = Reviewer((yield from self._prepare_cache()), game)
        yield from reviewer.search_for_lost_clear(work=0)
        yield from reviewer.search_for_lost_clear(lost_clear.RESULT_WORK)
        # Par is shown beside the review, so the review's best score must be at least par.
        yield from self._ensure_targets()
        yield from reviewer.search_for_lost_clear(lost_clear.REVIEW_WORK)
        yield from reviewer.search_for_losses(lost_clear.REVIEW_WORK)
        return (yield from reviewer.review(is_final=True))

    def _ensure_targets(self) -> Task[Targets]:
        """Return par and the goals. Finish their search if necessary, and cache par's line."""
        while self._targets is None:
            self._advance_target_search()
            yield
        par, is_proved, _goals = self._targets
        entry = CacheEntry(par.moves, is_settled=is_proved)
        if not self._planner and entry not in self._cache.entries:
            yield from self._cache.add(par, entry)
        return self._targets

    def _advance_target_search(self) -> None:
        try:
            goals = next(self._target_search)
            self._early_goals = goals or self._early_goals
        except StopIteration as done:
            self._targets = done.value

    def _prepare_cache(self) -> Task[LineCache]:
        """Return the cache, after shrinking it if it is too large, and adding par's line if that is known."""
        if len(self._cache.best) > MAX_POSITIONS and (state := read_stored(self.puzzle, self.stored())):
            self._cache = yield from self._build_cache(state)
        if self._targets or level_of(self.puzzle):
            yield from self._ensure_targets()
        return self._cache

    def _state(self) -> AnalysisState:
        """Return the part of the analysis that is worth storing."""
        par = self._targets and CacheEntry(self._targets.par.moves, is_settled=self._targets.is_proved)
        advised_lines = [CacheEntry(final_game.moves, after) for final_game, after in self._advised_lines]
        entries = [entry for entry in self._cache.entries if entry not in (par, self._solution)]
        return AnalysisState(
            par, self._targets and self._targets.goals, self._solution, advised_lines, entries
        )

    def _restore(self, state: AnalysisState) -> Task[None]:
        """Load a stored state by replaying its lines."""
        if state.par:
            par = yield from play_on_copy(self._start, state.par.moves)
            self._targets = Targets(par, state.par.is_settled, state.goals)
        for entry in state.advised_lines:
            self._advised_lines.append(
                AdvisedLine((yield from play_on_copy(self._start, entry.moves)), entry.after)
            )
        self._solution, self._cache = state.solution, (yield from self._build_cache(state))

    def _build_cache(self, state: AnalysisState) -> Task[LineCache]:
        """Return a new cache that holds a state's lines and the lines that hints have advised."""
        cache = LineCache()
        for entry in filter(None, (state.solution, *state.entries)):
            yield from cache.add((yield from play_on_copy(self._start, entry.moves)), entry)
        for advised in self._advised_lines:
            yield from cache.add(advised.final_game)
        return cache
