"""Tiles, their colours and shapes, and the cells that they stand in."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from pygrid.words import N_, _, join_with_commas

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


_palette = "standard"


def use_palette(palette: str) -> None:
    """Note which palette the page draws tiles in, so that `color_word` names what the player sees."""
    global _palette  # noqa: PLW0603
    _palette = palette


def color_word(name: str) -> str:
    """Return the translated word for a colour. Grey tiles have only a letter, so the word is that letter."""
    if _palette == "grey":
        return next(_("“{letter}”", letter=letter) for letter, color in COLORS.items() if color == name)
    return _(name)


def color_key(letters: Collection[str]) -> str:
    """Return a key such as "(R = red)" for a text that names colours, or "" unless the tiles are grey."""
    if _palette != "grey":
        return ""
    entries = (f"{letter} = {_(name)}" for letter, name in COLORS.items() if letter in letters)
    return f"({join_with_commas(*entries)})"


def display_names(symbols: Iterable[str], names: Mapping[str, str]) -> dict[str, str]:
    """Map each symbol to the name of the colour or shape that it is drawn as.

    `names` is `COLORS` or `SHAPES`. A symbol that isn't in `names` gets a name that no other symbol uses.
    """
    used = sorted(symbols)
    free = (name for letter, name in names.items() if letter not in used)
    return {symbol: names.get(symbol) or next(free) for symbol in used}
