"""Makes puzzles from the player's lost games: the last position from which the board could be cleared."""

from pygrid.board import Board
from pygrid.cache import LruCache
from pygrid.games.record import Puzzle
from pygrid.play import Game
from pygrid.session import lookup, store
from pygrid.session.jobs import pause
from pygrid.session.schema import SavedGame, is_result, key_of
from pygrid.session.transaction import Transaction

_GAMES_CONSIDERED = 10

# The puzzles that each game has given, by its link. Each list has one puzzle or none.
_found = LruCache[str, list[Puzzle]](2 * _GAMES_CONSIDERED)


async def next_unplayed(game: str) -> Puzzle | None:
    """Return a puzzle from one of the latest finished games, unless the player has had them all."""
    [game_ids] = await lookup.index_values(store.key_range("finished/", _GAMES_CONSIDERED))
    transaction = Transaction(allow_without_database=True)
    for saved in await transaction.games(game_ids):
        if saved.mode.game == game and is_result(saved.attempt) and not saved.attempt["outcome"]["cleared"]:
            for puzzle in await _puzzles_from(saved):
                if not await transaction.puzzle(key_of(puzzle)):
                    return puzzle
    return None


async def _puzzles_from(saved: SavedGame) -> list[Puzzle]:
    link = saved.attempt["link"]
    if (puzzles := _found.get(link)) is None:
        position = await _last_clearable((await lookup.open_saved(saved)).game)
        _found.put(link, puzzles := [_as_puzzle(position)] if position else [])
    return puzzles


async def _last_clearable(game: Game) -> Game | None:
    """Return the game's last position that can be cleared, if it is small enough to be solved exactly."""
    from pygrid.analysis.exact import can_clear, is_small  # Imported late, to keep start-up fast.

    if game.rules.variants:
        return None
    for played in reversed(range(len(game.moves + game.undone))):
        position = game.after(played)
        if not is_small(position):
            break
        if can_clear(position):
            return position
        await pause()
    return None


def _as_puzzle(game: Game) -> Puzzle:
    """Return a game's position as a puzzle, without the empty rows and columns around its tiles."""
    columns = game.board.columns
    used = [place for place, column in enumerate(columns) if column]
    board = Board(columns[used[0] : used[-1] + 1], max(map(len, columns)))
    return Puzzle(game.rules.varied((), game.swaps_left), board)
