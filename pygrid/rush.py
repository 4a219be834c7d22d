"""The rules of Rush: clear as many small puzzles as you can, in three minutes and with three lives.

A run is a seed, which chooses the puzzles, and the moves made on each of them. Everything else follows from
replaying those moves. The page has the clock, and reports the time with each action.
"""

from collections.abc import Iterator
from functools import lru_cache

from pygrid.analysis.exact import can_clear
from pygrid.deal.bank import Bank
from pygrid.errors import MalformedError
from pygrid.formats.run_link import MOST_PUZZLES, RunMoves
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.words import _

LIVES = 3
RUN_MILLISECONDS = 180_000
# Each time that this many puzzles have been solved in a row, the run gains time.
SOLVED_FOR_BONUS, BONUS_MILLISECONDS = 5, 10_000

# Each puzzle is drawn from a stretch of the bank, which moves on towards the hard end. Links and each date's
# puzzles depend on these numbers, so they must never change.
_STRETCH, _ADVANCE = 100, 50


class Run:
    """A run so far. Its last game is the one in play, and each earlier game was either solved or missed."""

    def __init__(self, bank: Bank, seed: str, moves: RunMoves = ((),)) -> None:
        """Replay a run. Raise an error if a move is illegal, or if play went on after the last life."""
        self._bank, self._seed, self.moves = bank, seed, moves
        self.games = list(map(_replayed, puzzles_for(bank, seed), moves))
        # An earlier puzzle that wasn't cleared costs a life, so a link can't gain anything by skipping one.
        self.results = [game.is_cleared() for game in self.games[:-1]]
        if self.results[:-1].count(False) >= LIVES or (self.is_over and moves[-1]):
            raise MalformedError(_("this run goes on after it has ended"))

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def solved(self) -> int:
        return self.results.count(True)

    @property
    def missed(self) -> list[int]:
        """The places of the missed puzzles in `games`."""
        return [place for place, is_solved in enumerate(self.results) if not is_solved]

    @property
    def lives(self) -> int:
        return LIVES - len(self.missed)

    @property
    def is_over(self) -> bool:
        """Whether the run has ended, whatever time is left."""
        return not self.lives or len(self.results) == MOST_PUZZLES

    @property
    def solved_in_a_row(self) -> int:
        return self._streaks()[-1]

    @property
    def time_allowed(self) -> int:
        """The run's length in milliseconds, with the bonuses that it has earned."""
        return RUN_MILLISECONDS + BONUS_MILLISECONDS * sum(
            length // SOLVED_FOR_BONUS for length in self._streaks()
        )

    def _streaks(self) -> list[int]:
        """Return how many puzzles were solved before the first miss, between misses, and since the last."""
        starts, ends = [-1, *self.missed], [*self.missed, len(self.results)]
        return [end - start - 1 for start, end in zip(starts, ends, strict=True)]

    def after(self, move: object) -> "Run":
        """Return the run after a move. If that clears the board or spoils it, the next puzzle is in play."""
        game = self.game.copy()
        game.play(move)
        is_decided = game.is_cleared() or not can_clear(game)
        return Run(self._bank, self._seed, (*self.moves[:-1], game.moves, *([()] if is_decided else [])))


def puzzles_for(bank: Bank, seed: str) -> Iterator[Puzzle]:
    """Yield the puzzles of a run in order. None occurs twice."""
    stream, used = Stream("rush", bank.game, seed), set[int]()
    while len(used) <= MOST_PUZZLES:
        place = min(_ADVANCE * len(used), len(bank) - _STRETCH) + stream.below(_STRETCH)
        if place not in used:
            used.add(place)
            yield bank[place].puzzle


@lru_cache(maxsize=2 * MOST_PUZZLES)
def _replayed(puzzle: Puzzle, moves: tuple[Move, ...]) -> Game:
    """Return the game with these moves. It is shared through the cache, so callers must not change it."""
    return Game(puzzle, moves)
