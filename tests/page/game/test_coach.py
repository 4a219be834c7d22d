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
    assert tab.do("refresh").view["goal"]["goals"][0]["text"] == f"{first:,}"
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


def test_after_a_retry_the_hint_is_the_reviews_better_move():
    tab = Tab().deal("samegame/pocket", 0).play_out()  # Here a new search would choose another move.
    point = tab.ask("coach.review")["points"][0]
    tab.do("retry", to=point["after"], offeredAt=tab.frame["positionId"])
    assert tab.ask("coach.hint")[1]["move"] == point["step"]["better"]


def test_the_first_swapping_lesson_and_its_hint_mark_the_same_tiles():
    tab = Tab().start("blockparty/levels", level=1)
    assert sorted(map(tuple, tab.view["caption"]["move"])) == [(1, 3), (3, 1)]
    assert sorted(map(tuple, tab.ask("coach.hint")[1]["move"])) == [(1, 3), (3, 1)]


def test_a_hint_that_outlines_other_tiles_too_labels_its_move():
    tab, labelled = Tab().deal("samegame/mini", 2), 0
    while not tab.view["over"]:
        _area, advice = tab.ask("coach.hint")
        labels = [label for label in advice.get("labels", []) if label["kind"] == "move"]
        assert [label["cell"] in advice["move"] for label in labels] == [True] * ("because" in advice)
        labelled += len(labels)
        tab.play(advice["move"][0])
    assert labelled


def test_an_automatic_check_reports_only_a_proven_loss():
    tab = Tab().open(TRAP.link())
    assert tab.ask("coach.clearable", automatic=True) is None
    assert tab.ask("coach.clearable", automatic=False)["text"] == "The board can still be cleared."
    [back] = tab.play((1, 1), (1, 4)).ask("coach.clearable", automatic=True)["offers"]
    assert len(tab.do(**back["command"]).game.moves) == 1


def test_a_lost_game_offers_the_last_position_that_could_be_cleared():
    tab = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2))
    assert buttons_in(tab.result())["Try from move 2"] == {"do": "wayBack"}
    way = tab.ask("coach.way_back")
    assert tab.do(**way["action"]).play((1, 2), (1, 1)).game.is_cleared()
    hopeless = Tab().open(pygrid.read("RRG").link()).play((1, 1))
    assert {"do": "wayBack"} not in buttons_in(hopeless.result()).values()


def test_the_review_names_the_costly_move_and_a_better_way():
    found = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2)).ask("coach.review")
    [point] = found["points"]
    assert (point["after"], point["better"]["scores"][-1], found["lines"][0]["scores"][-1]) == (1, 1001, 0)
    assert (point["title"], found["status"]) == (
        "Move 2 cost 1,001 points.",
        "0 points · Coach's best: 1,001. The coach is pygrid's computer player.",
    )
    labels = {label["text"]: (label["kind"], label["cell"]) for label in point["step"]["labels"]}
    assert list(labels) == ["You", "Better", "Left over"]
    assert all(cell in point["step"][kind] for kind, cell in labels.values())
    assert len({(label["cell"][1] // 3, label["edge"]) for label in point["step"]["labels"]}) == 3


def test_a_review_of_score_attack_counts_the_swaps_of_the_position_that_it_shows():
    tab = Tab().deal("party/custom", 1, swaps=3).play_out()
    [own] = tab.ask("coach.review")["lines"]
    position = tab.ask("coach.position", link=own["link"], played=1, animated=False)
    assert position["swaps"] == {"value": 2, "label": "swaps left"}


def test_a_hint_on_a_board_that_never_could_be_cleared_offers_no_rewind():
    area, _move = Tab().open(pygrid.read("RRG").link()).ask("coach.hint")
    assert [offer["label"] for offer in area["offers"]] == ["Show me"]


def test_score_attack_keeps_the_stars_that_were_earned_with_earlier_goals():
    tab = Tab().deal("party/custom", 1, swaps=3)
    tab.play(*pygrid.solve(tab.game, work=5000).moves)
    score = tab.frame["score"]
    tab.store.attempts[0]["goals"] = [score, score + 1, 10 * score]
    assert blocks_in(tab.result(), "marks")[0]["name"] == "1 star"
    assert tab.do("restart").view["goal"]["thresholds"] == [score, score + 1, 10 * score]
