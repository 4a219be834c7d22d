"""The How to play sheet, and the keyboard shortcuts that it lists."""

from pygrid.games import GAMES
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Rules, variants_in_force
from pygrid.games.samegame import SameGame
from pygrid.page import blocks, names
from pygrid.page.blocks import Box, Command, Sheet, box, icon, section, show, text, tiles
from pygrid.page.sheets import Context, register_sheet
from pygrid.words import _, sentences


def shortcuts() -> dict[str, tuple[Command | None, str]]:
    """By key: its command, unless the board has its own use for it, and how the help lists it."""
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
async def help_sheet(context: Context) -> Sheet:
    return how_to_play(context)


def how_to_play(context: Context) -> Sheet:
    """The game on the board comes first, with the rules that it is played by."""
    rules = context.puzzle.rules if context.puzzle else GAMES["samegame"]
    games = map(_rules_of, (rules, GAMES["samegame" if rules.has_shapes else "blockparty"]))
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


def _rules_of(rules: Rules) -> Box:
    said, example = [_(variant.rule) for variant in variants_in_force(rules)], None
    if isinstance(rules, SameGame):
        gaps, *scoring = said
        paragraphs = [(_("Pop a group of two or more touching tiles of one colour."), gaps), (*scoring,)]
        example = tiles("BRGG YRRB"), tiles("BG.. YGB." if rules.shifter else "B.G. YGB.")
    elif isinstance(rules, BlockParty):
        waves = _(
            "Chains go and the tiles above fall, which can set off another wave."
            " A tile scores 10 in the first wave, 20 in the second, and so on."
        )
        aim = _("Clear the board within its swaps for 1,000 more.")
        if rules.refill:
            aim = _("New tiles keep falling in, and the next row is shown: score all you can.")
        paragraphs = [(*said, _("Tap both tiles, or drag one onto the other.")), (waves, aim)]
        if rules.chain == 4 and not rules.neighbors_only:
            example = tiles("RBGR RRYG", "OTST SODO"), tiles("RRGB RRYG", "OTST SODO")
    else:
        paragraphs = [(rules.lesson, *said)]
    return section(
        names.game_title(rules.name),
        example and box("example", example[0], icon("arrow"), example[1]),
        *(text(sentences(*paragraph)) for paragraph in paragraphs),
    )
