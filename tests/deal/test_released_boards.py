"""The hashes come from the first release's code. If one fails, undo the change: don't update the hash."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from pygrid.deal import finish
from pygrid.library.dealing import choose_deal
from pygrid.play import Game

DAYS = [date(2026, 12, 28) + timedelta(days) for days in range(369)]  # to the end of 2027
DAILIES = {"samegame": "3c39f097c9ed2476", "blockparty": "eac4b75d61bf7948", "party": "db0202b8fc534907"}


def hash_of(dealings):
    links = "".join(Game(finish(dealing).puzzle).link() for dealing in dealings)
    return sha256(links.encode()).hexdigest()[:16]


@pytest.mark.parametrize("game", DAILIES)
def test_a_year_of_dailies_is_as_released(game):
    assert hash_of(choose_deal(game, daily=day) for day in DAYS) == DAILIES[game]


def test_block_partys_levels_are_as_released():
    assert hash_of(choose_deal("blockparty", level=number) for number in range(1, 73)) == "6f02cafbcea462de"
