"""The words for colours, which must stay true when the tiles are grey and have only letters."""

import re

import pytest

from pygrid.deal.levels import chapters, level, level_count
from pygrid.tiles import COLORS
from tests.api_client import Tab, ask
from tests.finished_games import TRAP

COLOR_NAME = re.compile(rf"\b({'|'.join(COLORS.values())})s?\b", re.IGNORECASE)


@pytest.fixture(autouse=True)
def _grey_tiles():
    ask("palette.use", palette="grey")
    yield
    ask("palette.use", palette="standard")


def test_counts_and_warnings_name_letters_only_while_the_tiles_are_grey():
    tab = Tab().start("blockparty/levels", level=8).play([(1, 2), (4, 4)])
    assert "Only 1 “R” tile is left" in tab.view["caption"]["text"]
    assert "1 “R” left" in [color["name"] for color in tab.view["colors"]]
    ask("palette.use", palette="soft")
    assert "Only 1 red tile is left" in tab.do("refresh").view["caption"]["text"]


def test_hints_name_letters():
    tab, words = Tab().start("samegame/levels", level=6), ""
    while not tab.view["over"]:
        words += str(tab.ask("coach.hint"))
        tab.follow_hint()
    assert re.search("“[A-Z]”", words)
    assert not COLOR_NAME.search(words)


def test_a_review_names_letters():
    words = str(Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2)).ask("coach.review"))
    assert "“R”" in words
    assert not COLOR_NAME.search(words)


@pytest.mark.parametrize("game", ["samegame", "blockparty"])
def test_a_tip_that_names_a_colour_says_which_letter_that_is(game):
    assert not COLOR_NAME.search(str(chapters(game)))
    for number in range(1, level_count(game) + 1):
        if named := COLOR_NAME.findall(level(game, number).lesson or ""):
            tip = Tab().start(f"{game}/levels", level=number).view["caption"]["text"]
            assert all(f"{name[0].upper()} = {name.lower()}" in tip for name in named)


def test_the_guided_board_says_which_letter_each_colour_has():
    assert Tab().open().view["caption"]["text"] == "(R = red, G = green, B = blue)"
