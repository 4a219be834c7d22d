"""SameGame's dealer. It looks for a random board that the solver can clear, and otherwise builds one."""

from dataclasses import replace

from pygrid.deal import PRESETS, Dealing, checked_deal
from pygrid.deal.general import deal_general, find_clearable
from pygrid.deal.samegame_builder import paint
from pygrid.errors import DealError
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.rng import Stream
from pygrid.words import _

_MOST_RANDOM_COLORS = 5  # With more colours, a random board can almost never be cleared.


def deal_samegame(
    rules: SameGame, stream: Stream, size: tuple[int, int] | None, colors: int | None
) -> Dealing:
    """Check the options and fill in their defaults, then return a generator that deals the puzzle."""
    default = PRESETS["classic"]
    width, height = size or (default.width, default.height)
    colors = colors or max(1, min(default.colors, width * height // 2))
    if rules.goal == "score":
        return deal_general(rules, stream, (width, height), colors)
    if width * height < 2 * colors:
        raise DealError(
            _(
                "a {width}x{height} board is too small: each colour needs two tiles, which makes"
                " {needed}, but there is only room for {cells}",
                width=width,
                height=height,
                needed=2 * colors,
                cells=width * height,
            )
        )
    return _deal(rules, stream, width, height, colors)


def _deal(rules: SameGame, stream: Stream, width: int, height: int, colors: int) -> Dealing:
    found = None
    if colors <= _MOST_RANDOM_COLORS:
        # Search under the standard scoring, so that a seed gives the same board under every scoring rule.
        found = yield from find_clearable(replace(rules, scoring="standard"), stream, width, height, colors)
    board, solution = found or (yield from paint(stream, width, height, colors, slides=rules.shifter))
    return (yield from checked_deal(Puzzle(rules, board), solution))
