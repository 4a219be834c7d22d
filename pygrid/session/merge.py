"""Combining two versions of a saved puzzle.

That is needed for an import, for a migration, and after changes couldn't be saved. No move is ever lost: an
attempt that went on differently in two places becomes two attempts. A repeated merge changes nothing.
"""

from copy import deepcopy
from datetime import date
from typing import Final, TypedDict

from pygrid.formats.link import read_link, write_link
from pygrid.modes import mode_named
from pygrid.session.schema import (
    SavedAttempt,
    SavedPuzzle,
    decoded,
    fingerprint,
    help_level,
    is_hidden,
    is_retry,
    is_tried,
    lateness,
    moves_of,
)

# Version 1 kept results without ids. An id with this prefix matches any finished attempt with the same moves.
_RESULT_ID = "result"
_ORIGIN_FIELDS: Final = "day", "level", "grade"


class UnsavedPuzzle(TypedDict):
    """A changed puzzle that waits in memory because the database refused it."""

    puzzle: SavedPuzzle | None  # None if it was deleted
    base: SavedPuzzle | None  # what the tab knew of the stored puzzle before the changes
    lackedDatabase: bool  # the stored puzzle couldn't be read, so `base` may be incomplete


def result_id(link: str) -> str:
    """Return the id for one of version 1's results, which had only a link."""
    return _RESULT_ID + fingerprint(link)


def merge_details(puzzle: SavedPuzzle, other: SavedPuzzle) -> None:
    """Take everything but the attempts from another version of the puzzle."""
    if not mode_named(puzzle["mode"]).is_dealt and puzzle["mode"] != other["mode"]:
        # The board first came in a link, and now a mode has dealt it.
        puzzle["mode"], puzzle["link"] = other["mode"], other["link"]
        for field in _ORIGIN_FIELDS:
            if field in other:
                puzzle[field] = other[field]
    if other.get("sent"):
        puzzle["sent"] = list(dict.fromkeys([*puzzle.get("sent", ()), *other["sent"]]))
    puzzle["undid"] |= other["undid"]
    puzzle["hinted"] |= other["hinted"]
    if "difficulty" in other:
        puzzle.setdefault("difficulty", other["difficulty"])
    if "rating" in other:
        puzzle.setdefault("rating", other["rating"])
    if "title" in other:
        puzzle["title"] = other["title"]
    if "pack" in other:
        puzzle["pack"] = other["pack"]


def merge_attempt(puzzle: SavedPuzzle, new: SavedAttempt) -> None:
    """Add a copy of an attempt to the puzzle, or use it to update the version that is there."""
    old = _other_version(puzzle, new)
    if old is None:
        puzzle["attempts"].append(new.copy())
    elif old["link"] == new["link"] or _has_same_ending(old, new):
        _keep_best_record(old, new)
        _merge_notes(puzzle, old, new)
    elif _leads_to(old, new):
        earlier = old.copy()
        old |= new
        _merge_notes(puzzle, old, earlier)
    elif _leads_to(new, old):
        _merge_notes(puzzle, old, new)
    else:
        merge_attempt(puzzle, new | {"id": fingerprint(new["id"] + new["link"])})


def merge_unsaved(stored: SavedPuzzle | None, unsaved: UnsavedPuzzle) -> SavedPuzzle | None:
    """Return the puzzle that results from applying a tab's unsaved changes to what is stored now."""
    if stored is None:  # It is new, or another tab has deleted it. Only a change here brings it back.
        return None if unsaved["puzzle"] == unsaved["base"] else unsaved["puzzle"]
    if stored == unsaved["base"] and not unsaved["lackedDatabase"]:
        return unsaved["puzzle"]
    base = {attempt["id"]: attempt for attempt in unsaved["base"]["attempts"]} if unsaved["base"] else {}

    def has_new_moves(attempt: SavedAttempt) -> bool:
        return attempt["id"] not in base or moves_of(attempt) != moves_of(base[attempt["id"]])

    merged = deepcopy(stored) | {"attempts": []}
    if unsaved["puzzle"]:
        merge_details(merged, unsaved["puzzle"])
        merged["attempts"] = deepcopy(unsaved["puzzle"]["attempts"])
    if unsaved["base"] and unsaved["base"]["undid"]:  # This also stood in for unreadable attempts.
        merged["undid"] = stored["undid"]
    if unsaved["lackedDatabase"]:
        for attempt in filter(has_new_moves, filter(is_tried, merged["attempts"])):
            # Only the database knew of its hints and its other attempts when these moves were made.
            _add_help(attempt, undid=is_retry(stored, attempt), hinted=stored["hinted"])
    by_id = {attempt["id"]: attempt for attempt in merged["attempts"]}
    for attempt in stored["attempts"]:
        if has_new_moves(attempt):
            merge_attempt(merged, attempt)
        elif own := by_id.get(attempt["id"]):  # Otherwise this tab deleted it.
            _merge_notes(merged, own, attempt)
            if unsaved["lackedDatabase"] or not own["outcome"]["finished"]:
                _add_help(own, undid=attempt["outcome"]["undid"], hinted=attempt["outcome"]["hinted"])
    places = {attempt["id"]: place for place, attempt in enumerate(stored["attempts"])}
    merged["attempts"].sort(key=lambda attempt: places.get(attempt["id"], len(places)))  # New ones go last.
    return merged if merged["attempts"] else None


def _add_help(attempt: SavedAttempt, *, undid: bool, hinted: bool) -> None:
    """Mark an attempt as played with an undo or with hints, in both its outcome and its link."""
    outcome, record = attempt["outcome"], read_link(attempt["link"])
    outcome["undid"] |= undid
    outcome["hinted"] |= hinted
    flagged = record.attempt._replace(undid=outcome["undid"], hinted=outcome["hinted"])
    attempt["link"] = write_link(record._replace(attempt=flagged))


def _other_version(puzzle: SavedPuzzle, new: SavedAttempt) -> SavedAttempt | None:
    """Find an attempt by its id. Friends' games and version 1's results are also found by their moves."""
    for old in puzzle["attempts"]:
        if old["id"] == new["id"]:
            return old
    for old in puzzle["attempts"]:
        is_result = new["id"].startswith(_RESULT_ID) and not is_hidden(old)
        if (is_result or old["owner"] == new["owner"] == "sender") and _has_same_ending(old, new):
            return old
    return None


def _has_same_ending(one: SavedAttempt, other: SavedAttempt) -> bool:
    """Return whether two attempts have the same moves, and the first can't be played any further."""
    return (one["outcome"]["finished"] or one["owner"] == "sender") and moves_of(one) == moves_of(other)


def _leads_to(earlier: SavedAttempt, later: SavedAttempt) -> bool:
    """Return whether `later` continues `earlier`. Help is never forgotten, so it can't have had less."""
    start = moves_of(earlier)
    return moves_of(later)[: len(start)] == start and help_level(earlier) <= help_level(later)


def _keep_best_record(old: SavedAttempt, new: SavedAttempt) -> None:
    """Of two records of the same moves, prefer the player's own, then less help, then a friend's name.

    Less help is the truth because version 1 also noted help that was taken after a game had ended.
    """
    is_better = new["owner"] == "player" and (old["owner"] != "player" or help_level(new) < help_level(old))
    adds_name = old["owner"] == new["owner"] == "sender" and decoded(new).name and not decoded(old).name
    if is_better or adds_name:
        old |= {"owner": new["owner"], "link": new["link"], "outcome": new["outcome"].copy()}


def _merge_notes(puzzle: SavedPuzzle, old: SavedAttempt, new: SavedAttempt) -> None:
    """Take what only `new` knows. Of two starting dates for a daily, the one nearer its own date stands."""
    day = date.fromisoformat(puzzle["day"]) if "day" in puzzle else None
    if "begun" in new and ("begun" not in old or (day and lateness(new, day) < lateness(old, day))):
        old["begun"] = new["begun"]
    if "goals" in new:
        old.setdefault("goals", new["goals"])
    if "source" in new:
        old.setdefault("source", new["source"])
