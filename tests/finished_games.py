"""Finished games, for tests of results, statistics and backups."""

from datetime import date
from functools import cache

import pygrid
from pygrid.board import Board
from pygrid.deal import PRESETS, dealing, finish
from pygrid.deal.daily import deal_daily
from pygrid.deal.levels import level
from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.play import Game

# Popping the two reds at the right first strands the third red.
TRAP = pygrid.read("YYRGGRR\n")
WIN, LOSS = [(1, 1), (1, 2), (1, 1)], [(1, 6), (1, 1), (1, 2)]


def played_out(puzzle):
    """Return a game that plays the first legal move until it is over. That seldom clears the board."""
    game = Game(puzzle)
    while move := next(game.legal_moves(), None):
        game.play(move)
    return game


@cache
def mini_deal(seed):
    _, width, height, colors = PRESETS["mini"]
    return finish(dealing(GAMES["samegame"], str(seed), size=(width, height), colors=colors))


def mini(seed):
    """Return a Mini game that has been cleared with its dealer's solution."""
    return Game(*mini_deal(seed))


@cache
def daily_deal(game, day):
    return finish(deal_daily(game, date.fromisoformat(day)))


def tiny_daily(day, game="samegame"):
    """Return a finished one-move game that claims to be a date's daily."""
    board = Board.from_rows(["RR" if game == "samegame" else "RRGRGGRG"])
    return played_out(Puzzle(GAMES[game].varied((), None if game == "samegame" else 1), board, daily=day))


def solved_level(number, wasted=0):
    """Return a cleared Block Party level, which starts with `wasted` swaps that score nothing."""
    puzzle, solution = level("blockparty", number)[:2]
    game = Game(puzzle)
    if wasted:
        idle = next(move for move in game.legal_moves() if not game.copy().play(move))
        game.play_all([idle] * wasted)
    game.play_all(solution)
    return game
