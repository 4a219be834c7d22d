"""The events that describe what a move did, in order. The page animates them without knowing the rules."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, TypeVar

from pygrid.board import Board, Cell, Tile

T = TypeVar("T")


class Swapped(NamedTuple):
    first: Cell
    second: Cell


class Removed(NamedTuple):
    """One wave, whose groups are all removed at the same moment. A SameGame move is a single wave."""

    wave: int
    groups: tuple[tuple[Cell, ...], ...]
    points: tuple[int, ...]  # one for each group

    @property
    def cells(self) -> list[Cell]:
        return [cell for group in self.groups for cell in group]


class Fell(NamedTuple):
    tiles: tuple[tuple[Cell, Cell], ...]  # from, to


class Slid(NamedTuple):
    """Tiles moved left along their rows, to close an empty column or the gaps in a row."""

    tiles: tuple[tuple[Cell, Cell], ...]  # from, to


class Entered(NamedTuple):
    tiles: tuple[tuple[Cell, Tile], ...]


class Closed(NamedTuple):
    """The end of the game changed the score: a bonus for clearing, or a deduction for leftovers."""

    points: int


Event = Swapped | Removed | Fell | Slid | Entered | Closed


class LazyEvents(partial[Iterator[Event]]):
    """Events that are computed on first use, from a function and its arguments.

    Most moves are made by searches, which never read the events.
    """

    @cached_property
    def _events(self) -> tuple[Event, ...]:
        return tuple(self())

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events)


def waves_in(events: Iterable[Event]) -> list[Removed]:
    return [event for event in events if isinstance(event, Removed)]


@lru_cache(maxsize=1 << 15)
def intern_pair(pair: T) -> T:
    """Return one shared copy of equal pairs. This saves memory, as a long game's events repeat many pairs."""
    return pair


def falls(board: Board, removed: int) -> tuple[tuple[Cell, Cell], ...]:
    """Return the old and new cell of each tile that falls when the cells of a bit mask are emptied."""
    layout = board.layout
    landed = layout.filled(layout.without(board.packed, removed))
    return moved_tiles(layout.list_cells(board.filled ^ removed), layout.list_cells(landed))


def entered_tiles(board: Board, cells: int) -> Entered:
    """Return the event in which a board's tiles in the cells of a bit mask enter."""
    layout = board.layout
    tiles = layout.tiles_by_cell(board.packed & cells * layout.in_every_plane)
    return Entered(tuple(intern_pair((cell, tiles[cell])) for cell in layout.list_cells(cells)))


def moved_tiles(before: Iterable[Cell], after: Iterable[Cell]) -> tuple[tuple[Cell, Cell], ...]:
    """Return the old and new cell of each tile that moved. The lists must match tile for tile."""
    return tuple([intern_pair((old, new)) for old, new in zip(before, after, strict=True) if old != new])
