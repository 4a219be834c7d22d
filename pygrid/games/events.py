"""What a move did, in the order that it happened. The page animates these and never guesses."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, TypeVar

from pygrid.board import Board, Cell, Tile

T = TypeVar("T")


class Swapped(NamedTuple):
    first: Cell
    second: Cell


class Removed(NamedTuple):
    """One wave: all its groups go at the same moment. A SameGame move is a single wave."""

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
    """A function that yields events, and its arguments. Most moves are tried by programs that never ask."""

    @cached_property
    def _events(self) -> tuple[Event, ...]:
        return tuple(self())

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events)


def waves_in(events: Iterable[Event]) -> list[Removed]:
    return [event for event in events if isinstance(event, Removed)]


@lru_cache(maxsize=1 << 15)
def shared(pair: T) -> T:
    """A game keeps its events, and a large Party's hold the same falls and arrivals over and over."""
    return pair


def falls(board: Board, gone: int) -> tuple[tuple[Cell, Cell], ...]:
    """The tiles that fall when a plane's cells are emptied."""
    layout = board.layout
    landed = layout.filled(layout.without(board.packed, gone))
    return journeys(layout.list_cells(board.filled ^ gone), layout.list_cells(landed))


def journeys(before: Iterable[Cell], after: Iterable[Cell]) -> tuple[tuple[Cell, Cell], ...]:
    """The tiles that have moved, given where all were and are, in an order that moving doesn't change."""
    return tuple([shared((old, new)) for old, new in zip(before, after, strict=True) if old != new])
