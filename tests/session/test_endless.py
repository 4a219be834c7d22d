"""Endless Block Party, as the page asks for it."""

from functools import cache

import pytest

from pygrid.deal import Deal, finish
from pygrid.deal.levels import level
from pygrid.games.record import Puzzle
from pygrid.modes import ENDLESS, Endless, mode_named
from pygrid.play import Game
from pygrid.session import dealer
from tests.api_client import Store, Tab, ask, buttons_in, words_in
from tests.finished_games import played_out

RETURNED = "You missed this one earlier. Have another go."
SOLUTIONS = {}


@cache
def gentle(seed):
    """One that the first legal move each time doesn't clear."""
    deal = finish(mode_named("blockparty/1").deal({"mode": "blockparty/1"}, seed))
    return gentle(f"{seed}+") if played_out(deal.puzzle).is_cleared() else deal


@pytest.fixture(autouse=True)
def quick_deals(monkeypatch):
    """A hard deal takes long, so a gentle board stands in for it, under the grade that was asked for."""

    def deal(_mode, request, seed):
        puzzle, solution = gentle(seed)
        SOLUTIONS[puzzle.board] = solution
        yield
        return Deal(Puzzle(puzzle.rules, puzzle.board, grade=request["grade"]), solution)

    monkeypatch.setattr(Endless, "deal", deal)
    yield
    dealer._shared_deal.cache_clear()


class Solver(Tab):
    def do_with_pauses(self, do, seed=None, **details):
        return super().do_with_pauses(do, seed or f"{len(self.store.puzzles)}", **details)

    @property
    def grade(self):
        return self.game.puzzle.grade

    @property
    def news(self):
        return self.frame["news"]

    def solve(self):
        return self.play(*SOLUTIONS[self.game.puzzle.board])

    def solve_with_a_hint(self):
        return self.hint().solve()

    def miss(self):
        assert not self.play_out().game.is_cleared()
        return self

    def give_up(self):
        return self.play(SOLUTIONS[self.game.puzzle.board][0])

    def skip(self):
        return self

    def go_through(self, *ways):
        """The grade that follows each."""
        return [way(self).do("new").grade for way in ways]


SOLVE, HINT, MISS, GIVE_UP, SKIP = (
    Solver.solve,
    Solver.solve_with_a_hint,
    Solver.miss,
    Solver.give_up,
    Solver.skip,
)


@pytest.fixture
def tab():
    return Solver().start(ENDLESS)


def test_the_grade_rises_after_a_clean_solve_and_falls_after_a_miss(tab):
    assert (tab.view["subtitle"], tab.news) == ("Endless, Gentle", "")
    assert (tab.go_through(SOLVE), tab.news) == ([2], "Well solved! This one is harder: Easy.")
    assert (tab.go_through(SKIP), tab.news) == ([2], "")
    assert (tab.go_through(HINT), tab.news) == ([2], "")
    assert (tab.go_through(SOLVE, SOLVE, SOLVE, SOLVE), tab.news) == ([3, 4, 5, 5], "")
    assert (tab.go_through(MISS), tab.news) == ([4], "Here is an easier one: Hard.")
    assert tab.go_through(GIVE_UP) == [3]


def test_a_miss_that_is_put_right_at_once_keeps_the_grade_and_does_not_return(tab):
    tab.go_through(SOLVE)
    mended = tab.miss().do("restart").solve().state["puzzle"]
    assert tab.do("new").grade == 2
    assert mended not in [tab.solve().do("new").state["puzzle"] for _ in range(5)]


@pytest.mark.parametrize("first", [MISS, GIVE_UP, lambda tab: tab.miss().do("restart")])
@pytest.mark.parametrize("second", [SOLVE, MISS, SKIP])
def test_a_miss_returns_once_after_three_others_and_leaves_the_grade_alone(tab, first, second):
    missed = tab.state["puzzle"]
    assert tab.go_through(first, SOLVE, SKIP, HINT, HINT) == [1, 2, 2, 2, 1]
    assert (tab.state["puzzle"], tab.game.moves, tab.news) == (missed, (), RETURNED)
    assert (tab.go_through(second), tab.news) == ([2], "Back to your usual difficulty: Easy.")
    assert tab.go_through(HINT) == [2]
    assert tab.state["puzzle"] != missed


def test_free_play_resumes_the_puzzle_that_waits_and_otherwise_goes_on(tab):
    place = tab.give_up().frame["positionId"]
    assert Solver(tab.store).start(ENDLESS).frame["positionId"] == place
    tab.play(*SOLUTIONS[tab.game.puzzle.board][1:]).start("samegame/mini")
    assert tab.start(ENDLESS).grade == 2


def test_looking_at_an_old_result_changes_nothing(tab):
    old = tab.game_id
    tab.go_through(SOLVE, SOLVE)
    assert tab.solve().do("resume", game=old).grade == 1
    assert tab.start(ENDLESS).grade == 4


def test_the_first_is_as_hard_as_the_highest_level_cleared():
    tab = Solver().start("blockparty/levels", level=28).play(*level("blockparty", 28).solution)
    assert tab.start("blockparty/levels", level=72).do("new").view["subtitle"] == "Endless, Tricky"


def test_a_backup_or_a_lost_index_leads_to_the_same_puzzles(tab):
    missed = tab.state["puzzle"]
    tab.go_through(MISS, SOLVE, SOLVE)
    tab.solve()
    for expected in (1, RETURNED), (4, "Well solved! This one is harder: Hard."):
        elsewhere = Solver()
        elsewhere.import_backup(tab.export())
        tab.store.drop("index/")
        for one in tab, elsewhere:
            assert (one.start(ENDLESS).grade, one.news) == expected
            assert (one.state["puzzle"] == missed) == (one.news == RETURNED)
        tab.miss()


def test_two_tabs_that_go_on_at_once_are_not_both_given_the_miss(tab):
    tab.go_through(MISS, HINT, HINT)
    other = Solver(tab.solve().store).open()
    going = tab.do_with_pauses("new")
    while next(going)["kind"] != "write":
        pass
    assert other.do("new").news == RETURNED
    assert finish(going).state["puzzle"] != other.state["puzzle"]


def test_going_on_reads_few_rows_however_many_have_been_played(tab):
    tab.go_through(*[HINT] * 12)
    tab.solve().store.questions.clear()
    reads = [one for question in tab.do("new").store.questions for one in question.get("ranges", ())]
    assert sum(one["limit"] for one in reads if not one["prefix"].startswith("unsaved/")) <= 15


def test_results_and_records_go_by_grade_and_a_chosen_grade_stays():
    scores = {seed: Game(*gentle(seed)).score for seed in "012345"}
    low, high = min(scores, key=scores.get), max(scores, key=scores.get)
    tab = Solver().deal("blockparty/1", low).play(*gentle(low).solution)
    assert (tab.do("new", seed="kept").state["mode"], tab.grade) == ("blockparty/1", 1)
    assert "New best" in words_in(tab.do("start", seed=high, request={"mode": ENDLESS}).solve().result())
    tab.do("new", seed="next").solve()
    said = words_in(tab.sheet("statistics"))
    assert ("Gentle 2 games" in said, "Easy 1 game" in said, "Endless" in said) == (True, True, False)


def test_every_way_that_a_puzzle_can_end_is_dealt_ahead(tab, monkeypatch):
    tab.go_through(SOLVE)
    ask("session.prepare_next", tab.store, tab=tab.state, seed="ahead")
    monkeypatch.setattr(Endless, "deal", None)
    for way, grade in (SOLVE, 3), (HINT, 2), (MISS, 1):
        copy = Solver(Store())
        copy.store.rows, copy.frame = dict(tab.store.rows), tab.frame
        assert way(copy).do("new", seed="ahead").grade == grade


def test_free_play_has_one_way_into_block_party():
    orders = [command.get("request") for command in buttons_in(Tab().sheet("free")).values()]
    assert [one["mode"] for one in orders if one and one["mode"].startswith("blockparty/")] == [ENDLESS]
