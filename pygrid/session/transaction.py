"""Reading saved puzzles, changing them, and writing all the changes back at once.

    transaction = Transaction()
    puzzle = await transaction.puzzle(key)
    puzzle["hinted"] = True
    await transaction.commit()

If another tab changed the puzzle in between, `commit` writes nothing and the caller starts again. If the
database refuses the write, the changes wait in the tab's memory. Later transactions see them there, and the
first one that the database accepts saves them.
"""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import TypeVar, cast

from pygrid.errors import StorageError
from pygrid.formats.link import read_link
from pygrid.games.record import Puzzle
from pygrid.modes import Mode, mode_named
from pygrid.session import store
from pygrid.session.index_rows import rows_of
from pygrid.session.jobs import pause
from pygrid.session.merge import UnsavedPuzzle, merge_details, merge_unsaved
from pygrid.session.messages import TabState
from pygrid.session.schema import SavedGame, SavedPuzzle, fingerprint, is_valid, new_puzzle
from pygrid.session.store import ASIDE, CACHE, NO_LIMIT, PUZZLES, UNSAVED, Row, WriteResult

T = TypeVar("T")

PAGE_SIZE = 500  # the most puzzles that are read with one question


@dataclass
class _Loaded:
    """One puzzle's rows as they were read, and the copy that the caller changes."""

    stored_row: Row | None
    unsaved_row: Row | None
    stored: SavedPuzzle | None  # the value of `stored_row`, if it has the right form
    start: UnsavedPuzzle  # the stored puzzle together with any changes that were waiting in memory
    puzzle: SavedPuzzle | None
    is_damaged: bool

    @property
    def new_value(self) -> SavedPuzzle | None:
        """The puzzle to store, or None if it has no attempts left and so is to be deleted."""
        return self.puzzle if self.puzzle and self.puzzle["attempts"] else None

    @property
    def needs_writing(self) -> bool:
        """Whether the puzzle has changed, is damaged, or exists only in the tab's memory.

        A puzzle that was opened without the database is written even if unchanged, so that Undo can find it.
        """
        is_only_in_memory = self.unsaved_row is not None or (
            self.start["lackedDatabase"] and bool(self.puzzle)
        )
        return self.is_damaged or is_only_in_memory or self.new_value != self.start["puzzle"]


class Transaction:
    def __init__(
        self,
        tab: TabState | None = None,
        *,
        allow_without_database: bool = False,
        damaged: Collection[str] = (),
    ):
        """Start a transaction. Its reads raise StorageError if the database can't be reached.

        With `allow_without_database`, they use the tab's memory instead, including the attempt in `tab`.
        `damaged` has the keys of puzzles that turned out not to replay.
        """
        self._tab, self._allow_without_database, self._damaged = tab, allow_without_database, damaged
        self._loaded: dict[str, _Loaded] = {}
        self._other_rows: dict[str, object] = {}

    @property
    def lacks_database(self) -> bool:
        """Whether any puzzle was loaded while the database couldn't be read."""
        return any(loaded.start["lackedDatabase"] for loaded in self._loaded.values())

    @property
    def found_damage(self) -> bool:
        return any(loaded.is_damaged for loaded in self._loaded.values())

    async def puzzle(self, key: str) -> SavedPuzzle | None:
        """Return a puzzle for the caller to read or change, or None if it isn't saved."""
        await self.load([key])
        return self._loaded[key].puzzle

    async def games(self, game_ids: Iterable[object]) -> list[SavedGame]:
        """Return the games with these ids, leaving out any that no longer exist."""
        keys_and_ids = [str(game_id).partition("/")[::2] for game_id in game_ids if game_id]
        await self.load(key for key, _id in keys_and_ids)
        return [
            SavedGame(puzzle, attempt)
            for key, attempt_id in keys_and_ids
            if (puzzle := self._loaded[key].puzzle)
            for attempt in puzzle["attempts"]
            if attempt["id"] == attempt_id
        ]

    async def game(self, game_id: object) -> SavedGame | None:
        return next(iter(await self.games([game_id])), None)

    async def add(self, puzzle: Puzzle, mode: Mode) -> SavedPuzzle:
        """Return the saved form of a puzzle, which is created if it doesn't exist."""
        return await self.add_saved(new_puzzle(puzzle, mode) | {"sent": []})

    async def add_saved(self, other: SavedPuzzle) -> SavedPuzzle:
        """As `add`, for a puzzle from elsewhere. Its title and other details are taken, but no attempts."""
        saved = await self.puzzle(other["key"])
        if saved is None:
            saved = self._loaded[other["key"]].puzzle = other | {"attempts": []}
        merge_details(saved, other)
        return saved

    def put(self, key: str, value: object) -> None:
        """Write a row that isn't a puzzle. The value None deletes it."""
        self._other_rows[key] = value

    async def load(self, keys: Iterable[str]) -> None:
        """Read several puzzles with one question, which is quicker than asking for each in turn."""
        wanted = sorted({key for key in keys if key not in self._loaded})
        if not wanted:
            return
        in_memory = store.key_range(UNSAVED + PUZZLES + (wanted[0] if len(wanted) == 1 else ""), NO_LIMIT)
        try:
            unsaved, *stored = await store.read(
                in_memory, *(store.key_range(PUZZLES + key) for key in wanted)
            )
        except StorageError:
            if not self._allow_without_database:
                raise
            [unsaved], stored = await store.read(in_memory), []
        unsaved_rows = {row["key"].removeprefix(UNSAVED + PUZZLES): row for row in unsaved}
        stored_rows = {row["key"].removeprefix(PUZZLES): row for rows in stored for row in rows}
        for key in wanted:
            if stored:
                self._loaded[key] = self._load(key, stored_rows.get(key), unsaved_rows.get(key))
            else:
                self._loaded[key] = self._load_from_memory(key, unsaved_rows.get(key))

    def _load(self, key: str, stored_row: Row | None, unsaved_row: Row | None) -> _Loaded:
        stored = stored_row["value"] if stored_row and is_valid(stored_row["value"]) else None
        is_damaged = stored_row is not None and (stored is None or key in self._damaged)
        usable = None if is_damaged else stored
        puzzle = merge_unsaved(usable, cast("UnsavedPuzzle", unsaved_row["value"])) if unsaved_row else usable
        start = UnsavedPuzzle(puzzle=puzzle, base=usable, lackedDatabase=False)
        return _Loaded(stored_row, unsaved_row, stored, start, deepcopy(puzzle), is_damaged)

    def _load_from_memory(self, key: str, unsaved_row: Row | None) -> _Loaded:
        if unsaved_row:
            start = cast("UnsavedPuzzle", unsaved_row["value"]) | {"lackedDatabase": True}
        elif self._tab and self._tab["puzzle"] == key:
            held = _puzzle_held_by(self._tab)
            base = held | {"attempts": []} if self._tab["isUnsaved"] else held
            start = UnsavedPuzzle(puzzle=held, base=base, lackedDatabase=True)
        else:
            start = UnsavedPuzzle(puzzle=None, base=None, lackedDatabase=True)
        return _Loaded(None, unsaved_row, None, start, deepcopy(start["puzzle"]), is_damaged=False)

    async def load_unsaved(self) -> None:
        """Take in every change that waits in memory, so that `commit` tries to save them all."""
        [rows] = await store.read(store.key_range(UNSAVED, NO_LIMIT))
        values = {row["key"].removeprefix(UNSAVED): row["value"] for row in rows}
        self._other_rows |= {key: value for key, value in values.items() if not key.startswith(PUZZLES)}
        await self.load(key.removeprefix(PUZZLES) for key in values if key.startswith(PUZZLES))

    def index_changes(self) -> tuple[set[str], dict[str, object]]:
        """Return the keys that a commit would remove from the index, and the rows that it would add."""
        removed, added = set[str](), dict[str, object]()
        for loaded in self._loaded.values():
            gone, new = _index_changes(loaded)
            removed |= gone
            added |= new
        return removed, added

    async def commit(self) -> WriteResult:
        """Write the changes. If the database refuses them, keep them in memory and return `refused`."""
        result = await self.commit_to_database()
        if result == "refused" and await self._keep_in_memory() == "conflict":
            return "conflict"
        return result

    async def commit_to_database(self) -> WriteResult:
        """Write the changes to the database, or else leave everything as it was."""
        if self.lacks_database:
            return "refused"  # Writing might overwrite a row that couldn't be read.
        put = [Row(key=key, value=value) for key, value in self._other_rows.items() if value is not None]
        delete = [key for key, value in self._other_rows.items() if value is None]
        delete += (UNSAVED + key for key in self._other_rows)
        expect = {PUZZLES + key: _revision(loaded.stored_row) for key, loaded in self._loaded.items()}
        for key, loaded in self._changed().items():
            if loaded.unsaved_row:
                expect[UNSAVED + PUZZLES + key] = _revision(loaded.unsaved_row)
                delete.append(UNSAVED + PUZZLES + key)
            if loaded.is_damaged and loaded.stored_row:
                put.append(_set_aside(key, loaded.stored_row))
            if loaded.new_value:
                put.append(_versioned_row(PUZZLES + key, loaded.new_value))
            else:
                delete += PUZZLES + key, CACHE + key
            removed, added = _index_changes(loaded)
            delete += removed - added.keys()
            put += (Row(key=name, value=value) for name, value in added.items())
            await pause()
        if not put and not delete:
            return "saved"
        result = await store.write(put, delete, expect)
        if result == "refused" and await store.write(delete=[CACHE]) == "saved":  # That may have made room.
            result = await store.write(put, delete, expect)
        return result

    async def _keep_in_memory(self) -> WriteResult:
        """Write the changes to the tab's memory, where they wait until the database accepts them."""
        put = [Row(key=UNSAVED + key, value=value) for key, value in self._other_rows.items()]
        expect: dict[str, str | None] = {}
        for key, loaded in self._changed().items():
            expect[UNSAVED + PUZZLES + key] = _revision(loaded.unsaved_row)
            put.append(_versioned_row(UNSAVED + PUZZLES + key, loaded.start | {"puzzle": loaded.new_value}))
        return await store.write(put, expect=expect)

    def _changed(self) -> dict[str, _Loaded]:
        return {key: loaded for key, loaded in self._loaded.items() if loaded.needs_writing}


async def transact(change: Callable[[Transaction], Awaitable[T]], tab: TabState | None = None) -> T:
    """Make a change and commit it, starting again for as long as another tab gets there first.

    A change to the game in `tab` is made even if the database can't be reached.
    """
    while True:
        transaction = Transaction(tab, allow_without_database=tab is not None)
        result = await change(transaction)
        if await transaction.commit() != "conflict":
            return result


async def all_puzzles() -> AsyncIterator[SavedPuzzle | None]:
    """Yield every puzzle, saved or not. A row that can't be read is yielded as None."""
    [rows] = await store.read(store.key_range(UNSAVED + PUZZLES, NO_LIMIT))
    unsaved = {row["key"].removeprefix(UNSAVED + PUZZLES) for row in rows}
    after = ""
    while page := (await store.read(store.key_range(PUZZLES, PAGE_SIZE, after)))[0]:
        for row in page:
            if row["key"].removeprefix(PUZZLES) not in unsaved:
                yield row["value"] if is_valid(row["value"]) else None
                await pause()
        after = page[-1]["key"]
    transaction = Transaction()
    await transaction.load(unsaved)
    for key in unsaved:
        if puzzle := await transaction.puzzle(key):
            yield puzzle


def _puzzle_held_by(tab: TabState) -> SavedPuzzle:
    """Return as much of the open puzzle as the tab's own state knows."""
    puzzle = new_puzzle(read_link(tab["attempt"]["link"]).puzzle, mode_named(tab["mode"]))
    return puzzle | {"undid": tab["isRetry"], "hinted": tab["hinted"], "attempts": [tab["attempt"]]}


def _index_changes(loaded: _Loaded) -> tuple[set[str], dict[str, object]]:
    """Return the index keys to remove and the index rows to add for one changed puzzle."""
    before, after = rows_of(loaded.stored), rows_of(loaded.new_value)
    removed = {key for key, value in before.items() if after.get(key) != value}
    return removed, {key: value for key, value in after.items() if before.get(key) != value}


def _revision(row: Row | None) -> str | None:
    return row.get("revision") if row else None


def _versioned_row(key: str, value: object) -> Row:
    """Return a row whose revision is a fingerprint of its value."""
    return Row(key=key, value=value, revision=fingerprint(json.dumps(value)))


def _set_aside(key: str, damaged: Row) -> Row:
    """Return a copy of a damaged row, under a key that nothing will overwrite."""
    return Row(key=f"{ASIDE}{key}/{fingerprint(json.dumps(damaged['value']))}", value=damaged["value"])
