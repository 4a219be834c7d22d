"""The moves that lead to one level of a beam, and the order in which to try them.

Boards that are much alike fail together, and the best offers are nearly always much alike. So a beam does
far better to try the best offer of every kind than the best offers of all.
"""

from collections.abc import Iterator
from typing import Any

from pygrid.search.samegame.removal import Removal
from pygrid.search.samegame.tree import Node

# An offer is a guess at its promise, a parent, where the move starts, and the move. They are laid end to end
# in one list: a tuple for each would keep the cycle collector busy.
Offers = list[Any]
_FIELDS = 4


def in_turns(offers: Offers) -> Iterator[tuple[int, Node, int, Removal]]:
    """The best offer of each kind, then the second best, and so on, each with its turn from 0.

    Offers are of a kind if they make the same move, or lead to the same colour counts.
    """
    better: dict[int | Removal, int] = {}
    turns: list[list[int]] = [[]]
    for at in sorted(range(0, len(offers), _FIELDS), key=offers.__getitem__, reverse=True):
        move = offers[at + 3]
        counts = offers[at + 1].counts - move.counts
        better[counts] = turn = better.get(counts, -1) + 1
        better[move] = by_move = better.get(move, -1) + 1
        if by_move > turn:
            turn = by_move
        if turn == len(turns):
            turns.append([])
        turns[turn].append(at)
    for turn, places in enumerate(turns):
        for at in places:
            yield turn, offers[at + 1], offers[at + 2], offers[at + 3]
