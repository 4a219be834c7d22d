"""The cards of the daily puzzles and the line about the streak, which several screens show."""

from collections.abc import Sequence
from datetime import date, timedelta

from pygrid.games.record import Puzzle
from pygrid.modes import Daily, DealRequest, Mode, all_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Button, Text, card, pill, start_game, text
from pygrid.session.index_rows import DayRow
from pygrid.stats.streaks import Streak
from pygrid.words import _, several


def streak_text(streak: Streak) -> Text | None:
    """Return the streak's length beside a flame, or None if there is no streak."""
    words = several("{count}-day streak", count=streak.current)
    return text(words, "good") | {"art": blocks.icon("flame")} if streak.current else None


def yesterday_button(streak: Streak, today: date, open_puzzle: Puzzle | None = None) -> Button | None:
    """Return a button for yesterday's daily, if the streak depends on that daily and it isn't open."""
    yesterday = today - timedelta(1)
    if not streak.needs_yesterday or (open_puzzle and open_puzzle.daily == yesterday):
        return None
    modes = all_modes(Daily)
    mode = next((mode for mode in modes if open_puzzle and mode.game == open_puzzle.rules.name), modes[0])
    request = DealRequest(mode=mode.key, day=str(yesterday))
    return pill(_("Missed yesterday? Play it today."), start_game(request), "slim")


def row_of(mode: Mode, day: date, played: Sequence[DayRow]) -> DayRow | None:
    """Return how one daily stands, or None if the player has made no move in it."""
    return next((row for row in played if (row["day"], row["game"]) == (str(day), mode.game)), None)


def daily_card(mode: Mode, row: DayRow | None, day: date | None = None) -> Button:
    """Return the card that opens a daily. Without `day`, that is the daily of the day when it is pressed."""
    title = names.game_title(mode.game)
    request = DealRequest(mode=mode.key, day=str(day)) if day else DealRequest(mode=mode.key)
    button = card(title, _("Continue") if row else _("Play"), start_game(request), "daily")
    state = _("In progress") if row else _("Not played")
    if row and row["score"] is not None:
        button["detail"], button["stars"] = names.points(row["score"]), blocks.stars(row["stars"])
        state = _("Done, {stars}, {points}", stars=names.star_count(row["stars"]), points=button["detail"])
    return button | {"name": _("Daily {game}: {state}", game=title, state=state)}
