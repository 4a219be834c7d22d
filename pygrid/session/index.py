"""Reading the index, whose rows `index_rows.py` describes.

The stored index covers the stored puzzles. A query also takes in any changes that wait in memory, and the
index is rebuilt first if it is missing or another release has written to it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pygrid.session import store
from pygrid.session.index_rows import PREFIX, rows_of
from pygrid.session.jobs import pause
from pygrid.session.schema import is_valid
from pygrid.session.store import INDEX, PUZZLES, UNSAVED, Range, Row
from pygrid.session.transaction import PAGE_SIZE, Transaction, all_puzzles

_BUILDING = PREFIX + "building"  # exists while a rebuild is under way
_COMPLETE = PREFIX + "~complete"  # sorts after all of this release's other rows
# This range holds `_COMPLETE`, followed by any row that an earlier release wrote.
_STATE = store.key_range(INDEX, limit=2, after=PREFIX + "~")
_ANY_UNSAVED = store.key_range(UNSAVED + PUZZLES)


class _Corrections(NamedTuple):
    """How the true index differs from the stored one."""

    is_stored_usable: bool
    removed: set[str]  # the keys of stored rows that are wrong
    added: dict[str, object]


async def look_up(*ranges: Range) -> list[list[Row]]:
    """Return the rows in each range. The prefixes leave out the index's own."""
    wanted = [store.key_range(PREFIX + each["prefix"], each["limit"], each["after"]) for each in ranges]
    state, unsaved, *found = await store.read(_STATE, _ANY_UNSAVED, *wanted)
    if _is_complete(state) and not unsaved:
        return found
    corrections = await _corrections(state)
    widened = (each | {"limit": each["limit"] + len(corrections.removed)} for each in wanted)
    found = await store.read(*widened) if corrections.is_stored_usable else [[] for _ in wanted]
    return [_corrected(each, rows, corrections) for each, rows in zip(wanted, found, strict=True)]


async def count(*prefixes: str) -> list[int]:
    """Return the number of rows under each prefix."""
    wanted = [PREFIX + prefix for prefix in prefixes]
    state, unsaved = await store.read(_STATE, _ANY_UNSAVED)
    if _is_complete(state) and not unsaved:
        return await store.count(wanted)
    is_stored_usable, removed, added = await _corrections(state)
    counts = await store.count(wanted) if is_stored_usable else [0] * len(wanted)
    return [
        stored + sum(key.startswith(prefix) for key in added) - sum(key.startswith(prefix) for key in removed)
        for prefix, stored in zip(wanted, counts, strict=True)
    ]


def values(rows: Sequence[Row]) -> list[Any]:
    return [row["value"] for row in rows]


def _is_complete(state: Sequence[Row]) -> bool:
    return [row["key"] for row in state] == [_COMPLETE]


async def _corrections(state: Sequence[Row]) -> _Corrections:
    """Return how to correct the stored index for unsaved changes, after rebuilding it if necessary."""
    if _is_complete(state) or await _rebuild():
        transaction = Transaction()
        await transaction.load_unsaved()
        return _Corrections(True, *transaction.index_changes())
    # There is no room to store an index, so it is worked out for this query alone.
    rows: dict[str, object] = {}
    async for puzzle in all_puzzles():
        rows |= rows_of(puzzle)
    return _Corrections(False, set(), rows)


def _corrected(wanted: Range, stored: Sequence[Row], corrections: _Corrections) -> list[Row]:
    """Return the rows in a range, with the corrections applied to the stored ones."""
    rows = [row for row in stored if row["key"] not in corrections.removed]
    rows += (
        Row(key=key, value=value)
        for key, value in corrections.added.items()
        if key.startswith(wanted["prefix"]) and key > wanted["after"]
    )
    return sorted(rows, key=lambda row: row["key"])[: wanted["limit"]]


async def _rebuild() -> bool:
    """Write the index anew, one page of puzzles at a time. Return whether that succeeded.

    If another tab is already rebuilding, or was closed while it did, its rows are kept. Each page is written
    only if its puzzles haven't changed since they were read.
    """
    started = Row(key=_BUILDING, value=True, revision="started")
    if await store.write([started], delete=[INDEX], expect={_BUILDING: None}) == "refused":
        return False
    after = ""
    while True:
        building, page = await store.read(
            store.key_range(_BUILDING), store.key_range(PUZZLES, PAGE_SIZE, after)
        )
        if not building:  # Another tab has finished the work, or has deleted everything.
            return _is_complete((await store.read(_STATE))[0])
        is_last = len(page) < PAGE_SIZE
        rows = [Row(key=_COMPLETE, value=True)] if is_last else []
        for puzzle in filter(is_valid, values(page)):
            rows += (Row(key=key, value=value) for key, value in rows_of(puzzle).items())
            await pause()
        expect = {row["key"]: row.get("revision") for row in (*building, *page)}
        result = await store.write(rows, delete=[_BUILDING] if is_last else [], expect=expect)
        if result == "refused" or (result == "saved" and is_last):
            return result == "saved"
        if result == "saved":
            after = page[-1]["key"]
