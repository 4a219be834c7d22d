"""Drawing, importing, checking and sharing a board in the Workshop's editor."""

import json
import re

import pytest
from playwright.sync_api import expect

from pygrid.play import Game
from pygrid.tiles import COLORS
from tests.browser.player import PHONE, STILL, game_of
from tests.browser.workshop.user import WorkshopUser


@pytest.fixture
def new_maker(new_page, site):
    return lambda link="", **options: WorkshopUser(new_page(**options), site).open(link).enter()


def set_up(maker, game, width, height):
    maker.press("Set up…").choose(game)
    for name, value in ("Width", width), ("Height", height):
        maker.page.get_by_role("spinbutton", name=name).fill(str(value))
        maker.page.keyboard.press("Tab")
    return maker.press("Close")


def drag(maker, start, end):
    mouse = maker.page.mouse
    mouse.move(*maker.centre(start))
    mouse.down()
    mouse.move(*maker.centre(end))
    mouse.up()
    maker.settle()


def test_a_samegame_is_drawn_checked_shared_and_cleared_by_mouse(new_maker):
    maker = set_up(new_maker(), "SameGame", 4, 3)
    drag(maker, (3, 1), (3, 4))
    assert maker.draft == ["....", "....", "RRRR"]
    maker.choose("blue").click((2, 2)).press("Check").reads("can't be cleared")
    maker.click((3, 3)).press("Check").reads("cleared in 2 moves")
    # The board is bare only for a moment, so the page itself looks out for it.
    maker.button("Watch").evaluate("""(watch) => {
        const look = () => document.querySelector(".workshop [data-color]") || (window.wasBare = true);
        new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
        watch.click();
    }""")
    maker.page.wait_for_function("() => window.wasBare")
    maker.reads("cleared in 2 moves").settle()
    assert maker.draft == ["....", ".BB.", "RRRR"]

    link = maker.press("Share").shared_link()
    assert link == game_of(".... .BB. RRRR").link()
    assert maker.choose("Text").download() == b"....\n.BB.\nRRRR\n"
    assert maker.choose("Picture").download().startswith(b"<svg")
    assert maker.choose("Tatham").download().startswith(b"4x3c3s2:")
    maker.press("Close", "Play").click((2, 2), (1, 1))
    assert maker.score == 1004

    maker.enter().press("Play")
    assert (maker.board, maker.score) == (["....", ".BB.", "RRRR"], 0)


def test_a_block_party_is_drawn_checked_shared_and_cleared_by_touch(new_maker):
    maker = set_up(new_maker(**PHONE), "Block Party", 4, 2)
    for color, shape, cells in (
        ("red", "circle", [(1, 1), (1, 2), (1, 3)]),
        ("green", "star", [(1, 4)]),
        ("green", "square", [(2, 2), (2, 3), (2, 4)]),
        ("red", "star", [(2, 1)]),
    ):
        maker.choose(color, shape)
        for cell in cells:
            maker.cell(cell).tap()
    maker.settle().reads("The outlined groups")
    maker.page.get_by_role("combobox").select_option("Colour only")
    for color, cell in ("red", (2, 3)), ("green", (1, 3)):
        maker.choose(color).cell(cell).tap()
    maker.page.get_by_role("combobox").select_option("Shape only")
    maker.choose("heart").cell((1, 1)).tap()
    maker.press("Check").reads("in 1 swap, and no fewer").press("Allow 1").reads("8 tiles, 1 swap.")

    game = Game.from_link(maker.press("Share").shared_link())
    assert game.puzzle == game_of("RGRG RRGG", "XSSS HOOX", swaps=1).puzzle
    friend = maker.new_tab().open(game.link())
    friend.tap(((2, 2), (2, 3)))
    assert friend.board == ["....", "...."]


def test_a_finger_paints_a_line_and_two_fingers_paint_nothing(new_maker):
    maker = set_up(new_maker(**PHONE, **STILL), "SameGame", 4, 2)
    browser = maker.page.context.new_cdp_session(maker.page)

    def touch(kind, *cells):
        points = [dict(zip("xy", maker.centre(cell), strict=True), id=n) for n, cell in enumerate(cells)]
        browser.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    for step in ("Start", (1, 1)), ("Move", (1, 3)), ("End",):
        touch(*step)
    for step in ("Start", (2, 1)), ("Start", (2, 1), (2, 4)), ("Move", (2, 2), (2, 3)), ("End",):
        touch(*step)
    assert maker.settle().draft == ["....", "RRR."]


def test_the_keyboard_paints_and_the_game_behind_hears_nothing(new_maker):
    game = game_of("RRG RBG")
    game.play((1, 1))
    maker = set_up(new_maker(game.link(), **STILL), "SameGame", 4, 2)
    maker.cell((1, 1)).focus()
    for key in (
        "Enter",
        "Shift+ArrowRight",
        "ArrowRight",
        "y",
        "ArrowUp",
        "g",
        "ArrowDown",
        "Delete",
        "u",
        "n",
    ):
        maker.page.keyboard.press(key)
    assert maker.settle().draft == ["....", "RRG."]
    for key, rows in ("Control+z", ["..G.", "RRY."]), ("Control+y", ["....", "RRG."]):
        maker.page.keyboard.press(key)
        assert maker.settle().draft == rows
    maker.page.keyboard.press("Escape")
    expect(maker.page.locator("#title")).to_be_focused()
    maker.shows(game)

    maker.enter().press("Set up…", "My game")
    assert maker.draft == game.board.rows()


def test_boards_are_pasted_dropped_and_opened_and_a_bad_one_changes_nothing(new_maker):
    maker = new_maker(**STILL)
    maker.paste("r\tg\r\nb\tb\r\n").reads("Read a 2×2")
    assert maker.draft == ["RG", "BB"]
    maker.drop("My puzzle\r\nRGR\r\n\r\nOST\r\n".encode("utf-16")).reads("3×1 board for Block Party")
    maker.drop(b"RG\nR<G\nRG\n")
    expect(maker.page.get_by_role("alert")).to_contain_text("Line 2")

    maker.press("OK", "Import").field("Board to import").fill("RG\n.G")
    maker.press("Read it")
    expect(maker.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("floating")
    assert maker.draft == ["RGR"]
    with maker.page.expect_file_chooser() as chooser:
        maker.press("Open a file")
    chooser.value.set_files({"name": "id.txt", "mimeType": "text/plain", "buffer": b"2x1c3s1:1,1"})
    maker.reads("2×1 board for SameGame")
    assert Game.from_link(maker.press("Share").shared_link()).rules.variants == ("tatham1",)


def test_the_draft_and_its_undo_outlive_a_reload(new_maker):
    maker = new_maker(**STILL).paste("RGB\nBGR").reads("Read a")
    maker.press("Set up…", "Width: less", "Width: less", "Width: more", "Close")
    assert maker.reload_into().draft == ["RG", "BG"]
    assert maker.press("Undo").draft == ["RGB", "BGR"]
    assert maker.press("Redo").draft == ["RG", "BG"]


def test_back_closes_a_sheet_and_then_the_workshop(new_maker):
    maker = new_maker(**STILL).press("Import")
    expect(maker.page.get_by_role("dialog")).to_be_visible()
    maker.page.go_back()
    expect(maker.page.get_by_role("dialog")).to_have_count(0)
    maker.is_on("workshop").page.go_back()
    expect(maker.page.locator("#title")).to_be_focused()


def test_text_that_is_pasted_into_the_title_is_not_imported(new_maker):
    maker = new_maker(**STILL).paste("RRG\nRGG").press("Share").paste("BBY", into="Title")
    expect(maker.field("Title")).to_have_value("BBY")
    assert maker.press("Close").draft == ["RRG", "RGG"]


def test_what_the_editor_said_is_not_left_for_the_screen_reader(new_maker):
    maker = new_maker(**STILL)
    advice = maker.page.get_by_role("status").filter(has_text="Pick a colour")
    for leave, come_back in (
        (lambda: maker.choose("Lab"), lambda: maker.choose("Editor")),
        (lambda: maker.press("Back"), maker.enter),
    ):
        expect(advice).to_have_count(1)
        leave()
        expect(advice).to_have_count(0)
        come_back()


def test_the_game_the_editor_and_the_picture_give_a_colour_the_same_mark(new_maker):
    maker = new_maker(game_of("".join(COLORS) + " " + "".join(COLORS)).link(), **STILL)
    picture = maker.press("Set up…", "My game", "Share").choose("Picture").page.locator(".drawing svg")
    marks = picture.locator("g[stroke] > :first-child").evaluate_all(
        "(paths) => paths.map((path) => path.getAttribute('d'))"
    )
    for board in "#layers", ".editor-board":
        drawn = [maker.page.locator(f"{board} .mark.{name}").get_attribute("d") for name in COLORS.values()]
        assert sorted(re.split(r"M[-\d ]+", path)[1] for path in drawn) == sorted(marks)


def test_a_damaged_draft_is_set_aside(new_maker):
    maker = new_maker()
    damaged = json.dumps({"version": 1, "value": {"draft": {"colors": 7}, "past": []}})
    maker.page.evaluate("(text) => localStorage.setItem('pygrid:draft', text)", damaged)
    maker.reload_into()
    expect(maker.page.get_by_role("alert")).to_contain_text("set aside")
    assert damaged in maker.storage().values()
    assert set("".join(maker.draft)) == {"."}


@pytest.mark.parametrize("options", [PHONE, {"color_scheme": "dark"}], ids=["phone", "dark desktop"])
def test_axe_finds_nothing(new_maker, options):
    maker = new_maker(**options).audit().paste("RGRG\nGRGR\n\nOOOO\nOOOO").reads("Read a")
    maker.press("Check").reads("cleared in").audit()
    maker.press("Set up…").audit().press("Close", "Import").audit()
    maker.press("Close", "Share").choose("Picture").audit()
