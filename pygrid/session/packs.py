"""The packs that the player has opened. A pack's progress is worked out from the games of its puzzles."""

from typing import TypedDict, cast

from pygrid.errors import MalformedError
from pygrid.formats.json_types import matches_type
from pygrid.formats.link import read_link_or_pack, write_pack
from pygrid.games.record import Pack
from pygrid.session import store
from pygrid.session.schema import fingerprint, key_of, stars_on
from pygrid.session.store import PACKS
from pygrid.session.transaction import Transaction
from pygrid.words import _


class SavedPack(TypedDict):
    key: str  # also used in place of a mode's key, to ask for the pack's map or one of its puzzles
    link: str
    title: str
    puzzles: list[str]  # their keys


def saved_pack(pack: Pack) -> SavedPack:
    """Return the form in which a pack is stored."""
    link = write_pack(pack)
    return {
        "key": PACKS + fingerprint(link),
        "link": link,
        "title": pack.title,
        "puzzles": [*map(key_of, pack.puzzles)],
    }


async def all_packs(prefix: str = PACKS) -> list[SavedPack]:
    values = await store.values_under(prefix)
    return [cast("SavedPack", value) for value in values.values() if matches_type(value, SavedPack)]


async def pack_named(key: str) -> SavedPack:
    for pack in await all_packs(key):
        return pack
    raise MalformedError(_("that pack has been deleted: open its link again"))


async def delete(transaction: Transaction, key: str) -> None:
    """Delete a pack. The games of its puzzles stay."""
    for pack in await all_packs(key):
        transaction.put(pack["key"], None)
        await transaction.load(pack["puzzles"])
        for puzzle_key in pack["puzzles"]:
            puzzle = await transaction.puzzle(puzzle_key)
            if puzzle and "pack" in puzzle and puzzle["pack"]["key"] == pack["key"]:
                del puzzle["pack"]


def contents(pack: SavedPack) -> Pack:
    """Decode a stored pack's title and puzzles."""
    if not isinstance(found := read_link_or_pack(pack["link"]), Pack):
        raise MalformedError(_("that pack is damaged: open its link again"))
    return found


async def stars_in(transaction: Transaction, pack: SavedPack) -> dict[int, int]:
    """Return the stars of each puzzle that has earned any, by its number in the pack."""
    await transaction.load(pack["puzzles"])
    stars = {}
    for number, key in enumerate(pack["puzzles"], 1):
        if (puzzle := await transaction.puzzle(key)) and (earned := stars_on(puzzle)):
            stars[number] = earned
    return stars
