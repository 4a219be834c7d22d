"""The reasons that hold in every game. Each game's `Coach` has the others."""

from pygrid.analysis.answers import Reason
from pygrid.analysis.origins import played_with_origins
from pygrid.board import Cell
from pygrid.games.rules import Move, Position
from pygrid.play import Game
from pygrid.tiles import COLORS, color_word, display_names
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
    return Reason(text, cells, _("Can't pop"))


def lost_clear_reason(game: Game, move: Move, *, is_proved: bool) -> Reason:
    """Return the reason against a move that lost the clear. Without a proof, it claims less."""
    after, origins = played_with_origins(game, move)
    if stranded := tuple(sorted(origins[cell] for cell in _stranded_cells(game, after))):
        text = ngettext(
            "It leaves only {count} {color} tile, so the board can't be cleared.",
            "It leaves only {count} {color} tiles, so the board can't be cleared.",
            len(stranded),
            color=color_name(game, stranded[0]),
        )
        return Reason(text, stranded, _("Left over"))
    if is_proved:
        return Reason(_("The board could be cleared before this move, but not after it."))
    return Reason(_("The board could be cleared before this move, and the coach found no way after it."))


def better_score_reason(score: int) -> Reason:
    """Return what to say against a move when no single cause explains its cost."""
    return Reason(_("The better move leads to a score of {score}.", score=score))


def possible_cost_text(number: int, cost: int) -> str:
    """Return the sentence for a cost that isn't proved. `number` counts the moves from 1."""
    return ngettext(
        "Move {number} may have cost {count} point.",
        "Move {number} may have cost {count} points.",
        cost,
        number=number,
    )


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
    return color_word(names[color_at(game, cell)])
