import re

import pytest

from pygrid.board import Board
from pygrid.games import GAMES, rules_for
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.play import Game
from tests.api_client import blocks_in
from tests.page.helpers import opened


@pytest.mark.parametrize(
    ("scoring", "words"), help_for(GAMES["samegame"]).options["Scoring, for a group of n tiles"].items()
)
def test_the_figures_in_a_scorings_words_are_true(scoring, words):
    rules = SameGame(scoring)
    for tiles, points in re.findall(r"(\d+) (?:tiles )?score (\d+)", words.rule):
        assert rules.points(int(tiles)) == int(points)
    assert ("adds 1,000" in help_for(rules).paragraphs()[-1]) == (rules.closing_points(()) == 1000)


@pytest.mark.parametrize("rules", ["standard", "shifter"])
def test_the_example_in_how_to_play_is_a_true_move(rules):
    before, after, *_groups = blocks_in(opened("samegame", rules, ["RR"]).sheet("help")["blocks"][0], "tiles")
    game = Game(Puzzle(rules_for("samegame", rules), Board.from_rows(before["colors"].split())), [(1, 2)])
    assert game.board.rows() == after["colors"].split()


@pytest.mark.parametrize(("rules", "points"), [("standard", [1, 9, 64]), ("bubble", [6, 20, 90])])
def test_the_pictures_of_groups_have_the_points_of_the_open_games_rules(rules, points):
    texts = blocks_in(opened("samegame", rules, ["RR"]).sheet("help")["blocks"][0], "text")
    assert [int(text["text"].split()[0]) for text in texts if "art" in text] == points
