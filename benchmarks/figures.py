"""Figures, the named measurements that every benchmark reports. A figure may have a limit to meet."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

RECORD = "PYGRID_FIGURES"  # an environment variable that names a file for the figures, as lines of JSON
MISSED = 3  # the exit status for a missed limit, which differs from those for a crash or a bad argument


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    @property
    def verdict(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        wanted = ", ".join(f"{words} {bound:,}" for words, bound in bounds.items() if bound is not None)
        return wanted and f"{wanted}: {'MISSED' if self.missed else 'met'}"

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def __str__(self) -> str:
        return _row(self.label, _number(self.value), note=self.verdict)


def publish(figures: Iterable[Figure]) -> int:
    """Print each figure as soon as it is measured, and return the exit status."""
    status = 0
    for figure in figures:
        print(figure, flush=True)
        if record := os.environ.get(RECORD):
            with Path(record).open("a", encoding="utf-8") as file:
                print(json.dumps(figure), file=file)
        if figure.missed:
            status = MISSED
    return status


def read(lines: str) -> list[Figure]:
    """Parse the lines of JSON that `publish` recorded."""
    return [Figure(*json.loads(line)) for line in lines.splitlines()]


def comparison(ours: Iterable[Figure], theirs: Iterable[Figure], revision: str) -> Iterator[str]:
    """Yield the lines of a table that compares two runs. Figures with the same name are paired in order."""
    values = defaultdict(list)
    for figure in theirs:
        values[figure.name].append(figure.value)
    yield _row("", "this tree", revision, "ratio")
    for figure in ours:
        other = values[figure.name].pop(0) if values[figure.name] else None
        ratio = f"{figure.value / other:.2f}" if other else ""
        cells = _number(figure.value), "" if other is None else _number(other), ratio
        yield _row(figure.label, *cells, note=figure.verdict)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _row(name: str, *cells: str, note: str = "") -> str:
    return f"{name:72}{''.join(f'{cell:>11}' for cell in cells)}  {note}".rstrip()
