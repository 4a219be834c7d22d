"""Checks that a new game needs only one class and one entry in `GAMES` to work throughout pygrid."""

import json
from dataclasses import dataclass

import pytest

from pygrid.board import Board, Cell
from pygrid.deal import dealing, finish
from pygrid.errors import DealError, IllegalMoveError
from pygrid.games import GAMES
from pygrid.games.events import Removed
from pygrid.games.record import Puzzle
from pygrid.games.rules import Position, Rules, Step
from pygrid.page.sheets.free_play import custom_sheet
from pygrid.play import Game
from pygrid.search import search
from pygrid.search.results import Budget
from tests.api_client import Tab, blocks_in, words_in


@dataclass(frozen=True)
class Skim(Rules):
    """Take a tile from the top of a column, with every other top tile of its colour, within twenty moves."""

    name = "skim"
    title = "Skim"
    swaps = 20

    def varied(self, variants, swaps=None):
        return self

    def to_numbers(self):
        return ()

    @classmethod
    def from_numbers(cls, *numbers):
        return cls()

    def tops(self, position):
        by_color = {}
        for column, stack in enumerate(position.board.columns, 1):
            if stack and position.moves_made < self.swaps:
                by_color.setdefault(stack[-1].color, []).append(Cell(len(stack), column))
        return list(by_color.values())

    def moves(self, position):
        return (cells[0] for cells in self.tops(position))

    def play(self, position, move):
        for cells in self.tops(position):
            if move in cells:
                stacks = enumerate(position.board.columns, 1)
                columns = tuple(stack[:-1] if (len(stack), x) in cells else stack for x, stack in stacks)
                board, points = Board(columns, position.board.height), len(cells) ** 2
                after = Position(board, position.score + points, position.moves_made + 1)
                return Step(after, (Removed(1, (tuple(cells),), (points,)),))
        raise IllegalMoveError(f"{move} isn't on top")

    def choices(self, position):
        return {"groups": [{"cells": cells, "points": len(cells) ** 2} for cells in self.tops(position)]}


@pytest.fixture(autouse=True)
def _registered():
    before = dict(GAMES)
    GAMES["skim"] = Skim()
    yield
    GAMES.clear()
    GAMES.update(before)  # Restore the order too, because links store a game's index.


def test_it_is_dealt_played_and_linked():
    puzzle, solution = finish(dealing(GAMES["skim"], "seed", size=(5, 4), colors=4))
    assert (puzzle.board.width, puzzle.board.height, len(puzzle.board.colors)) == (5, 4, 4)
    game = Game(puzzle, solution)
    assert game.is_cleared()
    assert Game.from_link(game.link()).record == game.record


def test_a_deal_that_cannot_be_cleared_is_refused():
    with pytest.raises(DealError, match="was found"):
        finish(dealing(GAMES["skim"], "seed", size=(1, 21), colors=2))


@pytest.mark.parametrize("goal", ["clear", "score"])
def test_it_is_searched(goal):
    game = Game(Puzzle(Skim(), Board.from_rows(["GRB", "RRR"])))
    results = list(search(game.rules, game.position, Budget(work=20_000), goal=goal))
    for result in results:
        played = Game(game.puzzle, result.moves)
        assert (played.is_over(), played.score, result.clearable) == (True, result.score, True)
    assert goal == "clear" or results[-1].score == 1 + 1 + 1 + 9


def test_the_page_deals_it_coaches_it_and_counts_it():
    tab = Tab().deal("skim/custom", "seed", width=3, height=3)
    tab.ask("coach.goals")
    while not tab.view["over"]:
        tab.follow_hint()
    assert "Cleared!" in words_in(tab.result())
    assert tab.ask("coach.review")["lines"][0]["scores"][-1] == tab.frame["score"]
    assert "Skim Custom 1 game, 100% cleared" in words_in(tab.sheet("statistics"))


def test_the_custom_sheet_offers_it():
    del GAMES["blockparty"], GAMES["party"]  # They are slow to deal.
    assert [form["deals"]["mode"] for form in blocks_in(custom_sheet(), "form")] == [
        "samegame/custom",
        "skim/custom",
    ]


def test_it_is_not_taken_for_a_samegame_preset():
    link = Tab().deal("skim/custom", "seed", width=6, height=6, colors=3).game.link()
    assert Tab().open(link).view["subtitle"] == "6×6"


def test_the_command_line_deals_solves_and_shows_it(capsys, monkeypatch):
    pytest.importorskip("rich")
    from pygrid.cli import main

    def run(*arguments):
        assert not main([*arguments, "--json"])
        return json.loads(capsys.readouterr().out)

    dealt = run("new", "skim", "--seed", "seed", "--size", "3x3")
    assert run("solve", dealt["link"], "--seconds", "0.1", "--jobs", "1")["remaining"] == 0
    shown = run("show", dealt["link"], "--moves", json.dumps(dealt["solution"]))
    assert (shown["game"], shown["remaining"]) == ("skim", 0)
