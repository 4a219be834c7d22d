"""The games as Gymnasium environments. This needs the `gymnasium` extra, so no other module imports it."""

from collections.abc import Sequence
from math import prod
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import pygrid
from pygrid.board import Cell
from pygrid.errors import IllegalMoveError, MalformedError
from pygrid.games import rules_for
from pygrid.games.rules import MAX_MOVES, Move, cells_of, check_on_board, move_of, read_move, to_builtin
from pygrid.picture import PAINTS
from pygrid.tiles import COLORS, SHAPES, display_names

Observation = NDArray[np.int8]
Info = dict[str, Any]

_CELL_PIXELS = 16
_Y, _X = np.meshgrid(*2 * [np.linspace(-1, 1, _CELL_PIXELS)], indexing="ij")  # y runs downwards
_OUTLINES = {
    "circle": np.hypot(_X, _Y) < 0.9,
    "square": np.maximum(abs(_X), abs(_Y)) < 0.9,
    "triangle": (2 * abs(_X) < _Y + 1) & (_Y < 0.8),
    "diamond": abs(_X) + abs(_Y) < 1,
    "star": np.hypot(_X, _Y) < 0.7 + 0.3 * np.cos(5 * np.arctan2(_X, -_Y)),
    "heart": np.hypot(_X, 1.2 * _Y + np.sqrt(abs(_X)) - 0.3) < 0.85,
}
# These arrays are indexed by the codes in an observation, where 0 is an empty cell.
_STENCILS = np.array([np.zeros_like(_X, bool), *(_OUTLINES[name] for name in SHAPES.values())])
_PAINTS = np.array([(0, 0, 0), *(list(bytes.fromhex(PAINTS[name][0][1:])) for name in COLORS.values())], "u1")


class Environment(gymnasium.Env[Observation, np.int64]):
    """Each episode is a deal of `pygrid.new(game, **options)`, or one of `boards`. Rewards are points."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(
        self,
        game: str = "samegame",
        *,
        boards: Sequence[pygrid.Game] | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise MalformedError(f"there is no render mode {render_mode!a}: choose from ansi, rgb_array")
        if "seed" in options:
            raise MalformedError("each episode has its own deal: give the seed to `reset`")
        if boards is not None and options:
            raise MalformedError(f"boards bring their own size and rules, so they take no {min(options)!r}")
        if boards is None and rules_for(game).parts.has_grades and not options.get("random"):
            options.setdefault("size", (7, 7))  # Otherwise the size would follow each deal's grade.
        self.render_mode, self._name, self._options = render_mode, game, options
        self._boards = None if boards is None else _checked_copies(boards, game)
        self._start(0)
        board, rules = self.game.board, self.game.rules
        self._action_shape = (board.height, board.width) * rules.cells_per_move
        self.observation_space = gymnasium.spaces.Box(0, len(COLORS), self._observation().shape, np.int8)
        self.action_space = gymnasium.spaces.Discrete(prod(self._action_shape))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start an episode. `options={"board": n}` picks `boards[n]` instead of a board at random."""
        if unknown := [name for name in options or {} if name != "board"]:
            raise MalformedError(f"`reset` has no option {unknown[0]!a}: its only option is 'board'")
        super().reset(seed=seed, options=options)
        chosen = to_builtin((options or {}).get("board"))
        if chosen is not None:
            self._check_board_number(chosen)
        self._start(int(self.np_random.integers(2**63)) if chosen is None else chosen)
        return self._observation(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        """Play a move. An illegal move changes nothing and earns 0, because many agents ignore the mask."""
        try:
            points, is_illegal = self.game.play(self.move_for(action)), False
        except IllegalMoveError:
            points, is_illegal = 0, True
        info = self._info()
        is_over = not info["action_mask"].any()
        return self._observation(), float(points), is_over, False, {**info, "illegal": is_illegal}

    def render(self) -> Any:
        """Return the board as text or as RGB pixels, depending on `render_mode`."""
        if self.render_mode != "rgb_array":
            return f"{self.game}\n" if self.render_mode else None
        colors, shapes = self._layers()
        stencils = _STENCILS[shapes] if self.game.rules.has_shapes else _OUTLINES["square"]
        pixels = stencils[..., None] * _PAINTS[colors][:, :, None, None]  # by row, column, y, x and channel
        return pixels.swapaxes(1, 2).reshape(len(colors) * _CELL_PIXELS, -1, 3)

    def action_masks(self) -> NDArray[np.int8]:
        """Return an array with 1 for the action of each move in `legal_moves`, and 0 for the others."""
        mask = np.zeros(prod(self._action_shape), np.int8)
        mask[[self._encode_action(move) for move in self.game.legal_moves()]] = 1
        return mask

    def action_for(self, move: object) -> int:
        """Return the action for a move, which may be written in any form that `Game.play` accepts."""
        move = read_move(self.game.rules, move)
        for cell in cells_of(move):
            check_on_board(self.game.board, cell)
        return self._encode_action(move)

    def _encode_action(self, move: Move) -> int:
        """Return a move's action.

        Cells are numbered from 0 along the observation's rows. A swap is `first * cell_count + second`.
        """
        height, width, *_ = self._action_shape
        action = 0
        for row, column in cells_of(move):
            action = (action * height + height - row) * width + column - 1
        return action

    def move_for(self, action: np.int64 | int) -> Move:
        """Return the move that an action stands for. It may not be legal."""
        if not isinstance(to_builtin(action), int):
            raise TypeError(f"an action is a whole number, not {action!r}: `action_for` gives a move's")
        if not 0 <= action < prod(self._action_shape):
            raise MalformedError(f"an action is from 0 to {prod(self._action_shape) - 1}, not {action}")
        places = np.reshape(np.unravel_index(action, self._action_shape), (-1, 2)).tolist()
        return move_of([Cell(self.game.board.height - y, x + 1) for y, x in places])

    def _check_board_number(self, number: object) -> None:
        if not self._boards:
            raise MalformedError("there is no board to choose: make the environment with `boards`")
        if type(number) is not int:
            raise TypeError(f"a board is chosen by its place in `boards`, not by {type(number).__name__}")
        if not 0 <= number < len(self._boards):
            raise MalformedError(f"the boards are numbered from 0 to {len(self._boards) - 1}, not {number}")

    def _start(self, seed: int) -> None:
        """Start a new game: the deal with this seed or, if there are `boards`, the board that it indexes."""
        if self._boards:
            self._board_number = seed % len(self._boards)
            self.game = self._boards[self._board_number].copy()
        else:
            self.game = pygrid.new(self._name, seed=seed, **self._options)

    def _layers(self) -> Observation:
        """Return two arrays, of the colours' codes and the shapes' codes, each with the top row first."""
        board, start = self.game.board, self.game.puzzle.board
        layout, colors = board.layout, len(board.layout.colors)
        codes = _observation_codes(layout.colors, start.colors, COLORS) + _observation_codes(
            layout.shapes, start.shapes, SHAPES
        )
        count = len(codes) * layout.size
        packed = np.frombuffer(board.packed.to_bytes(count // 8 + 1, "little"), np.uint8)
        bits = np.unpackbits(packed, count=count, bitorder="little").reshape(len(codes), -1, layout.stride)
        planes = np.rot90(bits[:, :-1, :-1], axes=(1, 2)) * np.reshape(codes, (-1, 1, 1))
        return np.array([planes[:colors].sum(0), planes[colors:].sum(0)], np.int8)

    def _observation(self) -> Observation:
        """Return the colours, and the shapes if the game has them.

        A game that refills has as many layers again for the tiles that enter next. They are in the top row or
        the last column, where they will enter.
        """
        layers = self._layers()
        if self.game.rules.refills_from == "right":
            symbols = [tile.color for tile in self.game.upcoming]
            layers[1] = 0
            layers[1, -len(symbols) :, -1] = _observation_codes(
                symbols, self.game.puzzle.board.colors, COLORS
            )
            return layers
        if self.game.rules.refills_from == "top":
            upcoming = self.game.upcoming
            preview = np.zeros_like(layers)
            preview[0, 0] = [list(COLORS).index(tile.color) + 1 for tile in upcoming]
            preview[1, 0] = [list(SHAPES).index(tile.shape) + 1 for tile in upcoming]
            return np.concatenate([layers, preview])
        return layers if self.game.rules.has_shapes else layers[0]

    def _info(self) -> Info:
        swaps = {} if self.game.swaps_left is None else {"swaps_left": self.game.swaps_left}
        board = {"board": self._board_number} if self._boards else {}
        return {"action_mask": self.action_masks(), "score": self.game.score, **swaps, **board}


def _observation_codes(symbols: Sequence[str], at_start: list[str], names: dict[str, str]) -> list[int]:
    """Return each symbol's code: the index, from 1, in `names` of the colour or shape it is drawn as."""
    drawn_as, order = names | display_names(at_start, names), list(names.values())
    return [order.index(drawn_as[symbol]) + 1 for symbol in symbols]


def _checked_copies(boards: Sequence[pygrid.Game], game: str) -> list[pygrid.Game]:
    """Return copies of the boards, after checking that they are all of this game and of one size."""
    if not all(isinstance(each, pygrid.Game) for each in boards):
        raise TypeError("boards must be a list of Games, such as `read_all` gives")
    kinds = {(each.rules.name, each.board.width, each.board.height) for each in boards}
    if len(kinds) != 1 or min(kinds)[0] != game:
        raise MalformedError(f"the boards must be one or more of {game}, and all of one size")
    if len({each.rules.refills_from for each in boards}) > 1:
        raise MalformedError("either all of the boards or none must have the rule 'continuous'")
    return [each.copy() for each in boards]


for _title in "SameGame", "BlockParty", "Party":
    gymnasium.register(
        f"pygrid/{_title}-v0",
        f"{__name__}:Environment",
        max_episode_steps=MAX_MOVES,  # No game is longer, so this only stops an agent's illegal moves.
        kwargs={"game": _title.lower()},
    )
