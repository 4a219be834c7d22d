"""Party, played by the tiles in sight. Par, hints and the review all use this one player."""

from typing import TypeGuard

from pygrid.analysis.answers import Task
from pygrid.games.blockparty import POINTS_PER_TILE, BlockParty
from pygrid.games.events import Removed
from pygrid.games.rules import MAX_MOVES, Move, Position, Rules, cells_of
from pygrid.play import Game, replayed

_WORK_PER_SWAP = 12_000
_WORK_PER_GAME = 600_000  # a long game gets less for each swap
_WORK_PER_PAUSE = 2500
_MOST_PLANS = 2500


def is_party(rules: Rules) -> TypeGuard[BlockParty]:
    return isinstance(rules, BlockParty) and rules.refill is not None


def waves_in_sight(rules: BlockParty, position: Position, moves: tuple[Move, ...]) -> list[Removed]:
    """The waves that some swaps would make if no tile entered but the next row, each as one group."""
    from pygrid.search.blockparty.party import visible_tiles

    (planes, tiles), waves = visible_tiles(rules, position), list[Removed]()
    for move in moves:
        tiles, wave = tiles ^ planes.swap(tiles, planes.cells_of(cells_of(move))), 0
        while chains := planes.chains(tiles):
            cells, wave = tuple(planes.listed(planes.cells(chains))), wave + 1
            waves.append(Removed(wave, (cells,), (POINTS_PER_TILE * wave * len(cells),)))
            tiles = planes.without(tiles, chains)
    return waves


def points_in_sight(rules: BlockParty, position: Position, moves: tuple[Move, ...]) -> int:
    return sum(sum(wave.points) for wave in waves_in_sight(rules, position, moves))


class Sight:
    """Its plan depends on nothing but the board, the next row and the swaps left, so it can't peek."""

    def __init__(self, rules: BlockParty) -> None:
        self.rules = rules
        self._work = min(_WORK_PER_SWAP, _WORK_PER_GAME // (rules.swaps or MAX_MOVES))
        self._plans: dict[Position, tuple[Move, ...]] = {}

    def plan(self, position: Position) -> Task[tuple[Move, ...]]:
        """The swaps that earn most for each swap, as far as their first chain. None, if the game is over."""
        from pygrid.search.blockparty.party import plan_next_chain

        if position in self._plans:
            return self._plans[position]
        planning, work = plan_next_chain(self.rules, position, lambda spent: spent >= self._work), 0
        try:
            while True:
                if (work := work + next(planning)) >= _WORK_PER_PAUSE:
                    work = 0
                    yield
        except StopIteration as done:
            plan: tuple[Move, ...] = done.value
        if len(self._plans) >= _MOST_PLANS:
            self._plans.clear()
        self._plans[position] = plan
        return plan

    def played_out(self, game: Game) -> Task[Game]:
        """The game that following every hint from here gives."""
        while plan := (yield from self.plan(game.position)):
            game = yield from replayed(game, plan[:1])
        return game
