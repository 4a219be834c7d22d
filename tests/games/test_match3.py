"""What is particular to the rule `lines`, and to Match 3. The conformance test has the naive rules."""

import pygrid
from pygrid.games.blockparty import MATCH3
from pygrid.games.events import waves_in
from pygrid.page.game.legal_moves import choices_in, preview_swap
from pygrid.page.game.scene import board_update
from tests.analysis.games import at_random
from tests.api_client import Tab, words_in


def match3(seed=0):
    return pygrid.new("party", preset="match3", seed=seed)


def test_the_preset_has_six_colours_and_one_shape():
    game = at_random(match3().puzzle)
    assert (game.rules.variants, game.board.width, game.board.height) == (MATCH3, 7, 9)
    assert (len(game.moves), len(game.board.colors), game.board.shapes) == (20, 6, ["O"])
    assert pygrid.new("party", preset="match3", swaps=5).swaps_left == 5


def test_a_tile_that_only_touches_a_line_stays():
    game = pygrid.read("R..R\nRRGB\nGBRR", "blockparty", rules="lines,chain3")
    game.play(((2, 3), (3, 4)))
    assert [wave.groups for wave in waves_in(game.events)] == [(((2, 1), (2, 2), (2, 3)),)]


def test_the_page_offers_every_swap_of_neighbours_and_marks_those_that_spring_back():
    game = match3()
    tried, refused = (
        {
            frozenset((cell, other))
            for choice in choices_in(game)
            for cell in choice["cells"]
            for other in choice[key]
        }
        for key in ("partners", "refused")
    )
    assert tried - refused == set(map(frozenset, game.legal_moves()))
    assert tried == set(
        map(frozenset, pygrid.read(str(game), "blockparty", rules="neighbors,chain5,lines").legal_moves())
    )


def test_its_help_never_mentions_shapes():
    tab = Tab().deal("party/match3", "seed")
    taught = words_in(tab.sheet("help")["blocks"][0]) + tab.view["caption"]["text"] + tab.view["swapRule"]
    assert (tab.view["title"], tab.frame["scene"]["gems"]) == ("Match 3", True)
    assert "springs back" in taught
    assert "shape" not in taught


def test_a_game_with_no_swap_left_says_so(brief):
    games = (
        at_random(pygrid.read("RRGB\nGBRY\nYPBG", "party", rules=MATCH3).puzzle, seed) for seed in range(9)
    )
    stuck = next(game for game in games if game.moves and game.swaps_left)
    assert "no swap was possible. A swap must line up 3" in words_in(Tab().open(stuck.link()).result())


def test_ghosts_stand_where_tiles_land_after_the_first_wave():
    game = pygrid.read("GB...Y\nRRRBGR\nBGGYYB\n\nOT...O\nOOOSOS\nOOOOOT", "blockparty")
    preview = preview_swap(game, pygrid.Swap(pygrid.Cell(2, 4), pygrid.Cell(2, 6)))
    assert preview["ghosts"] == [((2, 1), ("G", "O")), ((2, 2), ("B", "T"))]


def test_ghosts_show_the_next_row_but_no_hidden_tile():
    game = pygrid.new("party", seed="ghosts")
    for swap in filter(lambda swap: game.rules.first_wave_size(game.board, swap), game.legal_moves()):
        preview = preview_swap(game, swap)
        for column in {cell.column for cell in preview["cells"]}:
            gaps = sum(cell.column == column for cell in preview["cells"])
            highest = max(ghost for ghost in preview["ghosts"] if ghost[0].column == column)
            assert highest == ((game.board.height - gaps + 1, column), game.upcoming[column - 1])


def test_tiles_are_eager_when_they_are_one_short():
    rows = "RG..\nRRGB\nGGGB"
    eager = {
        rules: set(board_update(pygrid.read(rows, "blockparty", rules=rules))["scene"].get("eager", ()))
        for rules in ("chain5", "lines")
    }
    assert eager == {"chain5": {(1, 1), (1, 2), (1, 3), (2, 3)}, "lines": {(1, 1), (1, 2), (1, 3)}}
