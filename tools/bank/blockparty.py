"""Builds and measures the bank's Block Party puzzles."""

from functools import cache

from pygrid.analysis.exact import SwapSearch
from pygrid.board import Board, Tile
from pygrid.deal.blockparty_builder import Recipe, build
from pygrid.games.blockparty import BlockParty
from pygrid.play import finish
from pygrid.rng import Stream
from pygrid.tiles import COLORS, SHAPES
from tools.bank.measures import CLEARED, LOST, Option, Outlook, difficulty_of, has_one_idea, outlook_of
from tools.bank.selection import Candidate, Tier, between, heap_heights, is_compact

# No tier has three swaps. Such a puzzle nearly always has several winning first swaps.
TIERS = (
    Tier(400, tiles=(8, 11), moves=(1, 1), colors=(2, 2), shapes=(1, 1)),
    Tier(500, tiles=(8, 11), moves=(1, 1), colors=(2, 2), shapes=(1, 2)),
    Tier(600, tiles=(8, 13), moves=(1, 1), colors=(2, 3), shapes=(1, 2)),
    Tier(800, tiles=(12, 14), moves=(1, 1), colors=(2, 3), shapes=(1, 2)),
    Tier(1000, tiles=(12, 18), moves=(1, 1), colors=(3, 4), shapes=(1, 3)),
    Tier(1200, tiles=(12, 18), moves=(1, 2), colors=(3, 4), shapes=(2, 3)),
    Tier(1400, tiles=(12, 18), moves=(2, 2), colors=(3, 4), shapes=(2, 3)),
    Tier(1700, tiles=(13, 21), moves=(2, 2), colors=(3, 5), shapes=(3, 4)),
    Tier(2000, tiles=(16, 23), moves=(2, 2), colors=(4, 5), shapes=(3, 4)),
)

# A puzzle may start with this many legal swaps. A later position has no more, and has at most one swap left,
# so `can_clear` tries at most this many swaps there.
MOST_LEGAL_SWAPS = {1: 100, 2: 45}
# Below this difficulty, the boards are random, because the builder makes too few different tiny boards.
_BUILT_FROM = 600
# From this difficulty, a recipe may start with a *setup*, which is a swap that pops nothing.
_SETUPS_FROM = 1700


def first_moves(board: Board, swaps: int) -> list[Option]:
    """Return a puzzle's first swaps with their exact outlooks."""
    search = SwapSearch(BlockParty(swaps), board)
    planes = search.planes

    def options(tiles: int, swaps_left: int) -> list[Option]:
        found = []
        for swap in planes.swaps(tiles) if swaps_left > 1 else planes.candidate_swaps(tiles):
            popped = planes.chains(tiles ^ swap).bit_count()
            if popped or swaps_left > 1:
                after = planes.settle(tiles ^ swap)[0] if popped else tiles ^ swap
                found.append(Option(_weight(popped, planes.count(tiles)), outlook(after, swaps_left - 1)))
        return found

    @cache
    def outlook(tiles: int, swaps_left: int) -> Outlook:
        if not tiles:
            return CLEARED
        if not swaps_left or search.bounds.needs(tiles).swaps > swaps_left:
            return LOST
        return outlook_of(options(tiles, swaps_left))

    return options(search.start, swaps)


def _weight(popped: int, tiles: int) -> float:
    """Return the thoughtless player's weight for a swap whose first wave pops some of a board's tiles."""
    return 30 * popped**2 if popped == tiles else max(0.5, popped**2)


def try_once(stream: Stream, tier: Tier) -> Candidate | None:
    """Try to make a puzzle for a tier. The puzzle's difficulty may turn out to lie outside that tier."""
    swaps = between(stream, *tier.moves)
    board = _built_board(stream, tier, swaps) if tier.start >= _BUILT_FROM else _random_board(stream, tier)
    if not (board and is_compact(board) and tier.admits(board, swaps)):
        return None
    search = SwapSearch(BlockParty(swaps), board)
    if search.planes.chains(search.start) or search.winning_swap(search.start, swaps - 1):
        return None
    if len(list(search.planes.swaps(search.start))) > MOST_LEGAL_SWAPS[swaps]:
        return None
    moves = first_moves(board, swaps)
    return Candidate(difficulty_of(outlook_of(moves).chance), board, swaps) if has_one_idea(moves) else None


def _random_board(stream: Stream, tier: Tier) -> Board:
    colors = list(COLORS)[: between(stream, *tier.colors)]
    shapes = list(SHAPES)[: between(stream, *tier.shapes)]
    heights = heap_heights(stream, tier)
    columns = (tuple(Tile(stream.choice(colors), stream.choice(shapes)) for _ in range(n)) for n in heights)
    return Board(tuple(columns), max(heights))


def _built_board(stream: Stream, tier: Tier, swaps: int) -> Board | None:
    """Try to build a board by playing backwards from the empty board."""
    chains = between(stream, tier.tiles[0] // 4, tier.tiles[1] // 4)
    recipe = Recipe(
        width=round((4.5 * chains) ** 0.5) + stream.below(2),
        height=round((5.5 * chains) ** 0.5),
        colors=min(chains, between(stream, *tier.colors)),
        shapes=between(stream, *tier.shapes),
        swaps=swaps,
        chains=chains,
        setups=int(tier.start >= _SETUPS_FROM and stream.below(4) > 0),
    )
    built = finish(build(stream, BlockParty(swaps), recipe))
    return built.trimmed().board if built else None
