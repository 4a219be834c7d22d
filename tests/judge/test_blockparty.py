import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pygrid.judge import judge
from pygrid.judge.bitboard import BitBoard, cascade
from tests import reference
from tests.judge.inputs import blockparty_input, long_cascade, random_rows

ALPHABETS = ["R", "Rr", "RGB", ".01", "aAbB", "RGBYPO", "é🟥Āǩ", "ĀȀ\U00010100"]


@st.composite
def boards(draw):
    width, height = (draw(st.sampled_from([1, 2, 3, 5, 7, 8, 9, 15, 16, 23, 33])) for _ in range(2))
    return random_rows(random.Random(draw(st.integers())), width, height, draw(st.sampled_from(ALPHABETS)))


def assert_agrees_with_the_reference(rows):
    grid, sizes = reference.cascade(reference.grid_of(rows, empty=None))
    start = BitBoard.from_rows(rows)
    waves = list(cascade(start))
    assert start.rows() == rows
    assert [wave.removed for wave in waves] == sizes
    assert reference.grid_of(waves[-1].after.rows() if waves else rows, empty=" ") == grid
    assert list(judge("blockparty", blockparty_input([rows]))) == [f"1: {len(grid)}\n"]


def test_the_contests_sample(data):
    folder = data / "blockparty-judge"
    output = "".join(judge("blockparty", (folder / "sample.in").read_bytes()))
    assert output.encode() == (folder / "sample.out").read_bytes()


@settings(max_examples=400)
@given(boards())
def test_random_boards_agree_with_the_reference(rows):
    assert_agrees_with_the_reference(rows)


@pytest.mark.parametrize("side", [13, 24, 31])
def test_a_cascade_that_crosses_the_board_either_way(side):
    rows = long_cascade(side)
    assert len(list(cascade(BitBoard.from_rows(rows)))) > side**2 / 8
    assert_agrees_with_the_reference(rows)
    assert_agrees_with_the_reference([row[::-1] for row in rows])


@pytest.mark.parametrize("step", [1, -1])
def test_a_tile_that_falls_completes_a_chain_three_columns_long(step):
    rows = ["ghijAkl", "mnopXqr", "stuvXwx", "yzBCXDE", "FAAAXGH"]
    assert list(judge("blockparty", blockparty_input([[row[::step] for row in rows]]))) == ["1: 27\n"]


@pytest.mark.parametrize(
    ("rows", "remaining"),
    [
        pytest.param(["Babc", "AAAA", "BBBB"], 4, id="chains go at the same moment"),
        pytest.param(["RXR", "RXR", "aXb", "cXd"], 8, id="empty columns stay open"),
        pytest.param(["RrRr"], 4, id="case matters"),
        pytest.param(["....", "0123"], 4, id="a full stop is a tile"),
    ],
)
def test_rules_that_the_sample_misses(rows, remaining):
    assert list(judge("blockparty", blockparty_input([rows]))) == [f"1: {remaining}\n"]


def test_more_than_256_symbols():
    symbols = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
    # Neighbours in the first two rows differ only in their second byte.
    assert_agrees_with_the_reference([symbols[:300], symbols[256:556], symbols[556] * 4 + symbols[304:]])


def test_the_largest_board_in_one_colour():
    assert list(judge("blockparty", blockparty_input([["R" * 1024] * 1024]))) == ["1: 0\n"]
