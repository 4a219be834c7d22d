"""Time and memory for input of a typical size and of ten times that size. `judges.py` covers the judges."""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import pygrid
from benchmarks.compat import random_board
from benchmarks.figures import Figure, publish
from pygrid.rng import Stream

Task = Callable[[], object]


def board_text(width: int, height: int, seed: int = 0) -> str:
    return str(random_board(Stream("scale", seed), width, height, 3))


def reading_a_board(tiles: int) -> Task:
    side = round(tiles**0.5)
    return partial(pygrid.read, board_text(side, side))


def reading_a_set(boards: int) -> Task:
    """Return a task that reads a set. A thousand of these boards reach both limits: boards and bytes."""
    spaced = (board_text(32, 30, seed).replace("", " ") for seed in range(boards))
    return partial(pygrid.read_all, "\n\n".join(f"Board {n}\n{text}" for n, text in enumerate(spaced, 1)))


def refusing_a_set(boards: int) -> Task:
    """Return a task that reads a set which exceeds the limit on bytes, and expects an error."""
    text = board_text(32, 32).join(["\n\n"] * boards).encode()

    def refused() -> None:
        with suppress(pygrid.MalformedError):
            pygrid.read_all(text)
            raise AssertionError("the set was read")

    return refused


def opening_a_link(swaps: int) -> Task:
    game = pygrid.read("RGBY\nBYRG", "blockparty")
    game.play_all([((1, 1), (1, 2))] * swaps)
    return partial(pygrid.read, game.link())


def cost(task: Task) -> tuple[float, int]:
    """Return the task's best time of three, in seconds, and its peak memory, in bytes."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        task()
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    task()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(times), peak


def figures() -> Iterator[Figure]:
    for label, prepare, usual in (
        ("Reading a board of 100 tiles", reading_a_board, 100),
        ("Reading a set of 100 boards of 32x30", reading_a_set, 100),
        ("Refusing a set of 2,000 boards", refusing_a_set, 2000),
        ("Opening a link of 200 swaps", opening_a_link, 200),
    ):
        for name, size in (label, usual), (f"{label}, at 10x", 10 * usual):
            seconds, peak = cost(prepare(size))
            yield Figure(f"{name}, time", 1000 * seconds, "ms")
            yield Figure(f"{name}, memory", peak >> 10, "KB")


if __name__ == "__main__":
    sys.exit(publish(figures()))
