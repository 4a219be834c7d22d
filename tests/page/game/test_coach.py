"""The coach's goals, hints, verdicts and review."""

import re

import pytest

import pygrid
from pygrid.session import analyses
from tests.api_client import Tab, blocks_in, buttons_in
from tests.finished_games import TRAP


@pytest.fixture(autouse=True)
def _fresh_worker():
    analyses._cache.clear()


def test_an_attempt_keeps_the_goals_that_it_was_played_for():
    tab = Tab().deal("samegame/mini", 1)
    assert tab.view["goal"] is None
    tab.ask("coach.goals")
    first, *_ = tab.store.attempts[0]["goals"]
    assert tab.do("refresh").view["goal"]["text"] == f"1 star at {first:,}"
    tab.store.attempts[0]["goals"] = [1, 2, 3]  # as an earlier solver might have set them
    analyses._cache.clear()
    assert blocks_in(tab.play_out().result(), "marks")[0]["name"] == "3 stars"


def test_hints_followed_across_reloads_reach_par_and_never_predict_less():
    tab, predicted = Tab().deal("samegame/mini", 2), []
    while not tab.view["over"]:
        analyses._cache.clear()
        _area, advice = tab.ask("coach.hint")
        predicted.append(int(re.findall(r"[\d,]+", advice["text"])[-1].replace(",", "")))
        tab.play(advice["move"][0])
    assert predicted == sorted(predicted)
    assert tab.frame["score"] >= max(predicted[-1], pygrid.review(tab.game).par)


def test_an_automatic_check_reports_only_a_proven_loss():
    tab = Tab().open(TRAP.link())
    assert tab.ask("coach.clearable", automatic=True) is None
    assert tab.ask("coach.clearable", automatic=False)["text"] == "The board can still be cleared."
    [back] = tab.play((1, 1), (1, 4)).ask("coach.clearable", automatic=True)["offers"]
    assert len(tab.do(**back["command"]).game.moves) == 1


def test_a_lost_game_offers_the_last_position_that_could_be_cleared():
    tab = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2))
    assert buttons_in(tab.result())["Try to clear it"] == {"do": "wayBack"}
    way = tab.ask("coach.way_back")
    assert tab.do(**way["action"]).play((1, 2), (1, 1)).game.is_cleared()
    hopeless = Tab().open(pygrid.read("RRG").link()).play((1, 1))
    assert "Try to clear it" not in buttons_in(hopeless.result())


def test_the_review_names_the_costly_move_and_a_better_way():
    found = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2)).ask("coach.review")
    [point] = found["points"]
    assert (point["after"], point["better"]["scores"][-1], found["lines"][0]["scores"][-1]) == (1, 1001, 0)
    assert "Par is 1,001." in point["step"]["text"]
