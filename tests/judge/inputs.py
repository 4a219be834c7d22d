"""Contest inputs for the tests and the benchmarks."""

import random
from collections.abc import Iterable, Sequence


def random_rows(rng: random.Random, width: int, height: int, symbols: str) -> list[str]:
    return ["".join(rng.choices(symbols, k=width)) for _ in range(height)]


def long_cascade(side: int) -> list[str]:
    """Return a board with about side² / 5 waves. The side must be at least 12.

    Each column has layers of tiles around a *fuse* of three equal tiles. When one layer is removed, the next
    layer closes into a chain. The column's top tile sinks with the layers until it completes the next
    column's fuse.
    """
    layers = (side - 5) // 4
    layers -= layers % 4 == 1  # otherwise the top tile would fall past the fuse
    columns = []
    for column in range(side):
        colors, fuse, spark = ("ab", "X", "Y") if column % 2 else ("cd", "Y", "X")
        below = (colors * layers)[:layers]
        above = "".join(color * 3 for color in reversed(below))
        stack = below + fuse * (3 if column else 4) + above + spark
        columns.append((stack + ("ef" if column % 2 else "gh") * side)[:side])
    return ["".join(row) for row in zip(*columns, strict=True)][::-1]


def blockparty_input(boards: Iterable[Sequence[str]]) -> str:
    return "".join(f"{len(rows[0])} {len(rows)}\n" + "\n".join(rows) + "\n" for rows in boards) + "0 0\n"


def samegame_input(boards: Sequence[Sequence[str]]) -> str:
    return f"{len(boards)}\n" + "\n".join("\n".join(rows) + "\n" for rows in boards)
