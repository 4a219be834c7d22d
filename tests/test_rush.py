"""The rules of Rush and of ratings."""

from hashlib import sha256
from statistics import median

import pytest

from benchmarks.rush_players import PLAYERS, rating_after_puzzles, rush_score
from pygrid.deal.bank import Bank
from pygrid.formats.run_link import BANK_GAMES, MOST_PUZZLES
from pygrid.rating import LOWEST_RATING, rating_after
from pygrid.rush import puzzles_for
from tests.api_client import bank_text


@pytest.fixture(params=BANK_GAMES)
def bank(request):
    return Bank(request.param, bank_text(request.param))


def test_a_dates_puzzles_never_change_and_none_comes_twice(bank):
    boards = [str(puzzle.board) for puzzle in puzzles_for(bank, "2027-01-02")]
    assert len(set(boards)) == len(boards) > MOST_PUZZLES
    digest = sha256("\n".join(boards).encode()).hexdigest()[:12]
    assert digest == {"samegame": "56644f727671", "blockparty": "3c7099c62126"}[bank.game]


def test_better_players_score_more_and_their_ratings_settle_in_order_within_30_puzzles(bank):
    hasty, careful, expert = (median(rush_score(player, bank, seed) for seed in "abc") for player in PLAYERS)
    assert hasty + 3 <= careful <= expert - 3
    hasty, careful, expert = (rating_after_puzzles(player, bank, "a", 30) for player in PLAYERS)
    assert hasty + 100 <= careful <= expert - 100


def test_a_rating_always_moves_but_has_a_floor():
    assert rating_after(2400, 400, is_solved=True, earlier_puzzles=500) == 2401
    assert rating_after(400, 2400, is_solved=False, earlier_puzzles=500) == 399
    assert rating_after(1000, 1000, is_solved=True, earlier_puzzles=500) == 1012
    assert rating_after(LOWEST_RATING, 400, is_solved=False, earlier_puzzles=0) == LOWEST_RATING
