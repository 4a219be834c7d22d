"""Exporting and importing everything that the player has. `formats/backup.py` handles the text."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import blake2s
from typing import NamedTuple, cast, get_args

from pygrid.deal.verify import verified_game
from pygrid.errors import MalformedError, PygridError, StorageError
from pygrid.formats.backup import (
    BackedUpGame,
    BackedUpRun,
    Preference,
    read_backup,
    with_line_number,
    write_backup,
    write_entry,
)
from pygrid.formats.link import bodies_in, read_link, write_link
from pygrid.formats.run_link import read_run
from pygrid.games.record import Pack, Record
from pygrid.modes import mode_like, mode_named, mode_of_link
from pygrid.play import Game
from pygrid.session import friends, packs, preferences
from pygrid.session.jobs import in_slices, pause, report_progress
from pygrid.session.merge import merge_attempt, result_id
from pygrid.session.preferences import MergedPreferences, Preferences
from pygrid.session.rush import runs, steps
from pygrid.session.rush.runs import SavedRun
from pygrid.session.schema import (
    Owner,
    RatingChange,
    SavedAttempt,
    SavedGame,
    SavedPuzzle,
    is_in_progress,
    new_attempt,
    new_puzzle,
    title_of,
)
from pygrid.session.store import PACKS
from pygrid.session.transaction import PAGE_SIZE, Transaction, all_puzzles
from pygrid.words import _

_NOTHING_SENT = "-"
_RATING_LIMIT = 100_000
_MILLISECONDS_IN_A_DAY = 86_400_000


class Exported(NamedTuple):
    text: str
    unreadable: int  # how many damaged puzzles had to be left out


class Contents(NamedTuple):
    """A backup whose games have all been replayed."""

    puzzles: list[SavedPuzzle]  # one for each line, so a puzzle may occur several times
    runs: list[SavedRun]
    packs: list[Pack]
    preferences: dict[str, object]


@dataclass
class Changes:
    """What an import adds and updates."""

    preferences: MergedPreferences
    added: list[SavedGame] = field(default_factory=list)
    updated: list[SavedGame] = field(default_factory=list)
    runs: int = 0
    packs: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.updated or self.runs or self.packs or self.preferences.changes)

    @property
    def latest_in_progress(self) -> SavedGame | None:
        games = (game for game in (*self.added, *self.updated) if is_in_progress(game.attempt))
        return max(games, key=lambda game: game.attempt["opened"], default=None)


# Exporting


async def export(here: Preferences) -> Exported:
    """Return a backup, with any games that aren't saved yet. Raise StorageError rather than return a part."""
    entries, unreadable, has_rated = dict[str, list[str]](), 0, False
    async for puzzle in all_puzzles():
        if puzzle and _has_sound_links(puzzle):
            entries[puzzle["key"]] = [_entry(puzzle, attempt) for attempt in puzzle["attempts"]]
            has_rated |= mode_named(puzzle["mode"]).is_rated
        else:
            unreadable += 1
    links = [pack["link"] for pack in await packs.all_packs()]
    kept = {name: here[name] for name in preferences.backed_up_names() if name in here}
    lines = (line for key in sorted(entries) for line in entries[key])
    run_lines = [_run_entry(run) for run in await runs.runs_under()]
    return Exported(write_backup(lines, links, kept, run_lines, has_rated_puzzles=has_rated), unreadable)


def _has_sound_links(puzzle: SavedPuzzle) -> bool:
    """Return whether every link has the right checksum. An import refuses a whole file for one bad link."""
    try:
        return all(bodies_in(attempt["link"]) for attempt in puzzle["attempts"])
    except MalformedError:
        return False


def _run_entry(run: SavedRun) -> str:
    _game, _seed, run_id = runs.parts_of(run)
    notes = {"id": run_id, "opened": run["opened"], "time": run["time"], "finished": int(run["finished"])}
    return write_entry(run["begun"], run["link"], notes)


def _entry(puzzle: SavedPuzzle, attempt: SavedAttempt) -> str:
    """Return the line of a backup that holds one attempt."""
    help_used = {"undo": puzzle["undid"], "hints": puzzle["hinted"]}
    notes = {
        "id": attempt["id"],
        "owner": attempt["owner"],
        "mode": puzzle["mode"],
        "undone": attempt["outcome"]["moves"] - attempt["played"],
        "opened": attempt["opened"],
        "time": attempt.get("time"),
        "before": attempt.get("before"),
        "source": attempt.get("source"),
        "goals": "/".join(map(str, attempt.get("goals", ()))),
        "used": "/".join(name for name, is_used in help_used.items() if is_used),
        "pack": "{key}/{number}/{length}".format_map(puzzle["pack"]).removeprefix(PACKS)
        if "pack" in puzzle
        else "",
        "difficulty": puzzle.get("difficulty"),
        "rating": "rating" in puzzle and "{number}/{before}/{after}/{attempt}".format_map(puzzle["rating"]),
        "sent": puzzle.get("sent") or ("sent" in puzzle and _NOTHING_SENT),
    }
    link = attempt["link"]
    if title := title_of(puzzle):
        record = read_link(link)
        link = write_link(record._replace(puzzle=replace(record.puzzle, title=title)))
    return write_entry(attempt.get("begun"), link, notes)


# Reading

# An import needs its file twice: for the preview, and after the player's yes.
# This cache avoids a second replay.
_last_read: dict[bytes, Contents] = {}


async def read(content: bytes) -> Contents:
    """Replay every game in a backup. An error names the line that caused it."""
    digest = blake2s(content).digest()
    if digest in _last_read:
        return _last_read[digest]
    _last_read.clear()
    contents, lines = Contents([], [], [], {}), content.count(b"\n") + 1
    for item in read_backup(content):
        if isinstance(item, Pack):
            contents.packs.append(item)
        elif isinstance(item, Preference):
            contents.preferences[item.name] = item.value
        else:
            try:
                if isinstance(item, BackedUpRun):
                    contents.runs.append(await _run_in(item))
                else:
                    contents.puzzles.append(await _puzzle_in(item))
            except PygridError as error:
                raise with_line_number(item.line, error) from None
            await report_progress(min(1, item.line.number / lines))
    _last_read[digest] = contents
    return contents


async def _puzzle_in(entry: BackedUpGame) -> SavedPuzzle:
    """Replay one line of a backup, and return its puzzle with that attempt."""
    if not entry.notes:
        return await version_1_result(entry.record, entry.begun)
    game = await in_slices(verified_game(entry.record))
    with suppress(KeyError, ValueError):
        return _noted_puzzle(game, entry.notes) | {"attempts": [_noted_attempt(game, entry)]}
    raise _altered_notes()


async def _run_in(entry: BackedUpRun) -> SavedRun:
    """Replay a run's line, and return the run."""
    notes = entry.notes
    try:
        run = runs.new_run(
            entry.record, _id_in(notes["id"]), str(entry.begun), _number_in(notes.get("opened", "0"))
        )
        run |= {"time": _number_in(notes.get("time", "0")), "finished": "finished" in notes}
    except (KeyError, ValueError):
        raise _altered_notes() from None
    return (await steps.replay(run)).saved


def _altered_notes() -> MalformedError:
    return MalformedError(_("the notes after this link have been altered"))


def _id_in(note: str) -> str:
    if not note.isalnum():
        raise ValueError("an id has only letters and digits")
    return note


def _number_in(note: str, limit: int = 10**15) -> int:
    """Return the number in a note. Raise ValueError if it is negative or reaches the limit."""
    if not 0 <= (number := int(note)) < limit:
        raise ValueError("a note is out of range")
    return number


def _noted_puzzle(game: Game, notes: dict[str, str]) -> SavedPuzzle:
    """Return the saved puzzle that the notes on a backup's line describe, without attempts."""
    mode = mode_named(notes["mode"])
    if mode.game != game.rules.name:
        raise ValueError("the mode is another game's")
    # A note can't make a board a daily or a level: only the link's checked claim can.
    is_claim = mode.has_fixed_boards and not mode.is_guided
    puzzle = new_puzzle(game.puzzle, mode_of_link(game.puzzle) if is_claim else mode)
    if "pack" in notes:
        key, number, length = notes["pack"].split("/")
        puzzle["pack"] = {"key": PACKS + key, "number": int(number), "length": int(length)}
    if "sent" in notes:
        puzzle["sent"] = [version for version in notes["sent"].split("/") if version != _NOTHING_SENT]
    if "difficulty" in notes:
        puzzle["difficulty"] = _number_in(notes["difficulty"], _RATING_LIMIT)
    if "rating" in notes:
        number, before, after, attempt = notes["rating"].split("/")
        puzzle["rating"] = RatingChange(
            number=_number_in(number),
            before=_number_in(before, _RATING_LIMIT),
            after=_number_in(after, _RATING_LIMIT),
            attempt=attempt,
        )
    used = notes.get("used", "").split("/")
    return puzzle | {"undid": "undo" in used, "hinted": "hints" in used}


def _noted_attempt(game: Game, entry: BackedUpGame) -> SavedAttempt:
    """Return the attempt that a backup's line describes. Raise ValueError or KeyError for a bad note."""
    notes = entry.notes
    played = len(game.moves) - int(notes.get("undone", 0))
    if notes["owner"] not in get_args(Owner):
        raise ValueError("the owner is unknown")
    attempt = new_attempt(_id_in(notes["id"]), cast("Owner", notes["owner"]), game.after(played))
    attempt["opened"] = _number_in(notes.get("opened", "0"))
    if "time" in notes:
        attempt["time"] = _number_in(notes["time"])
    if entry.begun:
        attempt["begun"] = str(entry.begun)
    if "before" in notes:
        attempt["before"] = notes["before"]
    if "source" in notes:
        attempt["source"] = notes["source"]
    if "goals" in notes:
        first, second, third = map(int, notes["goals"].split("/"))
        attempt["goals"] = [first, second, third]
    return attempt


async def version_1_result(record: Record, begun: date | None) -> SavedPuzzle:
    """Convert a result from version 1, which kept only a link and a date. It counts where it did then."""
    game = await in_slices(verified_game(record))
    if not game.moves or not game.is_over() or not begun:
        raise MalformedError(_("this game wasn't played to its end"))
    attempt = new_attempt("", "player", game)
    attempt["id"] = result_id(attempt["link"])
    attempt["begun"] = str(begun)
    attempt["opened"] = max(0, (begun - date(1970, 1, 1)).days) * _MILLISECONDS_IN_A_DAY
    puzzle = new_puzzle(game.puzzle, mode_like(game.puzzle)) | {"hinted": game.hinted, "attempts": [attempt]}
    if game.rival:
        friends.add(puzzle, game.rival)
    return puzzle


# Importing


async def preview(contents: Contents, here: Preferences) -> Changes:
    """Return what `restore` would change, without changing anything."""
    return await _merge(Transaction(), contents, here)


async def restore(contents: Contents, here: Preferences) -> Changes:
    """Save all of a backup's games and packs, or none. The page stores the preferences that are returned."""
    while True:
        transaction = Transaction()
        changes = await _merge(transaction, contents, here)
        result = await transaction.commit_to_database()
        if result == "refused":
            raise StorageError(_("this browser's storage is full or blocked"))
        if result == "saved":
            _last_read.clear()
            return changes


async def _merge(transaction: Transaction, contents: Contents, here: Preferences) -> Changes:
    """Apply a backup to the transaction, without committing it, and return what changed."""
    changes = Changes(preferences.merge(here, contents.preferences))
    known = {pack["key"] for pack in await packs.all_packs()}
    for pack in map(packs.saved_pack, filter(None, (*contents.packs, changes.preferences.second_pack))):
        if pack["key"] not in known:
            known.add(pack["key"])
            transaction.put(pack["key"], pack)
            changes.packs += 1
    here_runs = {run["key"]: run for run in await runs.runs_under()}
    for run in contents.runs:
        if _updates_run(here_runs.get(run["key"]), run):
            runs.put(transaction, run)
            here_runs[run["key"]] = run
            changes.runs += 1
    changes.added, changes.updated = await merge_puzzles(transaction, contents.puzzles)
    return changes


def _updates_run(old: SavedRun | None, new: SavedRun) -> bool:
    """Return whether a backup's run is new here, has got further, or adds a rival to a finished run."""
    if old is None or not old["finished"]:
        return old is None or runs.progress(new) > runs.progress(old)
    own, other = read_run(old["link"]), read_run(new["link"])
    return new["finished"] and own != other and own == other._replace(rival=None)


async def merge_puzzles(
    transaction: Transaction, puzzles: list[SavedPuzzle]
) -> tuple[list[SavedGame], list[SavedGame]]:
    """Merge puzzles into the saved ones. Return the games that were added, and those that changed."""
    added, updated = dict[str, SavedGame](), dict[str, SavedGame]()
    for start in range(0, len(puzzles), PAGE_SIZE):
        page = puzzles[start : start + PAGE_SIZE]
        await transaction.load(incoming["key"] for incoming in page)
        for incoming in page:
            before = _summaries(await transaction.puzzle(incoming["key"]))
            puzzle = await transaction.add_saved(incoming)
            for attempt in incoming["attempts"]:
                merge_attempt(puzzle, attempt)
            after = _summaries(puzzle)
            for attempt in puzzle["attempts"]:
                old, game = before.get(attempt["id"]), SavedGame(puzzle, attempt)
                if old != after[attempt["id"]] and game.id not in added:
                    (updated if old else added)[game.id] = game
            await pause()
    return [*added.values()], [*updated.values()]


def _summaries(puzzle: SavedPuzzle | None) -> dict[str, object]:
    """Return, by id, everything about each attempt whose change is worth telling the player of."""
    if puzzle is None:
        return {}
    history = puzzle["undid"], puzzle["hinted"], puzzle.get("sent") or None
    return {attempt["id"]: (attempt["link"], attempt.get("begun"), history) for attempt in puzzle["attempts"]}
