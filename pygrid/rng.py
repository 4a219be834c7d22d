"""A random number generator, SplitMix64, whose output never changes.

Seeds, dailies and Party's refill must give the same tiles on every machine and in every release. The standard
library's `random` doesn't guarantee that.
"""

from collections.abc import Iterator, MutableSequence, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1
_GAMMA = 0x9E3779B97F4A7C15


class Stream:
    """The sequence of random numbers for a seed, such as `Stream("daily", "2026-01-31")`."""

    def __init__(self, *seed: str | int) -> None:
        self._state = 0
        self._absorb("\0".join(map(str, seed)))

    def branches(self, first: int) -> Iterator["Stream"]:
        """Yield `Stream(*seed, n)` for each n from `first` upwards. This stream must be unused.

        This is faster than making each stream separately. Ten consecutive numbers differ only in their last
        digit, which is mixed in last, so their streams share the rest of the work.
        """
        for tens in count(first // 10):
            shared = Stream._from_state(self._state)
            shared._absorb(f"\0{tens or ''}")
            state = shared._next()
            for digit in b"0123456789"[max(0, first - 10 * tens) :]:
                yield Stream._from_state(state ^ digit)

    @classmethod
    def _from_state(cls, state: int) -> "Stream":
        stream = cls.__new__(cls)
        stream._state = state
        return stream

    def _absorb(self, text: str) -> None:
        """Mix the bytes of a text into the state."""
        for byte in text.encode("utf-8", "surrogatepass"):
            self._state = self._next() ^ byte

    def _next(self) -> int:
        self._state = mixed = (self._state + _GAMMA) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """Return a random integer from 0 to `limit` - 1."""
        return self._next() * limit >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
