"""Which board is dealt: on an upright screen, and by New game in a level."""

import pytest

from pygrid.deal.levels import level, level_count
from tests.api_client import Tab


def tab_on(*, is_portrait):
    tab = Tab()
    tab.is_portrait = is_portrait
    return tab


def size(tab):
    return tab.game.board.width, tab.game.board.height


@pytest.mark.parametrize(("is_portrait", "expected"), [(True, (10, 15)), (False, (15, 10))])
def test_classic_is_dealt_upright_on_an_upright_screen_and_is_still_classic(is_portrait, expected):
    tab = tab_on(is_portrait=is_portrait).start("samegame/classic")
    assert (size(tab), size(tab.do("new")), tab.view["subtitle"]) == (expected, expected, "Classic")
    friend = tab_on(is_portrait=not is_portrait).open(tab.game.link())
    assert (size(friend), friend.view["subtitle"]) == (expected, "Classic")
    assert size(friend.do("new")) == expected[::-1]


def test_turning_the_screen_changes_neither_a_game_in_progress_nor_a_custom_size():
    tab = tab_on(is_portrait=False).start("samegame/classic")
    tab.play(next(tab.game.legal_moves())).is_portrait = True
    assert size(tab.start("samegame/classic")) == (15, 10)
    assert size(tab.deal("samegame/custom", 1, width=7, height=4).do("new")) == (7, 4)


@pytest.mark.parametrize(
    "mode", ["samegame/daily", "blockparty/daily", "party/daily", "samegame/levels", "blockparty/levels"]
)
def test_dailies_and_levels_are_the_same_on_every_screen(mode):
    upright, wide = (tab_on(is_portrait=each).start(mode, level=60).game.puzzle for each in (True, False))
    assert upright == wide


@pytest.mark.parametrize(("game", "free_play"), [("samegame", "mini"), ("blockparty", "puzzles")])
def test_new_game_goes_to_the_next_level_and_after_the_last_to_free_play(game, free_play):
    last = level_count(game)
    tab = Tab().start(f"{game}/levels", level=last - 1)
    assert tab.do("new").game.puzzle == level(game, last).puzzle
    assert tab.do("new").state["mode"] == f"{game}/{free_play}"
    assert tab.do("undo").do("undo").game.puzzle.level == last - 1


def test_new_game_resumes_the_next_level_if_that_is_in_progress():
    tab = Tab().start("samegame/levels", level=2)
    begun = tab.play(level("samegame", 2).solution[0]).game_id
    tab.start("samegame/levels", level=1).play(level("samegame", 1).solution[0]).do("new")
    assert (tab.game_id, len(tab.game.moves), tab.frame["news"]) == (begun, 1, "")
