"""Decoding files into lines."""

import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.errors import MalformedError
from pygrid.formats.lines import quoted, read_lines

CLEAN = "2 2\nRG\n\nGé\n"
LINES = [(1, "2 2"), (2, "RG"), (3, ""), (4, "Gé")]


class Trickle:
    """A pipe that gives a few bytes at a time."""

    def __init__(self, content, step):
        self.stream, self.step = io.BytesIO(content), step

    def read(self, size):
        return self.stream.read(self.step)


class Endless:
    """A stream that never ends, and counts the bytes that it has given."""

    def __init__(self, start, filler):
        self.start, self.filler, self.given = start, filler, 0

    def read(self, size):
        chunk = self.filler * size if self.given else self.start
        self.given += len(chunk)
        return chunk


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1", None]
)
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n", "\n \t").rstrip(),
        CLEAN.replace(" ", "\xa0").replace("\n", "\xa0\n"),
        CLEAN.rstrip(),
        CLEAN.rstrip() + "\x1a",
    ],
)
def test_text_as_people_save_it_gives_the_clean_lines(text, encoding):
    lines = [*LINES[:3], (4, "G\udce9")] if encoding == "latin-1" else LINES
    assert list(read_lines(text.encode(encoding) if encoding else text, 80)) == lines
    if encoding:
        assert list(read_lines(Trickle(text.encode(encoding), 1), 80)) == lines


def test_utf16_that_is_cut_inside_a_character_is_refused():
    with pytest.raises(MalformedError, match="cut in the middle of a character"):
        list(read_lines(CLEAN.encode("utf-16")[:-1], 80))


def test_a_file_opened_as_text_and_no_input_at_all():
    assert list(read_lines(io.StringIO(CLEAN), 80)) == LINES
    assert list(read_lines(b"", 80)) == list(read_lines("", 80)) == []


def test_windows_punctuation_and_invisible_marks():
    assert list(read_lines(b"a \x96 b", 80)) == [(1, "a \udc96 b")]
    assert list(read_lines("\ufeffR\u200bG\n\ufeffB", 80)) == [(1, "RG"), (2, "B")]


def test_space_and_blank_lines_are_the_callers_choice():
    assert list(read_lines("\tR\xa0\n", 80, trim=False)) == [(1, "\tR ")]
    assert list(read_lines("R" + "\n" * 200_000 + " \nG", 80, blanks=False)) == [(1, "R"), (200_002, "G")]


def test_a_ctrl_z_may_only_end_a_line():
    assert list(read_lines("R\r\n\x1a\r\n", 80, blanks=False)) == [(1, "R")]
    with pytest.raises(MalformedError, match="line 2: this isn't plain text"):
        list(read_lines("R\n\x1aG", 80))


@pytest.mark.parametrize(("filler", "cause"), [(b"R", "at most 80"), (b" ", "at most 80"), (b"\0", "text")])
def test_an_endless_line_is_refused_at_its_start(filler, cause):
    source = Endless(b"fine\n", filler)
    lines = read_lines(source, 80)
    assert next(lines) == (1, "fine")
    with pytest.raises(MalformedError, match=f"line 2: .*{cause}"):
        next(lines)
    assert source.given < 100_000


@pytest.mark.parametrize(
    "junk",
    [random.Random(1).randbytes(9000), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"RGB\nRG\0B\nRGB\n", "\ud800"],
)
def test_what_is_not_text_is_refused(junk):
    with pytest.raises(MalformedError, match=r"line \d+: "):
        list(read_lines(junk, 9000))


@given(st.binary())
def test_any_bytes_give_harmless_lines_or_a_refusal(content):
    try:
        texts = [line.text for line in read_lines(content, 40)]
    except MalformedError as error:
        texts = [str(error)]
    assert not set("".join(texts)) & set("\0\x1b\x9b\r\n")


def test_quoted_input_is_shortened_and_escaped():
    assert quoted("\x1b[2J\u202e") == r"'\x1b[2J\u202e'"
    assert len(quoted("R" * 9000)) < 30
