from dataclasses import replace

import pytest

from pygrid.deal import GRADES, blockparty_levels, finish
from pygrid.deal.blockparty import grade_of
from pygrid.deal.difficulty import difficulty
from pygrid.deal.levels import level, level_count
from pygrid.errors import MalformedError
from pygrid.play import Game
from pygrid.search import search
from pygrid.search.results import Budget
from pygrid.stars import stars
from tests.deal.checks import assert_clears, greed_clears, grid_of

LEVEL_COUNT = level_count("blockparty")
NUMBERS = range(1, LEVEL_COUNT + 1)
LEVELS = [level("blockparty", number) for number in NUMBERS]
BITS = [bits for bits, _ in blockparty_levels.LEVELS]


@pytest.mark.parametrize("number", NUMBERS)
def test_the_solution_and_the_hints_both_earn_three_stars(number):
    puzzle, solution, *_ = level("blockparty", number)
    assert (puzzle.level, puzzle.board.width <= 7) == (number, True)
    assert_clears(level("blockparty", number))
    assert stars(Game(puzzle, solution)) == 3
    results = search(puzzle.rules, Game(puzzle).position, Budget(work=200_000), goal="clear")
    assert any(result.cleared and len(result.moves) == len(solution) for result in results)


def test_levels_rise_through_every_grade():
    assert LEVEL_COUNT >= 60
    assert len({each.puzzle.board for each in LEVELS}) == LEVEL_COUNT
    assert sorted(BITS) == BITS
    assert [each.puzzle.grade for each in LEVELS] == list(map(grade_of, BITS))
    assert {each.puzzle.grade for each in LEVELS} == set(GRADES)


@pytest.mark.parametrize("number", NUMBERS[2:50:9])
def test_the_stated_difficulty_is_the_measured_one(number):
    puzzle, solution, *_ = level("blockparty", number)
    assert finish(difficulty(puzzle.rules, puzzle.board, solution, sample=200)) == BITS[number - 1]
    assert puzzle.grade == 1 or not greed_clears(grid_of(puzzle.board), puzzle.rules.swaps)


def test_each_wasted_swap_costs_a_star():
    puzzle, solution, *_ = level("blockparty", 6)
    start = Game(puzzle)
    by_length = {}
    games = [start]
    for _ in range(puzzle.rules.swaps):
        successors = (Game(puzzle, (*game.moves, move)) for game in games for move in game.legal_moves())
        games = list({game.board: game for game in successors}.values())
        by_length |= {len(game.moves): stars(game) for game in games if game.is_cleared()}
    assert by_length == {2: 3, 3: 2, 4: 1}
    assert stars(start) == 0
    # With other rules the puzzle is no longer a level, so it earns only the star for clearing.
    assert stars(Game(replace(puzzle, rules=replace(puzzle.rules, swaps=9)), solution)) == 1


@pytest.mark.parametrize("number", [0, -1, LEVEL_COUNT + 1])
def test_there_are_no_other_levels(number):
    with pytest.raises(MalformedError, match=f"1 to {LEVEL_COUNT}"):
        level("blockparty", number)
