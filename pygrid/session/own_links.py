"""Recognising a link that the player shared. Links don't identify a sender, so the browser remembers them.

A puzzle keeps a fingerprint of the moves, flags and name in each link that was sent from it.
"""

import json

from pygrid.games.record import Attempt
from pygrid.session.schema import SavedPuzzle, decoded, fingerprint


def fingerprint_of(version: Attempt) -> str:
    """JSON is used because its form, unlike `repr`, doesn't depend on the names of classes."""
    return fingerprint(json.dumps(version))


def note_sent(puzzle: SavedPuzzle, version: str, player_name: str) -> None:
    """Record the fingerprint of a link that the player has shared."""
    puzzle["sent"] = list(dict.fromkeys([*_sent_from(puzzle, player_name), version]))


def is_own(puzzle: SavedPuzzle, version: Attempt, player_name: str) -> bool:
    """Return whether the player has shared a link with exactly these moves, flags and name."""
    return fingerprint_of(version) in _sent_from(puzzle, player_name)


def _sent_from(puzzle: SavedPuzzle, player_name: str) -> list[str]:
    """Earlier releases kept no record, so for their puzzles assume that every attempt may have been sent."""
    if "sent" in puzzle:
        return puzzle["sent"]
    return [
        fingerprint_of(own._replace(moves=own.moves[:length], name=name))
        for attempt in puzzle["attempts"]
        if attempt["owner"] == "player"
        for own in [decoded(attempt)]
        for length in (attempt["played"], len(own.moves))
        for name in ("", player_name)
    ]
