"""The Free play and Custom game sheets. Their cards come from the table of modes."""

from collections.abc import Collection, Iterable
from math import prod

from pygrid.board import MAX_SIDE
from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.games.rules import MAX_MOVES
from pygrid.modes import Grade, Mode, Preset, Spinoff, all_modes, mode_named, modes_of, usual_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Button, Field, Sheet, Tab, box, card, show, start_game, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.play import finish
from pygrid.session import index, store
from pygrid.session.schema import is_in_progress
from pygrid.session.transaction import Transaction
from pygrid.tiles import COLORS
from pygrid.words import _, join_with_commas, several


@register_sheet("free")
async def free_play_sheet(context: SheetContext) -> Sheet:
    """Return the Free play sheet, after looking up which modes have a game in progress."""
    modes = [*all_modes(Preset), *usual_modes()]
    rows_by_mode = await index.look_up(*(store.key_range(f"mode/{mode.key}/") for mode in modes))
    latest = await Transaction().games(name for rows in rows_by_mode for name in index.values(rows))
    return free_play_sheet_with(context, [game.mode for game in latest if is_in_progress(game.attempt)])


def free_play_sheet_with(context: SheetContext, in_progress: Collection[Mode]) -> Sheet:
    """Return the Free play sheet. The cards of the modes in `in_progress` say that they resume a game."""

    def mode_card(mode: Mode, label: str, detail: str) -> Button:
        detail = join_with_commas(detail, _("in progress")) if mode in in_progress else detail
        return card(label, detail, start_game({"mode": mode.key})) | {"current": context.mode == mode}

    def preset_row(modes: Iterable[Mode]) -> Block:
        return box("cards tight", *(mode_card(mode, _(mode.name), _preset_detail(mode)) for mode in modes))

    sizes = (
        blocks.section(names.game_title(game), preset_row(modes))
        for game in GAMES
        if (modes := [mode for mode in modes_of(game, Preset) if not mode.rules])
    )
    open_game = list(GAMES).index(context.mode.game) if context.mode else 0
    custom = card(_("Custom"), _("Other rules, sizes and difficulties"), show("custom", open_game))
    others = (
        mode_card(mode, names.game_title(mode.game), help_for(GAMES[mode.game]).tagline())
        for mode in usual_modes()
    )
    spinoffs = (mode_card(mode, _(mode.name), _preset_detail(mode)) for mode in all_modes(Spinoff))
    return blocks.sheet(
        _("Free play"),
        "",
        *sizes,
        blocks.section(_("Other games"), box("cards", *spinoffs), box("cards", *others)),
        box("cards stacked", custom),
    )


def _preset_detail(mode: Mode) -> str:
    """Return the line under a preset's name, which describes its special rules or else gives its size.

    The size is a number of tiles, because the board's width and height depend on the screen.
    """
    return _(mode.description) if mode.description else several("{count} tiles", count=prod(mode.size or ()))


def custom_sheet() -> Sheet:
    """Return the Custom game sheet, which has a tab for each game. A `Show` command's detail chooses the tab.

    This deals a board of each game to find the default numbers, so it runs only when the site is built.
    """
    tabs = [
        Tab(label=names.game_title(game), blocks=[*_ready_made_games(game), _custom_form(game)])
        for game in GAMES
    ]
    return blocks.sheet(_("Custom game"), "", blocks.tabs(_("Game"), tabs))


def _ready_made_games(game: str) -> list[Block]:
    """Return the cards for a game's difficulty grades, or for its presets with other rules, if it has any."""

    def start_card(mode: Mode) -> Button:
        return card(
            _(mode.name),
            mode.description and _(mode.description),
            start_game({"mode": mode.key}),
        )

    grades = modes_of(game, Grade)
    presets = [mode for mode in modes_of(game, Preset) if mode.rules and not isinstance(mode, Spinoff)]
    if grades:
        cards = (
            start_card(mode) | {"art": blocks.dots([other <= place for other in range(len(grades))])}
            for place, mode in enumerate(grades)
        )
        section = blocks.section(_("Choose a difficulty"), box("cards tight", *cards))
    elif presets:
        rows = (
            box("cards", *map(start_card, presets[first : first + 2])) for first in range(0, len(presets), 2)
        )
        section = blocks.section(_("Other rules"), *rows)
    else:
        return []
    return [section, text(_("Or choose the details"), "heading")]


def _custom_form(game: str) -> Block:
    """Return the form for a custom game's size, colours, swaps and rules."""
    from pygrid.deal.blockparty import MOST_SWAPS

    def number(name: str, label: str, default: int, maximum: int) -> Field:
        return {"kind": "field", "name": name, "label": label, "range": (1, default, maximum)}

    default = finish(mode_named(key := f"{game}/custom").deal({"mode": key}, "usual")).puzzle
    fields: list[Block] = [
        number("width", _("Width"), default.board.width, MAX_SIDE),
        number("height", _("Height"), default.board.height, MAX_SIDE),
        number("colors", _("Colours"), len(default.board.colors), len(COLORS)),
    ]
    if default.rules.swaps:
        fields.append(
            number("swaps", _("Swaps"), default.rules.swaps, MOST_SWAPS if default.grade else MAX_MOVES)
        )
    rules: list[Block] = [
        {"kind": "field", "name": "rules", "label": label, "options": options}
        for label, options in names.offered_variants(game).items()
    ]
    if rules:
        fields.append(blocks.fold(_("Rules"), *rules))
    return {
        "kind": "form",
        "preference": f"custom:{game}",
        "blocks": fields,
        "deals": {"mode": key},
    }
