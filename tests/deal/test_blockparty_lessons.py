"""The advice in Block Party's chapters and levels is true of their boards."""

from itertools import groupby

import pytest

from pygrid.analysis import Analysis
from pygrid.deal.levels import chapters, lesson_in, level, level_count
from pygrid.games.events import Removed
from pygrid.play import Game, finish
from tests.deal.checks import greed_clears, grid_of

CHAPTERS = {chapter.title: chapter for chapter in chapters("blockparty")}


def after(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def successors(game):
    return [after(game, move) for move in game.legal_moves()]


def clearing_games(game, swaps):
    """Return every game that clears the board in exactly `swaps` more swaps."""
    if not swaps:
        return [game] if game.is_cleared() else []
    return [end for child in successors(game) for end in clearing_games(child, swaps - 1)]


def waves(game):
    return [event.groups for event in game.events if isinstance(event, Removed)]


def waves_of_each_swap(game):
    return [waves(game.after(played + 1)) for played in range(len(game.moves))]


def has_four_of_each(start, _best):
    return set(start.board.color_counts().values()) == {4}


def needs_a_second_wave(start, best):
    solutions = clearing_games(start, len(best.moves))
    return solutions and all(max(map(len, waves_of_each_swap(solution))) > 1 for solution in solutions)


def has_a_chain_that_leaves_too_few(start, _best):
    return any(count < 4 for child in successors(start) for count in child.board.color_counts().values())


def rewards_a_smaller_start(start, best):
    is_smaller = best.after(1).board.remaining > min(child.board.remaining for child in successors(start))
    return is_smaller and not greed_clears(grid_of(start.board), start.rules.swaps)


def has_strays(start, _best):
    """Return whether some run of adjacent columns has tiles of a colour, but too few for a chain."""
    columns = [[tile.color for tile in column] for column in start.board.columns]
    return any(
        0 < sum(run) < 4
        for color in start.board.colors
        for _, run in groupby((column.count(color) for column in columns), bool)
    )


def takes_eight_chains_in_four(_start, best):
    return len(best.moves) == 4 and sum(len(wave) for swap in waves_of_each_swap(best) for wave in swap) >= 8


def has_five_colours(start, _best):
    return len(start.board.colors) >= 5


CLAIMS = {
    "Four of a colour": has_four_of_each,
    "What falls next": needs_a_second_wave,
    "Count first": has_a_chain_that_leaves_too_few,
    "Not the biggest": rewards_a_smaller_start,
    "Far from the rest": has_strays,
    "Two for one": takes_eight_chains_in_four,
    "All together": has_five_colours,
}


@pytest.mark.parametrize("title", CHAPTERS)
def test_a_chapters_idea_holds_on_each_of_its_levels_and_not_on_all(title):
    def holds(number):
        puzzle, solution, *_ = level("blockparty", number)
        return CLAIMS[title](Game(puzzle), Game(puzzle, solution))

    assert [number for number in CHAPTERS[title].numbers if not holds(number)] == []
    assert not all(map(holds, (1, 9, 13)))


def test_the_chapters_hold_every_level_in_order():
    numbers = [number for chapter in CHAPTERS.values() for number in chapter.numbers]
    assert numbers == list(range(1, level_count("blockparty") + 1))
    assert (chapters("party"), level_count("party")) == ((), 0)


class FirstSwap:
    """What a player can see of a swap before making it."""

    def __init__(self, start, move):
        self.game, self.cells = after(start, move), set(move)
        tiles = dict(start.board.tiles())
        self.swapped = tiles | {move.first: tiles[move.second], move.second: tiles[move.first]}
        self.chains = next(iter(waves(self.game)), ())
        self.joins = "".join(sorted(self.swapped[chain[0]].color for chain in self.chains))
        self.takes = {cell for chain in self.chains for cell in chain}

    def in_bottom_row(self, color):
        return sum(cell.row == 1 and tile.color == color for cell, tile in self.swapped.items())


# For each level, whether a swap follows its lesson. Cells are (row, column), from the bottom left.
FOLLOWS_LESSON = {
    1: lambda swap: swap.cells == {(3, 1), (1, 3)},
    2: lambda swap: (3, 3) in swap.cells and "R" in swap.joins,
    3: lambda swap: "R" in swap.joins,
    4: lambda swap: swap.joins == "G",
    5: lambda swap: swap.joins == "R",
    6: lambda swap: swap.in_bottom_row("R") == 3,
    7: lambda swap: swap.joins == "BR",
    8: lambda swap: swap.joins == "G" and (2, 1) in swap.takes,
    9: lambda swap: swap.joins == "G" and (2, 2) not in swap.cells,
    10: lambda swap: swap.joins == "BG",
    11: lambda swap: swap.joins == "G" and len(swap.takes) == 4 and "R" not in swap.game.board.colors,
    12: lambda swap: (2, 2) in swap.cells and swap.joins == "BR",
}


@pytest.mark.parametrize("number", FOLLOWS_LESSON)
def test_any_swap_that_follows_a_lesson_can_earn_three_stars(number):
    puzzle, solution, *_ = level("blockparty", number)
    swaps = [FirstSwap(Game(puzzle), move) for move in Game(puzzle).legal_moves()]
    advised = list(filter(FOLLOWS_LESSON[number], swaps))
    assert 1 <= len(advised) <= 3
    assert all(clearing_games(swap.game, len(solution) - 1) for swap in advised)
    assert not all(clearing_games(swap.game, len(solution) - 1) for swap in swaps)


@pytest.mark.parametrize("number", FOLLOWS_LESSON)
def test_a_hint_follows_the_lesson(number):
    start = Game(level("blockparty", number).puzzle)
    hint = finish(Analysis(start.puzzle).hint(start))
    assert FOLLOWS_LESSON[number](FirstSwap(start, hint.line[0]))


def test_what_the_lessons_say_about_red_tiles_is_true():
    def reds(number):
        """Return the sizes of the red groups, and whether the solution's first wave removes red tiles."""
        puzzle, solution, *_ = level("blockparty", number)
        groups = puzzle.board.groups(1).values()
        sizes = [len(group) for group in groups if dict(puzzle.board.tiles())[min(group)].color == "R"]
        return sorted(sizes), "R" in FirstSwap(Game(puzzle), solution[0]).joins

    assert [reds(number)[0] for number in (2, 5, 12)] == [[1, 3], [1, 3], [1, 1, 2]]
    assert sum(reds(8)[0]) == 5
    assert reds(10) == ([1, 3], False)


def test_the_first_two_chapters_have_a_lesson_for_each_first_swap_and_then_their_idea():
    first, second, third, *_ = CHAPTERS.values()
    taught = [number for number in range(1, 73) if level("blockparty", number).lesson]
    assert taught == list(FOLLOWS_LESSON) == [*first.numbers, *second.numbers]
    puzzle, solution, lesson, *_ = level("blockparty", 8)
    assert [lesson_in(Game(puzzle, solution[:played])) for played in (0, 1)] == [lesson, second.idea]
    assert lesson_in(Game(level("blockparty", 13).puzzle)) == third.idea
