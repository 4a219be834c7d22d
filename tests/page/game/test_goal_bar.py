"""What each star needs, as the goal bar shows it for each kind of game."""

import pytest

from pygrid.deal.levels import level
from pygrid.play import Game
from tests.api_client import Tab
from tests.finished_games import TRAP, WIN, daily_deal, solved_level

pytestmark = pytest.mark.usefixtures("brief")


def goals(tab, field):
    return [goal[field] for goal in tab.view["goal"]["goals"]]


def with_goals(tab):
    """Let the coach set the goals, and refresh the frame so that it shows them."""
    tab.ask("coach.goals")
    return tab.do("refresh")


def missed(tab):
    return goals(tab, "missed")


def test_a_levels_stars_drop_out_of_reach_as_swaps_are_spent_and_come_back_with_undo():
    tab = Tab().start("blockparty/levels", level=1)
    assert goals(tab, "text") == ["Clear it", "In 2 swaps", "In 1 swap"]
    assert [missed(tab.play(move)) for move in solved_level(1, wasted=2).moves] == [
        [False, False, True],
        [False, True, True],
        [False, True, True],
    ]
    assert goals(tab, "name") == [
        "1 star · Clear it · earned",
        "2 stars · In 2 swaps · missed",
        "3 stars · In 1 swap · missed",
    ]
    assert missed(tab.do("undo").do("undo")) == [False, False, True]


def test_no_star_is_promised_on_a_level_that_counting_shows_to_be_lost():
    tab = Tab().start("blockparty/levels", level=8).play([(1, 2), (4, 4)])
    assert "Only 1 red tile is left" in tab.view["caption"]["text"]
    assert missed(tab) == [True] * 3
    assert tab.do("undo").view["caption"]["text"] == level("blockparty", 8).lesson


def test_a_star_that_only_the_clear_has_earned_does_not_show_a_score_that_was_missed():
    tab = Tab().open(TRAP.link())
    tab.ask("coach.goals")
    tab.store.attempts[0]["goals"] = [2000, 3000, 4000]
    goals = tab.do("refresh").play(*WIN).view["goal"]["goals"]
    assert [(goal["text"], goal["earned"]) for goal in goals[:2]] == [("Cleared", True), ("3,000", False)]


def test_a_daily_has_no_spare_swap_so_it_shows_the_score_for_each_star():
    tab = with_goals(Tab().start("blockparty/daily"))
    scores = tab.attempt["goals"]
    assert goals(tab, "text") == [f"{score:,}" for score in scores]
    deal = daily_deal("blockparty", str(tab.today))
    assert (tab.view["swaps"]["value"], missed(tab)) == (len(deal.solution), [False] * 3)
    tab.play(*deal.solution)
    assert missed(tab) == [Game(*deal).score < score for score in scores]
    assert goals(tab, "earned")[0]


@pytest.mark.parametrize("mode", ["samegame/mini", "party/custom"])
def test_a_game_for_points_has_a_score_for_each_star_and_fills_by_thirds(mode):
    tab = Tab().deal(mode, 1, **({"swaps": 3} if mode == "party/custom" else {}))
    assert tab.view["goal"] is None
    assert goals(with_goals(tab), "text") == [f"{score:,}" for score in tab.attempt["goals"]]
    assert tab.view["goal"]["filled"] == 0
    while not tab.game.score:
        tab.follow_hint()
    score = tab.game.score
    tab.store.attempts[0]["goals"] = [score, 2 * score, 3 * score]
    assert tab.do("refresh").view["goal"]["filled"] == pytest.approx(1 / 3)
    assert (goals(tab, "earned"), missed(tab)) == ([True, False, False], [False] * 3)
    tab.store.attempts[0]["goals"] = [0, 2 * score, 3 * score]
    assert tab.do("refresh").view["goal"]["filled"] == pytest.approx(1 / 2)


def test_a_samegame_level_fills_up_to_its_first_star_as_tiles_go_and_earns_stars_only_when_cleared():
    tab, (*moves, last) = Tab().start("samegame/levels", level=1), level("samegame", 1).solution
    assert goals(tab, "text") == ["Clear it", *(f"{score:,}" for score in level("samegame", 1).goals[1:])]
    filled = [0, *(tab.play(move).view["goal"]["filled"] for move in moves), 1 / 3]
    assert (filled, goals(tab, "earned")) == (sorted(set(filled)), [False] * 3)
    assert (tab.play(last).view["goal"]["filled"], goals(tab, "earned")) == (1, [True] * 3)


def test_the_guided_board_has_no_goal_bar():
    bar = with_goals(Tab().open()).view["goal"]
    assert (bar["goals"], bar["note"]) == ([], "")
