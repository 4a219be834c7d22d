"""Rated puzzles, as the page asks for them."""

import re
from dataclasses import replace

import pytest

from pygrid.analysis.exact import can_clear
from pygrid.board import Board
from pygrid.deal import finish
from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.modes import mode_named
from pygrid.play import Game
from pygrid.rating import FIRST_RATING
from pygrid.session.rated import OWN_POSITION_EVERY, RETURNS_AFTER
from tests.api_client import Tab, buttons_in, words_in
from tests.small_puzzles import solution_of, worst_move

pytestmark = pytest.mark.usefixtures("brief")


class Solver(Tab):
    @property
    def note(self):
        return self.view["goal"]["note"]

    @property
    def rating(self):
        return int(re.search(r"\d[\d,]*", self.note)[0].replace(",", ""))

    def begin(self, game="samegame"):
        return self.start(f"{game}/puzzles")

    def solve(self):
        return self.play(*solution_of(self.game))

    def miss(self):
        """Spoil a puzzle. Puzzles that can't be failed are solved on the way."""
        while can_clear(self.game):
            self.do("new") if self.game.is_cleared() else self.play(worst_move(self.game))
        return self

    def solve_and_go_on(self, count):
        for _puzzle in range(count):
            self.solve().do("new")
        return self


@pytest.mark.parametrize("game", ["samegame", "blockparty"])
def test_the_rating_rises_with_a_solve_and_falls_with_the_first_mistake(game):
    solver = Solver().begin(game)
    assert solver.note == f"Your rating: {FIRST_RATING:,}"
    gain = solver.solve().rating - FIRST_RATING
    assert gain > 0
    assert f"Solved! Your rating: {FIRST_RATING + gain:,} (+{gain})" in words_in(solver.result())
    assert (
        solver.do(**buttons_in(solver.result())["Next puzzle"]).note
        == f"Your rating: {FIRST_RATING + gain:,}"
    )
    missed = solver.miss().note
    assert "(−" in missed
    assert solver.do("undo").solve().note in (missed, "Practice: your rating won't change")
    assert solver.do("new").note == missed.partition(" (")[0]


def test_each_game_has_its_own_rating_and_home_offers_the_latest():
    solver = Solver().begin().solve()
    assert f"Puzzles Your rating: {solver.rating:,}" in solver.home_buttons()
    solver.do("new").do(**buttons_in(solver.sheet("menu"))["Switch to Block Party"])
    assert solver.home_buttons()["Puzzles Your rating: 1,000"]["request"]["mode"] == "blockparty/puzzles"


def test_a_mistake_is_named_at_once_and_can_be_taken_back():
    solver = Solver().begin()
    while solver.miss().view["over"]:
        solver.do("new")
    assert solver.view["caption"]["heading"] == "Wrong move"
    assert can_clear(solver.do(**buttons_in(solver.view["caption"])["Undo mistake"]).game)
    assert "Only your first try is rated." in words_in(solver.solve().result())


def test_a_hint_counts_as_a_miss_and_a_skip_costs_nothing():
    solver = Solver().begin().do("new")
    assert solver.rating == FIRST_RATING
    assert not solver.view["can"]["undo"]
    assert solver.hint().rating < FIRST_RATING
    assert "A hint counts as a miss." in words_in(solver.solve().result())


def test_puzzles_get_harder_with_the_rating_and_are_in_no_list():
    solver = Solver().begin().solve_and_go_on(12)
    puzzles = sorted(
        (each for each in solver.store.puzzles if "rating" in each), key=lambda each: each["rating"]["number"]
    )
    assert [puzzle["rating"]["number"] for puzzle in puzzles] == list(range(1, 13))
    assert all(abs(puzzle["difficulty"] + 100 - puzzle["rating"]["before"]) < 100 for puzzle in puzzles)
    assert "it will appear here" in words_in(solver.sheet("finished"))
    assert f"Puzzles 12 puzzles {solver.rating:,} rating" in words_in(solver.sheet("statistics"))


def test_a_missed_puzzle_returns_once_as_practice():
    solver = Solver().begin().miss()
    missed = solver.state["puzzle"]
    solver.do("restart").do("new").solve_and_go_on(RETURNS_AFTER)
    assert (solver.state["puzzle"], solver.note) == (missed, "Practice: your rating won't change")
    assert solver.frame["news"] == "You missed this one earlier. Have another go."
    assert missed not in [solver.solve_and_go_on(1).state["puzzle"] for _puzzle in range(8)]


def test_a_puzzle_that_was_missed_by_a_hint_alone_also_returns_once():
    solver = Solver().begin().hint()
    missed = solver.state["puzzle"]
    solver.do("new").solve_and_go_on(RETURNS_AFTER)
    assert (solver.state["puzzle"], solver.note) == (missed, "Practice: your rating won't change")
    solver.do("new")
    assert missed not in [solver.solve_and_go_on(1).state["puzzle"] for _puzzle in range(4)]


def test_the_last_clearable_position_of_a_lost_game_comes_up():
    puzzle = Puzzle(GAMES["samegame"], Board.from_rows(["BBYYRGGRR"]))
    lost = Tab().open(Game(puzzle).link()).play((1, 1), (1, 1), (1, 4)).play_out()
    solver = Solver(lost.store).begin().solve_and_go_on(OWN_POSITION_EVERY)
    assert solver.game.board.rows() == ["RGGRR"]
    assert "a game that you lost" in solver.frame["news"]
    assert "Your rating" in solver.solve_and_go_on(1 + OWN_POSITION_EVERY).note


def test_ratings_travel_in_backups_and_survive_a_rebuilt_index():
    solver = Solver().begin().solve_and_go_on(2).miss().do("new")
    other = Solver()
    other.import_backup(solver.export())
    other.store.drop("index/")
    assert other.begin().note == solver.note
    assert [puzzle.get("rating") for puzzle in other.store.puzzles] == [
        puzzle.get("rating") for puzzle in solver.store.puzzles
    ]


def test_endless_results_stay_in_the_statistics_and_set_the_first_rating():
    def veteran(is_solved):
        deal = finish(mode_named("blockparty/1").deal({"mode": "blockparty/1"}, "old"))
        game = Game(replace(deal.puzzle, grade=3), deal.solution)
        game.undid = not is_solved
        solver = Solver()
        line = f"2026-03-01 {game.link()} id=a opened=1 owner=player mode=blockparty/endless"
        solver.import_backup(f"pygrid backup 2\n{line}\nend")
        assert "Tricky 1 game, 100% cleared" in words_in(solver.sheet("statistics"))
        return solver

    assert veteran(False).begin("blockparty").rating < FIRST_RATING < veteran(True).begin("blockparty").rating
    assert any(name.startswith("Puzzles Your rating") for name in veteran(True).home_buttons())
    assert veteran(True).begin("samegame").rating == FIRST_RATING
