"""The player's progress through a game's levels or through a pack. Both are shown as a map."""

from collections.abc import Mapping
from typing import NamedTuple

from pygrid.deal.levels import Chapter, chapters, level_count
from pygrid.modes import Levels, Mode, all_modes, mode_named
from pygrid.session import index, packs, store
from pygrid.session.index_rows import LevelRow
from pygrid.session.packs import SavedPack
from pygrid.session.schema import PackPlace, SavedPuzzle
from pygrid.session.store import PACKS
from pygrid.session.transaction import Transaction
from pygrid.stars import MOST_STARS

_MAX_LEVELS = 1000


class LevelMap(NamedTuple):
    """Numbered puzzles in chapters, with the stars that the player has earned on each."""

    key: str  # the key of its mode or of its pack
    title: str  # only a pack has a title
    chapters: tuple[Chapter, ...]
    stars: Mapping[int, int]  # by puzzle number, without the puzzles that have no star

    @property
    def is_pack(self) -> bool:
        return self.key.startswith(PACKS)

    @property
    def game(self) -> str:
        """The game whose levels these are. A pack has none."""
        return mode_named(self.key).game

    @property
    def length(self) -> int:
        return self.chapters[-1].numbers[-1]

    @property
    def earned(self) -> int:
        return sum(self.stars.values())

    @property
    def max_stars(self) -> int:
        return MOST_STARS * self.length

    @property
    def next_number(self) -> int | None:
        """The number of the puzzle to play next, or None if every puzzle has a star.

        It is the puzzle after the last one with a star. At the end of the map, it is the first without a
        star.
        """
        after = range(max(self.stars, default=0) + 1, self.length + 1)
        return next((number for number in (*after, *range(1, self.length)) if number not in self.stars), None)


async def level_maps() -> list[LevelMap]:
    """Return the map of each game's levels."""
    [rows] = await index.look_up(store.key_range("level/", _MAX_LEVELS))
    levels: list[LevelRow] = [level for level in index.values(rows) if level["stars"]]

    def stars_in(game: str) -> dict[int, int]:
        return {level["number"]: level["stars"] for level in levels if level["game"] == game}

    return [level_map(mode, stars_in(mode.game)) for mode in all_modes(Levels)]


def level_map(mode: Mode, stars: Mapping[int, int]) -> LevelMap:
    """Return the map of a game's levels, with these stars by level number."""
    return LevelMap(mode.key, "", chapters(mode.game), stars)


async def pack_map(pack: SavedPack) -> LevelMap:
    """Return the map of a pack, which has a single chapter."""
    whole = Chapter("", "", range(1, len(pack["puzzles"]) + 1))
    return LevelMap(pack["key"], pack["title"], (whole,), await packs.stars_in(Transaction(), pack))


async def map_named(key: str) -> LevelMap:
    """Return the map of a pack or a mode by its key. An unknown mode gives the first map of levels."""
    if key.startswith(PACKS):
        return await pack_map(await packs.pack_named(key))
    maps = await level_maps()
    return next((each for each in maps if each.key == key), maps[0])


def place_of(puzzle: SavedPuzzle) -> PackPlace | None:
    """Return where a puzzle is on its map, if it has one. A level opened from a pack is on the pack's map."""
    if "pack" in puzzle or "level" not in puzzle:
        return puzzle.get("pack")
    return {
        "key": puzzle["mode"],
        "number": puzzle["level"],
        "length": level_count(mode_named(puzzle["mode"]).game),
    }
