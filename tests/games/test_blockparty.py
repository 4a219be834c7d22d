import pytest

from pygrid.board import Board
from pygrid.errors import IllegalMoveError, MalformedError
from pygrid.games import rules_for
from pygrid.games.blockparty import LAST_REFILLED_WAVE, Party
from pygrid.games.events import Removed
from pygrid.games.record import Puzzle
from pygrid.games.refill import Refill
from pygrid.play import Game


def game_of(colors, shapes=None, rules=(), swaps=None):
    board = Board.from_rows(colors.split(), shapes and shapes.split())
    return Game(Puzzle(rules_for("blockparty", rules, swaps), board))


def waves(game):
    return [event.points for event in game.events if isinstance(event, Removed)]


def test_later_waves_score_more_and_clearing_adds_the_bonus():
    game = game_of("..GG.. RRRGRG")
    assert game.play(((1, 4), (1, 5))) == 40 + 80 + 1000
    assert waves(game) == [(40,), (80,)]


def test_chains_of_one_wave_go_together():
    # If the reds were removed first, some greens would fall away from the rest of their chain.
    game = game_of("GGGG RRBY RRYB")
    assert game.board.rows() == ["....", "..BY", "..YB"]


def test_opening_waves_score_nothing_and_columns_stay():
    game = game_of("BRRRRG")
    assert (game.board.rows(), game.score) == (["B....G"], 0)
    assert game.puzzle.board.rows() == ["BRRRRG"]
    assert game_of("RRRR").score == 0


def test_a_swap_need_not_make_a_chain():
    game = game_of("RGB", swaps=1)
    assert game.play(((1, 1), (1, 3))) == 0
    assert game.is_over()
    with pytest.raises(IllegalMoveError, match="no swaps are left"):
        game.play(((1, 1), (1, 3)))


@pytest.mark.parametrize(
    ("rules", "move", "cause"),
    [
        ((), ((1, 1), (1, 2)), "different shapes"),
        ((), ((1, 1), (1, 4)), "same colour"),
        ((), ((1, 1), (1, 1)), "same colour"),
        ("neighbors", ((1, 1), (1, 3)), "aren't neighbours"),
        ("must-chain", ((1, 1), (1, 3)), "doesn't pop a group"),
    ],
)
def test_an_illegal_swap_names_its_cause(rules, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        game_of("RGBR", "OSOO", rules).play(move)


@pytest.mark.parametrize(
    ("game", "rules", "swaps", "cause"),
    [
        ("chess", (), None, "no game"),
        ("blockparty", "tatham", None, "no rules"),
        ("blockparty", "chain3,chain5", None, "only one of the rules"),
        ("blockparty", (), -1, "from 0"),
        ("samegame", "tatham,klickety", None, "one way"),
        ("samegame", (), 3, "no swaps"),
    ],
)
def test_rules_that_make_no_sense_are_refused(game, rules, swaps, cause):
    with pytest.raises(MalformedError, match=cause):
        rules_for(game, rules, swaps)


def test_a_cascade_ends_whatever_falls_in():
    class AllRed(Refill):
        def _codes(self, _column, _first, length):
            return bytes(length)

    game = Game(Puzzle(Party(refill=AllRed(0, 2, 1)), Board.from_rows(["RRRR"])))
    assert len(waves(game)) == LAST_REFILLED_WAVE + 1
