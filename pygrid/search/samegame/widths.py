"""Chooses a beam's width at each level, so that the beam uses up its allowance of work."""

from collections.abc import Callable
from itertools import accumulate

# The relative width when 0%, 20%, ... 100% of the tiles are left. The first moves matter little, and near the
# end there are few moves to choose from.
_PROFILE = 6, 18, 15, 16, 16, 9


def typical_work(tiles: int) -> int:
    """Return the usual work for one board in the beam, on the level with this many tiles."""
    return 30 + tiles // 3


def work_per_width(tiles: int) -> int:
    """Return roughly the work of a whole beam, divided by its width."""
    return tiles * typical_work(tiles // 2)


class WidthSchedule:
    """Sets each level's width from the work that is left and the measured cost of the last few levels.

    `work_left()` returns the rest of the allowance, so a slow or busy machine gets a narrower beam that ends
    on time. `expanded()` returns the number of boards that the beam has expanded so far.
    """

    def __init__(
        self, tiles: int, max_width: int, work_left: Callable[[], int], expanded: Callable[[], int]
    ) -> None:
        self._max_width, self._work_left, self._expanded = max_width, work_left, expanded
        self._shares = [_share(level, tiles) for level in range(tiles + 1)]
        self._cost_to_finish = list(
            accumulate(share * typical_work(level) for level, share in enumerate(self._shares))
        )
        self._last = tiles, expanded(), work_left()
        self._actual_work = self._predicted_work = work_left() // 32 + 1
        self.capped = False  # whether `max_width` has limited some level

    def at(self, tiles: int) -> int:
        """Return the width for the level with this many tiles. Call this once per level, in order."""
        last_tiles, last_expanded, last_work_left = self._last
        self._last = _, expanded, work_left = tiles, self._expanded(), self._work_left()
        # These sums decay exponentially, so their ratio follows the recent speed of the search.
        self._actual_work += last_work_left - work_left - self._actual_work // 12
        predicted = (expanded - last_expanded) * typical_work(last_tiles)
        self._predicted_work += predicted - self._predicted_work // 12
        affordable = work_left * self._predicted_work // max(1, self._actual_work)
        width = affordable * self._shares[tiles] // self._cost_to_finish[tiles]
        self.capped |= width > self._max_width
        return max(1, min(width, self._max_width))


def _share(level: int, tiles: int) -> int:
    """Return a level's relative width, by linear interpolation in _PROFILE."""
    step, rest = divmod(level * (len(_PROFILE) - 1), tiles + 1)
    return _PROFILE[step] * (tiles + 1 - rest) + _PROFILE[step + 1] * rest
