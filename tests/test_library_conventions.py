"""What a Python programmer expects of the library: copies, pickles, NumPy, and plain random boards."""

import copy
import pickle
from hashlib import sha256

import pytest
from hypothesis import given

import pygrid
from tests.strategies import games


@pytest.fixture
def np():
    return pytest.importorskip("numpy")


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, pygrid.Game.copy])
def test_a_copy_shares_no_history(copied):
    played = pygrid.read("RRGGBB")
    played.play((1, 1))
    game = pygrid.read(played.challenge())
    other = copied(game)
    other.play((1, 3))
    other.rival.undo()
    assert (game.moves, game.undone, game.board.remaining, game.rival.moves) == ((), (), 6, played.moves)


@given(games())
def test_a_game_pickles_with_its_history_and_plays_on(game):
    if game.moves:
        game.undo()
    again = pickle.loads(pickle.dumps(game))
    assert (again.link(), again.undone, again.positions) == (game.link(), game.undone, game.positions)
    assert (again.events, hash(again.board)) == (game.events, hash(game.board))
    if move := next(game.legal_moves(), None):
        assert (again.play(move), again.board) == (game.play(move), game.board)


def test_a_random_board_is_even_and_need_not_clear():
    board = pygrid.new(seed=1, random=True).board
    assert (board.width, board.height) == (15, 15)
    assert board == pygrid.new(seed=1, random=True, rules="bubble").board
    assert [30 < count < 60 for count in board.color_counts().values()] == [True] * 5
    pairs = [pygrid.new(seed=seed, size=(2, 1), colors=2, random=True) for seed in range(60)]
    assert set(map(str, pairs)) == {"RR", "RG", "GR", "GG"}
    assert len(pygrid.new("blockparty", seed=1, random=True).board.shapes) == 3


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({}, "caf75dc37f6c8903"),
        ({"size": (7, 4), "colors": 9}, "85fc4f829a517f94"),
        ({"preset": "bubble"}, "4d69ed8df84ed4a4"),
        ({"game": "blockparty", "swaps": 3}, "270d2535ce19075c"),
    ],
)
def test_a_seeds_random_board_is_the_same_in_every_release(options, digest):
    """The manual promises this. If it fails, undo the change: don't update the digest."""
    boards = [str(pygrid.new(seed=seed, random=True, **options)) for seed in (0, 1, 2**63, "picnic", "谜")]
    assert sha256("/".join(boards).encode()).hexdigest()[:16] == digest


def test_anything_with_an_index_is_an_integer():
    class Two:
        def __index__(self):
            return 2

    game = pygrid.read("RR\nGB")
    assert game.board.at((Two(), Two())).color == "R"
    game.play((Two(), Two()))
    assert repr(game.moves) == "(Cell(row=2, column=2),)"


def test_the_move_after_the_last_names_the_limit():
    game = pygrid.read("RG", "blockparty")
    with pytest.raises(pygrid.IllegalMoveError, match="move 2001: a game has at most 2,000 moves"):
        game.play_all([((1, 1), (1, 2))] * 2001)


def test_the_upcoming_row_is_the_one_that_enters():
    game = pygrid.read("RRGR", "party")
    upcoming = game.upcoming
    assert [type(tile) for tile in upcoming] == [pygrid.Tile] * 4
    filled = pygrid.read("RRRR", "party")
    assert tuple(filled.board.at((1, column)) for column in range(1, 5)) == upcoming != filled.upcoming
    assert pygrid.read("RR").upcoming == pygrid.read("RG", "blockparty").upcoming == ()


@pytest.mark.parametrize("options", [{"game": "party"}, {"game": "blockparty", "grade": 2}])
def test_what_a_random_board_cannot_be(options):
    with pytest.raises(pygrid.MalformedError, match="random"):
        pygrid.new(random=True, **options)


def test_nested_lists_are_boards():
    assert str(pygrid.read([["R", None], ("R", "G")])) == "R.\nRG"
    assert str(pygrid.read([[[1, 2]], [[2, 1]]], "blockparty")) == "12\n\nSO"


def test_arrays_are_boards(np):
    cells = np.array([[0, 1], [2, 1]], np.int8)
    for source in cells, cells.astype(float), cells.astype(str), list(cells), np.array(["01", "21"]):
        assert pygrid.read(source, empty=np.int8(0)).board.rows() == [".1", "21"]
    assert [str(game) for game in pygrid.read_all(np.array([cells + 1, cells + 2]))] == ["12\n32", "23\n43"]
    vast = np.broadcast_to(1, (10**5, 10**5))
    for wrong, cause in (cells, "empty="), (cells + 10, "'10'"), (vast, "at most"):
        with pytest.raises(pygrid.MalformedError, match=cause):
            pygrid.read(wrong)


def test_numpy_integers_are_moves_and_come_back_as_pythons(np):
    start = pygrid.read(["R" * 20] * 20)
    for move in np.array([20, 20], np.int8), (np.uint8(20), np.int64(20)), pygrid.Cell(*np.array([20, 20])):
        game = start.copy()
        assert (len(game.board.group_at(move)), game.board.at(move).color) == (400, "R")
        assert game.play(move) == 398**2 + 1000
        assert (repr(game.moves), game.after(np.int8(0)).score) == ("(Cell(row=20, column=20),)", 0)
    for wrong in np.array([1.0, 1.0]), np.array([True, True]), np.array([1, 1, 1]), np.int8(1):
        with pytest.raises(pygrid.MalformedError, match="whole numbers"):
            start.play(wrong)
    puzzle = pygrid.read("RRGRGRGG", "blockparty", swaps=np.int8(127))
    puzzle.play_all(np.array([[[1, 3], [1, 6]]]))
    assert pygrid.read(puzzle.link()).swaps_left == 126


def test_numpy_integers_are_options(np):
    python_options = {"seed": 3, "size": (12, 12), "colors": 5, "swaps": 3}
    options = {name: np.array(value, np.int8)[()] for name, value in python_options.items()}
    assert pygrid.new("party", **options).link() == pygrid.new("party", **python_options).link()
    assert pygrid.level(np.int8(2)).link() == pygrid.level(2).link()
    assert pygrid.solve(pygrid.read("RRGG"), work=np.int16(30_000), jobs=np.int8(1)).score == 1000
