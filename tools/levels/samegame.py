"""Choose SameGame's levels from seeds: `python -m tools.levels.samegame` rewrites their data.

Each level has an outline and a target difficulty, and its tiles are repainted until it suits them and needs
its chapter's idea. Players' stars belong to a level's board, so run this only to replace them on purpose.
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
from tools.levels.tree import RULES, TooLargeError, Tree, anyone, greedy, saver

DATA = Path(__file__).parents[2] / "pygrid" / "deal" / "samegame_levels.py"
LEEWAY = 0.12, 0.012  # around a level's target chance: a share of it, and a little more
FORGIVING = 0.75  # where random moves clear this often, taking the biggest group must too
UNFORGIVING = 0.05  # and where they clear less often than this, so must it
SAVING_IS_BEST = 0.4  # where a saver earns two stars this often, saving must be a way to all three
GATHERED = 0.8  # a saver can score as much as this share of the commonest colour would in one group
PATIENCE = 120  # changes that bring a board no nearer
SUITS = inf, 0.0  # the merit of a board that passes every test


class Plan(NamedTuple):
    """One chapter. Each pair of chances is for its first level and its last, with even steps between."""

    needs: Callable[[Tree], bool]
    random_clears: tuple[float, float]
    saver_earns_two: tuple[float, float]  # at least
    boards: str  # for each level, its columns' heights and how many colours it has


PLANS = (
    Plan(
        ideas.needs_falling,
        (1.14, 0.65),  # over 1, so that the first level can't be lost
        (0.99, 0.7),
        "4444/2 4554/2 4444/3 4554/3 4444/3 5445/3 2345/3 5555/3 34543/3 5555/3",
    ),
    Plan(
        ideas.needs_joining,
        (0.65, 0.4),
        (0.99, 0.6),
        "4444/3 5555/3 5445/3 5555/3 34543/3 55555/3 6666/3 54345/3 45654/3 55555/3",
    ),
    Plan(
        ideas.needs_closing,
        (0.45, 0.22),
        (0.9, 0.4),
        "4444/3 53135/3 5555/3 54345/3 55555/3 23456/3 6666/3 64646/3 55555/4 66666/3",
    ),
    Plan(
        ideas.needs_counting,
        (0.24, 0.08),
        (0.3, 0.1),
        "4444/3 5555/3 34543/3 5555/4 55555/3 6556/4 45654/4 55555/4 65456/4 66666/4",
    ),
    Plan(
        ideas.needs_order,
        (0.033, 0.025),
        (0.08, 0.05),
        "5555/4 45654/3 6666/4 55555/3 76543/4 55555/4 46664/4 7777/4 57575/4 66666/4",
    ),
    Plan(
        ideas.needs_saving,
        (0.03, 0.01),
        (0.3, 0.1),
        "66666/4 7777/4 56765/4 66666/4 76567/4 356653/4 77777/4 467764/4 666666/4 777777/4",
    ),
)


class Slot(NamedTuple):
    """What one level must be."""

    needs: Callable[[Tree], bool]
    random_clears: float
    saver_earns_two: float
    heights: tuple[int, ...]
    colors: int


def slots() -> Iterator[Slot]:
    for needs, random_clears, saver_earns_two, boards in PLANS:
        for step, board in enumerate(boards.split()):
            along = step / (len(boards.split()) - 1)
            chances = (first * (last / first) ** along for first, last in (random_clears, saver_earns_two))
            heights, colors = board.split("/")
            yield Slot(needs, next(chances), next(chances), tuple(map(int, heights)), int(colors))


def draw(stream: Stream, slot: Slot) -> Board:
    """Tiles at random, with more of one colour. A tile may copy a neighbour, to make fewer, larger groups."""
    colors = list(COLORS)[: slot.colors]
    bag = [*colors, *colors, stream.choice(colors)]
    columns: list[list[Tile]] = []
    for height in slot.heights:
        left = columns[-1] if columns else []
        column: list[Tile] = []
        for row in range(height):
            near = column[-1:] + left[row : row + 1]
            column.append(stream.choice(near) if near and not stream.below(5) else Tile(stream.choice(bag)))
        columns.append(column)
    return Board(tuple(map(tuple, columns)), max(slot.heights))


def looks_right(board: Board, colors: int) -> bool:
    """One colour is plainly the commonest, without swamping the rest, and no row is a mere stripe."""
    counts, tiles = sorted(board.color_counts().values(), reverse=True), board.remaining
    return (
        len(counts) == colors
        and counts[-1] >= 3
        and counts[1] + max(2, tiles // 7) <= counts[0] <= tiles * (1 / colors + 0.2)
        and all(len(set(row)) > 1 for row in board.rows())
    )


def repainted(stream: Stream, board: Board) -> Board:
    cell, _ = stream.choice(list(board.tiles()))
    return board.with_tiles({cell: Tile(stream.choice(board.colors))})


def shortfalls(tree: Tree, slot: Slot) -> Iterator[float]:
    """How far the board is from passing each test: 0 or less is a pass. The cheap tests come first."""
    target = slot.random_clears
    yield not looks_right(tree.board, slot.colors) or len(tree.pops(tree.start)) < 3
    yield slot.saver_earns_two - tree.chance(saver)
    great_group = round(GATHERED * max(tree.board.color_counts().values()))
    yield CLEARING_BONUS + RULES.points(great_group) - max(tree.clearings(saver))
    yield target >= FORGIVING and FORGIVING - tree.chance(greedy)
    yield target <= UNFORGIVING <= tree.chance(greedy)
    yield abs(tree.chance(anyone) - target) - (LEEWAY[0] * target + LEEWAY[1])
    yield not ideas.has_three_stars(tree)
    _, second, best = ideas.goals(tree)
    yield slot.saver_earns_two - tree.chance(saver, second)
    yield slot.saver_earns_two >= SAVING_IS_BEST and not tree.chance(saver, best)
    yield not ideas.rewards_saving(tree)
    yield not slot.needs(tree)


def merit(board: Board, slot: Slot) -> tuple[float, float]:
    """How many tests the board passes before it fails one, and how near it comes to passing that."""
    with suppress(TooLargeError):
        for passed, shortfall in enumerate(shortfalls(Tree(board), slot)):
            if shortfall > 0:
                return passed, -shortfall
        return SUITS
    return 0, -inf


def fill(slot: Slot, number: int) -> Board:
    """Repaint a tile at a time, keeping each change that does no harm, and start afresh when stuck."""
    stream = Stream("samegame level", number)
    while True:
        board = draw(stream, slot)
        best, tries = merit(board, slot), 0
        while best != SUITS and (tries := tries + 1) <= PATIENCE:
            changed = repainted(stream, board)
            if changed != board and (found := merit(changed, slot)) >= best:
                board, best, tries = changed, found, tries if found == best else 0
        if best == SUITS:
            return board


def main() -> None:
    lines = [
        '''"""Each level's goals, and a link to it with its best line. Written by tools/levels."""''',
        "",
        "LEVELS = (",
    ]
    for number, slot in enumerate(slots(), 1):
        tree = Tree(fill(slot, number))
        game = Game(Puzzle(RULES, tree.board, level=number), map(tree.cell, tree.best_line()))
        lines.append(f'    ({ideas.goals(tree)}, "{game.link()}"),')
        chances = (f"{player.__name__} {tree.chance(player):.1%}" for player in (anyone, greedy, saver))
        print(f"{number}: cleared by {', '.join(chances)}", file=sys.stderr)
    DATA.write_text("\n".join([*lines, ")", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
