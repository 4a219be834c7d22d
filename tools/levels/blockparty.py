"""Generates Block Party's levels from seeds. `python -m tools.levels.blockparty` rewrites their data file.

Each level is the first generated board that has the right number of swaps and nearly the right difficulty.
Players' stars belong to a level's board, so run this only if you mean to replace the levels.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from pygrid.board import Board, Tile
from pygrid.deal import finish
from pygrid.deal.blockparty import grade_of, recipe_for
from pygrid.deal.blockparty_builder import Candidate, Recipe, build
from pygrid.deal.blockparty_filters import greed_may_clear
from pygrid.deal.difficulty import difficulty
from pygrid.deal.levels import SPARE_SWAPS
from pygrid.games.blockparty import BlockParty
from pygrid.games.events import Removed
from pygrid.games.record import Puzzle
from pygrid.games.rules import Position, Swap
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search import search
from pygrid.search.results import Budget, SearchResult

DATA = Path(__file__).parents[2] / "pygrid" / "deal" / "blockparty_levels.py"
RULES = BlockParty()
HINT_WORK = 100_000  # a hint must find a three-star line with this much work
SHORTCUT_WORK = 800_000  # a search with this much work must find no shorter line
SAMPLE = 200  # the number of boards sampled to measure difficulty
TOLERANCE = 0.1  # the relative tolerance around a level's target difficulty


class BlockPartySpec(NamedTuple):
    """The targets for one level. `easiest` and `hardest` bound its difficulty, in bits."""

    recipe: Recipe
    easiest: float
    hardest: float
    teaches: Callable[[Board], bool] = lambda _: True


def clearing_swaps(board: Board) -> list[Swap]:
    """Return the swaps that clear the board in one move."""
    start = Position(board)
    return [swap for swap in RULES.moves(start) if not RULES.play(start, swap).position.board.remaining]


def count_waves(board: Board, swap: Swap) -> int:
    return sum(isinstance(event, Removed) for event in RULES.play(Position(board), swap).events)


def distance(swap: Swap) -> int:
    return abs(swap.first.row - swap.second.row) + abs(swap.first.column - swap.second.column)


def teaches_swapping(board: Board) -> bool:
    """Return whether swapping two neighbours clears the board in one wave."""
    return any(distance(swap) == count_waves(board, swap) == 1 for swap in clearing_swaps(board))


def teaches_shapes(board: Board) -> bool:
    """Return whether the board teaches swapping, and has a tempting swap that the shapes forbid.

    That swap is between two neighbours, and would make a chain if their shapes matched.
    """
    plain = Board(tuple(tuple(Tile(tile.color) for tile in stack) for stack in board.columns), board.height)
    forbidden = (
        Swap(first, second)
        for (first, tile), (second, other) in combinations(board.tiles(), 2)
        if tile.color != other.color and tile.shape != other.shape
    )
    tempting = (distance(swap) == 1 and count_waves(plain, swap) for swap in forbidden)
    return teaches_swapping(board) and any(tempting)


def teaches_distance(board: Board) -> bool:
    """Return whether every clearing swap is between distant tiles and makes one wave."""
    return all(distance(swap) >= 4 and count_waves(board, swap) == 1 for swap in clearing_swaps(board))


def teaches_waves(board: Board) -> bool:
    """Return whether every clearing swap makes at least three waves."""
    return all(count_waves(board, swap) >= 3 for swap in clearing_swaps(board))


def teaches_setups(board: Board) -> bool:
    """Return whether no first swap makes a chain."""
    return not any(count_waves(board, swap) for swap in RULES.moves(Position(board)))


LESSONS = [
    BlockPartySpec(Recipe(4, 3, colors=2, shapes=1, swaps=1, chains=2), 0, 0.3, teaches_swapping),
    BlockPartySpec(Recipe(4, 3, colors=2, shapes=2, swaps=1, chains=2), 0.3, 0.5, teaches_shapes),
    BlockPartySpec(Recipe(5, 2, colors=2, shapes=2, swaps=1, chains=2), 0.5, 1, teaches_distance),
    BlockPartySpec(Recipe(4, 4, colors=3, shapes=2, swaps=1, chains=3), 1, 1, teaches_waves),
    BlockPartySpec(Recipe(4, 4, colors=3, shapes=2, swaps=2, chains=3), 1, 1),
    BlockPartySpec(Recipe(4, 3, colors=2, shapes=2, swaps=2, chains=2, setups=1), 1, 1.6, teaches_setups),
]


class Ramp(NamedTuple):
    """A series of levels whose difficulty rises evenly. They cycle through the `kinds`."""

    levels: int
    easiest: float
    hardest: float
    kinds: tuple[tuple[int, int, int], ...]  # each is the numbers of swaps, chains and setup swaps


RAMPS = [
    Ramp(6, 1.6, 3.4, ((1, 3, 0), (2, 4, 0), (1, 4, 0))),
    Ramp(15, 3.5, 6.4, ((2, 4, 0), (2, 5, 0), (3, 5, 0))),
    Ramp(18, 6.5, 10.4, ((3, 6, 0), (3, 7, 0), (2, 6, 0), (3, 6, 1))),
    Ramp(15, 10.5, 14.9, ((4, 8, 0), (4, 9, 0), (4, 8, 1))),
    Ramp(12, 15, 20, ((5, 10, 0), (5, 11, 0), (4, 10, 0))),
]


def level_specs() -> Iterator[BlockPartySpec]:
    yield from LESSONS
    for levels, easiest, hardest, kinds in RAMPS:
        for step in range(levels):
            target = easiest + (hardest - easiest) * step / (levels - 1)
            recipe = recipe_for(RULES, *kinds[step % len(kinds)], size=None, colors=None)
            yield BlockPartySpec(
                recipe, max(easiest, target * (1 - TOLERANCE)), min(hardest, target * (1 + TOLERANCE))
            )


def solve(rules: BlockParty, board: Board, work: int) -> SearchResult:
    return deque(search(rules, Position(board), Budget(work=work), goal="clear"), maxlen=1)[0]


def difficulty_if_suitable(spec: BlockPartySpec, candidate: Candidate) -> float | None:
    """Return the board's difficulty, or None if it misses a target. The cheap tests come first."""
    fewest = spec.recipe.swaps
    rules = replace(RULES, swaps=fewest + SPARE_SWAPS)
    if grade_of(spec.easiest) > 1 and finish(greed_may_clear(rules, candidate.board, fewest + SPARE_SWAPS)):
        return None
    if not spec.easiest - 1 <= finish(difficulty(rules, *candidate)) <= spec.hardest + 1:
        return None
    hint = solve(rules, candidate.board, HINT_WORK)
    if not (hint.cleared and len(hint.moves) == fewest and spec.teaches(candidate.board)):
        return None
    bits = finish(difficulty(rules, *candidate, sample=SAMPLE))
    if (
        spec.easiest <= bits <= spec.hardest
        and len(solve(rules, candidate.board, SHORTCUT_WORK).moves) == fewest
    ):
        return bits
    return None


def make_level(spec: BlockPartySpec, seed: int) -> tuple[float, Candidate]:
    """Generate boards until one meets the targets, and return its difficulty and the board."""
    stream = Stream("level", seed)
    while True:
        candidate = finish(build(stream, RULES, spec.recipe))
        if candidate and (bits := difficulty_if_suitable(spec, candidate := candidate.trimmed())) is not None:
            print(f"{seed}: {spec.recipe.swaps} swaps, {bits} bits", file=sys.stderr)
            return bits, candidate


# Hints follow a level's solution. On these levels, the builder's solution would contradict the lesson.
TAUGHT_SOLUTIONS = {
    2: [((3, 2), (3, 3))],
    6: [((1, 1), (2, 1)), ((1, 3), (2, 3))],
    9: [((1, 3), (2, 3))],
    11: [((2, 2), (2, 3)), ((1, 1), (1, 4))],
}


def main() -> None:
    lines = [
        '''"""Each level's difficulty, and a link to it with its solution. Written by tools/levels."""''',
        "",
        "LEVELS = (",
    ]
    levels = [make_level(spec, seed) for seed, spec in enumerate(level_specs(), 1)]
    for number, (bits, (board, solution)) in enumerate(sorted(levels, key=itemgetter(0)), 1):
        rules = replace(RULES, swaps=len(solution) + SPARE_SWAPS)
        puzzle = Puzzle(rules, board, level=number, grade=grade_of(bits))
        link = Game(puzzle, TAUGHT_SOLUTIONS.get(number, solution)).link()
        lines.append(f'    ({bits}, "{link}"),')
    DATA.write_text("\n".join([*lines, ")", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
