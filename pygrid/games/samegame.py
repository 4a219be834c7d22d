"""SameGame: remove groups of two or more; tiles fall and empty columns close to the left."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from pygrid.board import Board, Cell, Tile
from pygrid.errors import IllegalMoveError, MalformedError, NewerVersionError
from pygrid.games.column_queue import ColumnQueue
from pygrid.games.events import (
    Closed,
    Event,
    Fell,
    LazyEvents,
    Removed,
    Slid,
    entered_tiles,
    falls,
    moved_tiles,
)
from pygrid.games.parts import Parts
from pygrid.games.rules import CLEARING_BONUS, MAX_MOVES, Move, Position, Rules, Step, place_to_move
from pygrid.words import N_, _


class Scoring(NamedTuple):
    points: Callable[[int], int]  # the score for a group of a given size
    bonus: int = 0  # for clearing the board
    deducts_leftovers: bool = False


def _standard_points(tiles: int) -> int:
    return (tiles - 2) ** 2


# Links store a scoring as its index here, so new ones go at the end.
SCORINGS = {
    "standard": Scoring(_standard_points, CLEARING_BONUS),
    "tatham": Scoring(_standard_points),
    "tatham1": Scoring(lambda n: (n - 1) ** 2),
    "literature": Scoring(_standard_points, CLEARING_BONUS, deducts_leftovers=True),
    "klickety": Scoring(lambda n: n),
    "bubble": Scoring(lambda n: n * (n - 1)),
}
SWITCHES = "shifter", "continuous"  # Each is the name of a variant and of the field that it turns on.

_PARTS = Parts(
    dealer="pygrid.deal.samegame:deal_samegame",
    solver="pygrid.search.samegame",
    coach="pygrid.analysis.samegame:SameGameCoach",
    help="pygrid.games.help.samegame:SameGameHelp",
)
_CONTINUOUS_PARTS = _PARTS._replace(
    solver="pygrid.search.continuous",
    coach="pygrid.analysis.continuous:ContinuousCoach",
    help="pygrid.games.help.samegame:ContinuousHelp",
)


@dataclass(frozen=True)
class SameGame(Rules):
    scoring: str = "standard"
    shifter: bool = False  # after tiles have fallen, each row slides left to close its gaps
    continuous: bool = False  # after columns have closed, new ones enter on the right

    name = "samegame"
    title = N_("SameGame")
    smallest_removal = 2

    def __post_init__(self) -> None:
        if self.scoring not in SCORINGS:
            names = ", ".join((*SCORINGS, *SWITCHES))
            raise MalformedError(
                _(
                    "{game} has no rules {name}: choose from {names}",
                    game=self.name,
                    name=ascii(self.scoring),
                    names=names,
                )
            )

    @property
    def parts(self) -> Parts:
        return _CONTINUOUS_PARTS if self.continuous else _PARTS

    @property
    def refills_from(self) -> Literal["right"] | None:
        return "right" if self.continuous else None

    def points(self, tiles: int) -> int:
        return SCORINGS[self.scoring].points(tiles)

    @property
    def clearing_bonus(self) -> int:
        return SCORINGS[self.scoring].bonus if self.goal == "clear" else 0

    @property
    def pays_to_clear(self) -> bool:
        """Whether to aim for an empty board. Without a bonus, one large group is usually worth more."""
        return self.goal == "clear" and (self.clearing_bonus > 0 or not self.rewards_size)

    @property
    def score_may_fall(self) -> bool:
        return SCORINGS[self.scoring].deducts_leftovers

    def closing_points(self, color_counts: Collection[int]) -> int:
        """Return the bonus or deduction for ending a game with these numbers of tiles of each colour."""
        if not any(color_counts):
            return self.clearing_bonus
        return -sum(self.points(n) for n in color_counts if n > 2) if self.score_may_fall else 0

    def start(self, board: Board) -> Step:
        end_points = self._end_points(board)
        position = Position(
            board, end_points, queue=ColumnQueue.for_board(board) if self.continuous else None
        )
        return Step(position, (Closed(end_points),) if end_points else ())

    def moves(self, position: Position) -> Iterator[Cell]:
        layout = position.board.layout
        heads = layout.heads(position.board.packed) if position.moves_made < MAX_MOVES else 0
        return iter(layout.list_cells(heads))

    def is_won(self, position: Position) -> bool:
        """Return whether the board is cleared, or an endless game has lasted for as long as a game can."""
        return position.moves_made >= MAX_MOVES or not position.board.remaining

    def canonical_move(self, position: Position, move: Move) -> Move:
        """Return the group's leftmost, lowest cell. Any of its cells plays the same move."""
        group = position.board.group_at(move) if isinstance(move, Cell) else ()
        return min(group, key=lambda cell: (cell.column, cell.row), default=move)

    def play(self, position: Position, move: Move) -> Step:
        if not isinstance(move, Cell):
            raise MalformedError("a samegame move is one cell")
        if position.moves_made >= MAX_MOVES:
            raise IllegalMoveError(_("a game has at most {most} moves", most=MAX_MOVES))
        before, queue = position.board, position.queue
        layout = before.layout
        group = layout.group(before.packed, place_to_move(before, move))
        if (size := group.bit_count()) < 2:
            raise IllegalMoveError(_("the tile at {cell} touches none of its colour", cell=move))
        fallen = layout.without(before.packed, group)
        after = slid = Board.from_packed(layout, layout.slide_left(fallen, each_row=self.shifter))
        if self.continuous and queue:
            after, queue = queue.fill(slid)
        score = position.score + self.points(size) + self._end_points(after)
        events = LazyEvents(self._events, before, group, fallen, slid, after)
        return Step(Position(after, score, position.moves_made + 1, queue=queue), events)

    def _end_points(self, board: Board) -> int:
        """Return the bonus or deduction if the game is over on this board, and otherwise 0."""
        if board.layout.has_pair(board.packed):
            return 0
        return self.closing_points(board.color_counts().values())

    def _events(self, before: Board, group: int, fallen: int, slid: Board, after: Board) -> Iterator[Event]:
        layout = before.layout
        yield Removed(1, (layout.list_cells_by_row(group),), (self.points(group.bit_count()),))
        if fell := falls(before, group):
            yield Fell(fell)
        if slid.packed != fallen:
            yield Slid(
                moved_tiles(
                    layout.list_cells_by_row(layout.filled(fallen)), layout.list_cells_by_row(slid.filled)
                )
            )
        if after is not slid:
            yield entered_tiles(after, after.filled ^ slid.filled)
        if end_points := self._end_points(after):
            yield Closed(end_points)

    def upcoming(self, position: Position) -> tuple[Tile, ...]:
        return position.queue.next_column[::-1] if position.queue else ()

    def as_seen(self, _position: Position) -> SameGame:
        return replace(self, continuous=False)

    def choices(self, position: Position) -> Mapping[str, object]:
        groups = () if self.is_won(position) else position.board.groups(at_least=2).values()
        return {"groups": [{"cells": sorted(group), "points": self.points(len(group))} for group in groups]}

    @property
    def variants(self) -> tuple[str, ...]:
        scoring = () if self.scoring == "standard" else (self.scoring,)
        return (*scoring, *(name for name in SWITCHES if getattr(self, name)))

    def varied(self, variants: Sequence[str], swaps: int | None = None) -> Self:
        if swaps is not None:
            raise MalformedError(_("samegame has no swaps, so it can't have a limit on swaps"))
        # A form also sends "standard" for a switch that is off, so any other scoring overrides it.
        scorings = [name for name in dict.fromkeys(variants) if name not in (*SWITCHES, "standard")]
        default_scoring = "standard" if "standard" in variants else self.scoring
        switches: dict[str, Any] = {name: True for name in SWITCHES if name in variants}
        choices = [replace(self, scoring=name, **switches) for name in scorings or [default_scoring]]
        if len(choices) > 1:
            raise MalformedError(
                _(
                    "samegame can use only one way of scoring: choose {first} or {second}",
                    first=scorings[0],
                    second=scorings[1],
                )
            )
        return choices[0]

    def to_numbers(self) -> tuple[int, ...]:
        return list(SCORINGS).index(self.scoring), self.shifter, self.continuous

    @classmethod
    def from_numbers(cls, *numbers: int) -> Self:
        scoring, shifter, continuous, *unknown = numbers + (0,) * (3 - len(numbers))
        if unknown or scoring >= len(SCORINGS) or max(shifter, continuous) > 1:
            raise NewerVersionError(_("these SameGame rules need a newer version of pygrid"))
        return cls(list(SCORINGS)[scoring], bool(shifter), bool(continuous))
