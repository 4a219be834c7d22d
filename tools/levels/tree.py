"""Every game on a small SameGame board, and so the exact chances of simple players."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pygrid.board import Board, Cell
from pygrid.games.rules import CLEARING_BONUS
from pygrid.games.samegame import SameGame
from pygrid.search.samegame.strip import RESERVED, Strip, cell_at, close_columns, flood, places_of, strip_of

RULES = SameGame()
MOST_POSITIONS = 4_000  # so that the tests can prove every level again in seconds


class TooLargeError(Exception):
    """The board has more than `MOST_POSITIONS` positions."""


class Pop(NamedTuple):
    """A move."""

    before: Strip
    places: list[int]
    after: Strip

    @property
    def size(self) -> int:
        return len(self.places)

    @property
    def is_of_commonest(self) -> bool:
        """Whether it takes the colour that the starting board had most of."""
        return self.before[self.places[0]] == RESERVED


# A player narrows the legal moves to those that they like, and picks evenly among them.
Player = Callable[[list[Pop]], list[Pop]]

# The chance of clearing the board with each score. What is missing from 1 is the chance of leaving tiles.
Clearings = dict[int, float]


def anyone(pops: list[Pop]) -> list[Pop]:
    return pops


def greedy(pops: list[Pop]) -> list[Pop]:
    most = max(pop.size for pop in pops)
    return [pop for pop in pops if pop.size == most]


def saver(pops: list[Pop]) -> list[Pop]:
    return [pop for pop in pops if not pop.is_of_commonest] or pops


def counter(pops: list[Pop]) -> list[Pop]:
    """Counts the tiles of each colour, so as never to leave just one."""
    return [pop for pop in pops if not has_stranded_tile(pop.after)]


def has_stranded_tile(strip: Strip) -> bool:
    return 1 in map(strip.count, set(strip))


class Tree:
    """A board's positions, worked out as they are asked for. Without `closing`, empty columns stay open."""

    def __init__(self, board: Board, *, closing: bool = True) -> None:
        self.board = board
        self._closing = closing
        self._stride = board.height + 1
        self._pops: dict[Strip, list[Pop]] = {}
        self._clearings: dict[tuple[Player, Strip], Clearings] = {}
        self.start = strip_of(board, self._stride)

    def pops(self, strip: Strip) -> list[Pop]:
        if strip not in self._pops:
            if len(self._pops) == MOST_POSITIONS:
                raise TooLargeError
            self._pops[strip] = [
                Pop(strip, group, self._without(strip, group)) for group in self._groups(strip)
            ]
        return self._pops[strip]

    def clearings(self, player: Player = anyone, strip: Strip | None = None) -> Clearings:
        """How a player fares from the start, or from `strip`. `anyone` reaches every score that there is."""
        strip = strip or self.start
        if (player, strip) not in self._clearings:
            self._clearings[player, strip] = self._played_out(player, strip)
        return self._clearings[player, strip]

    def chance(self, player: Player, goal: int = CLEARING_BONUS) -> float:
        """That a player clears the board, with at least so many points."""
        return sum(chance for score, chance in self.clearings(player).items() if score >= goal)

    def can_clear_after(self, pop: Pop) -> bool:
        return bool(self.clearings(anyone, pop.after))

    def best_line(self) -> list[Pop]:
        """A clearing line with the best score, which puts off the commonest colour for as long as it can."""

        def merit(pop: Pop) -> tuple[int, bool]:
            return RULES.points(pop.size) + max(self.clearings(anyone, pop.after)), not pop.is_of_commonest

        line, strip = [], self.start
        while any(strip):
            line.append(max(filter(self.can_clear_after, self.pops(strip)), key=merit))
            strip = line[-1].after
        return line

    def cell(self, pop: Pop) -> Cell:
        return cell_at(min(pop.places), self._stride)

    def groups_after(self, pop: Pop) -> list[tuple[Pop, set[int]]]:
        """Each move that can follow this one, with the places that its tiles had before this one."""
        numbered = bytes(place if tile else 0 for place, tile in enumerate(pop.before))
        origins = self._without(numbered, pop.places)
        return [(then, {origins[place] for place in then.places}) for then in self.pops(pop.after)]

    def _played_out(self, player: Player, strip: Strip) -> Clearings:
        if not any(strip):
            return {CLEARING_BONUS: 1}
        if has_stranded_tile(strip) or not self.pops(strip):
            return {}
        found: Clearings = defaultdict(float)
        liked = player(self.pops(strip))
        for pop in liked:
            for score, chance in self.clearings(player, pop.after).items():
                found[score + RULES.points(pop.size)] += chance / len(liked)
        return found

    def _groups(self, strip: Strip) -> Iterator[list[int]]:
        seen: set[int] = set()
        for place, tile in enumerate(strip):
            if tile and place not in seen and tile in (strip[place + 1], strip[place + self._stride]):
                cells = flood(1 << place, places_of(strip, tile), self._stride)
                group = [at for at in range(place, cells.bit_length()) if cells >> at & 1]
                seen.update(group)
                yield group

    def _without(self, strip: Strip, group: list[int]) -> Strip:
        stride, cells = self._stride, bytearray(strip)
        for place in sorted(group, reverse=True):
            cells.insert(place - place % stride + stride, 0)
            del cells[place]
        has_gap = 0 in cells[stride:-stride:stride]
        return close_columns(bytes(cells), stride) if has_gap and self._closing else bytes(cells)
