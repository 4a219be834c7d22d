"""The map of a game's levels or of a pack. No puzzle is locked."""

from pygrid.deal.levels import Chapter
from pygrid.page import blocks, names
from pygrid.page.blocks import (
    Block,
    Button,
    Command,
    Meter,
    Sheet,
    box,
    link_sender,
    pill,
    show,
    start_game,
    text,
)
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session import packs
from pygrid.stars import MOST_STARS
from pygrid.stats import maps
from pygrid.words import _, join_with_commas

_ROW_LENGTHS = (5, 4, 6)  # in order of preference


@register_sheet("map")
async def map_sheet(context: SheetContext) -> Sheet:
    """Return the map that the context's detail names, with a button for each of its puzzles."""
    level_map = await maps.map_named(context.detail)
    puzzle = await context.saved_puzzle()
    here = puzzle and maps.place_of(puzzle)

    def start_command(number: int) -> Command:
        return start_game({"mode": level_map.key, "level": number})

    def level_button(number: int) -> Button:
        earned, is_next = level_map.stars.get(number, 0), number == level_map.next_number
        name = (
            _("Puzzle {number}", number=number) if level_map.is_pack else _("Level {number}", number=number)
        )
        return {
            "kind": "button",
            "style": "level next" if is_next else "level won" if earned else "level",
            "label": str(number),
            "name": join_with_commas(name, _("next") if is_next else names.star_count(earned)),
            "art": blocks.stars(earned),
            "current": bool(here and (here["key"], here["number"]) == (level_map.key, number)),
            "command": start_command(number),
        }

    play_next = None
    if number := level_map.next_number:
        label = (
            _("Play puzzle {number}", number=number)
            if level_map.is_pack
            else _("Play level {number}", number=number)
        )
        play_next = pill(label, start_command(number), "primary")
    top = box(
        "heading",
        text(names.stars_of(level_map.earned, level_map.max_stars)) | {"art": blocks.icon("star")},
        play_next,
    )

    def chapter_card(chapter: Chapter) -> Block:
        title, idea, numbers = chapter
        earned, most = sum(level_map.stars.get(number, 0) for number in numbers), MOST_STARS * len(numbers)
        tally = text(f"{earned}/{most}", "note") | {"art": blocks.icon("star")}
        return box(
            "chapter",
            box("chapter-top", text(title, "heading"), tally) if title else None,
            Meter(kind="meter", done=earned / most),
            text(idea, "note") if idea else None,
            box(f"map across-{_row_length(len(numbers))}", *map(level_button, numbers)),
        )

    chapters = map(chapter_card, level_map.chapters)
    footer = await _pack_footer(level_map.key, context.site) if level_map.is_pack else []
    return blocks.sheet(names.map_title(level_map), "levels", top, *chapters, *footer)


def _row_length(count: int) -> int:
    """Return how many puzzles to put in a row, so that the last row is as full as possible."""
    return min(_ROW_LENGTHS, key=lambda length: -count % length)


async def _pack_footer(key: str, site: str) -> list[Block]:
    """Return the blocks under a pack's map, for sharing its link and for deleting it."""
    link = (await packs.pack_named(key))["link"]
    return [
        blocks.fold(_("This pack's link"), *link_sender(_("Try these puzzles."), site + link)),
        box("row", pill(_("Delete this pack"), show("delete", key))),
    ]
