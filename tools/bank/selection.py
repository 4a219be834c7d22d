"""Fills each band of difficulty with puzzles, and writes the puzzles as the lines of a bank file."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygrid.board import EMPTY, Board
from pygrid.rng import Stream
from pygrid.tiles import COLORS, SHAPES
from tools.bank.measures import EASIEST, HARDEST

BAND_WIDTH = 100
PUZZLES_PER_BAND = 100
_MOST_TRIES_PER_BAND = 500_000

# The first five colours are the easiest to tell apart.
_COLORS = list(COLORS)[:5]


class Candidate(NamedTuple):
    """A puzzle that has one idea."""

    difficulty: int
    board: Board
    moves: int  # the fewest moves that clear the board


class Tier(NamedTuple):
    """The limits on the puzzles of a range of difficulty, which ends where the next tier starts."""

    start: int
    tiles: tuple[int, int]  # Each pair is the least and the most.
    moves: tuple[int, int]
    colors: tuple[int, int]
    shapes: tuple[int, int] = (1, 1)

    def admits(self, board: Board, moves: int) -> bool:
        counts = board.remaining, moves, len(board.colors), len(board.shapes)
        limits = self.tiles, self.moves, self.colors, self.shapes
        return all(least <= count <= most for count, (least, most) in zip(counts, limits, strict=True))


def between(stream: Stream, least: int, most: int) -> int:
    return least + stream.below(most - least + 1)


def heap_heights(stream: Stream, tier: Tier) -> list[int]:
    """Choose the heights of a heap's columns. The heap is level, except for a few tiles on top."""
    tiles = between(stream, *tier.tiles)
    width = round(tiles**0.5) + stream.below(2)
    heights = [tiles // width] * width
    for _ in range(tiles % width):
        heights[stream.below(width)] += 1
    return heights


def is_compact(board: Board) -> bool:
    """Return whether the tiles form one heap that fills most of the board, without towers or deep gaps."""
    heights = [len(column) for column in board.columns]
    return (
        min(heights) > 0
        and 2 <= board.height <= board.width + 1
        and board.width <= min(7, 2 * board.height + 1)
        and board.remaining >= 0.7 * board.width * board.height
        and all(abs(heights[x] - heights[x - 1]) <= 2 for x in range(1, board.width))
    )


def select(
    stream: Stream, tiers: Sequence[Tier], try_once: Callable[[Stream, Tier], Candidate | None]
) -> list[Candidate]:
    """Return the same number of puzzles for each band, easiest first.

    The hardest band is filled first, because many of the candidates that miss it suit an easier band.
    """
    bands: dict[int, list[Candidate]] = {start: [] for start in range(EASIEST, HARDEST, BAND_WIDTH)}
    tier_of = {start: max(tier for tier in tiers if tier.start <= start) for start in bands}
    patterns = set[str]()
    for wanted in reversed(bands):
        tries = 0
        while len(bands[wanted]) < PUZZLES_PER_BAND:
            if (tries := tries + 1) > _MOST_TRIES_PER_BAND:
                raise RuntimeError(f"too few candidates have a difficulty near {wanted}")
            found = try_once(stream, tier_of[wanted])
            if not found or found.difficulty >= HARDEST:
                continue
            start = found.difficulty - found.difficulty % BAND_WIDTH
            has_room = len(bands[start]) < PUZZLES_PER_BAND
            pattern = _pattern(found.board)
            if has_room and pattern not in patterns and tier_of[start].admits(found.board, found.moves):
                patterns.add(pattern)
                bands[start].append(found)
        print(f"Filled the band from {wanted} after {tries:,} tries.", flush=True)
    chosen = [found for band in bands.values() for found in band]
    return sorted(chosen, key=lambda found: (found.difficulty, found.board.remaining))


def line_of(stream: Stream, found: Candidate, *, has_shapes: bool) -> str:
    """Return a puzzle's line in a bank file, with colours and shapes that are chosen at random."""
    colors, shapes = list(_COLORS), list(SHAPES)
    stream.shuffle(colors)
    stream.shuffle(shapes)
    line = f"{found.difficulty} {_renamed(_rows(found.board, 0), colors)}"
    return f"{line} {_renamed(_rows(found.board, 1), shapes)} {found.moves}" if has_shapes else line


def _rows(board: Board, layer: int) -> str:
    """Return a board's rows from the top, joined by slashes. Layer 0 has colours, and layer 1 has shapes."""
    return "/".join(
        "".join(column[y][layer] if y < len(column) else EMPTY for column in board.columns)
        for y in reversed(range(board.height))
    )


def _renamed(rows: str, symbols: Sequence[str]) -> str:
    """Return the rows with their symbols replaced by the given ones, in order of first appearance."""
    used = dict.fromkeys(filter(str.isalpha, rows))
    return rows.translate({ord(old): symbols[index] for index, old in enumerate(used)})


def _pattern(board: Board) -> str:
    """Return a text that is the same for boards that differ only by recolouring, mirroring or shapes."""
    mirrored = Board(board.columns[::-1], board.height)
    return min(_renamed(_rows(each, 0), _COLORS) for each in (board, mirrored))
