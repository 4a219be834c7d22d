"""Migrates version 1 of the saves, which was in `localStorage`, into the store.

    game:SLOT     {"game": GAME, "past": [GAME or {"slot": SLOT}, …], "summary": {"time": …}}
    result:LINK   {"begun": DATE}
    home          SLOT

The page removes a key only after its games are in the store, and merging them twice changes nothing. So the
migration can be interrupted anywhere, and it runs again whenever a tab of version 1 writes another save.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, NotRequired, TypedDict

from pygrid.deal.verify import verified_game
from pygrid.errors import MalformedError, NewerVersionError, PygridError, StorageError
from pygrid.formats.dates import read_date
from pygrid.formats.json_types import matches_type
from pygrid.formats.link import read_link, write_link
from pygrid.games.record import Puzzle, Record
from pygrid.modes import Mode, mode_like, mode_named, mode_of_link
from pygrid.session import friends, store
from pygrid.session.backup import merge_puzzles, version_1_result
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import MigratedBatch
from pygrid.session.schema import Owner, SavedPuzzle, fingerprint, key_of, new_attempt, new_puzzle
from pygrid.session.store import DEFAULT_GAME
from pygrid.session.transaction import Transaction

_BATCH_SIZE = 50


class _Game(TypedDict):
    link: str
    played: int
    begun: NotRequired[str]
    coached: NotRequired[bool]
    mode: NotRequired[dict[str, object]]


class _Slot(TypedDict):
    slot: str


class _Summary(TypedDict):
    time: int


class _Save(TypedDict):
    game: _Game
    past: list[_Game | _Slot]
    summary: _Summary


class _Result(TypedDict):
    begun: str


class _PastGame(NamedTuple):
    """A game in a slot's undo history."""

    id: str
    game: _Game
    record: Record


async def migrate(texts: Mapping[str, str], address: str, report: Report[MigratedBatch]) -> None:
    """Migrate in batches, and report each. The first has the game that the page is about to open."""
    default_slot = None
    with suppress(PygridError):
        default_slot = _value(texts, "home", str)
    wanted = [name for name in ("home", f"game:{default_slot}", f"game:link/{address}") if name in texts]
    rest = sorted(texts.keys() - wanted)  # Games sort before results, which can then be merged into them.
    await report(await _migrate_batch(texts, wanted, _current_in(texts, default_slot)))
    for start in range(0, len(rest), _BATCH_SIZE):
        await report(await _migrate_batch(texts, rest[start : start + _BATCH_SIZE]))


async def _migrate_batch(
    texts: Mapping[str, str], names: list[str], default_game: str | None = None
) -> MigratedBatch:
    """Store the saves with these names, and return which were stored, damaged or too new."""
    batch, puzzles = MigratedBatch(stored=[], damaged=[], newer=[]), list[SavedPuzzle]()
    for name in names:
        try:
            puzzles += await _read(texts, name)
            batch["stored"].append(name)
        except NewerVersionError:
            batch["newer"].append(name)
        except PygridError:
            batch["damaged"].append(name)
    while True:
        transaction = Transaction(allow_without_database=True)
        await merge_puzzles(transaction, puzzles)
        with suppress(StorageError):
            if default_game and not await store.values_under(DEFAULT_GAME):
                transaction.put(DEFAULT_GAME, default_game)
        result = await transaction.commit()
        if result != "conflict":
            return batch if result == "saved" else batch | {"stored": []}


def _value(texts: Mapping[str, str], name: str, kind: type) -> Any:
    """Return the value of a version 1 save. Raise an error if it is newer or isn't of this type."""
    try:
        stored = json.loads(texts[name])
        is_newer, value = stored["version"] > 1, stored["value"]
    except (KeyError, TypeError, ValueError, RecursionError):
        is_newer, value = False, None
    if is_newer or not matches_type(value, kind):
        raise (NewerVersionError if is_newer else MalformedError)("this save can't be read")
    return value


async def _read(texts: Mapping[str, str], name: str) -> list[SavedPuzzle]:
    """Return the puzzles in one save, each with one attempt."""
    kind, _, slot = name.partition(":")
    if kind == "result":
        return [await version_1_result(read_link(slot), read_date(_value(texts, name, _Result)["begun"]))]
    if kind != "game":
        return []
    save: _Save = _value(texts, name, _Save)
    puzzles, before, time = [], None, save["summary"]["time"] - len(save["past"])
    for past in _history(slot, save):
        if isinstance(past, str):
            before = _current_in(texts, past)
            continue
        puzzles.append(puzzle := await _converted(slot, past))
        puzzle["attempts"][0]["opened"] = max(0, time := time + 1)
        if before:
            puzzle["attempts"][0]["before"] = before
        before = past.id
    return puzzles


def _history(slot: str, save: _Save) -> Iterator[_PastGame | str]:
    """Yield a slot's games, oldest first, and the names of other slots that Undo led to.

    A game's id depends on its place in the slot, so it stays the same when version 1 plays on.
    """
    seen = Counter[str]()
    entries: list[Any] = [*save["past"], save["game"]]
    for entry in entries:
        if "slot" in entry:
            yield str(entry["slot"])
            continue
        key = key_of((record := read_link(entry["link"])).puzzle)
        seen[key] += 1
        yield _PastGame(f"{key}/{fingerprint(f'{slot} {seen[key]}')}", entry, record)


def _current_in(texts: Mapping[str, str], slot: str | None) -> str | None:
    """Return the new id of the game that a slot was showing, if the slot can be read."""
    with suppress(PygridError):
        *_, last = _history(slot or "", _value(texts, f"game:{slot}", _Save))
        return last.id if isinstance(last, _PastGame) else None
    return None


async def _converted(slot: str, past: _PastGame) -> SavedPuzzle:
    """Replay one of version 1's games, and return it as a saved puzzle."""
    old = past.game
    game = (await in_slices(verified_game(past.record))).after(old["played"])
    puzzle = game.puzzle
    sent = None
    with suppress(PygridError):
        sent = read_link(slot) if slot.startswith("link/") else None
    attempt = new_attempt(past.id.partition("/")[2], owner := _owner(past, sent), game)
    if "begun" in old and attempt["outcome"]["moves"]:
        attempt["begun"] = str(read_date(old["begun"]))
    if sent:
        opened = owner in ("sender", "shared") or not sent.attempt.moves
        attempt["source"] = fingerprint(write_link(sent._replace(puzzle=puzzle)) if opened else slot)
    hinted = old.get("coached", False) or (game.hinted and not (sent and sent.attempt.hinted))
    saved = new_puzzle(puzzle, _mode(old, puzzle)) | {"hinted": hinted, "attempts": [attempt]}
    if game.rival:
        friends.add(saved, game.rival)
    return saved


def _owner(past: _PastGame, sent: Record | None) -> Owner:
    """Work out who made a game's moves, which version 1 didn't record."""
    moves = past.record.attempt.moves
    if "begun" in past.game or not moves:
        return "player"
    if sent and sent.attempt.moves[:1] == moves[:1]:
        return "sender" if sent.attempt.moves == moves else "shared"
    return "coach"


def _mode(old: _Game, puzzle: Puzzle) -> Mode:
    """Return the mode that a version 1 game belongs to."""
    if "mode" not in old:
        return mode_of_link(puzzle)
    return mode_named(f"{puzzle.rules.name}/custom") if "width" in old["mode"] else mode_like(puzzle)
