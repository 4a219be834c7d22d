"""Games to analyse, and what brute force says of them."""

import json
from functools import cache

from hypothesis import strategies as st

from pygrid.analysis import Analysis
from pygrid.board import Board
from pygrid.deal import finish
from pygrid.games import GAMES
from pygrid.games.record import Puzzle
from pygrid.library.dealing import choose_deal
from pygrid.play import Game
from pygrid.rng import Stream
from tests.strategies import boards, games, samegame_rules

small_games = games(st.builds(Puzzle, samegame_rules, boards(side=4, colors="RGB")))


def game_of(*rows):
    return Game(Puzzle(GAMES["samegame"], Board.from_rows(rows)))


@cache
def dealt(game, seed="", **options):
    return finish(choose_deal(game, seed, **options))


def at_random(puzzle, seed=0, moves=1000):
    game, stream = Game(puzzle), Stream(seed)
    while len(game.moves) < moves and (legal := list(game.legal_moves())):
        game.play(stream.choice(legal))
    return game


def continued(game, moves):
    return Game(game.puzzle, game.moves + tuple(moves))


def reloaded(analysis):
    return finish(Analysis.opened(analysis.puzzle, json.loads(json.dumps(analysis.stored()))))


def endings(game):
    """The score of every way to end, and whether it clears."""
    return _endings(game.rules, game.position)


@cache
def _endings(rules, position):
    later = [_endings(rules, rules.play(position, move).position) for move in rules.moves(position)]
    return frozenset().union(*later) or frozenset({(position.score, not position.board.remaining)})
