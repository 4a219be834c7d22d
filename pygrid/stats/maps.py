"""A game's levels or a friend's pack, as one kind of map: numbered puzzles in chapters, with their stars."""

from collections.abc import Mapping
from typing import NamedTuple

from pygrid.deal.levels import Chapter, chapters, level_count
from pygrid.modes import Levels, all_modes
from pygrid.session import index, packs, store
from pygrid.session.index_rows import LevelRow
from pygrid.session.packs import SavedPack
from pygrid.session.schema import PackPlace, SavedPuzzle
from pygrid.session.store import PACKS
from pygrid.session.transaction import Transaction
from pygrid.stars import MOST_STARS

_MOST_LEVELS = 1000


class Map(NamedTuple):
    key: str  # of its mode, or of its pack
    title: str  # a pack's
    chapters: tuple[Chapter, ...]
    stars: Mapping[int, int]  # by number, for each puzzle that has earned any

    @property
    def is_pack(self) -> bool:
        return self.key.startswith(PACKS)

    @property
    def length(self) -> int:
        return self.chapters[-1].numbers[-1]

    @property
    def earned(self) -> int:
        return sum(self.stars.values())

    @property
    def most(self) -> int:
        return MOST_STARS * self.length

    @property
    def upcoming(self) -> int | None:
        """The first that has no star after the highest that has; else any left behind."""
        after = range(max(self.stars, default=0) + 1, self.length + 1)
        return next((number for number in (*after, *range(1, self.length)) if number not in self.stars), None)


async def level_maps() -> list[Map]:
    [rows] = await index.look_up(store.first("level/", _MOST_LEVELS))
    levels: list[LevelRow] = [level for level in index.values(rows) if level["stars"]]

    def stars_in(game: str) -> dict[int, int]:
        return {one["number"]: one["stars"] for one in levels if one["game"] == game}

    return [Map(mode.key, "", chapters(mode.game), stars_in(mode.game)) for mode in all_modes(Levels)]


async def pack_map(pack: SavedPack) -> Map:
    whole = Chapter("", "", range(1, len(pack["puzzles"]) + 1))
    return Map(pack["key"], pack["title"], (whole,), (await packs.stars_in(Transaction(), pack)))


async def map_named(key: str) -> Map:
    if key.startswith(PACKS):
        return await pack_map(await packs.pack_named(key))
    maps = await level_maps()
    return next((one for one in maps if one.key == key), maps[0])


def place_of(puzzle: SavedPuzzle) -> PackPlace | None:
    """Where a puzzle is on its map. A level that was opened from a pack is on the pack's."""
    if "pack" in puzzle or "level" not in puzzle:
        return puzzle.get("pack")
    return {
        "key": puzzle["mode"],
        "number": puzzle["level"],
        "length": level_count(puzzle["mode"].partition("/")[0]),
    }
