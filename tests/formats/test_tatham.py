"""Tatham IDs and saves."""

import pytest

from pygrid.errors import MalformedError
from pygrid.formats.source import Options, read_source
from pygrid.formats.tatham import write_tatham

ID = "3x2c3s1:1,0,2,3,3,2"


def test_real_ids_are_read_and_written_back(data):
    ids = (data / "tatham/ids.txt").read_text().split()
    puzzles = [read_source(game_id).puzzle for game_id in ids]
    assert [write_tatham(puzzle) for puzzle in puzzles] == ids
    for line in 1, 3:
        assert puzzles[line - 1].board.rows() == (data / f"tatham/id0{line}_board.txt").read_text().split()


@pytest.mark.parametrize(
    "text",
    [
        ID,
        f"  {ID}\r\n".encode("utf-16"),
        ID.upper(),
        ID.replace(",", ", "),
        ID.replace("2,3", "2,\n3"),
        ID.replace("s1", "s1r"),
        f"My board\n```\n{ID}\n```",
        f'Try "{ID}". It is hard.',
        f"Try {ID}.\nGood luck",
        f"https://example.com/samegame.html#{ID}",
        "https://example.com/samegame.html#" + ID.replace(":", "%3A").replace(",", "%2C"),
    ],
)
def test_an_id_brings_its_board_and_scoring(text):
    puzzle = read_source(text).puzzle
    assert (puzzle.board.rows(), puzzle.rules.variants) == (["1.2", "332"], ("tatham1",))


def test_the_usual_scoring_has_no_bonus():
    assert read_source("2x1:1,1").puzzle.rules.variants == ("tatham",)


def test_other_symbols_are_numbered():
    assert write_tatham(read_source("R.\nGB").puzzle) == "2x2c3s2:3,0,2,1"
    assert write_tatham(read_source("01", Options(empty=".")).puzzle) == "2x1c3s2:1,2"


def test_block_party_has_no_id():
    with pytest.raises(MalformedError, match="holds a samegame board"):
        write_tatham(read_source("RG", Options("blockparty")).puzzle)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n15x10c3s2#123456789", "line 2: this Tatham ID holds only a seed"),
        ("5x5#123456", "only a seed"),
        ("5x5c3s2#1", "only a seed"),
        ("3x2c3s2:", "must be 6, not 0"),
        ("3x2c3s2:1,1,2", "must be 6, not 3"),
        (ID + ",1", "must be 6, not 7"),
        ("2x1c3s2:1,4", "colours 1 to 3, and '4' isn't one"),
        ("2x1c3s2:1,12", "'12' isn't one"),
        ("2x1c3s2:1,٣", "isn't one"),
        ("1x2c3s2:1,0", "floating"),
        ("1x1c3s2:0", "no tiles"),
        ("33x1c3s2:1,1", "width in a Tatham game must be from 1 to 32"),
        ("1x0c3s2:1,1", "height in a Tatham game must be from 1 to 32"),
        pytest.param("9" * 5000 + "x1c3s2:1,1", "width in a Tatham game must be from 1 to 32", id="huge"),
        ("2x1c10s2:1,1", "colours in a Tatham game must be from 1 to 9"),
        ("2x1c3s3:1,1", "scoring in a Tatham game must be from 1 to 2"),
        (f"{ID}\n2x1:1,1", "2 boards"),
        (f"{ID}\n2x1:1,1,1", "line 2: .* must be 2, not 3"),
        ("2c3s2:1,1", "cells in a 2x2 Tatham ID must be 4"),
    ],
)
def test_a_bad_id_is_explained(text, message):
    with pytest.raises(MalformedError, match=message):
        read_source(text)


def save(*steps, position, game="Same Game"):
    """Return the text of a Tatham save with these steps, whose current state is `position`."""
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", game),
        ("CPARAMS", "3x2c3s1"),
    ]
    fields += [("DESC", "1,2,2,1,3,3"), ("NSTATES", str(len(steps) + 1)), ("STATEPOS", str(position)), *steps]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)


def test_a_save_is_read_as_far_as_its_present_state():
    steps = ("MOVE", "M0,3"), ("MOVE", "M3,4"), ("RESTART", "1,2,2,1,3,3"), ("MOVE", "M1,2")
    played = [read_source(save(*steps, position=position)).attempt.moves for position in range(1, 6)]
    assert played == [(), ((1, 1),), ((1, 1), (1, 1)), (), ((2, 2),)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (save(position=1, game="Mines"), "line 2: this is a save of 'Mines'"),
        (save(("MOVE", "M0,1"), position=2), "line 7: the cells of this move aren't a group"),
        (save(("MOVE", "M98,99"), position=2), "aren't a group"),
        (save(position=2), "state in a Tatham game must be from 1 to 1"),
    ],
)
def test_a_bad_save_is_explained(text, message):
    with pytest.raises(MalformedError, match=message):
        read_source(text)


def test_a_save_may_stand_in_a_message():
    assert read_source(f"My game\n```\n{save(position=1)}```\nThanks") == read_source(save(position=1))


def test_a_save_that_is_cut_anywhere_is_refused():
    whole = save(("MOVE", "M0,3"), position=2).rstrip()
    for length in range(len("SAVEFILE:"), len(whole)):
        with pytest.raises(MalformedError, match="cut short"):
            read_source(whole[:length])
