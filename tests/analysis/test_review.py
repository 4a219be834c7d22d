from itertools import pairwise

import pytest
from hypothesis import given, settings

from pygrid.analysis import Analysis
from pygrid.deal import finish
from pygrid.deal.levels import level
from pygrid.play import Game
from tests.analysis.games import at_random, continued, dealt, endings, game_of, reloaded, small_games


def reviewed(game):
    return finish(Analysis(game.puzzle).review(game))


def check_mistakes(game, review):
    costs = [mistake.cost for mistake in review.mistakes]
    assert costs == sorted(costs, reverse=True)
    for mistake in review.mistakes:
        assert mistake.cost > 0
        assert mistake.line[0] != game.moves[mistake.after]
        assert continued(game.after(mistake.after), mistake.line).score == mistake.score


@settings(max_examples=40)
@given(small_games)
def test_the_review_of_a_small_game_agrees_with_brute_force(game):
    best = [max(endings(game.after(played)))[0] for played in range(len(game.moves) + 1)]
    losses = [before - after for before, after in pairwise(best)]
    review = reviewed(game)
    check_mistakes(game, review)
    assert all(found in (None, exact) for found, exact in zip(review.best, best, strict=True))
    assert [mistake.cost for mistake in review.mistakes] == sorted(filter(None, losses), reverse=True)[:3]
    assert all(
        (losses[mistake.after], best[mistake.after]) == (mistake.cost, mistake.score)
        for mistake in review.mistakes
    )


def test_the_summary_names_the_move_that_cost_most():
    game = game_of("YYRGGRR")
    game.play_all([(1, 1), (1, 4), (1, 2)])
    review = reviewed(game)
    assert review.summary == "Move 2 cost 1,001 points. It strands the last red tile."
    [mistake] = review.mistakes
    assert (mistake.after, mistake.cells, mistake.reason.cells) == (1, ((1, 4), (1, 5)), ((1, 1),))
    assert reviewed(continued(game.after(1), mistake.line)).summary == "A perfect game: no move lost a point."


def test_a_review_reports_early_agrees_with_par_and_is_not_made_twice(brief, forbid_search):
    game = at_random(dealt("samegame", preset="pocket").puzzle)
    analysis = Analysis(game.puzzle)
    partial_reviews = list(analysis.review(game))
    assert any(review and review.mistakes for review in partial_reviews[: len(partial_reviews) // 2])
    forbid_search()
    review = finish(analysis.review(game))
    check_mistakes(game, review)
    assert all(mistake.score > game.score for mistake in review.mistakes)
    assert review.best[0] >= finish(analysis.par()).score
    assert finish(reloaded(analysis).review(game)) == review


@pytest.mark.parametrize("name", ["blockparty", "samegame"])
def test_a_level_with_every_star_has_no_mistake(name):
    for number in range(7, 13):
        known = level(name, number)
        assert reviewed(Game(known.puzzle, known.solution))[:2] == ("Every star: no move lost one.", ())


def test_a_level_blames_the_first_wasted_swap():
    known = level("blockparty", 2)
    quiet = [move for move in Game(known.puzzle).legal_moves() if not Game(known.puzzle, [move]).score]
    for move in quiet[:4]:
        game = Game(known.puzzle, [move, move, *known.solution])
        review = reviewed(game)
        check_mistakes(game, review)
        assert (review.mistakes[0].after, len(review.mistakes[0].line)) == (0, 1)
        assert sum(mistake.cost for mistake in review.mistakes) == 2
        assert review.summary.startswith("Swap 1 cost ")


def test_party_is_reviewed_by_what_the_hints_see():
    puzzle = dealt("party", swaps=6).puzzle
    analysis, careless = Analysis(puzzle), at_random(puzzle)
    assert not finish(analysis.review(Game(puzzle, finish(analysis.par()).line))).mistakes
    review = finish(analysis.review(careless))
    check_mistakes(careless, review)
    assert len(review.mistakes) == 3
    for mistake in review.mistakes:
        assert mistake.score > careless.score
        assert finish(Analysis(puzzle).hint(careless.after(mistake.after))).line == mistake.line[:1]
