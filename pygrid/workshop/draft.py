"""The puzzle that is being edited in the Workshop. A draft is immutable, so each change returns a new one."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self, TypedDict

from pygrid.board import EMPTY, Board, Cell, Tile, check_size
from pygrid.errors import MalformedError
from pygrid.games import default_rules, rules_for
from pygrid.games.record import Puzzle
from pygrid.games.rules import Rules
from pygrid.page.game.scene import standard_letters
from pygrid.rng import Stream
from pygrid.tiles import COLORS, SHAPES

_GAMES = [default_rules(has_shapes=has_shapes).name for has_shapes in (False, True)]


class SavedDraft(TypedDict):
    """A draft as JSON, which the page stores and sends with each request."""

    colors: list[str]
    shapes: list[str]
    game: str
    variants: list[str]
    swaps: int | None


class DraftChanges(TypedDict, total=False):
    game: str
    variants: list[str]
    swaps: int | None
    width: int
    height: int


@dataclass(frozen=True)
class Draft:
    """A puzzle that is being edited.

    Unlike a puzzle, a draft may be empty. It remembers its shapes and swaps while its game is SameGame.
    """

    board: Board = Board(((),) * 7, 7)  # noqa: RUF009 (a board is frozen)
    game: str = "samegame"
    variants: tuple[str, ...] = ()
    swaps: int | None = None

    def __post_init__(self) -> None:
        check_size(self.board.width, self.board.height)
        if self.game not in _GAMES:
            raise MalformedError(f"the editor makes {' and '.join(_GAMES)} boards")
        if not (set(self.board.colors) <= set(COLORS) and set(self.board.shapes) <= set(SHAPES)):
            raise MalformedError("the draft has a tile that the editor doesn't know")

    @classmethod
    def of(cls, rules: Rules, board: Board) -> Self:
        """Return a draft of any board, with each symbol replaced by its standard letter."""
        colors, shapes = standard_letters(board.colors, COLORS), standard_letters(board.shapes, SHAPES)
        stacks = (tuple(Tile(colors[color], shapes[shape]) for color, shape in old) for old in board.columns)
        game = default_rules(has_shapes=rules.has_shapes).name
        return cls(Board(tuple(stacks), board.height), game, rules.variants, rules.swaps)

    @classmethod
    def from_saved(cls, saved: SavedDraft) -> Self:
        colors, shapes = saved["colors"], saved["shapes"]
        check_size(len(colors[0]) if colors else 0, len(colors))
        if len(shapes) != len(colors) or len({len(row) for row in colors + shapes}) > 1:
            raise MalformedError("the draft's rows differ in length")
        return cls(Board.from_rows(colors, shapes), saved["game"], tuple(saved["variants"]), saved["swaps"])

    @property
    def saved(self) -> SavedDraft:
        return {
            "colors": self.board.rows(),
            "shapes": self.board.rows("shape"),
            "game": self.game,
            "variants": list(self.rules.variants),
            "swaps": self.swaps,
        }

    @property
    def rules(self) -> Rules:
        rules = rules_for(self.game, self.variants)
        return rules.varied((), self.swaps) if rules.moves_are_swaps else rules

    @property
    def puzzle(self) -> Puzzle:
        """The draft as a playable puzzle, without its shapes if the game has none."""
        return Puzzle(self.rules, self.board if self.rules.has_shapes else Board.from_rows(self.board.rows()))

    def painted(
        self, stroke: Container[Cell], color: str | None, shape: str | None
    ) -> tuple[Self, dict[Cell, Cell]]:
        """Paint the cells of a stroke. Return the new draft, and where each tile that then falls ends up.

        The colour `.` erases. A colour or shape of None leaves that part of each tile as it is.
        """
        board, stacks, falls = self.board, [], {}
        for column in range(1, board.width + 1):
            stack: list[Tile] = []
            for cell in (Cell(row, column) for row in range(1, board.height + 1)):
                tile = board.at(cell)
                if cell in stroke:
                    old = tile or Tile(EMPTY)
                    tile = Tile(color or old.color, shape or old.shape)
                if tile and tile.color != EMPTY:
                    stack.append(tile)
                    if len(stack) != cell.row:
                        falls[cell] = Cell(len(stack), column)
            stacks.append(tuple(stack))
        return replace(self, board=Board(tuple(stacks), board.height)), falls

    def changed(self, changes: DraftChanges) -> "Draft":
        """Return the draft with another size, game or rules. Resizing keeps the bottom left corner."""
        width, height = changes.get("width", self.board.width), changes.get("height", self.board.height)
        check_size(width, height)
        stacks = tuple(stack[:height] for stack in (self.board.columns + ((),) * width)[:width])
        game = changes.get("game", self.game)
        variants = changes.get("variants", self.variants if game == self.game else ())
        return Draft(Board(stacks, height), game, tuple(variants), changes.get("swaps", self.swaps))

    def scattered(self, colors: int, seed: int) -> Self:
        """Return the draft filled with random tiles of this many colours. Zero colours empties the board."""
        if not 0 <= colors <= len(COLORS):
            raise MalformedError(f"a board has at most {len(COLORS)} colours")
        stream, palette = Stream(seed), list(COLORS)[:colors]
        shapes = list(SHAPES)[: 3 if self.rules.has_shapes else 1]
        rows = range(self.board.height if colors else 0)
        stacks = (
            tuple(Tile(stream.choice(palette), stream.choice(shapes)) for _row in rows)
            for _column in self.board.columns
        )
        return replace(self, board=Board(tuple(stacks), self.board.height))
