"""Titles, names and packs in links."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pygrid
from pygrid.formats.digits import from_base62, to_base62
from pygrid.formats.link import MAX_LINK, read_link, seal
from pygrid.formats.titles import escape_controls
from tests.strategies import games

AWKWARD = [
    "<script>&amp;</desc>",
    "\x1b[2J\x9b\a",
    "שלום \u202eevil\u2069",
    "一\n二\r\u2028",
    "👩‍👩‍👧 {x} %s",
    "\0",
]


def texts(most):
    return st.text(st.characters(exclude_categories=["Cs"]), max_size=most) | st.sampled_from(AWKWARD)


@given(games(), texts(60), texts(20), texts(20))
def test_a_link_carries_titles_and_names_and_is_version_1_without_them(game, title, name, rival):
    game = game.copy()
    game.rival = game.copy()
    game.title, game.name, game.rival.name = title, name, rival
    back = pygrid.read(game.link())
    assert (back.title, back.name, back.rival.name, back.moves) == (title, name, rival, game.moves)
    assert game.link()[1] == ("2" if title or name or rival else "1")
    assert pygrid.read(game.challenge()).rival.name == name


@pytest.mark.parametrize(("field", "most"), [("title", 60), ("name", 20)])
def test_a_long_title_or_name_is_refused_with_the_limit(field, most):
    game = pygrid.read("RRGG")
    setattr(game, field, "𠮷" * most)
    assert getattr(pygrid.read(game.link()), field) == "𠮷" * most
    with pytest.raises(pygrid.MalformedError, match=f"at most {most} characters"):
        setattr(game, field, "x" * (most + 1))
    with pytest.raises(pygrid.MalformedError, match="Unicode"):
        setattr(game, field, "\udcff")


def test_a_link_made_by_hand_is_held_to_the_limits_too(monkeypatch):
    game = pygrid.read("RRGG")
    with monkeypatch.context() as patch:
        patch.setattr("pygrid.formats.titles.MAX_NAME", 99)
        game.name = "x" * 21
        link = game.link()
    with pytest.raises(pygrid.MalformedError, match="at most 20"):
        read_link(link)
    with pytest.raises(pygrid.MalformedError, match="extra data after the game"):
        read_link(seal(to_base62(from_base62(link[5:-6]))))  # version 1 has no such fields


@given(texts(60))
def test_escaping_leaves_no_control_characters(text):
    shown = escape_controls(text)
    inside = shown[1:-1] if shown.startswith("\u2068") else shown
    assert not re.search("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]", inside)
    assert text.isascii() <= (shown == inside)
    assert not (text.isascii() and text.isprintable()) or shown == text


@pytest.mark.parametrize("title", AWKWARD)
def test_a_picture_has_its_title_as_text_and_still_reads_back(title):
    game = pygrid.read("RRGG")
    game.title = title
    svg = pygrid.write(game, "svg")
    [shown] = re.findall("<title>([^<>]*)</title>", svg)
    assert shown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") == escape_controls(title)
    assert pygrid.read(svg).board == game.board


PLAYABLE = games().filter(lambda game: not game.after(0).is_over())


@given(st.lists(st.tuples(PLAYABLE, texts(60)), min_size=1, max_size=5), texts(60))
def test_a_pack_gives_its_puzzles_back_in_order(titled, title):
    listed = [game.copy() for game, _ in titled]
    for game, (_, own) in zip(listed, titled, strict=True):
        game.title = own
    back = pygrid.read_all(f"Try these: https://example.org/{pygrid.pack(listed, title)}.")
    assert [(game.puzzle, game.title, game.moves) for game in back] == [
        (each.puzzle, each.title, ()) for each in listed
    ]
    assert {game.puzzle.pack for game in back} == {title}


def test_a_packs_limits():
    small = pygrid.read("RRGG")
    assert len(pygrid.read_all(pygrid.pack([small] * 50))) == 50
    for count in 0, 51:
        with pytest.raises(pygrid.MalformedError, match="1 to 50 puzzles"):
            pygrid.pack([small] * count)
    large = pygrid.read("\n".join(["RGBYPOCM" * 4] * 32))
    assert len(pygrid.read_all(pygrid.pack([large] * 30))) == 30
    with pytest.raises(pygrid.MalformedError, match=f"at most {MAX_LINK:,} characters"):
        pygrid.pack([large] * 50)
    with pytest.raises(pygrid.MalformedError, match="looks like 2 boards"):
        pygrid.read(pygrid.pack([small, large]))


def test_a_titled_daily_or_level_is_still_one():
    for game in pygrid.daily("samegame", "2026-01-31"), pygrid.level(3):
        game.title = "Homework"
        back = pygrid.read(game.link())
        assert (back.puzzle, back.title) == (game.puzzle, "Homework")
