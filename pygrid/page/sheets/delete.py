"""The sheet that asks before anything is deleted. It lists what else would be lost, such as stars."""

from copy import deepcopy
from datetime import date

from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Command, Sheet, Show, box, pill, show, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.page.sheets.game_lists import EVERYTHING, description, heading_of
from pygrid.session import index, packs
from pygrid.session.index_rows import day_row
from pygrid.session.schema import SavedGame, SavedPuzzle, is_hidden, is_result, results_of, stars_on
from pygrid.session.store import PACKS
from pygrid.session.transaction import Transaction
from pygrid.stats import maps, streaks, tallies
from pygrid.words import _, ngettext, several


@register_sheet("delete")
async def delete_sheet(context: SheetContext) -> Sheet:
    """Return the sheet that asks whether to delete a game, a pack or everything.

    The context's detail names what to delete. It may go on with a space and where to return to: a page of the
    list after deleting a game, or the name of the list after deleting everything.
    """
    name, _space, page = context.detail.partition(" ")
    if name == EVERYTHING:
        return await _delete_all_sheet(
            context.today, show("unfinished" if page == "unfinished" else "finished")
        )
    if name.startswith(PACKS):
        return await _delete_pack_sheet(name)
    game = await Transaction().game(name)
    if not game:
        return blocks.sheet(_("Delete this game?"), "", text(_("This game has been deleted already.")))
    back = show("finished" if game.attempt["outcome"]["finished"] else "unfinished", page)
    return blocks.sheet(
        _("Delete this game?"),
        "",
        text(heading_of(game)) | {"detail": await description(game)},
        _loss_list(*await _losses_from_deleting(game, context.today)),
        text(_("Deleting can't be undone."), "note"),
        _cancel_and_delete(
            {"do": "delete", "game": name}, show("friends") if is_hidden(game.attempt) else back
        ),
    )


async def _losses_from_deleting(game: SavedGame, today: date) -> list[str]:
    """Return a line for each thing that would be lost with this game, such as stars or a best score."""
    if game.attempt["owner"] == "sender":
        return (
            [_("Its place under Friends")]
            if is_hidden(game.attempt) or game.attempt["outcome"]["finished"]
            else []
        )
    if not is_result(game.attempt):
        return []
    after = deepcopy(game.puzzle)
    after["attempts"].remove(game.attempt)
    lost = [] if results_of(after) else [_("This puzzle's place in your statistics")]
    if stars := stars_on(game.puzzle) - stars_on(after):
        lost.append(names.star_count(stars))
    if await tallies.is_best(game):
        lost.append(_("Your best score, {score}", score=game.attempt["outcome"]["score"]))
    return [*lost, await _streak_lost(after, today)]


async def _streak_lost(after: SavedPuzzle, today: date) -> str:
    """Say how a streak would change. `after` is the puzzle without the game that is to be deleted."""
    if "day" not in after:
        return ""
    played, daily = await streaks.days_played(), (after["day"], after["mode"].partition("/")[0])
    remaining = [
        *(day for day in played if (day["day"], day["game"]) != daily),
        *filter(None, [day_row(after)]),
    ]
    before, without = streaks.streak(played, today), streaks.streak(remaining, today)
    if without.current < before.current:
        return several(
            "Your {count}-day streak, which drops to {left}", count=before.current, left=without.current
        )
    if without.longest < before.longest:
        return _(
            "Your longest streak, which drops from {days} to {left}",
            days=before.longest,
            left=without.longest,
        )
    return ""


async def _delete_pack_sheet(key: str) -> Sheet:
    return blocks.sheet(
        _("Delete this pack?"),
        "",
        text(names.pack_title((await packs.pack_named(key))["title"])),
        text(_("Your results stay. Open the pack's link to get the pack back."), "note"),
        _cancel_and_delete({"do": "deletePack", "pack": key}, show("map", key), then={"do": "home"}),
    )


async def _delete_all_sheet(today: date, back: Show) -> Sheet:
    """Return the sheet that asks whether to delete all games, and counts what would be lost."""
    finished, unfinished = await index.count("finished/", "unfinished/")
    stars = sum(level_map.earned for level_map in await maps.level_maps())
    streak, pack_count = (await streaks.streak_on(today)).current, len(await packs.all_packs())
    losses = _loss_list(
        finished and ngettext("{count} finished game", "{count} finished games", finished),
        unfinished and ngettext("{count} unfinished game", "{count} unfinished games", unfinished),
        stars and ngettext("{count} level star", "{count} level stars", stars),
        streak and several("Your {count}-day streak", count=streak),
        pack_count and ngettext("{count} pack", "{count} packs", pack_count),
        _("Your puzzle ratings and your runs of Rush"),
        _("Your statistics, and any games from friends"),
    )
    buttons = box(
        "row",
        pill(_("Cancel"), back, "primary"),
        pill(_("Delete everything"), {"do": "deleteAll"}, "danger") | {"then": {"do": "home"}},
    )
    note = _(
        "Your settings and your work in the Workshop stay."
        " To keep the rest, export a backup under Statistics first."
    )
    return blocks.sheet(_("Delete all games?"), "", losses, text(note, "note"), buttons)


def _loss_list(*lines: str | int) -> Block | None:
    """Return the "You will lose" section, without empty or zero lines. Return None if no line is left."""
    items = [text(line) for line in lines if line and isinstance(line, str)]
    return blocks.section(_("You will lose"), box("bullets", *items)) if items else None


def _cancel_and_delete(delete: Command, back: Show, then: Command | None = None) -> Block:
    """Return the Cancel and Delete buttons. Both lead to the sheet `back`, unless Delete has a `then`."""
    return box(
        "row",
        pill(_("Cancel"), back, "primary"),
        pill(_("Delete"), delete, "danger") | {"then": then or back},
    )
