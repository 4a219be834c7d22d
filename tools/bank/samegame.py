"""Builds and measures the bank's SameGame puzzles."""

from itertools import islice

from pygrid.analysis.exact import GroupSearch
from pygrid.board import Board, Tile
from pygrid.rng import Stream
from pygrid.tiles import COLORS
from tools.bank.measures import (
    CLEARED,
    LOST,
    ONE_KEY_FROM,
    Option,
    Outlook,
    difficulty_of,
    has_one_idea,
    outlook_of,
)
from tools.bank.selection import Candidate, Tier, between, heap_heights, is_compact

TIERS = (
    Tier(400, tiles=(6, 10), moves=(2, 3), colors=(2, 3)),
    Tier(500, tiles=(7, 12), moves=(2, 4), colors=(2, 3)),
    Tier(800, tiles=(9, 14), moves=(3, 5), colors=(2, 4)),
    Tier(1100, tiles=(12, 16), moves=(4, 6), colors=(3, 4)),
    Tier(1400, tiles=(14, 19), moves=(5, 7), colors=(3, 4)),
    Tier(1700, tiles=(16, 21), moves=(6, 8), colors=(3, 4)),
    Tier(2000, tiles=(18, 22), moves=(6, 8), colors=(3, 4)),
)

# A puzzle's whole game tree may have this many moves, which keeps `can_clear` quick in every position.
MOST_TREE_MOVES = 700


class _TreeTooLargeError(Exception):
    pass


def first_moves(board: Board) -> list[Option]:
    """Return a board's first moves with their exact outlooks, or [] if its game tree is too large."""
    search, outlooks, tried = GroupSearch(board), {0: CLEARED}, 0

    def options(tiles: int) -> list[Option]:
        nonlocal tried
        moves = list(search.moves(tiles))
        if (tried := tried + len(moves)) > MOST_TREE_MOVES:
            raise _TreeTooLargeError
        return [Option(group.bit_count() ** 2, outlook(after)) for group, after in moves]

    def outlook(tiles: int) -> Outlook:
        if tiles not in outlooks:
            outlooks[tiles] = LOST if search.has_lone_tile(tiles) else outlook_of(options(tiles))
        return outlooks[tiles]

    try:
        return [] if search.has_lone_tile(search.start) else options(search.start)
    except _TreeTooLargeError:
        return []


def try_once(stream: Stream, tier: Tier) -> Candidate | None:
    """Try to make a puzzle for a tier. The puzzle's difficulty may turn out to lie outside that tier."""
    colors = list(COLORS)[: between(stream, *tier.colors)]
    heights = heap_heights(stream, tier)
    board = Board(tuple(tuple(Tile(stream.choice(colors)) for _ in range(n)) for n in heights), max(heights))
    if not is_compact(board) or (tier.start >= ONE_KEY_FROM and not _has_one_winning_move(board)):
        return None
    moves = first_moves(board)
    if not has_one_idea(moves):
        return None
    outlook = outlook_of(moves)
    return Candidate(difficulty_of(outlook.chance), board, int(outlook.moves))


def _has_one_winning_move(board: Board) -> bool:
    """Return whether exactly one first move wins. This rejects most boards sooner than `first_moves` can."""
    search = GroupSearch(board)
    winning = (group for group, after in search.moves(search.start) if search.winning_group(after))
    return len(list(islice(winning, 2))) == 1
