"""SameGame's levels as they are shipped. tests/tools/test_levels.py proves their stars and ideas."""

from dataclasses import replace
from functools import cache
from hashlib import sha256

import pytest

import pygrid
from pygrid.deal import levels
from pygrid.deal.levels import chapters, level, level_count
from pygrid.errors import MalformedError
from pygrid.play import Game
from pygrid.stars import stars
from pygrid.tiles import COLORS
from tests import reference
from tests.deal.checks import endings

NUMBERS = range(1, 61)


@cache
def naive_best(tiles):
    """Return the best possible score, by trying every move under the reference rules."""
    grid = dict(tiles)
    return max(
        (
            reference.samegame_points(len(group))
            + naive_best(frozenset(reference.close_columns(reference.remove(grid, group)).items()))
            for group in reference.samegame_groups(grid)
        ),
        default=reference.samegame_closing(grid),
    )


def test_the_levels_never_change():
    """Players' stars belong to these boards and goals."""
    found = [level("samegame", number) for number in NUMBERS]
    text = "".join(f"{Game(each.puzzle).link()} {each.goals}" for each in found)
    assert sha256(text.encode()).hexdigest()[:16] == "e9762c82beea20ab"


@pytest.mark.parametrize("number", NUMBERS)
def test_the_solution_scores_the_third_goal(number):
    puzzle, solution, _, goals, star_swaps = level("samegame", number)
    board = puzzle.board
    assert reference.samegame_replay(reference.grid_of(board.rows()), solution) == ({}, goals[2])
    assert 1000 == goals[0] < goals[1] < goals[2]
    assert (stars(Game(puzzle, solution)), puzzle.level, star_swaps) == (3, number, None)
    assert board.width <= board.height <= 7
    assert set(board.colors) == set(list(COLORS)[: len(board.colors)])


@pytest.mark.parametrize("number", NUMBERS[::4])
def test_the_naive_rules_find_no_better_score(number):
    found = level("samegame", number)
    assert naive_best(frozenset(reference.grid_of(found.puzzle.board.rows()).items())) == found.goals[2]


def test_stars_go_by_score_and_only_to_a_cleared_board():
    puzzle, solution, _, (_, second, best), _ = level("samegame", 11)
    earned = {game.score: stars(game) for game in endings(Game(puzzle))}
    assert [earned[score] for score in sorted(earned)] == sorted(earned.values())
    assert [min(score for score in earned if earned[score] == count) for count in (2, 3)] == [second, best]
    assert all((count > 0) == (score >= 1000) for score, count in earned.items())
    assert set(earned.values()) == {0, 1, 2, 3}
    assert stars(Game(replace(puzzle, level=12), solution)) == 1  # Only the star for clearing is left.


def test_six_chapters_hold_every_level_and_need_no_board(monkeypatch):
    monkeypatch.setattr(levels, "_read_level", None)
    found = chapters("samegame")
    assert [number for chapter in found for number in chapter.numbers] == list(NUMBERS)
    assert len({chapter.title for chapter in found}) == len({chapter.idea for chapter in found}) == 6
    assert level_count("samegame") == len(NUMBERS)


def test_each_chapter_opens_with_a_lesson():
    assert all(level("samegame", chapter.numbers[0]).lesson for chapter in chapters("samegame"))


def test_the_library_has_both_games_levels():
    assert pygrid.level(7, game="samegame").puzzle == level("samegame", 7).puzzle
    assert pygrid.level(7).puzzle == level("blockparty", 7).puzzle
    with pytest.raises(MalformedError, match="1 to 60"):
        pygrid.level(61, game="samegame")
