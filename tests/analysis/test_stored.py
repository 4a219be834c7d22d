import json

import pytest

from pygrid.analysis import Analysis
from pygrid.analysis.line_cache import CacheEntry
from pygrid.analysis.stored import AnalysisState, write_stored
from pygrid.board import Cell
from pygrid.deal import finish
from tests.analysis.games import at_random, dealt, reloaded


@pytest.fixture
def analysis():
    puzzle, solution = dealt("samegame", preset="mini")
    analysis = finish(Analysis.opened(puzzle, solution=solution))
    finish(analysis.hint(at_random(puzzle, moves=1)))
    finish(analysis.review(at_random(puzzle)))
    return analysis


def test_a_restored_analysis_gives_the_same_answers_without_searching(analysis, forbid_search):
    forbid_search()
    restored = reloaded(analysis)
    assert (finish(restored.par()), finish(restored.goals())) == (
        finish(analysis.par()),
        finish(analysis.goals()),
    )
    game = at_random(analysis.puzzle)
    assert finish(restored.review(game)) == finish(analysis.review(game))


def test_a_damaged_or_outdated_value_is_a_fresh_start(analysis):
    puzzle, stored = analysis.puzzle, analysis.stored()
    illegal = CacheEntry((Cell(1, 1),) * 40)
    for value in (
        None,
        [],
        "text",
        {"text": "\ud800"},
        stored | {"version": 0},
        stored | {"text": stored["text"][:-1]},
        stored | {"text": stored["text"].replace("1", "2", 1)},
        Analysis(dealt("samegame", "other", preset="mini").puzzle).stored(),
        write_stored(puzzle, AnalysisState(illegal, (1, 2, 3), None, [], [])),
    ):
        assert finish(Analysis.opened(puzzle, value)).stored() == Analysis(puzzle).stored() != stored


def test_the_stored_value_and_the_memory_are_bounded(analysis, monkeypatch):
    monkeypatch.setattr("pygrid.analysis.stored.MAX_CHARACTERS", 200)
    monkeypatch.setattr("pygrid.analysis.analysis.MAX_POSITIONS", 50)
    par = finish(analysis.par())
    for seed in range(30):
        finish(analysis.hint(at_random(analysis.puzzle, seed, moves=3)))
        assert len(json.dumps(analysis.stored())) < 800
        assert len(analysis._cache.best) < 120
    assert finish(reloaded(analysis).par()) == par
