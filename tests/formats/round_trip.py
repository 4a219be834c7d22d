"""Round-trip checks: a record must be unchanged by each format. The tests and the fuzzer both use them."""

from xml.etree import ElementTree

from pygrid.errors import PygridError
from pygrid.formats.link import write_link
from pygrid.formats.source import Options, read_set, read_source
from pygrid.formats.tatham import write_tatham
from pygrid.formats.writers import write_svg, write_text
from pygrid.games.record import Record

SVG = "{http://www.w3.org/2000/svg}"


def check_refused_or_survives(source: str | bytes, game: str) -> None:
    try:
        records = read_set(source, Options(game))
    except PygridError:
        return
    for record in records:
        check_survives(record)


def check_survives(record: Record) -> None:
    board = record.puzzle.board
    assert read_source(write_link(record)) == record
    written = read_source(write_text(record.puzzle)).puzzle
    assert (written.rules, written.board) == (record.puzzle.rules, board)
    described = ElementTree.fromstring(write_svg(board)).findtext(f"{SVG}desc", "")
    assert described.split()[: board.height] == board.rows()
    if record.puzzle.rules.name == "samegame":
        numbered = read_source(write_tatham(record.puzzle)).puzzle.board
        assert numbered.height == board.height
        pairs = set(zip("".join(board.rows()), "".join(numbered.rows()), strict=True))
        assert len(pairs) == len(dict(pairs)) == len({number for _, number in pairs})
        assert numbered.remaining == board.remaining
