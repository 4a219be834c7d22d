"""Following tiles through moves, so that a reason can point at them on the board before the move."""

from collections.abc import Iterable

from pygrid.board import Cell
from pygrid.games.events import Event, Fell, Removed, Slid, Swapped
from pygrid.games.rules import Move, Position, cells_of
from pygrid.play import Game

Origins = dict[
    Cell, Cell
]  # Where each tile stood at first. A tile that has entered since then has no origin.


def cells_to_mark(game: Game, move: Move) -> tuple[Cell, ...]:
    """The tiles to mark for a move: those that it takes, or the two that it swaps."""
    if not isinstance(move, Cell):
        return cells_of(move)
    return follow_events(game.rules.play(game.position, move).events, origins_in(game.position)) or (move,)


def origins_in(position: Position) -> Origins:
    return {cell: cell for cell, _tile in position.board.tiles()}


def played_with_origins(game: Game, move: Move) -> tuple[Position, Origins]:
    position, events = game.rules.play(game.position, move)
    follow_events(events, origins := origins_in(game.position))
    return position, origins


def follow_events(events: Iterable[Event], origins: Origins) -> tuple[Cell, ...]:
    """Move `origins` along with the tiles, and return the origins of the tiles that were removed."""
    taken = []
    for event in events:
        moved: dict[Cell, Cell] = {}
        match event:
            case Removed():
                taken += [origins.pop(cell) for group in event.groups for cell in group if cell in origins]
            case Swapped(first, second):
                moved = {first: second, second: first}
            case Fell(tiles) | Slid(tiles):
                moved = dict(tiles)
        origins.update({new: origins.pop(old) for old, new in moved.items() if old in origins})
    return tuple(sorted(taken))
