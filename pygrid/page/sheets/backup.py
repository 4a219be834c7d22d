"""Exporting and importing a backup. An import first shows what it would change, and then what it changed."""

from typing import TypedDict

from pygrid.formats.backup import MAX_BACKUP
from pygrid.formats.titles import escape_controls
from pygrid.page import blocks
from pygrid.page.blocks import Sheet, Text, box, text
from pygrid.page.operations import decode_file, operation
from pygrid.session import backup
from pygrid.session.backup import Changes
from pygrid.session.messages import Action, TabState
from pygrid.session.preferences import Preferences, name_in
from pygrid.session.schema import is_in_progress, is_tried
from pygrid.words import _, ngettext, sentences


class ExportedBackup(TypedDict):
    text: str
    warning: str  # says what the backup lacks, if it lacks anything


class ImportPreview(TypedDict):
    sheet: Sheet
    accept: str  # the label of the button that imports, or "" if there is nothing to import
    decline: str


class ImportReport(TypedDict):
    sheet: Sheet
    preferences: dict[str, object]  # for the page to store
    action: Action  # brings the board up to date


@operation("storage.export_backup")
async def export_backup(preferences: dict[str, object]) -> ExportedBackup:
    """Return the text of a backup, with a warning if an import couldn't bring everything back."""
    text, unreadable = await backup.export(preferences)
    damage = ngettext(
        "{count} damaged puzzle couldn't be read, so the backup is without its games.",
        "{count} damaged puzzles couldn't be read, so the backup is without their games.",
        unreadable,
    )
    size = _("This backup is over {size} MB, which is too large to import.", size=MAX_BACKUP // 10**6)
    is_too_large = len(text.encode()) > MAX_BACKUP
    return {"text": text, "warning": sentences(damage if unreadable else "", size if is_too_large else "")}


@operation("storage.preview_import")
async def preview_import(data: str, preferences: dict[str, object]) -> ImportPreview:
    """Return what importing a backup would change, without changing anything."""
    contents = await backup.read(decode_file(data))
    return _preview_of(await backup.preview(contents, preferences), preferences, contents.preferences)


@operation("storage.import_backup")
async def import_backup(data: str, preferences: dict[str, object], tab: TabState | None) -> ImportReport:
    """Import a backup, and return a report of what changed."""
    changes = await backup.restore(await backup.read(decode_file(data)), preferences)
    return _report_of(changes, tab)


def _preview_of(
    changes: Changes, own_preferences: Preferences, backup_preferences: Preferences
) -> ImportPreview:
    """Return the sheet that lists an import's changes and asks whether to go ahead."""
    if changes.is_empty:
        return {"sheet": _nothing_to_import_sheet(), "accept": "", "decline": _("OK")}
    sheet = blocks.sheet(
        _("Import this backup?"),
        "",
        text(
            _owner_text(
                escape_controls(name_in(backup_preferences)),
                escape_controls(name_in(own_preferences)),
                changes,
            )
        ),
        *_change_lists(changes, _("It adds"), _("It updates")),
        text(
            _("Its games will count as yours, with their stars and streak. An import can't be undone."),
            "note",
        )
        if changes.added or changes.updated or changes.runs
        else None,
    )
    return {"sheet": sheet, "accept": _("Yes, import"), "decline": _("Cancel")}


def _report_of(changes: Changes, tab: TabState | None) -> ImportReport:
    """Return the sheet that lists what an import changed, and the action for the tab to take next.

    If the backup has a game in progress and the tab has none, the tab resumes that game.
    """
    sheet = blocks.sheet(_("Backup imported"), "", *_change_lists(changes, _("Added"), _("Updated")))
    action: Action = {"do": "refresh"}
    if (game := changes.latest_in_progress) and not (tab and is_in_progress(tab["attempt"])):
        action = {"do": "resume", "game": game.id}
    return {
        "sheet": _nothing_to_import_sheet() if changes.is_empty else sheet,
        "preferences": changes.preferences.changes,
        "action": action,
    }


def _nothing_to_import_sheet() -> Sheet:
    return blocks.sheet(_("Nothing to import"), "", text(_("You already have everything in this backup.")))


def _owner_text(their_name: str, own_name: str, changes: Changes) -> str:
    """Say whose backup this is, and what happens to the player's name."""
    if not their_name:
        return _("This backup has no name in it.")
    if not own_name and not name_in(changes.preferences.changes):  # The player chose to have no name.
        return _("This backup belongs to {name}.", name=their_name)
    if not own_name:
        return _("This backup belongs to {name}. Links that you send will carry that name.", name=their_name)
    if their_name == own_name:
        return _("This backup has your name, {name}.", name=their_name)
    return _("This backup belongs to {name}. Your name here stays {own}.", name=their_name, own=own_name)


def _change_lists(changes: Changes, added_heading: str, updated_heading: str) -> list[blocks.Box]:
    """Return a section for what an import adds and a section for what it updates, unless they are empty."""
    count = len(changes.updated)
    updated = ngettext("{count} game that is already here", "{count} games that are already here", count)
    lists = {added_heading: _additions(changes), updated_heading: [text(updated)] if count else []}
    return [blocks.section(heading, box("bullets", *lines)) for heading, lines in lists.items() if lines]


def _additions(changes: Changes) -> list[Text]:
    """Return a line for each kind of thing that an import adds."""
    games = [game.attempt for game in changes.added if game.attempt["outcome"]["moves"]]
    finished = sum(is_tried(game) and game["outcome"]["finished"] for game in games)
    unfinished, friends = sum(map(is_in_progress, games)), sum(game["owner"] == "sender" for game in games)
    unplayed, preferences = len(changes.added) - len(games), changes.preferences.changes
    lines = (
        finished and ngettext("{count} finished game", "{count} finished games", finished),
        unfinished and ngettext("{count} game in progress", "{count} games in progress", unfinished),
        friends and ngettext("{count} game from a friend", "{count} games from friends", friends),
        unplayed
        and ngettext("{count} board with no moves yet", "{count} boards with no moves yet", unplayed),
        changes.runs and ngettext("{count} run of Rush", "{count} runs of Rush", changes.runs),
        changes.packs and ngettext("{count} pack of puzzles", "{count} packs of puzzles", changes.packs),
        any(name == "settings" or name.startswith("custom:") for name in preferences)
        and _("Settings that you haven't chosen here"),
        preferences.keys() & {"draft", "draftTitle"}
        and _("A Workshop draft. If you have one here, Undo brings it back."),
        "pack" in preferences and _("An unfinished pack in the Workshop"),
    )
    return [text(line) for line in lines if isinstance(line, str)]
