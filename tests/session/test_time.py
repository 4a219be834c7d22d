"""How long a game took, by the page's clock."""

import re

import pytest

from pygrid.board import Board
from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.page.names import duration
from pygrid.play import Game
from tests.api_client import Tab, buttons_in, words_in

LINK = Game(Puzzle(GAMES["samegame"], Board.from_rows(["RRGGBB"]))).link()


def play_at(tab, *readings):
    for tab.elapsed in readings:
        tab.play((1, 1))
    return tab


@pytest.mark.parametrize(
    ("milliseconds", "text"),
    [(1999, "1 s"), (60_001, "1 min"), (125_000, "2 min 5 s"), (3_725_000, "1 h 2 min"), (0, "")],
)
def test_a_time_is_written_in_at_most_two_units(milliseconds, text):
    assert duration(milliseconds) == text


def test_the_time_is_in_the_result_the_statistics_and_a_backup():
    tab, other = play_at(Tab().open(LINK), 5000, 60_000, 65_000), Tab()
    assert "Time: 1 min 5 s" in words_in(tab.result())
    other.import_backup(tab.export())
    for sheet in "statistics", "finished":
        assert any(name.endswith(" · 1 min 5 s") for name in buttons_in(other.sheet(sheet)))


def test_a_new_attempt_from_the_start_has_its_own_time():
    tab = play_at(Tab().open(LINK), 5000, 60_000, 65_000)
    tab.do("rewind", to=0, offeredAt=tab.frame["positionId"])
    assert play_at(tab, 67_000, 3000, 4000).attempt["time"] == 4000


def test_a_game_that_was_begun_without_the_clock_has_no_time():
    tab = Tab()
    backup = re.sub(r" time=\d+", "", play_at(Tab().open(LINK), 5000).export())
    tab.do(**tab.import_backup(backup)["action"])
    assert "Time" not in words_in(play_at(tab, 1000, 2000).result())
