import pytest
from hypothesis import given, settings

from pygrid.analysis import Analysis, lost_by_count
from pygrid.board import Board
from pygrid.deal import finish
from pygrid.errors import IllegalMoveError
from pygrid.games import rules_for
from pygrid.games.record import Puzzle
from pygrid.play import Game
from tests.analysis.games import at_random, dealt, endings, game_of, small_games


@settings(max_examples=40)
@given(small_games)
def test_verdicts_agree_with_brute_force(game):
    ends = [endings(game.after(played)) for played in range(len(game.moves) + 1)]
    clearable = [played for played, each in enumerate(ends) if any(cleared for _, cleared in each)]
    verdict = finish(Analysis(game.puzzle).latest_clearable(game))
    assert verdict.clearable is (len(game.moves) in clearable)
    assert verdict.back_to == (None if verdict.clearable else max(clearable, default=None))
    assert not (verdict.clearable and lost_by_count(game))


def test_a_finished_game_is_offered_the_latest_clearable_position(forbid_search):
    game = game_of("YYRGGRR")
    game.play_all([(1, 1), (1, 4), (1, 2)])
    analysis = Analysis(game.puzzle)
    verdict = finish(analysis.latest_clearable(game))
    assert verdict[:2] == (False, "You could have cleared the board from move 2.")
    assert (verdict.stranded.cells, verdict.back_to, verdict.back_label) == (((1, 1),), 1, "Try from move 2")
    forbid_search()
    assert finish(analysis.latest_clearable(game)) == finish(analysis.verdict(game)) == verdict


def test_a_verdict_without_proof_still_offers_a_way_back(brief):
    puzzle, solution = dealt("samegame", size=(15, 15), colors=9)
    game = at_random(puzzle, moves=10)
    verdict = finish(finish(Analysis.opened(puzzle, solution=solution)).verdict(game))
    assert (verdict.clearable, verdict.back_to) == (None, 0)
    assert verdict.text.endswith("though there may be one. You could have cleared it from 10 moves back.")


@pytest.mark.parametrize(
    ("game", "rules", "row", "text"),
    [
        ("samegame", "", "RRBGG", "Only 1 blue tile is left, so the board can't be cleared."),
        ("samegame", "", "RBRBGG", None),
        ("blockparty", "", "RBRBRBR", "Only 3 blue tiles are left, so the board can't be cleared."),
        ("blockparty", "chain3", "RBRBRBR", None),
        ("party", "", "RBRBRBR", None),
    ],
)
def test_a_count_can_prove_a_board_lost(game, rules, row, text):
    lost = lost_by_count(Game(Puzzle(rules_for(game, rules), Board.from_rows([row]))))
    blue = tuple((1, column) for column, color in enumerate(row, 1) if color == "B")
    assert lost == (text and (text, blue, "Can't pop"))


def test_party_has_no_verdict():
    puzzle = dealt("party").puzzle
    with pytest.raises(IllegalMoveError, match="Party has no board to clear"):
        finish(Analysis(puzzle).verdict(Game(puzzle)))
