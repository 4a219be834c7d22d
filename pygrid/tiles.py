"""Tiles, their colours and shapes, and the cells that they stand in."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pygrid.words import N_

# Dealt boards use these letters, in this order. An imported board keeps its own symbols.
COLORS = {
    "R": N_("red"),
    "G": N_("green"),
    "B": N_("blue"),
    "Y": N_("yellow"),
    "P": N_("purple"),
    "O": N_("orange"),
    "C": N_("cyan"),
    "M": N_("magenta"),
    "W": N_("white"),
}
SHAPES = {
    "O": N_("circle"),
    "S": N_("square"),
    "T": N_("triangle"),
    "D": N_("diamond"),
    "X": N_("star"),
    "H": N_("heart"),
}


class Cell(NamedTuple):
    """A place on the board, counted from 1 at the bottom left."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"({self.row}, {self.column})"


class Tile(NamedTuple):
    color: str
    shape: str = "O"


def display_names(symbols: Iterable[str], names: Mapping[str, str]) -> dict[str, str]:
    """Map each symbol to the name of the colour or shape that it is drawn as.

    `names` is `COLORS` or `SHAPES`. A symbol that isn't in `names` gets a name that no other symbol uses.
    """
    used = sorted(symbols)
    free = (name for letter, name in names.items() if letter not in used)
    return {symbol: names.get(symbol) or next(free) for symbol in used}
