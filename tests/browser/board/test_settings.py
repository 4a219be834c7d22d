"""Sound, vibration, the palettes and the wake lock."""

import json

import pytest
from playwright.sync_api import expect

from pygrid.tiles import COLORS
from tests.browser.player import HIDE, STILL, game_of

BIG_GROUPS = game_of(" ".join(["RRRRGGGGBBBBYP"] * 5))

LISTEN = """
    Object.assign(window, { notes: 0, buzzes: 0 });
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = () => buzzes++;
"""
COUNT_WAKE_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
"""
READ_COLORS = """(tiles) => tiles.map((tile) =>
    ["--tile", "--mark"].map((name) => getComputedStyle(tile).getPropertyValue(name)))"""


@pytest.fixture
def player(new_player):
    return new_player(**STILL)


def pop(player):
    """Pop a big group, and return whether it sounded and whether it vibrated. It must do one of them."""
    player.page.evaluate("notes = buzzes = 0")
    player.click((1, 1)).page.wait_for_function("() => notes + buzzes")
    return tuple(player.page.evaluate("[notes > 0, buzzes > 0]"))


def test_the_sound_button_and_vibration_work_apart_and_with_animation_off(player):
    player.page.add_init_script(LISTEN)
    player.open(BIG_GROUPS.link()).open_settings().page.get_by_role("radio", name="Off").check()
    player.press("Close", "Sound").reload()
    expect(player.button("Sound")).to_have_attribute("aria-pressed", "true")
    assert pop(player) == (True, False)
    player.press("Sound").switch("Vibration")
    expect(player.button("Sound")).to_have_attribute("aria-pressed", "false")
    assert pop(player) == (False, True)


def test_settings_from_when_sound_included_vibration_still_vibrate(player):
    stored = json.dumps({"version": 1, "value": {"sound": True}})
    player.page.add_init_script(f"{LISTEN} localStorage['pygrid:settings'] ??= {json.dumps(stored)}")
    assert pop(player.open(BIG_GROUPS.link())) == (True, True)
    assert pop(player.press("Sound").reload()) == (False, True)


def test_the_screen_stays_awake_only_while_a_game_is_being_played(player):
    def holds(count):
        player.page.wait_for_function("(count) => locks === count", arg=count)

    player.page.add_init_script(COUNT_WAKE_LOCKS)
    player.page.clock.install()
    player.open(game_of("RRGGBB").link())
    holds(1)
    for is_hidden in True, False:
        player.page.evaluate(HIDE, is_hidden)
        holds(0 if is_hidden else 1)
    player.idle().page.clock.fast_forward("06:00")
    holds(0)
    player.click((1, 1))
    holds(1)
    player.click((1, 1), (1, 1))
    holds(0)
    player.press("Undo")
    holds(1)
    player.press("Home")
    holds(0)


def luminance(color):
    """Return the relative luminance of a colour such as "#fff" or "#f2594b", as WCAG defines it."""
    digits = color[1:] if len(color) == 7 else "".join(2 * digit for digit in color[1:])
    parts = (byte / 255 for byte in bytes.fromhex(digits))
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_each_palette_has_its_own_colours_and_marks_that_stand_out(player):
    player.open(game_of("".join(COLORS)).link()).press("Menu", "Settings…")
    tiles = set()
    for palette in "Soft", "High contrast", "Grey", "Bright":
        player.page.get_by_role("radio", name=palette).check()
        for tile, mark in player.settle().page.locator("#layers .resting .body").evaluate_all(READ_COLORS):
            dark, light = sorted(map(luminance, (tile, mark)))
            assert (light + 0.05) / (dark + 0.05) >= 3, (palette, tile)
            tiles.add(tile)
    assert len(tiles) == 4 * len(COLORS)


def test_grey_tiles_show_letters_and_the_coach_names_them(player):
    letter = player.open(game_of("YYRGGRR").link()).page.locator("#layers .resting .initial.red")
    expect(letter).to_be_hidden()
    player.press("Menu", "Settings…").page.get_by_role("radio", name="Grey").check()
    expect(letter).to_be_visible()
    expect(player.press("Close").page.get_by_role("img", name="3 “R” left")).to_be_visible()
    player.reload().click((1, 1), (1, 4), (1, 2)).open_review()
    expect(player.review).to_contain_text("It leaves only 1 “R” tile")
