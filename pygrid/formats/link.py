"""Links, which encode a game as `#` followed by letters and digits. docs/programs/formats.md has the layout.

    # 1 00x ………………………… 3kTq9Z
      │ │   │           └ CRC-32 of the version and the body
      │ │   └ body: one large number, with the record's fields as its digits
      │ └ length of the body
      └ version

Every version keeps this envelope, so that an old pygrid can tell a newer link from a damaged one.
Some chat apps cut a link at 301 letters and digits in a row, so a dash follows every 300.
Readers ignore the dashes.
"""

import re
from binascii import crc32
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache

from pygrid.board import MAX_SIDE, SYMBOLS, Board, Cell, Tile
from pygrid.errors import MalformedError, NewerVersionError
from pygrid.formats.digits import DigitReader, DigitWriter, from_base62, to_base62
from pygrid.formats.titles import checked_name, checked_title
from pygrid.games import GAMES
from pygrid.games.record import Attempt, Pack, Puzzle, Record
from pygrid.games.rules import MAX_MOVES, Move, cells_of, move_of
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import N_, _, ngettext

VERSION, VERSION_WITH_TITLES = "1", "2"
CASE = "L"  # the version of a link to a contest case: see case_link.py
RUN = "R"  # the version of a link to a run of Rush: see run_link.py
MAX_LINK = 16_384
MAX_PACK = 50

_LENGTH_CHARS = 3
_CHECKSUM_CHARS = 6
_LONGEST_RUN = 300
_MOVES_PER_DIGIT = 32
_ENVELOPE_CHARS = len(VERSION) + _LENGTH_CHARS + _CHECKSUM_CHARS

_GAP = re.compile(r"(?:%20|%0[AD]|[\s\u00ad\u200b-\u200f\u2060\ufeff])+")  # spaces and invisible marks
_NOT_LINK = re.compile(r"%[0-9A-F]{2}|[^0-9A-Za-z]")

_TOO_LONG = N_("a link has at most {most} characters")
_TRUNCATED = N_("this link is cut short: ask for it again, or copy all of it")
_MISTYPED = N_("this link is mistyped: it isn't exactly the one that was sent")


def write_link(record: Record) -> str:
    """Return the record's link. Without a title or a name it is version 1, which every release reads."""
    return _encode(record, None)


def write_pack(pack: Pack) -> str:
    """Return one link to all the puzzles of a pack. Raise `MalformedError` if they don't fit."""
    if not 1 <= len(pack.puzzles) <= MAX_PACK:
        raise MalformedError(
            _("a pack has 1 to {most} puzzles, not {count}", most=MAX_PACK, count=len(pack.puzzles))
        )
    link = _encode(Record(pack.puzzles[0]), pack)
    if len(link) > MAX_LINK:
        raise MalformedError(
            _(
                "a link has at most {most} characters, and this pack would take {length}: split it in two",
                most=MAX_LINK,
                length=len(link),
            )
        )
    return link


def _encode(record: Record, pack: Pack | None) -> str:
    """Return the link for a record. For a pack, `record` holds the pack's first puzzle."""
    puzzle, attempt, rival = record
    out = DigitWriter()
    _write_puzzle(out, puzzle)
    _write_attempt(out, attempt, puzzle.board)
    out.digit(rival is not None, 2)
    if rival is not None:
        _write_attempt(out, rival, puzzle.board)
    texts = checked_title(puzzle.title), checked_name(attempt.name), checked_name(rival.name if rival else "")
    if not pack and not any(texts):
        return seal(to_base62(out.value()))
    for text in texts:
        out.text(text)
    out.number(len(pack.puzzles) if pack else 0)
    if pack:
        out.text(checked_title(pack.title))
        for other in pack.puzzles[1:]:
            _write_puzzle(out, other)
            out.text(checked_title(other.title))
    return seal(to_base62(out.value()), VERSION_WITH_TITLES)


def read_link(text: str) -> Record:
    """Return the record in a link, which may be a whole URL. The moves aren't checked until a replay."""
    found = read_link_or_pack(text)
    if isinstance(found, Pack):
        raise MalformedError(
            ngettext(
                "this link is a pack of {count} puzzle, not a single game",
                "this link is a pack of {count} puzzles, not a single game",
                len(found.puzzles),
            )
        )
    return found


def read_link_or_pack(text: str) -> Record | Pack:
    """Return the record or the pack in the one link that `text` contains."""
    (version, body), *others = bodies_in(text)
    if others:
        raise MalformedError(_("there are two different links here: keep one"))
    if version == CASE:
        raise MalformedError(_("this link is a test case for the Lab, not a puzzle: open it in a browser"))
    if version == RUN:
        raise MalformedError(_("this link is a run of Rush, not a puzzle: open it in a browser"))
    return _decode(version, body)


@lru_cache(maxsize=8)  # A screen reads the same few links many times.
def _decode(version: str, body: str) -> Record | Pack:
    source = DigitReader(from_base62(body))
    puzzle = _read_puzzle(source)
    attempt = _read_attempt(source, puzzle)
    found: Record | Pack = Record(puzzle, attempt, _read_attempt(source, puzzle) if source.digit(2) else None)
    if version == VERSION_WITH_TITLES:
        found = _read_titles_and_names(source, *found)
    if not source.is_exhausted():
        raise MalformedError(_("this link is damaged: it has extra data after the game"))
    return found


def _read_titles_and_names(
    source: DigitReader, puzzle: Puzzle, attempt: Attempt, rival: Attempt | None
) -> Record | Pack:
    """Read the fields that version 2 adds: the title, the players' names and the rest of a pack."""
    puzzle = replace(puzzle, title=checked_title(source.text()))
    name, rivals_name = checked_name(source.text()), checked_name(source.text())
    if not (count := source.number()):
        return Record(puzzle, attempt._replace(name=name), rival and rival._replace(name=rivals_name))
    if count > MAX_PACK:
        raise MalformedError(_("a pack has at most {most} puzzles", most=MAX_PACK))
    title = checked_title(source.text())
    others = (replace(_read_puzzle(source), title=checked_title(source.text())) for _ in range(count - 1))
    return Pack(title, tuple(replace(each, pack=title) for each in (puzzle, *others)))


def _write_puzzle(out: DigitWriter, puzzle: Puzzle) -> None:
    out.number(list(GAMES).index(puzzle.rules.name))
    out.numbers(puzzle.rules.to_numbers())
    out.digit(*_board_digit(puzzle.board))
    out.numbers((puzzle.grade or 0, puzzle.level or 0, puzzle.daily.toordinal() if puzzle.daily else 0))


def _read_puzzle(source: DigitReader) -> Puzzle:
    game = source.number()
    if game >= len(GAMES):
        raise NewerVersionError(_("this link holds a game from a newer version of pygrid"))
    rules = list(GAMES.values())[game].from_numbers(*source.numbers())
    board = _read_board(source)
    grade, level, day, *_newer_fields = (*source.numbers(), 0, 0, 0)
    if day > date.max.toordinal():
        raise MalformedError(_("this link holds a date that doesn't exist"))
    return Puzzle(rules, board, date.fromordinal(day) if day else None, level or None, grade or None)


def seal(body: str, version: str = VERSION) -> str:
    """Return a whole link: the body with its version, its length and its checksum."""
    sealed = f"{version}{to_base62(len(body), _LENGTH_CHARS)}{body}{_checksum(version + body)}"
    return "#" + "-".join(
        sealed[start : start + _LONGEST_RUN] for start in range(0, len(sealed), _LONGEST_RUN)
    )


def _checksum(text: str) -> str:
    return to_base62(crc32(text.encode()), _CHECKSUM_CHARS)


def holds_link(text: str) -> bool:
    """Return whether `text` contains an undamaged link."""
    try:
        return bool(bodies_in(text))
    except MalformedError:
        return False


def bodies_in(text: str) -> set[tuple[str, str]]:
    """Return the version and the body of each undamaged link in `text`, ignoring the text around it.

    Raise `MalformedError` if there is no such link.
    """
    if len(text) > 2 * MAX_LINK:
        raise MalformedError(_(_TOO_LONG, most=MAX_LINK))
    last_error = MalformedError(_("this link holds no puzzle: the part that starts with # is missing"))
    bodies = set()
    tails = text.replace("-", "").split("#")[1:]
    for tail in sorted(tails, key=lambda tail: len(_NOT_LINK.split(tail, maxsplit=1)[0])):
        try:
            bodies.add(_unseal(_extract_fragment(tail)))
        except MalformedError as error:
            last_error = error  # The longest candidate comes last, so its error is reported.
    if not bodies:
        raise last_error
    return bodies


def _extract_fragment(tail: str) -> str:
    """Return the link at the start of `tail`, the text after a `#`. Rejoin a link that was wrapped."""
    fragment = ""
    for word in _GAP.split(tail):
        fragment += (letters := _NOT_LINK.split(word, maxsplit=1)[0])
        is_whole = len(fragment) >= _ENVELOPE_CHARS + _stated_length(fragment)
        if not is_whole and _NOT_LINK.sub("", word) != letters:
            raise MalformedError(_(_MISTYPED))
        if is_whole or word != letters:
            break
    if len(fragment) >= MAX_LINK:
        raise MalformedError(_(_TOO_LONG, most=MAX_LINK))
    # Another word may follow the link without a space.
    return fragment[: _ENVELOPE_CHARS + max(1, _stated_length(fragment))]


def _stated_length(fragment: str) -> int:
    """Return the length of the body, according to the link's own length field."""
    return from_base62(fragment[1 : 1 + _LENGTH_CHARS])


def _unseal(fragment: str) -> tuple[str, str]:
    """Check a link's length, checksum and version, and return the version and the body."""
    if len(fragment) <= _ENVELOPE_CHARS:
        raise MalformedError(_(_TRUNCATED))
    version, length = fragment[0], _stated_length(fragment)
    body, checksum = fragment[1 + _LENGTH_CHARS : -_CHECKSUM_CHARS], fragment[-_CHECKSUM_CHARS:]
    # The checksum leaves the length out, so that a mistyped length isn't reported as a truncation.
    is_intact = checksum == _checksum(version + body)
    if not is_intact and len(body) < length < MAX_LINK:
        raise MalformedError(_(_TRUNCATED))
    if not is_intact or len(body) != length:
        raise MalformedError(_(_MISTYPED))
    if version not in (VERSION, VERSION_WITH_TITLES, CASE, RUN):
        raise NewerVersionError(
            _("this link was made by a newer version of pygrid: update pygrid, then open the link again")
        )
    return version, body


# A game's link is written after every move, and only its last few moves are new. So the rest is cached.


@lru_cache(maxsize=8)
def _board_digit(board: Board) -> tuple[int, int]:
    out = DigitWriter()
    out.digit(board.width - 1, MAX_SIDE)
    out.digit(board.height - 1, MAX_SIDE)
    colors, shapes = board.colors, board.shapes
    _write_symbols(out, colors, len(COLORS))
    _write_symbols(out, shapes, len(SHAPES))
    has_empty_cells = board.remaining < board.width * board.height
    out.digit(has_empty_cells, 2)
    for stack in board.columns:
        if has_empty_cells:
            out.digit(len(stack), board.height + 1)
        for tile in stack:
            out.choice(tile.color, colors)
            out.choice(tile.shape, shapes)
    return out.as_digit()


def _read_board(source: DigitReader) -> Board:
    width, height = source.digit(MAX_SIDE) + 1, source.digit(MAX_SIDE) + 1
    colors, shapes = _read_symbols(source, len(COLORS)), _read_symbols(source, len(SHAPES))
    has_empty_cells = source.digit(2)
    columns = []
    for _column in range(width):
        tiles = source.digit(height + 1) if has_empty_cells else height
        columns.append(tuple(Tile(source.choice(colors), source.choice(shapes)) for _ in range(tiles)))
    return Board(tuple(columns), height)


def _write_symbols(out: DigitWriter, symbols: Sequence[str], most: int) -> None:
    """Write how many colours or shapes a board uses, and then the symbol of each."""
    out.digit(len(symbols) - 1, most)
    for symbol in symbols:
        out.choice(symbol, SYMBOLS)


def _read_symbols(source: DigitReader, most: int) -> list[str]:
    return [source.choice(SYMBOLS) for _ in range(source.digit(most) + 1)]


def _write_attempt(out: DigitWriter, attempt: Attempt, board: Board) -> None:
    out.digit(attempt.undid, 2)
    out.digit(attempt.hinted, 2)
    out.number(len(attempt.moves))
    for first in range(0, len(attempt.moves), _MOVES_PER_DIGIT):
        out.digit(
            *_moves_digit(tuple(attempt.moves[first : first + _MOVES_PER_DIGIT]), board.width, board.height)
        )


@lru_cache(maxsize=4 * MAX_MOVES // _MOVES_PER_DIGIT)
def _moves_digit(moves: tuple[Move, ...], width: int, height: int) -> tuple[int, int]:
    out = DigitWriter()
    for move in moves:
        for row, column in cells_of(move):
            out.digit(row - 1, height)
            out.digit(column - 1, width)
    return out.as_digit()


def _read_attempt(source: DigitReader, puzzle: Puzzle) -> Attempt:
    def cell() -> Cell:
        return Cell(source.digit(puzzle.board.height) + 1, source.digit(puzzle.board.width) + 1)

    undid, hinted, count = source.digit(2), source.digit(2), source.number()
    if count > MAX_MOVES:
        raise MalformedError(_("a game has at most {most} moves", most=MAX_MOVES))
    moves = tuple(move_of([cell() for _ in range(puzzle.rules.cells_per_move)]) for _ in range(count))
    return Attempt(moves, bool(undid), bool(hinted))
