"""Finding links and Tatham IDs in a message, a list or what pygrid printed."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, islice

from pygrid.board import Board
from pygrid.errors import MalformedError
from pygrid.formats.boards import MAX_BOARDS
from pygrid.formats.lines import Line
from pygrid.formats.link import MAX_LINK, holds_link, read_link, read_link_or_pack, write_link, write_pack
from pygrid.formats.rows import Row, split_row, tiles_in
from pygrid.formats.tatham import ids_in, read_id
from pygrid.games.record import Pack, Record
from pygrid.tiles import COLORS
from pygrid.words import N_, _

# `#` can also be a tile or start a title, but neither goes on with a digit and then letters of both cases.
_SURELY_LINK = re.compile(r"#(?=\w*[0-9])(?=\w*[a-z])(?=\w*[A-Z])[0-9A-Za-z]{16}|#[0-9]0[0-9A-Za-z]{31}")
_MAYBE_LINK = re.compile(r"://|(?:^|[\s/(<\[\"'`])#(?:[0-9A-Za-z]|$)")
_PREVIEW = re.compile(r"#\w+(?:…|\.\.\.)\]")  # a link's shortened text, before its address
_WORDS = re.compile(r'(?:Title|Pack|Name|Rival): +"')  # as pygrid prints them; a title may look like anything


def is_spelt_out(text: str) -> bool:
    """Is this a link or a Tatham ID, sound or not, rather than the name of a file?"""
    return bool(_SURELY_LINK.search(text) or _MAYBE_LINK.search(text) or any(ids_in(_unescaped(text))))


_DIFFERS = {
    "link": N_("this board differs from the one in the link: keep one of the two"),
    "pack": N_("this board differs from the one in the pack: keep one of the two"),
    "Tatham ID": N_("this board differs from the one in the Tatham ID: keep one of the two"),
}


def shared_games(lines: Sequence[Line]) -> list[tuple[Record, str]]:
    """Each record, and whether a link, a pack or an ID held it. A message may repeat a link."""
    lines = [Line(number, "!") if _WORDS.match(text) else Line(number, text) for number, text in lines]
    texts = [_unescaped(line.text) for line in lines]
    text, starts = "\n".join(texts), [*accumulate((len(text) + 1 for text in texts), initial=0)]

    def line_at(place: int) -> Line:
        return lines[bisect_right(starts, place) - 1]

    found = list(islice(_links_in(text, line_at), 2 * MAX_BOARDS + 1))
    for match in islice(ids_in(text), MAX_BOARDS + 1):
        puzzle = read_id(line_at(match.start()), match)
        found.append((match.start(), match.end("cells"), Record(puzzle), "Tatham ID"))
    if not found and len(lines) == 1 and _MAYBE_LINK.search(text):
        read_link(text)  # to say what is wrong with it
    games, taken = dict[object, tuple[Record, str]](), set[int]()
    for start, end, record, kind in sorted(found, key=lambda each: each[0]):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1)
        games[first, record, kind == "pack" and len(games)] = record, kind
        taken.update(range(first, last))
    if records := list(games.values()):
        around = (Line(line.number, "!") if at in taken else line for at, line in enumerate(lines))
        _refuse_edited_boards(records, [row for row in map(split_row, around) if any(row.cells)])
    return (
        records if len(set(records)) > 1 or any(kind == "pack" for _record, kind in records) else records[:1]
    )


def _unescaped(text: str) -> str:
    return re.sub("(?i)%(3A|2C|23)", lambda escape: chr(int(escape[1], 16)), text)


def _links_in(text: str, line_at: Callable[[int], Line]) -> Iterator[tuple[int, int, Record, str]]:
    """Where each link starts and ends. A damaged one is refused, not skipped."""
    for tail in re.finditer(r"#\s*\w[^#]{10,}", text):
        candidate = tail[0][: 2 * MAX_LINK]
        try:
            held = read_link_or_pack(candidate)
        except MalformedError as error:
            if (_SURELY_LINK.match(candidate) and not _PREVIEW.match(candidate)) or holds_link(candidate):
                if text.count("#") > 1:
                    error.args = line_at(tail.start()).error(str(error)).args
                raise
        else:
            link = write_pack(held) if isinstance(held, Pack) else write_link(held)
            *_others, last = islice(re.finditer("[0-9A-Za-z]", candidate), sum(map(str.isalnum, link)))
            span = tail.start(), tail.start() + last.end()
            if isinstance(held, Pack):
                yield from ((*span, Record(puzzle), "pack") for puzzle in held.puzzles)
            else:
                yield *span, held, "link"


def _refuse_edited_boards(records: Sequence[tuple[Record, str]], rows: Sequence[Row]) -> None:
    """A board may be printed beside its link or ID. If it has been edited since, they would undo that."""
    boards, unplayed = (
        [record.puzzle.board for record, _kind in records],
        [record for record, _kind in records],
    )
    known = set(COLORS).union(*(board.colors + board.shapes for board in boards))
    widths, shown, above = {board.width for board in boards}, set[tuple[str, ...]](), ""
    for width, (*run,) in groupby(rows, key=lambda row: row.is_valid and len(row.cells)):
        texts = tuple(row.symbols for row in run)
        symbols, is_moves, above = tiles_in(run), above == "Moves:", run[-1].text
        is_known, is_repeating = symbols <= known, width * len(run) >= 2 * len(symbols)
        is_tiles = is_known or is_repeating if run[1:] else is_known and width in widths
        # A terminal gets the rows' numbers, and the columns' under them.
        is_ruled = run[0].is_split and (width - 1 in widths or "123456789".startswith(texts[-1]))
        if not (width and symbols and is_tiles) or is_moves or (is_ruled and texts[-1][0] == "1"):
            continue
        while texts not in shown:
            if not boards and not unplayed:
                raise run[0].error(_(_DIFFERS[records[0][1]]))
            board = boards.pop(0) if boards else _present_board(unplayed.pop(0))
            shown |= {tuple(board.rows()), tuple(board.rows() + board.rows("shape"))}


def _present_board(record: Record) -> Board:
    rules = record.puzzle.rules
    position = rules.start(record.puzzle.board).position
    for move in record.attempt.moves:
        position = rules.play(position, move).position
    return position.board
