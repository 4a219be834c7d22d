import re
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings

from pygrid.analysis import Analysis
from pygrid.deal import finish
from pygrid.deal.levels import level
from pygrid.play import Game
from tests.analysis.games import at_random, continued, dealt, endings, game_of, reloaded, small_games

# The board still clears after move 7, which was once blamed.
LATE_LOSS = "#10135ce8IJa5RkMbDcgH72VTkDiqXDwJ92bM6sPFrvnyuPfEXOJmUqHrAEsZ4PasyQKOm1fF2My"
# Its lost clear was once explained by a group that was worth 25 points.
UNSAID_LOSS = "#10121w4JaVppHBgeCpCtJpWy2pZBlDNJTWGOfQLKVBDv3DIRhd1UIDAsmIjmhtBDHFdg48KgBz"
# With the `brief` budgets, only the review's search finds the clear after move 8.
HIDDEN_CLEAR = "#101594BEgUtLDOPD81fD1VQgZ4suAu5zAd2JTtHv2jqcgRStQ9L1w4XR77iVlDG5VMBphqa1xbDGD"


def reviewed(game):
    return finish(Analysis(game.puzzle).review(game))


def check_mistakes(game, review):
    costs = [mistake.cost for mistake in review.mistakes if "cleared" not in mistake.reason.text]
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
    assert max((mistake.cost for mistake in review.mistakes), default=0) == max(losses, default=0)
    assert all(
        (losses[mistake.after], best[mistake.after]) == (mistake.cost, mistake.score)
        for mistake in review.mistakes
    )


def test_the_review_names_the_move_that_lost_the_clear():
    game = game_of("YYRGGRR")
    game.play_all([(1, 1), (1, 4), (1, 2)])
    review = reviewed(game)
    [mistake] = review.mistakes
    assert (mistake.after, mistake.text) == (1, "Move 2 cost 1,001 points.")
    assert mistake.reason[:2] == ("It leaves only 1 red tile, so the board can't be cleared.", ((1, 1),))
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
        assert reviewed(Game(known.puzzle, known.solution))[:2] == ((), "This game earned all three stars.")


def test_a_level_blames_the_first_wasted_swap():
    known = level("blockparty", 2)
    quiet = [move for move in Game(known.puzzle).legal_moves() if not Game(known.puzzle, [move]).score]
    for move in quiet[:4]:
        game = Game(known.puzzle, [move, move, *known.solution])
        review = reviewed(game)
        check_mistakes(game, review)
        assert (review.mistakes[0].after, len(review.mistakes[0].line)) == (0, 1)
        assert sum(mistake.cost for mistake in review.mistakes) == 2
        assert review.mistakes[0].text.startswith("Swap 1 cost ")


def test_without_a_proof_the_review_says_only_that_it_found_no_way(brief):
    puzzle, solution = dealt("samegame", size=(15, 15), colors=9)
    game = at_random(puzzle, moves=4)
    mistake = finish(finish(Analysis.opened(puzzle, solution=solution)).review(game)).mistakes[0]
    assert mistake.reason.text.endswith("and the coach found no way after it.")
    assert ("may have cost" in mistake.text, mistake.is_exact) == (True, False)


def test_the_result_card_follows_a_review_that_corrects_it(brief, forbid_search):
    game = Game.from_link(HIDDEN_CLEAR)
    analysis = Analysis(game.puzzle)
    suspected = finish(analysis.latest_clearable(game)).back_to
    blamed = finish(analysis.review(game)).mistakes[0].after
    assert suspected < blamed
    forbid_search()
    assert finish(analysis.latest_clearable(game)).back_to == blamed


@pytest.mark.skipif(sys.platform == "emscripten", reason="long searches, with the same results everywhere")
@pytest.mark.parametrize("link", [LATE_LOSS, UNSAID_LOSS])
def test_reviews_that_once_misled_begin_with_a_proved_loss_of_the_clear(link):
    game = Game.from_link(link)
    first, *others = reviewed(game).mistakes
    assert re.search("but not after it|can't be cleared", first.reason.text)
    assert continued(game.after(first.after), first.line).is_cleared()
    assert all(mistake.cost < 500 and "cleared" not in mistake.reason.text for mistake in others)


def test_tiles_that_the_better_move_strands_too_are_not_a_reason():
    [mistake] = reviewed(Game.from_link("#100H1csbxQW6x3zRY5Xof3ZaKee")).mistakes
    assert (
        mistake.reason.text == "The better move leads to one move worth 110 points, and this move to only 70."
    )


def test_score_attack_never_blames_a_hint_or_a_swap_that_is_as_good_as_a_typical_one(brief):
    puzzle = dealt("party", swaps=6).puzzle
    analysis = Analysis(puzzle)
    assert not finish(analysis.review(Game(puzzle, finish(analysis.par()).line))).mistakes
    careless = at_random(puzzle)
    review = finish(analysis.review(careless))
    check_mistakes(careless, review)
    assert len(review.mistakes) == 3
    for mistake in review.mistakes:
        corrected = finish(analysis.review(continued(careless.after(mistake.after), mistake.line)))
        assert mistake.after not in [other.after for other in corrected.mistakes]
