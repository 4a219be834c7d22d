"""What is particular to the rule `continuous`. The conformance test compares it with the naive rules."""

import re
from dataclasses import replace

import pytest

import pygrid
from pygrid.analysis import Analysis
from pygrid.games.column_queue import ColumnQueue
from pygrid.games.rules import MAX_MOVES
from pygrid.play import Game, finish
from tests import reference
from tests.analysis.games import at_random, continued
from tests.api_client import Tab, ask, words_in


def survival(seed=0):
    return pygrid.new(preset="survival", seed=seed)


def endless_game(moves):
    """Return a game that can't be lost, because all its tiles have one colour."""
    return Game(pygrid.read("RR\nRR", rules="continuous").puzzle, [(1, 1)] * moves)


def test_a_board_keeps_its_columns_in_every_release():
    game = pygrid.read("RGB\nRGB\nYYB", rules="continuous")
    game.play((1, 3))
    assert (game.board.rows(), [tile.color for tile in game.upcoming]) == (
        ["RGR", "RGB", "YYB"],
        ["B", "R", "R"],
    )


def test_a_board_with_its_own_symbols_is_refilled_with_them():
    game = at_random(pygrid.read("1221\n1212\n2211", rules="continuous").puzzle, moves=30)
    assert game.position.queue.drawn > 3
    assert {color for position in game.positions for color in position.board.colors} == {"1", "2"}


def test_the_last_possible_move_wins():
    game = endless_game(MAX_MOVES - 1)
    assert (game.is_over(), game.is_won()) == (False, False)
    game.play((1, 1))
    assert (game.is_over(), game.is_won(), game.is_cleared()) == (True, True, False)
    with pytest.raises(pygrid.IllegalMoveError, match="at most 2,000 moves"):
        game.play((1, 1))
    assert pygrid.read(game.link()).positions == game.positions


def test_the_page_says_why_a_game_of_2000_moves_is_won(brief):
    tab = Tab().open(endless_game(MAX_MOVES).link())
    assert (tab.view["ending"], tab.view["choices"]) == ("cleared", [])
    assert re.search("You survived!.* because you lasted for 2,000 moves", words_in(tab.result()))


def test_the_hints_and_the_solver_use_no_hidden_column(monkeypatch):
    def advice(game):
        hint = finish(Analysis(game.puzzle).hint(game))
        return hint, pygrid.solve(game, work=5000).moves[0]

    game = pygrid.solve(survival(3), work=20_000).game.after(45)
    assert game.position.queue.drawn > 2
    for before in map(game.after, range(0, 45, 3)):
        expected, shown = advice(before), before.position.queue
        real = ColumnQueue.next_column.fget
        with monkeypatch.context() as patch:
            hidden = property(
                lambda queue, shown=shown, real=real: real(queue)[:: 1 if queue == shown else -1]
            )
            patch.setattr(ColumnQueue, "next_column", hidden)
            assert advice(before) == expected


def test_the_solver_finishes_its_game_on_any_budget():
    game = survival()
    quick, careful = (pygrid.solve(game, work=work) for work in (1, 100_000))
    assert quick.game.is_over()
    assert careful.game.is_over()
    assert careful.score > 2 * quick.score


def test_a_hint_does_not_claim_to_empty_a_column_that_was_empty_already():
    game = pygrid.read("GRGB.\nGRBG.\nBGRB.", rules="continuous")
    assert "empt" not in finish(Analysis(game.puzzle).hint(game)).move_text


def lone_tiles(game, move):
    """Count the tiles that a move leaves without a neighbour of their colour, before any column enters."""
    grid, _score = reference.samegame_replay(reference.grid_of(game.board.rows()), [move])
    return sum(len(group) == 1 for group in reference.groups(grid))


def test_the_reviews_reasons_are_true():
    kinds = set()
    for seed in range(6):
        game = at_random(pygrid.new(rules="continuous", size=(6, 8), colors=4, seed=seed).puzzle, seed)
        for mistake in finish(Analysis(game.puzzle).review(game)).mistakes:
            before = game.after(mistake.after)
            better = continued(before, mistake.line)
            assert better.score == mistake.score == game.score + mistake.cost > game.score
            kinds.add(has_numbers := bool(numbers := re.findall(r"\d+", mistake.reason.text)))
            if has_numbers:
                moves = game.moves[mistake.after], mistake.line[0]
                assert list(map(int, numbers)) == [lone_tiles(before, move) for move in moves]
            else:
                assert game.position.queue == before.position.queue != better.position.queue
    assert kinds == {True, False}


def test_the_page_shows_the_next_column_and_counts_the_preset(brief):
    tab = Tab().deal("samegame/survival", "seed")
    assert (tab.view["title"], tab.view["subtitle"]) == ("Survival", "8×12")
    while not tab.view["over"]:
        assert tab.frame["scene"]["nextColumn"] == [list(tile) for tile in reversed(tab.game.upcoming)]
        tab.play(next(tab.game.legal_moves()))
    assert f"You lasted {len(tab.game.moves)} moves" in words_in(tab.result())
    statistics = words_in(tab.sheet("statistics"))
    assert "Survival 1 game" in statistics
    assert "cleared" not in statistics.lower()


def test_the_workshop_reports_the_coachs_game_instead_of_a_clear():
    puzzle = replace(survival().puzzle, board=pygrid.read("RGBY\nRGBY\nYBGR").board)
    draft = ask("workshop.take", link=Game(puzzle).link(), played=0)["draft"]
    checked, par = ask("workshop.check", draft=draft), pygrid.review(Game(puzzle))
    assert f"lasts for {len(par.line)} moves, and scores {par.par}." in checked["text"]
