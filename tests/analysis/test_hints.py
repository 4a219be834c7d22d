from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings

import pygrid
from pygrid.analysis import Analysis
from pygrid.analysis.hints import area_around
from pygrid.board import Board
from pygrid.deal import finish
from pygrid.deal.levels import level
from pygrid.errors import IllegalMoveError
from pygrid.games import rules_for
from pygrid.games.record import Puzzle
from pygrid.play import Game
from pygrid.stars import stars
from tests.analysis.games import at_random, continued, dealt, endings, game_of, reloaded, small_games
from tests.games.test_third_game import Skim
from tests.parties import with_other_futures


def follow_hints(analysis, game, reload_every=5):
    """Follow hints to the end, check that the stated result never gets worse, and return the game."""
    predictions = []
    while not game.is_over():
        if len(game.moves) % reload_every == 1:
            analysis = reloaded(analysis)
        hint = finish(analysis.hint(game))
        if hint.score is not None:
            final_game = continued(game, hint.line)
            assert final_game.score == hint.score
            predictions.append((hint.score, final_game.is_cleared()))
        game.play(hint.line[0])
    for figures in zip(*predictions, (game.score, game.is_cleared()), strict=True):
        assert list(figures) == sorted(figures)
    return game


@pytest.mark.parametrize("has_solution", [True, False])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("samegame", {"preset": "mini"}),
        ("samegame", {"preset": "pocket"}),
        ("samegame", {"preset": "pocket", "rules": "tatham"}),
        ("blockparty", {}),
        ("party", {"swaps": 6}),
    ],
)
def test_every_hint_from_the_start_scores_at_least_par_across_a_restore(brief, game, options, has_solution):
    puzzle, solution = dealt(game, **options)
    analysis = finish(Analysis.opened(puzzle, solution=solution if has_solution else ()))
    assert follow_hints(analysis, Game(puzzle)).score >= finish(Analysis(puzzle).par()).score


def test_a_third_game_is_hinted(brief):
    puzzle = Puzzle(Skim(), Board.from_rows(["GRB", "RRR"]))
    analysis, game = Analysis(puzzle), Game(puzzle)
    while not game.is_over():
        game.play(finish(analysis.hint(game)).line[0])
    assert game.score == 1 + 1 + 1 + 9


def test_an_advised_line_survives_when_the_stored_searches_are_dropped(brief, monkeypatch, forbid_search):
    monkeypatch.setattr("pygrid.analysis.stored.MAX_CHARACTERS", 0)
    game = at_random(dealt("samegame", preset="pocket").puzzle, moves=3)
    analysis = Analysis(game.puzzle)
    predicted = finish(analysis.hint(game)).score
    forbid_search()
    assert follow_hints(analysis, game).score == predicted


def test_a_repeated_hint_is_the_same_and_needs_no_search(brief, forbid_search):
    game = at_random(dealt("samegame", preset="pocket").puzzle, moves=2)
    analysis = Analysis(game.puzzle)
    hint = finish(analysis.hint(game))
    forbid_search()
    assert finish(analysis.hint(game)) == finish(reloaded(analysis).hint(game)) == hint
    assert finish(analysis.verdict(game)).clearable == hint.clearable


def test_a_hint_at_the_start_finishes_the_search_for_par_that_was_dropped(brief):
    puzzle = dealt("samegame", preset="pocket").puzzle
    pauses, analysis = sum(1 for _ in Analysis(puzzle).par()), Analysis(puzzle)
    assert len(list(islice(analysis.par(), pauses // 2))) == pauses // 2
    assert sum(1 for _ in analysis.hint(Game(puzzle))) < pauses * 3 // 4
    assert finish(analysis.hint(Game(puzzle))).line == finish(Analysis(puzzle).par()).line


@settings(max_examples=25)
@given(small_games)
def test_a_hint_after_a_move_clears_a_small_board_if_any_line_does(game):
    if game.moves and not game.is_over():
        hint = finish(Analysis(game.puzzle).hint(game))
        final_game = continued(game, hint.line)
        assert final_game.is_over()
        assert final_game.is_cleared() == hint.clearable == any(cleared for _, cleared in endings(game))
        assert set(hint.cells) == game.board.group_at(hint.line[0])
        assert set(hint.cells) <= set(hint.area)
        assert all(game.board.group_at(cell) <= set(hint.area) for cell in hint.area)


def test_a_hints_first_step_marks_at_most_three_groups_and_no_lone_tile(brief):
    game = pygrid.new(preset="classic", seed="area")
    game.play(next(game.legal_moves()))
    groups = {frozenset(game.board.group_at(cell)) for cell in finish(Analysis(game.puzzle).hint(game)).area}
    assert 1 < len(groups) <= 3
    assert all(len(group) > 1 for group in groups)


def test_a_hint_says_what_to_do_why_and_what_it_promises():
    game = game_of("RRGGRR")
    hint = finish(Analysis(game.puzzle).hint(game))
    assert hint.area_spoken == "One of the bright groups is a good move. Rows 1 to 1, columns 3 to 4."
    assert hint.move_text == (
        "Pop these. It joins red tiles into one group of 4. This way clears the board and scores 1,004."
    )
    game.play_all(hint.line)
    with pytest.raises(IllegalMoveError, match="over"):
        finish(Analysis(game.puzzle).hint(game))


@pytest.mark.parametrize("name", ["blockparty", "samegame"])
def test_hints_on_a_level_lead_to_all_its_stars(name, forbid_search):
    forbid_search()
    for number in 4, 6, 12:
        puzzle = level(name, number).puzzle
        assert stars(follow_hints(Analysis(puzzle), Game(puzzle)), None) == 3


def test_after_a_wasted_swap_a_hint_promises_the_stars_that_are_left():
    known = level("blockparty", 2)
    quiet = next(move for move in Game(known.puzzle).legal_moves() if not Game(known.puzzle, [move]).score)
    hint = finish(Analysis(known.puzzle).hint(Game(known.puzzle, [quiet, quiet])))
    assert (len(hint.line), hint.move_text.endswith("This way earns 1 star.")) == (1, True)


def test_a_party_hint_uses_the_next_row_and_nothing_beyond_it():
    puzzle = dealt("party").puzzle
    [hint] = {finish(Analysis(game.puzzle).hint(game)) for game in with_other_futures(Game(puzzle))}
    assert (len(hint.line), hint.score) == (1, None)
    refills = (puzzle.rules.refill._replace(seed=seed) for seed in range(4))
    puzzles = [replace(puzzle, rules=replace(puzzle.rules, refill=refill)) for refill in refills]
    assert len({finish(Analysis(other).hint(Game(other))).line for other in puzzles}) > 1


@pytest.mark.parametrize(("scoring", "clears"), [("standard", True), ("tatham", False), ("bubble", False)])
def test_a_hint_gives_up_points_to_clear_only_where_that_pays(scoring, clears):
    game = Game(Puzzle(rules_for("samegame", scoring), Board.from_rows(["RRGBR", "GBBGB", "GRBRR"])))
    game.play((1, 1))
    best, hint = max(endings(game)), finish(Analysis(game.puzzle).hint(game))
    assert any(cleared for _, cleared in endings(game))
    assert (hint.score, continued(game, hint.line).is_cleared()) == best == (best[0], clears)


@pytest.mark.parametrize("size", [(1, 1), (2, 5), (8, 12), (32, 32)])
def test_an_area_holds_its_cell_and_stays_on_the_board(size):
    board = Board.from_rows(["R" * size[0]] * size[1])
    for cell, _ in board.tiles():
        low, high = area_around(cell, board)
        assert 1 <= low.row <= cell.row <= high.row <= board.height
        assert 1 <= low.column <= cell.column <= high.column <= board.width
