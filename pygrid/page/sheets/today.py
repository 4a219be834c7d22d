"""The Today sheet, with a card for each daily puzzle and the player's streak."""

from collections.abc import Sequence
from datetime import date, timedelta

from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.modes import Daily, DealRequest, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Box, Sheet, box, card, pill, show, text
from pygrid.page.sheets import Context, register_sheet
from pygrid.session.index_rows import DayRow
from pygrid.stats import days
from pygrid.stats.days import Streak
from pygrid.words import _, several


@register_sheet("today")
async def today(context: Context) -> Sheet:
    played = await days.days_played(context.today, context.today)
    streak = streak_line(days.streak(played, context.today), context.today, context.puzzle)
    earlier = box(
        "heading",
        streak or text(_("Finish any to start a streak"), "note"),
        pill(_("Calendar"), show("calendar"), "slim"),
    )
    return blocks.sheet(_("Today"), "", daily_cards(context, None, played, "stacked"), earlier)


def streak_text(streak: Streak, today: date, open_puzzle: Puzzle | None) -> str:
    if _should_offer_yesterday(streak, today, open_puzzle):
        return _("Play yesterday's to keep your streak")
    return several("{count}-day streak", count=streak.current) if streak.current else ""


def streak_line(streak: Streak, today: date, open_puzzle: Puzzle | None) -> Block | None:
    """Return the streak, or a button for yesterday's daily if the streak would end without it."""
    words = streak_text(streak, today, open_puzzle)
    if _should_offer_yesterday(streak, today, open_puzzle):
        modes = all_modes(Daily)
        mode = next((mode for mode in modes if open_puzzle and mode.game == open_puzzle.rules.name), modes[0])
        request = DealRequest(mode=mode.key, day=str(today - timedelta(1)))
        return pill(words, {"do": "start", "request": request}, "slim")
    return text(words, "good") | {"art": blocks.icon("flame")} if words else None


def _should_offer_yesterday(streak: Streak, today: date, open_puzzle: Puzzle | None) -> bool:
    return streak.needs_yesterday and not (open_puzzle and open_puzzle.daily == today - timedelta(1))


def daily_cards(context: Context, chosen: date | None, played: Sequence[DayRow], style: str) -> Box:
    """With no day chosen they open those of the day on which they are pressed, however old the sheet is."""
    cards, day = [], chosen or context.today
    for mode in all_modes(Daily):
        found = next((one for one in played if (one["day"], one["game"]) == (str(day), mode.game)), None)
        title = names.game_title(mode.game)
        request = DealRequest(mode=mode.key, day=str(day)) if chosen else DealRequest(mode=mode.key)
        detail = state = _("In progress") if found else _("Not played")
        if found and found["score"] is not None:
            detail = _("{score} pts", score=found["score"])
            state = (
                _("Done, {points}", points=detail)
                if is_won(found)
                else _("Not cleared, {points}", points=detail)
            )
        button = card(
            title, detail, {"do": "start", "request": request}, "won" if found and is_won(found) else ""
        )
        button["name"] = _("Daily {game} {state}", game=title, state=state)
        button["current"] = (
            context.mode == mode and context.puzzle is not None and context.puzzle.daily == day
        )
        cards.append(button)
    return box(f"cards {style}", *cards)


def is_won(day: DayRow) -> bool:
    return day["score"] is not None and (day["cleared"] or GAMES[day["game"]].goal == "score")
