from dataclasses import replace
from datetime import date

import pytest

import pygrid
from pygrid.deal import finish
from pygrid.deal.verify import verify_claims
from pygrid.formats.link import read_link

DAY = date(2027, 3, 1)


@pytest.mark.parametrize("game", ["samegame", "blockparty", "party"])
def test_a_daily_is_accepted_only_on_its_own_date(game):
    puzzle = pygrid.daily(game, DAY).puzzle
    assert finish(verify_claims(puzzle)) == puzzle
    assert finish(verify_claims(replace(puzzle, level=3))) == puzzle
    assert finish(verify_claims(replace(puzzle, daily=date.max))) == replace(puzzle, daily=None)


def test_a_level_is_accepted_only_under_its_own_number_and_rules():
    puzzle = pygrid.level(9).puzzle
    assert finish(verify_claims(puzzle)) == puzzle
    easier = replace(puzzle, rules=puzzle.rules.varied((), swaps=99))
    for impostor in replace(puzzle, level=10), replace(puzzle, level=10**9), easier:
        assert finish(verify_claims(impostor)) == replace(impostor, level=None)


@pytest.mark.parametrize("link", ["#100CRNrrVUQFYtyD0yi9gi", "#100D4Eao2phU9XCz23RVCnU"])
def test_a_tiny_board_loses_its_claim_without_a_deal(link, monkeypatch):
    monkeypatch.setattr("pygrid.deal.daily.deal_daily", None)
    claimed = read_link(link).puzzle
    assert claimed.daily or claimed.level
    assert finish(verify_claims(claimed)) == replace(claimed, daily=None, level=None)
    assert pygrid.read(link).puzzle == replace(claimed, daily=None, level=None)
