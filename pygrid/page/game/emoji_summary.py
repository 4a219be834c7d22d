"""A finished game in a few lines of text and emoji, for posting. The summary reveals no move."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pygrid.games.events import Removed, waves_in
from pygrid.page import names
from pygrid.play import Game
from pygrid.words import _, ngettext, sentences, several

_MAX_SQUARES = 6


_SQUARES = "⬜🟧🟨🟩"


class Highlights(NamedTuple):
    group: int  # the number of tiles in the biggest group
    waves: int  # the number of waves in the longest cascade


def _waves_by_move(game: Game) -> list[list[Removed]]:
    """Return the waves that each move of a game set off."""
    return [waves_in(game.after(played).events) for played in range(1, len(game.moves) + 1)]


def highlights(game: Game) -> Highlights:
    """Return the size of a game's biggest group, and the length of its longest cascade."""
    moves = _waves_by_move(game)
    groups = (len(group) for waves in moves for wave in waves for group in wave.groups)
    return Highlights(max(groups, default=0), max(map(len, moves), default=0))


def emoji_summary(game: Game, heading: str, stars: int, streak: int) -> str:
    """Return the lines that sum up a finished game.

    There are few emoji, and each stands beside words, so that the summary makes sense in a screen reader.
    """
    group, waves = highlights(game)
    peak = (
        several("💥 Longest chain: {count} waves", count=waves)
        if waves > 1
        else _("💥 Biggest group: {count}", count=group)
    )
    left = game.board.remaining
    ending = ngettext("🧱 {count} tile left", "🧱 {count} tiles left", left) if left else _("🧹 Cleared")
    lines = (
        heading,
        sentences("⭐" * stars, ngettext("{count} point", "{count} points", game.score)),
        _("{squares} points, from start to end", squares=_score_squares(_waves_by_move(game))),
        f"{peak} · {ending}" if game.rules.goal == "clear" else peak,
        names.mark(game.undid, game.hinted),
        several("🔥 {count} days in a row", count=streak) if streak > 1 else "",
    )
    return "\n".join(filter(None, lines))


def _score_squares(moves: Sequence[Sequence[Removed]]) -> str:
    """Return a coloured square for each part of the game. The more a part scored, the greener its square."""
    points = [sum(sum(wave.points) for wave in waves) for waves in moves]
    count = min(_MAX_SQUARES, len(points))
    parts = [
        sum(points[start:end])
        for start, end in pairwise(len(points) * part // count for part in range(count + 1))
    ]
    best = max(1, *parts)
    return "".join(_SQUARES[sum(scored > best * share for share in (0.05, 0.25, 0.6))] for scored in parts)
