"""A random number generator, SplitMix64, whose output never changes.

Seeds, dailies and Party's refill must give the same tiles on every machine and in every release. The standard
library's `random` doesn't guarantee that.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1
_GAMMA = 0x9E3779B97F4A7C15


def _mixed(state: int, mask: int = _MASK) -> int:
    """Return the generator's output for a state. If `mask` selects several lanes, do so for each lane."""
    state = ((state ^ state >> 30) & mask) * 0xBF58476D1CE4E5B9 & mask
    state = ((state ^ state >> 27) & mask) * 0x94D049BB133111EB & mask
    return (state ^ state >> 31) & mask


def _state_after(text: str, state: int = 0) -> int:
    """Return a generator's state after the bytes of a text have been mixed into it."""
    for byte in text.encode("utf-8", "surrogatepass"):
        state = _mixed((state + _GAMMA) & _MASK) ^ byte
    return state


class Stream:
    """The sequence of random numbers for a seed, such as `Stream("daily", "2026-01-31")`."""

    def __init__(self, *seed: str | int) -> None:
        self._state = _state_after("\0".join(map(str, seed)))

    def _next(self) -> int:
        self._state = (self._state + _GAMMA) & _MASK
        return _mixed(self._state)

    def below(self, limit: int) -> int:
        """Return a random integer from 0 to `limit` - 1."""
        return self._next() * limit >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


_LANE_BYTES = 16  # enough for the product of two 64-bit numbers


def _in_lanes(numbers: Iterable[int]) -> int:
    """Return one integer that holds each number in a lane of its own, with the first in the lowest lane."""
    return int.from_bytes(b"".join(number.to_bytes(_LANE_BYTES, "little") for number in numbers), "little")


_ONES = _in_lanes([1] * 100)  # Multiplying a number by this copies it into every lane.
_MASKS, _GAMMAS = _MASK * _ONES, _GAMMA * _ONES
_FIRST_TEN_LANES = _in_lanes([_MASK] * 10)
_TENS_DIGITS = _in_lanes(ord(f"{number:02}"[0]) for number in range(100))
_UNITS_DIGITS = _in_lanes(ord(f"{number:02}"[1]) for number in range(100))


@lru_cache(maxsize=256)
def _cached_state(*seed: str | int) -> int:
    return Stream(*seed)._state


class HundredStreams:
    """The streams `Stream(*seed, n)` for each n from `100 * hundreds` to `100 * hundreds + 99`.

    One long integer holds all their states, so each step of the arithmetic serves every stream at once:

        bits    … 383-256   255-128   127-0
        lane    …    2         1        0       a stream's state is in the lower 64 bits of its lane
    """

    def __init__(self, *seed: str | int, hundreds: int) -> None:
        # The seeds differ only in their last two digits, which are mixed in last.
        shared = _state_after(f"\0{hundreds or ''}", _cached_state(*seed))
        self._states = _mixed((shared + _GAMMA) & _MASK) * _ONES ^ _TENS_DIGITS
        if not hundreds:  # The numbers from 0 to 9 have no tens digit.
            self._states = self._states & ~_FIRST_TEN_LANES | shared * _ONES & _FIRST_TEN_LANES
        self._states = self._next() ^ _UNITS_DIGITS

    def _next(self) -> int:
        self._states = (self._states + _GAMMAS) & _MASKS
        return _mixed(self._states, _MASKS)

    def below(self, limit: int) -> bytes:
        """Return a random integer from 0 to `limit` - 1 from each stream. `limit` is at most 256."""
        return (self._next() * limit >> 64).to_bytes(100 * _LANE_BYTES, "little")[::_LANE_BYTES]
