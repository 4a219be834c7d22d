"""A cache for the solver's inner loops."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dictionary that computes its missing values, and empties itself when it is full.

    A hit costs only a subscript. `functools.lru_cache` can't replace this class without changing the solver's
    answers: a miss counts as work, so the answer for a given budget depends on which entries are evicted.
    """

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[K], V], limit: int) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        self[key] = value = self._compute(key)
        return value
