"""The reference players, whose games set the goals. Each is a rule of thumb that a person could follow."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from pygrid.analysis.answers import Task
from pygrid.board import Cell
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Move
from pygrid.games.samegame import SameGame
from pygrid.play import Game
from pygrid.rng import Stream

Player = Callable[[Game, Stream], Task[Move | None]]  # gives its next move, or None to stop

_DRAWS = 40  # of a tile at random, before listing every group
_MOST_SWAPS = 300  # that a player considers on a large board
_SWAPS_PER_PAUSE = 20
_SHORT_LIST = 10


def played_by(player: Player, start: Game, stream: Stream) -> Task[Game]:
    game = start.copy()
    while move := (yield from player(game, stream)):
        yield from game.making(move)
    return game


def learner(start: Game) -> Player:
    """Someone who has understood the game."""
    if isinstance(start.rules, SameGame):
        [(commonest, _count)] = start.board.color_counts().most_common(1)
        return partial(_saver, commonest)
    if isinstance(start.rules, BlockParty):
        return partial(_chainer, start.rules, _MOST_SWAPS)
    return _wanderer


def picker(rules: BlockParty) -> Player:
    """Someone who makes one of the ten richest chains in sight."""
    return partial(_chainer, rules, _SHORT_LIST)


def _saver(saved: str, game: Game, stream: Stream) -> Task[Move | None]:
    """Pops any group at random, but the saved colour only when there is no other."""
    yield
    board = game.board
    # Each group has one least cell, so drawing cells picks evenly among groups, and sooner than listing them.
    for _ in range(_DRAWS):
        column, row = divmod(stream.below(board.width * board.height), board.height)
        tile = board.at(cell := Cell(row + 1, column + 1))
        if tile and tile.color != saved and len(group := board.group_at(cell)) > 1 and cell == min(group):
            return cell
    cells = list(board.groups(at_least=2))
    others = [cell for cell in cells if board.columns[cell.column - 1][cell.row - 1].color != saved]
    return stream.choice(others or cells) if cells else None


def _chainer(rules: BlockParty, among: int, game: Game, stream: Stream) -> Task[Move | None]:
    """Picks at random `among` so many of the richest chains in sight. With none, only Party goes on."""
    from pygrid.search.blockparty.party import visible_tiles

    yield
    if (any_swap := next(game.legal_moves(), None)) is None:
        return None
    (planes, tiles), chains = visible_tiles(rules, game.position), []
    for tried, swap in enumerate(islice(planes.candidate_swaps(tiles), _MOST_SWAPS), 1):
        _, points, waves = planes.settle(tiles ^ swap)
        if waves:
            chains.append((points, swap))
        if not tried % _SWAPS_PER_PAUSE:
            yield
    if not chains:
        return any_swap if rules.refill else None
    return planes.move(stream.choice(sorted(chains)[-among:])[1])


def _wanderer(game: Game, stream: Stream) -> Task[Move | None]:
    """Makes any legal move."""
    yield
    moves = list(game.legal_moves())
    return stream.choice(moves) if moves else None
