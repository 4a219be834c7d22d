"""What the coach knows about Block Party and Party. In Party it uses only the board and the next row."""

from functools import partial
from itertools import islice

from pygrid.analysis.answers import Reason, Task
from pygrid.analysis.coach import PLAN_WORK, Coach, Player
from pygrid.analysis.origins import follow_events, origins_in
from pygrid.analysis.reasons import stranding_reason
from pygrid.games.blockparty import POINTS_PER_TILE, BlockParty
from pygrid.games.events import Removed, Swapped
from pygrid.games.rules import MAX_MOVES, Move, Position, cells_of
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search.blockparty.party import plan_next_chain
from pygrid.words import _, ngettext, several

_MAX_SWAPS = 300  # A reference player considers no more than this on a large board.
_SHORT_LIST = 10  # The careful player picks among this many of the best chains.
_SWAPS_PER_PAUSE = 20
_WORK_PER_GAME = 600_000  # A long game gets less than `PLAN_WORK` for each swap.
_WORK_PER_PAUSE = 2500


class BlockPartyCoach(Coach):
    rules: BlockParty

    def beginner(self, _start: Game) -> Player:
        return partial(_random_chain_move, self.rules, _MAX_SWAPS)

    def careful_player(self, _start: Game) -> Player:
        return partial(_random_chain_move, self.rules, _SHORT_LIST)

    def reason_for(self, game: Game, line: tuple[Move, ...]) -> Task[Reason | None]:
        yield
        waves = _visible_waves(self.rules, game.position, line[:1])
        is_setup = not waves and len(line) > 1
        if is_setup:
            waves = _visible_waves(self.rules, game.position, line[:2])
        if not waves:
            return None
        swapped = origins_in(game.position)
        follow_events(tuple(Swapped(*cells_of(move)) for move in line[: 1 + is_setup]), swapped)
        cells = follow_events((waves[0],), swapped)
        if is_setup:
            return Reason(
                several("It sets up a wave of {count} tiles for the next swap.", count=len(cells)), cells
            )
        if len(waves) == 1:
            return Reason(several("It makes a wave of {count} tiles.", count=len(cells)), cells)
        return Reason(self._cascade_text(len(waves)), cells)

    def _cascade_text(self, waves: int) -> str:
        return several("It sets off {count} waves, one after another.", count=waves)

    def reason_against(self, game: Game, move: Move, better: tuple[Move, ...]) -> Task[Reason | None]:
        yield
        return stranding_reason(game, move) or _fewer_tiles_reason(game, move, better[0])


class PartyCoach(BlockPartyCoach):
    def _cascade_text(self, waves: int) -> str:
        """Return the reason for a cascade. It is hedged, because hidden tiles may change the later waves."""
        return several("With the tiles in sight, it sets off {count} waves.", count=waves)

    def reason_against(self, game: Game, _move: Move, better: tuple[Move, ...]) -> Task[Reason | None]:
        yield
        text = ngettext(
            "Another swap was worth {points} points, with the tiles in sight.",
            "Another {count} swaps were worth {points} points together, with the tiles in sight.",
            len(better),
            points=self._visible_points(game.position, better),
        )
        return Reason(text, tuple(sorted({cell for move in better for cell in cells_of(move)})))

    def no_mistakes_text(self) -> str:
        return _("The coach saw no swap that would have done better.")

    def plan(self, position: Position) -> Task[tuple[Move, ...]]:
        """Return the line with the most points per swap. It ends at its first chain."""
        budget = min(PLAN_WORK, _WORK_PER_GAME // (self.rules.swaps or MAX_MOVES))
        planning, work = plan_next_chain(self.rules, position, lambda spent: spent >= budget), 0
        try:
            while True:
                if (work := work + next(planning)) >= _WORK_PER_PAUSE:
                    work = 0
                    yield
        except StopIteration as done:
            plan: tuple[Move, ...] = done.value
        return plan

    def visible_loss(self, position: Position, plan: tuple[Move, ...], played: tuple[Move, ...]) -> Task[int]:
        yield
        # A swap that makes no chain lets no tile in, so the swap after it was visible too.
        earned = self._visible_points(position, played[:1]) or self._visible_points(position, played[:2]) // 2
        return self._visible_points(position, plan) // len(plan) - earned

    def _visible_points(self, position: Position, moves: tuple[Move, ...]) -> int:
        return sum(sum(wave.points) for wave in _visible_waves(self.rules, position, moves))


def _random_chain_move(rules: BlockParty, among: int, game: Game, stream: Stream) -> Task[Move | None]:
    """Return a random swap from the `among` best that make a chain.

    If no swap makes a chain, return None in a game that must be cleared, and otherwise any legal swap.
    """
    from pygrid.search.blockparty.party import visible_tiles

    yield
    if (any_swap := next(game.legal_moves(), None)) is None:
        return None
    (planes, tiles), chains = visible_tiles(rules, game.position), []
    for tried, swap in enumerate(islice(planes.candidate_swaps(tiles), _MAX_SWAPS), 1):
        _, points, waves = planes.settle(tiles ^ swap)
        if waves:
            chains.append((points, swap))
        if not tried % _SWAPS_PER_PAUSE:
            yield
    if not chains:
        return None if rules.must_clear else any_swap
    return planes.move(stream.choice(sorted(chains)[-among:])[1])


def _visible_waves(rules: BlockParty, position: Position, moves: tuple[Move, ...]) -> list[Removed]:
    """Return the waves that some swaps make if only the next row enters. Each wave is one group."""
    from pygrid.search.blockparty.party import visible_tiles

    (planes, tiles), waves = visible_tiles(rules, position), list[Removed]()
    for move in moves:
        tiles, wave = tiles ^ planes.swap(tiles, planes.cells_of(cells_of(move))), 0
        while chains := planes.chains(tiles):
            cells, wave = tuple(planes.list_cells(planes.cells(chains))), wave + 1
            waves.append(Removed(wave, (cells,), (POINTS_PER_TILE * wave * len(cells),)))
            tiles = planes.without(tiles, chains)
    return waves


def _fewer_tiles_reason(game: Game, move: Move, better: Move) -> Reason | None:
    """Return a reason against a swap if a better swap removes more tiles."""
    took, takes = (
        follow_events(game.rules.play(game.position, swap).events, origins_in(game.position))
        for swap in (move, better)
    )
    if len(took) >= len(takes):
        return None
    if not took:
        return Reason(
            several("It makes no chain, where another swap takes {count} tiles.", count=len(takes)), takes
        )
    text = _("It takes {took} tiles, where another swap takes {count}.", took=len(took), count=len(takes))
    return Reason(text, takes)
