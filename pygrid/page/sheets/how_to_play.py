"""The How to play sheet, and the keyboard shortcuts that it lists."""

from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.games.rules import Rules
from pygrid.page import blocks
from pygrid.page.blocks import Box, Command, Sheet, box, icon, section, show, text, tiles
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.words import _


def shortcuts() -> dict[str, tuple[Command | None, str]]:
    """Return the command and the label of each single-key shortcut.

    The command is None for a key that the board handles itself.
    """
    return {
        "u": ({"do": "undo"}, _("Undo")),
        "y": ({"do": "redo"}, _("Redo")),
        "h": ({"do": "hint"}, _("Hint")),
        "c": ({"do": "clearable"}, _("Still clearable?")),
        "n": ({"do": "new"}, _("New game")),
        "r": ({"do": "restart"}, _("Restart")),
        "s": (show("share"), _("Share")),
        "g": (show("play"), _("Choose a game")),
        "+": (None, _("Zoom in on a large board")),
        "-": (None, _("Zoom out")),
        "?": (show("help"), _("This help")),
    }


@register_sheet("help")
async def help_sheet(context: SheetContext) -> Sheet:
    return how_to_play(context)


def how_to_play(context: SheetContext) -> Sheet:
    """Return the How to play sheet. The open game comes first, with the rules that it is being played by."""
    rules = context.puzzle.rules if context.puzzle else GAMES["samegame"]
    games = map(_rules_section, (rules, GAMES[help_for(rules).also_explains]))
    coach = _(
        "Every board has three stars to earn. Par is what the coach scores on it,"
        " so beating par is a feat. Hints and undo are free."
    )
    keys = [
        ("← ↑ ↓ →", _("Move over the board")),
        (_("Enter"), _("Pop, pick or swap (or Space)")),
        (_("Esc"), _("Put a picked tile down")),
        (_("Ctrl+Z"), _("Undo")),
        (_("Ctrl+Y"), _("Redo")),
    ]
    single = [(key.upper(), label) for key, (_command, label) in shortcuts().items()]
    return blocks.sheet(
        _("How to play"),
        "help",
        *games,
        section(_("The coach"), text(coach)),
        section(
            _("Keys"), {"kind": "table", "rows": keys}, box("single-keys", {"kind": "table", "rows": single})
        ),
    )


def _rules_section(rules: Rules) -> Box:
    """Return the section that explains one game under these rules, with an example move if one fits."""
    explained, picture = help_for(rules), None
    if example := explained.example():
        before, after = tiles(example.before, example.shapes), tiles(example.after, example.shapes)
        picture = box("example", before, icon("arrow"), after)
    return section(explained.title(), picture, *map(text, explained.paragraphs()))
