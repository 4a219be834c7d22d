"""Tracks tiles through moves, so that a reason can mark them on the board as it was before the moves."""

from collections.abc import Iterable

from pygrid.board import Cell
from pygrid.games.events import Event, Fell, Removed, Slid, Swapped
from pygrid.games.rules import Move, Position, cells_of
from pygrid.play import Game

# Maps each tile's current cell to the cell where it started. Tiles that entered later are left out.
Origins = dict[Cell, Cell]


def cells_to_mark(game: Game, move: Move) -> tuple[Cell, ...]:
    """Return the cells to highlight for a move: the tiles that it removes, or the two that it swaps."""
    if not isinstance(move, Cell):
        return cells_of(move)
    return follow_events(game.rules.play(game.position, move).events, origins_in(game.position)) or (move,)


def origins_in(position: Position) -> Origins:
    """Return the origins before any move, in which each tile's cell maps to itself."""
    return {cell: cell for cell, _tile in position.board.tiles()}


def played_with_origins(game: Game, move: Move) -> tuple[Position, Origins]:
    """Return the position after a move, and where each of its tiles stood before the move."""
    position, events = game.rules.play(game.position, move)
    follow_events(events, origins := origins_in(game.position))
    return position, origins


def follow_events(events: Iterable[Event], origins: Origins) -> tuple[Cell, ...]:
    """Update `origins` in place as the events move tiles, and return the origins of the removed tiles."""
    removed = []
    for event in events:
        moved: dict[Cell, Cell] = {}
        match event:
            case Removed():
                removed += [origins.pop(cell) for cell in event.cells if cell in origins]
            case Swapped(first, second):
                moved = {first: second, second: first}
            case Fell(tiles) | Slid(tiles):
                moved = dict(tiles)
        origins.update({new: origins.pop(old) for old, new in moved.items() if old in origins})
    return tuple(sorted(removed))
