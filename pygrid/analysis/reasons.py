"""The reasons that hold in every game, which come from counting a colour's tiles.

Each game's `Coach` has the other reasons.
"""

from pygrid.analysis.answers import Reason
from pygrid.analysis.origins import played_with_origins
from pygrid.board import Cell
from pygrid.games.rules import Move, Position
from pygrid.play import Game
from pygrid.tiles import COLORS, display_names
from pygrid.words import _, ngettext


def lost_by_count(game: Game) -> Reason | None:
    """Return why the board can't be cleared, if counting a colour's tiles proves that without a search."""
    if not (cells := _stranded_cells(game, game.position)):
        return None
    text = ngettext(
        "Only {count} {color} tile is left, so the board can't be cleared.",
        "Only {count} {color} tiles are left, so the board can't be cleared.",
        len(cells),
        color=color_name(game, cells[0]),
    )
    return Reason(text, cells)


def stranding_reason(game: Game, move: Move) -> Reason | None:
    """Return a reason against a move if it leaves too few tiles of a colour for them ever to be removed."""
    if game.rules.goal != "clear" or _stranded_cells(game, game.position):
        return None
    after, origins = played_with_origins(game, move)
    if not (stranded := tuple(sorted(origins[cell] for cell in _stranded_cells(game, after)))):
        return None
    text = ngettext(
        "It strands the last {color} tile.",
        "It strands the last {count} {color} tiles.",
        len(stranded),
        color=color_name(game, stranded[0]),
    )
    return Reason(text, stranded)


def _stranded_cells(game: Game, position: Position) -> tuple[Cell, ...]:
    """Return the tiles of a colour that has too few left for any to be removed."""
    if game.rules.goal != "clear":
        return ()
    needed = game.rules.smallest_removal
    scarce = next((color for color, count in position.board.color_counts().items() if count < needed), None)
    return tuple(cell for cell, tile in position.board.tiles() if tile.color == scarce) if scarce else ()


def color_at(game: Game, cell: Cell) -> str:
    """Return the symbol of the colour of the tile in a cell."""
    return game.board.columns[cell.column - 1][cell.row - 1].color


def color_name(game: Game, cell: Cell) -> str:
    """Return the translated name of the colour that a tile is drawn in."""
    names = COLORS | display_names(game.puzzle.board.colors, COLORS)
    return _(names[color_at(game, cell)])
