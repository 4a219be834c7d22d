"""The types that all games share, and `Rules`, the interface that each game implements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import index
from typing import ClassVar, Literal, NamedTuple, Protocol, Self, TypeVar

from pygrid.board import Board, Cell, Tile
from pygrid.errors import IllegalMoveError, MalformedError
from pygrid.games.column_queue import ColumnQueue
from pygrid.games.events import Event
from pygrid.games.parts import Parts
from pygrid.words import _

T = TypeVar("T")

# A game of this length still fits in a link, with a rival's moves too. Only an endless game can reach it.
MAX_MOVES = 2000
CLEARING_BONUS = 1000


class Swap(NamedTuple):
    first: Cell
    second: Cell

    def __str__(self) -> str:
        return f"{self.first} with {self.second}"


Move = Cell | Swap
Goal = Literal["score", "clear"]


@dataclass(frozen=True)
class Position:
    board: Board
    score: int = 0
    moves_made: int = 0
    drawn: tuple[int, ...] = ()  # in Party, how many tiles have entered each column
    queue: ColumnQueue | None = None  # under the rule `continuous`, the columns that are still to enter


class Step(NamedTuple):
    """A position, and the events that led to it."""

    position: Position
    events: Iterable[Event]  # can be iterated more than once


class Rules(Protocol):
    """A game with its options: a frozen value whose methods are pure functions.

    Other code asks these questions, and never asks which game it has. A game that inherits from this class
    gets the default answers, which suit a game that is won by clearing a board that never refills.
    """

    name: ClassVar[str]  # as the command line spells it
    title: ClassVar[str]  # in English
    cells_per_move: ClassVar[int] = 1
    has_shapes: ClassVar[bool] = False
    # Whether a game that ends with tiles left is lost, whatever it scored.
    must_clear: ClassVar[bool] = False
    # Whether tiles always stay inside the smallest rectangle that holds the starting tiles.
    stays_in_place: ClassVar[bool] = False

    @property
    def parts(self) -> Parts:
        """The dealer, solver, coach and help text that serve these rules."""
        return Parts()

    @property
    def moves_are_swaps(self) -> bool:
        return self.cells_per_move == 2

    @property
    def refills_from(self) -> Literal["top", "right"] | None:
        """The side from which new tiles enter the board, or None if none do."""
        return None

    @property
    def goal(self) -> Goal:
        """What the player aims for. A board that refills can't be cleared, so only its score counts."""
        return "score" if self.refills_from else "clear"

    @property
    def removes_whole_groups(self) -> bool:
        """Whether tiles that touch and have the same colour are always removed together."""
        return True

    @property
    def neighbors_only(self) -> bool:
        """Whether a tile can be swapped only with a tile that it touches."""
        return False

    @property
    def shapes_matter(self) -> bool:
        """Whether the game deals tiles in several shapes, so that a player has to mind them."""
        return self.has_shapes

    def points(self, tiles: int) -> int:
        """Return what a group of this many tiles scores when a move removes it directly."""
        return tiles

    @property
    def rewards_size(self) -> bool:
        """Whether one large group scores more than the same tiles in two groups."""
        return self.points(4) > 2 * self.points(2)

    @property
    def clearing_bonus(self) -> int:
        """The points that an empty board adds to the score."""
        return 0

    @property
    def pays_to_clear(self) -> bool:
        """Whether a player who wants the best score should also try to clear the board."""
        return self.goal == "clear"

    @property
    def score_may_fall(self) -> bool:
        """Whether the end of a game can take points away."""
        return False

    @property
    def smallest_removal(self) -> int:
        """The fewest tiles of one colour that can be removed together."""
        return 1

    @property
    def swaps(self) -> int | None:
        """How many moves a game may take, or None if there is no limit."""
        return None

    @property
    def variants(self) -> tuple[str, ...]:
        """The names of the options that differ from the defaults."""
        return ()

    def varied(self, variants: Sequence[str], swaps: int | None = None) -> Self:
        """Return these rules with the named options, and with a limit on swaps if one is given."""

    def to_numbers(self) -> tuple[int, ...]:
        """Return the options as a link stores them. Zero stands for the default."""

    @classmethod
    def from_numbers(cls, *numbers: int) -> Rules:
        """Return the rules whose options a link stores as these numbers."""

    def start(self, board: Board) -> Step:
        """Return the position in which a game on this board begins."""
        return Step(Position(board), ())

    def moves(self, position: Position) -> Iterator[Move]:
        """Yield each legal move once. The game is over when there is none."""

    def is_won(self, position: Position) -> bool:
        """Return whether the game has ended in a win."""
        return not position.board.remaining

    def canonical_move(self, _position: Position, move: Move, /) -> Move:
        """Return a legal move in the form that `moves` lists, since one move may have several forms."""
        return move

    def play(self, position: Position, move: Move) -> Step:
        """Return the outcome of a move, or raise IllegalMoveError."""

    def stages(self, position: Position, move: Move) -> Iterator[Step]:
        """Yield the outcome so far after each part of a move, so that the caller can pause in a long move.

        The last step is the one that `play` returns.
        """
        return iter([self.play(position, move)])

    def upcoming(self, _position: Position, /) -> tuple[Tile, ...]:
        """Return the tiles that the player can see waiting: a row from the left, or a column from the top."""
        return ()

    def nearly_removed(self, _position: Position, /) -> list[Cell]:
        """Return the tiles that need only one more tile of their colour to be removed."""
        return []

    def as_seen(self, _position: Position, /) -> Rules:
        """Return rules that bring in no tile that the player can't see in this position.

        The coach looks ahead with these rules, so a game that refills must override this method.
        """
        return self

    def choices(self, position: Position) -> Mapping[str, object]:
        """Return what the page needs in order to preview the legal moves without asking again."""


def cells_of(move: Move) -> tuple[Cell, ...]:
    """Return a move's cells: one for a group, or two for a swap."""
    return (move,) if isinstance(move, Cell) else move


def move_of(cells: Sequence[Cell]) -> Move:
    """Return the move that one or two cells stand for."""
    return cells[0] if len(cells) == 1 else Swap(*cells)


def read_move(rules: Rules, raw: object) -> Move:
    """Convert nested lists, tuples or arrays to a move, or raise MalformedError. Legality isn't checked."""
    if rules.cells_per_move == 1:
        if cell := _read_cell(raw):
            return cell
        raise MalformedError(f"a {rules.name} move is [row, column], in whole numbers")
    if isinstance(pair := to_builtin(raw), list | tuple) and len(pair) == 2:
        first, second = map(_read_cell, pair)
        if first and second:
            return Swap(first, second)
    raise MalformedError(f"a {rules.name} move is [[row, column], [row, column]], in whole numbers")


def _read_cell(raw: object) -> Cell | None:
    if type(raw) is Cell and type(raw.row) is type(raw.column) is int:
        return raw
    if isinstance(pair := to_builtin(raw), list | tuple) and len(pair) == 2:
        row, column = map(to_builtin, pair)
        if _is_integer(row) and _is_integer(column):
            return Cell(index(row), index(column))
    return None


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def to_builtin(value: T) -> T:
    """Convert a NumPy number or array, or anything else with `tolist`, to built-in types.

    Other values are returned unchanged.
    """
    return value.tolist() if hasattr(value, "tolist") else value


def check_on_board(board: Board, cell: Cell) -> None:
    """Raise IllegalMoveError if a cell is outside the board."""
    row, column = cell
    if not (0 < row <= board.height and 0 < column <= board.width):
        raise IllegalMoveError(
            _(
                "{cell} is off the board: the rows are 1 to {rows}, and the columns are 1 to {columns}",
                cell=cell if max(map(abs, cell)) < 10**9 else _("that cell"),
                rows=board.height,
                columns=board.width,
            )
        )


def place_to_move(board: Board, cell: Cell) -> int:
    """Return a cell's bit index in the board's layout, or raise IllegalMoveError if it holds no tile."""
    check_on_board(board, cell)
    place = board.layout.place(cell)
    if not board.packed >> place & board.layout.in_every_color:
        raise IllegalMoveError(_("there is no tile at {cell}", cell=cell))
    return place
