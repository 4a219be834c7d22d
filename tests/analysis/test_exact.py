"""Compares the exact searches with a search of every game under the naive rules."""

import pytest

from pygrid.analysis.exact import can_clear, is_small, winning_move
from pygrid.board import Board
from pygrid.deal.blockparty_builder import Recipe, build
from pygrid.games import rules_for
from pygrid.games.blockparty import BlockParty
from pygrid.games.record import Puzzle
from pygrid.play import Game, finish
from pygrid.rng import Stream
from tests import reference


def game_of(name, colors, shapes=None, swaps=None, variants=()):
    board = Board.from_rows(colors.split(), shapes and shapes.split())
    return Game(Puzzle(rules_for(name, swaps=swaps).varied(variants), board))


def grid_of(board):
    return {
        (row, column): tile.color + tile.shape
        for column, stack in enumerate(board.columns, 1)
        for row, tile in enumerate(stack, 1)
    }


def groups_clear(grid):
    following = (reference.remove(grid, group) for group in reference.samegame_groups(grid))
    return not grid or any(groups_clear(reference.close_columns(after)) for after in following)


def swaps_clear(grid, swaps):
    following = (reference.blockparty_replay(grid, [swap])[0] for swap in reference.swaps(grid))
    return not grid or (swaps > 0 and any(swaps_clear(after, swaps - 1) for after in following))


def check_a_random_game(stream, game, naive):
    """Check every position of a game that mixes winning and random moves. Return the verdicts."""
    verdicts = []
    while True:
        verdicts.append(naive(game))
        assert can_clear(game) == verdicts[-1]
        move = winning_move(game)
        assert (move is not None) == (verdicts[-1] and not game.is_cleared())
        if move:
            assert naive(Game(game.puzzle, [*game.moves, move]))
        if not (legal := list(game.rules.moves(game.position))):
            return verdicts
        game.play_all([move if move and stream.below(2) else stream.choice(legal)])


def test_samegame_agrees_with_the_naive_rules():
    stream, verdicts = Stream("exact", "samegame"), []
    for _ in range(150):
        # Some columns are empty, as they may be on an imported board.
        columns = ["".join(stream.choice("AB7") for _ in range(stream.below(5))) for _ in range(5)]
        rows = ["".join(row) for row in zip(*(column.rjust(5, ".") for column in columns), strict=True)]
        if any(columns):
            game = game_of("samegame", " ".join(rows))
            verdicts += check_a_random_game(stream, game, lambda game: groups_clear(grid_of(game.board)))
    assert min(verdicts.count(True), verdicts.count(False)) > 50


@pytest.mark.parametrize(
    ("recipe", "boards"),
    [
        (Recipe(5, 4, colors=3, shapes=1, swaps=1, chains=3), 30),
        (Recipe(5, 4, colors=3, shapes=3, swaps=2, chains=3), 15),
        (Recipe(5, 4, colors=3, shapes=3, swaps=2, chains=3, setups=1), 15),
        (Recipe(5, 3, colors=3, shapes=5, swaps=3, chains=3, setups=1), 8),
    ],
)
def test_block_party_agrees_with_the_naive_rules(recipe, boards):
    def naive(game):
        return swaps_clear(grid_of(game.board), game.swaps_left)

    stream, rules, verdicts = Stream("exact", *recipe), BlockParty(recipe.swaps), []
    for _ in range(boards):
        if built := finish(build(stream, rules, recipe)):
            verdicts += check_a_random_game(stream, Game(Puzzle(rules, built.board)), naive)
    assert set(verdicts) == {True, False}


def test_the_swaps_that_are_left_count():
    assert can_clear(game_of("blockparty", "RRRGRGGG", "OOOOOOOO", swaps=1))
    assert not can_clear(game_of("blockparty", "RRRGRGGG", "OOOOOOOO", swaps=0))
    assert not can_clear(game_of("blockparty", "RGRGRGRG", "OOOOOOOO", swaps=1))
    assert can_clear(game_of("blockparty", "RGRGRGRG", "OOOOOOOO", swaps=2))


def test_a_samegame_board_is_small_if_it_has_few_games():
    assert is_small(game_of("samegame", "RRGB GGBB"))
    assert is_small(game_of("samegame", "RRGRGRGG " + "GBRBRBRB BRBRBRBR " * 2))
    assert not is_small(game_of("samegame", "RRGGBBYYPPOOCCMMWWRRGGBBYYPPOOCC"))
    assert not is_small(game_of("samegame", "RGRGRGRG GRGRGRGR " * 5))


def test_a_block_party_board_is_small_if_it_has_few_swaps():
    colors, shapes = "RGBRG GBRGB RGBRG", "OOOOO OOOOO OOOOO"
    small = [is_small(game_of("blockparty", colors, shapes, swaps)) for swaps in (0, 1, 2, 3, 50, None)]
    assert small == [True, True, True, False, False, False]


def test_other_rules_are_never_small():
    assert not is_small(game_of("samegame", "RRGG", variants=["shifter"]))
    assert not is_small(game_of("blockparty", "RRRGRGGG", "OOOOOOOO", swaps=1, variants=["must-chain"]))
    assert not is_small(game_of("party", "RRRGRGGG", "OOOOOOOO", swaps=1))
