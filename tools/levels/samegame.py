"""Generates SameGame's levels from seeds. `python -m tools.levels.samegame` rewrites their data file.

Each level has an outline and a target difficulty. Its tiles are repainted by hill climbing until the board
has that difficulty and needs its chapter's idea. Players' stars belong to a level's board, so run this only
if you mean to replace the levels.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from pygrid.board import Board, Tile
from pygrid.games.record import Puzzle
from pygrid.games.rules import CLEARING_BONUS
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.tiles import COLORS
from tools.levels import ideas
from tools.levels.game_tree import RULES, GameTree, TooLargeError, greedy_player, random_player, saving_player

DATA = Path(__file__).parents[2] / "pygrid" / "deal" / "samegame_levels.py"
TOLERANCE = 0.12, 0.012  # the relative and the absolute tolerance around a level's target chance
FORGIVING = 0.75  # if the random player should clear this often, the greedy player must too
UNFORGIVING = 0.05  # if the random player should clear this rarely, the greedy player must too
SAVING_IS_BEST = 0.4  # if the saving player should earn two stars this often, it must be able to earn three
# The saving player must be able to score as much as one group of this share of the commonest colour.
GATHERED_SHARE = 0.8
PATIENCE = 120  # start again after this many changes without an improvement
PERFECT_FITNESS = inf, 0.0  # the fitness of a board that passes every test


class ChapterSpec(NamedTuple):
    """The targets for one chapter.

    Each pair of chances is for the first level and the last. The levels in between are interpolated
    geometrically.
    """

    needs: Callable[[GameTree], bool]
    random_clears: tuple[float, float]
    saver_earns_two: tuple[float, float]  # a minimum
    boards: str  # for each level, the heights of its columns and the number of colours


CHAPTERS = (
    ChapterSpec(
        ideas.needs_falling,
        (1.14, 0.65),  # this starts above 1 so that the first level can't be lost
        (0.99, 0.7),
        "4444/2 4554/2 4444/3 4554/3 4444/3 5445/3 2345/3 5555/3 34543/3 5555/3",
    ),
    ChapterSpec(
        ideas.needs_joining,
        (0.65, 0.4),
        (0.99, 0.6),
        "4444/3 5555/3 5445/3 5555/3 34543/3 55555/3 6666/3 54345/3 45654/3 55555/3",
    ),
    ChapterSpec(
        ideas.needs_closing,
        (0.45, 0.22),
        (0.9, 0.4),
        "4444/3 53135/3 5555/3 54345/3 55555/3 23456/3 6666/3 64646/3 55555/4 66666/3",
    ),
    ChapterSpec(
        ideas.needs_counting,
        (0.24, 0.08),
        (0.3, 0.1),
        "4444/3 5555/3 34543/3 5555/4 55555/3 6556/4 45654/4 55555/4 65456/4 66666/4",
    ),
    ChapterSpec(
        ideas.needs_order,
        (0.033, 0.025),
        (0.08, 0.05),
        "5555/4 45654/3 6666/4 55555/3 76543/4 55555/4 46664/4 7777/4 57575/4 66666/4",
    ),
    ChapterSpec(
        ideas.needs_saving,
        (0.03, 0.01),
        (0.3, 0.1),
        "66666/4 7777/4 56765/4 66666/4 76567/4 356653/4 77777/4 467764/4 666666/4 777777/4",
    ),
)


class SameGameSpec(NamedTuple):
    """The targets for one level."""

    needs: Callable[[GameTree], bool]
    random_clears: float
    saver_earns_two: float
    heights: tuple[int, ...]
    colors: int


def level_specs() -> Iterator[SameGameSpec]:
    for needs, random_clears, saver_earns_two, boards in CHAPTERS:
        for step, board in enumerate(boards.split()):
            progress = step / (len(boards.split()) - 1)
            chances = (first * (last / first) ** progress for first, last in (random_clears, saver_earns_two))
            heights, colors = board.split("/")
            yield SameGameSpec(needs, next(chances), next(chances), tuple(map(int, heights)), int(colors))


def random_board(stream: Stream, spec: SameGameSpec) -> Board:
    """Return a random board with extra tiles of one colour.

    A tile sometimes copies a neighbour, which makes fewer and larger groups.
    """
    colors = list(COLORS)[: spec.colors]
    bag = [*colors, *colors, stream.choice(colors)]
    columns: list[list[Tile]] = []
    for height in spec.heights:
        left = columns[-1] if columns else []
        column: list[Tile] = []
        for row in range(height):
            near = column[-1:] + left[row : row + 1]
            column.append(stream.choice(near) if near and not stream.below(5) else Tile(stream.choice(bag)))
        columns.append(column)
    return Board(tuple(map(tuple, columns)), max(spec.heights))


def looks_right(board: Board, colors: int) -> bool:
    """Return whether one colour is clearly the commonest but not dominant, and no row is all one colour."""
    counts, tiles = sorted(board.color_counts().values(), reverse=True), board.remaining
    return (
        len(counts) == colors
        and counts[-1] >= 3
        and counts[1] + max(2, tiles // 7) <= counts[0] <= tiles * (1 / colors + 0.2)
        and all(len(set(row)) > 1 for row in board.rows())
    )


def repaint_one_tile(stream: Stream, board: Board) -> Board:
    cell, _ = stream.choice(list(board.tiles()))
    return board.with_tiles({cell: Tile(stream.choice(board.colors))})


def shortfalls(tree: GameTree, spec: SameGameSpec) -> Iterator[float]:
    """Yield how far the board is from passing each test, cheapest first. 0 or less is a pass."""
    target = spec.random_clears
    yield not looks_right(tree.board, spec.colors) or len(tree.pops(tree.start)) < 3
    yield spec.saver_earns_two - tree.chance(saving_player)
    large_group = round(GATHERED_SHARE * max(tree.board.color_counts().values()))
    yield CLEARING_BONUS + RULES.points(large_group) - max(tree.clearings(saving_player))
    yield target >= FORGIVING and FORGIVING - tree.chance(greedy_player)
    yield target <= UNFORGIVING <= tree.chance(greedy_player)
    yield abs(tree.chance(random_player) - target) - (TOLERANCE[0] * target + TOLERANCE[1])
    yield not ideas.has_three_stars(tree)
    _, second, best = ideas.goals(tree)
    yield spec.saver_earns_two - tree.chance(saving_player, second)
    yield spec.saver_earns_two >= SAVING_IS_BEST and not tree.chance(saving_player, best)
    yield not ideas.rewards_saving(tree)
    yield not spec.needs(tree)


def fitness(board: Board, spec: SameGameSpec) -> tuple[float, float]:
    """Return how many tests the board passes before its first failure, and minus that shortfall."""
    with suppress(TooLargeError):
        for passed, shortfall in enumerate(shortfalls(GameTree(board), spec)):
            if shortfall > 0:
                return passed, -shortfall
        return PERFECT_FITNESS
    return 0, -inf


def make_level(spec: SameGameSpec, number: int) -> Board:
    """Find a board for a level. Repaint one tile at a time, and keep each change that is no worse."""
    stream = Stream("samegame level", number)
    while True:
        board = random_board(stream, spec)
        best, tries = fitness(board, spec), 0
        while best != PERFECT_FITNESS and (tries := tries + 1) <= PATIENCE:
            changed = repaint_one_tile(stream, board)
            if changed != board and (changed_fitness := fitness(changed, spec)) >= best:
                if changed_fitness > best:
                    tries = 0
                board, best = changed, changed_fitness
        if best == PERFECT_FITNESS:
            return board


def main() -> None:
    lines = [
        '''"""Each level's goals, and a link to it with its best line. Written by tools/levels."""''',
        "",
        "LEVELS = (",
    ]
    for number, spec in enumerate(level_specs(), 1):
        tree = GameTree(make_level(spec, number))
        game = Game(Puzzle(RULES, tree.board, level=number), map(tree.cell, tree.best_line()))
        lines.append(f'    ({ideas.goals(tree)}, "{game.link()}"),')
        chances = (
            f"{player.__name__} {tree.chance(player):.1%}"
            for player in (random_player, greedy_player, saving_player)
        )
        print(f"{number}: cleared by {', '.join(chances)}", file=sys.stderr)
    DATA.write_text("\n".join([*lines, ")", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
