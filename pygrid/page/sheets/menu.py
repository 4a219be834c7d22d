"""The menus of the game screen and of Home."""

from pygrid.page import blocks
from pygrid.page.blocks import Button, Command, Sheet, box, icon, show
from pygrid.page.game.rated import switch_button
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
    """Return the game screen's menu, without the items that don't apply to the open game."""
    attempt, puzzle = context.tab and context.tab["attempt"], context.puzzle
    can_ask = not (attempt and is_at_its_end(attempt)) and (not puzzle or puzzle.rules.goal == "clear")
    clearable = _item(
        _("Still clearable?"), _("Ask the coach if you can still win"), "tick", {"do": "clearable"}
    )
    solution = _item(
        _("Show solution"),
        _("Watch the computer coach play. It counts as a hint"),
        "play",
        {"do": "solution"},
    )
    ranking = _item(_("Friends"), _("How they did on this puzzle"), "people", show("friends"))
    switch = switch_button(context.mode) if context.mode and context.mode.is_rated else None
    return _menu(
        switch and switch | {"style": "card", "art": icon("rising")},
        clearable if can_ask else None,
        solution | {"name": _("Show solution")},
        ranking if has_friends else None,
    )


def home_menu_sheet() -> Sheet:
    """Return the menu of Home."""
    return _menu(
        _item(_("Unfinished games"), _("Go on with a game, or paste a link"), "arrow", show("unfinished"))
    )


def _menu(*first_items: Button | None) -> Sheet:
    """Return a menu of these items, followed by those that every screen has."""
    items = box(
        "cards stacked",
        *first_items,
        _item(_("How to play"), _("The rules of each game"), "question", show("help")),
        _item(_("Statistics"), _("Your results, and backups"), "chart", show("statistics")),
        _item(_("Settings"), _("Language, colours and sound"), "sliders", show("settings")),
        _item(_("Workshop"), _("Make your own puzzle"), "pencil", {"do": "workshop"}),
    )
    return blocks.sheet(_("Menu"), "", items)


def _item(label: str, detail: str, symbol: str, command: Command) -> Button:
    return blocks.card(label, detail, command) | {"art": icon(symbol)}
