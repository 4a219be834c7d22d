"""What the coach knows about Block Party. `party.py` builds on this for a board that refills."""

from functools import partial
from itertools import islice

from pygrid.analysis.answers import Reason, Task
from pygrid.analysis.coach import Coach, Player
from pygrid.analysis.origins import follow_events, origins_in
from pygrid.analysis.reasons import color_at
from pygrid.board import Cell
from pygrid.games.blockparty import POINTS_PER_TILE, BlockParty
from pygrid.games.events import Removed, Swapped
from pygrid.games.rules import Move, Position, cells_of
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search.blockparty.party import visible_tiles
from pygrid.words import _, several

_MAX_SWAPS = 300  # A reference player considers no more than this on a large board.
_SWAPS_PER_PAUSE = 20


class BlockPartyCoach(Coach):
    rules: BlockParty

    def beginner(self, _start: Game) -> Player:
        return partial(random_chain_move, self.rules)

    def reason_for(self, game: Game, line: tuple[Move, ...]) -> Task[Reason | None]:
        yield
        waves = visible_waves(self.rules, game.position, line[:1])
        cells = first_wave_cells(self.rules, game.position, line[: 1 if waves else 2])
        if not cells:
            return None
        if not waves:
            text = several("Nothing pops yet, but the next swap can pop {count} tiles.", count=len(cells))
            return Reason(text, cells, _("Pops next"))
        if len(waves) == 1:
            text = several("It pops {count} tiles.", count=len(cells))
        else:
            text = self._cascade_text(len(waves))
        return Reason(text, cells, first_wave_label(game, cells))

    def _cascade_text(self, waves: int) -> str:
        return several("It starts a ×{count} combo.", count=waves)


def random_chain_move(rules: BlockParty, game: Game, stream: Stream) -> Task[Move | None]:
    """Return a random swap that makes a chain.

    If no swap makes a chain, return None in a game that must be cleared, and otherwise any legal swap.
    """
    yield
    if (any_swap := next(game.legal_moves(), None)) is None:
        return None
    (planes, tiles), chains = visible_tiles(rules, game.position), []
    for tried, swap in enumerate(islice(planes.candidate_swaps(tiles), _MAX_SWAPS), 1):
        _tiles, points, waves = planes.settle(tiles ^ swap)
        if waves:
            chains.append((points, swap))
        if not tried % _SWAPS_PER_PAUSE:
            yield
    if not chains:
        return None if rules.must_clear else any_swap
    return planes.move(stream.choice(sorted(chains))[1])


def visible_waves(rules: BlockParty, position: Position, moves: tuple[Move, ...]) -> list[Removed]:
    """Return the waves that some swaps make if only the next row enters. Each wave is one group."""
    (planes, tiles), waves = visible_tiles(rules, position), list[Removed]()
    for move in moves:
        tiles, wave = tiles ^ planes.swap(tiles, planes.cells_of(cells_of(move))), 0
        while chains := planes.chains(tiles):
            cells, wave = tuple(planes.list_cells(planes.cells(chains))), wave + 1
            waves.append(Removed(wave, (cells,), (POINTS_PER_TILE * wave * len(cells),)))
            tiles = planes.without(tiles, chains)
    return waves


def first_wave_cells(rules: BlockParty, position: Position, moves: tuple[Move, ...]) -> tuple[Cell, ...]:
    """Return where the tiles of the last swap's first wave stand now. No earlier swap may make a chain."""
    swaps = [Swapped(*cells_of(move)) for move in moves]
    return follow_events([*swaps, *visible_waves(rules, position, moves)[:1]], origins_in(position))


def first_wave_label(game: Game, cells: tuple[Cell, ...]) -> str:
    """Return the label for the tiles of a swap's first wave. Each swapped tile may complete a group."""
    if len({color_at(game, cell) for cell in cells}) > 1:
        return _("Two groups")
    return _("Group of {count}", count=len(cells))
