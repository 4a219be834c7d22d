"""Searching in several processes, and the options of `pygrid solve`."""

import json
from datetime import date

import pytest

import pygrid as library
from pygrid import parallel
from pygrid.search import search
from pygrid.search.results import Budget

BUDGET = Budget(work=60_000)
DAILY = library.daily("samegame", date(2026, 1, 31))


@pytest.mark.parametrize("game", [DAILY, library.new("party", seed=1)], ids=["samegame", "party"])
def test_the_answer_is_the_best_of_every_variant(game):
    alone = [list(search(game.rules, game.position, BUDGET, variant=variant))[-1] for variant in range(2)]
    *_, together = parallel.search_in_parallel(game.rules, game.position, BUDGET, jobs=2)
    assert together.moves == max(alone, key=lambda found: found.score).moves
    assert together.work == sum(found.work for found in alone)


def test_a_child_that_fails_is_reported_and_the_answer_stands(monkeypatch):
    monkeypatch.setattr(parallel, "_CHILD_CODE", "raise MemoryError")
    with pytest.warns(UserWarning, match="processes failed"):
        assert library.solve(library.read("RRR"), work=1000, jobs=2).score == 1001


def test_the_command_says_plainly_that_a_process_was_killed(pygrid, monkeypatch):
    monkeypatch.setattr(parallel, "_CHILD_CODE", "import os; os.kill(os.getpid(), 9)")
    status, out, err = pygrid("solve", DAILY.link(), "--work", BUDGET.work, "--jobs", 2, "--json")
    assert (status, json.loads(out)["over"]) == (0, True)
    assert (
        err
        == "pygrid: one of the search's processes was killed by signal 9, so the rest went on without it\n"
    )


@pytest.mark.parametrize("goal", ["score", "clear"])
@pytest.mark.parametrize("more", [[], ["--all"]], ids=str)
def test_the_command_finds_what_the_library_does_with_the_same_work_and_goal(pygrid, goal, more):
    found = pygrid("solve", DAILY.link(), "--work", 30_000, "--goal", goal, "--json", *more).json
    assert library.read(found["link"]).moves == library.solve(DAILY, work=30_000, goal=goal).moves


def test_a_line_that_only_clears_is_not_called_the_best(pygrid):
    assert "no line scores more" in pygrid("solve", "-", stdin="RRGGRR").out
    assert "no line scores more" not in pygrid("solve", "-", "--goal", "clear", stdin="RRGGRR").out
    assert "proved best" not in pygrid("solve", "-", "--goal", "clear", "--all", stdin="RRGGRR").out
