"""The Menu sheet."""

from pygrid.page import blocks
from pygrid.page.blocks import Button, Command, Sheet, box, icon, show
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session import friends
from pygrid.session.schema import is_at_its_end
from pygrid.words import _


@register_sheet("menu")
async def menu_sheet(context: SheetContext) -> Sheet:
    """Return the menu, after looking up whether friends have sent games of the open puzzle."""
    puzzle = await context.saved_puzzle()
    return menu_sheet_with(context, has_friends=bool(puzzle and friends.table(puzzle)))


def menu_sheet_with(context: SheetContext, *, has_friends: bool) -> Sheet:
    """Return the menu, without the items that don't apply to the open game."""

    def item(label: str, detail: str, symbol: str, command: Command) -> Button:
        return blocks.card(label, detail, command) | {"art": icon(symbol)}

    attempt, puzzle = context.tab and context.tab["attempt"], context.puzzle
    can_ask = not (attempt and is_at_its_end(attempt)) and (not puzzle or puzzle.rules.goal == "clear")
    clearable = item(
        _("Still clearable?"), _("Ask the coach if you can still win"), "tick", {"do": "clearable"}
    )
    items = box(
        "cards stacked",
        clearable if can_ask else None,
        item(_("Show solution"), _("Watch the coach play. It counts as a hint"), "play", {"do": "solution"})
        | {"name": _("Show solution")},
        item(_("Friends"), _("Their games of this puzzle"), "people", show("friends"))
        if has_friends
        else None,
        item(_("Statistics"), _("Your games, bests and backup"), "chart", show("statistics")),
        item(_("Settings"), _("Language, theme, speed and sound"), "sliders", show("settings")),
        item(_("Workshop"), _("Make a puzzle, or study the contests"), "pencil", {"do": "workshop"}),
        item(_("How to play"), _("Rules and keys"), "question", show("help")),
    )
    return blocks.sheet(_("Menu"), "", items)
