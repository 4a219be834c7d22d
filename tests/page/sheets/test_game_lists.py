"""The lists of games, and the question before a game is deleted."""

from datetime import timedelta

import pytest

import pygrid
from pygrid.deal.levels import level
from pygrid.play import Game
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import LOSS, TRAP, WIN, mini
from tests.page.helpers import daily_won


@pytest.fixture
def tab():
    return Tab().open(TRAP.link())


def cards(tab, name="unfinished", page=""):
    return [card for card in blocks_in(tab.sheet(name, page), "button") if card["command"]["do"] == "resume"]


def lines(tab, name="unfinished"):
    return [f"{card['label']}: {card['detail']}" for card in cards(tab, name)]


def test_continue_has_unfinished_games_and_statistics_leads_to_the_others(tab):
    tab.play(*WIN).do("restart").play(LOSS[0])
    assert lines(tab) == ["SameGame, 7×1: Score 0 after 1 move · Attempt 2 · 30 Mar 2026"]
    assert lines(tab, "finished") == [
        "SameGame, 7×1: Cleared · 1,001 points · First try · Attempt 1 · 30 Mar 2026"
    ]
    assert "finished" in [command.get("sheet") for command in buttons_in(tab.sheet("statistics")).values()]


def test_a_line_describes_the_position_that_will_open():
    tab = Tab().deal("samegame/mini", 1).play(*mini(1).moves[:4]).do("undo").do("undo")
    assert mini(1).after(2).score != mini(1).after(4).score
    assert f"Score {mini(1).after(2).score} after 2 moves ·" in lines(tab)[0]


def test_games_can_be_told_apart_by_picture_and_friend():
    friend = Game(TRAP.puzzle, WIN)
    friend.name = "Aiko"
    tab = Tab().open(friend.challenge()).play(WIN[0])
    for seed in 1, 2:
        tab.deal("samegame/mini", seed).play(mini(seed).moves[0])
    second, first, challenge = cards(tab)
    assert "Against Aiko" in challenge["detail"]
    assert [card["art"]["colors"].split() for card in (first, second)] == [
        mini(seed).puzzle.board.rows() for seed in (1, 2)
    ]


def test_no_game_is_lost_to_later_ones(tab):
    tab.play(WIN[0])
    for _ in range(12):
        tab.do("new").play(next(tab.game.legal_moves())).do("undo")
    assert len(lines(Tab(tab.store).open())) == 13


def test_dealing_a_custom_game_keeps_the_last():
    tab = Tab()
    for seed in 1, 2:
        tab.deal("samegame/custom", seed, width=5, height=4).play(next(tab.game.legal_moves()))
    assert len(lines(tab)) == 2


def test_a_link_that_was_only_opened_is_listed_and_can_be_deleted(tab):
    assert lines(tab.start("samegame/mini")) == ["SameGame, 7×1: From a link, no moves yet"]
    question = buttons_in(tab.sheet("unfinished"))["Delete SameGame, 7×1"]
    tab.do(**buttons_in(tab.sheet("delete", question["detail"]))["Delete"])
    assert (lines(tab), tab.view["subtitle"]) == ([], "Mini")


def test_deleting_among_older_games_returns_to_that_page(tab):
    for _ in range(22):
        tab.play(WIN[0]).do("restart")
    older = buttons_in(tab.sheet("unfinished"))["Older games"]
    assert "Older games" not in buttons_in(tab.sheet("unfinished", older["detail"]))
    for cards_afterwards in 1, 20:  # When the page is empty, the first takes its place.
        question = buttons_in(tab.sheet("unfinished", older["detail"]))["Delete SameGame, 7×1"]
        _cancel, delete = blocks_in(tab.sheet("delete", question["detail"]), "button")
        assert delete["then"] == older
        assert len(cards(tab.do(**delete["command"]), page=older["detail"])) == cards_afterwards


def test_the_question_names_the_stars_that_would_go():
    tab, solution = Tab(), level("blockparty", 1).solution
    first = tab.start("blockparty/levels", level=1).play(*solution).game_id
    assert "You will lose This puzzle's place in your statistics 3 stars Your best score" in words_in(
        tab.sheet("delete", first)
    )
    second = tab.do("restart").play(*solution).game_id
    assert "You will lose" not in words_in(tab.sheet("delete", second))


def test_the_question_names_the_streak_that_would_break():
    tab, names = Tab(), []
    for _ in range(3):
        tab.today += timedelta(1)
        names.append(daily_won(tab, tab.today).game_id)
    assert "Your 3-day streak, which drops to 1" in words_in(tab.sheet("delete", names[1]))
    assert "1 day streak" in words_in(tab.do("delete", game=names[1]).sheet("statistics"))


def test_the_question_before_deleting_everything_counts_it_all():
    tab = Tab().start("blockparty/levels", level=1).play(*level("blockparty", 1).solution)
    daily_won(tab, tab.today).open(pygrid.pack([TRAP], title="Pack")).play(WIN[0])
    words = words_in(tab.sheet("delete", "all"))
    assert "2 finished games 1 unfinished game 3 level stars Your 1-day streak 1 pack" in words


def test_cancelling_the_deletion_of_everything_returns_to_the_list():
    tab = Tab().open(TRAP.link()).play(*WIN).do("restart").play(WIN[0])
    for name in "finished", "unfinished":
        question = tab.sheet("delete", buttons_in(tab.sheet(name))["Delete all"]["detail"])
        assert buttons_in(question)["Cancel"]["sheet"] == name
