"""The goals that are known while the coach still searches for par. They are shown, but never stored.

This is apart from `analyses.py`, so that the first frame can be built without importing the coach.
"""

from pygrid.cache import LruCache

by_puzzle = LruCache[str, tuple[int, ...]](4)  # by the puzzle's key
