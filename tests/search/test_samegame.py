"""Tests of the SameGame solver against the naive rules and brute force."""

import gc
from functools import cache
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pygrid.board import Board, Tile
from pygrid.games.samegame import SCORINGS, SameGame
from pygrid.rng import Stream
from pygrid.search.results import Budget
from pygrid.search.samegame import search
from pygrid.tiles import COLORS
from tests import reference
from tests.strategies import boards, samegame_rules

goals = st.sampled_from(["score", "clear"])


def random_board(width, height, colors, seed=0):
    stream, tiles = Stream("test", seed), [Tile(color) for color in COLORS][:colors]
    return Board(tuple(tuple(stream.choice(tiles) for _ in range(height)) for _ in range(width)), height)


def results(board, scoring="standard", budget=Budget(), **options):  # noqa: B008
    rules = SameGame(scoring)
    return search(rules, rules.start(board).position, budget, **options)


def solve(*arguments, **options):
    *_, last = results(*arguments, **options)
    return last


def check_by_replay(board, result, scoring="standard"):
    grid, score = reference.samegame_replay(reference.grid_of(board.rows()), result.moves, scoring)
    assert not reference.samegame_groups(grid)
    assert (result.score, result.cleared) == (score, not grid)


def brute_force(board, scoring):
    """Return the best score, and whether any line clears the board."""

    @cache
    def best(tiles):
        grid, outcomes = dict(tiles), []
        for group in reference.samegame_groups(grid):
            score, clears = best(frozenset(reference.close_columns(reference.remove(grid, group)).items()))
            outcomes.append((score + reference.samegame_points(len(group), scoring), clears))
        if not outcomes:
            return reference.samegame_closing(grid, scoring), not grid
        return max(score for score, _ in outcomes), any(clears for _, clears in outcomes)

    return best(frozenset(reference.grid_of(board.rows()).items()))


@given(boards(side=9, colors="RGBYPOCMW"), samegame_rules, goals, st.integers(0, 30_000), st.integers(0, 5))
def test_every_result_is_a_whole_game_that_replays(board, rules, goal, work, variant):
    seen = list(results(board, rules.scoring, Budget(work=work), goal=goal, variant=variant))
    for result in {result.moves: result for result in seen}.values():
        check_by_replay(board, result, rules.scoring)
    assert seen[-1].work <= work
    if goal == "score":
        assert [result.score for result in seen] == sorted(result.score for result in seen)


@given(boards(side=5), samegame_rules, st.integers(0, 3))
def test_small_boards_are_solved_exactly(board, rules, variant):
    result = solve(board, rules.scoring, variant=variant)
    check_by_replay(board, result, rules.scoring)
    assert result.optimal
    assert (result.score, result.clearable) == brute_force(board, rules.scoring)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_claimed_before_it_is_proved(scoring, seed):
    board = random_board(6, 5, 3 + seed % 2, seed)
    score, clearable = brute_force(board, scoring)
    for goal in "score", "clear":
        for result in results(board, scoring, goal=goal):
            assert result.clearable in (None, clearable)
            assert not result.optimal or result.score == score
            assert not result.settled or (result.optimal if goal == "score" else result.cleared)
        assert result.clearable is clearable


@given(boards(side=5), samegame_rules)
def test_aiming_to_clear_clears_whatever_can_be_cleared(board, rules):
    result = solve(board, rules.scoring, goal="clear")
    assert result.cleared == result.clearable == brute_force(board, rules.scoring)[1]


@pytest.mark.parametrize("rows", [["YGRYY", "RYGRG", "RYYRY"], ["RYRRBR", "GGGBYR", "RGRYYB"]])
def test_a_move_that_stands_twice_on_a_board_is_tried_in_both_places(rows):
    board = Board.from_rows(rows)
    result = solve(board)
    assert (result.score, result.clearable) == brute_force(board, "standard")


def test_a_gap_between_columns_closes_only_with_the_first_move():
    assert solve(Board.from_rows(["R.R"])).clearable is False
    assert solve(Board.from_rows(["R.RGG"])).moves[0].column >= 4
    assert solve(Board.from_rows(["R.RGG"])).cleared


def test_the_score_so_far_is_carried_to_the_end():
    rules = SameGame("literature")
    position = rules.start(random_board(6, 6, 4)).position
    while True:
        *_, result = search(rules, position, Budget(work=20_000))
        end = position
        for move in result.moves:
            end = rules.play(end, move).position
        assert result.score == end.score
        if not result.moves:
            break
        position = rules.play(position, next(rules.moves(position))).position
    assert result.optimal


@pytest.mark.parametrize(
    ("colors", "goal", "answer"),
    [
        (3, "score", (2386, 14, 199_981)),
        (4, "score", (1638, 23, 199_910)),
        (5, "score", (1212, 26, 199_987)),
        (5, "clear", (1088, 34, 185_598)),
    ],
)
def test_a_work_budget_gives_one_answer_everywhere(colors, goal, answer):
    """There is a case for each network. The figures change only if the search or its weights change."""
    result = solve(random_board(8, 12, colors), budget=Budget(work=200_000), goal=goal)
    assert (result.score, len(result.moves), result.work) == answer


@pytest.mark.parametrize("collecting", [True, False])
def test_the_collector_is_left_alone(collecting):
    def state():
        return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()

    (gc.enable if collecting else gc.disable)()
    try:
        before = state()
        seen = {state() for _ in results(random_board(9, 9, 4), budget=Budget(work=30_000))}
        assert seen | {state()} == {before}
    finally:
        gc.enable()


def test_on_a_large_board_a_longer_search_goes_through_all_that_a_shorter_one_does():
    board = random_board(21, 20, 3)
    *short, _ = results(board, budget=Budget(work=250_000))
    assert list(islice(results(board, budget=Budget(work=10**7)), len(short))) == short


def test_variants_find_different_lines():
    board = random_board(12, 12, 5)
    assert len({solve(board, budget=Budget(work=250_000), variant=variant).moves for variant in (0, 1)}) == 2


@pytest.mark.parametrize("colors", [1, 2, 9])
def test_the_first_result_on_the_largest_board_is_a_whole_game(colors):
    board, rules = random_board(32, 32, colors), SameGame()
    first, position = next(results(board)), rules.start(board).position
    for move in first.moves:
        position = rules.play(position, move).position
    assert position.score == first.score
    assert not any(rules.moves(position))


def test_a_short_search_clears_a_pocket_board_and_stops_there():
    result = solve(random_board(8, 12, 4), budget=Budget(work=1_000_000), goal="clear")
    assert result.cleared
    assert result.work < 300_000


def test_a_search_that_is_dropped_halfway_has_something_to_show():
    board = random_board(15, 15, 5)
    seen = results(board, budget=Budget(work=400_000))
    quick, halfway = next(seen), next(result for result in seen if result.work > 200_000)
    seen.close()
    check_by_replay(board, halfway)
    assert halfway.score > 1.5 * quick.score


def test_a_search_that_has_no_room_to_widen_goes_on_and_proves_nothing(monkeypatch):
    monkeypatch.setattr("pygrid.search.samegame._BROWSER_MAX_BEAM_TILES", 200)
    board = random_board(8, 10, 4)
    result = solve(board, budget=Budget(work=400_000))
    check_by_replay(board, result)
    assert result.work > 390_000
    assert not result.optimal
