"""Looking after the player's games: saving what was refused, backups, migration, and Safari's warnings."""

from contextlib import suppress
from typing import TypedDict

from pygrid.api.files import content_of
from pygrid.errors import StorageError
from pygrid.formats.dates import read_date
from pygrid.page import importing, storage_warning
from pygrid.page.importing import ImportPreview, ImportReport
from pygrid.page.storage_warning import Device, Notice
from pygrid.session import backup, index, migrate_v1
from pygrid.session.jobs import Report
from pygrid.session.messages import MigratedBatch, TabState
from pygrid.session.transaction import Transaction, transact
from pygrid.words import ngettext

__all__ = [
    "export_backup",
    "import_backup",
    "migrate",
    "preview_import",
    "save_unsaved",
    "should_persist",
    "warning",
]

_RESULTS_WORTH_KEEPING = 3


class ExportedBackup(TypedDict):
    text: str
    warning: str  # says what the backup lacks, if it lacks anything


async def save_unsaved() -> None:
    """Try again to save the changes that wait in memory. The page calls this until none are left."""
    with suppress(StorageError):
        await transact(Transaction.load_unsaved)


async def export_backup(preferences: dict[str, object]) -> ExportedBackup:
    text, unreadable = await backup.export(preferences)
    warning = ngettext(
        "{count} damaged puzzle couldn't be read, so the backup is without its games.",
        "{count} damaged puzzles couldn't be read, so the backup is without their games.",
        unreadable,
    )
    return {"text": text, "warning": warning if unreadable else ""}


async def preview_import(data: str, preferences: dict[str, object]) -> ImportPreview:
    contents = await backup.read(content_of(data))
    return importing.preview(await backup.preview(contents, preferences), preferences, contents.preferences)


async def import_backup(data: str, preferences: dict[str, object], tab: TabState | None) -> ImportReport:
    changes = await backup.restore(await backup.read(content_of(data)), preferences)
    return importing.report(changes, tab)


async def migrate(texts: dict[str, str], address: str, report: Report[MigratedBatch]) -> None:
    await migrate_v1.migrate(texts, address, report)


async def should_persist(asked_at: int) -> int | None:
    """Return the number of results if it is time to ask the browser to keep the site's storage for good.

    Safari and Chromium decide by how much a site has been used, so ask again whenever the number has doubled.
    """
    with suppress(StorageError):
        [results] = await index.count("result/")
        if results >= max(_RESULTS_WORTH_KEEPING, 2 * asked_at):
            return results
    return None


async def warning(device: Device, answered: list[str], today: str) -> Notice | None:
    with suppress(StorageError):
        return await storage_warning.notice(device, answered, read_date(today))
    return None
