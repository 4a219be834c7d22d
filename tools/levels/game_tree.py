"""The complete game tree of a small SameGame board, and the exact chances of simple players on it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pygrid.board import Board, Cell
from pygrid.games.rules import CLEARING_BONUS
from pygrid.games.samegame import SameGame
from pygrid.search.samegame.strip import RESERVED, Strip, cell_at, close_columns, flood, places_of, strip_of

RULES = SameGame()
MAX_POSITIONS = 4_000  # few enough that the tests can check every level in seconds


class TooLargeError(Exception):
    """The board has more than `MAX_POSITIONS` positions."""


class Pop(NamedTuple):
    """A move: the board before it, the places of the tiles that it removes, and the board after it."""

    before: Strip
    places: list[int]
    after: Strip

    @property
    def size(self) -> int:
        return len(self.places)

    @property
    def is_of_commonest(self) -> bool:
        """Whether the move removes the colour that was commonest on the starting board."""
        return self.before[self.places[0]] == RESERVED


# A player selects some of the legal moves, and then plays one of those at random.
Player = Callable[[list[Pop]], list[Pop]]

# Maps each score to the chance of clearing the board with that score. The chances add up to less than 1 if
# the player may fail to clear.
Clearings = dict[int, float]


def random_player(pops: list[Pop]) -> list[Pop]:
    return pops


def greedy_player(pops: list[Pop]) -> list[Pop]:
    """Select the largest groups."""
    most = max(pop.size for pop in pops)
    return [pop for pop in pops if pop.size == most]


def saving_player(pops: list[Pop]) -> list[Pop]:
    """Select the moves that save the commonest colour, unless there are none."""
    return [pop for pop in pops if not pop.is_of_commonest] or pops


def counting_player(pops: list[Pop]) -> list[Pop]:
    """Select the moves that leave no colour with a single tile."""
    return [pop for pop in pops if not has_stranded_tile(pop.after)]


def has_stranded_tile(strip: Strip) -> bool:
    """Return whether some colour has only one tile, so that the board can't be cleared."""
    return 1 in map(strip.count, set(strip))


class GameTree:
    """The positions of a board, computed on demand. If `closing` is false, empty columns stay open."""

    def __init__(self, board: Board, *, closing: bool = True) -> None:
        self.board = board
        self._closing = closing
        self._stride = board.height + 1
        self._pops: dict[Strip, list[Pop]] = {}
        self._clearings: dict[tuple[Player, Strip], Clearings] = {}
        self.start = strip_of(board, self._stride)

    def pops(self, strip: Strip) -> list[Pop]:
        """Return the legal moves in a position. Raise TooLargeError if the tree grows too large."""
        if strip not in self._pops:
            if len(self._pops) == MAX_POSITIONS:
                raise TooLargeError
            self._pops[strip] = [
                Pop(strip, group, self._without(strip, group)) for group in self._groups(strip)
            ]
        return self._pops[strip]

    def clearings(self, player: Player = random_player, strip: Strip | None = None) -> Clearings:
        """Return a player's chance of clearing with each score, from `strip` or else from the start.

        `random_player` can reach every possible score.
        """
        strip = strip or self.start
        if (player, strip) not in self._clearings:
            self._clearings[player, strip] = self._compute_clearings(player, strip)
        return self._clearings[player, strip]

    def chance(self, player: Player, goal: int = CLEARING_BONUS) -> float:
        """Return the chance that a player clears the board with at least `goal` points."""
        return sum(chance for score, chance in self.clearings(player).items() if score >= goal)

    def can_clear_after(self, pop: Pop) -> bool:
        return bool(self.clearings(random_player, pop.after))

    def best_line(self) -> list[Pop]:
        """Return a clearing line with the best score. On a tie, prefer to save the commonest colour."""

        def rank(pop: Pop) -> tuple[int, bool]:
            best_score = RULES.points(pop.size) + max(self.clearings(random_player, pop.after))
            return best_score, not pop.is_of_commonest

        line, strip = [], self.start
        while any(strip):
            line.append(max(filter(self.can_clear_after, self.pops(strip)), key=rank))
            strip = line[-1].after
        return line

    def cell(self, pop: Pop) -> Cell:
        return cell_at(min(pop.places), self._stride)

    def groups_after(self, pop: Pop) -> list[tuple[Pop, set[int]]]:
        """Return each move that can follow `pop`, with the places that its tiles had before `pop`."""
        numbered = bytes(place if tile else 0 for place, tile in enumerate(pop.before))
        origins = self._without(numbered, pop.places)
        return [
            (following, {origins[place] for place in following.places}) for following in self.pops(pop.after)
        ]

    def _compute_clearings(self, player: Player, strip: Strip) -> Clearings:
        if not any(strip):
            return {CLEARING_BONUS: 1}
        if has_stranded_tile(strip) or not self.pops(strip):
            return {}
        chances: Clearings = defaultdict(float)
        choices = player(self.pops(strip))
        for pop in choices:
            for score, chance in self.clearings(player, pop.after).items():
                chances[score + RULES.points(pop.size)] += chance / len(choices)
        return chances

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
