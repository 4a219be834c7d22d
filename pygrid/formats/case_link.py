"""Links that open one contest case in the lab. They use the envelope of `link.py`, with their own version."""

from collections.abc import Sequence
from math import log

from pygrid.errors import MalformedError
from pygrid.formats.digits import DigitReader, DigitWriter, from_base62, to_base62
from pygrid.formats.link import CASE, MAX_LINK, bodies_in, seal
from pygrid.words import _

_PROBLEMS = ("samegame", "blockparty")
_LONGEST_SIDE = 255  # the contest's own limit
_CODE_POINTS = 0x110000


def write_case(problem: str, rows: Sequence[str]) -> str | None:
    """Return a link to the case, or None if the case is too large or has unprintable symbols."""
    tiles = "".join(rows)
    symbols = {symbol: place for place, symbol in enumerate(sorted(set(tiles)))}
    if max(len(rows), len(rows[0])) > _LONGEST_SIDE or len(tiles) * log(len(symbols), 62) > MAX_LINK:
        return None
    out = DigitWriter()
    out.choice(problem, _PROBLEMS)
    for side in len(rows[0]), len(rows):
        out.digit(side - 1, _LONGEST_SIDE)
    out.digit(len(symbols) - 1, len(tiles))
    for symbol in symbols:
        out.digit(ord(symbol), _CODE_POINTS)
    for tile in tiles:
        out.digit(symbols[tile], len(symbols))
    link = seal(to_base62(out.value()), CASE)
    return link if len(link) <= MAX_LINK and tiles.isprintable() else None


def read_case(text: str) -> tuple[str, list[str]]:
    """Return the problem and the rows in a link. The problem's judge must still validate the rows."""
    version, body = min(bodies_in(text))
    source = DigitReader(from_base62(body))
    problem = source.choice(_PROBLEMS)
    width, height = source.digit(_LONGEST_SIDE) + 1, source.digit(_LONGEST_SIDE) + 1
    symbols = [chr(source.digit(_CODE_POINTS)) for _symbol in range(source.digit(width * height) + 1)]
    rows = ["".join([source.choice(symbols) for _column in range(width)]) for _row in range(height)]
    if version != CASE or not source.is_exhausted() or not "".join(symbols).isprintable():
        raise MalformedError(_("this link doesn't contain a test case for the Lab"))
    return problem, rows
