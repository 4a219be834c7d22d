import pytest
from hypothesis import given

from pygrid.errors import MalformedError
from pygrid.play import Game
from tests import reference, strategies
from tests.api_client import ask, encode_file

BLANK = ask("workshop.show")["draft"]


def draft_of(text):
    return ask("workshop.read", draft=BLANK, data=encode_file(text))["draft"]


def test_a_blank_draft_has_no_link():
    shown = ask("workshop.show", draft=BLANK)
    assert (shown["tiles"], shown["link"]) == (0, None)


def test_painted_tiles_fall_and_the_page_is_told_how():
    shown = ask("workshop.paint", draft=draft_of("..\n..\nR."), cells=[[3, 1], [1, 2], [9, 9]], color="G")
    assert shown["draft"]["colors"] == ["..", "G.", "RG"]
    assert shown["events"] == [{"kind": "fell", "tiles": [[[3, 1], [2, 1]]]}]


def test_erasing_drops_the_tiles_above():
    shown = ask("workshop.paint", draft=draft_of("BB\nGG\nRR"), cells=[[1, 1], [2, 1]], color=".")
    assert shown["draft"]["colors"] == [".B", ".G", "BR"]


def test_a_brush_may_change_only_the_colour_or_only_the_shape():
    draft = draft_of("..\nRG\n\n..\nST")
    shaped = ask("workshop.paint", draft=draft, cells=[[1, 1], [2, 1]], shape="H")["draft"]
    assert (shaped["colors"], shaped["shapes"]) == (["..", "RG"], ["..", "HT"])
    colored = ask("workshop.paint", draft=draft, cells=[[1, 1]], color="B")["draft"]
    assert (colored["colors"], colored["shapes"]) == (["..", "BG"], ["..", "ST"])


def test_chains_that_a_board_starts_with_are_pointed_out():
    shown = ask("workshop.change", draft=draft_of("RRG\nRRG"), changes={"game": "blockparty"})
    assert shown["chained"] == [[1, 1], [1, 2], [2, 1], [2, 2]]


def test_resizing_keeps_the_bottom_left():
    shown = ask("workshop.change", draft=draft_of("BB\nRG"), changes={"width": 3, "height": 1})
    assert shown["draft"]["colors"] == ["RG."]


def test_shapes_and_swaps_outlast_a_visit_to_samegame():
    party = ask("workshop.change", draft=draft_of("RG\n\nST"), changes={"swaps": 2})["draft"]
    same = ask("workshop.change", draft=party, changes={"game": "samegame"})
    assert Game.from_link(same["link"]).rules.name == "samegame"
    assert ask("workshop.change", draft=same["draft"], changes={"game": "blockparty"})["draft"] == party


def test_a_file_keeps_the_drafts_rules_but_an_id_brings_its_own():
    draft = ask("workshop.change", draft=BLANK, changes={"variants": ["klickety"]})["draft"]
    text = ask("workshop.read", draft=draft, data=encode_file("r,g\r\nr,g\r\n", "utf-16"))["draft"]
    assert (text["colors"], text["variants"]) == (["RG", "RG"], ["klickety"])
    tatham = ask("workshop.read", draft=draft, data=encode_file("2x1c3s1:1,2"))["draft"]
    assert (tatham["colors"], tatham["variants"]) == (["RG"], ["tatham1"])


@given(strategies.samegame_puzzles | strategies.blockparty_puzzles)
def test_a_link_or_its_exported_text_comes_back_the_same(puzzle):
    link = Game(puzzle).link()
    shown = ask("workshop.read", draft=BLANK, data=encode_file(link))
    assert shown["link"] == link
    text = ask("workshop.export", draft=shown["draft"])["text"]
    assert ask("workshop.read", draft=shown["draft"], data=encode_file(text))["link"] == link


def test_the_game_in_play_is_taken_as_it_stands():
    game = Game.from_link(ask("workshop.show", draft=draft_of("RGB\nRGG"))["link"])
    game.play((1, 1))
    assert ask("workshop.take", link=game.link(), played=1)["draft"]["colors"] == ["GB.", "GG."]


def test_scattering_fills_or_empties():
    full = ask("workshop.scatter", draft=BLANK, colors=2, seed=1)["draft"]
    assert set("".join(full["colors"])) == {"R", "G"}
    assert ask("workshop.scatter", draft=full, colors=0)["draft"] == BLANK


def test_a_check_shows_its_line_or_says_no():
    found = ask("workshop.check", draft=draft_of("RGGR"))
    assert (found["clearable"], found["moves"], sum(map(len, found["frames"][-1]["scene"]["columns"]))) == (
        True,
        2,
        0,
    )
    assert ask("workshop.check", draft=draft_of("RGGB"))["clearable"] is False


def test_a_check_respects_the_number_of_swaps():
    rows = ["RGRG", "GRGR"]
    grid = reference.grid_of(rows)
    assert all(reference.blockparty_replay(grid, [swap])[0] for swap in reference.swaps(grid))
    draft = ask("workshop.change", draft=draft_of("\n".join(rows)), changes={"game": "blockparty"})["draft"]
    found = ask("workshop.check", draft=draft)
    assert (found["moves"], found["text"]) == (2, "It can be cleared in 2 swaps, and no fewer.")
    assert ask("workshop.check", draft=draft | {"swaps": 1})["clearable"] is False


@pytest.mark.parametrize(
    ("op", "arguments", "message"),
    [
        ("read", {"data": encode_file("RG\nRGB\nRG")}, "line 2"),
        ("read", {"data": "*"}, "didn't arrive whole"),
        ("change", {"changes": {"width": 10**9}}, "32x32"),
        ("change", {"changes": {"width": "9"}}, "wrong type"),
        ("change", {"changes": {"game": "party"}}, "the editor makes"),
        ("paint", {"cells": [[1]], "color": "R"}, "wrong type"),
        ("paint", {"cells": [[1, 1]], "color": "<b>"}, "doesn't know"),
        ("scatter", {"colors": 10}, "at most 9"),
        ("check", {}, "no tiles"),
        ("show", {"draft": {}}, "missing"),
        ("show", {"draft": BLANK | {"shapes": ["O"]}}, "differ in length"),
        ("show", {"draft": BLANK | {"colors": ["R", "."], "shapes": ["O", "."]}}, "doesn't know"),
    ],
)
def test_bad_requests_are_refused(op, arguments, message):
    with pytest.raises(MalformedError, match=message):
        ask(f"workshop.{op}", **{"draft": BLANK, **arguments})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "3 2\nYBY\nBYB\n1 1\nR\n0 0\n",
            "2 boards. Paste one board at a time.* For a contest's input, use the Lab",
        ),
        ("00\n12", "put the line “# empty=0” above the board"),
    ],
)
def test_the_advice_for_an_ambiguous_board_can_be_followed_in_the_editor(text, message):
    with pytest.raises(MalformedError, match=message):
        draft_of(text)


@given(strategies.blockparty_puzzles)
def test_exported_text_brings_its_rules_to_another_draft(puzzle):
    link = Game(puzzle).link()
    assert (
        ask("workshop.show", draft=draft_of(ask("workshop.export", draft=draft_of(link))["text"]))["link"]
        == link
    )
