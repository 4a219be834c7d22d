"""A finished game in a few lines to post. They tell how it went, and nothing of how it was done."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pygrid.games.events import Removed, waves_in
from pygrid.page import names
from pygrid.play import Game
from pygrid.words import _, ngettext, sentences, several

_STRETCHES = 6


_SQUARES = "⬜🟧🟨🟩"


class Peaks(NamedTuple):
    group: int  # the most tiles that went as one
    waves: int  # in the longest cascade


def _waves(game: Game) -> list[list[Removed]]:
    return [waves_in(game.after(played).events) for played in range(1, len(game.moves) + 1)]


def peaks(game: Game) -> Peaks:
    moves = _waves(game)
    groups = (len(group) for waves in moves for wave in waves for group in wave.groups)
    return Peaks(max(groups, default=0), max(map(len, moves), default=0))


def story(game: Game, heading: str, stars: int, streak: int) -> str:
    """Every emoji stands beside words, and there are few, so that a screen reader makes sense of it."""
    group, waves = peaks(game)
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
        _("{squares} points, from start to end", squares=_build_up(_waves(game))),
        f"{peak} · {ending}" if game.rules.goal == "clear" else peak,
        names.mark(game.undid, game.hinted),
        several("🔥 {count} days in a row", count=streak) if streak > 1 else "",
    )
    return "\n".join(filter(None, lines))


def _build_up(moves: Sequence[Sequence[Removed]]) -> str:
    """A square for each stretch of the game, greener the more of the best stretch's points it made."""
    points = [sum(sum(wave.points) for wave in waves) for waves in moves]
    count = min(_STRETCHES, len(points))
    stretches = [sum(points[a:b]) for a, b in pairwise(len(points) * at // count for at in range(count + 1))]
    best = max(1, *stretches)
    return "".join(
        _SQUARES[sum(earned > best * share for share in (0.05, 0.25, 0.6))] for earned in stretches
    )
