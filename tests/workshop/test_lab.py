import random
import re

import pytest

from pygrid.errors import MalformedError
from pygrid.formats.link import read_link
from pygrid.judge import judge, steps
from tests import reference
from tests.api_client import ask, encode_file
from tests.judge.inputs import blockparty_input, long_cascade, random_rows, samegame_input

GAMES = samegame_input([random_rows(random.Random(seed), 15, 10, "RGB") for seed in range(3)])
CASCADE = blockparty_input([["RG"], long_cascade(13)])


def run(text, encoding="utf-8"):
    return ask("lab.run", key="k", data=encode_file(text, encoding))


def step(case, number):
    return ask("lab.step", key="k", case=case, step=number)


def tiles_in(shown):
    return len("".join(shown["rows"]).replace(" ", ""))


def compared(output):
    """Return where the output goes wrong, and each text of the verdict."""
    comparison = ask("lab.compare", key="k", data=encode_file(output))
    texts = [text for block in comparison["verdict"] for text in block.get("blocks", [block])]
    return comparison["mistake"], [text.get("detail", text["text"]) for text in texts]


@pytest.mark.parametrize(
    ("problem", "text"), [("samegame", GAMES), ("blockparty", CASCADE)], ids=["758", "13061"]
)
def test_the_contest_is_told_from_its_first_line(problem, text):
    judged = run(text, "utf-16")
    assert (judged["problem"], judged["output"]) == (problem, "".join(judge(problem, text)))


def test_each_problem_is_stated_and_offers_its_named_cases():
    for problem, name in zip(ask("lab.problems"), ["ties", "chains-together"], strict=True):
        assert problem["statement"]
        assert name in problem["examples"]
        judged = run(ask("lab.example", problem=problem["name"], name=name))
        assert (judged["problem"], judged["error"]) == (problem["name"], None)
        assert step(1, 0)["steps"]


def test_a_fault_comes_with_the_answers_before_it():
    judged = run("1 1\nR\n2 1\nRGB\n")
    assert (judged["output"], judged["error"][:7]) == ("1: 1\n", "line 4:")
    with pytest.raises(MalformedError, match="line 2: expected the number of games"):
        run("\nRGB\n")
    with pytest.raises(MalformedError, match="empty"):
        run("")


def test_a_fault_in_the_input_is_not_blamed_on_the_output():
    run("1 1\nR\n2 1\nRGB\n")
    mistake, [verdict] = compared("1: 1\n2: 2\n")
    assert (mistake, "Your answers before that point are right" in verdict) == (None, True)
    assert compared("1: 0\n2: 2\n")[0]["case"] == 1


def test_a_second_input_after_the_end_is_reported():
    judged = run("1 1\nR\n0 0\n\n1 1\nG\n0 0\n")
    assert judged["output"] == "1: 1\n"
    assert judged["error"].startswith("line 5: 0 0 marks the end of the input")


def test_a_worker_without_the_input_says_so():
    run(CASCADE)
    assert ask("lab.step", key="other", case=1, step=0) is None
    assert ask("lab.compare", key="other", data="") is None
    with pytest.raises(MalformedError, match="from 1 to 2"):
        step(3, 0)


@pytest.mark.parametrize("room", [2, 5, 256])
def test_each_wave_backwards_is_the_references(room, monkeypatch):
    monkeypatch.setattr(steps, "MAX_CHECKPOINTS", room)
    grid, expected = reference.grid_of(long_cascade(13)), []
    while not expected or expected[-1][1]:
        doomed = {cell for group in reference.groups(grid) if len(group) >= 4 for cell in group}
        expected.append((grid, doomed))
        grid = reference.remove(grid, doomed)
    run(CASCADE)
    assert step(2, 10**9)["step"] == len(expected) - 1 > 20
    for number, (grid, doomed) in reversed(list(enumerate(expected))):
        shown = step(2, number)
        assert reference.grid_of(shown["rows"], empty=" ") == grid
        assert set(reference.grid_of(shown["doomed"], empty=" ")) == doomed
        assert shown["going"] == len(doomed)
        assert f"{len(grid)} tiles" in shown["line"]


def test_each_move_marks_the_group_that_its_line_names():
    run(GAMES)
    grid = reference.grid_of(GAMES.split()[11:21])
    for number in range(step(2, 0)["steps"]):
        shown = step(2, number)
        doomed = set(reference.grid_of(shown["doomed"], empty=" "))
        assert reference.grid_of(shown["rows"], empty=" ") == grid
        assert doomed in reference.groups(grid)
        assert tuple(map(int, re.search(r"(\d+),(\d+)", shown["line"]).groups())) in doomed
        grid = reference.close_columns(reference.remove(grid, doomed))
    assert step(2, 999)["line"].endswith(f"with {len(grid)} balls remaining.")


def test_a_wrong_move_is_found_even_after_wrong_spacing():
    output = run(GAMES)["output"]
    assert compared(output.replace("\n", "\r\n").rstrip()) == (None, ["Your output matches on every line."])
    at = output.index("Move 4 at", output.index("Game 2"))
    before, after = output[:at].replace("\n\n", "\n"), re.sub(r"\(.*?\)", "(10,15)", output[at:], count=1)
    mistake, (heading, _, yours) = compared(before + after)
    assert mistake == {"case": 2, "step": 3, "cell": [10, 15]}
    assert (heading.split()[1], yours) == (str(before.count("\n") + 1), after.splitlines()[0])


def test_spacing_and_length_are_differences_too():
    output = run(GAMES)["output"]
    assert compared(output.replace("Game 1:", "Game 1: "))[1][1:] == ["Game·1:", "Game·1:·"]
    assert compared(output + "\n")[1][1:] == ["the end of the output", "a blank line"]
    assert compared(output + "Game 4:")[1][2] == "Game 4:"
    mistake, words = compared(output[: output.rindex("Final")])
    assert (mistake["case"], mistake["step"], words[2]) == (3, step(3, 0)["steps"], "the end of the output")


def test_a_wrong_count_leads_to_the_wave_that_it_can_not_have_passed():
    run(CASCADE)
    left, last = tiles_in(step(2, 5)), step(2, 0)["steps"]
    for claim, place, clue in (
        (left, 5, "stop too early"),
        (left - 1, 5, "Step 6 "),
        (0, last, "removes too many"),
        (999, 0, "at the start"),
    ):
        mistake, words = compared(f"1: 2\n2: {claim}\n")
        assert (mistake["case"], mistake["step"]) == (2, place)
        assert clue in words[-1]


def test_a_case_without_waves_has_its_clue_the_right_way_round():
    run(CASCADE)
    assert "no group of four or more, but your program removes" in compared("1: 1\n")[1][-1]
    assert "more than the number of tiles" in compared("1: 3\n")[1][-1]


def shared(text, case):
    """Return a shared case's text, and its link if it has one."""
    run(text)
    first = ask("lab.share", key="k", case=case, site="")["blocks"][0]
    return [tab["blocks"][0]["text"] for tab in first["tabs"]] if "tabs" in first else [first["text"], None]


@pytest.mark.parametrize(
    "rows", [["R"], ["bB.0", "#é🟥-"], ["R" * 255] * 255, random_rows(random.Random(0), 40, 40, "RGBYP")]
)
def test_a_case_comes_back_from_its_link(rows):
    text, link = shared(blockparty_input([["RG"], rows]), 2)
    assert re.fullmatch("#L[0-9][-0-9A-Za-z]+", link)
    assert ask("lab.linked", link=f"https://example.org/{link}.") == text == blockparty_input([rows])


def test_a_case_too_large_for_a_link_can_still_be_copied():
    for rows in random_rows(random.Random(0), 255, 255, "RGB"), ["R" * 256]:
        assert shared(blockparty_input([rows]), 1) == [blockparty_input([rows]), None]


def test_neither_kind_of_link_is_taken_for_the_other():
    text, link = shared(GAMES, 3)
    assert ask("lab.linked", link=link) == text == samegame_input([GAMES.split()[21:]])
    with pytest.raises(MalformedError, match="a test case for the Lab"):
        read_link(link)
    for other, cause in ("#100C1Jj8beMMNAYq0efT91", "contain a test case"), (link[:-9], "cut short"):
        with pytest.raises(MalformedError, match=cause):
            ask("lab.linked", link=other)


def test_no_game_is_shown_that_borrowed_a_row():
    lines = GAMES.splitlines(keepends=True)
    judged = run("".join(lines[:13] + lines[14:]))
    assert (judged["cases"], judged["output"]) == (1, next(judge("samegame", GAMES)))
    assert "game 2 starts 9 rows above" in judged["error"]
