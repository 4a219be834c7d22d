"""The text that tells friends how a game went. It reveals no move."""

from collections.abc import Sequence
from datetime import date

from pygrid.games.events import waves_in
from pygrid.page import names
from pygrid.play import Game
from pygrid.session.index_rows import DayRow
from pygrid.words import _, date_text, sentences, several

_NOTABLE_GROUP = 10  # A group of fewer tiles is nothing to boast of.


def game_lines(game: Game, heading: str, stars: int, mark: str) -> list[str]:
    """Return the lines that sum up one finished game. `mark` is a text such as "First try", or ""."""
    score = sentences("⭐" * stars, names.points(game.score))
    result = names.facts(score, _("Cleared") if game.is_cleared() else "", mark)
    return [names.facts("pygrid", heading), result, _rival_line(game), _best_moment(game)]


def day_lines(day: date, dailies: Sequence[DayRow]) -> list[str]:
    """Return the lines that sum up all the dailies of one day."""
    heading = _("All three dailies, {date}", date=date_text(day, "date"))
    return [names.facts("pygrid", heading), *map(_daily_line, dailies)]


def _daily_line(row: DayRow) -> str:
    result = sentences(
        f"{names.game_title(row['game'])}:", "⭐" * row["stars"], names.points(row["score"] or 0)
    )
    return names.facts(result, _("With hints") if row["hinted"] else "")


def boast(lines: Sequence[str], streak: int, question: str) -> str:
    """Return the whole text: the lines about the result, the streak, and a question for the reader."""
    streak_line = several("🔥 {count} days in a row", count=streak) if streak > 1 else ""
    return "\n".join(filter(None, (*lines, streak_line, question)))


def _rival_line(game: Game) -> str:
    if not game.rival:
        return ""
    return _("🆚 {name} scored {score}", name=names.friend_name(game.rival.name), score=game.rival.score)


def _best_moment(game: Game) -> str:
    """Return a line about the longest combo or the biggest group, or "" if neither stands out."""
    moves = [waves_in(game.after(played).events) for played in range(1, len(game.moves) + 1)]
    if (combo := max(map(len, moves), default=0)) > 1:
        return _("💥 Best combo: ×{count}", count=combo)
    group = max((len(group) for waves in moves for wave in waves for group in wave.groups), default=0)
    return several("💥 Biggest group: {count} tiles", count=group) if group >= _NOTABLE_GROUP else ""
