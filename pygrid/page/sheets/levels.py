"""The maps of levels and of packs. No puzzle is locked; the next one stands out."""

from collections import Counter

from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Button, Command, Sheet, box, card, link_sender, pill, show, text
from pygrid.page.sheets import Context, register_sheet
from pygrid.session import packs
from pygrid.stats import maps
from pygrid.stats.maps import Map
from pygrid.words import _, listed, ngettext


@register_sheet("maps")
async def all_maps(_context: Context) -> Sheet:
    found = await maps.level_maps()
    found += [await maps.pack_map(pack) for pack in await packs.all_packs()]
    found.sort(key=lambda shown: (shown.is_pack, shown.title, shown.length if shown.is_pack else 0))
    totals, seen = Counter(map(_title, found)), Counter[str]()
    cards = []
    for shown in found:
        title, detail = _title(shown), names.stars_of(shown.earned, shown.most)
        if totals[title] > 1:  # Several versions of one pack have been opened.
            seen[title] += 1
            title = f"{title} ({seen[title]})"
            detail = listed(ngettext("{count} puzzle", "{count} puzzles", shown.length), detail)
        cards.append(card(title, detail, show("map", shown.key)) | {"art": blocks.icon("star")})
    return blocks.sheet(_("Levels"), "", box("cards stacked", *cards))


def _title(shown: Map) -> str:
    return (
        names.pack_title(shown.title)
        if shown.is_pack
        else _("{game} levels", game=names.game_title(shown.key.partition("/")[0]))
    )


@register_sheet("map")
async def one_map(context: Context) -> Sheet:
    shown = await maps.map_named(context.detail)
    puzzle = await context.saved_puzzle()
    here = puzzle and maps.place_of(puzzle)

    def start(number: int) -> Command:
        return {"do": "start", "request": {"mode": shown.key, "level": number}}

    def tile(number: int) -> Button:
        earned, is_next = shown.stars.get(number, 0), number == shown.upcoming
        name = _("Puzzle {number}", number=number) if shown.is_pack else _("Level {number}", number=number)
        return {
            "kind": "button",
            "style": "level next" if is_next else "level won" if earned else "level",
            "label": str(number),
            "name": listed(name, _("next") if is_next else names.star_count(earned)),
            "art": blocks.stars(earned),
            "current": bool(here and (here["key"], here["number"]) == (shown.key, number)),
            "command": start(number),
        }

    onward = None
    if number := shown.upcoming:
        label = (
            _("Play puzzle {number}", number=number)
            if shown.is_pack
            else _("Play level {number}", number=number)
        )
        onward = pill(label, start(number), "primary")
    top = box(
        "heading", text(names.stars_of(shown.earned, shown.most)) | {"art": blocks.icon("star")}, onward
    )
    chapters = (
        box(
            "section",
            text(title, "heading") if title else None,
            text(idea, "note") if idea else None,
            box("map", *map(tile, numbers)),
        )
        for title, idea, numbers in shown.chapters
    )
    footer = await _pack_footer(shown.key, context.site) if shown.is_pack else []
    return blocks.sheet(_title(shown), "levels", top, *chapters, *footer)


async def _pack_footer(key: str, site: str) -> list[Block]:
    link = (await packs.pack_named(key))["link"]
    return [
        blocks.fold(_("This pack's link"), *link_sender(_("Try these puzzles."), site + link)),
        box("row", pill(_("Delete this pack"), show("delete", key))),
    ]
