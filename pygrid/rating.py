"""A player's rating at puzzles. It is an Elo rating, with each puzzle as an opponent of fixed strength."""

from pygrid.deal.bank import Bank
from pygrid.rng import Stream

FIRST_RATING = 1000
LOWEST_RATING = 100

# A change is at most this large. It starts high, so that a new rating finds its level within 30 puzzles.
_FIRST_STEP, _LAST_STEP = 300, 24
_PUZZLES_TO_HALVE_STEP = 6

_EASIER_BY = 100  # The player should solve about two puzzles out of three.
CANDIDATES = 40


def place_for(bank: Bank, rating: int, stream: Stream, candidates: int = CANDIDATES) -> int:
    """Return the place of a random puzzle among those that suit a rating best."""
    first = min(bank.place_of(rating - _EASIER_BY) - candidates // 2, len(bank) - candidates)
    return max(0, first) + stream.below(min(candidates, len(bank)))


def chance_to_solve(rating: float, difficulty: int) -> float:
    return 1 / (1 + 10 ** ((difficulty - rating) / 400))


def rating_after(rating: int, difficulty: int, *, is_solved: bool, earlier_puzzles: int) -> int:
    """Return the rating after one more puzzle. It always moves, unless it is already at its lowest."""
    step = max(_LAST_STEP, _FIRST_STEP / (1 + earlier_puzzles / _PUZZLES_TO_HALVE_STEP))
    chance = chance_to_solve(rating, difficulty)
    change = max(1, round(step * (1 - chance))) if is_solved else -max(1, round(step * chance))
    return max(LOWEST_RATING, rating + change)
