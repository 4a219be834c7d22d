"""What each star needs, as the goal bar above a Block Party board shows it."""

from pygrid.deal.levels import level
from pygrid.play import Game
from tests.api_client import Tab
from tests.finished_games import daily_deal, solved_level


def steps(tab):
    return [(step["stars"]["name"], step["text"]) for step in tab.view["goal"]["steps"]]


def missed(tab):
    return [step["missed"] for step in tab.view["goal"]["steps"]]


def test_a_levels_stars_drop_out_of_reach_as_swaps_are_spent_and_come_back_with_undo():
    tab = Tab().start("blockparty/levels", level=1)
    assert steps(tab) == [("1 star", "3 swaps"), ("2 stars", "2 swaps"), ("3 stars", "1 swap")]
    assert [missed(tab.play(move)) for move in solved_level(1, wasted=2).moves] == [
        [False, False, True],
        [False, True, True],
        [False, True, True],
    ]
    assert [name for name, _ in steps(tab)] == ["1 star, earned", "2 stars, missed", "3 stars, missed"]
    assert missed(tab.do("undo").do("undo")) == [False, False, True]


def test_no_star_is_promised_on_a_level_that_counting_shows_to_be_lost():
    tab = Tab().start("blockparty/levels", level=8).play([(1, 2), (4, 4)])
    assert "Only 1 red tile is left" in tab.view["caption"]["text"]
    assert missed(tab) == [True] * 3
    assert tab.do("undo").view["caption"]["text"] == level("blockparty", 8).lesson


def test_a_daily_has_no_spare_swap_so_it_shows_the_score_for_each_star():
    tab = Tab().start("blockparty/daily")
    tab.ask("coach.goals")
    goals = tab.do("refresh").attempt["goals"]
    assert [text for _, text in steps(tab)] == [f"{goal:,} pts" for goal in goals]
    deal = daily_deal("blockparty", str(tab.today))
    assert (tab.view["swaps"]["value"], missed(tab)) == (len(deal.solution), [False] * 3)
    tab.play(*deal.solution)
    assert missed(tab) == [Game(*deal).score < goal for goal in goals]
    assert steps(tab)[0][0] == "1 star, earned"
