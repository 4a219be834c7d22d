"""The text reader's two guarantees: a clean board is read, and a damaged board never loses a row."""

import random
import re
from itertools import product

import pytest

from pygrid.board import MAX_SIDE
from pygrid.errors import MalformedError
from pygrid.formats.source import Options, read_set

ALPHABETS = {
    "colours": "RGBYPOCMW",
    "small colours": "rgbypocmw",
    "letters": "ABCDE",
    "small letters": "abcde",
    "other letters": "XQZJSTKVN",
    "digits": "12345",
    "digits from 0": "012345678",
    "squares": "🟥🟩🟦🟨🟪🟧🟫",
    "circles": "🔴🟢🔵🟡🟣",
}
EMOJI_AS_LETTERS = str.maketrans("🟥🟩🟦🟨🟪🟧🟫🔴🟢🔵🟡🟣", "RGBYPOMRGBYP")
SEPARATORS = ["", " ", ",", ", ", ";", "\t", "|"]
SIZES = [*product(range(1, 7), repeat=2), (15, 10), (1, MAX_SIDE), (MAX_SIDE, 1), (MAX_SIDE, MAX_SIDE)]
TWO_QUESTIONS = "may be a size or a row|0 could be a tile or an empty cell"
WORDS = [
    "top",
    "here",
    "TOP",
    "3",
    "<- this one",
    "# note",
    "// note",
    "(sic)",
    "Row 1:",
    "Board:",
    "Sam says",
    "顶部",
]


def random_rows(rng, alphabet, width, height):
    """Return a full board or, one time in four, a board with gaps."""
    symbols = alphabet[: rng.randint(1, len(alphabet))]
    heights = [height if rng.random() < 0.6 else rng.randrange(height) for _ in range(width)]
    heights = [height] * width if rng.random() < 0.75 or not any(heights) else heights
    return [[rng.choice(symbols) if row < top else "." for top in heights] for row in range(height)][::-1]


def damaged(rng, line, alphabet):
    """Return the line with words added, or with one character lost, changed or added, or cut short."""
    place, words = rng.randrange(len(line)), rng.choice(WORDS)
    stray = rng.choice([*alphabet, *" !?xQ7,é❌"])
    return rng.choice(
        [
            f"{line} {words.rstrip(':')}",
            f"{words.lstrip('#/ ')} {line}",
            line[:place] + line[place + 1 :],
            line[:place] + stray + line[place + 1 :],
            line[:place] + stray + line[place:],
            line[: place + 1],
            line + line,
        ]
    )


@pytest.mark.parametrize("name", ALPHABETS)
def test_every_clean_board_reads_back_as_itself(name):
    rng = random.Random(name)
    for (width, height), separator in product(SIZES, SEPARATORS):
        rows = random_rows(rng, ALPHABETS[name], width, height)
        text = "".join(separator.join(row) + "\n" for row in rows)
        try:
            boards = [record.puzzle.board.rows() for record in read_set(text)]
        except MalformedError as error:
            boards = str(error)
            if re.search(TWO_QUESTIONS, boards):
                continue
        assert boards == [["".join(row).upper().translate(EMOJI_AS_LETTERS) for row in rows]], text


@pytest.mark.parametrize("name", ALPHABETS)
def test_a_damaged_line_is_never_dropped(name):
    rng = random.Random(name)
    for (width, height), separator in product(SIZES[:-1], SEPARATORS):
        lines = [separator.join(row) for row in random_rows(rng, ALPHABETS[name], width, height)]
        place = rng.choice([0, height - 1, rng.randrange(height)])
        lines[place] = damaged(rng, lines[place], ALPHABETS[name])
        if not lines[place].strip(" ,;|\t") or starts_with_true_size(lines, width):
            continue  # Nothing is left of the row, or the text is now a smaller board under its size.
        text = "\n".join(lines)
        try:
            records = read_set(text, Options(empty="."))
        except MalformedError:
            continue
        assert [record.puzzle.board.height for record in records] == [height], text


@pytest.mark.parametrize("name", ["colours", "small colours", "digits", "squares"])
def test_a_damaged_line_of_colours_or_shapes_is_never_dropped(name):
    rng = random.Random(name)
    for width, height, separator in product(range(1, 7), range(1, 5), SEPARATORS):
        rows = random_rows(rng, ALPHABETS[name], width, height)
        shapes = [[cell if cell == "." else rng.choice("ST") for cell in row] for row in rows]
        lines = [separator.join(row) for row in rows + shapes]
        place = rng.randrange(2 * height)
        lines[place] = damaged(rng, lines[place], ALPHABETS[name])
        if not lines[place].strip(" ,;|\t"):
            continue  # Nothing is left of the row.
        text = "\n".join([*lines[:height], "", *lines[height:]])
        try:
            records = read_set(text, Options("blockparty", empty="."))
        except MalformedError:
            continue
        assert [len(str(record.puzzle.board).split()) for record in records] == [2 * height], text


def starts_with_true_size(lines, width):
    is_size = re.fullmatch(r"([0-9]+)[\s,;x]+([0-9]+)([\s,;]+[0-9]+)?", lines[0].strip(" ,;|\t"))
    widths = [width, *(len(re.sub(r"[\s,;|]", "", line)) for line in lines[1:2])]
    return bool(is_size) and any(
        sorted(map(int, is_size.group(1, 2))) == sorted([each, len(lines) - 1]) for each in widths
    )
