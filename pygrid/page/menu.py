"""The menu, and the sheets behind it that are the same for everyone."""

from pygrid.formats.titles import MAX_NAME
from pygrid.games import GAMES
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Rules, variants_in_force
from pygrid.games.samegame import SameGame
from pygrid.page import blocks, names
from pygrid.page.blocks import (
    Block,
    Box,
    Button,
    Command,
    Field,
    Sheet,
    box,
    icon,
    section,
    show,
    text,
    tiles,
)
from pygrid.page.context import Context
from pygrid.session import friends
from pygrid.session.schema import is_at_its_end
from pygrid.words import _, language, sentences


async def menu(context: Context) -> Sheet:
    puzzle = await context.saved_puzzle()
    return menu_with(context, has_friends=bool(puzzle and friends.table(puzzle)))


def menu_with(context: Context, *, has_friends: bool) -> Sheet:
    def item(label: str, detail: str, symbol: str, command: Command) -> Button:
        return blocks.card(label, detail, command) | {"art": icon(symbol)}

    attempt, puzzle = context.tab and context.tab["attempt"], context.puzzle
    can_ask = not (attempt and is_at_its_end(attempt)) and (not puzzle or puzzle.rules.aims_to_clear)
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


def name_field(placeholder: str) -> Field:
    too_long = _("A name has at most {most} characters, so this one isn't used.", most=MAX_NAME)
    return Field(
        kind="field", name="name", label=_("Your name"), placeholder=placeholder, limit=(MAX_NAME, too_long)
    )


def settings(languages: dict[str, str]) -> Sheet:
    """`languages` has each one's name for itself, by its tag."""

    def field(name: str, label: str, detail: str = "") -> Field:
        return {"kind": "field", "name": name, "label": label, "detail": detail}

    themes = {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
    speeds = {
        "auto": _("Auto"),
        "slow": _("Slow"),
        "normal": _("Normal"),
        "quick": _("Quick"),
        "still": _("Still"),
    }
    fields: list[Block] = [
        name_field(_("For links that you send")),
        field("theme", _("Theme")) | {"options": themes},
        field("speed", _("Animation")) | {"options": speeds},
        field("symbols", _("Symbols on colours")),
        field("letters", _("Letters in Block Party")),
        field("sound", _("Sound and vibration")),
        field("tapTwice", _("Tap twice to pop"), _("On a touch screen, the first tap previews")),
        field("watchClearable", _("Tell me when I'm stuck"), _("When the board can't be cleared any more")),
        field("shortcuts", _("Single-key shortcuts")),
    ]
    buttons = (
        blocks.pill(name, {"do": "language", "language": tag}, "slim")
        | {"lang": tag, "current": tag == language()}
        for tag, name in languages.items()
    )
    return blocks.sheet(
        _("Settings"),
        "",
        {"kind": "form", "preference": "settings", "blocks": fields, "deals": None},
        section(_("Language"), box("row", *buttons)),
    )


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
