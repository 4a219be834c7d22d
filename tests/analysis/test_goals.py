from dataclasses import replace

import pytest
from hypothesis import given, settings

from pygrid.analysis import Analysis
from pygrid.analysis.stored import VERSION
from pygrid.board import Board
from pygrid.deal import finish
from pygrid.deal.levels import level, level_count
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.play import Game
from pygrid.stars import stars
from tests.analysis.games import at_random, dealt, endings, game_of, small_games
from tests.games.test_third_game import Skim


def check_goals(puzzle):
    """Check that the goals rise and are at most par, and return the goals and par."""
    analysis = Analysis(puzzle)
    goals, par = finish(analysis.goals()), finish(analysis.par())
    assert par.score == Game(puzzle, par.line).score
    assert goals is None if par.score < 3 else 0 < goals[0] < goals[1] < goals[2] <= par.score
    return goals, par


@settings(max_examples=25)
@given(small_games)
def test_a_small_board_has_rising_goals_and_the_best_score_as_par(game):
    _, par = check_goals(game.puzzle)
    assert (par.score, par.proved) == (max(endings(game.after(0)))[0], True)


def test_the_other_games_have_goals(brief):
    third = Puzzle(Skim(), Board.from_rows(["GRBB", "RRGB", "BGGR"]))
    for puzzle in dealt("blockparty").puzzle, dealt("party", swaps=5).puzzle, third:
        assert check_goals(puzzle)[0][0] > 0


def test_par_and_goals_do_not_depend_on_the_dealer_or_on_earlier_hints(brief):
    puzzle, solution = dealt("samegame", preset="pocket")
    busy = finish(Analysis.opened(puzzle, solution=solution))
    finish(busy.hint(at_random(puzzle, moves=1)))
    assert (finish(busy.goals()), finish(busy.par())) == check_goals(puzzle)


def test_par_clears_where_the_searches_for_points_do_not(monkeypatch):
    monkeypatch.setattr("pygrid.analysis.goals.PAR_WORK", 0)
    monkeypatch.setattr("pygrid.analysis.goals._PAR_WORK_PER_TILE", 100)
    puzzle = dealt("samegame", preset="pocket").puzzle
    assert Game(puzzle, finish(Analysis(puzzle).par()).line).is_cleared()


def test_what_is_stored_is_outdated_when_par_or_the_goals_change():
    """If this fails, raise VERSION along with the figures."""
    goals, par = check_goals(dealt("samegame", "0", preset="pocket").puzzle)
    assert (VERSION, goals, par.score) == (7, (370, 440, 1100), 1776)


@pytest.mark.parametrize(
    ("game", "preset", "count"),
    [("samegame", "pocket", 2), ("samegame", "survival", 3), ("party", "match3", 3)],
)
def test_the_early_goals_come_before_par_and_stay(game, preset, count, brief):
    analysis = Analysis(dealt(game, preset=preset).puzzle)
    early = finish(analysis.early_goals())
    assert finish(analysis.goals())[:count] == early
    assert finish(analysis.early_goals()) == ()


def test_score_attacks_goals_do_not_follow_par(monkeypatch):
    puzzle = dealt("party", swaps=5).puzzle
    goals, par = check_goals(puzzle)
    monkeypatch.setattr("pygrid.analysis.party.PLAN_WORK", 1500)
    weaker_goals, weaker_par = check_goals(puzzle)
    assert (weaker_goals, weaker_par.score != par.score) == (goals, True)


def test_a_level_brings_its_own_goals_and_line(forbid_search):
    forbid_search()
    for game in "samegame", "blockparty":
        known = level(game, level_count(game))
        analysis = Analysis(known.puzzle)
        assert (finish(analysis.goals()), finish(analysis.par()).line) == (known.goals, known.solution)
        assert stars(Game(known.puzzle, known.solution), known.goals) == 3


def test_stars_go_by_the_goals_that_are_given():
    game = game_of("RRRRGB")
    assert stars(game, (-2, -1, 0)) == 0
    game.play((1, 1))
    assert [stars(game, goals) for goals in [(5, 6, 7), (4, 5, 6), (1, 4, 5), (1, 2, 3), None]] == [
        0,
        1,
        2,
        3,
        0,
    ]


def test_a_score_that_leftovers_may_lower_earns_no_star_yet():
    game = Game(replace(game_of("RRRRGG").puzzle, rules=SameGame("literature")), [(1, 1)])
    assert stars(game, (1, 2, 3)) == 0
    game.play((1, 1))
    assert stars(game, (1, 2, 3)) == 3
