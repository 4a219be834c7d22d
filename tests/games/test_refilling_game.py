"""Checks that a SameGame that refills its columns takes a few lines, and works throughout pygrid."""

from dataclasses import replace

import pytest

import pygrid
from pygrid.analysis import Analysis
from pygrid.analysis.origins import played_with_origins
from pygrid.board import Cell, Tile
from pygrid.games import GAMES
from pygrid.games.events import Entered
from pygrid.games.rules import Step
from pygrid.games.samegame import SameGame
from pygrid.play import Game, finish
from pygrid.rng import Stream
from tests.analysis.games import at_random
from tests.api_client import Tab, words_in


class Refilling(SameGame):
    """After each move that leaves the last column empty, the next column of a queue fills it."""

    name, title, refills_from = "refilling", "Refilling", "right"

    def upcoming(self, position):
        stream = Stream("columns", sum(position.drawn))
        return tuple(Tile(stream.choice("RGBY")) for _row in range(position.board.height))

    def as_seen(self, position):
        return SameGame("tatham")  # It scores the same, with no bonus, and no column enters.

    def play(self, position, move):
        after, events = super().play(position, move)
        board, drawn = after.board, sum(position.drawn)
        if not board.columns[-1]:
            column = reversed(self.upcoming(position))
            new = {Cell(row, board.width): tile for row, tile in enumerate(column, 1)}
            board, drawn, events = board.with_tiles(new), drawn + 1, (*events, Entered(tuple(new.items())))
        return Step(replace(after, board=board, drawn=(drawn,)), events)


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(GAMES, "refilling", Refilling())


def dealt(seed):
    return pygrid.new("refilling", seed=seed, size=(5, 4), colors=3).puzzle


def refilled_games():
    """Return random games in which at least one column entered."""
    games = [at_random(dealt(seed), seed) for seed in range(8)]
    refilled = [game for game in games if any(game.position.drawn)]
    assert len(refilled) >= 3
    return refilled


def test_it_is_dealt_played_and_linked():
    for game in refilled_games():
        again = pygrid.read(game.link())
        assert (again.rules, again.positions) == (Refilling(), game.positions)
        assert len(again.upcoming) == 4


def test_following_the_hints_makes_par():
    for puzzle in (game.puzzle for game in refilled_games()):
        analysis, game = Analysis(puzzle), Game(puzzle)
        while not game.is_over():
            hint = finish(analysis.hint(game))
            assert (set(hint.cells), hint.score) == (game.board.group_at(hint.line[0]), None)
            game.play_all(hint.line)
        first, second, third = finish(analysis.goals())
        assert 0 < first < second < third <= game.score == finish(analysis.par()).score


def test_the_review_names_lines_that_really_score_more():
    reviews = [(game, pygrid.review(game)) for game in refilled_games()]
    assert any(review.mistakes for _game, review in reviews)
    for game, review in reviews:
        for mistake in review.mistakes:
            better = Game(game.puzzle, game.moves[: mistake.after] + mistake.line)
            assert better.score == mistake.score > game.score


def test_tiles_that_enter_have_no_origin():
    game = pygrid.read("RGB\nRGB", "refilling")
    after, origins = played_with_origins(game, Cell(1, 1))
    assert after.board.remaining == 6
    assert origins == {(row, column - 1): (row, column) for row in (1, 2) for column in (2, 3)}


def test_a_hint_does_not_depend_on_hidden_columns():
    for game in refilled_games():
        for played in range(len(game.moves)):
            before = game.after(played)

            class OtherQueue(Refilling):
                def upcoming(self, position, shown=before.position.drawn):
                    column = super().upcoming(position)
                    return column[::-1] if sum(position.drawn) > sum(shown) else column

            other = Game(replace(game.puzzle, rules=OtherQueue()), before.moves)
            assert finish(Analysis(other.puzzle).hint(other)) == finish(Analysis(game.puzzle).hint(before))


def test_the_page_deals_it_coaches_it_and_counts_it():
    tab, events = Tab().deal("refilling/custom", "seed", width=5, height=4, colors=3), set()
    tab.ask("coach.goals")
    assert "Pop a group" in words_in(tab.sheet("help"))
    assert not tab.view["can"]["clearable"]
    while not tab.view["over"]:
        tab.follow_hint()
        events |= {event["kind"] for event in tab.frame["events"]}
    assert "entered" in events
    assert "You earned all three stars." in words_in(tab.result())
    assert tab.ask("coach.review")["lines"][0]["scores"][-1] == tab.frame["score"]
    assert "Refilling Custom 1 game" in words_in(tab.sheet("statistics"))
    assert Tab().open(tab.game.link()).frame["score"] == tab.frame["score"]


def test_it_is_solved():
    solution = pygrid.solve(Game(dealt(0)), work=20_000)
    assert solution.game.is_over()
