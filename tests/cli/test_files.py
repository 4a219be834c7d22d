"""Sets of boards, lists of moves, and what each output format preserves."""

import json

import pytest

import pygrid as library

BOARD = "1213\n2213\n3312\n1122\n"
SET = "RRGG\nRRGB\n\nRRRB\nGGGB\n\nRG\nGR\n"
DEALS = [
    *(f"samegame --preset mini --rules {name}" for name in ("standard", "tatham1", "literature", "klickety")),
    *(f"blockparty --swaps 1 --rules {names}" for names in ("chain3", "chain5", "neighbors,must-chain")),
    "party --size 4x4",
    "party --size 4x4 --rules chain3 --swaps 3",
]


def test_ambiguous_input_names_the_option_that_resolves_it(pygrid):
    assert "3 boards: `show --all`" in pygrid("solve", "-", stdin=SET).err
    assert "give --empty 0, or --empty ." in pygrid("show", "-", stdin="00\n12").err
    assert "give --game blockparty" in pygrid("show", "-", stdin="RG\n\nOS").err
    assert pygrid("show", "-", "--empty", "0", "--json", stdin="00\n12").json["remaining"] == 2


@pytest.mark.parametrize("form", [[], ["--json"], ["--format", "text"]], ids=str)
def test_what_is_shown_of_a_set_is_that_set(pygrid, form):
    links = [library.new("party", seed=1).link(), library.read("RG", "blockparty", swaps=2).link()]
    links += [game.link() for game in library.read_all(SET)]
    shown = pygrid("show", "-", "--all", *form, stdin="\n".join(links)).out
    assert [game.link() for game in library.read_all(shown)] == links


@pytest.mark.parametrize("jobs", [1, 2])
def test_solving_a_set_ends_with_a_table_and_a_total(pygrid, jobs):
    solved = pygrid("solve", "-", "--all", "--jobs", jobs, stdin=SET).out
    assert [line.split()[:4] for line in solved.splitlines()[-4:]] == [
        ["1", "4x2", "5", "1"],
        ["2", "4x2", "1002", "0"],
        ["3", "2x2", "0", "4"],
        ["Total", "1007", "5"],
    ]
    assert [game.score for game in library.read_all(solved)] == [5, 1002, 0]


def test_solving_a_set_gives_an_object_a_line(pygrid):
    lines = pygrid("solve", "-", "--all", "--json", stdin=SET).out.splitlines()
    assert [json.loads(line)["score"] for line in lines] == [5, 1002, 0]


@pytest.mark.parametrize(
    ("moves", "cells"),
    [
        ("0 2\n2 0\n0 0\n0 0\n", "xy"),
        ("0 2 Hello\r\n2 0 4 points\r\n\r\n0 0 17\r\n0\t0", "xy"),
        ("4\n0 2\n2 0\n0 0\n0 0\n", "xy"),
        ("[[0, 2], [2, 0], [0, 0], [0, 0]]", "xy"),
        ("3.000e+00 1.000e+00\n1.0 3.0\n１ １\n1 1", "row-column"),
        ("[[3.0, 1.0], [1, 3], [1, 1], [1, 1]]", "row-column"),
        ("row,column\n3,1\n1,3\n1,1\n1,1\n", "row-column"),
        ("# My 4 moves\n(3, 1)\n(1, 3)\n(1, 1)\n(1, 1)\n", "row-column"),
        ("[3, 1]\n[1, 3]\n[1, 1]\n[1, 1]\n", "row-column"),
        ("((3, 1), (1, 3), (1, 1), (1, 1))", "row-column"),
        ("moves = [(3, 1), (1, 3), (1, 1), (1, 1)]", "row-column"),
        ('{"score": 15,\n"moves": [[3, 1], [1, 3], [1, 1], [1, 1]]}', "row-column"),
    ],
)
def test_lists_of_moves(pygrid, tmp_path, moves, cells):
    (file := tmp_path / "moves").write_text(moves, encoding="utf-16", newline="")
    shown = pygrid("show", "-", "--moves-file", file, "--cells", cells, "--json", stdin=BOARD).json
    assert (shown["score"], shown["remaining"]) == (15, 1)


@pytest.mark.parametrize(
    ("moves", "cells", "message"),
    [
        ("0 2\n", "row-column", "give --cells xy"),
        ("2 3\n0 3\n", "xy", "(4, 1) touches none of its colour (that is row and column, from 1)"),
        ("0 2\n2\n", "xy", "line 2: a line is one samegame move, of 2 numbers"),
        ("0 2;2 0;0 0", "xy", "line 1: a line is one"),
        ("1 3 1", "row-column", "line 1: a line is one"),
        ("x,y\n1,1\n", "row-column", "line 1: the column is first here"),
        ("1.5 2", "row-column", "line 1: a line is one"),
        ("#DIV/0!,1\n1,3", "row-column", "line 1: a line is one"),
        ("[[3, 1]]\n1 3", "row-column", "line 2: this line is outside the list"),
        ("2 1 then 2 2", "row-column", "line 1: a line is one"),
        ("Move 1 at (3,1): removed\nMove 1 at (1,3):", "row-column", "line 2: expected move 2 of one game"),
        ("Move 1 at (3,1): removed", "xy", "leave out --cells xy"),
        ("3 1\nA3\n", "row-column", "line 2: a line is one"),
        ('{"line": []}', "row-column", "expected one list of moves"),
        ("No such file", "row-column", "no move"),
        ("", "row-column", "no move"),
    ],
)
def test_bad_lists_of_moves(pygrid, tmp_path, moves, cells, message):
    (file := tmp_path / "moves").write_text(moves)
    assert message in pygrid("show", "-", "--moves-file", file, "--cells", cells, stdin=BOARD).err


def test_one_move_needs_no_brackets(pygrid):
    assert pygrid("show", "-", "--moves", "1,3", "--json", stdin=BOARD).json["moves"] == [[1, 3]]


def test_the_judges_output_is_a_list_of_moves(pygrid, tmp_path):
    board = library.new(seed=1, size=(15, 10), colors=3, random=True)
    (file := tmp_path / "moves").write_text(library.run_judge("samegame", f"1\n{board}"))
    shown = pygrid("show", "-", "--moves-file", file, "--json", stdin=str(board)).json
    assert f"Final score: {shown['score']}, with {shown['remaining']} balls" in file.read_text()


@pytest.mark.parametrize("command", ["show", "solve"])
def test_several_sources_are_one_set(pygrid, tmp_path, command):
    (file := tmp_path / "set.txt").write_text(SET)
    lines = pygrid(command, file, "-", "2x1c3s2:1,1", "--all", "--json", stdin=BOARD).out.splitlines()
    assert [json.loads(line)["board"][0] for line in lines] == ["RRGG", "RRRB", "RG", "1213", "11"]
    assert "in '-': line 2" in pygrid(command, file, "-", "--all", stdin="RG\nR").err


@pytest.mark.parametrize("form", [[], ["--json"]], ids=str)
@pytest.mark.parametrize("cells", ["row-column", "xy"])
@pytest.mark.parametrize(
    "source", [BOARD, "# game=blockparty\nRRGRGRGG", "12\n12\n21\n21"], ids=["A", "swap", "narrow"]
)
def test_what_solve_prints_is_a_source_and_a_list_of_moves(pygrid, tmp_path, source, cells, form):
    (file := tmp_path / "moves").write_text(pygrid("solve", "-", "--cells", cells, *form, stdin=source).out)
    replayed = pygrid("show", "-", "--moves-file", file, "--cells", cells, "--json", stdin=source).json
    assert replayed["moves"]
    assert replayed["link"] == library.read(file).link()


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize("deal", DEALS)
def test_what_is_printed_reads_back_or_says_what_it_drops(pygrid, deal, played):
    game = library.read(pygrid("new", *deal.split(), "--seed", "a").out)
    game.play_all(list(game.legal_moves())[:played])
    for form in [], ["--json"]:
        assert library.read(pygrid("show", game.link(), *form).out).record == game.record
    for form in "text", "svg", *["tatham"] * (game.rules.name == "samegame"):
        shown = pygrid("show", game.link(), "--format", form)
        assert shown.status == 0
        if form == "text" and not game.is_cleared():
            back = library.read(shown.out)
            assert (back.board, back.swaps_left) == (game.board, game.swaps_left)
            assert (back.rules.name, back.rules.variants) == (game.rules.name, game.rules.variants)
            assert back.position.drawn == game.position.drawn
        if " drops " not in shown.err:
            assert library.read(shown.out).record == game.record


def test_standard_error_names_what_is_dropped(pygrid):
    assert pygrid("show", "-", "--format", "text", "--rules", "klickety", stdin=BOARD).err == ""
    dropped = pygrid("show", "-", "--format", "tatham", "--moves", "[[1, 1]]", stdin=BOARD).err
    assert "drops the rules (standard), the bonus for clearing, the moves and the score." in dropped
    dropped = pygrid("show", "-", "--format", "tatham", "--rules", "shifter,bubble", stdin=BOARD).err
    assert "drops the rules (bubble and shifter)." in dropped


def test_opening_chains_are_explained_and_the_given_board_can_be_had(pygrid):
    show = "show", "-", "--game", "blockparty"
    assert "opening chains take 4 tiles" in pygrid(*show, stdin="RRRR").out
    for form in "text", "svg":
        shown = pygrid(*show, "--format", form, stdin="RRRR")
        assert "RRRR" in shown.out
        assert "board as given: opening chains take 4 tiles" in shown.err
