"""Animation explains a move and never gets in the way of the next."""

from playwright.sync_api import expect

import pygrid
from pygrid.games.events import Removed
from tests.browser.player import STILL, game_of
from tests.parties import any_party

# Holds every animation still, half way, so that a test can act in the middle of one.
FREEZE = """(kind) => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...details) {
        const animation = animate.apply(this, details);
        if (this.matches(kind)) {
            animation.pause();
            animation.currentTime = 1;
            window.frozen = true;
        }
        return animation;
    };
}"""

RECORD = """() => {
    window.animated = new Set();
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...details) {
        const animation = animate.apply(this, details);
        for (const frame of animation.effect.getKeyframes()) for (const key in frame) animated.add(key);
        for (const key of ["offset", "computedOffset", "easing", "composite"]) animated.delete(key);
        return animation;
    };
}"""

COUNT_POPS = """() => {
    window.waves = new Set();
    new MutationObserver(() => {
        for (const [name] of layers.textContent.matchAll(/Combo ×\\d+/g)) waves.add(name);
    }).observe(layers, { childList: true });
}"""

# The bar appears after a short wait, which a quick machine doesn't need. So this also skips short waits.
RECORD_PROGRESS = """() => {
    const wait = setTimeout;
    window.setTimeout = (then, ms) => wait(then, ms < 1000 ? 0 : ms);
    window.shares = [];
    new MutationObserver(() => progress.checkVisibility() && shares.push(progress.value))
        .observe(progress, { attributeFilter: ["value"] });
}"""


def frozen_after(player, game, cell, kind):
    player.open(game.link()).page.evaluate(FREEZE, kind)
    player.cell(cell).click()
    player.page.wait_for_function("() => window.frozen")
    expect(player.page.locator("html")).to_have_attribute("data-state", "busy")


def test_a_click_on_a_moving_tile_plays_that_tile(player):
    game = game_of("RGBY RGBY RGBP")
    frozen_after(player, game, (1, 1), ".moving")
    # The blues are still drawn in column 3, where the yellows are about to be.
    player.page.mouse.click(*player.centre((2, 3)))
    player.page.wait_for_function(
        "() => document.querySelectorAll('.moving').length && score.textContent == 2"
    )
    player.page.evaluate("() => document.getAnimations().forEach((animation) => animation.finish())")
    assert player.settle().board == ["GY..", "GY..", "GP.."]


def test_under_shifter_a_row_slides_and_a_click_follows_its_tile(player):
    game = pygrid.read("RRGG\nBYBY", rules="shifter")
    frozen_after(player, game, (2, 1), ".moving")
    player.page.mouse.click(*player.centre((2, 4)))  # where the greens are still drawn
    game.play_all([(2, 1), (2, 1)])
    player.comes_to_show(game)


def test_a_double_click_is_one_move(player):
    player.open(game_of("GGB RRB RRY").link()).cell((2, 1)).dblclick()
    assert player.settle().board == ["..B", "..B", "GGY"]


def test_undo_during_an_animation_is_not_lost(player):
    game = game_of("RGBY RGBY RGBP")
    frozen_after(player, game, (1, 1), ".moving")
    player.press("Undo").shows(game)


def test_closing_the_tab_mid_animation_loses_nothing(player):
    game = game_of("RGBY RGBY RGBP")
    frozen_after(player, game, (1, 1), ".moving")
    later, link = player.new_tab(), game.link()
    player.page.close()
    game.play((1, 1))
    later.open(link).shows(game)


def test_only_transforms_and_opacity_move_and_nothing_does_under_reduced_motion(new_player):
    for options, properties in ({}, {"transform", "opacity"}), (STILL, {"opacity"}):
        player = new_player(**options).open(game_of("..GG.. RRRGRG", swaps=1).link())
        player.page.evaluate(RECORD)
        player.click(((1, 4), (1, 5)))
        assert set(player.page.evaluate("[...animated]")) == properties


def test_the_speed_setting_and_sound(player):
    player.page.add_init_script("""
        window.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when) };
    """)
    player.open(game_of("RGBY RGBY RGBP").link()).click((1, 1))
    assert player.page.evaluate("notes") == 0
    player.open_settings().page.get_by_role("radio", name="Off").check()
    player.page.get_by_role("switch", name="Sound").check()
    player.press("Close").page.evaluate(RECORD)
    player.click((1, 1)).page.wait_for_function("() => notes > 0")
    assert "transform" not in player.page.evaluate("[...animated]")


def test_a_big_group_rings_longer_and_vibrates_and_then_the_sound_rests(player):
    player.page.add_init_script("""
        Object.assign(window, { notes: 0, buzzes: [] });
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) {
            notes++;
            window.audio = this.context;
            start.call(this, when);
        };
        navigator.vibrate = (pattern) => buzzes.push(pattern);
    """)
    player.open(game_of(" ".join(["GRRRRRB"] * 5)).link())
    player.press("Sound").switch("Vibration").click((1, 1))
    player.page.wait_for_function("() => notes === 1 && !buzzes.length")
    player.click((1, 1)).page.wait_for_function("() => notes === 5 && buzzes.length === 1")
    player.page.wait_for_function("() => audio.state === 'suspended'")


def test_confetti_stays_with_the_game_that_earned_it(player):
    player.open(game_of("RR").link()).page.evaluate(FREEZE, ".confetti")
    expect(player.click((1, 1)).page.locator(".confetti").first).to_be_attached()
    assert player.press("Restart").page.locator(".confetti").count() == 0


def long_cascade():
    """A Party before a swap of dozens of waves, and after it."""
    game = any_party("waves", size=(16, 16), colors=2)
    after = game.copy()
    after.play(next(move for move in game.legal_moves() if game.rules.first_wave_size(game.board, move)))
    return game, after


def test_a_long_cascade_shows_only_some_of_its_waves_and_ends_right(player):
    game, after = long_cascade()
    waves = sum(isinstance(event, Removed) for event in after.events)
    assert waves > 40
    player.open(game.link()).page.evaluate(COUNT_POPS)
    player.click(after.moves[0]).shows(after)
    assert 1 <= player.page.evaluate("waves.size") < waves / 2


def test_a_tap_skips_to_the_end_of_a_cascade(player):
    game, after = long_cascade()
    player.open(game.link()).click(after.moves[0].first).page.evaluate(FREEZE, ".moving")
    player.cell(after.moves[0].second).click()
    player.page.wait_for_function("() => window.frozen")
    player.page.mouse.click(*player.centre((8, 8)))
    player.settle().shows(after)


def test_a_long_replay_shows_its_progress(player):
    game = any_party("waves", size=(32, 32), colors=3, swaps=3)
    while not game.is_over():
        game.play(next(move for move in game.legal_moves() if game.rules.first_wave_size(game.board, move)))
    player.open().page.evaluate(RECORD_PROGRESS)
    player.open(game.link()).shows(game)
    shares = player.page.evaluate("shares")
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 1
    expect(player.page.locator("#progress")).to_be_hidden()
