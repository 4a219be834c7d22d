"""Small pictures of boards, for cards and lists."""

from typing import Literal

from pygrid.board import MAX_SIDE
from pygrid.games.record import Puzzle
from pygrid.page import blocks
from pygrid.page.blocks import Tiles
from pygrid.page.game.scene import standard_letters
from pygrid.tiles import COLORS, SHAPES


def thumbnail(puzzle: Puzzle, side: int = MAX_SIDE) -> Tiles:
    """Return a picture of a puzzle's starting tiles. It shows at most `side` rows and columns of them."""
    board = puzzle.board
    columns = [column for column in board.columns if column][:side]
    height = min(side, max(map(len, columns), default=0))
    rows = [
        [column[row] if row < len(column) else None for column in columns] for row in reversed(range(height))
    ]

    def as_letters(part: Literal["color", "shape"], symbols: list[str], palette: dict[str, str]) -> str:
        letters = standard_letters(symbols, palette)
        return " ".join(
            "".join(letters[getattr(tile, part)] if tile else "." for tile in row) for row in rows
        )

    shapes = as_letters("shape", board.shapes, SHAPES) if puzzle.rules.has_shapes else ""
    return blocks.tiles(as_letters("color", board.colors, COLORS), shapes)
