"""Share's ways round a chat's limits, its snippet for a blog, and the notices about keeping games."""

import re
from datetime import date, timedelta

import pytest

import pygrid
from pygrid.session.store import INDEX
from tests.asking import Tab, ask, blocks_in, words_in
from tests.page.test_statistics import daily_won

SITE = "https://example.org/pygrid/"
TODAY = date(2026, 3, 30)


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
            dict(re.findall(r'(\w+)="([^"]*)"', one["text"])) for one in found if one["label"] == "Snippet"
        ]

    game = pygrid.read("RRGGBB" * 2 + "\n" + "GGBBRR" * 2)
    game.play((1, 1))
    wide, (tall, *_) = snippets(game), snippets(pygrid.read("RG\n" * 12))
    assert [one["src"] for one in wide] == [
        f"https://example.org/a&amp;b/?embed={theme}{game.link(moves=False)}"
        for theme in ("auto", "light", "dark")
    ]
    assert tall["title"] == "SameGame puzzle"
    assert int(wide[0]["width"]) > int(tall["width"])
    assert int(wide[0]["height"]) < int(tall["height"])


def test_a_file_on_disk_offers_no_snippet():
    assert not blocks_in(share(pygrid.read("RRGG").link(), site=""), "fold")


@pytest.mark.parametrize(
    ("facts", "streak", "topic"),
    [
        ("isWebKit canInstall", 2, "install"),
        ("isWebKit canInstall", 1, None),
        ("isWebKit canInstall isPersistent", 2, None),
        ("isWebKit", 2, None),
        ("isWebKit canInstall isInstalled", 0, "bring"),
        ("isWebKit canInstall isInstalled", 2, None),
        ("isWebKit canInstall isFramed", 2, "frame"),
        ("isFramed", 2, None),
    ],
)
def test_a_notice_comes_where_games_are_at_risk_until_it_is_answered(facts, streak, topic):
    tab = Tab().open()
    for back in reversed(range(streak)):
        tab.today = TODAY - timedelta(back)
        daily_won(tab, tab.today)
    names = "isWebKit", "isFramed", "canInstall", "isInstalled", "isPersistent"
    request = {"device": {name: name in facts for name in names}, "today": str(TODAY)}
    notice = ask("storage.warning", tab.store, answered=[], **request)
    assert (notice and notice["topic"]) == topic
    assert ask("storage.warning", tab.store, answered=[topic or ""], **request) is None


def test_results_are_counted_although_the_index_has_given_way():
    tab = Tab().open()
    for back in range(3):
        daily_won(tab, TODAY - timedelta(back))
    device = dict.fromkeys(("isWebKit", "canInstall", "isInstalled"), True)
    device |= {"isFramed": False, "isPersistent": False}
    tab.store.drop(INDEX)
    assert ask("storage.warning", tab.store, device=device, answered=[], today=str(TODAY)) is None
    tab.store.drop(INDEX)
    assert ask("storage.should_persist", tab.store, asked_at=0) == 3
