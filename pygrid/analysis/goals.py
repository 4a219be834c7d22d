"""Par and the goals. They owe nothing to hints or to the dealer, so they are the same for everyone."""

from typing import NamedTuple

from pygrid.analysis.answers import Goals, Task
from pygrid.analysis.book import ScoredLine, search_to_budget
from pygrid.analysis.coach import Player, coach_for
from pygrid.analysis.planner import Planner
from pygrid.deal import levels
from pygrid.play import Game, play_on_copy
from pygrid.rng import Stream
from pygrid.stars import MOST_STARS

PAR_WORK = 600_000
_PAR_SEARCHES = 3
_PAR_WORK_PER_TILE = 1000  # a very large board needs more
_CLEAR_WORK_PER_TILE = 2000  # as the dealer spends, so that a random deal's solution is found again

_MOST_GAMES = 40
_FEW_TILES = 36  # par takes only a moment on such a board, and so must its goals
_TILES_PLAYED = 300_000  # by a reference player: the board's tiles, for each move of each game
_REFILLED_TILES_PLAYED = 8000  # in a game that refills, where a move takes longer to choose and to play
_FIRST, _SECOND, _MEDIAN = 35, 85, 50  # the percentiles of its scores
_ROUNDED_FROM = 300  # below it, rounding would make a goal much easier


class Targets(NamedTuple):
    """What a puzzle's games are measured by."""

    par: Game
    is_proved: bool
    goals: Goals | None  # None where stars go by swaps, or par is too low to have three goals under it


def find_targets(start: Game, planner: Planner | None) -> Task[Targets]:
    if level := levels.level_of(start.puzzle):
        # The levels that go by score were solved exactly.
        return Targets((yield from play_on_copy(start, level.solution)), bool(level.goals), level.goals)
    coach = coach_for(start.rules)
    if planner:
        par = yield from planner.played_out(start)
        learnt, _ = yield from _scores(coach.learner(start), start, _REFILLED_TILES_PLAYED)
        picked, _ = yield from _scores(coach.careful_player(start), start, _REFILLED_TILES_PLAYED)
        return Targets(par, False, _goals(_lower(learnt, picked, _MEDIAN, par.score), par.score))
    scores, best = yield from _scores(coach.learner(start), start, _TILES_PLAYED)
    par, is_proved = yield from _par(start, best)
    return Targets(par, is_proved, _goals(_lower(scores, scores, _SECOND, best.score), par.score))


def _scores(player: Player, start: Game, tiles: int) -> Task[tuple[list[int], Game]]:
    """A player's scores above nothing, rising, and its best game. A large board gets fewer games."""
    stream, games = Stream("goals"), list[Game]()
    most = _MOST_GAMES if start.board.remaining > _FEW_TILES else _MOST_GAMES // 2
    while not games or (tiles > 0 and len(games) < most):
        games.append((yield from _played_by(player, start, stream)))
        tiles -= start.board.remaining * len(games[-1].moves)
    return sorted(game.score for game in games if game.score > 0), max(games, key=lambda game: game.score)


def _played_by(player: Player, start: Game, stream: Stream) -> Task[Game]:
    game = start.copy()
    while move := (yield from player(game, stream)):
        yield from game.play_with_pauses(move)
    return game


def _lower(learnt: list[int], careful: list[int], percentile: int, reached: int) -> tuple[int, int] | None:
    """The first two goals, below a score that has been reached. None, if the players scored too little."""
    if not (learnt and careful) or reached < 3:
        return None
    first = _rounded(learnt[len(learnt) * _FIRST // 100])
    second = _rounded(min(careful[len(careful) * percentile // 100], reached - 1))
    second = max(second, min(first + 1, reached - 1))
    return min(first, _rounded(second - 1)), second


def _goals(lower: tuple[int, int] | None, par: int) -> Goals | None:
    """Return three rising scores above zero, if there is room. The third is halfway from second to par."""
    if par < MOST_STARS:
        return None
    first, second = lower or (min(_rounded(par // 3), par - 2), min(_rounded(2 * par // 3), par - 1))
    halfway = (second + par + 1) // 2
    return first, second, _rounded(halfway) if _rounded(halfway) > second else halfway


def _rounded(score: int) -> int:
    return score - score % 10 if score >= _ROUNDED_FROM else score


def _par(start: Game, reference: Game) -> Task[tuple[Game, bool]]:
    """A search for points can miss the clearing bonus. Others then try, and last one that only clears."""
    tiles, best = start.board.remaining, reference
    work = max(PAR_WORK, _PAR_WORK_PER_TILE * tiles)
    for variant in range(_PAR_SEARCHES):
        finding = yield from search_to_budget(start.rules, start.position, "score", work, variant)
        best = _better(best, (yield from play_on_copy(start, finding.moves)))
        if finding.optimal or finding.clearable is not None or not start.rules.pays_to_clear:
            return best, finding.optimal
    finding = yield from search_to_budget(
        start.rules, start.position, "clear", min(work, _CLEAR_WORK_PER_TILE * tiles)
    )
    # Par gives up as much as the bonus for the sake of clearing.
    if finding.cleared and finding.score >= max(reference.score, best.score - start.rules.clearing_bonus):
        return (yield from play_on_copy(start, finding.moves)), False
    return best, False


def _better(one: Game, other: Game) -> Game:
    return max(one, other, key=lambda game: ScoredLine.of(game).merit)
