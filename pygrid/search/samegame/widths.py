"""Spreads an allowance of work over the levels of a beam."""

from collections.abc import Callable
from itertools import accumulate

# The width, in proportion, at 0, 20, ... 100% of the tiles. First moves matter little, and last ones are few.
_PROFILE = 6, 18, 15, 16, 16, 9


def typical_work(tiles: int) -> int:
    """For one board kept on a level."""
    return 30 + tiles // 3


def work_per_width(tiles: int) -> int:
    """Roughly what a whole beam costs for each board of its width."""
    return tiles * typical_work(tiles // 2)


class Widths:
    """Sets each level's width from what is left, and from what the last few levels really cost.

    `left` is asked for the allowance, so a slow or busy machine gets a narrower beam that ends on time.
    `kept` tells how many boards have been kept so far.
    """

    def __init__(self, tiles: int, widest: int, left: Callable[[], int], kept: Callable[[], int]) -> None:
        self._widest, self._left, self._kept = widest, left, kept
        self._shares = [_share(level, tiles) for level in range(tiles + 1)]
        self._ahead = list(
            accumulate(share * typical_work(level) for level, share in enumerate(self._shares))
        )
        self._last = tiles, kept(), left()
        self._real = self._typical = left() // 32 + 1
        self.capped = False  # memory, not the allowance, has limited a level

    def at(self, tiles: int) -> int:
        last_tiles, last_kept, last_left = self._last
        self._last = _, kept, left = tiles, self._kept(), self._left()
        self._real += last_left - left - self._real // 12
        self._typical += (kept - last_kept) * typical_work(last_tiles) - self._typical // 12
        affordable = left * self._typical // max(1, self._real)
        width = affordable * self._shares[tiles] // self._ahead[tiles]
        self.capped |= width > self._widest
        return max(1, min(width, self._widest))


def _share(level: int, tiles: int) -> int:
    step, rest = divmod(level * (len(_PROFILE) - 1), tiles + 1)
    return _PROFILE[step] * (tiles + 1 - rest) + _PROFILE[step + 1] * rest
