"""Right and wrong moves in the small puzzles of Rush and Puzzles."""

from pygrid.analysis.exact import can_clear, winning_move


def solution_of(game):
    """Return moves that clear the board from the game's position."""
    game, start = game.copy(), len(game.moves)
    while not game.is_cleared():
        game.play(winning_move(game))
    return game.moves[start:]


def worst_move(game):
    """Return a move after which the board can't be cleared or, if there is none, any move."""

    def still_wins(move):
        after = game.copy()
        after.play(move)
        return can_clear(after)

    return min(game.legal_moves(), key=still_wins)
