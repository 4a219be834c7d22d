"""A cache for the results of work that pauses, which `functools.lru_cache` can't wrap."""

from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class LruCache(Generic[K, V]):
    """Holds up to `size` values, and drops the least recently used value to make room for another."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[K, V] = {}  # The most recently used value comes last.

    def get(self, key: K) -> V | None:
        if key in self._values:
            self.put(key, self._values[key])
        return self._values.get(key)

    def put(self, key: K, value: V) -> None:
        self._values.pop(key, None)
        self._values[key] = value
        if len(self._values) > self._size:
            del self._values[next(iter(self._values))]

    def clear(self) -> None:
        self._values.clear()
