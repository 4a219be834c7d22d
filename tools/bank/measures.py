"""How hard a puzzle is, and whether it has one idea.

Both rest on a *thoughtless player*, who never looks ahead and prefers large groups. He picks a move at
random, with a weight that is the square of the number of tiles that the move removes at once.

In Block Party he doesn't foresee later waves. He notices a swap that pops the whole board in one wave, which
has 30 times the usual weight. A swap that pops nothing has the weight 0.5, and is never his last swap.
"""

from collections.abc import Sequence
from math import fsum, inf, log10
from typing import NamedTuple

EASIEST, HARDEST = 400, 2400
TRAP_FROM = 500  # From this difficulty, some first move must lose.
ONE_KEY_FROM = 700  # From this difficulty, exactly one first move may win.
LONGEST_IDEA = 4


class Outlook(NamedTuple):
    """The exact prospects of a position."""

    chance: float  # that the thoughtless player clears the board
    moves: float  # the fewest moves that clear the board
    idea: float  # the fewest moves that reach a position where `chance` is at least a half


CLEARED = Outlook(1.0, 0, 0)
LOST = Outlook(0.0, inf, inf)


class Option(NamedTuple):
    """A legal move, as the thoughtless player's weight for it and the outlook after it."""

    weight: float
    outlook: Outlook


def outlook_of(options: Sequence[Option]) -> Outlook:
    """Return the outlook of a position that has tiles, given its moves."""
    winning = [option for option in options if option.outlook.chance]
    if not winning:
        return LOST
    total = sum(option.weight for option in options)
    chance = fsum(weight * outlook.chance for weight, outlook in winning) / total
    moves = 1 + min(outlook.moves for _, outlook in winning)
    return Outlook(chance, moves, 0 if chance >= 0.5 else 1 + min(outlook.idea for _, outlook in winning))


def difficulty_of(chance: float) -> int:
    """Return the difficulty of a puzzle that the thoughtless player clears with this chance.

    A puzzle that he always clears has 400. Among hard puzzles, ten times the odds against him add 500.
    """
    return round(EASIEST + 500 * log10(1 + 5 * (1 - chance) / chance))


def has_one_idea(first_moves: Sequence[Option]) -> bool:
    """Return whether a puzzle turns on its first move, and needs no more thought after a few moves."""
    outlook = outlook_of(first_moves)
    if outlook.idea > LONGEST_IDEA:
        return False
    difficulty = difficulty_of(outlook.chance)
    winning = sum(1 for move in first_moves if move.outlook.chance)
    if difficulty >= TRAP_FROM and winning == len(first_moves):
        return False
    return difficulty < ONE_KEY_FROM or winning == 1
