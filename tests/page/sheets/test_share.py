"""The Share and Send your result sheets."""

import re
from datetime import timedelta

import pytest

import pygrid
from tests.api_client import Tab, blocks_in, words_in
from tests.finished_games import WIN
from tests.page.helpers import TODAY, daily_won, friend, link_in, modes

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
            dict(re.findall(r'(\w+)="([^"]*)"', item["text"])) for item in found if item["label"] == "Snippet"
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
    assert "⭐⭐⭐" in blocks_in(friend("Me", WIN).sheet("send"), "sender")[0]["text"]


def test_a_name_past_the_limit_is_refused_and_left_out_of_the_link():
    sheet = friend("x" * 21, WIN).sheet("send")
    assert "at most 20 characters" in words_in(sheet)
    assert link_in(sheet).startswith("#1")


def test_a_dailys_message_carries_the_game_and_agrees_with_the_statistics():
    tab = daily_won(daily_won(Tab(), TODAY - timedelta(1)), TODAY, "samegame").do("undo").do("redo")
    [sender] = blocks_in(tab.sheet("send"), "sender")
    assert pygrid.read(sender["text"]).rival.score == tab.game.score
    heading, points, _squares, ending, mark, streak, _link = sender["text"].splitlines()
    assert (heading, streak) == ("pygrid daily SameGame, 30 Mar 2026", "🔥 2 days in a row")
    assert (points.strip("⭐ "), ending.endswith("Cleared")) == (f"{tab.game.score:,} points", True)
    assert mark == "First try."
    assert "1 on the first try" in words_in(modes(tab)["SameGame Daily"])
