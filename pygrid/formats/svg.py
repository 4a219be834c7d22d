"""A board as a picture: one self-contained SVG, with no script, link or ID that could clash in a page."""

from collections.abc import Iterator

from pygrid.board import COLORS, SHAPES, Board, Cell, looks
from pygrid.formats import glyphs
from pygrid.formats.text import settings_or_link
from pygrid.formats.titles import as_text
from pygrid.games.record import Puzzle
from pygrid.games.rules import Rules
from pygrid.words import several

# The same as the page's, in web/css/theme.css: each colour, and the ink of what is drawn on it.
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

_TRAY = "#2c2539"
_CELL, _GAP, _RIM, _CORNER = 40, 2, 10, 9  # the gap is on each side of a tile

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def write_svg(board: Board, rules: Rules | None = None, *, title: str = "") -> str:
    """Draw groups as joined slabs with a mark for each colour, or shapes with a face for each.

    The picture holds its rows and any `rules` as text too, so it can be read back as the same puzzle.
    """
    has_shapes = rules.has_shapes if rules else board.shapes not in ([], ["O"])
    settings = settings_or_link(Puzzle(rules, board)) if rules and board.remaining else ""
    metadata = f"\n<metadata>{settings}</metadata>" if settings else ""
    width, height = board.width * _CELL + 2 * _RIM, board.height * _CELL + 2 * _RIM
    rows = "\n".join(board.rows() + (["", *board.rows("shape")] if has_shapes else []))
    tiles = "\n".join(_shapes_with_faces(board) if has_shapes else _marked_slabs(board))
    title = as_text(title) or several(
        "A {width}x{height} board with {count} tiles", board.remaining, width=board.width, height=board.height
    )
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}"
 viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round" stroke-width="6">
<title>{title.translate(_ESCAPES)}</title>
<desc>{rows.translate(_ESCAPES)}</desc>{metadata}
<rect width="{width}" height="{height}" rx="{_CORNER + _RIM}" fill="{_TRAY}"/>
{tiles}
</svg>
"""


def _marked_slabs(board: Board) -> Iterator[str]:
    for symbol, color in looks(board.colors, COLORS).items():
        cells = [cell for cell, tile in board.tiles() if tile.color == symbol]
        paint, ink = PAINTS[color]
        yield f'<g fill="{paint}">'
        yield from _slabs(board, cells)
        yield f'</g><g fill="{ink}" stroke="{ink}">'
        yield from (f'<path {_placed(board, cell)} d="{glyphs.MARKS[color]}"/>' for cell in cells)
        yield "</g>"


def _slabs(board: Board, cells: list[Cell]) -> Iterator[str]:
    """Every block of 1x1, 2x1, 1x2 or 2x2 cells as a rounded box. Overlapping, they join into groups."""
    alike = set(cells)
    for row, column in cells:
        for across, down in (1, 1), (2, 1), (1, 2), (2, 2):
            if all((row - down_by, column + by) in alike for by in range(across) for down_by in range(down)):
                x, y = (middle - _CELL // 2 + _GAP for middle in _center(board, Cell(row, column)))
                width, height = across * _CELL - 2 * _GAP, down * _CELL - 2 * _GAP
                yield f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{_CORNER}"/>'


def _shapes_with_faces(board: Board) -> Iterator[str]:
    colors, shapes = looks(board.colors, COLORS), looks(board.shapes, SHAPES)
    for cell, tile in board.tiles():
        color, shape = colors[tile.color], shapes[tile.shape]
        (paint, ink), drop = PAINTS[color], glyphs.FACE_DROP.get(shape, 0)
        yield (
            f"<g {_placed(board, cell)}>"
            f'<path d="{glyphs.SHAPES[shape]}" fill="{paint}" stroke="{paint}" stroke-width="11"/>'
            f'<path d="M0 {drop}{glyphs.FACES[color]}" fill="none" stroke="{ink}"/></g>'
        )


def _placed(board: Board, cell: Cell) -> str:
    x, y = _center(board, cell)
    return f'transform="translate({x} {y}) scale({_CELL / 100})"'


def _center(board: Board, cell: Cell) -> tuple[int, int]:
    return _RIM + cell.column * _CELL - _CELL // 2, _RIM + (board.height - cell.row) * _CELL + _CELL // 2
