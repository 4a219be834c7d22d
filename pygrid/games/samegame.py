"""SameGame: remove groups of two or more; tiles fall and empty columns close to the left."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from pygrid.board import Board, Cell
from pygrid.errors import IllegalMoveError, MalformedError, NewerVersionError
from pygrid.games.events import Closed, Event, Fell, LazyEvents, Removed, Slid, falls, moved_tiles
from pygrid.games.parts import Parts
from pygrid.games.rules import CLEARING_BONUS, Move, Position, Rules, Step, place_to_move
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
SHIFTER = "shifter"


@dataclass(frozen=True)
class SameGame(Rules):
    scoring: str = "standard"
    shifter: bool = False  # after tiles have fallen, each row slides left to close its gaps

    name = "samegame"
    title = N_("SameGame")
    parts = Parts(
        dealer="pygrid.deal.samegame:deal_samegame",
        solver="pygrid.search.samegame",
        coach="pygrid.analysis.samegame:SameGameCoach",
        help="pygrid.games.help:SameGameHelp",
    )
    smallest_removal = 2

    def __post_init__(self) -> None:
        if self.scoring not in SCORINGS:
            names = ", ".join((*SCORINGS, SHIFTER))
            raise MalformedError(
                _(
                    "{game} has no rules {name}: choose from {names}",
                    game=self.name,
                    name=ascii(self.scoring),
                    names=names,
                )
            )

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
        return Step(Position(board, end_points), (Closed(end_points),) if end_points else ())

    def moves(self, position: Position) -> Iterator[Cell]:
        layout = position.board.layout
        return iter(layout.list_cells(layout.heads(position.board.packed)))

    def canonical_move(self, position: Position, move: Move) -> Move:
        """Return the group's leftmost, lowest cell. Any of its cells plays the same move."""
        group = position.board.group_at(move) if isinstance(move, Cell) else ()
        return min(group, key=lambda cell: (cell.column, cell.row), default=move)

    def play(self, position: Position, move: Move) -> Step:
        if not isinstance(move, Cell):
            raise MalformedError("a samegame move is one cell")
        before = position.board
        layout = before.layout
        group = layout.group(before.packed, place_to_move(before, move))
        if (size := group.bit_count()) < 2:
            raise IllegalMoveError(_("the tile at {cell} touches none of its colour", cell=move))
        fallen = layout.without(before.packed, group)
        after = Board.from_packed(layout, layout.slide_left(fallen, each_row=self.shifter))
        score = position.score + self.points(size) + self._end_points(after)
        events = LazyEvents(self._events, before, group, fallen, after)
        return Step(Position(after, score, position.moves_made + 1), events)

    def _end_points(self, board: Board) -> int:
        """Return the bonus or deduction if the game is over on this board, and otherwise 0."""
        if board.layout.has_pair(board.packed):
            return 0
        return self.closing_points(board.color_counts().values())

    def _events(self, before: Board, group: int, fallen: int, after: Board) -> Iterator[Event]:
        layout = before.layout
        yield Removed(1, (layout.list_cells_by_row(group),), (self.points(group.bit_count()),))
        if fell := falls(before, group):
            yield Fell(fell)
        if after.packed != fallen:
            yield Slid(
                moved_tiles(
                    layout.list_cells_by_row(layout.filled(fallen)), layout.list_cells_by_row(after.filled)
                )
            )
        if end_points := self._end_points(after):
            yield Closed(end_points)

    def choices(self, position: Position) -> Mapping[str, object]:
        groups = position.board.groups(at_least=2).values()
        return {"groups": [{"cells": sorted(group), "points": self.points(len(group))} for group in groups]}

    @property
    def variants(self) -> tuple[str, ...]:
        scoring = () if self.scoring == "standard" else (self.scoring,)
        return (*scoring, SHIFTER) if self.shifter else scoring

    def varied(self, variants: Sequence[str], swaps: int | None = None) -> Self:
        if swaps is not None:
            raise MalformedError(_("samegame has no swaps, so it can't have a limit on swaps"))
        # A form also sends "standard" to mean no shifter, so any other scoring overrides it.
        scorings = [name for name in dict.fromkeys(variants) if name not in (SHIFTER, "standard")]
        default_scoring = "standard" if "standard" in variants else self.scoring
        shifter = self.shifter or SHIFTER in variants
        choices = [replace(self, scoring=name, shifter=shifter) for name in scorings or [default_scoring]]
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
        return list(SCORINGS).index(self.scoring), self.shifter

    @classmethod
    def from_numbers(cls, *numbers: int) -> Self:
        scoring, shifter, *unknown = numbers + (0,) * (2 - len(numbers))
        if unknown or scoring >= len(SCORINGS) or shifter > 1:
            raise NewerVersionError(_("these SameGame rules need a newer version of pygrid"))
        return cls(list(SCORINGS)[scoring], bool(shifter))
