import io
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.cli.judge import run
from pygrid.errors import MalformedError
from pygrid.judge import judge
from tests.judge.inputs import blockparty_input, random_rows, samegame_input

GAME = "RRRRRRRRRRRRRRR\n" * 10
CLEAN = {
    "samegame": f"2\n{GAME}\n{GAME.replace('RRR', 'RGB')}",
    "blockparty": "4 2\nRRRr\nR.0é\n1 1\nX\n0 0\n",
}

SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "unmarked UTF-16": lambda text: text.encode("utf-16-be"),
    "indented": lambda text: "  " + text.replace("\n", "\n\t "),
    "trailing space": lambda text: text.replace("\n", " \t\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "Latin-1 no-break spaces": lambda text: text.replace("\n", " \n").replace(" ", "\xa0").encode("latin-1"),
    "double-spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "no last newline": str.rstrip,
    "Ctrl-Z": lambda text: text + "\x1a",
    "no closing 0 0": lambda text: text.removesuffix("0 0\n"),
}


@pytest.mark.parametrize("problem", CLEAN)
@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_output(problem, how):
    clean = list(judge(problem, CLEAN[problem]))
    assert len(clean) == 2
    assert list(judge(problem, SAVED[how](CLEAN[problem]))) == clean


@pytest.mark.parametrize(
    ("problem", "text", "answered", "message"),
    [
        ("samegame", "\n \n", 0, "line 1: the input is empty"),
        ("samegame", GAME, 0, "line 1: expected the number of games, not 'RRR"),
        ("samegame", "-1\n", 0, "line 1: expected the number of games"),
        ("samegame", "²\n", 0, "line 1: expected the number of games"),
        ("samegame", "9" * 5000, 0, "line 1: a number has at most 12 digits"),
        (
            "samegame",
            f"999999999\n{GAME}",
            1,
            "line 11: the input ends too early: game 2 stops before row 1 of 10",
        ),
        ("samegame", f"1\n{GAME}\n{GAME}", 1, "line 13: the input goes on, but line 1 gives .* as 1"),
        ("samegame", f"2\n{GAME[16:]}\n{GAME}", 0, "line 11: game 1 starts 9 rows above this blank line"),
        ("samegame", f"2\n{GAME[:16]}{GAME}\n{GAME}", 0, "line 13: game 1 starts 11 rows above this blank"),
        ("samegame", "2\n" + GAME.replace("\n", "\n\n"), 0, "game 2 stops before row 1 of 10$"),
        ("samegame", f"2\n{GAME}\n{GAME[1:]}", 1, "line 13: row 1 of game 2 is 14 wide, not 15"),
        ("samegame", f"3\n1\n{GAME}1\n{GAME}", 2, "line 23: .* after set 2, but line 1 gives .* sets as 3"),
        (
            "samegame",
            f"2\n2\n{GAME}1\n{GAME}",
            1,
            "line 13: '1' comes too early: game 2 stops before row 1 of",
        ),
        (
            "samegame",
            f"1\n{GAME.lower()}",
            0,
            "line 2: row 1 of game 1 has 'r', but a tile must be one of R, G, B",
        ),
        ("samegame", f"1\nRRRRRRRYRRRRRRR\n{GAME}", 0, "line 2: .* has 'Y', but"),
        ("samegame", f"2\n{GAME}\0", 1, "line 12: this isn't plain text"),
        ("blockparty", "", 0, "line 1: the input is empty"),
        ("blockparty", "1025 1\n", 0, "line 1: a board's size must be from 1x1 to 1024x1024, not 1025x1"),
        ("blockparty", "0 5\n", 0, "line 1: a board's size must be from 1x1"),
        ("blockparty", "-2 2\n", 0, "line 1: expected the width and height of case 1"),
        ("blockparty", "1 1\nR\nG\n0 0\n", 0, "line 3: case 1 has a row too many"),
        ("blockparty", "1 1\nR\nGG\n0 0\n", 1, "line 3: expected the width and height of case 2"),
        ("blockparty", "3 2\nRGB\nR B\n", 0, "line 3: row 2 of case 1 has a gap"),
        (
            "blockparty",
            "3 2\nRGB\n0 0\n",
            0,
            "line 3: '0 0' comes too early: case 1 stops before row 2 of 2$",
        ),
        ("blockparty", "1 1\nR\n2 2\nRG\nRGB\n", 1, "line 5: row 2 of case 2 is 3 wide, not 2"),
        ("blockparty", "2 2\nRG\n", 0, "line 2: the input ends too early: case 1 stops before row 2 of 2"),
        ("blockparty", "1 1\nR\n" + "R" * 99_999, 1, "line 3: a line has at most 8,192 characters"),
        ("blockparty", "\u202eevil", 0, r"not '\\u202eevil'"),
        (
            "blockparty",
            "2 1\n\x1b[2J",
            0,
            r"line 2: this isn't plain text: it contains the control character '\\x1b'",
        ),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_fault_is_named_after_the_cases_before_it_are_answered(problem, text, answered, message):
    answers = judge(problem, text)
    for _ in range(answered):
        next(answers)
    with pytest.raises(MalformedError, match=message):
        next(answers)


def test_each_set_of_games_is_numbered_from_one():
    one, two = f"1\n{GAME}", CLEAN["samegame"]
    outputs = ["".join(judge("samegame", text)) for text in (two, one)]
    for gap in "", "\n":
        assert "".join(judge("samegame", gap.join(["3\n", two, "0\n", one]))) == "\n".join(outputs)


def test_a_public_archives_sets(data):
    output = "".join(judge("samegame", (data / "field/uva-two-sets.in").read_bytes()))
    assert output == (data / "field/uva-two-sets.out").read_text()


@st.composite
def contest_inputs(draw):
    rng = random.Random(draw(st.integers(0, 999)))
    if draw(st.booleans()):
        sizes = draw(st.lists(st.tuples(st.integers(1, 12), st.integers(1, 12)), min_size=1, max_size=3))
        problem, text = "blockparty", blockparty_input(random_rows(rng, *size, "RGr1") for size in sizes)
    else:
        counts = draw(st.lists(st.integers(1, 3), min_size=1, max_size=2))
        sets = [samegame_input([random_rows(rng, 15, 10, "RGB") for _ in range(n)]) for n in counts]
        problem, text = "samegame", "\n".join(["2\n", *sets] if len(sets) == 2 else sets)
    return problem, text.replace(*draw(st.sampled_from([("", ""), ("\n\n", "\n"), ("\n", "\n\n")])))


@given(contest_inputs(), st.data())
def test_no_wrong_answer_comes_before_the_error(contest, data):
    problem, text = contest
    right, lines = list(judge(problem, text)), text.splitlines()
    place = data.draw(st.integers(0, len(lines) - 1))
    before, line, after = lines[:place], lines[place], lines[place + 1 :]
    cut = line[: data.draw(st.integers(0, max(0, len(line) - 1)))]
    for damaged in after, [line, line, *after], [cut, *after], [cut]:
        printed = []
        with suppress(MalformedError):
            printed.extend(judge(problem, "\n".join(before + damaged)))
        assert printed == right[: len(printed)]


def test_an_unknown_problem():
    with pytest.raises(MalformedError, match="choose from samegame, blockparty"):
        judge("chess", "")


@pytest.mark.parametrize(
    ("problem", "text"),
    [("samegame", "9999\n" + f"{GAME}\n" * 9999), ("blockparty", "1 1\nR\n" * 99_999)],
    ids=list(CLEAN),
)
def test_answers_come_before_the_input_has_been_read(problem, text):
    source = io.BytesIO(text.encode())
    next(judge(problem, source))
    assert source.tell() < len(text) / 2


@given(st.sampled_from(list(CLEAN)), st.integers(0, 330), st.integers(0, 3), st.binary(max_size=3))
def test_a_damaged_file_is_answered_or_refused_by_line(problem, place, lost, junk):
    content = CLEAN[problem].encode()
    place %= len(content)
    try:
        outcome = "".join(judge(problem, content[:place] + junk + content[place + lost :]))
    except MalformedError as error:
        outcome = str(error)
    assert outcome.startswith(("line ", "Game 1:", "1: ", "this isn't plain text"))
    assert outcome.replace("\n", "").isprintable()


def test_the_command_reads_a_file_or_standard_input(tmp_path, monkeypatch, capsysbinary):
    file = tmp_path / "input"
    file.write_bytes(CLEAN["blockparty"].encode("utf-16"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(file.read_bytes())))
    run("blockparty", str(file))
    run("blockparty", None)
    assert capsysbinary.readouterr().out == b"1: 4\n2: 1\n" * 2
