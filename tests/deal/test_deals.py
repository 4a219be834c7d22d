"""Deals have the requested options, and the reference rules agree that their solutions clear them."""

from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pygrid.analysis import Analysis
from pygrid.board import Board
from pygrid.deal import GRADES, PRESETS, checked_deal, dealing, finish
from pygrid.deal.blockparty_builder import Recipe, build
from pygrid.deal.blockparty_filters import greed_may_clear
from pygrid.deal.difficulty import difficulty
from pygrid.deal.party_trials import run_trials
from pygrid.deal.samegame_builder import paint
from pygrid.errors import DealError, MalformedError
from pygrid.games import GAMES, rules_for
from pygrid.games.blockparty import BlockParty
from pygrid.games.record import Puzzle
from pygrid.games.samegame import SameGame
from pygrid.play import Game
from pygrid.rng import Stream
from tests import reference
from tests.deal.checks import assert_clears, greed_clears, grid_of, guesser_bits

seeds = st.integers(0, 2**32).map(str)


def deal(game, seed="seed", rules="", swaps=None, **options):
    return finish(dealing(rules_for(game, rules, swaps), seed, **options))


def describe(board):
    return board.width, board.height, len(board.colors)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_presets_are_full_and_clearable(preset):
    dealt = deal("samegame", size=preset[1:3], colors=preset.colors)
    assert describe(dealt.puzzle.board) == preset[1:]
    assert dealt.puzzle.board.remaining == preset.width * preset.height
    assert_clears(dealt)


def test_classic_is_the_default_and_has_large_groups():
    boards = [deal("samegame", str(seed)).puzzle.board for seed in range(20)]
    assert set(map(describe, boards)) == {PRESETS["classic"][1:]}
    assert len(set(boards)) == 20
    assert mean(max(map(len, board.groups().values())) for board in boards) >= 12


def test_scoring_does_not_change_a_seeds_board():
    standard, klickety = (deal("samegame", rules=rules, size=(6, 6)).puzzle for rules in ("", "klickety"))
    assert (standard.board, klickety.rules) == (klickety.board, SameGame("klickety"))


@given(st.integers(1, 6), st.integers(1, 6), st.integers(1, 9), seeds)
def test_small_samegames_are_dealt_exactly_when_they_can_exist(width, height, colors, seed):
    if width * height < 2 * colors:
        with pytest.raises(DealError, match="each colour needs two tiles"):
            dealing(SameGame(), seed, size=(width, height), colors=colors)
    else:
        dealt = deal("samegame", seed, size=(width, height), colors=colors)
        assert describe(dealt.puzzle.board) == (width, height, colors)
        assert_clears(dealt)


def test_score_attack_with_one_colour_is_refused_in_the_words_of_the_form():
    with pytest.raises(MalformedError, match=r"^Score Attack needs 2 to 9 colours$"):
        deal("party", colors=1)


@pytest.mark.parametrize("options", [(32, 32, 9), (32, 32, 2), (1, 32, 5), (32, 1, 9), (3, 6, 9), (1, 2, 1)])
@pytest.mark.parametrize("slides", [False, True])
def test_painting_works_at_extreme_sizes(options, slides):
    board, solution = finish(paint(Stream("extreme"), *options, slides=slides))
    assert describe(board) == options
    assert Game(Puzzle(SameGame(shifter=slides), board), solution).is_cleared()


def test_painted_boards_have_clumps_and_single_tiles_as_random_ones_do():
    boards = [finish(paint(Stream(seed), 15, 10, 3))[0] for seed in range(20)]
    sizes = [list(map(len, board.groups().values())) for board in boards]
    assert 12 <= mean(map(max, sizes)) <= 18
    assert mean(groups.count(1) for groups in sizes) >= 25


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("seed", "ab")
def test_each_grade_is_dealt_and_defeats_greed(grade, seed):
    puzzle, _ = dealt = deal("blockparty", seed, grade=grade)
    assert_clears(dealt)
    assert (puzzle.grade, puzzle.rules.swaps) == (grade, GRADES[grade].swaps)
    assert puzzle.board.width <= 7
    assert all(puzzle.board.columns)
    assert max(map(len, puzzle.board.columns)) == puzzle.board.height
    assert len(puzzle.board.shapes) > 1
    if grade > 1:
        assert not greed_clears(grid_of(puzzle.board), puzzle.rules.swaps)


@pytest.mark.parametrize(
    ("rules", "swaps", "size", "colors"),
    [
        ("", 1, (8, 1), 2),
        ("", 2, (1, 12), 2),
        ("", 6, (32, 32), 9),
        ("", 3, (2, 4), 2),
        ("chain3", 4, (5, 6), 5),
        ("chain5", 2, (9, 4), 3),
        ("neighbors", 2, (6, 6), 4),
        ("must-chain", 5, (7, 9), 6),
        ("neighbors must-chain chain3", 3, (6, 6), 3),
    ],
)
def test_block_party_honours_what_is_asked(rules, swaps, size, colors):
    dealt = deal("blockparty", rules=rules, swaps=swaps, size=size, colors=colors)
    assert dealt.puzzle.rules == rules_for("blockparty", rules, swaps)
    assert describe(dealt.puzzle.board) == (*size, colors)
    assert_clears(dealt)


def test_a_grade_out_of_reach_is_not_claimed():
    assert deal("blockparty", swaps=1, grade=5).puzzle.grade == 1


@settings(max_examples=25)
@given(seeds, st.integers(1, 3))
def test_greed_and_difficulty_agree_with_the_reference(seed, swaps):
    rules, stream = BlockParty(must_chain=True), Stream(seed)
    candidates = (finish(build(stream, rules, Recipe(5, 5, 2, 2, swaps, swaps + 1))) for _ in range(999))
    board, solution = next(filter(None, candidates))
    assert finish(greed_may_clear(rules, board, swaps)) == greed_clears(grid_of(board), swaps, True)
    bits = finish(difficulty(rules, board, solution, sample=10_000))
    assert bits == pytest.approx(guesser_bits(grid_of(board), swaps), abs=0.051)


@pytest.mark.parametrize(("rules", "size", "colors"), [("", None, None), ("chain3", (6, 6), 7)])
def test_party_starts_full_with_a_move_and_no_chain(rules, size, colors):
    puzzle, solution = deal("party", rules=rules, size=size, colors=colors)
    width, height = size or (7, 9)
    assert (puzzle.board.remaining, puzzle.rules.swaps, solution) == (width * height, 20, ())
    assert puzzle.rules.refill.colors == (colors or 5)
    assert not reference.cascade(grid_of(puzzle.board), puzzle.rules.chain)[1]
    assert not Game(puzzle).is_over()


@pytest.mark.parametrize(
    ("rules", "colors", "cause"),
    [
        ("", 2, "board is empty"),
        ("chain3", 4, "more colours"),
        ("neighbors,must-chain", 5, "no swap"),
    ],
)
def test_a_party_that_would_end_early_is_refused(rules, colors, cause):
    for seed in "ab":
        with pytest.raises(DealError, match=cause):
            deal("party", seed, rules, colors=colors)


def test_a_party_on_which_nothing_can_pop_is_not_dealt():
    with pytest.raises(DealError, match="nothing can pop"):
        deal("party", "a", size=(1, 3), swaps=2)
    for seed in "abcd":
        puzzle = deal("party", seed, size=(4, 4), swaps=2).puzzle
        assert finish(Analysis(puzzle).par()).score > 0


def test_the_default_party_would_pass_the_trials_that_it_skips():
    finish(run_trials(lambda stream: dealing(GAMES["party"], str(stream.below(999))), length=20, cells=63))


def test_each_party_has_its_own_refill():
    refills = {deal("party", str(seed)).puzzle.rules.refill.seed for seed in range(5)}
    assert len(refills) == 5
    assert max(refills) < 2**32


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_determines_the_deal(game):
    assert deal(game, "one") == deal(game, "one") != deal(game, "two")


@pytest.mark.parametrize(
    ("game", "swaps", "options", "error", "words"),
    [
        ("samegame", None, {"size": (33, 5)}, MalformedError, "32x32"),
        ("samegame", None, {"colors": 0}, MalformedError, "1 to 9 colours"),
        ("samegame", None, {"grade": 1}, MalformedError, "no grades"),
        ("samegame", None, {"size": (1, 1)}, DealError, "two tiles"),
        ("blockparty", 7, {}, MalformedError, "1 to 6 swaps"),
        ("blockparty", 0, {}, MalformedError, "1 to 6 swaps"),
        ("blockparty", None, {"grade": 6}, MalformedError, "1 to 5"),
        ("blockparty", None, {"colors": 1}, DealError, "two colours"),
        ("blockparty", None, {"size": (4, 4), "colors": 5}, DealError, "too small"),
        ("party", None, {"colors": 1}, MalformedError, "2 to 9 colours"),
        ("party", None, {"size": (1, 1)}, DealError, "two tiles"),
    ],
)
def test_impossible_deals_are_refused_before_any_work(game, swaps, options, error, words):
    with pytest.raises(error, match=words):
        dealing(rules_for(game, swaps=swaps), "seed", **options)


def test_a_wrong_solution_is_never_handed_out():
    with pytest.raises(DealError, match="couldn't solve"):
        finish(checked_deal(Puzzle(SameGame(), Board.from_rows(["RR"])), ()))
