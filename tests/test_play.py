import pytest
from hypothesis import given

from pygrid.board import Board
from pygrid.errors import IllegalMoveError
from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.play import Game
from pygrid.rng import Stream
from tests.strategies import games


@pytest.fixture
def game():
    return Game(Puzzle(GAMES["samegame"], Board.from_rows(["RRRGGBB"])))


@given(games())
def test_undoing_and_redoing_everything_changes_nothing_but_the_undid_flag(game):
    moves, position = game.moves, game.position
    assert [game.undo() for _ in moves] == list(reversed(moves))
    assert game.position == Game(game.puzzle).position
    assert [game.redo() for _ in moves] == list(moves)
    assert (game.position, game.undid) == (position, bool(moves))


def test_a_new_move_ends_redo(game):
    game.play_all([(1, 1), (1, 1)])
    game.undo()
    game.play((1, 3))
    assert (game.moves, game.undone) == (((1, 1), (1, 3)), ())
    with pytest.raises(IllegalMoveError, match="no move to redo"):
        game.redo()


def test_there_is_nothing_to_undo_at_the_start(game):
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()
    assert not game.undid


def test_playing_on_a_copy_leaves_the_original_unchanged(game):
    game.copy().play((1, 1))
    assert (game.moves, game.undone, game.score) == ((), (), 0)


def test_a_challenge_starts_fresh_and_replays_the_rivals_score(game):
    game.play_all([(1, 1)] * 3)
    game.hinted = True
    friend = Game.from_link(game.challenge())
    assert (friend.moves, friend.hinted, friend.rival.score, friend.rival.hinted) == ((), False, 1001, True)


def test_the_random_stream_never_changes():
    # With no seed the state is 0, so these are SplitMix64's published first outputs.
    stream = Stream()
    assert [stream.below(2**64), stream.below(2**64)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert Stream("daily", 7).below(10**9) == 732845864
