"""The Play sheet, whose four cards lead to Today, Levels, Free play and Continue."""

from pygrid.modes import Daily, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Art, Button, Command, Sheet, box, card, show
from pygrid.page.sheets import Context, register_sheet
from pygrid.page.sheets.game_lists import heading_of
from pygrid.page.sheets.today import streak_text
from pygrid.session import index, store
from pygrid.session.transaction import Transaction
from pygrid.stats import days, maps
from pygrid.words import _


@register_sheet("play")
async def play(context: Context) -> Sheet:
    [rows] = await index.look_up(store.first("unfinished/", 2))
    waiting = await Transaction().games(
        [name for name in index.values(rows) if not context.is_open(name)][:1]
    )
    played = await days.days_played(context.today, context.today)
    done = sum(day["day"] == str(context.today) and day["score"] is not None for day in played)
    today = _("{done} of {all} done", done=done, all=len(all_modes(Daily))) if done else _("Not played")
    if streak := streak_text(days.streak(played, context.today), context.today, context.puzzle):
        today = f"{today} · {streak}"
    levels = await maps.level_maps()
    stars = names.stars_of(sum(one.earned for one in levels), sum(one.most for one in levels))
    return play_with(today, stars, heading_of(waiting[0]) if waiting else _("Your unfinished games"))


def play_with(today: str = "…", stars: str = "…", waiting: str = "…") -> Sheet:
    """With no details it is the sheet that opens before Python has started."""

    def way(label: str, detail: str, art: Art, command: Command) -> Button:
        return card(label, detail, command, "door") | {"art": art}

    cards = box(
        "cards stacked",
        way(_("Today"), today, blocks.icon("sun"), show("today")),
        way(_("Levels"), stars, blocks.icon("star"), show("maps")),
        way(_("Free play"), _("Choose a size, or another game"), blocks.tiles("RG BY"), show("free")),
        way(_("Continue"), waiting, blocks.icon("arrow"), show("unfinished")),
    )
    return blocks.sheet(_("Play"), "", cards)
