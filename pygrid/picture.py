"""Drawing tiles as one self-contained SVG, with no script, link or ID that could clash in a page.

This module is below `board.py`, because a notebook asks a board to draw itself. `formats/writers.py` adds the
rules, so that a picture can be read back as a puzzle.
"""

from collections.abc import Iterator
from typing import Literal, Protocol

from pygrid import glyphs
from pygrid.tiles import COLORS, SHAPES, Cell, Tile, display_names
from pygrid.words import ngettext

# For each colour, the tile's fill and the ink of the mark on it. These match web/css/theme.css.
PAINTS = {
    "red": ("#f2594b", "#fff4ee"),
    "green": ("#4cc38f", "#0c5a3d"),
    "blue": ("#3273e6", "#dcebff"),
    "yellow": ("#ffcb3d", "#8f5c00"),
    "purple": ("#8446c2", "#ecdcff"),
    "orange": ("#ff9440", "#753000"),
    "cyan": ("#7fdcec", "#0b6072"),
    "magenta": ("#f59ad0", "#8c1f5f"),
    "white": ("#c9c3bb", "#4d4740"),
}

_BACKGROUND = "#2c2539"
_CELL, _GAP, _MARGIN, _CORNER = 40, 2, 10, 9  # In pixels. Each side of a tile has a gap.

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Drawable(Protocol):
    """The part of `Board` that a picture needs."""

    width: int
    height: int

    def tiles(self) -> Iterator[tuple[Cell, Tile]]: ...

    def rows(self, layer: Literal["color", "shape"] = "color") -> list[str]: ...


def draw(board: Drawable, *, has_shapes: bool, title: str = "", metadata: str = "") -> str:
    """Return a board as SVG. The picture's description also holds the board's rows as text.

    With `has_shapes`, each tile is a shape with a face. Otherwise, the tiles of a group are drawn joined.
    """
    metadata = f"\n<metadata>{metadata}</metadata>" if metadata else ""
    width, height = board.width * _CELL + 2 * _MARGIN, board.height * _CELL + 2 * _MARGIN
    rows = "\n".join(board.rows() + (["", *board.rows("shape")] if has_shapes else []))
    tiles = "\n".join(_draw_shapes(board) if has_shapes else _draw_groups(board))
    title = title or ngettext(
        "A {width}x{height} board with {count} tile",
        "A {width}x{height} board with {count} tiles",
        len(list(board.tiles())),
        width=board.width,
        height=board.height,
    )
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}"
 viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round" stroke-width="6">
<title>{title.translate(_ESCAPES)}</title>
<desc>{rows.translate(_ESCAPES)}</desc>{metadata}
<rect width="{width}" height="{height}" rx="{_CORNER + _MARGIN}" fill="{_BACKGROUND}"/>
{tiles}
</svg>
"""


def _draw_groups(board: Drawable) -> Iterator[str]:
    """Yield the SVG elements that draw each group as one joined area, with a mark on each tile."""
    for symbol, color in display_names({tile.color for _cell, tile in board.tiles()}, COLORS).items():
        cells = [cell for cell, tile in board.tiles() if tile.color == symbol]
        paint, ink = PAINTS[color]
        yield f'<g fill="{paint}">'
        yield from _rounded_boxes(board, cells)
        yield f'</g><g fill="{ink}" stroke="{ink}">'
        yield from (f'<path {_transform_to(board, cell)} d="{glyphs.MARKS[color]}"/>' for cell in cells)
        yield "</g>"


def _rounded_boxes(board: Drawable, cells: list[Cell]) -> Iterator[str]:
    """Yield a rounded box for every block of 1x1, 2x1, 1x2 or 2x2 cells. They overlap to form groups."""
    same_color = set(cells)
    for row, column in cells:
        for across, down in (1, 1), (2, 1), (1, 2), (2, 2):
            if all((row - dy, column + dx) in same_color for dx in range(across) for dy in range(down)):
                x, y = (middle - _CELL // 2 + _GAP for middle in _center(board, Cell(row, column)))
                width, height = across * _CELL - 2 * _GAP, down * _CELL - 2 * _GAP
                yield f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{_CORNER}"/>'


def _draw_shapes(board: Drawable) -> Iterator[str]:
    """Yield an SVG element for each tile, which draws its shape and the face of its colour."""
    colors = display_names({tile.color for _cell, tile in board.tiles()}, COLORS)
    shapes = display_names({tile.shape for _cell, tile in board.tiles()}, SHAPES)
    for cell, tile in board.tiles():
        color, shape = colors[tile.color], shapes[tile.shape]
        (paint, ink), drop = PAINTS[color], glyphs.FACE_DROP.get(shape, 0)
        yield (
            f"<g {_transform_to(board, cell)}>"
            f'<path d="{glyphs.SHAPES[shape]}" fill="{paint}" stroke="{paint}" stroke-width="11"/>'
            f'<path d="M0 {drop}{glyphs.FACES[color]}" fill="none" stroke="{ink}"/></g>'
        )


def _transform_to(board: Drawable, cell: Cell) -> str:
    """Return the SVG attribute that moves a glyph to a cell and scales it to fit."""
    x, y = _center(board, cell)
    return f'transform="translate({x} {y}) scale({_CELL / 100})"'


def _center(board: Drawable, cell: Cell) -> tuple[int, int]:
    """Return the x and y of a cell's centre, in pixels from the top left."""
    return _MARGIN + cell.column * _CELL - _CELL // 2, _MARGIN + (
        board.height - cell.row
    ) * _CELL + _CELL // 2
