"""The Levels sheet, and the map of each game's levels or of a pack. No puzzle is locked."""

from collections import Counter

from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Button, Command, Sheet, box, card, link_sender, pill, show, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session import packs
from pygrid.stats import maps
from pygrid.stats.maps import LevelMap
from pygrid.words import _, join_with_commas, ngettext


@register_sheet("maps")
async def levels_sheet(_context: SheetContext) -> Sheet:
    """Return the Levels sheet, which has a card for each game's levels and for each pack."""
    level_maps = await maps.level_maps()
    level_maps += [await maps.pack_map(pack) for pack in await packs.all_packs()]
    level_maps.sort(
        key=lambda level_map: (
            level_map.is_pack,
            level_map.title,
            level_map.length if level_map.is_pack else 0,
        )
    )
    totals, seen = Counter(map(_map_title, level_maps)), Counter[str]()
    cards = []
    for level_map in level_maps:
        title, detail = _map_title(level_map), names.stars_of(level_map.earned, level_map.max_stars)
        if totals[title] > 1:  # Several versions of one pack have been opened.
            seen[title] += 1
            title = f"{title} ({seen[title]})"
            detail = join_with_commas(ngettext("{count} puzzle", "{count} puzzles", level_map.length), detail)
        cards.append(card(title, detail, show("map", level_map.key)) | {"art": blocks.icon("star")})
    return blocks.sheet(_("Levels"), "", box("cards stacked", *cards))


def _map_title(level_map: LevelMap) -> str:
    return (
        names.pack_title(level_map.title)
        if level_map.is_pack
        else _("{game} levels", game=names.game_title(level_map.key.partition("/")[0]))
    )


@register_sheet("map")
async def map_sheet(context: SheetContext) -> Sheet:
    """Return the map that the context's detail names, with a button for each of its puzzles."""
    level_map = await maps.map_named(context.detail)
    puzzle = await context.saved_puzzle()
    here = puzzle and maps.place_of(puzzle)

    def start_command(number: int) -> Command:
        return {"do": "start", "request": {"mode": level_map.key, "level": number}}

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
    chapters = (
        box(
            "section",
            text(title, "heading") if title else None,
            text(idea, "note") if idea else None,
            box("map", *map(level_button, numbers)),
        )
        for title, idea, numbers in level_map.chapters
    )
    footer = await _pack_footer(level_map.key, context.site) if level_map.is_pack else []
    return blocks.sheet(_map_title(level_map), "levels", top, *chapters, *footer)


async def _pack_footer(key: str, site: str) -> list[Block]:
    """Return the blocks under a pack's map, for sharing its link and for deleting it."""
    link = (await packs.pack_named(key))["link"]
    return [
        blocks.fold(_("This pack's link"), *link_sender(_("Try these puzzles."), site + link)),
        box("row", pill(_("Delete this pack"), show("delete", key))),
    ]
