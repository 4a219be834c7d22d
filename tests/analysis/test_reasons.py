"""Checks each reason that a hint gives against the naive rules, on tiles labelled with their cells."""

import re

import pytest

from pygrid.analysis import Analysis
from pygrid.analysis.coach import coach_for
from pygrid.deal import finish
from pygrid.deal.general import random_board
from pygrid.games import rules_for
from pygrid.games.record import Puzzle
from pygrid.rng import Stream
from pygrid.tiles import COLORS
from tests import reference
from tests.analysis.games import at_random, dealt


class Grid(dict):
    """A grid of the naive rules that also holds the game that it came from."""

    def __init__(self, game, tiles):
        super().__init__(tiles)
        self.game = game


def labelled(game):
    """Return a game's grid, with each tile as its colour and its current cell."""
    return Grid(game, {cell: (tile.color, cell) for cell, tile in game.board.tiles()})


def visible_waves(game, line):
    """Return how many tiles each wave removes if only the next row enters."""
    row = {x: iter([tile.color]) for x, tile in enumerate(game.upcoming, 1)}
    return reference.cascade(swapped(labelled(game), *line), 4, row, game.board.height)[1]


def groups(grid):
    return [{grid[cell][1] for cell in group} for group in reference.groups(grid)]


def popped(grid, move):
    """Return the grid after a SameGame move, and the labels of the removed tiles."""
    [group] = [group for group in reference.groups(grid) if move in group]
    close = reference.slide_rows if grid.game.rules.shifter else reference.close_columns
    return Grid(grid.game, close(reference.remove(grid, group))), {grid[cell][1] for cell in group}


def pops(grid, moves):
    for move in moves:
        grid, gone = popped(grid, move)
        yield gone


def swapped(grid, *moves):
    for a, b in moves:
        grid = {**grid, a: grid[b], b: grid[a]}
    return grid


def first_wave(grid):
    return {cell for group in groups(grid) if len(group) >= 4 for cell in group}


def labels(grid, color=None):
    return {cell for own, cell in grid.values() if color in (None, own)}


def is_joined(grid, move, cells):
    return cells in groups(popped(grid, move)[0]) and not any(cells <= group for group in groups(grid))


# Maps each sentence to a predicate on the grid, the move, the line, the marked cells and the numbers.
SAMEGAME = {
    "It takes all N C tiles at once.": lambda grid, move, line, cells, count: (
        popped(grid, move)[1] == labels(grid, grid[move][0]) and count == len(popped(grid, move)[1])
    ),
    "It joins C tiles into one group of N.": lambda grid, move, line, cells, count: (
        is_joined(grid, move, cells) and count == len(cells)
    ),
    "It saves C for a group of N later.": lambda grid, move, line, cells, count: (
        cells in list(pops(grid, line))[1:] and grid[move][0] != grid[min(cells)][0] and count == len(cells)
    ),
}


def sets_off(grid, move, line, cells, count):
    return cells == first_wave(swapped(grid, move)) and count == len(visible_waves(grid.game, [move]))


BLOCKPARTY = {
    "It pops N tiles.": lambda grid, move, line, cells, count: (
        cells == first_wave(swapped(grid, move)) and count == len(cells)
    ),
    "It starts a ×N combo.": sets_off,
    "It should start a ×N combo.": sets_off,
    "Nothing pops yet, but the next swap can pop N tiles.": lambda grid, move, line, cells, count: (
        not first_wave(swapped(grid, move))
        and cells == first_wave(swapped(grid, *line[:2])) != first_wave(swapped(grid, line[1]))
        and count == len(cells)
    ),
}


def check_reason(facts, game, move, line, reason):
    """Assert that a reason is true, and return its text with N for each number and C for each colour."""
    grid, colors = labelled(game), "|".join(COLORS.values())
    for color in re.findall(rf"\b(?:{colors})\b", reason.text):
        assert {COLORS[grid[cell][0]] for cell in reason.cells or [move]} == {color}
    template = re.sub(rf"\b(?:{colors})\b", "C", re.sub(r"\d+", "N", reason.text))
    assert facts[template](grid, move, line, set(reason.cells), *map(int, re.findall(r"\d+", reason.text))), (
        reason
    )
    return template


def check_reasons(facts, game, line):
    """Check the reason for a line's first move, if there is one, and return a set with its template."""
    reason = finish(coach_for(game.rules).reason_for(game, line))
    return {check_reason(facts, game, line[0], line, reason)} if reason else set()


@pytest.mark.parametrize("rules", ["standard", "shifter"])
def test_every_samegame_reason_is_true(rules):
    seen = set()
    for seed in range(12):
        board = random_board(Stream("reasons", seed), 7, 6, 3 + seed % 2)
        game = at_random(Puzzle(rules_for("samegame", rules), board), seed)
        for played in range(len(game.moves)):
            before = game.after(played)
            seen |= check_reasons(SAMEGAME, before, game.moves[played:])
    assert seen == set(SAMEGAME)


def test_every_blockparty_reason_is_true():
    seen = set()
    for seed in range(8):
        puzzle, solution = dealt("blockparty", str(seed), swaps=3)
        game = at_random(puzzle, moves=0)
        for played, move in enumerate(solution):
            seen |= check_reasons(BLOCKPARTY, game, solution[played:])
            game.play(move)
    party = at_random(dealt("party").puzzle, moves=0)
    seen |= check_reasons(BLOCKPARTY, party, finish(Analysis(party.puzzle).hint(party)).line)
    assert seen == set(BLOCKPARTY)


def test_a_label_says_group_only_of_tiles_that_make_one_group():
    game, counts = at_random(dealt("party").puzzle, moves=0), set()
    for swap in game.legal_moves():
        if sizes := [len(group) for group in groups(swapped(labelled(game), swap)) if len(group) >= 4]:
            label = finish(coach_for(game.rules).reason_for(game, (swap,))).label
            assert label == {1: f"Group of {sizes[0]}", 2: "Two groups"}[len(sizes)]
            counts.add(len(sizes))
    assert counts == {1, 2}
