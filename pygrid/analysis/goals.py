"""Par and the star goals. They depend only on the puzzle, so all players of one release share them.

A later release may find another par, and so set other goals. That is why an attempt stores its own goals.

The goals come from the games of a seeded *reference player* on that very board, so each can be reached. The
game's `Coach` supplies that player. The first two goals are percentiles of its scores. The third is halfway
from the second to par, or another percentile if the board refills. Levels bring their own goals.
"""

from collections.abc import Generator
from math import ceil
from typing import NamedTuple

from pygrid.analysis.answers import Goals, Task
from pygrid.analysis.coach import Player, coach_for
from pygrid.analysis.line_cache import ScoredLine, run_search
from pygrid.analysis.planner import Planner
from pygrid.deal import levels
from pygrid.play import Game, play_on_copy
from pygrid.rng import Stream
from pygrid.stars import MOST_STARS

PAR_WORK = 600_000
_PAR_SEARCHES = 3
_PAR_WORK_PER_TILE = 1000  # a very large board needs more
_CLEAR_WORK_PER_TILE = 2000  # the dealer's budget, so that a random deal's solution is found again

_MAX_GAMES = 40
_SMALL_BOARD_TILES = 36  # Par is quick to find on a small board, so fewer games are played for its goals.
_ONE_STAR_PERCENTILE = 35
_TWO_STAR_PERCENTILE = 85
_MIN_GOAL_GROWTH = 1.15  # A large board has time for so few games that their percentiles may be equal.
_ROUNDED_FROM = 300  # Rounding a smaller goal would make it much easier.


class Targets(NamedTuple):
    """Par and the star goals of one puzzle."""

    par: Game
    is_proved: bool
    goals: Goals | None  # None if stars depend on the number of swaps, or if par is too low


def find_targets(start: Game, planner: Planner | None) -> Generator[tuple[int, ...] | None, None, Targets]:
    """Compute par and the goals, or look them up for a level. Only a game that refills has a `planner`.

    Par takes most of the time, so the goals that it can't change are yielded as soon as they are known.
    """
    if level := levels.level_of(start.puzzle):
        # The levels that have score goals were solved exactly.
        return Targets((yield from play_on_copy(start, level.solution)), bool(level.goals), level.goals)
    coach = coach_for(start.rules)
    scores, best = yield from _sample_scores(coach.beginner(start), start, coach.tile_budget)
    if planner is None:
        yield (first_two := _first_two_goals(scores, best.score))
        par, is_proved = yield from _find_par(start, best)
        return Targets(par, is_proved, _three_goals(first_two, par.score))
    goals, par = _percentile_goals(scores, coach.percentiles()), start
    if goals and not start.rules.score_may_fall:
        par = yield from planner.play_to_end(start, enough=goals[-1])
        yield goals if par.score >= goals[-1] else None
    par = yield from planner.play_to_end(par)
    if goals and goals[1] < par.score:
        return Targets(par, False, (goals[0], goals[1], min(goals[2], par.score)))
    return Targets(par, False, _three_goals(None, par.score))


def _sample_scores(player: Player, start: Game, tile_budget: int) -> Task[tuple[list[int], Game]]:
    """Let a reference player play several games. Return its positive scores, sorted, and its best game."""
    stream, games = Stream("goals"), list[Game]()
    max_games = _MAX_GAMES if start.board.remaining > _SMALL_BOARD_TILES else _MAX_GAMES // 2
    while not games or (tile_budget > 0 and len(games) < max_games):
        games.append((yield from _play_game(player, start, stream)))
        tile_budget -= start.board.remaining * len(games[-1].moves)
    return sorted(game.score for game in games if game.score > 0), max(games, key=lambda game: game.score)


def _play_game(player: Player, start: Game, stream: Stream) -> Task[Game]:
    """Return the game that a reference player plays from `start`."""
    game = start.copy()
    while move := (yield from player(game, stream)):
        yield from game.play_with_pauses(move)
    return game


def _percentile(scores: list[int], percent: int) -> int:
    """Return a percentile of sorted scores."""
    return scores[len(scores) * percent // 100]


def _percentile_goals(scores: list[int], percentiles: tuple[int, int, int]) -> Goals | None:
    """Return the goals that the reference player's sorted scores set, or None if it never scored.

    This is for a game that refills. Its par follows cascades that no person foresees, so par sets no goal.
    """
    if not scores:
        return None
    goals = [0]
    for percent in percentiles:
        goals.append(_round_down(max(_percentile(scores, percent), ceil(goals[-1] * _MIN_GOAL_GROWTH))))
    _zero, first, second, third = goals
    return first, second, third


def _first_two_goals(scores: list[int], reached: int) -> tuple[int, int] | None:
    """Return the goals for one and two stars, or None if the reference player scored too little.

    `scores` must be sorted. Both goals are below `reached`, a score that some game has achieved.
    """
    if not scores or reached < 3:
        return None
    first = _round_down(_percentile(scores, _ONE_STAR_PERCENTILE))
    second = _round_down(min(_percentile(scores, _TWO_STAR_PERCENTILE), reached - 1))
    second = max(second, min(first + 1, reached - 1))
    return min(first, _round_down(second - 1)), second


def _three_goals(first_two: tuple[int, int] | None, par: int) -> Goals | None:
    """Return three rising, positive goals, or None if par is too low for that.

    The first two default to a third and two thirds of par. The third is halfway from the second to par.
    """
    if par < MOST_STARS:
        return None
    first, second = first_two or (
        min(_round_down(par // 3), par - 2),
        min(_round_down(2 * par // 3), par - 1),
    )
    halfway = (second + par + 1) // 2
    return first, second, _round_down(halfway) if _round_down(halfway) > second else halfway


def _round_down(score: int) -> int:
    """Round a large score down to a multiple of ten."""
    return score - score % 10 if score >= _ROUNDED_FROM else score


def _find_par(start: Game, reference: Game) -> Task[tuple[Game, bool]]:
    """Return the game that sets par, and whether its score is proved to be the highest.

    A search for points can miss the clearing bonus. In that case other variants of the search are tried, and
    finally a search that only tries to clear. Par is never below `reference`, the best game of a reference
    player.
    """
    tiles, best = start.board.remaining, reference
    work = max(PAR_WORK, _PAR_WORK_PER_TILE * tiles)
    for variant in range(_PAR_SEARCHES):
        result = yield from run_search(start.rules, start.position, "score", work, variant)
        best = _better_game(best, (yield from play_on_copy(start, result.moves)))
        if result.optimal or result.clearable is not None or not start.rules.pays_to_clear:
            return best, result.optimal
    result = yield from run_search(
        start.rules, start.position, "clear", min(work, _CLEAR_WORK_PER_TILE * tiles)
    )
    # Prefer a line that clears, even if it scores less by up to the clearing bonus.
    if result.cleared and result.score >= max(reference.score, best.score - start.rules.clearing_bonus):
        return (yield from play_on_copy(start, result.moves)), False
    return best, False


def _better_game(first: Game, second: Game) -> Game:
    return max(first, second, key=lambda game: ScoredLine.of(game).rank)
