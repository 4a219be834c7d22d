"""The operation that builds whichever sheet the page asks for."""

# Importing a module registers its sheets.
import pygrid.page.rush.cards
import pygrid.page.sheets.calendar
import pygrid.page.sheets.delete
import pygrid.page.sheets.friends
import pygrid.page.sheets.game_lists
import pygrid.page.sheets.how_to_play
import pygrid.page.sheets.levels
import pygrid.page.sheets.share
import pygrid.page.sheets.statistics  # noqa: F401
from pygrid.errors import StorageError
from pygrid.formats.dates import read_date
from pygrid.page import blocks
from pygrid.page.blocks import Sheet, SheetName
from pygrid.page.operations import operation
from pygrid.page.sheets import SHEETS, SheetContext
from pygrid.page.sheets.free_play import free_play_sheet_with
from pygrid.page.sheets.menu import menu_sheet_with
from pygrid.session.messages import TabState
from pygrid.words import _, as_sentence


@operation("sheets.show")
async def show_sheet(
    sheet: SheetName,
    detail: str,
    tab: TabState | None,
    today: str,
    site: str = "",
    name: str = "",
    first_weekday: int = 0,
) -> Sheet | None:
    """Build the sheet with this name. Return None for a fixed sheet, which the page has in its boot data."""
    if sheet not in SHEETS:
        return None
    context = SheetContext(tab, read_date(today), detail, site, name, first_weekday)
    try:
        return await SHEETS[sheet](context)
    except StorageError as error:  # Figures based on only some of the player's games would be wrong.
        message = blocks.text(as_sentence(str(error)), "problem")
        return sheets_without_storage(context).get(sheet) or blocks.sheet(_("Saved games"), "", message)


def sheets_without_storage(context: SheetContext) -> dict[SheetName, Sheet]:
    """Return the sheets that are useful even without the player's saved games."""
    return {
        "free": free_play_sheet_with(context, in_progress=()),
        "menu": menu_sheet_with(context, has_friends=False),
    }
