"""What the screens say of rules other than the standard ones."""

import re

import pytest

from pygrid.board import Board
from pygrid.games import GAMES, rules_for
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.play import Game
from tests.analysis.games import at_random
from tests.asking import Tab, blocks_in, buttons_in, words_in
from tests.parties import any_party


def opened(game, rules, *layers):
    return Tab().open(Game(Puzzle(rules_for(game, rules), Board.from_rows(*layers))).link())


@pytest.mark.parametrize(("scoring", "words"), help_for(GAMES["samegame"]).options["Scoring"].items())
def test_the_figures_in_a_scorings_words_are_true(scoring, words):
    rules = SameGame(scoring)
    for tiles, points in re.findall(r"(\d+) (?:tiles )?score (\d+)", words.rule):
        assert rules.points(int(tiles)) == int(points)
    assert ("adds 1,000" in words.rule) == (rules.closing_points(()) == 1000)


@pytest.mark.parametrize("rules", ["standard", "shifter"])
def test_the_example_in_how_to_play_is_a_true_move(rules):
    before, after = blocks_in(opened("samegame", rules, ["RR"]).sheet("help")["blocks"][0], "tiles")
    game = Game(Puzzle(rules_for("samegame", rules), Board.from_rows(before["colors"].split())), [(1, 2)])
    assert game.board.rows() == after["colors"].split()


def test_a_result_shows_the_deduction():
    tab = opened("samegame", "literature", ["RRRRGBGYGPGOG"]).play((1, 1))
    assert "The leftovers cost 9 points, taking 4 down to −5." in words_in(tab.result())


@pytest.mark.parametrize(
    ("rules", "limit"),
    [("", "one shape"), ("neighbors", "Only neighbours"), ("neighbors,must-chain", "must make a chain")],
)
def test_a_tile_that_cannot_swap_is_told_the_rule(rules, limit):
    assert limit in opened("blockparty", rules, ["RRRGRB"], ["OOOOOS"]).view["refusal"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"colors": 2}, "no more tiles fall in"), ({"rules": "neighbors,must-chain"}, "must make a chain")],
)
def test_a_party_that_ends_early_says_why(options, cause):
    game = at_random(any_party("16", size=(4, 4), **options).puzzle)
    assert game.swaps_left
    assert cause in words_in(Tab().open(game.link()).result())


def test_free_play_deals_bubble_breaker_and_a_link_to_it_is_known_by_that_name():
    offered = buttons_in(Tab().open().sheet("free"))
    names = {"Bubble Breaker": ("bubble",), "Shifter": ("shifter",), "Bubble Shifter": ("bubble", "shifter")}
    for name, variants in names.items():
        [command] = (command for label, command in offered.items() if label.startswith(f"{name} "))
        tab = Tab().deal(command["request"]["mode"], "seed")
        assert (tab.game.rules.variants, tab.view["subtitle"]) == (variants, name)
        assert Tab().open(tab.game.link()).view["subtitle"] == name
