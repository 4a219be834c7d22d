import json

import pytest

from pygrid.board import Board
from pygrid.errors import IllegalMoveError, MalformedError
from pygrid.games import rules_for
from pygrid.games.events import Closed, Fell, Removed, Slid
from pygrid.games.record import Puzzle
from pygrid.play import Game


def game_of(*rows, rules=()):
    return Game(Puzzle(rules_for("samegame", rules), Board.from_rows(rows)))


def test_tiles_fall_then_columns_close():
    game = game_of("RGB", "RRG")
    assert game.play((1, 1)) == 1
    assert game.board.rows() == [".B.", "GG."]
    assert game.events == (
        Removed(1, (((1, 1), (1, 2), (2, 1)),), (1,)),
        Fell((((2, 2), (1, 2)),)),
        Slid((((1, 2), (1, 1)), ((1, 3), (1, 2)), ((2, 3), (2, 2)))),
    )


def test_under_shifter_tiles_fall_then_rows_slide():
    game = game_of("YGBP", "RRGY", "RBBG", rules="shifter")
    game.play((1, 1))
    assert game.board.rows() == ["BP..", "GGY.", "YBBG"]
    assert game.events[1:] == (
        Fell((((3, 1), (1, 1)), ((3, 2), (2, 2)))),
        Slid((((2, 2), (2, 1)), ((2, 3), (2, 2)), ((2, 4), (2, 3)), ((3, 3), (3, 1)), ((3, 4), (3, 2)))),
    )


def test_clearing_adds_the_bonus():
    game = game_of("RR", "RR")
    assert game.play((2, 2)) == 1004
    assert game.events[-1] == Closed(1000)
    assert game.is_over()


@pytest.mark.parametrize(
    ("rules", "cleared", "stuck"),
    [
        ("standard", 1004, 1),
        ("tatham", 4, 1),
        ("tatham1", 9, 4),
        ("literature", 1004, -3),
        ("klickety", 4, 3),
        ("bubble", 12, 6),
        ("shifter", 1004, 1),
        ("shifter,bubble", 12, 6),
        ("bubble,standard", 12, 6),
    ],
)
def test_each_way_of_scoring(rules, cleared, stuck):
    assert game_of("RRRR", rules=rules).play((1, 1)) == cleared
    assert game_of("RRRGBGYGPG", rules=rules).play((1, 1)) == stuck


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ((1, 3), IllegalMoveError, "touches none"),
        ((2, 1), IllegalMoveError, "no tile"),
        ((0, 1), IllegalMoveError, "off the board"),
        ((1, -1), IllegalMoveError, "off the board"),
        ((10**5000, 1), IllegalMoveError, "off the board"),
        ((1.0, 1), MalformedError, "whole numbers"),
        ((True, 1), MalformedError, "whole numbers"),
        ("11", MalformedError, "row, column"),
        (((1, 1), (1, 2)), MalformedError, "row, column"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_move_names_its_cause_and_changes_nothing(move, error, cause):
    game = game_of("...", "RRG")
    with pytest.raises(error, match=cause):
        game.play(move)
    assert (game.moves, game.board.rows()) == ((), ["...", "RRG"])


def test_a_published_game_replays(data):
    rows = (data / "standard20/10.txt").read_text().split()
    game = game_of(*rows)
    game.play_all(json.loads((data / "standard20/10.solution.json").read_text())["moves"])
    assert (game.score, game.board.remaining) == (3215, 0)
