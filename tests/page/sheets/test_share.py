"""The Share sheet, and the text that boasts of a result."""

import re
from datetime import timedelta

import pytest

import pygrid
from pygrid.deal.first_board import first_board
from pygrid.play import Game
from tests.api_client import Tab, blocks_in, words_in
from tests.finished_games import LOSS, TRAP, WIN, solved_level
from tests.page.helpers import TODAY, all_dailies_done, challenge_from, daily_won, friend, link_in, modes

pytestmark = pytest.mark.usefixtures("brief")

SITE = "https://example.org/pygrid/"


def share(link, site=SITE):
    return Tab().open(link).ask("sheets.show", sheet="share", detail="", today=str(TODAY), site=site)


@pytest.mark.parametrize(
    ("length", "note"),
    [(2000, None), (2001, "in Discord."), (4096, "in Discord."), (4097, "in Discord or Telegram.")],
)
def test_a_message_too_long_for_a_chat_is_offered_as_a_file(length, note):
    link = pygrid.read("RRGG").link()
    short = blocks_in(share(link), "sender")[0]["message"]
    sheet = share(link, SITE + "x" * (length - len(short)))
    sender = blocks_in(sheet, "sender")[0]
    assert len(sender["message"]) == length
    assert bool(sender["filename"]) == ("too long" in words_in(sheet)) == bool(note)
    assert (note or "") in words_in(sheet)


def test_a_snippet_has_each_theme_a_title_the_boards_shape_and_no_moves():
    def snippets(game):
        found = blocks_in(share(game.link(), "https://example.org/a&b/"), "sender")
        return [
            dict(re.findall(r'(\w+)="([^"]*)"', item["text"])) for item in found if item["label"] == "HTML"
        ]

    game = pygrid.read("RRGGBB" * 2 + "\n" + "GGBBRR" * 2)
    game.play((1, 1))
    wide, (tall, *_) = snippets(game), snippets(pygrid.read("RG\n" * 12))
    assert [item["src"] for item in wide] == [
        f"https://example.org/a&amp;b/?embed={theme}{game.link(moves=False)}"
        for theme in ("auto", "light", "dark")
    ]
    assert tall["title"] == "SameGame puzzle"
    assert int(wide[0]["width"]) > int(tall["width"])
    assert int(wide[0]["height"]) < int(tall["height"])


def test_a_file_on_disk_offers_no_snippet():
    assert not blocks_in(share(pygrid.read("RRGG").link(), site=""), "fold")


def test_a_result_that_is_sent_at_once_has_its_stars():
    assert "⭐⭐⭐" in friend("Me", WIN).sender()["text"]


def test_a_name_past_the_limit_is_refused_and_left_out_of_the_link():
    sheet = friend("x" * 21, WIN).sheet("share")
    assert "at most 20 characters" in words_in(sheet)
    assert link_in(sheet, 0).startswith("#1")


def test_a_dailys_message_carries_the_game_and_agrees_with_the_statistics():
    tab = daily_won(daily_won(Tab(), TODAY - timedelta(1)), TODAY, "samegame").do("undo").do("redo")
    sender = tab.sender()
    assert pygrid.read(sender["text"]).rival.score == tab.game.score
    heading, result, *_best_group, streak, question, _link = sender["text"].splitlines()
    assert (heading, streak) == ("pygrid · Daily SameGame, 30 Mar 2026", "🔥 2 days in a row")
    assert result.strip("⭐ ") == f"{tab.game.score:,} points · Cleared · First try"
    assert question == f"Can you beat {tab.game.score:,} at SameGame?"
    assert "1 on the first try" in words_in(modes(tab)["SameGame Daily"])


def boast_lines(tab, label="My result"):
    """Return the lines of the text about a result, without its link."""
    return tab.sender(label)["text"].splitlines()[:-1]


def share_tabs(tab):
    """Return the labels of the Share sheet's tabs, and the label of the tab that is open."""
    tabs = blocks_in(tab.sheet("share"), "tabs")[0]
    labels = [each["label"] for each in tabs["tabs"]]
    return labels, labels[tabs["chosen"]]


def test_the_tab_that_opens_is_the_one_most_likely_to_be_wanted():
    assert share_tabs(friend("Me", [])) == (["Puzzle"], "Puzzle")
    assert share_tabs(friend("Me", WIN[:1])) == (["Puzzle", "Game as it stands"], "Puzzle")
    assert share_tabs(friend("Me", WIN)) == (["My result", "Puzzle", "Game as it stands"], "My result")
    assert share_tabs(Tab().open(challenge_from("Aiko", WIN)).play(*LOSS))[1] == "Reply"


def test_a_boast_has_the_puzzle_the_stars_the_score_and_a_question():
    assert boast_lines(friend("Me", WIN)) == [
        "pygrid · SameGame, 7×1",
        "⭐⭐⭐ 1,001 points · Cleared · First try",
        "Can you beat 1,001 at SameGame?",
    ]
    assert boast_lines(friend("Me", []).hint().play(*LOSS))[1] == "0 points · With hints"


@pytest.mark.parametrize(("tiles", "lines"), [(9, []), (10, ["💥 Biggest group: 10 tiles"])])
def test_only_a_big_group_is_boasted_of(tiles, lines):
    assert boast_lines(Tab().open(pygrid.read("R" * tiles).link()).play_out())[2:-1] == lines


def test_a_combo_is_boasted_of():
    tab = Tab().start("blockparty/levels", level=4).play(*solved_level(4).moves)
    assert boast_lines(tab)[::2] == ["pygrid · Block Party, Level 4", "💥 Best combo: ×3"]


def test_one_boast_covers_all_three_dailies_unless_it_is_about_a_worse_attempt():
    tab = all_dailies_done()
    heading, *results, question = boast_lines(tab)
    assert heading == "pygrid · All three dailies, 30 Mar 2026"
    assert [line.partition(":")[0] for line in results] == ["SameGame", "Block Party", "Score Attack"]
    assert results[1].endswith(f"⭐ {tab.game.score:,} points")
    assert question == f"Can you beat {tab.game.score:,} at Block Party?"
    assert boast_lines(tab.do("restart").play_out())[0] == "pygrid · Daily Block Party, 30 Mar 2026"


def test_the_boast_of_all_three_dailies_admits_hints():
    tab = daily_won(Tab(), TODAY, "samegame").start("party/daily")
    tab.hint()
    lines = boast_lines(daily_won(tab.play_out(), TODAY))
    assert [line.endswith(" · With hints") for line in lines[1:4]] == [False, False, True]


def test_a_daily_can_be_boasted_of_without_storage_but_not_its_streak():
    tab = daily_won(daily_won(Tab(), TODAY - timedelta(1)), TODAY)
    tab.store.is_unreachable = True
    lines = boast_lines(tab)
    assert (lines[0], "🔥" in str(lines)) == ("pygrid · Daily Block Party, 30 Mar 2026", False)


def test_neither_the_guided_board_nor_someone_elses_game_is_called_the_players_first_try():
    assert "First try" not in str(boast_lines(Tab().open().play(*first_board().solution)))
    sent = Tab().open(Game(TRAP.puzzle, WIN).link())
    assert boast_lines(sent, "Result")[1].endswith("1,001 points · Cleared")
