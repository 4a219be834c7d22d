"""Sets of boards, contest input, and files from other solvers."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pygrid
from pygrid.errors import MalformedError
from pygrid.formats.boards import MAX_BOARDS
from pygrid.formats.lines import MAX_SOURCE
from tests.judge.inputs import blockparty_input, random_rows, samegame_input

A = ["1213", "2213", "3312", "1122"]
BOARDS = [A, ["3321", "1321", "1233", "2211"], ["21312", "11322"]]


def joined(heading="", gap="\n", between=" ", start=""):
    """Return a function that writes a set of boards as text with these headings and separators."""

    def spell(boards):
        texts = (
            heading.format(number=number, width=len(rows[0]), height=len(rows))
            + "".join(between.join(row) + "\n" for row in rows)
            for number, rows in enumerate(boards, 1)
        )
        return start.format(count=len(boards)) + gap.join(texts)

    return spell


def as_numbers(rows):
    return [[*map(int, row)] for row in rows]


SETS = {
    "blank lines": joined(),
    "unsplit": joined(between=""),
    "double-spaced": lambda boards: joined()(boards).replace("\n", "\n\n"),
    "titles": joined("Problem {number}\n"),
    "titles and no gaps": joined("# Board {number}\n", gap=""),
    "numbers": joined("{number}\n"),
    "numbers with marks": joined("#{number}\n", between=""),
    "numbers and no gaps": joined("#{number}\n", gap="", between=""),
    "sizes": joined("{height} {width} 3\n"),
    "a count, sizes and no gaps": joined("{width} {height}\n", gap="", start="{count}\n"),
    "ruled lines": joined(gap="----------\n"),
    "scores": joined(gap="\nScore: 12\n\n"),
    "spreadsheet": joined(gap=",,,\r\n", between=","),
    "code blocks": lambda boards: joined("```\n", gap="```\nAnd now\n")(boards) + "```\n",
    "json": json.dumps,
    "json numbers": lambda boards: json.dumps([*map(as_numbers, boards)], indent=2),
    "json lines": lambda boards: "\n".join(map(json.dumps, boards)),
    "python": lambda boards: "".join(f"b{n} = {as_numbers(rows)}\n" for n, rows in enumerate(boards)),
    "links": lambda boards: "\n".join(pygrid.read(rows).link() for rows in boards),
    "ids": lambda boards: "".join(pygrid.write(pygrid.read(rows), "tatham") for rows in boards),
}


@pytest.mark.parametrize("spell", SETS.values(), ids=SETS)
def test_a_set_is_read_whole_or_not_at_all(spell):
    assert [game.board.rows() for game in pygrid.read_all(spell(BOARDS))] == BOARDS
    with pytest.raises(MalformedError, match="looks like 3 boards: read_all"):
        pygrid.read(spell(BOARDS))


def test_block_party_boards_take_their_shapes_and_their_settings():
    text = "# game=blockparty swaps=2\nRG\nGB\n\nOS\nSS\n\nRB\nGB\n\nGG\nRB\n# game=samegame\nRR\n"
    games = pygrid.read_all(text)
    assert [(str(game), game.swaps_left) for game in games] == [
        ("RG\nGB\n\nOS\nSS", 2),
        ("RB\nGB", 2),
        ("GG\nRB", 2),
        ("RR", None),
    ]
    assert pygrid.read("# game=blockparty swaps=2\nRG", swaps=5).swaps_left == 5


def test_a_board_of_a_set_gets_the_same_questions_as_a_single_board():
    with pytest.raises(MalformedError, match=r"line 4: .* a frame"):
        pygrid.read_all("12\n21\n\n1111\n1221\n1111")


def test_a_zero_that_holds_up_a_tile_anywhere_in_a_set_is_a_colour():
    assert [game.board.remaining for game in pygrid.read_all("00\n11\n\n10\n01")] == [4, 4]


@pytest.mark.parametrize("name", ["blank lines", "json", "ids"])
def test_the_limit_of_boards(name):
    boards = [[str(1111 + n).replace("0", "9"), "1212"] for n in range(MAX_BOARDS + 1)]
    assert len(pygrid.read_all(SETS[name](boards[1:]))) == MAX_BOARDS
    with pytest.raises(MalformedError, match="at most 1,000 boards"):
        pygrid.read_all(SETS[name](boards))


@pytest.mark.parametrize("name", ["blank lines", "json"])
def test_too_many_boards_are_refused_before_the_first_is_read(name):
    boards = [["1212", "22", "1"], *[["12", "21", "11"]] * MAX_BOARDS]
    with pytest.raises(MalformedError, match="at most 1,000 boards"):
        pygrid.read_all(SETS[name](boards))


def test_shapes_do_not_count_towards_the_limit_of_boards():
    assert len(pygrid.read_all("RG\nGR\nRG\n\n12\n21\n11\n\n" * MAX_BOARDS, "blockparty")) == MAX_BOARDS


def test_the_limit_of_bytes():
    assert len(pygrid.read_all("RG".ljust(MAX_SOURCE, "\n"))) == 1
    with pytest.raises(MalformedError, match="2 MB"):
        pygrid.read_all("RG".ljust(MAX_SOURCE + 1, "\n"))


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 9)), min_size=1, max_size=3),
    st.sampled_from(["RGB", "rgb", "RrGgBb", "AaZz12", "Bb", "é!R", "0.-x"]),
    st.randoms(use_true_random=False),
    st.booleans(),
)
def test_the_reader_and_the_judge_agree_on_a_contests_cases(sizes, symbols, rng, is_closed):
    text = blockparty_input(random_rows(rng, *size, symbols) for size in sizes)
    if not is_closed and "." not in symbols:  # without its `0 0`, a dot is an empty cell
        text = text.removesuffix("0 0\n")
    games = pygrid.read_all(text, "blockparty")
    left = "".join(f"{number}: {game.board.remaining}\n" for number, game in enumerate(games, 1))
    assert left == pygrid.run_judge("blockparty", text)


def test_the_contests_own_sample(data):
    lines = (data / "blockparty-judge/sample.in").read_text().splitlines()
    assert pygrid.read(lines[:10], "blockparty").board.remaining == 51
    assert [game.board.remaining for game in pygrid.read_all(lines)] == [51, 6]
    with pytest.raises(MalformedError, match="B and b may be one colour or two"):
        pygrid.read(lines[1:10], "blockparty")


def test_the_samegame_contests_input_is_a_set():
    boards = [random_rows(random.Random(seed), 15, 10, "RGB") for seed in range(3)]
    for text in samegame_input(boards), samegame_input(boards).replace("\n\n", "\n"):
        assert [game.board.rows() for game in pygrid.read_all(text)] == boards


@pytest.mark.parametrize(
    ("name", "empty", "rows"),
    [
        *((name, None, A) for name in ("size-header.txt", "python-list.txt", "table.md", "trailer.txt")),
        ("rows.json", None, ["RGRB", "GGRB", "BBRG", "RRGG"]),
        ("zero-is-empty.txt", "0", ["....", "2...", "33..", "1122"]),
        ("zero-is-empty.txt", ".", ["0000", "2000", "3300", "1122"]),
        ("minus-one-is-empty.txt", None, ["....", "2...", "00..", "1122"]),
        ("dash-is-empty.txt", None, ["....", "G...", "BB..", "RRGG"]),
        ("square-id.txt", None, ["122", "133", "211"]),
        ("tatham.sav", None, A),
    ],
)
def test_boards_from_other_programs(data, name, empty, rows):
    assert pygrid.read(data / "field" / name, empty=empty).puzzle.board.rows() == rows


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two-boards.txt", "looks like 2 boards"),
        ("numbered-set.txt", "looks like 2 boards"),
        ("size-header-cut.txt", "says 5 by 4, but there are 4 rows of 4"),
        ("size-header-as-wide.txt", "may be a size or a row"),
        ("zero-is-empty.txt", "0 could be a tile or an empty cell"),
    ],
)
def test_ambiguous_boards_from_other_programs(data, name, message):
    with pytest.raises(MalformedError, match=message):
        pygrid.read(data / "field" / name)
