"""What the coach knows about Party, the rules of Score Attack.

Hints and par come from a planner that follows every cascade through the board and the next row. A person
can't do that. People see a swap's first wave, and only some of the hundreds of swaps. So the goals and the
review compare the player with a *glance*: the biggest first wave among a few dozen random swaps.

The review names a swap only if a typical glance finds a bigger first wave, and the swap didn't make up for
that with a cascade or by setting up the next swap.
"""

from functools import partial

from pygrid.analysis.answers import CostlyMove, Reason, Task
from pygrid.analysis.blockparty import BlockPartyCoach, first_wave_cells, first_wave_label, visible_waves
from pygrid.analysis.coach import PLAN_WORK, Player, PlayToEnd
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import MAX_MOVES, Move, Position, Swap
from pygrid.play import Game, play_on_copy
from pygrid.rng import Stream
from pygrid.search.blockparty.party import plan_next_chain
from pygrid.words import _, several

SWAPS_PER_GLANCE = 40
_CHAINS_PER_GLANCE = 2  # for the reference player under `must-chain`, where legal swaps have to be spotted
_GLANCES = 9  # A review takes the median of this many.
_LONGEST_SET_UP = 3  # the most swaps that a person is assumed to plan for one chain
_WORK_PER_GAME = 600_000  # A long game gets less than `PLAN_WORK` for each swap.
_WORK_PER_PAUSE = 2500


class PartyCoach(BlockPartyCoach):
    tile_budget = 30_000  # A move takes longer to choose and to play than in other games.

    def beginner(self, _start: Game) -> Player:
        return partial(_glancing_player, self.rules)

    def percentiles(self) -> tuple[int, int, int]:
        """Under `must-chain` the goals are higher, because even a random swap scores."""
        return (30, 75, 96) if self.rules.must_chain else (20, 65, 92)

    def _cascade_text(self, waves: int) -> str:
        """Return the reason for a cascade. It is hedged, because hidden tiles may change the later waves."""
        return several("It should start a ×{count} combo.", count=waves)

    def no_mistakes_text(self) -> str:
        return _("The coach found no easy points that you missed.")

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

    def visible_loss(self, game: Game, played: int) -> Task[int]:
        """Return how many more points the first wave of a typical glance's swap scores than the player's.

        There is no loss if the player may have seen more than the first wave: if the swap's cascade in sight
        scores as much, or if the swap sets up a chain that pays for it.
        """
        rules, position, moves = self.rules, game.positions[played], game.moves[played:]
        typical = rules.points(
            rules.first_wave_size(position.board, (yield from _typical_swap(rules, position)))
        )
        for count in range(1, _LONGEST_SET_UP + 1):
            if waves := visible_waves(rules, position, moves[:count]):
                if sum(sum(wave.points) for wave in waves) >= count * typical:
                    return 0
                break
        return typical - rules.points(rules.first_wave_size(position.board, moves[0]))

    def explain_loss(
        self, game: Game, played: int, cost: int, _play_to_end: PlayToEnd
    ) -> Task[CostlyMove | None]:
        """Compare the two first waves. Return None if the player's swap scored as much by luck."""
        before = game.after(played)
        swap = yield from _typical_swap(self.rules, before.position)
        better = yield from play_on_copy(before, [swap])
        if better.score <= game.positions[played + 1].score:
            return None
        cells = first_wave_cells(self.rules, before.position, (swap,))
        if own := self.rules.first_wave_size(before.board, game.moves[played]):
            text = _(
                "Before any combo, it pops {own} tiles, and the better swap pops {count}.",
                own=own,
                count=len(cells),
            )
        else:
            text = several("It pops nothing, and the better swap pops {count} tiles.", count=len(cells))
        reason = Reason(text, cells, first_wave_label(before, cells))
        title = _("Move {number} could have popped more tiles.", number=played + 1)
        return CostlyMove(played, cost, True, title, reason, (swap,), better.score)


def _glancing_player(rules: BlockParty, game: Game, stream: Stream) -> Task[Move | None]:
    seen = _CHAINS_PER_GLANCE if rules.must_chain else SWAPS_PER_GLANCE
    swaps = yield from _glances(rules, game.position, stream, count=1, swaps_seen=seen)
    return swaps[0] if swaps else None


def _typical_swap(rules: BlockParty, position: Position) -> Task[Swap]:
    """Return a swap whose first wave is the median of several glances. The game must not be over."""
    swaps = yield from _glances(
        rules, position, Stream("review", position.moves_made), _GLANCES, SWAPS_PER_GLANCE
    )
    return sorted(swaps, key=partial(rules.first_wave_size, position.board))[_GLANCES // 2]


def _glances(
    rules: BlockParty, position: Position, stream: Stream, count: int, swaps_seen: int
) -> Task[list[Swap]]:
    """Return the swap that each of `count` glances finds, or no swaps if the game is over."""
    list_cells = position.board.layout.list_cells
    movable = [(cell, partners) for cell, partners in rules.partners(position).items() if partners]

    def random_swap() -> Swap:
        cell, partners = stream.choice(movable)
        return Swap(*sorted((cell, stream.choice(list_cells(partners)))))

    found = []
    for _glance in range(count if movable else 0):
        seen = [random_swap() for _swap in range(swaps_seen)]
        found.append(max(seen, key=partial(rules.first_wave_size, position.board)))
        yield
    return found
