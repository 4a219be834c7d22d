"""Make Block Party's levels from seeds: `python -m tools.levels.blockparty` rewrites their data.

Each level is the first candidate that comes close enough to its swaps and its difficulty. Players' stars
belong to a level's board, so run this only to replace the levels on purpose.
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
from pygrid.deal.builder import Candidate, Recipe, build
from pygrid.deal.difficulty import difficulty
from pygrid.deal.greedy import greed_may_clear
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
HINT_WORK = 100_000  # a hint must find a three-star line in this
FEWEST_WORK = 800_000  # and this must find none shorter
SAMPLE = 200  # boards, in measuring difficulty
LEEWAY = 0.1  # around a level's target difficulty


class Slot(NamedTuple):
    """What one level must be."""

    recipe: Recipe
    easiest: float
    hardest: float
    teaches: Callable[[Board], bool] = lambda _: True


def clearing_swaps(board: Board) -> list[Swap]:
    start = Position(board)
    return [swap for swap in RULES.moves(start) if not RULES.play(start, swap).position.board.remaining]


def waves(board: Board, swap: Swap) -> int:
    return sum(isinstance(event, Removed) for event in RULES.play(Position(board), swap).events)


def distance(swap: Swap) -> int:
    return abs(swap.first.row - swap.second.row) + abs(swap.first.column - swap.second.column)


def teaches_swapping(board: Board) -> bool:
    return any(distance(swap) == waves(board, swap) == 1 for swap in clearing_swaps(board))


def teaches_shapes(board: Board) -> bool:
    """Two neighbours would make a chain, but for their shapes."""
    plain = Board(tuple(tuple(Tile(tile.color) for tile in stack) for stack in board.columns), board.height)
    barred = (
        Swap(first, second)
        for (first, one), (second, other) in combinations(board.tiles(), 2)
        if one.color != other.color and one.shape != other.shape
    )
    return teaches_swapping(board) and any(distance(swap) == 1 and waves(plain, swap) for swap in barred)


def teaches_distance(board: Board) -> bool:
    return all(distance(swap) >= 4 and waves(board, swap) == 1 for swap in clearing_swaps(board))


def teaches_waves(board: Board) -> bool:
    return all(waves(board, swap) >= 3 for swap in clearing_swaps(board))


def teaches_setups(board: Board) -> bool:
    return not any(waves(board, swap) for swap in RULES.moves(Position(board)))


LESSONS = [
    Slot(Recipe(4, 3, colors=2, shapes=1, swaps=1, chains=2), 0, 0.3, teaches_swapping),
    Slot(Recipe(4, 3, colors=2, shapes=2, swaps=1, chains=2), 0.3, 0.5, teaches_shapes),
    Slot(Recipe(5, 2, colors=2, shapes=2, swaps=1, chains=2), 0.5, 1, teaches_distance),
    Slot(Recipe(4, 4, colors=3, shapes=2, swaps=1, chains=3), 1, 1, teaches_waves),
    Slot(Recipe(4, 4, colors=3, shapes=2, swaps=2, chains=3), 1, 1),
    Slot(Recipe(4, 3, colors=2, shapes=2, swaps=2, chains=2, setups=1), 1, 1.6, teaches_setups),
]


class Stretch(NamedTuple):
    """Levels whose difficulty rises evenly, and which take turns among some (swaps, chains, setups)."""

    levels: int
    easiest: float
    hardest: float
    kinds: tuple[tuple[int, int, int], ...]


STRETCHES = [
    Stretch(6, 1.6, 3.4, ((1, 3, 0), (2, 4, 0), (1, 4, 0))),
    Stretch(15, 3.5, 6.4, ((2, 4, 0), (2, 5, 0), (3, 5, 0))),
    Stretch(18, 6.5, 10.4, ((3, 6, 0), (3, 7, 0), (2, 6, 0), (3, 6, 1))),
    Stretch(15, 10.5, 14.9, ((4, 8, 0), (4, 9, 0), (4, 8, 1))),
    Stretch(12, 15, 20, ((5, 10, 0), (5, 11, 0), (4, 10, 0))),
]


def slots() -> Iterator[Slot]:
    yield from LESSONS
    for levels, easiest, hardest, kinds in STRETCHES:
        for step in range(levels):
            mark = easiest + (hardest - easiest) * step / (levels - 1)
            recipe = recipe_for(RULES, *kinds[step % len(kinds)], size=None, colors=None)
            yield Slot(recipe, max(easiest, mark * (1 - LEEWAY)), min(hardest, mark * (1 + LEEWAY)))


def solved(rules: BlockParty, board: Board, work: int) -> SearchResult:
    return deque(search(rules, Position(board), Budget(work=work), goal="clear"), maxlen=1)[0]


def measured(slot: Slot, candidate: Candidate) -> float | None:
    """The candidate's difficulty, if it suits the slot. The cheap tests come first."""
    fewest = slot.recipe.swaps
    rules = replace(RULES, swaps=fewest + SPARE_SWAPS)
    if grade_of(slot.easiest) > 1 and finish(greed_may_clear(rules, candidate.board, fewest + SPARE_SWAPS)):
        return None
    if not slot.easiest - 1 <= finish(difficulty(rules, *candidate)) <= slot.hardest + 1:
        return None
    hint = solved(rules, candidate.board, HINT_WORK)
    if not (hint.cleared and len(hint.moves) == fewest and slot.teaches(candidate.board)):
        return None
    bits = finish(difficulty(rules, *candidate, sample=SAMPLE))
    if (
        slot.easiest <= bits <= slot.hardest
        and len(solved(rules, candidate.board, FEWEST_WORK).moves) == fewest
    ):
        return bits
    return None


def fill(slot: Slot, seed: int) -> tuple[float, Candidate]:
    stream = Stream("level", seed)
    while True:
        candidate = finish(build(stream, RULES, slot.recipe))
        if candidate and (bits := measured(slot, candidate := candidate.trimmed())) is not None:
            print(f"{seed}: {slot.recipe.swaps} swaps, {bits} bits", file=sys.stderr)
            return bits, candidate


def main() -> None:
    lines = [
        '''"""Each level's difficulty, and a link to it with its solution. Written by tools/levels."""''',
        "",
        "LEVELS = (",
    ]
    filled = [fill(slot, seed) for seed, slot in enumerate(slots(), 1)]
    for number, (bits, (board, solution)) in enumerate(sorted(filled, key=itemgetter(0)), 1):
        rules = replace(RULES, swaps=len(solution) + SPARE_SWAPS)
        link = Game(Puzzle(rules, board, level=number, grade=grade_of(bits)), solution).link()
        lines.append(f'    ({bits}, "{link}"),')
    DATA.write_text("\n".join([*lines, ")", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
