"""The Play sheet, whose four cards lead to Today, Levels, Free play and Continue."""

from pygrid.modes import Daily, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Art, Button, Command, Sheet, box, card, show
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.page.sheets.game_lists import heading_of
from pygrid.page.sheets.today import streak_text
from pygrid.session import index, store
from pygrid.session.transaction import Transaction
from pygrid.stats import maps, streaks
from pygrid.words import _


@register_sheet("play")
async def play_sheet(context: SheetContext) -> Sheet:
    """Return the Play sheet, with today's progress, the level stars and the latest other unfinished game."""
    [rows] = await index.look_up(store.key_range("unfinished/", 2))
    unfinished = await Transaction().games(
        [name for name in index.values(rows) if not context.is_open(name)][:1]
    )
    played = await streaks.days_played(context.today, context.today)
    done = sum(day["day"] == str(context.today) and day["score"] is not None for day in played)
    today = _("{done} of {all} done", done=done, all=len(all_modes(Daily))) if done else _("Not played")
    streak = streaks.streak(played, context.today)
    # The open puzzle takes time to decode, and it matters only on a day when the streak is at risk.
    if words := streak_text(streak, context.today, context.puzzle if streak.needs_yesterday else None):
        today = f"{today} · {words}"
    levels = await maps.level_maps()
    stars = names.stars_of(
        sum(level_map.earned for level_map in levels), sum(level_map.max_stars for level_map in levels)
    )
    return play_sheet_with(
        today, stars, heading_of(unfinished[0]) if unfinished else _("Your unfinished games")
    )


def play_sheet_with(today: str = "…", stars: str = "…", unfinished: str = "…") -> Sheet:
    """Return the Play sheet with these details on its cards. The defaults are shown before Python starts."""

    def entry(label: str, detail: str, art: Art, command: Command) -> Button:
        return card(label, detail, command, "door") | {"art": art}

    cards = box(
        "cards stacked",
        entry(_("Today"), today, blocks.icon("sun"), show("today")),
        entry(_("Levels"), stars, blocks.icon("star"), show("maps")),
        entry(_("Free play"), _("Choose a size, or another game"), blocks.tiles("RG BY"), show("free")),
        entry(_("Continue"), unfinished, blocks.icon("arrow"), show("unfinished")),
    )
    return blocks.sheet(_("Play"), "", cards)
