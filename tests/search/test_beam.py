"""Tests of the general beam search against brute force. The conformance test runs it under every rule."""

from dataclasses import dataclass

from hypothesis import given, settings
from hypothesis import strategies as st

from pygrid.deal.general import random_board
from pygrid.games.blockparty import BlockParty
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search import beam, blockparty, samegame, search
from pygrid.search.results import Budget
from tests.analysis.games import endings
from tests.strategies import any_samegame_rules, boards


@settings(max_examples=40)
@given(boards(side=4, colors="RGB"), any_samegame_rules, st.sampled_from(["score", "clear"]))
def test_small_boards_are_solved_exactly_and_nothing_is_claimed_too_soon(board, rules, goal):
    game = Game(Puzzle(rules, board))
    best, clearable = max(endings(game))[0], any(cleared for _, cleared in endings(game))
    for work in 0, 300, 3000, None:
        *_, result = beam.search(rules, game.position, Budget(work=work), goal=goal)
        assert Game(game.puzzle, result.moves).is_over()
        assert result.clearable in (None, clearable)
        assert not result.optimal or result.score == best
        assert not result.settled or (result.optimal if goal == "score" else result.cleared)
    assert (result.clearable, result.settled) == (clearable, clearable or goal == "score")


def test_work_pays_and_variants_differ():
    rules = SameGame("bubble", shifter=True)
    position = rules.start(random_board(Stream("beam"), 8, 12, 4)).position
    [*_, quick], [*_, first], [*_, second] = (
        search(rules, position, Budget(work=work), variant=variant)
        for work, variant in ((0, 0), (40_000, 0), (40_000, 1))
    )
    assert min(first.score, second.score) > quick.score
    assert first.moves != second.moves


def test_a_fast_solver_declines_rules_that_it_does_not_know():
    for solver, game in (samegame, SameGame), (blockparty, BlockParty):

        @dataclass(frozen=True)
        class Later(game):
            upside_down: bool = True

        assert solver.supports(game())
        assert not solver.supports(Later())
