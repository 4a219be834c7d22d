"""A link reader written only from the manual, to show that its page on formats is complete and correct."""

import re
import string
import zlib
from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from pygrid.formats.link import write_link
from pygrid.formats.source import Options, read_source
from pygrid.games.record import Attempt, Record
from pygrid.games.refill import Refill
from tests.reference import random_numbers
from tests.strategies import games, puzzles_with_any_rules

DOCUMENT = (Path(__file__).parents[2] / "docs/programs/formats.md").read_text(encoding="utf-8")
SYMBOLS = re.search("``(0123.*?)``", DOCUMENT)[1]
SCORINGS = ["standard", "tatham", "tatham1", "literature", "klickety", "bubble"]


def base62(text):
    digits = string.digits + string.ascii_uppercase + string.ascii_lowercase
    return sum(digits.index(digit) * 62**power for power, digit in enumerate(reversed(text)))


def read(link):
    link = link.replace("-", "")
    body = link[5:-6]
    assert link[:2] in ("#1", "#2")
    assert base62(link[2:5]) == len(body)
    assert base62(link[-6:]) == zlib.crc32((link[1] + body).encode())
    rest = base62(body)

    def digit(base):
        nonlocal rest
        rest, field = divmod(rest, base)
        return field

    def number():
        low = digit(16)
        return low if low < 8 else low % 8 + 8 * number()

    def items(count):
        return ([number() for _ in range(number())] + [0] * count)[:count]

    def attempt():
        undid, hinted = digit(2), digit(2)
        cells = [(digit(height) + 1, digit(width) + 1) for _ in range(number() * (2 if game else 1))]
        return tuple(zip(cells[::2], cells[1::2], strict=True) if game else cells), undid, hinted

    game = number()
    rules = items(8)
    width, height = digit(32) + 1, digit(32) + 1
    colors, shapes = ([SYMBOLS[digit(49)] for _ in range(digit(most) + 1)] for most in (9, 6))
    uneven = digit(2)
    columns = tuple(
        tuple(
            (colors[digit(len(colors))], shapes[digit(len(shapes))])
            for _ in range(digit(height + 1) if uneven else height)
        )
        for _ in range(width)
    )
    origin, player = items(3), attempt()
    rival = attempt() if digit(2) else None
    words = [bytes(digit(256) for _ in range(number())).decode() for _ in range(3 * (link[1] == "2"))]
    assert (number(), rest) == (0, 0)  # no pack
    return ["samegame", "blockparty", "party"][game], rules, height, columns, origin, player, rival, words


def refill_tile(seed, colors, shapes, column, place):
    outputs = random_numbers(b"%d\0%d\0%d" % (seed, column, place))
    return "RGBYPOCMW"[next(outputs) * colors // 2**64], "OSTDXH"[next(outputs) * shapes // 2**64]


def documented_numbers(rules):
    if rules.name == "samegame":
        return [SCORINGS.index(rules.scoring), rules.shifter, rules.continuous, 0, 0, 0, 0, 0]
    swaps = 0 if rules.swaps is None else rules.swaps + 1
    chain = [4, 3, 5].index(rules.chain)
    return [
        swaps,
        chain,
        rules.neighbors_only,
        rules.must_chain,
        *getattr(rules, "refill", (0, 0, 0)),
        rules.lines,
    ]


@given(
    games(puzzles_with_any_rules),
    st.dates(),
    st.integers(0, 99),
    st.integers(0, 5),
    st.booleans(),
    st.booleans(),
)
def test_the_document_reads_every_link(game, day, level, grade, hinted, has_rival):
    puzzle = replace(game.puzzle, daily=day, level=level or None, grade=grade or None)
    attempt, rival = Attempt(game.moves, not hinted, hinted), game.attempt if has_rival else None
    assert read(write_link(Record(puzzle, attempt, rival))) == (
        game.rules.name,
        documented_numbers(game.rules),
        puzzle.board.height,
        puzzle.board.columns,
        [grade, level, day.toordinal()],
        attempt[:3],
        rival and rival[:3],
        [],
    )


@given(games())
def test_the_document_reads_titles_and_names(game):
    named = Record(replace(game.puzzle, title="Über 日本"), Attempt(name="Aiko"), Attempt(name="שרה"))
    assert read(write_link(named))[-1] == ["Über 日本", "Aiko", "שרה"]


@given(st.integers(0, 2**64), st.integers(2, 9), st.integers(1, 6), st.integers(1, 32), st.integers(0, 999))
def test_the_document_gives_the_refill(seed, colors, shapes, column, place):
    assert refill_tile(seed, colors, shapes, column, place) == next(
        Refill(seed, colors, shapes).tiles(column, place)
    )


def test_the_examples_are_what_they_say():
    text, shaped, tatham, link = re.findall(r"```text\n(.*?)```", DOCUMENT, re.DOTALL)[:4]
    board = read_source(text).puzzle.board
    assert read(link.strip())[3:6] == (board.columns, [0, 0, 0], (((1, 1),), 0, 0))
    assert read_source(tatham).puzzle.board.rows() == ["1..2", "1223", "1323"]
    assert read_source(shaped, Options("blockparty")).puzzle.board.shapes == ["O", "S"]
