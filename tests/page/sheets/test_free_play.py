"""The Free play sheet."""

import pygrid
from pygrid.modes import MODES, Preset
from pygrid.page.sheets.free_play import custom_sheet
from tests.api_client import Tab, buttons_in, words_in


def test_a_row_in_the_table_of_modes_gets_a_card_a_dealer_statistics_and_a_preset():
    MODES.append(Preset("samegame/tiny", "Tiny", (4, 3), 2))
    try:
        tab = Tab()
        tab.do(**buttons_in(tab.sheet("free"))["Tiny 12 tiles"]).play_out()
        assert (tab.view["subtitle"], tab.game.puzzle.board.remaining) == ("Tiny", 12)
        assert "Tiny 1 game" in words_in(tab.sheet("statistics"))
        assert pygrid.new(preset="tiny").board.remaining == 12
    finally:
        MODES.pop()


def test_custom_deals_bubble_breaker_and_a_link_to_it_is_known_by_that_name():
    offered = buttons_in(custom_sheet())
    names = {"Bubble Breaker": ("bubble",), "Shifter": ("shifter",), "Bubble Shifter": ("bubble", "shifter")}
    names["MegaShift"] = "bubble", "shifter", "continuous"
    for name, variants in names.items():
        [command] = (command for label, command in offered.items() if label.startswith(f"{name} "))
        tab = Tab().deal(command["request"]["mode"], "seed")
        assert (tab.game.rules.variants, tab.view["subtitle"]) == (variants, name)
        assert Tab().open(tab.game.link()).view["subtitle"] == name
