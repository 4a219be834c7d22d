from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pygrid
from pygrid.deal.levels import Chapter, level, level_count
from pygrid.page.sheets.calendar import month_of
from pygrid.play import Game
from pygrid.session.index_rows import DayRow
from pygrid.stats.maps import LevelMap
from pygrid.stats.streaks import streak
from tests.asking import Tab, blocks_in, buttons_in, words_in
from tests.finished import daily_deal, mini, played_out, solved_level

TODAY = Tab().today


def won(tab, seed):
    return tab.deal("samegame/mini", seed).play(*mini(seed).moves)


def modes(tab):
    """Each mode's name, with all that its row says."""
    sections = [box for box in blocks_in(tab.sheet("statistics"), "box") if box["style"] == "section"]
    return {
        f"{section['blocks'][0]['text']} {fold['summary'][0]['text']}": fold
        for section in sections
        for fold in blocks_in(section, "fold")
    }


def test_a_puzzle_counts_once_and_its_best_ending_stands():
    seed = next(seed for seed in range(99) if not played_out(mini(seed).puzzle).is_cleared())
    tab = Tab().deal("samegame/mini", seed).play_out()
    assert "1 game, 0% cleared" in words_in(modes(tab)["SameGame Mini"])
    row = modes(tab.do("restart").play(*mini(seed).moves))["SameGame Mini"]
    assert "1 game, 100% cleared" in words_in(row)
    assert "1 cleared, 0 on the first try." in words_in(row)
    assert list(buttons_in(row)) == [f"{mini(seed).score:,} 30 Mar 2026."]


def test_the_best_three_open_at_their_ends():
    tab = Tab()
    scores = sorted(
        (won(tab, seed).do("undo").game.after(len(mini(seed).moves)).score for seed in range(5)), reverse=True
    )
    assert [
        tab.do(**command).frame["score"] for command in buttons_in(modes(tab)["SameGame Mini"]).values()
    ] == scores[:3]


def test_only_what_a_mode_dealt_is_counted_in_it():
    tab = won(Tab(), 1)
    tab.open(pygrid.read("RRRRRR\n" * 5 + "GGBBRR").link()).play_out()
    tab.deal("blockparty/custom", 1, width=5, height=5, swaps=1).play_out()
    tab.deal("party/custom", 1, swaps=1).play_out()
    tab.start("blockparty/levels", level=1).play(*solved_level(1).moves)
    assert list(modes(tab)) == [
        "SameGame Mini",
        "SameGame From links",
        "Block Party Levels",
        "Block Party Custom",
        "Score Attack Custom",
    ]


def test_a_new_best_is_one_that_beats_another_of_its_mode():
    low, middle, *_, high = sorted(range(4), key=lambda seed: mini(seed).score)
    tab = Tab()
    assert "New best" not in words_in(won(tab, middle).result())
    assert "New best" not in words_in(won(tab, low).result())
    assert f"New best, by {mini(high).score - mini(middle).score}!" in words_in(won(tab, high).result())
    assert tab.result()["style"] == "cleared best"  # which the page celebrates
    assert "New best" not in words_in(tab.do("restart").play(*mini(high).moves).result())


def dailies(*days_ago, late=0):
    return [
        DayRow(day=str(TODAY - timedelta(ago)), game="samegame", score=1, cleared=True, lateness=late)
        for ago in days_ago
    ]


@pytest.mark.parametrize(
    ("days", "current", "longest", "needs_yesterday"),
    [
        ([], 0, 0, False),
        (dailies(0, 1, 2), 3, 3, False),  # the clocks went forward yesterday, in Europe
        (dailies(1, 2), 2, 2, False),  # today's is still to come
        (dailies(2, 3), 2, 2, True),  # flew over the date line, and never had a yesterday
        (dailies(2, 3, 0), 1, 2, True),
        (dailies(2, 3, 0) + dailies(1, late=1), 4, 4, False),
        (dailies(-1, 0, 1), 3, 3, False),  # flew the other way, having played tomorrow's
        (dailies(-1, 1, 2, 3), 3, 3, False),  # a friend sent tomorrow's before today's was played
        (dailies(3, 4, 5), 0, 3, False),
        (dailies(0, 1, 3) + dailies(2, late=2), 2, 2, False),
        (dailies(0, late=None), 0, 0, False),
    ],
)
def test_streaks(days, current, longest, needs_yesterday):
    assert streak(days, TODAY) == (current, longest, needs_yesterday)


def daily_won(tab, day, game="blockparty"):
    return tab.start(f"{game}/daily", day=str(day)).play(*daily_deal(game, str(day)).solution)


def test_a_streak_longer_than_a_page_of_the_index(monkeypatch):
    monkeypatch.setattr("pygrid.stats.streaks._PAGE_SIZE", 2)
    tab = Tab()
    for ago in reversed(range(5)):
        tab.today = TODAY - timedelta(ago)
        tab.start("samegame/daily").play_out()
    assert "5-day streak" in words_in(tab.sheet("today"))


def test_the_calendar_marks_results_and_offers_no_future():
    tab = daily_won(daily_won(Tab(), TODAY), TODAY - timedelta(9))
    sheet = tab.sheet("calendar", "2027-01-01")
    [month] = blocks_in(sheet, "month")
    assert (month["skipped"], month["chosen"], buttons_in(sheet)["Next month"]) == (6, 29, None)
    assert [day["number"] for day in month["days"] if not day["command"]] == [31]
    assert {day["name"]: day["counts"] for day in month["days"] if day["dots"]["lit"]} == {
        "Saturday 21 March, 1 played later": False,
        "Monday 30 March, 1 played": True,
    }
    assert buttons_in(tab.sheet("calendar", "0001-01-09"))["Previous month"] is None
    assert any("21 Mar 2026" in name for name in buttons_in(modes(tab)["Block Party Daily"]))


@given(st.dates())
def test_a_month_is_whole(day):
    first, *_, last = month = month_of(day)
    assert day in month
    assert (first.day, last.day) == (1, len(month))
    assert last == date.max or (last + timedelta(1)).day == 1


def test_a_dailys_message_carries_the_game_and_agrees_with_the_statistics():
    tab = daily_won(daily_won(Tab(), TODAY - timedelta(1)), TODAY, "samegame").do("undo").do("redo")
    [sender] = blocks_in(tab.sheet("send"), "sender")
    assert pygrid.read(sender["text"]).rival.score == tab.game.score
    heading, points, _squares, ending, mark, streak, _link = sender["text"].splitlines()
    assert (heading, streak) == ("pygrid daily SameGame, 30 Mar 2026", "🔥 2 days in a row")
    assert (points.strip("⭐ "), ending.endswith("Cleared")) == (f"{tab.game.score:,} points", True)
    assert mark == "First try."
    assert "1 on the first try" in words_in(modes(tab)["SameGame Daily"])


def test_each_games_map_keeps_each_levels_most_stars():
    tab = Tab()
    for number, wasted in (1, 0), (1, 2), (3, 2):
        tab.start("blockparty/levels", level=number).play(*solved_level(number, wasted).moves)
    assert "for another star" in words_in(tab.result())
    tab.start("samegame/levels", level=2).play(*level("samegame", 2).solution)
    for game, states in (
        ("blockparty", ["3 stars", "0 stars", "1 star", "next"]),
        ("samegame", ["0 stars", "3 stars", "next"]),
    ):
        names = [name for name in buttons_in(tab.sheet("map", f"{game}/levels")) if name.startswith("Level")]
        assert len(names) == level_count(game)
        assert [name.split(", ")[1] for name in names[: len(states)]] == states


@pytest.mark.parametrize(("cleared", "upcoming"), [((), 1), ((2,), 3), ((1, 3), 2), ((1, 2, 3), None)])
def test_the_next_level(cleared, next_number):
    assert (
        LevelMap("", "", (Chapter("", "", range(1, 4)),), dict.fromkeys(cleared, 1)).next_number
        == next_number
    )


def test_a_level_from_a_link_earns_its_stars():
    tab = Tab().open(Game(solved_level(1).puzzle).link()).play(*solved_level(1).moves)
    assert "Level 1, 3 stars" in buttons_in(tab.sheet("map", "blockparty/levels"))
