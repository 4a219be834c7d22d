"""The frame: the board, its events, the legal moves and the caption."""

import pytest
from hypothesis import given

import pygrid
from pygrid.deal.first_board import first_board
from pygrid.games.events import Removed
from pygrid.page.game.legal_moves import preview_swap
from pygrid.page.game.scene import board_update
from tests.api_client import Tab, buttons_in, words_in
from tests.finished_games import TRAP, WIN
from tests.page.helpers import friend, heading, link_in, opened
from tests.strategies import games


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
        if cell < partner and partner not in choice["refused"]
    }
    assert (named | swaps, view["over"]) == (set(game.legal_moves()), game.is_over())


@given(games())
def test_a_swap_preview_is_the_first_wave_of_the_move_itself(game):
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


@pytest.mark.parametrize(
    ("rules", "limit"),
    [
        ("", "the same shape"),
        ("neighbors", "two tiles must touch"),
        ("neighbors,must-chain", "must pop a group"),
    ],
)
def test_a_tile_that_cannot_swap_is_told_the_rule(rules, limit):
    assert limit in opened("blockparty", rules, ["RRRGRB"], ["OOOOOS"]).view["refusal"]


def test_the_first_board_is_won_by_playing_what_it_points_at_and_leads_to_the_levels():
    tab = Tab().open()
    for lesson in first_board().lessons:
        assert tab.view["caption"]["heading"] == lesson
        tab.play(tab.view["caption"]["move"][0])
    assert "Cleared!" in words_in(result := tab.result())
    assert tab.do(**buttons_in(result)["Play the levels"]).view["subtitle"] == "Level 1"
    assert not any(attempt["outcome"]["hinted"] for attempt in tab.store.attempts)


def test_a_puzzle_that_a_count_proves_lost_says_so_at_once():
    caption = Tab().open("#100EHngB18rtOBvZ9V20gKFe").view["caption"]
    assert "Clear the board" not in caption["text"]
    assert caption["because"]


def test_whose_game_it_is_is_plain():
    sent = link_in(friend("Aiko", WIN[:1]).sheet("share"), 1)
    tab = Tab(name="Me").open(sent)
    assert (tab.view["caption"]["text"], tab.view["target"]) == ("Aiko made these moves.", "their points")
    assert tab.play(WIN[1]).view["caption"]["text"] == "Aiko began this game."
    own = link_in(tab.do("restart").play(WIN[0]).sheet("share"), 1)
    assert (pygrid.read(own).name, tab.view["target"]) == ("Me", "points")


def test_a_heading_leaves_out_the_rules_that_the_games_title_stands_for():
    match3 = pygrid.new("party", preset="match3", swaps=2, seed="heading")
    assert heading(Tab().open(match3.link())) == "Match 3, 7×9"
    survival = pygrid.new(rules="continuous,shifter", size=(4, 6), seed="heading")
    assert heading(Tab().open(survival.link())) == "Survival, 4×6, Shifter"


def test_a_title_heads_the_puzzle_travels_on_and_makes_it_no_other():
    titled = TRAP.copy()
    titled.title = "שלום <b>"
    tab = Tab().open(TRAP.link()).play(WIN[0]).open(titled.link())
    assert (heading(tab), len(tab.game.moves)) == ("\u2068שלום <b>\u2069, SameGame, 7×1", 1)
    assert pygrid.read(link_in(tab.sheet("share"), 0)).title == titled.title
    phone = Tab()
    phone.import_backup(tab.export())
    assert heading(phone.open()) == heading(tab)


def test_only_the_first_pair_says_that_it_scores_nothing():
    tab = Tab().open(pygrid.read("RRGGBBYY").link())
    assert tab.play((1, 1)).view["caption"]["text"].startswith("Two tiles score nothing")
    assert not tab.play((1, 1)).view["caption"]["text"].startswith("Two tiles score nothing")


@pytest.mark.parametrize(
    ("mode", "news"),
    [("samegame/levels", "This is the next level."), ("samegame/daily", "This is free play")],
)
def test_new_game_says_where_it_leads_from_a_level_or_a_daily(mode, news):
    assert news in Tab().start(mode).do("new").frame["news"]


def test_take_back_goes_to_before_the_move_that_stranded_a_tile():
    for number in range(1, 20):
        tab = Tab().start("samegame/levels", level=number)
        while not tab.view["over"] and "offers" not in tab.view["caption"]:
            tab.play(next(tab.game.legal_moves()))
        stranded_at = len(tab.game.moves)
        if not tab.view["over"] and not tab.play(next(tab.game.legal_moves())).view["over"]:
            [offer] = tab.view["caption"]["offers"]
            assert len(tab.do(**offer["command"]).game.moves) == stranded_at - 1
            return
    pytest.fail("no level goes on after a tile is stranded")
