"""Home, and when an address without a link opens it."""

import re
from datetime import timedelta

import pytest

from pygrid.deal.first_board import first_board
from pygrid.deal.levels import level, level_count
from pygrid.page.home import blank_home
from pygrid.session import dealer
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import TRAP, WIN, daily_deal
from tests.page.helpers import TODAY, all_dailies_done, daily_won, heading, visit

pytestmark = pytest.mark.usefixtures("brief")


def button_named(blocks, start):
    """Return the first button whose name, or else label and detail, starts with these words."""
    return next(
        button
        for button in blocks_in(blocks, "button")
        if button.get("name", f"{button['label']} {button.get('detail')}").startswith(start)
    )


def daily_pictures(blocks):
    return [card["art"]["colors"] for card in blocks_in(blocks, "button") if card["style"] == "card daily"]


@pytest.mark.parametrize(
    ("button", "opened"),
    [
        ("Daily SameGame: Not played", "SameGame, Daily, 30 Mar"),
        ("Daily Block Party: Not played", "Block Party, Daily, 30 Mar"),
        ("Daily Score Attack: Not played", "Score Attack, Daily, 30 Mar"),
        ("SameGame Level 1 of 60", "SameGame, Level 1"),
        ("Block Party Level 1 of 72", "Block Party, Level 1"),
        ("SameGame Pop groups", "SameGame, Pocket"),
        ("Block Party Swap to clear", "Block Party, Easy"),
        ("Puzzles Find your rating", "SameGame, Puzzles"),
        ("Score Attack Swap for points", "Score Attack, "),
        ("Survival New columns keep coming", "Survival, 8×12"),
        ("Match 3 Line up three", "Match 3, 7×9"),
    ],
)
def test_each_daily_each_next_level_and_free_play_are_one_button_away(button, opened):
    tab = Tab()
    assert buttons_in(blank_home())[button] == tab.home_buttons()[button]
    assert heading(tab.do(**tab.home_buttons()[button])).startswith(opened)


def test_the_level_card_follows_the_players_progress_and_stays_on_the_last_level(monkeypatch):
    tab = Tab().start("samegame/levels", level=10).play(*level("samegame", 10).solution)
    assert tab.home_buttons()["SameGame levels, 3 of 180 stars"]["detail"] == "samegame/levels"
    assert heading(tab.do(**tab.home_buttons()["SameGame Level 11 of 60"])) == "SameGame, Level 11"
    monkeypatch.setattr("pygrid.stats.maps.LevelMap.next_number", None)  # as when every level has a star
    assert button_named(tab.home()["blocks"], f"SameGame Level {level_count('samegame')} ")


def test_a_dailys_card_shows_its_progress_and_then_its_stars_and_score():
    tab, solution = Tab(), daily_deal("blockparty", str(TODAY)).solution
    tab.start("blockparty/daily").play(solution[0])
    assert button_named(tab.home()["blocks"], "Daily Block Party: In progress")["detail"] == "Continue"
    assert "resume" not in [command["do"] for command in tab.home_buttons().values()]  # It has one card only.
    [stars] = blocks_in(tab.play(*solution[1:]).result(), "marks")
    card = button_named(tab.home()["blocks"], "Daily Block Party")
    assert card["name"] == f"Daily Block Party: Done, {stars['name']}, {tab.game.score:,} points"
    assert card["stars"]["lit"] == stars["lit"]


def test_home_shows_the_streak_and_celebrates_three_dailies():
    tab = Tab()
    assert "streak" not in words_in(tab.home()["blocks"])
    words = words_in(daily_won(daily_won(tab, TODAY - timedelta(1)), TODAY).home()["blocks"])
    assert ("2-day streak" in words, "All three" in words) == (True, False)
    assert "All three dailies done!" in words_in(all_dailies_done().home()["blocks"])


def test_continue_has_the_latest_unfinished_game_and_a_link_to_any_others():
    tab = Tab().start("samegame/mini")
    assert "Continue" not in words_in(tab.home()["blocks"])
    tab.play(next(tab.game.legal_moves()))
    assert "All unfinished games" not in tab.home_buttons()
    latest = tab.open(TRAP.link()).play(WIN[0]).game_id
    commands = tab.home_buttons()
    assert [each["game"] for each in commands.values() if each["do"] == "resume"] == [latest]
    assert commands["All unfinished games"]["sheet"] == "unfinished"


def test_continue_leaves_out_an_attempt_at_a_puzzle_that_has_been_finished_since():
    tab = Tab().open(TRAP.link()).play(WIN[0]).do("restart").play(*WIN)
    assert "resume" not in [command["do"] for command in tab.home_buttons().values()]


def test_without_storage_home_says_so_and_still_starts_games():
    tab = daily_won(Tab(), TODAY)
    tab.store.is_unreachable = True
    home = tab.home()
    assert "can't be read just now" in words_in(home["blocks"])
    assert "can't be read" not in words_in(home["laterBlocks"])
    assert all(daily_pictures(home["blocks"]))
    assert heading(tab.do(**button_named(home["blocks"], "Daily SameGame")["command"])).endswith("30 Mar")


def test_todays_boards_appear_one_by_one_and_are_then_read_from_the_cache(monkeypatch):
    tab, updates = Tab(), []
    first = tab.home(updates)
    shown = [daily_pictures(update["blocks"]) for update in updates if "blocks" in update]
    assert [sum(map(bool, pictures)) for pictures in shown] == [0, 1, 2]
    assert (
        daily_pictures(first["blocks"])[0].split() == daily_deal("samegame", str(TODAY)).puzzle.board.rows()
    )
    monkeypatch.delattr(dealer, "deal")
    assert tab.home() == first


def test_yesterdays_cached_boards_and_damaged_ones_are_replaced():
    tab = Tab()
    yesterdays = daily_pictures(tab.home()["blocks"])
    tab.today += timedelta(1)
    todays = daily_pictures(tab.home()["blocks"])
    assert not set(todays) & set(yesterdays)
    first, _second, _third = tab.store.under("cache/dailies/")
    tab.store.rows[first]["value"] = 7
    assert daily_pictures(tab.home()["blocks"]) == todays


def test_what_is_cached_for_another_day_says_nothing_that_depends_on_the_date():
    tab = daily_won(daily_won(Tab(), TODAY - timedelta(1)), TODAY)
    home = tab.start("samegame/levels", level=1).play(*level("samegame", 1).solution).home()
    assert home["day"] == str(TODAY)
    assert not re.search("streak|yesterday|Done|Mar|2026", str(home["laterBlocks"]))
    assert not any(daily_pictures(home["laterBlocks"]))
    assert button_named(home["laterBlocks"], "SameGame Level 2")
    tab.today += timedelta(2)
    assert tab.home()["laterBlocks"] == home["laterBlocks"]


def test_a_newcomer_gets_the_guided_board_until_it_is_finished():
    tab = visit(Tab().open())
    assert (heading(tab), tab.frame["resumes"], tab.frame["opensHome"]) == (
        "SameGame, First board",
        True,
        False,
    )
    assert not tab.play(*first_board().solution).frame["resumes"]
    assert visit(tab).frame["opensHome"]


def test_only_a_game_in_progress_or_a_link_opens_without_home():
    tab = Tab().start("samegame/mini")
    assert Tab(tab.store).open().frame["opensHome"]
    assert not Tab(tab.store).open(TRAP.link()).frame["opensHome"]
    assert tab.play(next(tab.game.legal_moves())).frame["resumes"]
    assert not Tab(tab.store).open().frame["opensHome"]
