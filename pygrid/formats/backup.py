"""The text of a backup: every attempt, and the preferences. docs/programs/formats.md has the layout.

    pygrid backup 2
    2026-12-25 #100x… id=5f0c owner=player mode=samegame/mini
    keep settings eyJ0aGVtZSI6ICJkYXJrIn0=
    end

A backup holds no scores, because replaying the moves gives them.
Version 1 has only finished games, and no notes. Version 3 adds rated puzzles and runs of Rush.
"""

import json
import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from pygrid.errors import MalformedError, NewerVersionError, PygridError
from pygrid.formats.dates import read_date
from pygrid.formats.lines import Line, quoted, read_lines
from pygrid.formats.link import read_link, read_link_or_pack
from pygrid.formats.run_link import RunRecord, read_run
from pygrid.games.record import Pack, Record
from pygrid.words import _

VERSION = 3
_VERSION_BEFORE_RUSH = 2  # A backup that needs nothing newer can still be imported by the release before.
MAX_BACKUP = 50_000_000  # bytes

_LONGEST_LINE = 1_000_000  # room for a draft and its undo history
_LONGEST_GAP = 1000  # lines
_SEPARATORS = re.compile(r'[\s,;"]+')  # The file may have been saved from a spreadsheet.
_HEADING = re.compile("pygrid backup (?P<version>[1-9][0-9]{0,8})(?P<rest> .*)?", re.IGNORECASE)
_NOTE = re.compile(r"([a-z]+)=([0-9a-z/-]{1,80})")
_NO_DATE = "-"


class BackedUpGame(NamedTuple):
    line: Line
    begun: date | None
    record: Record
    notes: dict[str, str]  # The values of a repeated note are joined by slashes.


class BackedUpRun(NamedTuple):
    line: Line
    begun: date
    record: RunRecord
    notes: dict[str, str]


class Preference(NamedTuple):
    name: str
    value: object


def write_entry(begun: str | None, link: str, notes: Mapping[str, object]) -> str:
    """Return a game's line. An empty note is left out, and a list is written as one note for each item."""
    words = [begun or _NO_DATE, link]
    for name, value in notes.items():
        words += (f"{name}={item}" for item in (value if isinstance(value, list) else [value]) if item)
    return " ".join(words)


def write_backup(
    entries: Iterable[str],
    packs: Iterable[str],
    preferences: Mapping[str, object],
    runs: Sequence[str] = (),
    *,
    has_rated_puzzles: bool = False,
) -> str:
    """Return a whole backup. `entries` and `runs` are lines that `write_entry` made."""
    kept = (
        f"keep {name} {b2a_base64(json.dumps(value).encode(), newline=False).decode()}"
        for name, value in sorted(preferences.items())
    )
    # Games of one date keep their order, which numbers the attempts at a puzzle.
    by_date = sorted(entries, key=lambda entry: entry.partition(" ")[0])
    heading = f"pygrid backup {VERSION if runs or has_rated_puzzles else _VERSION_BEFORE_RUSH}"
    others = (*(f"rush {run}" for run in runs), *(f"pack {link}" for link in packs))
    return "\n".join((heading, *by_date, *others, *kept, "end\n"))


def read_backup(content: bytes) -> Iterator[BackedUpGame | BackedUpRun | Pack | Preference]:
    """Yield the content of each line. Moves are checked only when they are replayed.

    The lines may be in any order, the heading and `end` too, because a spreadsheet may have sorted them.
    """
    if len(content) > MAX_BACKUP:
        raise MalformedError(_("a backup has at most {size} MB", size=MAX_BACKUP // 10**6))
    lines = list(_nonblank_lines(content))
    _check_complete(lines)
    for line in lines:
        try:
            if line.text.startswith("keep "):
                yield _read_preference(line)
            elif line.text.startswith("pack "):
                yield _read_pack(line)
            elif line.text.startswith("rush "):
                yield _read_run(line)
            elif not (_is_end(line) or _HEADING.fullmatch(line.text)):
                yield _read_entry(line)
        except PygridError as error:
            raise with_line_number(line, error) from None


def with_line_number(line: Line, error: PygridError) -> PygridError:
    """Return an error of the same class, with the line number at the start of its message."""
    return type(error)(str(line.error(str(error))))


def _nonblank_lines(content: bytes) -> Iterator[Line]:
    """Yield the lines that aren't blank, with each run of separators replaced by one space."""
    last = 0
    for line in read_lines(content, _LONGEST_LINE):
        if text := _SEPARATORS.sub(" ", line.text).strip():
            last = line.number
            yield Line(last, text)
        elif line.number - last > _LONGEST_GAP:
            raise line.error(_("a backup has at most {most} empty lines in a row", most=_LONGEST_GAP))


def _is_end(line: Line) -> bool:
    return line.text.lower() == "end"


def _check_complete(lines: list[Line]) -> None:
    """Raise an error unless the lines have a supported heading, and an `end` for each heading.

    There are several headings if backups have been joined into one file.
    """
    if not lines:
        raise MalformedError(_("this file is empty"))
    headings = [heading for line in lines if (heading := _HEADING.fullmatch(line.text))]
    if any(int(heading["version"]) > VERSION for heading in headings):
        raise NewerVersionError(
            _("this backup was made by a newer version of pygrid: update pygrid, then import it again")
        )
    if not headings or any(heading["rest"] for heading in headings):
        raise lines[0].error(
            _(
                "a backup starts with 'pygrid backup {version}', not {text}",
                version=_VERSION_BEFORE_RUSH,
                text=quoted(lines[0].text),
            )
        )
    if sum(map(_is_end, lines)) < len(headings):
        raise MalformedError(_("this backup is cut short: its last line should be 'end'"))


def _read_entry(line: Line) -> BackedUpGame:
    day, _space, rest = line.text.partition(" ")
    begun = None if day == _NO_DATE else read_date(day)
    link, notes = _read_link_and_notes(rest)
    return BackedUpGame(line, begun, read_link(link), notes)


def _read_run(line: Line) -> BackedUpRun:
    day, _space, rest = line.text.removeprefix("rush ").partition(" ")
    begun = read_date(day)
    link, notes = _read_link_and_notes(rest)
    return BackedUpRun(line, begun, read_run(link), notes)


def _read_link_and_notes(text: str) -> tuple[str, dict[str, str]]:
    """Parse what follows the date on the line of a game or a run."""
    link, *words = text.split(" ")
    notes = [_NOTE.fullmatch(word) for word in words if word]
    if link.count("#") != 1 or not all(notes):
        raise MalformedError(
            _("a game's line must have a date, one link, and then any notes such as owner=player")
        )
    values: dict[str, list[str]] = {}
    for note in filter(None, notes):
        values.setdefault(note[1], []).append(note[2])
    return link, {name: "/".join(each) for name, each in values.items()}


def _read_pack(line: Line) -> Pack:
    if not isinstance(found := read_link_or_pack(line.text), Pack):
        raise MalformedError(_("this link holds no pack"))
    return found


def _read_preference(line: Line) -> Preference:
    """Parse a line of the form `keep NAME VALUE`, where the value is JSON in base 64."""
    try:
        _keep, name, value = line.text.split(" ")
        return Preference(name, json.loads(a2b_base64(value, strict_mode=True)))
    except (ValueError, RecursionError):
        raise MalformedError(_("the settings or the Workshop draft on this line are damaged")) from None
