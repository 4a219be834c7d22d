"""The How to play sheet, and the keyboard shortcuts that it lists."""

from pygrid.board import Board, Cell
from pygrid.games import GAMES
from pygrid.games.events import waves_in
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.games.rules import Rules
from pygrid.modes import Spinoff, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Box, Command, Fold, Sheet, Text, box, icon, section, show, text, tiles
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.play import Game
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
        "g": ({"do": "home"}, _("Home")),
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
    games = [*GAMES.values(), *(mode.usual_rules for mode in all_modes(Spinoff))]
    others = (_rules_fold(other) for other in games if help_for(other).title() != help_for(rules).title())
    coach = _(
        "Every board has three stars to earn, and the bar above it shows what each needs."
        " Hints and Undo cost no points. After a game, Review shows where you could have done better."
    )
    keys = [
        ("← ↑ ↓ →", _("Move over the board")),
        (_("Enter"), _("Pop, pick or swap (or Space)")),
        (_("Esc"), _("Cancel a selection")),
        (_("Ctrl+Z"), _("Undo")),
        (_("Ctrl+Y"), _("Redo")),
    ]
    single = [(key.upper(), label) for key, (_command, label) in shortcuts().items()]
    return blocks.sheet(
        _("How to play"),
        "help",
        section(help_for(rules).title(), *_explanation(rules)),
        section(_("Stars and hints"), text(coach)),
        *others,
        blocks.fold(
            _("Keyboard"),
            {"kind": "table", "rows": keys},
            box("single-keys", {"kind": "table", "rows": single}),
        ),
    )


def _rules_fold(rules: Rules) -> Fold:
    return blocks.fold(help_for(rules).title(), box("section", *_explanation(rules)))


def _explanation(rules: Rules) -> list[Block | None]:
    """Return the blocks that explain one game under these rules, with an example move if one fits."""
    explained, picture = help_for(rules), None
    if example := explained.example():
        before, after = tiles(example.before, example.shapes), tiles(example.after, example.shapes)
        picture = box("example", before, icon("arrow"), after)
    return [picture, *map(text, explained.paragraphs()), _scoring_picture(rules)]


def _scoring_picture(rules: Rules) -> Box | None:
    """Return pictures of three groups with their points, if a group's points depend on its size alone."""
    if rules.moves_are_swaps:
        return None

    def group(rows: str) -> Text:
        board = Board.from_rows(rows.split())
        [wave] = waves_in(Game(Puzzle(rules, board), [Cell(1, 1)]).events)
        return text(names.points(sum(wave.points))) | {"art": tiles(rows)}

    return box("example scoring", *map(group, ("R. RR", "GG. GGG", "BBBBB BBBBB")))
