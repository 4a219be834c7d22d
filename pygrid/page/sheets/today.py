"""The Today sheet, with a card for each daily puzzle and the player's streak."""

from collections.abc import Sequence
from datetime import date, timedelta

from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.modes import Daily, DealRequest, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Box, Sheet, box, card, pill, show, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session.index_rows import DayRow
from pygrid.stats import streaks
from pygrid.stats.streaks import Streak
from pygrid.words import _, several


@register_sheet("today")
async def today_sheet(context: SheetContext) -> Sheet:
    played = await streaks.days_played(context.today, context.today)
    streak = streak_line(streaks.streak(played, context.today), context.today, context.puzzle)
    footer = box(
        "heading",
        streak or text(_("Finish any to start a streak"), "note"),
        pill(_("Calendar"), show("calendar"), "slim"),
    )
    return blocks.sheet(_("Today"), "", daily_cards(context, None, played, "stacked"), footer)


def streak_text(streak: Streak, today: date, open_puzzle: Puzzle | None) -> str:
    """Return the streak's length in words, or a reminder to play yesterday's daily, or "" for no streak."""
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
    """Return whether the streak depends on yesterday's daily, and that daily isn't already open."""
    return streak.needs_yesterday and not (open_puzzle and open_puzzle.daily == today - timedelta(1))


def daily_cards(context: SheetContext, chosen: date | None, played: Sequence[DayRow], style: str) -> Box:
    """Return a card for each daily of the chosen day.

    If no day is chosen, a card opens the daily of the day on which it is pressed, even if the sheet has been
    open since an earlier day.
    """
    cards, day = [], chosen or context.today
    for mode in all_modes(Daily):
        progress = next((row for row in played if (row["day"], row["game"]) == (str(day), mode.game)), None)
        title = names.game_title(mode.game)
        request = DealRequest(mode=mode.key, day=str(day)) if chosen else DealRequest(mode=mode.key)
        detail = state = _("In progress") if progress else _("Not played")
        if progress and progress["score"] is not None:
            detail = _("{score} pts", score=progress["score"])
            state = (
                _("Done, {points}", points=detail)
                if is_won(progress)
                else _("Not cleared, {points}", points=detail)
            )
        button = card(
            title, detail, {"do": "start", "request": request}, "won" if progress and is_won(progress) else ""
        )
        button["name"] = _("Daily {game} {state}", game=title, state=state)
        button["current"] = (
            context.mode == mode and context.puzzle is not None and context.puzzle.daily == day
        )
        cards.append(button)
    return box(f"cards {style}", *cards)


def is_won(day: DayRow) -> bool:
    """Return whether a daily was cleared, or simply finished if its game is played only for points."""
    return day["score"] is not None and (day["cleared"] or GAMES[day["game"]].goal == "score")
