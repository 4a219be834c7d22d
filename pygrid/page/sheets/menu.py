"""The Menu sheet."""

from pygrid.page import blocks
from pygrid.page.blocks import Button, Command, Sheet, box, icon, show
from pygrid.page.sheets import Context, register_sheet
from pygrid.session import friends
from pygrid.session.schema import is_at_its_end
from pygrid.words import _


@register_sheet("menu")
async def menu(context: Context) -> Sheet:
    puzzle = await context.saved_puzzle()
    return menu_with(context, has_friends=bool(puzzle and friends.table(puzzle)))


def menu_with(context: Context, *, has_friends: bool) -> Sheet:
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
