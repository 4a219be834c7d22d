import re

import pytest

from pygrid.judge import blockparty, judge, samegame
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.cases import TESTS, input_of
from pygrid.judge.trace import trace
from tests import reference


def boards_of(problem, name):
    return next(test for test in TESTS[problem] if test.name == name).boards()


@pytest.mark.parametrize("problem", [samegame, blockparty], ids=["758", "13061"])
def test_every_test_is_within_its_contests_format(problem):
    name = problem.__name__.rpartition(".")[2]
    for test in TESTS[name]:
        boards = test.boards("any")
        text = input_of(name, boards)
        assert boards
        assert list(problem.cases(text)) == boards
        assert re.fullmatch("[ -~\n]+", text)
        assert all(len(rows) <= 255 and len(rows[0]) <= 255 for rows in boards)
        if test.is_random:
            assert boards == test.boards("any") != test.boards("other")
        elif len(text) < 10_000:
            assert boards == test.boards("other")


def test_the_named_tests_hold_what_they_claim():
    def answers(name):
        return list(judge("samegame", input_of("samegame", boards_of("samegame", name))))

    def waves(name):
        return [len([*cascade(BitBoard.from_rows(rows))]) for rows in boards_of("blockparty", name)]

    assert "Move" not in answers("no-move")[0]
    assert "Move 50 " in answers("long-game")[0]
    assert all("with 0 balls" in answer for answer in answers("full-clear"))
    for rows in boards_of("samegame", "ties")[:4]:
        sizes = sorted(map(len, reference.groups(reference.grid_of(rows))))
        assert sizes[-1] == sizes[-2] > 1
    assert not any(waves("no-chain"))
    assert all(waves("chain-shapes"))
    assert max(waves("long-cascade")) > 255


def test_a_trace_shows_each_board_and_what_goes():
    assert "".join(trace("blockparty", "2 3\nBG\nRR\nRR\n2 1\n.\u202e\n")).splitlines() == [
        "  Wave 1 takes 4 of 6 tiles:",
        "    3  BG   ..",
        "    2  RR   RR",
        "    1  RR   RR",
        "  No chain is left:",
        "    3  ..",
        "    2  ..",
        "    1  BG",
        "1: 2",
        "  No chain is left:",
        "    1  .\ufffd",
        "2: 2",
    ]


@pytest.mark.parametrize("problem", TESTS)
def test_a_trace_without_its_indented_lines_is_the_answer(problem):
    text = input_of(problem, boards_of(problem, "falling"))
    assert re.sub("(?m)^ .*\n", "", "".join(trace(problem, text))) == "".join(judge(problem, text))


def test_each_board_of_a_traced_game_follows_from_the_one_before():
    rows = boards_of("samegame", "columns-close")[-1]
    grid = reference.grid_of(rows)
    for step in trace("samegame", input_of("samegame", [rows])):
        drawn = re.findall(r"(?m)^ +\d+  (\S+) *(\S*)$", step)
        assert reference.grid_of([row for row, _ in drawn]) == grid
        grid = reference.close_columns(reference.remove(grid, reference.grid_of([gone for _, gone in drawn])))
    assert step.endswith(f"with {len(grid)} balls remaining.\n")
