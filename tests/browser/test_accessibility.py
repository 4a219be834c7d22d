"""Keyboard, screen readers, axe, and every size of screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, STILL, dealt, game_of


@pytest.mark.parametrize(
    ("name", "options"), [("samegame", {"preset": "mini"}), ("blockparty", {"grade": 2})]
)
def test_a_whole_game_by_keyboard_alone(player, name, options):
    game, solution = dealt(name, **options)
    keyboard = player.open(game.link()).page.keyboard
    for _ in "Home", "Menu", "Sound", "the board":
        keyboard.press("Tab")
    expect(player.cell((1, 1))).to_be_focused()
    assert player.cell((1, 1)).evaluate("cell => getComputedStyle(cell).outlineStyle") == "solid"

    player.type(solution[0])
    for key, played in ("u", 0), ("Control+Shift+z", 1):
        keyboard.press(key)
        assert len(player.settle().saved_game().moves) == played
    keyboard.press("?")
    expect(player.page.get_by_role("dialog", name="How to play")).to_contain_text("Ctrl+ZUndo")
    keyboard.press("Escape")
    player.type(*solution[1:])
    expect(player.result).to_be_focused()
    expect(player.page.locator("#announcer")).to_contain_text("Cleared!")
    keyboard.press("u")
    player.settle().type(solution[-1])  # the focus came back to the board
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(player.page.locator("[role=gridcell]:focus")).to_have_count(1)
    assert player.settle().score == 0


def test_cells_have_names_and_moves_are_announced(player):
    player.open(game_of("RR. RGG").link())
    for cell, name in {
        (1, 1): "red, group of 3 for 1 point, row 1, column 1",
        (2, 3): "empty, row 2, column 3",
    }.items():
        expect(player.cell(cell)).to_have_accessible_name(name)
    player.click((1, 1))
    expect(player.page.locator("#announcer")).to_have_text("Removed 3 tiles. Score 1, 2 tiles left.")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_player, scheme):
    player = new_player(color_scheme=scheme, **PHONE, **STILL).open().audit()
    player.open(game_of("YYRGGRR").link())
    for *way, title in (
        ("Menu", "Menu"),
        ("Menu", "Statistics…", "Finished games…", "Finished games"),
        ("Menu", "Settings…", "Settings"),
        ("Menu", "How to play…", "How to play"),
        ("Share", "Share"),
    ):
        expect(player.press(*way).sheet).to_have_accessible_name(title)
        player.audit().press("Close")
    player.go_home().audit()
    for *way, title in (
        ("Calendar", "Calendar"),
        ("SameGame levels…", "SameGame levels"),
        ("More games", "Free play"),
        ("Menu", "Unfinished games…", "Unfinished games"),
        ("Menu", "Unfinished games…", "Delete all", "Delete all games?"),
    ):
        expect(player.press(*way).sheet).to_have_accessible_name(title)
        player.audit().press("Close")
    player.free_play("Custom…").page.get_by_text("Rules", exact=True).click()
    player.audit().press("Close").open(game_of("YYRGGRR").link()).press("Hint").says("is a good move")
    player.audit().click((1, 1), (1, 4), (1, 2)).audit().open_review().audit().press("More")
    player.audit()

    player.open(game_of("..GG.. RRRGRG", swaps=1).link()).click((1, 4)).audit().click((1, 5)).audit()
    expect(player.press("Send result").sheet).to_have_accessible_name("Share")
    player.audit().page.get_by_role("radio", name="Game as it stands").check()
    player.audit().open(dealt(preset="expert")[0].link()).press("Zoom in").audit()
    player.page.goto(player.site + "#1oops")
    expect(player.page.get_by_role("alert")).to_be_visible()
    player.audit()


MEASURE = """() => {
    const box = (element) => element.getBoundingClientRect();
    const name = (part) => part.id || part.textContent.trim();
    const all = app.querySelectorAll("button, .figure, #status, .board, .panel, #colors, #goal");
    const parts = [...all].filter((part) => box(part).width);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const isOutside = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
    const { scrollWidth, scrollHeight } = document.documentElement;
    return {
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
        outside: parts.filter((part) => isOutside(box(part))).map(name),
        overlapping: parts.flatMap((a, i) => parts.slice(i + 1)
            .filter((b) => !a.contains(b) && overlap(box(a), box(b))).map((b) => [name(a), name(b)])),
        filled: Math.max(...["width", "height"].map((way) => box(board)[way] / box(board.parentNode)[way])),
    };
}"""

# 640x360 is also a laptop at 200% zoom.
SCREENS = [(320, 568), (568, 320), (360, 640), (640, 360), (768, 1024), (1280, 720), (3840, 2160)]


def test_the_game_fills_any_screen_without_scrolling_or_overlap(new_player):
    stuck = game_of(" ".join(["RGBYRGBY", "GBYRGBYR"] * 5 + ["RGBYRGBY", "PPYRGBYR"]))
    stuck.play((1, 1))
    while not stuck.is_over():
        stuck.play(next(stuck.legal_moves()))
    player = new_player(**STILL)
    for game in dealt(preset="classic")[0], dealt("party")[0], stuck:
        expect(player.open(game.link()).goals).to_be_visible()
        for width, height in SCREENS:
            player.page.set_viewport_size({"width": width, "height": height})
            found = player.page.evaluate(MEASURE)
            assert found.pop("filled") > 0.95, (game, width, height)
            assert found == {"scrolls": False, "outside": [], "overlapping": []}, (game, width, height)
    expect(player.result).to_be_visible()


def test_every_colour_has_its_own_cue_even_in_forced_colours(new_player):
    paths = """(part) => [...document.querySelectorAll(part)].map((path) => {
        const { fill, display } = getComputedStyle(path);
        return [path.getAttribute("d").replace(/^M[^m]*/, ""), fill, display];
    })"""
    player = new_player(forced_colors="active")
    for swaps, body, part in (None, ".body", ".mark"), (1, ".shape", ".face"), (1, ".shape", ".letter"):
        player.open(game_of("RGBYPOCMW", swaps=swaps).link())
        if part == ".letter":
            player.switch("Letters")
        drawings, _, displays = zip(*player.page.evaluate(paths, f".resting {part}"), strict=True)
        assert len(set(drawings)) == 9
        assert "none" not in displays
        assert len({fill for _, fill, _ in player.page.evaluate(paths, f".resting {body}")}) == 9
