"""Party's starting boards, which are full and have no chain. party_trials.py adds a check of the settings.

Dailies are dealt here, so the puzzle that a given random stream deals must never change.
"""

from dataclasses import replace

from pygrid.board import Board, Tile
from pygrid.deal import Deal, Dealing
from pygrid.errors import DealError
from pygrid.games.blockparty import Party
from pygrid.games.record import Puzzle
from pygrid.games.refill import Refill
from pygrid.rng import Stream
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import _

SIZE = 7, 9
_TRIES = 200


def deal_party(rules: Party, stream: Stream, size: tuple[int, int] | None, colors: int | None) -> Dealing:
    """Return a generator that deals a Party with a new seed for its refill, without any trial games."""
    width, height = size or SIZE
    refill = Refill(stream.below(2**32), colors or rules.refill.colors, rules.refill.shapes)
    if width * height < 2:
        raise DealError(_("a 1x1 board is too small, because a swap needs two tiles"))
    if rules.swaps == 0:
        raise DealError(_("Score Attack needs at least one swap"))
    return _deal(replace(rules, refill=refill), stream, width, height)


def _deal(rules: Party, stream: Stream, width: int, height: int) -> Dealing:
    """Draw boards without chains until one has enough colours and a legal swap."""
    colors, shapes = "".join(COLORS)[: rules.refill.colors], "".join(SHAPES)[: rules.refill.shapes]
    for _try in range(_TRIES):
        # A chequerboard has no chains. Recolour each tile twice at random, unless that makes a chain.
        stacks = (
            (Tile(colors[(x + y) % 2], stream.choice(shapes)) for y in range(height)) for x in range(width)
        )
        board = Board(tuple(map(tuple, stacks)), height)
        for cell, tile in 2 * list(board.tiles()):
            changed = board.with_tiles({cell: Tile(stream.choice(colors), tile.shape)})
            if not rules.chains(changed.layout, changed.packed):
                board = changed
            if cell.row == height:
                yield
        has_every_color = len(board.colors) >= min(len(colors), width * height // 2)
        if has_every_color and next(rules.moves(rules.start(board).position), None):
            return Deal(Puzzle(rules, board), ())
    raise DealError(
        _(
            "no {width}x{height} board was found that allows a swap: try a larger board",
            width=width,
            height=height,
        )
    )
