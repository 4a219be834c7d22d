"""The dealers that work for any game. Both draw random boards."""

from collections.abc import Generator

from pygrid.board import Board, Tile
from pygrid.deal import PRESETS, Deal, Dealing, checked_deal
from pygrid.errors import DealError, MalformedError
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move, Rules
from pygrid.rng import Stream
from pygrid.search import search
from pygrid.search.results import Budget
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import N_, _

_MOST_BOARDS = 40
_WORK_PER_TILE = 2000  # the search's budget for one board
_TOTAL_WORK = 1_500_000  # the search's budget for all the boards together
_SHAPES = 3  # the number of shapes, in a game that has shapes


def deal_general(rules: Rules, stream: Stream, size: tuple[int, int] | None, colors: int | None) -> Dealing:
    """Deal the first random board that the search clears, or that has a move if only the score counts."""
    default = PRESETS["mini"]
    width, height = size or (default.width, default.height)
    found = yield from find_clearable(rules, stream, width, height, colors or default.colors)
    if found is None:
        message = (
            N_("no {width}x{height} board was found that can be cleared: try fewer colours")
            if rules.goal == "clear"
            else N_("no {width}x{height} board was found that has a move: try fewer colours")
        )
        raise DealError(_(message, width=width, height=height))
    board, solution = found
    return (yield from checked_deal(Puzzle(rules, board), solution))


def deal_random(rules: Rules, stream: Stream, size: tuple[int, int] | None, colors: int | None) -> Dealing:
    """Deal a uniformly random board, as papers on search use. It may be impossible to clear."""
    if rules.refills_from:
        raise MalformedError(f"a {rules.name} board is random already, so it takes no 'random'")
    default = PRESETS["expert"]  # The papers use 15x15 in five colours.
    width, height = size or (default.width, default.height)
    board = random_board_for(rules, stream, width, height, colors or default.colors)
    yield
    return Deal(Puzzle(rules, board), ())


def random_board(stream: Stream, width: int, height: int, colors: int, shapes: int = 1) -> Board:
    """Return a full board whose tiles are drawn uniformly from this many colours and shapes."""
    tiles = [Tile(color, shape) for color in list(COLORS)[:colors] for shape in list(SHAPES)[:shapes]]
    return Board(tuple(tuple(stream.choice(tiles) for _ in range(height)) for _ in range(width)), height)


def random_board_for(rules: Rules, stream: Stream, width: int, height: int, colors: int) -> Board:
    """Return a full random board, with several shapes only if the rules use shapes."""
    return random_board(stream, width, height, colors, _SHAPES if rules.has_shapes else 1)


def find_clearable(
    rules: Rules, stream: Stream, width: int, height: int, colors: int
) -> Generator[None, None, tuple[Board, tuple[Move, ...]] | None]:
    """Draw random boards until the search clears one, and return that board and its solution.

    The board has exactly this many colours. If only the score counts, any board with a legal move will do,
    and the solution is empty. Return None if the budget runs out.
    """
    work = _TOTAL_WORK
    for _try in range(_MOST_BOARDS):
        yield
        board = random_board_for(rules, stream, width, height, colors)
        if len(board.colors) < colors:
            continue
        if rules.goal == "score":
            if next(rules.moves(rules.start(board).position), None):
                return board, ()
            continue
        budget = Budget(work=min(work, _WORK_PER_TILE * board.remaining))
        for result in search(rules, rules.start(board).position, budget, goal="clear"):
            if result.cleared:
                return board, result.moves
            if result.clearable is False:
                break
            yield
        if (work := work - result.work) < _TOTAL_WORK // 10:
            break
    return None
