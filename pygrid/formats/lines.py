"""Decoding text in any common encoding into clean, numbered lines. Every file reader starts here."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice, repeat, starmap, takewhile
from operator import itemgetter
from typing import Any, BinaryIO, NamedTuple

from pygrid.errors import MalformedError
from pygrid.words import _

Source = BinaryIO | bytes | bytearray | str

MAX_SOURCE = 2_000_000  # bytes
MAX_LINES = 100_000  # enough for a thousand of the tallest boards, with their shapes and titles

CHUNK = 1 << 16
PLAIN = b"\t\n" + bytes(range(ord(" "), ord("~") + 1))
INVISIBLE = r"[\ufeff\u200b\u200e\u200f\u2060]|(?<!\x1a)\x1a++(?=\s*$)"  # \x1a ends a DOS file.
# A byte that isn't UTF-8, such as Windows-1252's é or its no-break space, is decoded as \udc80 to \udcff.
CONTROL = "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udc7f\udd00-\udfff\ufffe\uffff]"
ODD_SPACE = r"[^\S\t ]|\udca0"


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> MalformedError:
        """Return an error whose message is this line's number and `cause`."""
        return MalformedError(_("line {line}: {cause}", line=str(self.number), cause=cause))


def quoted(text: str, most: int = 24) -> str:
    """Return the start of the user's input in quotes, with control codes escaped, for an error message."""
    return repr(text if len(text) <= most else text[:most] + "…")


def read_lines(source: Source, longest: int, *, trim: bool = True, blanks: bool = True) -> Iterator[Line]:
    """Yield each line as soon as it has arrived, in any common encoding and with any line ends.

    Tabs are preserved, and other kinds of white space become plain spaces. `trim` strips the space around
    each line. If `blanks` is false, empty lines are counted but not yielded.

    Raise `MalformedError` if the input isn't text, or as soon as a line exceeds `longest` characters.
    """
    return starmap(Line, numbered_texts(source, longest, trim=trim, blanks=blanks))


def read_whole(source: Source) -> list[Line]:
    """Return all the lines that aren't blank, untrimmed. Stop reading and raise if the input is too long."""
    too_long = _(
        "the input is too long: the limits are {size} MB and {most} lines",
        size=MAX_SOURCE // 10**6,
        most=MAX_LINES,
    )
    if not isinstance(source, str | bytes | bytearray):
        stream, source = source, bytearray()
        while len(source) <= MAX_SOURCE and (more := stream.read(MAX_SOURCE + 1 - len(source))):
            source += more
    if len(source) > MAX_SOURCE:
        raise MalformedError(too_long)
    nonblank = (
        line for line in read_lines(source, MAX_SOURCE, trim=False, blanks=False) if line.text.strip()
    )
    if len(lines := [*islice(nonblank, MAX_LINES + 1)]) > MAX_LINES:
        raise lines[-1].error(too_long)
    return lines


def numbered_texts(source: Source, longest: int, *, trim: bool, blanks: bool) -> Iterator[tuple[int, str]]:
    """Yield the lines of `read_lines` as plain tuples, which is faster for long files."""
    number, unfinished = 1, ""
    for chunk in chain(_decoded_chunks(source), [None]):
        block = unfinished + ("\n" * bool(unfinished) if chunk is None else chunk)
        if not blanks and not block.lstrip("\n"):  # A block of empty lines only needs counting.
            number += len(block)
            continue
        *texts, unfinished = block.split("\n")
        if len(unfinished) > longest:
            texts.append(unfinished)
        is_plain = block.isascii() and not block.encode().translate(None, PLAIN)
        # Checking the whole block at once is much faster than cleaning each line.
        is_clean = is_plain and max(map(len, texts), default=0) <= longest
        clean = (
            texts if is_clean else (_clean_line(Line(*pair), longest) for pair in enumerate(texts, number))
        )
        pairs = enumerate(map(str.strip, clean) if trim else clean, number)
        yield from pairs if blanks else filter(itemgetter(1), pairs)
        number += len(texts)


def _clean_line(line: Line, longest: int) -> str:
    """Return the text without invisible marks or unusual spaces. Reject control codes and long lines."""
    text = re.sub(INVISIBLE, "", line.text)
    if control := re.search(CONTROL, text):
        raise line.error(
            _("this isn't plain text: it contains the control character {code}", code=ascii(control[0]))
        )
    if len(line.text) > longest:
        raise line.error(_("a line has at most {most} characters", most=longest))
    return re.sub(ODD_SPACE, " ", text)


def _decoded_chunks(source: Source) -> Iterator[str]:
    """Detect the encoding and yield the text in chunks, with every line end converted to a newline."""
    chunks = _chunks(source)
    start: Any = next(chunks, "")
    while len(start) < 4 and (more := next(chunks, None)):
        start += more
    decoder = None if isinstance(start, str) else codecs.getincrementaldecoder(json.detect_encoding(start))
    newlines = io.IncrementalNewlineDecoder(decoder("surrogateescape") if decoder else None, translate=True)
    try:
        yield from map(newlines.decode, chain([start], chunks))
        yield newlines.decode(start[:0], final=True)
    except UnicodeError:
        raise MalformedError(_("this isn't plain text, or it is cut in the middle of a character")) from None


def _chunks(source: Source) -> Iterator[Any]:
    """Split the source into chunks, which are strings if the source holds text and bytes otherwise."""
    if isinstance(source, str | bytes | bytearray):
        return (source[at : at + CHUNK] for at in range(0, len(source), CHUNK))
    read = getattr(source, "read1", source.read)  # read1 doesn't wait for a pipe to fill the chunk
    return takewhile(len, map(read, repeat(CHUNK)))
