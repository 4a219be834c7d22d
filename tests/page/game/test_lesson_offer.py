"""The levels that a newcomer is offered before a first daily with swaps."""

import pytest

from tests.api_client import Tab, buttons_in
from tests.finished_games import daily_deal, solved_level
from tests.page.helpers import TODAY, daily_won, heading

pytestmark = pytest.mark.usefixtures("brief")


def offered_level(tab, game="blockparty"):
    """Open a daily, and return the number of the level that its caption offers, or None."""
    offers = tab.start(f"{game}/daily").view["caption"].get("offers")
    return offers[0]["command"]["request"]["level"] if offers else None


@pytest.mark.parametrize(("game", "number"), [("samegame", None), ("blockparty", 1), ("party", 1)])
def test_only_a_daily_with_swaps_offers_a_lesson(game, number):
    assert offered_level(Tab(), game) == number


def test_the_offer_leads_to_the_first_level_and_ends_once_that_is_won():
    tab = Tab()
    [offer] = tab.start("blockparty/daily").view["caption"]["offers"]
    assert heading(tab.do(**offer["command"])) == "Block Party, Level 1"
    assert "Next level" in buttons_in(tab.play(*solved_level(1).moves).result())
    assert offered_level(tab) is None


def test_the_offer_goes_with_the_first_swap():
    tab = Tab().start("blockparty/daily").play(daily_deal("blockparty", str(TODAY)).solution[0])
    assert "offers" not in tab.view["caption"]


@pytest.mark.parametrize("mode", ["blockparty/daily", "blockparty/2", "party/standard"])
def test_a_player_who_has_finished_a_game_with_swaps_needs_no_lesson(mode):
    assert offered_level(Tab().start(mode).play_out(), "party") is None


def test_nobody_is_taken_for_a_newcomer_while_storage_cannot_be_read():
    tab = daily_won(Tab(), TODAY)
    tab.store.is_unreachable = True
    assert offered_level(tab, "party") is None


def test_the_samegame_daily_leads_a_newcomer_to_the_lesson_and_others_to_the_next_daily():
    tab = daily_won(Tab(), TODAY, "samegame")
    assert heading(tab.do(**buttons_in(tab.result())["Learn Block Party"])) == "Block Party, Level 1"
    tab.start("blockparty/levels", level=3).play(*solved_level(3).moves)
    assert "Next: Block Party" in buttons_in(tab.start("samegame/daily").result())
