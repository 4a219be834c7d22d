"""Spends a budget: a hasty game, a dive, then ever wider beams, then second thoughts on the ending."""

from collections.abc import Callable, Generator, Iterator
from itertools import count
from math import inf

from pygrid.games.rules import Position
from pygrid.games.samegame import SameGame
from pygrid.rng import Stream
from pygrid.search.results import Goal, SearchResult
from pygrid.search.samegame import weights
from pygrid.search.samegame.beam import Beam, Style
from pygrid.search.samegame.best import Best, Trail
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.strip import (
    CODES,
    KEPT,
    Strip,
    count_tiles,
    recoded,
    strip_of,
    without,
)
from pygrid.search.samegame.tree import FULL_TRUST, Tree
from pygrid.search.samegame.widths import Widths, work_per_width

_NETWORKS = {1: "three", 2: "three", 3: "three", 4: "four"}  # by the number of colours; for more, "five"
# The networks learnt from narrow beams, and fear much that a wide one finds its way round. So trust in them
# falls as the beam widens: halfway to these at a width of _HALF_TRUST_AT.
_LEAST_TRUST = {"three": 44, "four": 10, "five": 35, "clear": FULL_TRUST}
_HALF_TRUST_AT = 12
_RIVALS_FROM = 120  # the width from which other colours are tried as the kept one
_GROWTH = 32  # of the work, from one beam to the next, when the budget is known
_FEW_DIVES, _MANY_DIVES = 3, 32  # a budget worth something between these is better spent on one beam
_MOST_ALLOWANCE = 10**9

_Start = tuple[Strip, int, Trail]  # a board, the score so far, and the way there


class Solver:
    def __init__(
        self,
        rules: SameGame,
        position: Position,
        goal: Goal,
        variant: int,
        left: Callable[[], float],
        room: int,
    ) -> None:
        self._goal, self._variant, self._left, self._room = goal, variant, left, room
        self._stride, self._score = position.board.height + 1, position.score
        self._strip = strip_of(position.board, self._stride)
        self._best = Best(rules, position, goal, self._stride)
        self._work = 0

        colors = len(position.board.colors)
        self._network = _NETWORKS.get(colors, "five") if self._best.for_points else "clear"
        first = KEPT if self._best.for_points else KEPT + 2
        self._codes = range(first, first + colors)

        # A finding is a whole game, however small the budget.
        self._first_work = self._best.finish_hastily(self._strip, self._score, "")

    def result(self, work: int) -> SearchResult:
        return self._best.result(work)

    def steps(self) -> Iterator[int]:
        if self._best.settled:
            return
        yield self._first_work
        network = Network(weights.load(self._network), self._stride, self._codes)
        tree = Tree(network, self._stride, self._best.points, for_points=self._best.for_points)
        try:
            for work in self._searches(Beam(tree, self._best)):
                self._work += work
                yield work
                if self._best.settled:
                    return
        finally:
            network.forget()

    def _searches(self, beam: Beam) -> Iterator[int]:
        tiles, allowance, at_widest = count_tiles(self._strip), 0, False
        # A dive gives an early answer. A search that is about to end anyway has better use for the work.
        dive = 4 * work_per_width(tiles)
        if self._goal == "clear" or not _FEW_DIVES * dive < self._left() < _MANY_DIVES * dive:
            yield from beam.dive(recoded(self._strip, self._codes), self._score)
        for attempt in count():
            # Once the beam can grow no wider, only a change of style can find anything new.
            style = self._style(attempt if at_widest else 0)
            if self._left() > min(allowance, 4 * work_per_width(tiles) * self._widest(tiles)) // 2:
                allowance = self._next_allowance(allowance, tiles)
                start = self._strip, self._score, ""
                at_widest |= yield from self._beam(beam, start, allowance, style)
                if beam.exhaustive:
                    self._best.exhaust()
            if at_widest or self._left() <= allowance // 2:
                ending = self._replay(self._best.trail, until=tiles * (4, 3, 5, 2, 6)[attempt % 5] // 8)
                yield tiles
                yield from self._beam(beam, ending, allowance // 4, self._style(attempt + 1))

    def _next_allowance(self, last: int, tiles: int) -> int:
        """The work for the next beam: enough more than the last that repeating it costs little."""
        narrowest, left = 3 * work_per_width(tiles), self._left()
        if self._goal == "clear" or left == inf:
            wanted = max(narrowest, min(3 * last, _MOST_ALLOWANCE))
            return wanted if left > 2 * wanted else int(left)
        # Work back from the last beam, which takes all that is left.
        allowance = int(left)
        while allowance // _GROWTH > max(2 * narrowest, 4 * last):
            allowance //= _GROWTH
        return allowance

    def _beam(self, beam: Beam, start: _Start, allowance: int, style: Style) -> Generator[int, None, bool]:
        """Run one beam, and say whether it was as wide as memory allows."""
        strip, score, trail = start
        tiles, first_work, first_left = count_tiles(strip), self._work, self._left()
        allowance = int(min(allowance, first_left)) * 49 // 50

        def left() -> int:
            spent = self._work - first_work if first_left == inf else first_left - self._left()
            return allowance - int(spent)

        roots = [recoded(strip, self._codes)]
        if self._best.for_points and tiles > 60 and allowance > _RIVALS_FROM * work_per_width(tiles):
            counts = sorted(map(strip.count, CODES), reverse=True)
            rivals = (rank for rank in range(1, len(self._codes)) if counts[rank] * 10 >= counts[0] * 9)
            roots += [recoded(strip, self._codes, kept_rank=rank) for rank in rivals]
        widths = Widths(tiles, self._widest(tiles), left, lambda: beam.expanded)
        trust = self._trust(allowance // work_per_width(max(1, tiles)))
        yield from beam.run(roots, score, trail, widths.at, style._replace(trust=trust))
        yield 20
        return widths.capped

    def _trust(self, width: int) -> int:
        least = _LEAST_TRUST[self._network]
        trust = least + (FULL_TRUST - least) * _HALF_TRUST_AT // (_HALF_TRUST_AT + max(0, width))
        # Much of a network's value is the hope of the bonus for clearing, which some scorings don't pay.
        return trust if self._best.bonus or not self._best.for_points else trust // 2

    def _widest(self, tiles: int) -> int:
        return self._room // max(tiles, 60)

    def _style(self, attempt: int) -> Style:
        if not self._variant and not attempt:
            return Style()
        stream = Stream("samegame style", self._variant, attempt)
        return Style(
            keep_until=80 + stream.below(31), crowding=28 + stream.below(17), tried=20 + stream.below(5)
        )

    def _replay(self, trail: Trail, until: int) -> _Start:
        """Play moves from the start until no more than so many tiles are left."""
        strip, score, played = self._strip, self._score, 0
        while played < len(trail) and count_tiles(strip) > until:
            strip, size = without(strip, ord(trail[played]), self._stride)
            score, played = score + self._best.points[size], played + 1
        return strip, score, trail[:played]
