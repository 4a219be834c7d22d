"""Simulated players of Rush and Puzzles, who differ in how far they look ahead.

They never see a puzzle's difficulty, so their scores and ratings test whether the bank really gets harder.
"""

from typing import NamedTuple

from pygrid.analysis.exact import can_clear
from pygrid.deal.bank import Bank
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.rating import FIRST_RATING, place_for, rating_after
from pygrid.rng import Stream
from pygrid.rush import Run

_TAP_MS, _IMAGINED_MOVE_MS = 600, 60


class SimulatedPlayer(NamedTuple):
    """A player who imagines a few games to their end before each move, and follows one that clears."""

    name: str
    games_imagined: int

    def line(self, game: Game, stream: Stream) -> tuple[tuple[Move, ...], int]:
        """Return the moves that the player will make next, and the milliseconds spent on thinking."""
        thinking = 0
        for _game in range(self.games_imagined):
            imagined = game.copy()
            while not imagined.is_over():
                imagined.play(_hasty_move(imagined, stream))
                thinking += _IMAGINED_MOVE_MS
            if imagined.is_cleared():
                return imagined.moves[len(game.moves) :], thinking
        return (_hasty_move(game, stream),), thinking


PLAYERS = SimulatedPlayer("hasty", 0), SimulatedPlayer("careful", 4), SimulatedPlayer("expert", 30)


def _hasty_move(game: Game, stream: Stream) -> Move:
    """Return a random move. Of a few random swaps, return the first that pops something."""
    moves = list(game.legal_moves())
    for _glance in range(8 if game.rules.moves_are_swaps else 0):
        move = stream.choice(moves)
        if game.rules.play(game.position, move).position.score > game.score:
            return move
    return stream.choice(moves)


def rush_score(player: SimulatedPlayer, bank: Bank, seed: str) -> int:
    """Return how many puzzles the player solves in one run."""
    run, stream, elapsed = Run(bank, seed), Stream("player", seed), 0
    while not run.is_over:
        moves, thinking = player.line(run.game, stream)
        elapsed += thinking + _TAP_MS * len(moves) * run.game.rules.cells_per_move
        if elapsed >= run.time_allowed:
            break
        for move in moves:
            run = run.after(move)
    return run.solved


def rating_after_puzzles(player: SimulatedPlayer, bank: Bank, seed: str, count: int) -> int:
    """Return the player's rating after a number of puzzles that suit it."""
    rating, stream = FIRST_RATING, Stream("player", seed)
    for earlier in range(count):
        entry = bank[place_for(bank, rating, stream)]
        game = Game(entry.puzzle)
        while not game.is_cleared() and can_clear(game):
            game.play_all(player.line(game, stream)[0])
        rating = rating_after(rating, entry.difficulty, is_solved=game.is_cleared(), earlier_puzzles=earlier)
    return rating
