"""Checks on puzzles. Most use the simple rules in tests/reference.py, which share no code with pygrid."""

from math import log2

from pygrid.play import Game
from tests import reference


def grid_of(board):
    return reference.grid_of(board.rows(), board.rows("shape"))


def assert_clears(deal):
    """Assert that a deal's solution clears its board, under both pygrid's rules and the reference."""
    rules, board = deal.puzzle.rules, deal.puzzle.board
    assert Game(deal.puzzle, deal.solution).is_cleared()
    if rules.has_shapes:
        assert not reference.cascade(grid_of(board), rules.chain)[1]
        assert not reference.blockparty_replay(grid_of(board), deal.solution, rules.chain)[0]
    else:
        assert not reference.samegame_replay(reference.grid_of(board.rows()), deal.solution)[0]


def endings(game):
    """Yield every finished game that can follow from this one."""
    if game.is_over():
        yield game
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        yield from endings(after)


def outcomes(grid, must_chain):
    """Return the grid after each swap. With `must_chain`, leave out swaps that remove nothing."""
    afters = (reference.blockparty_replay(grid, [swap])[0] for swap in reference.swaps(grid))
    return [after for after in afters if len(after) < len(grid) or not must_chain]


def greed_clears(grid, swaps, must_chain=False):
    """Return whether always removing the most tiles clears the grid, for some way of breaking ties."""
    colors = [tile[0] for tile in grid.values()]
    if not grid or not swaps or min(map(colors.count, colors)) < 4:
        return not grid
    afters = outcomes(grid, must_chain)
    fewest = min(map(len, afters), default=0)
    return any(greed_clears(after, swaps - 1, must_chain) for after in afters if len(after) == fewest)


def guesser_bits(grid, swaps):
    """Return the difficulty in bits, by trying every sequence of swaps that make chains."""

    def chance(grid, swaps):
        if not grid or not swaps:
            return not grid
        afters = outcomes(grid, must_chain=True)
        return sum(chance(after, swaps - 1) / len(afters) for after in afters)

    return -log2(chance(grid, swaps))
