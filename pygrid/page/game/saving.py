"""Operations that protect saved games: retrying a failed save, migration, and persistent storage."""

from contextlib import suppress

from pygrid.errors import StorageError
from pygrid.page.operations import operation
from pygrid.session import index, migrate_v1
from pygrid.session.jobs import Report
from pygrid.session.messages import MigratedBatch
from pygrid.session.transaction import Transaction, transact

_MIN_RESULTS_TO_PERSIST = 3


@operation("storage.save_unsaved")
async def save_unsaved() -> None:
    """Try again to save the changes that wait in memory. The page calls this until none are left."""
    with suppress(StorageError):
        await transact(Transaction.load_unsaved)


@operation("storage.migrate")
async def migrate(texts: dict[str, str], address: str, report: Report[MigratedBatch]) -> None:
    """Convert version 1's saves from `localStorage` into rows of the database, and report each batch."""
    await migrate_v1.migrate(texts, address, report)


@operation("storage.should_persist")
async def should_persist(asked_at: int) -> int | None:
    """Return the number of results if it is time to ask the browser to keep the site's storage for good.

    Safari and Chromium decide by how much a site has been used, so ask again whenever the number has doubled.
    """
    with suppress(StorageError):
        [results] = await index.count("result/")
        if results >= max(_MIN_RESULTS_TO_PERSIST, 2 * asked_at):
            return results
    return None
