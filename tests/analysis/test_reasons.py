"""Checks each of the coach's reasons against the naive rules, on tiles labelled with their starting cells."""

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


def taken(grid, move):
    return labels(grid) - labels(reference.cascade(swapped(grid, move))[0])


def is_joined(grid, move, cells):
    return cells in groups(popped(grid, move)[0]) and not any(cells <= group for group in groups(grid))


def is_stranded(grid, move, cells):
    is_swap = isinstance(move[0], tuple)
    after = reference.cascade(swapped(grid, move))[0] if is_swap else popped(grid, move)[0]
    color, needed = grid[min(cells)][0], 4 if is_swap else 2
    return labels(after, color) == cells and len(cells) < needed <= len(labels(grid, color))


def spends(grid, move, line, cells, spent, count):
    gone = popped(grid, move)[1]
    return cells in list(pops(grid, line))[1:] and gone < cells and (spent, count) == (len(gone), len(cells))


# Maps each sentence to a predicate on the grid, the move, the line, the marked cells and the numbers.
SAMEGAME = {
    "It takes all N C tiles at once.": lambda grid, move, line, cells, count: (
        cells == popped(grid, move)[1] == labels(grid, grid[move][0]) and count == len(cells)
    ),
    "It joins C tiles into one group of N.": lambda grid, move, line, cells, count: (
        is_joined(grid, move, cells) and count == len(cells)
    ),
    "It saves C for a group of N later.": lambda grid, move, line, cells, count: (
        cells in list(pops(grid, line))[1:] and grid[move][0] != grid[min(cells)][0] and count == len(cells)
    ),
    "It strands the last C tile.": lambda grid, move, line, cells: is_stranded(grid, move, cells),
    "It spends N C tiles that could be saved for a group of N.": spends,
    "It breaks up a group of N C tiles.": lambda grid, move, line, cells, count: (
        cells in groups(grid)
        and sum(bool(cells & group) for group in groups(popped(grid, move)[0])) > 1
        and count == len(cells)
    ),
    "Another move joins C tiles into one group of N.": lambda grid, move, line, cells, count: (
        is_joined(grid, line[0], cells) and count == len(cells)
    ),
}


def sets_off(grid, move, line, cells, count):
    return cells == first_wave(swapped(grid, move)) and count == len(visible_waves(grid.game, [move]))


BLOCKPARTY = {
    "It makes a wave of N tiles.": lambda grid, move, line, cells, count: (
        cells == first_wave(swapped(grid, move)) and count == len(cells)
    ),
    "It sets off N waves, one after another.": sets_off,
    "With the tiles in sight, it sets off N waves.": sets_off,
    "It sets up a wave of N tiles for the next swap.": lambda grid, move, line, cells, count: (
        not first_wave(swapped(grid, move))
        and cells == first_wave(swapped(grid, *line[:2])) != first_wave(swapped(grid, line[1]))
        and count == len(cells)
    ),
    "It strands the last C tile.": lambda grid, move, line, cells: is_stranded(grid, move, cells),
    "It strands the last N C tiles.": lambda grid, move, line, cells, count: (
        is_stranded(grid, move, cells) and count == len(cells)
    ),
    "It makes no chain, where another swap takes N tiles.": lambda grid, move, line, cells, count: (
        not taken(grid, move) and cells == taken(grid, line[0]) and count == len(cells)
    ),
    "It takes N tiles, where another swap takes N.": lambda grid, move, line, cells, took, count: (
        cells == taken(grid, line[0]) and len(taken(grid, move)) == took < count == len(cells)
    ),
}


def check_reason(facts, game, move, line, reason):
    """Assert that a reason is true, and return its text with N for each number and C for each colour."""
    grid, colors = labelled(game), "|".join(COLORS.values())
    for color in re.findall(rf"\b(?:{colors})\b", reason.text):
        assert {COLORS[grid[cell][0]] for cell in reason.cells} == {color}
    template = re.sub(rf"\b(?:{colors})\b", "C", re.sub(r"\d+", "N", reason.text))
    assert facts[template](grid, move, line, set(reason.cells), *map(int, re.findall(r"\d+", reason.text))), (
        reason
    )
    return template


def check_reasons(facts, game, line, others):
    """Check the reasons for a line's first move and against other moves, and return their templates."""
    coach = coach_for(game.rules)
    reasons = [(line[0], finish(coach.reason_for(game, line)))]
    if game.rules.goal == "clear":
        reasons += [(move, finish(coach.reason_against(game, move, line))) for move in others]
    return {check_reason(facts, game, move, line, reason) for move, reason in reasons if reason}


@pytest.mark.parametrize("rules", ["standard", "shifter"])
def test_every_samegame_reason_is_true(rules):
    seen = set()
    for seed in range(12):
        board = random_board(Stream("reasons", seed), 7, 6, 3 + seed % 2)
        game = at_random(Puzzle(rules_for("samegame", rules), board), seed)
        for played in range(len(game.moves)):
            before = game.after(played)
            seen |= check_reasons(SAMEGAME, before, game.moves[played:], before.legal_moves())
    assert seen == set(SAMEGAME)


def test_every_blockparty_reason_is_true():
    seen = set()
    for seed in range(8):
        puzzle, solution = dealt("blockparty", str(seed), swaps=3)
        game = at_random(puzzle, moves=0)
        for played, move in enumerate(solution):
            seen |= check_reasons(BLOCKPARTY, game, solution[played:], list(game.legal_moves())[::3])
            game.play(move)
    party = at_random(dealt("party").puzzle, moves=0)
    seen |= check_reasons(BLOCKPARTY, party, finish(Analysis(party.puzzle).hint(party)).line, ())
    assert seen == set(BLOCKPARTY)


@pytest.mark.parametrize("seed", range(3))
def test_the_points_that_a_party_review_names_were_in_sight(seed):
    game = at_random(dealt("party", swaps=3).puzzle, seed)
    mistakes = finish(Analysis(game.puzzle).review(game)).mistakes
    assert mistakes
    for mistake in mistakes:
        *swaps, points = map(int, re.findall(r"\d+", mistake.reason.text.replace(",", "")))
        line = mistake.line[: sum(swaps) or 1]
        waves = visible_waves(game.after(mistake.after), line)
        assert sum(10 * wave * tiles for wave, tiles in enumerate(waves, 1)) == points
        assert set(mistake.reason.cells) == {cell for move in line for cell in move}
