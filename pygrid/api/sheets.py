"""What each sheet shows."""

from collections.abc import Awaitable, Callable
from datetime import date
from typing import NotRequired, TypedDict, get_args

from pygrid.board import COLORS, MAX_SIDE, SHAPES, SYMBOLS
from pygrid.errors import StorageError
from pygrid.formats.dates import read_date
from pygrid.games import GAMES
from pygrid.page import (
    blocks,
    choosing,
    dailies,
    deleting,
    friends,
    games,
    maps,
    menu,
    names,
    sharing,
    statistics,
)
from pygrid.page.blocks import Command, Sheet, SheetName
from pygrid.page.context import Context
from pygrid.page.guide import GuideStep, blank_view, first_frame, guide_steps
from pygrid.page.phrases import phrases
from pygrid.page.scene import crop_above
from pygrid.page.view import Frame, View
from pygrid.page.workshop_phrases import workshop_phrases
from pygrid.session.messages import TabState
from pygrid.session.preferences import DEFAULT_SETTINGS, Settings, backed_up_names
from pygrid.words import Catalog, _, as_sentence, language

__all__ = ["boot_data", "show"]

# The others are the same for everyone, so the page has them from the start.
_SHEETS: dict[SheetName, Callable[[Context], Awaitable[Sheet]]] = {
    "play": choosing.play,
    "today": dailies.today,
    "calendar": dailies.calendar,
    "maps": maps.all_maps,
    "map": maps.one_map,
    "free": choosing.free_play,
    "friends": friends.table,
    "unfinished": games.unfinished,
    "finished": games.finished,
    "delete": deleting.question,
    "menu": menu.menu,
    "statistics": statistics.statistics,
    "help": menu.help_sheet,
    "share": sharing.share,
    "send": sharing.send_result,
}


class GameOptions(TypedDict):
    title: str
    hasShapes: bool
    hasNext: bool
    cropAbove: int
    variants: dict[str, dict[str, str]]  # by option: each choice's name and label


class BootData(TypedDict):
    """What the page needs before Python is up. The build writes it into the page."""

    language: str
    catalog: NotRequired[Catalog]  # the build adds it, for the page to give back to Python
    first: Frame
    blankView: View  # for a frame that was kept in another language
    guide: list[GuideStep]
    sheets: dict[str, Sheet]  # until Python gives its own, if it does
    fixed: list[SheetName]  # those for which it doesn't
    shortcuts: dict[str, Command | None]
    phrases: dict[str, str]
    games: dict[str, GameOptions]  # in the order that links count them
    symbols: str
    colorNames: dict[str, str]
    shapeNames: dict[str, str]
    longestSide: int
    settings: Settings  # the defaults
    backedUp: list[str]  # the names of the preferences that a backup holds


async def show(
    sheet: SheetName, detail: str, tab: TabState | None, today: str, site: str = "", name: str = ""
) -> Sheet | None:
    if sheet not in _SHEETS:
        return None
    context = Context(tab, read_date(today), detail, site, name)
    try:
        return await _SHEETS[sheet](context)
    except StorageError as error:  # Figures from only a part of the player's games would be false.
        message = blocks.text(as_sentence(str(error)), "problem")
        return _without_storage(context).get(sheet) or blocks.sheet(_("Saved games"), "", message)


def _without_storage(context: Context) -> dict[SheetName, Sheet]:
    """Return the sheets that are of use even without the player's saved games."""
    return {
        "play": choosing.play_with(),
        "free": choosing.free_play_with(context, waiting=()),
        "menu": menu.menu_with(context, has_friends=False),
    }


def boot_data(languages: dict[str, str] | None = None) -> BootData:
    """`languages` has the name of each besides English, by its tag."""
    nobody, waiting = Context(None, date.min), blocks.text(_("One moment…"), "note")
    sheets = dict.fromkeys(get_args(SheetName), blocks.sheet("pygrid", "", waiting)) | {
        **_without_storage(nobody),
        "custom": choosing.custom(),
        "settings": menu.settings({"en": "English", **(languages or {})}),
        "help": menu.how_to_play(nobody),
    }
    return {
        "language": language(),
        "first": first_frame(),
        "blankView": blank_view(),
        "guide": guide_steps(),
        "sheets": sheets,
        "fixed": [name for name in get_args(SheetName) if name not in _SHEETS],
        "shortcuts": {key: command for key, (command, _label) in menu.shortcuts().items()},
        "phrases": phrases() | ({} if language() == "en" else workshop_phrases()),
        "games": {
            name: {
                "title": names.game_title(name),
                "hasShapes": rules.has_shapes,
                "hasNext": not rules.aims_to_clear,
                "cropAbove": crop_above(rules),
                "variants": names.offered_variants(name),
            }
            for name, rules in GAMES.items()
        },
        "symbols": SYMBOLS,
        "colorNames": COLORS,
        "shapeNames": SHAPES,
        "longestSide": MAX_SIDE,
        "settings": DEFAULT_SETTINGS,
        "backedUp": backed_up_names(),
    }
