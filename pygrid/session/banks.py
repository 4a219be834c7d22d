"""Gets a game's bank of puzzles. The page fetches it when it is first needed, and storage keeps it."""

from contextlib import suppress

from pygrid.deal.bank import Bank
from pygrid.errors import DealError, StorageError
from pygrid.session import store
from pygrid.session.store import CACHE, Row
from pygrid.words import _

_loaded: dict[str, Bank] = {}


async def load(game: str) -> Bank:
    """Return a game's bank. Raise DealError if it is neither in storage nor within reach on the network."""
    if game not in _loaded:
        _loaded[game] = Bank(game, await _stored_text(game) or await _fetched_text(game))
    return _loaded[game]


def _key(game: str) -> str:
    return f"{CACHE}bank/{game}"


async def _stored_text(game: str) -> str:
    with suppress(StorageError):
        text = (await store.values_under(_key(game))).get(_key(game))
        return text if isinstance(text, str) else ""
    return ""


async def _fetched_text(game: str) -> str:
    if not (text := await store.fetch_bank(game)):
        raise DealError(_("these puzzles need one download, which failed: go online and try again"))
    # If there is no room for the bank, it is fetched again on the next visit.
    await store.write([Row(key=_key(game), value=text)])
    return text
