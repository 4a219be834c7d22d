"""A date's board never changes. If a pin here fails, undo the change: don't update the pin."""

from binascii import crc32
from datetime import date, timedelta

import pytest

from pygrid.deal import finish
from pygrid.deal.daily import deal_daily
from pygrid.errors import MalformedError
from pygrid.play import Game
from tests.deal.checks import assert_clears, greed_clears, grid_of

DAYS = [date(2026, 1, 1) + timedelta(37 * step) for step in range(20)]
PINS = {"samegame": 1254100981, "blockparty": 2446631780, "party": 4012272020}
TUNABLE = [
    "pygrid.search.pacing.Pacer.run",
    "pygrid.search.blockparty.bounds.Bounds.needs",
    "pygrid.deal.difficulty.difficulty",
    "pygrid.deal.GRADES",
    "pygrid.deal.PRESETS",
    "pygrid.deal.party.SIZE",
]


def test_one_daily_in_full():
    board = finish(deal_daily("blockparty", date(2027, 1, 1))).puzzle.board
    assert board.rows() == ["GB..Y.", "GYR.Y.", "GBY.Y.", "BYRYB.", "GRRBR.", "BGYBY.", "BBRRRY"]
    assert board.rows("shape") == ["TS..S.", "TSO.T.", "SOS.S.", "TOOST.", "TOTSS.", "OSSTO.", "TTTOST"]


@pytest.mark.parametrize("game", PINS)
def test_dailies_are_pinned_and_use_no_tunable_code(game, monkeypatch):
    for name in TUNABLE:
        monkeypatch.setattr(name, None)
    links = [Game(finish(deal_daily(game, day)).puzzle).link() for day in DAYS]
    assert crc32("".join(links).encode()) == PINS[game]


@pytest.mark.parametrize("day", [date.min, *DAYS[:4], date.max])
def test_dailies_are_dated_and_clearable(day):
    deals = {game: finish(deal_daily(game, day)) for game in PINS}
    assert {game: (deal.puzzle.rules.name, deal.puzzle.daily) for game, deal in deals.items()} == {
        game: (game, day) for game in PINS
    }
    assert_clears(deals["samegame"])
    assert_clears(deals["blockparty"])
    assert not greed_clears(grid_of(deals["blockparty"].puzzle.board), swaps=3)


def test_an_unknown_game_has_no_daily():
    with pytest.raises(MalformedError, match="no daily 'chess'"):
        deal_daily("chess", DAYS[0])
