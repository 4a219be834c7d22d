"""Tests of the Block Party solvers against the naive reference and brute force."""

from collections import deque
from dataclasses import replace
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pygrid.board import Board
from pygrid.deal import dealing, finish
from pygrid.deal.blockparty_builder import Recipe, build
from pygrid.deal.general import random_board, random_board_for
from pygrid.games.blockparty import BlockParty
from pygrid.games.record import Puzzle
from pygrid.games.refill import Refill
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search import search
from pygrid.search.blockparty.bounds import fewest_to_move
from pygrid.search.blockparty.planes import Planes
from pygrid.search.results import Budget
from tests import reference
from tests.deal.checks import grid_of
from tests.parties import any_party, with_other_futures
from tests.strategies import blockparty_puzzles, blockparty_rules, boards, games, party_puzzles

LARGE_BUDGET = Budget(work=20_000_000)


def final_result(game, budget, **options):
    return deque(search(game.rules, game.position, budget, **options), maxlen=1)[0]


def check_by_replay(game, result):
    game = game.copy()
    game.play_all(result.moves)
    assert (game.score, game.is_cleared()) == (result.score, result.cleared)
    return game


def game_of(rows, shapes=None, **rules):
    return Game(Puzzle(BlockParty(**rules), Board.from_rows(rows.split(), shapes and shapes.split())))


def brute_force(game):
    """Return the fewest swaps that clear the board (None if no line does), and the best score."""
    rules = game.rules
    layer = {frozenset(grid_of(game.board).items()): 0}
    seen, fewest = dict(layer), None if game.board.remaining else 0
    for made in range(1, (99 if rules.swaps is None else rules.swaps) + 1):
        reached = {}
        for tiles, score in layer.items():
            for swap in reference.swaps(dict(tiles), rules.chain, rules.neighbors_only, rules.must_chain):
                grid, points = reference.blockparty_replay(dict(tiles), [swap], rules.chain)
                if seen.get(key := frozenset(grid.items()), -1) < score + points:
                    seen[key] = reached[key] = score + points
        if fewest is None and frozenset() in reached:
            fewest = made
        layer = reached
    return fewest, max(seen.values())


@st.composite
def small_games(draw):
    """Draw a random board, which can seldom be cleared, or a built board, which often can."""
    rules, stream = draw(blockparty_rules()), Stream(draw(st.integers(0, 2**32)))
    board = draw(boards(side=3, colors="RGB", shapes="OS"))
    if draw(st.integers(0, 3)):
        recipe = Recipe(5, 4, 2, 2, swaps=2, chains=3 if rules.chain < 5 else 2, setups=1)
        drafts = (finish(build(stream, replace(rules, neighbors_only=False), recipe)) for _ in range(999))
        board = next(filter(None, drafts)).board
        rules = replace(rules, swaps=draw(st.integers(1, 2)))
    return Game(Puzzle(rules, board))


@given(blockparty_puzzles)
def test_planes_agree_with_the_reference(puzzle):
    rules, planes = puzzle.rules, Planes.for_board(puzzle.rules, puzzle.board)
    assert grid_of(planes.unpack(planes.pack(puzzle.board))) == grid_of(puzzle.board)
    tiles, _, _ = planes.settle(planes.pack(puzzle.board))
    grid, _ = reference.cascade(grid_of(puzzle.board), rules.chain)
    assert grid_of(planes.unpack(tiles)) == grid

    options = grid, rules.chain, rules.neighbors_only
    candidates = [planes.move(swap) for swap in planes.candidate_swaps(tiles)]
    assert len(candidates) == len(set(candidates))
    assert (
        set(reference.swaps(*options, must_chain=True)) <= set(candidates) <= set(reference.swaps(*options))
    )
    if not rules.must_chain:
        assert sorted(map(planes.move, planes.swaps(tiles))) == reference.swaps(*options)
    for swap in list(planes.candidate_swaps(tiles))[:12]:
        after, points, _ = planes.settle(tiles ^ swap)
        expected = reference.blockparty_replay(grid, [planes.move(swap)], rules.chain)
        assert (grid_of(planes.unpack(after)), points) == expected


@pytest.mark.parametrize("chain", [3, 4, 5])
def test_the_bound_on_stranded_tiles_never_overstates(chain):
    def has_no_stranded_run(counts):
        runs = "".join(map(str, counts)).split("0")
        return all(sum(map(int, run)) >= chain for run in runs if run)

    layouts = [counts for counts in product(range(7), repeat=6) if chain <= sum(counts) <= 6]
    unstranded = list(filter(has_no_stranded_run, layouts))
    exact = 0
    for counts in layouts[::3]:
        goals = (goal for goal in unstranded if sum(goal) == sum(counts))
        fewest = min(sum(max(a - b, 0) for a, b in zip(counts, goal, strict=True)) for goal in goals)
        assert fewest_to_move(counts, chain) <= fewest
        exact += fewest_to_move(counts, chain) == fewest
    assert exact > 0.8 * len(layouts[::3])


def assert_solved_exactly(game):
    fewest, best = brute_force(game)
    for goal in "clear", "score":
        for early in search(game.rules, game.position, Budget(work=3000), goal=goal):
            assert early.clearable in (None, fewest is not None)
        result = final_result(game, LARGE_BUDGET, goal=goal)
        check_by_replay(game, result)
        assert result.settled
        assert result.score == best if result.optimal else goal == "clear" and result.cleared
        assert result.clearable is (fewest is not None)
        if goal == "clear" and fewest is not None:
            assert (result.cleared, len(result.moves)) == (True, fewest)
        else:
            assert result.score == best
    return fewest


@pytest.mark.parametrize("goal", ["score", "clear"])
@pytest.mark.parametrize("work", [0, 20_000, 200_000])
def test_a_line_does_not_stop_while_a_swap_would_score(goal, work):
    game = Game(Puzzle(BlockParty(), random_board_for(BlockParty(), Stream("unfinished"), 12, 12, 6)))
    end = check_by_replay(game, final_result(game, Budget(work=work), goal=goal))
    assert end.moves
    assert not any(
        end.rules.play(end.position, swap).position.score > end.score for swap in end.legal_moves()
    )


@settings(max_examples=40)
@given(small_games())
def test_small_puzzles_are_solved_exactly(game):
    assert_solved_exactly(game)


@pytest.mark.parametrize("variants", [[], ["chain3"], ["chain5"], ["neighbors"], ["must-chain"]])
def test_puzzles_of_several_swaps_are_solved_exactly(variants):
    stream, lengths = Stream("several"), set()
    rules = BlockParty(swaps=3).varied(variants)
    recipe = Recipe(6, 4, colors=3, shapes=4, swaps=3, chains=3, setups=1)
    while not {2, 3} <= lengths:
        if draft := finish(build(stream, replace(rules, must_chain=False), recipe)):
            lengths.add(fewest := assert_solved_exactly(Game(Puzzle(rules, draft.board))))
            # A board of three chains never needs three chain-making swaps.
            if rules.must_chain and fewest == 2:
                break


@given(games(blockparty_puzzles | party_puzzles), st.sampled_from(["clear", "score"]), st.integers(0, 3))
def test_every_result_replays_and_keeps_to_its_budget(game, goal, variant):
    results = list(search(game.rules, game.position, Budget(work=8000), goal=goal, variant=variant))
    for result in results:
        check_by_replay(game, result)
        assert result.work <= 8000
    assert results[-1] == final_result(game, Budget(work=8000), goal=goal, variant=variant)


@pytest.mark.parametrize(
    "game",
    [
        game_of("RGRGRG GRGRGR RGRGRB"),  # a lone blue
        game_of("G.GRG R.RGR G.GRG"),  # three tiles on an island
        game_of("RGBYRGBY GBYRGBYR", swaps=1),  # four colours are scattered
    ],
)
def test_hopeless_boards_are_known_at_once(game):
    assert next(search(game.rules, game.position, Budget(work=0), goal="clear")).clearable is False


def test_a_puzzle_too_large_to_prove_is_never_called_hopeless():
    deal = finish(dealing(BlockParty(swaps=6), "large"))
    result = final_result(Game(deal.puzzle), Budget(work=1500), goal="clear")
    assert (result.clearable, result.optimal) == (None, False)


@pytest.mark.parametrize("goal", ["clear", "score"])
def test_unlimited_swaps_clear_a_random_board(goal):
    game = Game(Puzzle(BlockParty(), random_board(Stream(1), 7, 9, colors=5, shapes=2)))
    results = search(game.rules, game.position, Budget(work=2_000_000), goal=goal)
    assert check_by_replay(game, next(result for result in results if result.cleared)).is_cleared()


def test_the_largest_board_is_searched_in_small_slices():
    puzzle = any_party("huge", size=(32, 32), colors=9).puzzle
    game = Game(Puzzle(BlockParty(), puzzle.board))
    results = list(search(game.rules, game.position, Budget(work=100_000)))
    assert len(results) > 25
    assert check_by_replay(game, results[-1]).score > 0


@pytest.fixture
def waves(monkeypatch):
    """Record each wave that the rules refill, and make the search's clock advance one second per wave."""
    played, fill = [], Refill.fill
    monkeypatch.setattr(Refill, "fill", lambda *given: played.append(1) or fill(*given))
    for module in "pacing", "blockparty.party":
        monkeypatch.setattr(f"pygrid.search.{module}.perf_counter", lambda: len(played))
    return played


def endless_party():
    """Return a Party game in which each move cascades until no more tiles enter."""
    return any_party("long", size=(16, 16), colors=2, swaps=3, rules="chain3")


def test_party_pauses_between_the_waves_of_a_move(waves):
    game = endless_party()
    seen = [len(waves) for _ in search(game.rules, game.position, Budget(work=30_000))]
    assert seen[-1] > 50
    assert max(after - before for before, after in pairwise([0, *seen])) == 1


def test_party_leaves_the_time_to_check_its_line(waves):
    game = endless_party()
    assert check_by_replay(game, final_result(game, Budget(seconds=200))).moves
    assert len(waves) <= 200


def test_a_budget_of_no_time_still_gives_a_result():
    game = Game(finish(dealing(BlockParty(swaps=6), "large")).puzzle)
    first, *later = search(game.rules, game.position, Budget(seconds=0))
    assert first.moves
    assert all(result.work == first.work for result in later)  # These only finish the line.


@pytest.mark.parametrize("work", [40_000, 300_000])
def test_party_does_not_peek(work):
    results = []
    for game in with_other_futures(any_party("blind")):
        results.append(final_result(game, Budget(work=work)))
        assert check_by_replay(game, results[-1]).is_over()
    assert len({result.moves[0] for result in results}) == 1
    assert len({result.score for result in results}) > 1
