"""A puzzle as an SVG picture that also holds its rows and rules as text, so that it can be read back."""

from pygrid.board import Board
from pygrid.formats.text import settings_or_link
from pygrid.formats.titles import as_text
from pygrid.games.record import Puzzle
from pygrid.games.rules import Rules
from pygrid.picture import draw


def write_svg(board: Board, rules: Rules | None = None, *, title: str = "") -> str:
    has_shapes = rules.has_shapes if rules else board.uses_shapes
    settings = settings_or_link(Puzzle(rules, board)) if rules and board.remaining else ""
    return draw(board, has_shapes=has_shapes, title=as_text(title), metadata=settings)
