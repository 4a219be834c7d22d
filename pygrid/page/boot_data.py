"""The data that the page needs before Python has started. The build writes it into index.html."""

from datetime import date
from itertools import product
from typing import NotRequired, TypedDict, get_args

from pygrid.board import MAX_SIDE, SYMBOLS, Board
from pygrid.games import GAMES, default_rules, rules_for
from pygrid.games.help import help_for
from pygrid.games.rules import MAX_MOVES
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Command, Sheet, SheetName
from pygrid.page.game.frame import Frame, View
from pygrid.page.game.guide import GuideStep, blank_view, first_frame, guide_steps
from pygrid.page.game.scene import Look, crop_above, look_of
from pygrid.page.home import blank_home
from pygrid.page.operations import operation
from pygrid.page.sheets import SHEETS, SheetContext
from pygrid.page.sheets.dispatch import sheets_without_storage
from pygrid.page.sheets.free_play import custom_sheet
from pygrid.page.sheets.how_to_play import how_to_play, shortcuts
from pygrid.page.sheets.menu import home_menu_sheet
from pygrid.page.sheets.settings import settings_sheet
from pygrid.session.preferences import DEFAULT_SETTINGS, Settings, backed_up_names
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import Catalog, _, language


class GameOptions(TypedDict):
    """What JavaScript needs to know about one game."""

    title: str
    hasShapes: bool
    hasSwaps: bool
    mostSwaps: int
    looks: list[tuple[list[int], Look]]  # A look applies to a link whose rules have numbers at these places.
    isEditable: bool  # the Workshop's editor offers it
    cropAbove: int
    variants: dict[str, dict[str, str]]  # as `names.offered_variants` returns them


class BootData(TypedDict):
    language: str
    catalog: NotRequired[Catalog]  # the translations, which the build adds and the page passes to Python
    first: Frame  # the guided first board
    blankView: View  # replaces the view of a frame that was cached in another language
    guide: list[GuideStep]
    home: list[Block]  # shown until Python has built Home, unless the page has cached it
    sheets: dict[str, Sheet]  # shown until Python has built the real sheet
    fixed: list[SheetName]  # the sheets that are complete as they are, which Python never builds again
    shortcuts: dict[str, Command | None]
    games: dict[str, GameOptions]  # in the order in which links number them
    symbols: str
    colorNames: dict[str, str]
    shapeNames: dict[str, str]
    longestSide: int
    settings: Settings  # the defaults
    backedUp: list[str]  # the names of the preferences that a backup holds


def _looks_in_links(game: str) -> list[tuple[list[int], Look]]:
    """Return each look that the game can have, with the places of the rules' numbers that turn it on.

    The page uses this to draw a link's board before Python has read the link. Simpler looks come first.
    """
    default, looks = GAMES[game].to_numbers(), list[tuple[list[int], Look]]()
    for variants in product(*help_for(GAMES[game]).options.values()):
        rules = rules_for(game, variants)
        places = [place for place, number in enumerate(rules.to_numbers()) if number and not default[place]]
        looks.append((places, look_of(rules, Board.from_rows(["R"]))))
    looks.sort(key=lambda entry: len(entry[0]))
    return [
        entry for index, entry in enumerate(looks) if all(entry[1] != look for _places, look in looks[:index])
    ]


@operation("sheets.boot_data")
def boot_data(languages: dict[str, str] | None = None) -> BootData:
    """Return everything that the page needs before Python has started, in the current language.

    `languages` maps the tag of each language other than English to that language's name.
    """
    no_game, placeholder = SheetContext(None, date.min), blocks.text(_("One moment…"), "note")
    sheets = dict.fromkeys(get_args(SheetName), blocks.sheet("pygrid", "", placeholder)) | {
        **sheets_without_storage(no_game),
        "custom": custom_sheet(),
        "homeMenu": home_menu_sheet(),
        "settings": settings_sheet({"en": "English", **(languages or {})}),
        "help": how_to_play(no_game),
    }
    return {
        "language": language(),
        "first": first_frame(),
        "blankView": blank_view(),
        "guide": guide_steps(),
        "home": blank_home(),
        "sheets": sheets,
        "fixed": [name for name in get_args(SheetName) if name not in SHEETS],
        "shortcuts": {key: command for key, (command, _label) in shortcuts().items()},
        "games": {
            name: {
                "title": names.game_title(name),
                "hasShapes": rules.has_shapes,
                "hasSwaps": rules.moves_are_swaps,
                "mostSwaps": MAX_MOVES,
                "looks": _looks_in_links(name),
                "isEditable": rules == default_rules(has_shapes=rules.has_shapes),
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
