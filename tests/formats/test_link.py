"""Writing links, and reading them even when they are wrapped, damaged or inside other text."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.board import Board, Cell, Tile
from pygrid.errors import IllegalMoveError, MalformedError, NewerVersionError, PygridError
from pygrid.formats.digits import BASE62
from pygrid.formats.link import MAX_LINK, read_link, seal, write_link
from pygrid.games import GAMES
from pygrid.games.record import Attempt, Puzzle, Record
from pygrid.games.rules import MAX_MOVES, Swap
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.tiles import COLORS, SHAPES
from tests.strategies import games


def classic(seed=0):
    stream = Stream(seed)
    rows = ["".join(stream.choice("RGB") for _ in range(15)) for _ in range(10)]
    return Puzzle(GAMES["samegame"], Board.from_rows(rows))


LINK = write_link(Record(classic()))


@given(games(), st.none() | st.dates(), st.none() | st.integers(1, 999), st.booleans(), st.booleans())
def test_a_record_survives_its_link(game, daily, level, hinted, has_rival):
    puzzle = replace(game.puzzle, daily=daily, level=level)
    record = Record(puzzle, Attempt(game.moves, not hinted, hinted), game.attempt if has_rival else None)
    link = write_link(record)
    assert read_link(link) == record
    assert link[1:].replace("-", "").isalnum()
    assert link.isascii()


def test_a_classic_link_is_short_even_with_the_longest_game():
    worst = Puzzle(GAMES["samegame"], Board.from_rows(["RG" + "B" * 13] + ["R" * 15] * 9))
    for puzzle in worst, *map(classic, range(20)):
        assert len(write_link(Record(puzzle))) <= 64
    assert len(write_link(Record(worst, Attempt((Cell(10, 15),) * 75, True, True)))) <= 160


def test_the_largest_record_fits_in_a_link():
    tiles = [Tile(color, shape) for color in COLORS for shape in SHAPES]
    board = Board(tuple(tuple(tiles[(x + y) % 54] for y in range(32)) for x in range(32)), 32)
    attempt = Attempt((Swap(Cell(32, 32), Cell(32, 31)),) * MAX_MOVES)
    record = Record(Puzzle(GAMES["blockparty"], board), attempt, attempt)
    assert read_link(write_link(record)) == record
    assert len(write_link(record)) <= MAX_LINK


@pytest.mark.parametrize(
    ("length", "runs"), [(299, [299]), (300, [300]), (301, [300, 1]), (600, [300, 300]), (601, [300, 300, 1])]
)
def test_a_dash_follows_every_300_letters_and_digits_but_ends_no_link(length, runs):
    assert [len(run) for run in seal("a" * (length - 10))[1:].split("-")] == runs


def test_readers_leave_dashes_out_and_do_not_need_them():
    record = Record(classic(), Attempt((Cell(10, 15),) * 500))
    link = write_link(record)
    assert link.count("-") == 2
    for spelling in link, link.replace("-", ""), link.replace("-", "-\n"), "-".join(link), f"{link}-see?":
        assert read_link(spelling) == record
    for cut in link[:301], link[:302]:
        with pytest.raises(MalformedError, match="cut short"):
            read_link(cut)


def test_every_truncation_is_called_cut():
    for length in range(1, len(LINK)):
        with pytest.raises(MalformedError, match="cut short"):
            read_link(LINK[:length])


def test_every_changed_character_is_refused():
    for place in range(1, len(LINK)):
        for wrong in BASE62.replace(LINK[place], ""):
            with pytest.raises(MalformedError, match="mistyped"):
                read_link(LINK[:place] + wrong + LINK[place + 1 :])
        for wrong in "-_ .é#":
            with pytest.raises(MalformedError):
                read_link(LINK[:place] + wrong + LINK[place + 1 :])


def test_a_newer_link_says_so():
    with pytest.raises(NewerVersionError, match="newer version"):
        read_link(seal("abc", version="9"))


@pytest.mark.parametrize(
    "spelling",
    [
        "https://example.org/games/pygrid/{}",
        "  {} \r\n",
        "(https://example.org/{}).",
        "<https://example.org/{}>",
        "“{}”!",
        "Try this: https://example.org/{} and tell me what you get",
        "Puzzle #3: https://example.org/{}, which is my #1 so far",
        "[play](https://example.org/{})",
        "{}%20",
        "{}Sent from my phone",
        "{}).%22",
        "\ufeff{}\u200b",
    ],
)
def test_a_link_is_found_in_what_surrounds_it(spelling):
    assert read_link(spelling.format(LINK)) == read_link(LINK)


def test_a_link_may_be_wrapped_over_lines():
    assert read_link(f"{LINK[:3]} {LINK[3:30]}\r\n  {LINK[30:]}.") == read_link(LINK)


def test_an_overlong_link_is_refused_with_the_limit():
    for text in "#" + "1" * MAX_LINK, "# " * (MAX_LINK + 1):
        with pytest.raises(MalformedError, match="16,384"):
            read_link(text)


def test_the_moves_in_a_link_are_checked():
    puzzle = Puzzle(GAMES["samegame"], Board.from_rows(["RRG"]))
    with pytest.raises(IllegalMoveError, match="move 2"):
        Game.from_link(write_link(Record(puzzle, Attempt((Cell(1, 1), Cell(1, 1))))))


@given(st.text(BASE62, min_size=1, max_size=40))
def test_any_sealed_body_is_refused_or_round_trips(body):
    try:
        game = Game.from_link(seal(body))
    except PygridError:
        return
    assert read_link(game.link()) == game.record
