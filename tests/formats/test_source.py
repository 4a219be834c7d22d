"""Telling the formats apart, and going from one to another."""

from textwrap import wrap
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pygrid.board import SYMBOLS, Board
from pygrid.errors import MalformedError, NewerVersionError
from pygrid.formats.link import seal, write_link
from pygrid.formats.source import Options, read_set, read_source
from pygrid.formats.writers import write_svg, write_text
from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.picture import PAINTS
from pygrid.tiles import COLORS
from tests.formats.round_trip import SVG, check_refused_or_survives
from tests.strategies import boards, games

RECORD = read_source("RGBRG\nGGBRR\nBRGGB\n\nOSOSO\nSSOOS\nOOSSO", Options("blockparty", "chain3", 4))
LINK = write_link(RECORD)

any_boards = st.tuples(st.permutations(SYMBOLS), st.integers(1, 3)).flatmap(
    lambda pick: boards(colors=pick[0][:9], shapes=pick[0][-pick[1] :])
)


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"  {LINK}\r\n".encode("utf-16"),
        f"https://example.com/play/{LINK}",
        f"Puzzle #3 (https://example.com/{LINK}).\nBeat that!",
        f"```\n{LINK}\n```",
        f"{LINK[:20]}\n{LINK[20:]}",
        f"{RECORD.puzzle.board}\n\n{LINK}",
        f"{str(RECORD.puzzle.board).lower()}\n\n{LINK}",
        f"{LINK}\n{LINK}",
        f"WOW\n{LINK}\nGood\nluck\n...\nGG\nThanks",
        *("\n".join(wrap(LINK, width)) for width in (1, 2, 5, 10)),
    ],
)
def test_a_link_is_found_in_what_surrounds_it(text):
    assert read_source(text) == RECORD


def test_a_damaged_link_is_never_taken_for_a_board():
    for length in range(1, len(LINK)):
        for text in LINK[:length], f"https://example.com/{LINK[:length]}":
            with pytest.raises(MalformedError, match="cut short"):
                read_source(text)
    with pytest.raises(MalformedError, match="cut short"):
        read_source(f"Try {LINK[:-1]}.\nThanks")
    with pytest.raises(MalformedError, match="the part that starts with # is missing"):
        read_source("https://example.com/play/")
    with pytest.raises(NewerVersionError):
        read_source(seal("abc", version="9"))


@pytest.mark.parametrize("beside", [LINK, "5x3c3s2:1,2,3,1,2,2,2,3,1,1,3,1,2,2,3"])
@pytest.mark.parametrize(
    "board",
    ["RGBRG\nGGBRB\nBRGGB", "RGBRG\nBRGGB", "RGBRG", "RGB\nGGB\nBRG", "rgbrg\nggbrb\nbrggb", "XY\nYX"],
)
def test_a_board_edited_beside_its_link_or_id_is_not_ignored(board, beside):
    with pytest.raises(MalformedError, match="line 1: this board differs from the one in the"):
        read_source(f"{board}\n\n{beside}")


def test_an_id_may_stand_beside_its_own_board():
    assert read_source("112\n332\n3x2c3s2:1,1,2,3,3,2").puzzle.board.rows() == ["112", "332"]


@pytest.mark.parametrize("other", [write_link(read_source("R")), "2x1c3s2:1,1"])
def test_a_link_beside_another_puzzle_makes_a_set(other):
    assert read_set(f"{other} or {LINK}") == [read_source(other), RECORD]
    with pytest.raises(MalformedError, match="2 boards"):
        read_source(f"{LINK}\n{other}")


def test_a_damaged_link_in_a_set_is_not_skipped():
    with pytest.raises(MalformedError, match=r"line 2: .*cut short"):
        read_set(f"{LINK}\n{LINK[:-3]}\n")
    assert read_set(f"[example.com/{LINK[:20]}…](https://example.com/{LINK})") == [RECORD]


@given(games())
def test_a_board_may_stand_beside_its_own_link(game):
    assert read_source(f"{game}\n\n{game.link()}") == game.record


def test_options_may_repeat_what_a_link_says():
    assert read_source(LINK, Options("blockparty", ["chain3"], 4)) == RECORD


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LINK, {"game": "samegame"}, "this link holds a blockparty board, not a samegame one"),
        (LINK, {"variants": "chain5"}, "brings its own rules: chain3, not chain5"),
        (LINK, {"variants": "standard"}, "brings its own rules: chain3, not standard"),
        (LINK, {"swaps": 9}, "number of swaps: 4, not 9"),
        ("2x1c3s2:1,1", {"game": "blockparty"}, "this Tatham ID holds a samegame board"),
        ("2x1c3s2:1,1", {"variants": "klickety"}, "tatham, not klickety"),
        ("RR", {"swaps": 3}, "samegame has no swaps"),
        ("RR", {"game": "chess"}, "there is no game 'chess'"),
    ],
)
def test_options_that_do_not_fit_are_refused(text, options, message):
    with pytest.raises(MalformedError, match=message):
        read_source(text, Options(**options))


@given(games())
def test_a_game_survives_its_link(game):
    assert read_source(game.link()) == game.record


@given(any_boards)
@example(Board.from_rows(["#10A"]))
@example(Board.from_rows(["RG", "OO"]))
@example(Board.from_rows(["GAME=R", "GAME=R"]))
@example(Board.from_rows(["1RG", "2RG"]))
@example(Board.from_rows(["BOARD", "RGBRG", "RGBRG"]))
@example(Board.from_rows(["1X1C1#123"]))
@example(Board.from_rows(["~~~", "RGB", "~~~"], ["SSS"] * 3))
def test_any_board_survives_as_text(board):
    puzzle = Puzzle(GAMES["blockparty"], board)
    assert read_source(write_text(puzzle)).puzzle == puzzle
    assert "#1" not in write_text(puzzle).replace(str(board), ""), "it took a link"


scraps = st.lists(
    st.sampled_from(["R", "G", "g", "1", "#", ".", "RG", "🟥", "<", " ", ",", "\t", '"', "\n", "\n", "\n\n"]),
    max_size=9,
).map("".join)


@given(st.lists(scraps, min_size=20, max_size=20), st.sampled_from(["samegame", "blockparty"]))
def test_whatever_is_accepted_survives_every_format(texts, game):
    for text in texts:
        check_refused_or_survives(text, game)


def test_a_picture_gives_each_colour_its_paint_and_its_own_mark():
    picture = ElementTree.fromstring(write_svg(Board.from_rows(["".join(COLORS)])))
    assert {group.get("fill") for group in picture.iter(f"{SVG}g")} >= {
        paint for paint, _ink in PAINTS.values()
    }
    assert len({mark.get("d") for mark in picture.iter(f"{SVG}path")}) == len(COLORS)


@given(games())
def test_a_picture_reads_back_as_the_same_puzzle(game):
    assert read_source(write_svg(game.puzzle.board, game.rules)).puzzle == game.puzzle


def test_a_picture_with_shapes_and_no_rules_is_block_party():
    puzzle = read_source(write_svg(RECORD.puzzle.board)).puzzle
    assert puzzle == Puzzle(GAMES["blockparty"], RECORD.puzzle.board)


def test_symbols_stay_text_in_a_picture():
    picture = ElementTree.fromstring(write_svg(Board.from_rows(["<A>&"], ["<&>S"])))
    assert picture.find(f"{SVG}desc").text == "<A>&\n\n<&>S"
    assert len({part.get("d") for part in picture.iter(f"{SVG}path")}) == 8  # a shape and a face each


def test_a_picture_of_one_tile_says_so_in_the_singular():
    assert "A 1x1 board with 1 tile<" in write_svg(Board.from_rows(["R"]))
