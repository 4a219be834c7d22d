"""Finding links and Tatham IDs inside other text, such as a chat message or pygrid's own output."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, islice

from pygrid.board import Board
from pygrid.errors import MalformedError
from pygrid.formats.boards import MAX_BOARDS
from pygrid.formats.lines import Line
from pygrid.formats.link import MAX_LINK, holds_link, read_link, read_link_or_pack, write_link, write_pack
from pygrid.formats.rows import BoardRow, split_row, tiles_in
from pygrid.formats.tatham import ids_in, read_id
from pygrid.games.record import Pack, Record
from pygrid.tiles import COLORS
from pygrid.words import N_, _

# `#` can also be a tile or start a title, but only a link continues with digits and letters of both cases.
_SURELY_LINK = re.compile(r"#(?=\w*[0-9])(?=\w*[a-z])(?=\w*[A-Z])[0-9A-Za-z]{16}|#[0-9]0[0-9A-Za-z]{31}")
_MAYBE_LINK = re.compile(r"://|(?:^|[\s/(<\[\"'`])#(?:[0-9A-Za-z]|$)")
_PREVIEW = re.compile(r"#\w+(?:…|\.\.\.)\]")  # a link's shortened text, before its address
# pygrid prints these lines. They are ignored, because a title or a name may look like a link or a row.
_TITLE_OR_NAME = re.compile(r'(?:Title|Pack|Name|Rival): +"')


def is_link_or_id(text: str) -> bool:
    """Return whether `text` looks like a link or a Tatham ID, even a damaged one, and not a file name."""
    return bool(_SURELY_LINK.search(text) or _MAYBE_LINK.search(text) or any(ids_in(_url_unescaped(text))))


_DIFFERS = {
    "link": N_("this board differs from the one in the link: keep one of the two"),
    "pack": N_("this board differs from the one in the pack: keep one of the two"),
    "Tatham ID": N_("this board differs from the one in the Tatham ID: keep one of the two"),
}


def embedded_records(lines: Sequence[Line]) -> list[tuple[Record, str]]:
    """Return each record in the lines with its origin: "link", "pack" or "Tatham ID".

    If the text only repeats one link, the record is returned once.
    """
    lines = [
        Line(number, "!") if _TITLE_OR_NAME.match(text) else Line(number, text) for number, text in lines
    ]
    texts = [_url_unescaped(line.text) for line in lines]
    text, starts = "\n".join(texts), [*accumulate((len(text) + 1 for text in texts), initial=0)]

    def line_at(place: int) -> Line:
        return lines[bisect_right(starts, place) - 1]

    found = list(islice(_links_in(text, line_at), 2 * MAX_BOARDS + 1))
    for match in islice(ids_in(text), MAX_BOARDS + 1):
        puzzle = read_id(line_at(match.start()), match)
        found.append((match.start(), match.end("cells"), Record(puzzle), "Tatham ID"))
    if not found and len(lines) == 1 and _MAYBE_LINK.search(text):
        read_link(text)  # This raises an error that says what is wrong with the link.
    games, used_lines = dict[object, tuple[Record, str]](), set[int]()
    for start, end, record, kind in sorted(found, key=lambda each: each[0]):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1)
        games[first, record, kind == "pack" and len(games)] = record, kind
        used_lines.update(range(first, last))
    if records := list(games.values()):
        around = (Line(line.number, "!") if at in used_lines else line for at, line in enumerate(lines))
        _refuse_edited_boards(records, [row for row in map(split_row, around) if any(row.cells)])
    return (
        records if len(set(records)) > 1 or any(kind == "pack" for _record, kind in records) else records[:1]
    )


def _url_unescaped(text: str) -> str:
    """Undo the URL escapes of the colon, the comma and `#`."""
    return re.sub("(?i)%(3A|2C|23)", lambda escape: chr(int(escape[1], 16)), text)


def _links_in(text: str, line_at: Callable[[int], Line]) -> Iterator[tuple[int, int, Record, str]]:
    """Yield the start, the end, the record and the origin of each link. Raise if a link is damaged."""
    for tail in re.finditer(r"#\s*\w[^#]{10,}", text):
        candidate = tail[0][: 2 * MAX_LINK]
        try:
            decoded = read_link_or_pack(candidate)
        except MalformedError as error:
            if (_SURELY_LINK.match(candidate) and not _PREVIEW.match(candidate)) or holds_link(candidate):
                if text.count("#") > 1:
                    error.args = line_at(tail.start()).error(str(error)).args
                raise
        else:
            link = write_pack(decoded) if isinstance(decoded, Pack) else write_link(decoded)
            *_others, last = islice(re.finditer("[0-9A-Za-z]", candidate), sum(map(str.isalnum, link)))
            span = tail.start(), tail.start() + last.end()
            if isinstance(decoded, Pack):
                yield from ((*span, Record(puzzle), "pack") for puzzle in decoded.puzzles)
            else:
                yield *span, decoded, "link"


def _refuse_edited_boards(records: Sequence[tuple[Record, str]], rows: Sequence[BoardRow]) -> None:
    """Raise an error if the rows show a board that is in none of the records.

    A board may be printed beside its link or ID. If the user has edited that board, reading only the link
    would silently discard the edit.
    """
    boards, unplayed = (
        [record.puzzle.board for record, _kind in records],
        [record for record, _kind in records],
    )
    known_symbols = set(COLORS).union(*(board.colors + board.shapes for board in boards))
    widths, known_boards, above = {board.width for board in boards}, set[tuple[str, ...]](), ""
    for width, (*run,) in groupby(rows, key=lambda row: row.is_valid and len(row.cells)):
        texts = tuple(row.symbols for row in run)
        symbols, is_moves, above = tiles_in(run), above == "Moves:", run[-1].text
        is_known, is_repeating = symbols <= known_symbols, width * len(run) >= 2 * len(symbols)
        is_tiles = is_known or is_repeating if run[1:] else is_known and width in widths
        # On a terminal, pygrid prints row numbers beside the board and column numbers under it.
        has_rulers = run[0].is_split and (width - 1 in widths or "123456789".startswith(texts[-1]))
        if not (width and symbols and is_tiles) or is_moves or (has_rulers and texts[-1][0] == "1"):
            continue
        while texts not in known_boards:
            if not boards and not unplayed:
                raise run[0].error(_(_DIFFERS[records[0][1]]))
            board = boards.pop(0) if boards else _board_after_moves(unplayed.pop(0))
            known_boards |= {tuple(board.rows()), tuple(board.rows() + board.rows("shape"))}


def _board_after_moves(record: Record) -> Board:
    rules = record.puzzle.rules
    position = rules.start(record.puzzle.board).position
    for move in record.attempt.moves:
        position = rules.play(position, move).position
    return position.board
