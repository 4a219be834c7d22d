"""Games for the coach's tests, and their exact results by brute force."""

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
    """Return a game of random legal moves, played to the end or for at most `moves` moves."""
    game, stream = Game(puzzle), Stream(seed)
    while len(game.moves) < moves and (legal := list(game.legal_moves())):
        game.play(stream.choice(legal))
    return game


def continued(game, moves):
    """Return a copy of a game with more moves played."""
    return Game(game.puzzle, game.moves + tuple(moves))


def reloaded(analysis):
    """Return a copy of an analysis that has been stored as JSON and restored."""
    return finish(Analysis.opened(analysis.puzzle, json.loads(json.dumps(analysis.stored()))))


def endings(game):
    """Return the set of (score, cleared) pairs with which a game can end."""
    return _endings(game.rules, game.position)


@cache
def _endings(rules, position):
    later = [_endings(rules, rules.play(position, move).position) for move in rules.moves(position)]
    return frozenset().union(*later) or frozenset({(position.score, not position.board.remaining)})
