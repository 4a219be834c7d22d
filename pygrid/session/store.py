"""The questions that Python can put to the page's storage, which `web/runtime/store.js` answers.

Storage is a table of rows, sorted by key. Rows whose keys start with `UNSAVED` live in the tab's memory, and
all others live in IndexedDB.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from pygrid.errors import StorageError
from pygrid.session.jobs import ask_store
from pygrid.words import _

# Every key starts with one of these.
PUZZLES = "puzzle/"  # a puzzle and all its attempts, under a hash of its rules and board
PACKS = "pack/"  # a pack's link and title, and the keys of its puzzles
RUSH = "rush/"  # each run of Rush, and the lists of the latest, best and daily runs
DEFAULT_GAME = "home"  # the game that an address without a link opens
INDEX = "index/"  # the rows behind lists and statistics, which are rebuilt if they are missing
CACHE = "cache/"  # solutions, the coach's results and the banks, which are deleted when there is no room
ASIDE = "aside/"  # a puzzle that couldn't be read
UNSAVED = "unsaved/"  # changes that the database has refused so far

NO_LIMIT = 2**31


class Row(TypedDict):
    key: str
    value: object
    revision: NotRequired[str]


class Range(TypedDict):
    """The first `limit` rows whose keys start with `prefix` and sort after `after`."""

    prefix: str
    after: str
    limit: int


class Read(TypedDict):
    kind: Literal["read"]
    ranges: list[Range]


class Count(TypedDict):
    kind: Literal["count"]
    prefixes: list[str]


class Write(TypedDict):
    """Deletions and then new rows, applied all together or not at all."""

    kind: Literal["write"]
    expect: dict[str, str | None]  # the revision that each key must have, or None if it must have no row
    delete: list[str]  # prefixes
    put: list[Row]


class FetchBank(TypedDict):
    """The one question that goes to the network: see `banks.py`."""

    kind: Literal["bank"]
    game: str


Question = Read | Count | Write | FetchBank

# `conflict` means that a revision wasn't as expected. `refused` means that the database is full or unusable.
WriteResult = Literal["saved", "conflict", "refused"]


def key_range(prefix: str, limit: int = 1, after: str = "") -> Range:
    """Return the range of the first `limit` rows under a prefix."""
    return {"prefix": prefix, "after": after, "limit": limit}


async def read(*ranges: Range) -> list[list[Row]]:
    """Return the rows in each range. Raise StorageError if the database can't be reached."""
    rows: list[list[Row]] | None = await ask_store(Read(kind="read", ranges=list(ranges)))
    if rows is None:
        raise _unreachable()
    return rows


async def count(prefixes: Sequence[str]) -> list[int]:
    """Return the number of rows under each prefix."""
    counts: list[int] | None = await ask_store(Count(kind="count", prefixes=list(prefixes)))
    if counts is None:
        raise _unreachable()
    return counts


async def write(
    put: Sequence[Row] = (), delete: Sequence[str] = (), expect: dict[str, str | None] | None = None
) -> WriteResult:
    """Delete the prefixes and put the rows, provided that each key has its expected revision."""
    question = Write(kind="write", expect=expect or {}, delete=list(delete), put=list(put))
    result: WriteResult = await ask_store(question)
    return result


async def fetch_bank(game: str) -> str | None:
    """Return the text of a game's bank of puzzles, or None if it can't be downloaded."""
    text: str | None = await ask_store(FetchBank(kind="bank", game=game))
    return text


async def read_with_unsaved(*ranges: Range) -> list[list[Row]]:
    """Return the first rows under each range's prefix, with the changes that aren't saved yet applied.

    This is for small rows such as packs and runs. Puzzles are read through a `Transaction`.
    """
    found = await read(*ranges, *(key_range(UNSAVED + each["prefix"], NO_LIMIT) for each in ranges))
    merged = []
    for wanted, saved, unsaved in zip(ranges, found, found[len(ranges) :], strict=False):
        values = {row["key"].removeprefix(UNSAVED): row["value"] for row in (*saved, *unsaved)}
        rows = [Row(key=key, value=values[key]) for key in sorted(values) if values[key] is not None]
        merged.append(rows[: wanted["limit"]])
    return merged


async def values_under(prefix: str) -> dict[str, object]:
    """Return the values under a prefix by key, including changes that aren't saved yet."""
    [rows] = await read_with_unsaved(key_range(prefix, NO_LIMIT))
    return {row["key"]: row["value"] for row in rows}


def _unreachable() -> StorageError:
    return StorageError(_("your saved games can't be read just now. They are not lost, so try again soon"))
