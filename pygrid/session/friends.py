"""The games that friends have sent for a puzzle. Each is identified by its moves, not by its name."""

from pygrid.formats.link import read_link, write_link
from pygrid.games.record import Attempt
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.session.schema import (
    SavedAttempt,
    SavedPuzzle,
    best_result,
    decoded,
    fingerprint,
    is_hidden,
    moves_of,
    new_attempt,
    rank,
    update_attempt,
)


def add(puzzle: SavedPuzzle, game: Game) -> SavedAttempt:
    """Save a friend's game, and return its attempt. A game that is already saved takes the newer name."""
    game = game.copy()
    game.rival = None
    known = _games_with(puzzle, game.moves)
    if not known:
        puzzle["attempts"].append(attempt := new_attempt(_id_of(puzzle, game), "sender", game))
        return attempt
    game.name = game.name or decoded(known[-1]).name
    for attempt in known:
        update_attempt(attempt, game)
    _replace_rival(puzzle, game.moves, game.attempt)
    return known[-1]


def remove(puzzle: SavedPuzzle, moves: tuple[Move, ...]) -> None:
    """Delete a friend's game, also from the attempts in which it is the rival."""
    for attempt in _games_with(puzzle, moves):
        puzzle["attempts"].remove(attempt)
    _replace_rival(puzzle, moves, None)


def table(puzzle: SavedPuzzle) -> list[SavedAttempt]:
    """Return each friend's best game and the player's, best first. Without friends it is empty."""
    sent = {
        moves_of(attempt): attempt
        for attempt in puzzle["attempts"]
        if attempt["owner"] == "sender" and (attempt["outcome"]["finished"] or is_hidden(attempt))
    }
    best_by_name = {
        decoded(game).name or moves: game
        for moves, game in sorted(sent.items(), key=lambda item: rank(item[1]))
    }
    games = filter(None, (best_result(puzzle), *best_by_name.values()))
    return sorted(games, key=rank, reverse=True) if sent else []


def _id_of(puzzle: SavedPuzzle, game: Game) -> str:
    """The same game gets the same id in every tab and on every device."""
    return fingerprint(f"{puzzle['key']} {game.moves}")


def _games_with(puzzle: SavedPuzzle, moves: tuple[Move, ...]) -> list[SavedAttempt]:
    """There may be several, because earlier releases saved the same game once for each name."""
    return [other for other in puzzle["attempts"] if other["owner"] == "sender" and moves_of(other) == moves]


def _replace_rival(puzzle: SavedPuzzle, moves: tuple[Move, ...], rival: Attempt | None) -> None:
    """Replace or remove the rival in every attempt whose rival made these moves."""
    for attempt in puzzle["attempts"]:
        record = read_link(attempt["link"])
        if record.rival and record.rival.moves == moves:
            attempt["link"] = write_link(record._replace(rival=rival))
