"""Divides a budget among searches.

The solver first plays a quick game without searching, and then a greedy game (a *dive*). Then it runs wider
and wider beams. Any work that is left goes to searching the end of the best game again.

The networks were trained with narrow beams, and are too pessimistic for a wide beam. So the weight of the
network's value, which is called *trust*, falls as the beam widens. It is also halved if clearing the board
earns no bonus.

The networks `three`, `four` and `five` play for points, and are named for the number of colours. The network
`clear` is for a search that only has to clear the board.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import count
from math import inf

from pygrid.games.rules import Goal, Position
from pygrid.games.samegame import SameGame
from pygrid.rng import Stream
from pygrid.search.results import SearchResult
from pygrid.search.samegame import weights
from pygrid.search.samegame.beam import Beam, BeamSettings
from pygrid.search.samegame.best import BestGame, Trail
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.strip import CODES, RESERVED, Strip, count_tiles, play_at, recode, strip_of
from pygrid.search.samegame.tree import FULL_TRUST, SearchTree
from pygrid.search.samegame.widths import WidthSchedule, work_per_width

_NETWORKS = {1: "three", 2: "three", 3: "three", 4: "four"}  # by the number of colours; the default is "five"
# The networks were trained with narrow beams, and are too pessimistic for a wide beam. So the trust in them
# falls towards these values as the beam widens. It is halfway there at a width of _HALF_TRUST_AT.
_MIN_TRUST = {"three": 44, "four": 10, "five": 35, "clear": FULL_TRUST}
_HALF_TRUST_AT = 12
_TRY_OTHER_COLORS_FROM = 120  # from this width on, the beam also tries reserving other common colours
_GROWTH = 32  # the factor by which the work grows from beam to beam, when the budget is known
_FEW_DIVES, _MANY_DIVES = 3, 32  # skip the dive if the budget would pay for a number of dives in this range
_MAX_ALLOWANCE = 10**9

_Start = tuple[Strip, int, Trail]  # a board, the score so far, and the moves that led there


class SameGameSolver:
    def __init__(
        self,
        rules: SameGame,
        position: Position,
        goal: Goal,
        variant: int,
        work_left: Callable[[], float],
        max_beam_tiles: int,
    ) -> None:
        self._goal, self._variant = goal, variant
        self._work_left, self._max_beam_tiles = work_left, max_beam_tiles
        self._stride, self._score = position.board.height + 1, position.score
        self._strip = strip_of(position.board, self._stride)
        self._best = BestGame(rules, position, goal, self._stride)
        self._work = 0

        colors = len(position.board.colors)
        self._network_name = _NETWORKS.get(colors, "five") if self._best.for_points else "clear"
        first = RESERVED if self._best.for_points else RESERVED + 2
        self._codes = range(first, first + colors)

        # Play one game at once, so that the result is a complete game even with a budget of zero.
        self._first_work = self._best.finish_quickly(self._strip, self._score, "")

    def result(self, work: int) -> SearchResult:
        return self._best.result(work)

    def steps(self) -> Iterator[int]:
        if self._best.is_finished:
            return
        yield self._first_work
        network = Network(weights.load(self._network_name), self._stride, self._codes)
        tree = SearchTree(network, self._stride, self._best.points, for_points=self._best.for_points)
        try:
            for work in self._searches(Beam(tree, self._best)):
                self._work += work
                yield work
                if self._best.is_finished:
                    return
        finally:
            network.clear_caches()

    def _searches(self, beam: Beam) -> Iterator[int]:
        """Run one search after another without end, and yield the work of each step."""
        tiles, allowance, at_max_width = count_tiles(self._strip), 0, False
        # A dive gives an early result. A search that will end soon anyway can use the work better.
        dive_work = 4 * work_per_width(tiles)
        if self._goal == "clear" or not _FEW_DIVES * dive_work < self._work_left() < _MANY_DIVES * dive_work:
            yield from beam.dive(recode(self._strip, self._codes), self._score)
        for attempt in count():
            # Once the beam can't grow wider, only different settings can find anything new.
            settings = self._settings(attempt if at_max_width else 0)
            if self._work_left() > min(allowance, 4 * work_per_width(tiles) * self._max_width(tiles)) // 2:
                allowance = self._next_allowance(allowance, tiles)
                start = self._strip, self._score, ""
                at_max_width |= yield from self._run_beam(beam, start, allowance, settings)
                if beam.exhaustive:
                    self._best.mark_exhausted()
            if at_max_width or self._work_left() <= allowance // 2:
                ending = self._replay(self._best.trail, until=tiles * (4, 3, 5, 2, 6)[attempt % 5] // 8)
                yield tiles
                yield from self._run_beam(beam, ending, allowance // 4, self._settings(attempt + 1))

    def _next_allowance(self, last: int, tiles: int) -> int:
        """Return the work for the next beam. It grows fast, so the earlier beams waste only a small share."""
        narrowest, work_left = 3 * work_per_width(tiles), self._work_left()
        if self._goal == "clear" or work_left == inf:
            wanted = max(narrowest, min(3 * last, _MAX_ALLOWANCE))
            return wanted if work_left > 2 * wanted else int(work_left)
        # The final beam gets all the work that is left, so calculate backwards from that.
        allowance = int(work_left)
        while allowance // _GROWTH > max(2 * narrowest, 4 * last):
            allowance //= _GROWTH
        return allowance

    def _run_beam(
        self, beam: Beam, start: _Start, allowance: int, settings: BeamSettings
    ) -> Generator[int, None, bool]:
        """Run one beam, and return whether it was as wide as the memory limit allows."""
        strip, score, trail = start
        tiles, work_at_start, work_left_at_start = count_tiles(strip), self._work, self._work_left()
        allowance = int(min(allowance, work_left_at_start)) * 49 // 50

        def allowance_left() -> int:
            if work_left_at_start == inf:
                return allowance - (self._work - work_at_start)
            return allowance - int(work_left_at_start - self._work_left())

        roots = [recode(strip, self._codes)]
        is_wide = allowance > _TRY_OTHER_COLORS_FROM * work_per_width(tiles)
        if self._best.for_points and tiles > 60 and is_wide:
            counts = sorted(map(strip.count, CODES), reverse=True)
            close_ranks = (rank for rank in range(1, len(self._codes)) if counts[rank] * 10 >= counts[0] * 9)
            roots += [recode(strip, self._codes, reserved_rank=rank) for rank in close_ranks]
        widths = WidthSchedule(tiles, self._max_width(tiles), allowance_left, lambda: beam.expanded)
        trust = self._trust(allowance // work_per_width(max(1, tiles)))
        yield from beam.run(roots, score, trail, widths.at, settings._replace(trust=trust))
        yield 20
        return widths.capped

    def _trust(self, width: int) -> int:
        """Return the weight of the network's value for a beam of this width."""
        least = _MIN_TRUST[self._network_name]
        trust = least + (FULL_TRUST - least) * _HALF_TRUST_AT // (_HALF_TRUST_AT + max(0, width))
        # Much of a network's value is the chance of the bonus for clearing, which some scorings don't pay.
        return trust if self._best.bonus or not self._best.for_points else trust // 2

    def _max_width(self, tiles: int) -> int:
        return self._max_beam_tiles // max(tiles, 60)

    def _settings(self, attempt: int) -> BeamSettings:
        """Return the default settings for attempt 0 of variant 0, and seeded random settings otherwise."""
        if not self._variant and not attempt:
            return BeamSettings()
        stream = Stream("samegame style", self._variant, attempt)
        return BeamSettings(
            reserve_until=80 + stream.below(31),
            similarity_penalty=28 + stream.below(17),
            tries_per_ten=20 + stream.below(5),
        )

    def _replay(self, trail: Trail, until: int) -> _Start:
        """Replay a line from the start until at most `until` tiles are left."""
        strip, score, played = self._strip, self._score, 0
        while played < len(trail) and count_tiles(strip) > until:
            strip, size = play_at(strip, ord(trail[played]), self._stride)
            score, played = score + self._best.points[size], played + 1
        return strip, score, trail[:played]
