"""Checks SameGame's levels and the tool that makes them, by playing every possible game on each level."""

from functools import cache
from statistics import mean

import pytest

from pygrid.board import Board
from pygrid.deal.levels import chapters, level
from tools.levels import ideas, samegame
from tools.levels.game_tree import GameTree, counting_player, greedy_player, random_player, saving_player

NUMBERS = range(1, 61)
NEEDS = {
    "Falling": ideas.needs_falling,
    "Joining": ideas.needs_joining,
    "Closing columns": ideas.needs_closing,
    "No tile left alone": ideas.needs_counting,
    "Order": ideas.needs_order,
    "Saving a colour": ideas.needs_saving,
}


@cache
def tree_of(number):
    return GameTree(level("samegame", number).puzzle.board)


def tree_from(rows):
    return GameTree(Board.from_rows(rows.split()))


def test_chances_match_a_small_worked_example():
    # Popping green first joins the reds and clears the board. Popping the red pair first strands one red.
    tree = tree_from("RRGGR")
    assert tree.clearings(random_player) == {1001: 0.5}
    assert [tree.chance(player) for player in (greedy_player, saving_player, counting_player)] == [0.5, 1, 1]
    assert tree_from("RRGGRR").clearings(random_player) == pytest.approx({1004: 1 / 3, 1000: 2 / 3})


@pytest.mark.parametrize("title", NEEDS)
def test_a_board_that_clears_itself_needs_no_idea(title):
    assert not NEEDS[title](tree_from("RGB RGB"))


@pytest.mark.parametrize("number", NUMBERS)
def test_a_level_needs_its_chapters_idea_and_its_stars_are_proved(number):
    tree = tree_of(number)
    [chapter] = (chapter for chapter in chapters("samegame") if number in chapter.numbers)
    assert NEEDS[chapter.title](tree)
    assert level("samegame", number).goals == ideas.goals(tree)
    assert ideas.has_three_stars(tree)
    assert ideas.rewards_saving(tree)


def test_careless_play_usually_clears_the_first_five_levels_but_not_the_last_twenty():
    for player in random_player, greedy_player:
        assert tree_of(1).chance(player) == pytest.approx(1)
        assert min(tree_of(number).chance(player) for number in NUMBERS[:5]) >= 0.75
        assert max(tree_of(number).chance(player) for number in NUMBERS[-20:]) < 0.05


def test_each_chapter_is_harder_than_the_last():
    chances = [
        mean(tree_of(n).chance(random_player) for n in chapter.numbers) for chapter in chapters("samegame")
    ]
    assert chances == sorted(chances, reverse=True)


def test_in_the_first_two_chapters_saving_a_colour_is_enough():
    for number in NUMBERS[:20]:
        tree, (_, second, best) = tree_of(number), level("samegame", number).goals
        assert tree.chance(saving_player, second) >= 0.6
        assert tree.chance(saving_player, best) > 0


def test_the_tool_still_makes_the_first_level():
    assert samegame.make_level(next(samegame.level_specs()), 1) == tree_of(1).board
