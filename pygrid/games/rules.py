"""The vocabulary of a game, and what the rest of pygrid asks of one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import index
from typing import ClassVar, NamedTuple, Protocol, Self, TypeVar

from pygrid.board import Board, Cell
from pygrid.errors import IllegalMoveError, MalformedError
from pygrid.games.events import Event
from pygrid.words import _

T = TypeVar("T")

# The longest game whose link still fits, rival and all. Only endless swapping can reach it.
MAX_MOVES = 2000
CLEARING_BONUS = 1000


class Swap(NamedTuple):
    first: Cell
    second: Cell

    def __str__(self) -> str:
        return f"{self.first} with {self.second}"


Move = Cell | Swap


@dataclass(frozen=True)
class Position:
    board: Board
    score: int = 0
    moves_made: int = 0
    drawn: tuple[int, ...] = ()  # how many tiles have entered each column, where a game refills


class Step(NamedTuple):
    """A position, and how it came about."""

    position: Position
    events: Iterable[Event]  # as often as they are asked for


class Variant(NamedTuple):
    """One choice of an option, as a player reads it."""

    label: str  # in a form
    rule: str  # in How to play
    title: str = ""  # in a heading, where the usual choice goes unsaid
    limit: str = ""  # why it may leave a tile with no move


OfferedVariants = Mapping[
    str, Mapping[str, Variant]
]  # by title: each choice by its name, the usual one first


class Rules(Protocol):
    """A game with its options: a frozen value whose methods are pure functions."""

    cells_per_move: ClassVar[int]
    has_shapes: ClassVar[bool]
    offered_variants: ClassVar[OfferedVariants]

    @property
    def name(self) -> str:
        """The game, as the command line calls it."""

    @property
    def title(self) -> str:
        """The game, as players call it."""

    @property
    def aims_to_clear(self) -> bool:
        """False where tiles keep coming, and only the score counts."""

    @property
    def clearing_bonus(self) -> int:
        """What an empty board adds to the score."""

    @property
    def pays_to_clear(self) -> bool:
        """Whether a player who wants the best score should also try to clear the board."""

    @property
    def score_may_fall(self) -> bool:
        """Whether the end of a game can take points away."""

    @property
    def smallest_removal(self) -> int:
        """The fewest tiles of one colour that can go."""

    @property
    def swaps(self) -> int | None:
        """How many moves a game may take, if that is limited."""

    @property
    def lesson(self) -> str:
        """One line that teaches these rules, in the player's language."""

    @property
    def variants(self) -> tuple[str, ...]:
        """The names of the options that differ from the defaults."""

    def varied(self, variants: Sequence[str], swaps: int | None = None) -> Self:
        """These rules with the named options, and with a limit on swaps if one is given."""

    def to_numbers(self) -> tuple[int, ...]:
        """The options as a link stores them. Zero stands for the default."""

    @classmethod
    def from_numbers(cls, *numbers: int) -> Self: ...

    def start(self, board: Board) -> Step: ...

    def moves(self, position: Position) -> Iterator[Move]:
        """Each legal move once. The game is over when there is none."""

    def play(self, position: Position, move: Move) -> Step:
        """The outcome of a move, or IllegalMoveError."""

    def choices(self, position: Position) -> Mapping[str, object]:
        """What the page needs to preview the legal moves without asking again."""


def variants_in_force(rules: Rules) -> list[Variant]:
    """The choice that was made in each option."""
    return [
        choices[next((name for name in choices if name in rules.variants), next(iter(choices)))]
        for choices in rules.offered_variants.values()
    ]


def cells_of(move: Move) -> tuple[Cell, ...]:
    return (move,) if isinstance(move, Cell) else move


def move_of(cells: Sequence[Cell]) -> Move:
    return cells[0] if len(cells) == 1 else Swap(*cells)


def read_move(rules: Rules, raw: object) -> Move:
    """A move from nested lists, tuples or arrays, as JSON and callers spell it."""
    if rules.cells_per_move == 1:
        if cell := _read_cell(raw):
            return cell
        raise MalformedError(f"a {rules.name} move is [row, column], in whole numbers")
    if isinstance(pair := plain(raw), list | tuple) and len(pair) == 2:
        first, second = map(_read_cell, pair)
        if first and second:
            return Swap(first, second)
    raise MalformedError(f"a {rules.name} move is [[row, column], [row, column]], in whole numbers")


def _read_cell(raw: object) -> Cell | None:
    if type(raw) is Cell and type(raw.row) is type(raw.column) is int:
        return raw
    if isinstance(pair := plain(raw), list | tuple) and len(pair) == 2:
        row, column = map(plain, pair)
        if _is_integer(row) and _is_integer(column):
            return Cell(index(row), index(column))
    return None


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def plain(value: T) -> T:
    """NumPy's numbers and arrays, and others like them, as Python's own. Anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def check_on_board(board: Board, cell: Cell) -> None:
    row, column = cell
    if not (0 < row <= board.height and 0 < column <= board.width):
        raise IllegalMoveError(
            _(
                "{cell} is off the board, which has {rows} rows and {columns} columns, counted from 1",
                cell=cell if max(map(abs, cell)) < 10**9 else _("that cell"),
                rows=board.height,
                columns=board.width,
            )
        )


def place_to_move(board: Board, cell: Cell) -> int:
    """The place in the board's layout of the tile that a move names, which must be there."""
    check_on_board(board, cell)
    place = board.layout.place(cell)
    if not board.packed >> place & board.layout.in_every_color:
        raise IllegalMoveError(_("there is no tile at {cell}", cell=cell))
    return place
