"""Solves every puzzle in the bank with the naive rules, and checks the files' order and limits."""

from collections import Counter
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest

from pygrid.analysis.exact import can_clear
from pygrid.deal.bank import read_entry
from pygrid.formats.run_link import BANK_GAMES
from pygrid.play import Game
from pygrid.tiles import COLORS, SHAPES
from tests import reference

FOLDER = Path(__file__).parents[2] / "bank"
SIZE = 2000
CHUNKS = 4

# Links to runs refer to puzzles by their places in a file, so a released file must never change.
# To offer other puzzles, add a new file.
DIGESTS = {
    "samegame": "3e5488e8554b880d9433eb3aa32a94c91c7f9a892dde47c49d526070585f8d69",
    "blockparty": "9069f7785fb2e25d046753d36f20e8ae0c8c49d3a8b2a35c3eb48734a88d769f",
}


@cache
def lines_of(game):
    return (FOLDER / f"{game}.txt").read_text(encoding="ascii").splitlines()


def grid_of(line):
    _, colors, *rest = line.split()
    return reference.grid_of(colors.split("/"), rest[0].split("/") if rest else None)


def rarest_color(grid):
    """Return the number of tiles of the colour that has the fewest."""
    return min(Counter(tile[0] for tile in grid.values()).values())


def after_group(grid, group):
    return reference.close_columns(reference.remove(grid, group))


def fewest_groups(grid, known):
    """Return the fewest moves that clear a SameGame grid, or None. `known` caches the answers."""
    if not grid:
        return 0
    if rarest_color(grid) < 2:
        return None
    key = frozenset(grid.items())
    if key not in known:
        rest = [fewest_groups(after_group(grid, group), known) for group in reference.samegame_groups(grid)]
        known[key] = min((moves + 1 for moves in rest if moves is not None), default=None)
    return known[key]


def after_swap(grid, swap):
    a, b = swap
    return reference.cascade({**grid, a: grid[b], b: grid[a]})[0]


def clears_in_one_swap(grid):
    """Return whether a swap clears a Block Party grid that has tiles.

    To save time, this skips the swaps that can't pop anything. A tile can complete a chain only in a cell
    that touches groups with at least three tiles of its colour in all.
    """
    if rarest_color(grid) < 4:
        return False
    touching = Counter()
    for group in reference.groups(grid):
        color = grid[min(group)][0]
        for cell in {near for r, c in group for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}:
            touching[cell, color] += len(group)
    return any(
        not after_swap(grid, (a, b))
        for a, b in reference.swaps(grid)
        if touching[a, grid[b][0]] >= 3 or touching[b, grid[a][0]] >= 3
    )


def check_verdicts(game, line, verdicts):
    """Check `can_clear` after every first move, and that the winning moves are as few as promised."""
    puzzle, difficulty = read_entry(game, line)
    played = Game(puzzle)
    assert set(puzzle.rules.moves(played.position)) == set(verdicts), line
    for move, wins in verdicts.items():
        assert can_clear(Game(puzzle, [move])) == wins, (line, move)
    winning = sum(verdicts.values())
    assert winning >= 1, line
    assert difficulty < 500 or winning < len(verdicts), line
    assert difficulty < 700 or winning == 1, line


@pytest.mark.parametrize("chunk", range(CHUNKS))
def test_the_naive_rules_agree_on_every_first_move_of_samegame(chunk):
    for line in lines_of("samegame")[chunk::CHUNKS]:
        grid, known = grid_of(line), {}
        verdicts = {
            min(group, key=lambda cell: cell[::-1]): fewest_groups(after_group(grid, group), known)
            is not None
            for group in reference.samegame_groups(grid)
        }
        check_verdicts("samegame", line, verdicts)
        assert 2 <= fewest_groups(grid, known) <= (4 if int(line.split()[0]) < 800 else 8), line


@pytest.mark.parametrize("chunk", range(CHUNKS))
def test_the_naive_rules_agree_on_every_first_swap_of_block_party(chunk):
    for line in lines_of("blockparty")[chunk::CHUNKS]:
        grid, swaps = grid_of(line), int(line.split()[-1])
        assert reference.cascade(grid)[1] == [], line
        outcomes = {swap: after_swap(grid, swap) for swap in reference.swaps(grid)}
        if swaps == 1:
            verdicts = {swap: not after for swap, after in outcomes.items()}
        else:
            assert swaps == 2, line
            assert all(outcomes.values()), f"one swap is enough for {line}"
            verdicts = {swap: clears_in_one_swap(after) for swap, after in outcomes.items()}
        check_verdicts("blockparty", line, verdicts)


@pytest.mark.parametrize("game", BANK_GAMES)
def test_the_puzzles_are_in_order_and_evenly_spread(game):
    difficulties = [int(line.split()[0]) for line in lines_of(game)]
    assert difficulties == sorted(difficulties)
    assert [difficulty // 100 for difficulty in difficulties] == [4 + place // 100 for place in range(SIZE)]


@pytest.mark.parametrize("game", BANK_GAMES)
def test_the_boards_are_small_heaps_of_standard_tiles(game):
    for line in lines_of(game):
        board = read_entry(game, line).puzzle.board
        heights = [len(column) for column in board.columns]
        assert max(board.width, board.height) <= 7, line
        assert min(heights) > 0, line
        assert max(heights) == board.height, line
        assert len(grid_of(line)) == board.remaining, f"a tile floats in {line}"
        assert set(board.colors) <= set(COLORS), line
        assert set(board.shapes) <= set(SHAPES), line


def test_block_party_starts_with_one_shape_and_one_swap():
    puzzles = [read_entry("blockparty", line).puzzle for line in lines_of("blockparty")[:800]]
    assert {len(puzzle.board.shapes) for puzzle in puzzles[:100]} == {1}
    assert {puzzle.rules.swaps for puzzle in puzzles} == {1}


@pytest.mark.parametrize("game", BANK_GAMES)
def test_no_puzzle_is_a_recolouring_of_another(game):
    def pattern(rows):
        return tuple(rows.index(symbol) if symbol.isalpha() else symbol for symbol in rows)

    assert len({pattern(line.split()[1]) for line in lines_of(game)}) == SIZE


@pytest.mark.parametrize("game", BANK_GAMES)
def test_the_released_files_never_change(game):
    assert sha256((FOLDER / f"{game}.txt").read_bytes()).hexdigest() == DIGESTS[game]
