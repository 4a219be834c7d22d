"""The game screen, the result and the coach's answers, as Python gives them to the page."""

import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given

import pygrid
from pygrid.board import COLORS, SHAPES
from pygrid.deal.first_board import first_board
from pygrid.games.events import Removed
from pygrid.modes import MODES, Preset
from pygrid.page.blocks import SheetName
from pygrid.page.game.legal_moves import preview_swap
from pygrid.page.game.scene import board_update
from pygrid.page.phrases import phrases
from pygrid.page.workshop_phrases import workshop_phrases
from pygrid.session import analyses
from tests.asking import Tab, blocks_in, buttons_in, words_in
from tests.finished import TRAP
from tests.strategies import games

WEB = Path(__file__).parents[2] / "web"


@pytest.fixture(autouse=True)
def _fresh_worker():
    analyses._cache.clear()


def test_a_move_comes_with_its_events_and_the_next_choices():
    frame = Tab().open(pygrid.read("RRRGG").link()).play((1, 2)).frame
    assert [(choice["cells"], choice["points"]) for choice in frame["view"]["choices"]] == [
        ([[1, 1], [1, 2]], 0)
    ]
    assert [event["kind"] for event in frame["events"]] == ["removed", "slid"]
    assert [color["name"] for color in frame["view"]["colors"]] == ["2 green left", "0 red left"]


def test_opening_waves_come_with_the_board_before_them():
    frame = Tab().open(pygrid.read("RRRRG", "blockparty").link()).frame
    assert [
        [len(stack) for stack in columns] for columns in (frame["opening"], frame["scene"]["columns"])
    ] == [[1] * 5, [0, 0, 0, 0, 1]]


@given(games())
def test_a_view_offers_exactly_the_legal_moves(game):
    view = Tab().open(game.link()).view
    groups = [choice["cells"] for choice in view["choices"] if "points" in choice]
    named = {min(map(tuple, cells), key=lambda cell: cell[::-1]) for cells in groups}
    swaps = {
        (tuple(cell), tuple(partner))
        for choice in view["choices"]
        for cell in choice["cells"]
        for partner in choice.get("partners", ())
        if cell < partner
    }
    assert (named | swaps, view["over"]) == (set(game.legal_moves()), game.is_over())


def test_the_first_board_is_won_by_playing_what_it_points_at_and_leads_to_the_levels():
    tab = Tab().open()
    for lesson in first_board().lessons:
        assert tab.view["caption"]["text"] == lesson
        tab.play(tab.view["caption"]["move"][0])
    assert "Cleared!" in words_in(result := tab.result())
    assert tab.do(**buttons_in(result)["Play the levels"]).view["subtitle"] == "Level 1"
    assert not any(attempt["outcome"]["hinted"] for attempt in tab.store.attempts)


def test_an_attempt_keeps_the_goals_that_it_was_played_for():
    tab = Tab().deal("samegame/mini", 1)
    assert tab.view["goal"] is None
    tab.ask("coach.goals")
    first, *_ = tab.store.attempts[0]["goals"]
    assert tab.do("refresh").view["goal"]["text"] == f"1 star at {first:,}"
    tab.store.attempts[0]["goals"] = [1, 2, 3]  # as an earlier solver might have set them
    analyses._cache.clear()
    assert blocks_in(tab.play_out().result(), "marks")[0]["name"] == "3 stars"


def test_hints_followed_across_reloads_reach_par_and_never_promise_less():
    tab, promised = Tab().deal("samegame/mini", 2), []
    while not tab.view["over"]:
        analyses._cache.clear()
        _area, advice = tab.ask("coach.hint")
        promised.append(int(re.findall(r"[\d,]+", advice["text"])[-1].replace(",", "")))
        tab.play(advice["move"][0])
    assert promised == sorted(promised)
    assert tab.frame["score"] >= max(promised[-1], pygrid.review(tab.game).par)


def test_an_automatic_check_reports_only_a_proven_loss():
    tab = Tab().open(TRAP.link())
    assert tab.ask("coach.clearable", automatic=True) is None
    assert tab.ask("coach.clearable", automatic=False)["text"] == "The board can still be cleared."
    [back] = tab.play((1, 1), (1, 4)).ask("coach.clearable", automatic=True)["offers"]
    assert len(tab.do(**back["command"]).game.moves) == 1


def test_a_lost_game_offers_the_last_position_that_could_be_cleared():
    tab = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2))
    assert buttons_in(tab.result())["Try to clear it"] == {"do": "wayBack"}
    way = tab.ask("coach.way_back")
    assert tab.do(**way["action"]).play((1, 2), (1, 1)).game.is_cleared()
    hopeless = Tab().open(pygrid.read("RRG").link()).play((1, 1))
    assert "Try to clear it" not in buttons_in(hopeless.result())


def test_a_puzzle_that_a_count_proves_lost_says_so_at_once():
    caption = Tab().open("#100EHngB18rtOBvZ9V20gKFe").view["caption"]
    assert "Clear the board" not in caption["text"]
    assert caption["because"]


def test_the_review_names_the_costly_move_and_a_better_way():
    found = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2)).ask("coach.review")
    [point] = found["points"]
    assert (point["after"], point["better"]["scores"][-1], found["lines"][0]["scores"][-1]) == (1, 1001, 0)
    assert "Par is 1,001." in point["step"]["text"]


@pytest.mark.parametrize("name", get_args(SheetName))
def test_every_sheet_can_be_shown_and_every_button_on_it_works(name):
    tab = Tab().open(TRAP.link()).play((1, 1))
    for command in buttons_in(tab.sheet(name)).values():
        if command and command["do"] == "show":
            assert tab.sheet(command["sheet"], command["detail"]) or command["sheet"] in (
                "custom",
                "settings",
            )
    assert tab.sheet(name) is None if name in ("custom", "settings") else tab.sheet(name)["blocks"]


def test_a_row_in_the_table_of_modes_gets_a_card_a_dealer_statistics_and_a_preset():
    MODES.append(Preset("samegame/tiny", "Tiny", (4, 3), 2))
    try:
        tab = Tab()
        tab.do(**buttons_in(tab.sheet("free"))["Tiny 4×3"]).play_out()
        assert (tab.view["subtitle"], tab.game.puzzle.board.remaining) == ("Tiny", 12)
        assert "Tiny 1 game" in words_in(tab.sheet("statistics"))
        assert pygrid.new(preset="tiny").board.remaining == 12
    finally:
        MODES.pop()


def test_the_page_and_python_agree_on_the_phrases():
    scripts = " ".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    names = {*phrases(), *workshop_phrases()}
    assert len(names) == len(phrases()) + len(workshop_phrases())
    assert set(re.findall(r'phrase\("(\w+)"', scripts)) <= names
    assert {name for name in names if not re.search(f'"{name}"| {name}:', scripts)} <= {
        *COLORS.values(),
        *SHAPES.values(),
    }


@given(games())
def test_foresight_is_the_first_wave_of_the_move_itself(game):
    for move in list(game.legal_moves())[:5]:
        after = game.copy()
        after.play(move)
        waves = [event.groups for event in after.events if isinstance(event, Removed)]
        assert set(preview_swap(game, move)["cells"]) == {
            cell for wave in waves[:1] for group in wave for cell in group
        }


def test_bigger_groups_have_more_force():
    def force(tiles):
        game = pygrid.read("R" * tiles + "G")
        game.play((1, 1))
        return board_update(game, game.events)["events"][0]["force"]

    assert [force(tiles) for tiles in (3, 8, 14, 24)] == [0, 1, 2, 3]
