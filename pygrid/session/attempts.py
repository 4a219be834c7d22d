"""The rules for changing an attempt: whose moves they are, and how the result will be marked."""

import json
from dataclasses import dataclass

from pygrid.formats.link import read_link
from pygrid.play import Game, with_all_redone
from pygrid.session.schema import (
    Owner,
    SavedAttempt,
    SavedGame,
    SavedPuzzle,
    fingerprint,
    is_in_progress,
    is_read_only,
    is_retry,
    is_tried,
    moves_of,
    new_attempt,
    update_attempt,
)


@dataclass
class OpenGame:
    """A saved attempt together with its replay."""

    puzzle: SavedPuzzle
    attempt: SavedAttempt
    game: Game

    @property
    def saved(self) -> SavedGame:
        return SavedGame(self.puzzle, self.attempt)

    @property
    def resumes(self) -> bool:
        """Whether a new visit opens on this game, and not on Home."""
        return is_in_progress(self.attempt) or (self.saved.mode.is_guided and not self.game.is_over())

    @property
    def is_own(self) -> bool:
        return self.attempt["owner"] == "player"

    @property
    def position_id(self) -> str:
        """Identifies what is on the screen: the puzzle, the moves, their owner and the rival."""
        shown = self.puzzle["key"], self.attempt["owner"], self.game.moves, self.game.record.rival
        return fingerprint(json.dumps(shown))


def add(puzzle: SavedPuzzle, attempt_id: str, game: Game, owner: Owner = "player") -> OpenGame:
    """Add an attempt. It replaces any with the same id, so a repeated request adds it only once."""
    attempt = new_attempt(attempt_id, owner, game)
    for other in filter(_has_usable_goals, puzzle["attempts"]):  # All attempts at a puzzle share its goals.
        attempt["goals"] = other["goals"]
    puzzle["attempts"] = [*(other for other in puzzle["attempts"] if other["id"] != attempt_id), attempt]
    return OpenGame(puzzle, attempt, game)


def _has_usable_goals(attempt: SavedAttempt) -> bool:
    """Return whether the attempt has goals and all of them are above zero.

    Earlier releases set some goals at zero or below. Only games that are already finished keep those.
    """
    return "goals" in attempt and all(goal > 0 for goal in attempt["goals"])


def start(puzzle: SavedPuzzle, attempt_id: str, rival: Game | None = None) -> OpenGame:
    """Add an attempt with no moves. It replaces any other such attempt, unless that one was rated."""
    game = Game(read_link(puzzle["link"]).puzzle)
    game.rival = rival
    rated_id = puzzle["rating"]["attempt"] if "rating" in puzzle else None
    empty_ids = (other["id"] for other in puzzle["attempts"] if not other["outcome"]["moves"])
    return add(puzzle, next((each for each in empty_ids if each != rated_id), attempt_id), game)


def is_same_position(one: SavedAttempt, other: SavedAttempt) -> bool:
    """Return whether two attempts have the same moves and position. Hints and rivals may differ."""
    return one["played"] == other["played"] and (
        one["link"] == other["link"] or moves_of(one) == moves_of(other)
    )


def record_move(
    current: OpenGame, game: Game, today: str, new_id: str, *, is_stale: bool = False
) -> OpenGame:
    """Record the move that the player has just made in `game`, and return the attempt that now holds it.

    The move goes into the current attempt if it can. It starts another attempt, with the id `new_id`, if it
    would change a finished game, a friend's game, or moves that another tab has made (`is_stale`).
    """
    owner = _owner_after_move(current.attempt, game)
    if is_stale or is_read_only(current.attempt) or owner != current.attempt["owner"]:
        current = _branch(current, game, new_id, owner, is_stale=is_stale)
    puzzle, attempt = current.puzzle, current.attempt
    game.undid |= is_retry(puzzle, attempt)
    game.hinted |= puzzle["hinted"]
    attempt.setdefault("begun", today)
    if not _has_usable_goals(attempt):
        attempt.pop("goals", None)
    update_attempt(attempt, game)
    return OpenGame(puzzle, attempt, game)


def record_time(before: OpenGame, after: OpenGame, elapsed: int) -> None:
    """Record the time on the clock at the move that led from one game to the other.

    An attempt has no time if any of its moves was made without the clock, as in a link or an earlier release.
    """
    earlier, is_first_move = before.attempt.get("time", 0), len(after.game.moves) == 1
    if is_first_move and after.attempt is not before.attempt:
        # The player undid a whole finished game. The page's clock went on from that game's time.
        after.attempt["time"] = max(1, elapsed - earlier)
    elif is_first_move or earlier:
        after.attempt["time"] = max(1, elapsed, earlier)


def _owner_after_move(attempt: SavedAttempt, game: Game) -> Owner:
    """Return the attempt's owner after the player's move. It is the player only if they made every move."""
    if len(game.moves) == 1:
        return "player"
    return "shared" if attempt["owner"] == "sender" else attempt["owner"]


def _branch(old: OpenGame, game: Game, new_id: str, owner: Owner, *, is_stale: bool) -> OpenGame:
    """Start a new attempt with the moves in `game`. Undo leads from its start back to the old attempt."""
    has_inherited_moves = len(game.moves) > 1
    if not has_inherited_moves:  # The flags and the name belonged to the moves that were undone.
        game.undid, game.hinted, game.name = False, False, ""
    new = add(old.puzzle, new_id, game, owner)
    new.attempt["before"] = old.saved.id
    if has_inherited_moves and "begun" in old.attempt:
        new.attempt["begun"] = old.attempt["begun"]
    if has_inherited_moves and "source" in old.attempt:
        new.attempt["source"] = old.attempt["source"]
    if is_read_only(old.attempt) and not is_stale:  # Undo should find the old game as it ended.
        old.attempt["played"] = old.attempt["outcome"]["moves"]
    return new


def go_to(current: OpenGame, played: int) -> None:
    """Undo or redo until `played` moves stand. Looking back through a finished game isn't an undo."""
    current.game = current.game.after(played)
    if is_read_only(current.attempt):
        current.attempt["played"] = played
    else:
        current.game.undid |= played < current.attempt["played"]
        update_attempt(current.attempt, current.game)


def go_to_end(current: OpenGame) -> None:
    go_to(current, current.attempt["outcome"]["moves"])


def set_rival(current: OpenGame, rival: Game) -> None:
    """Set the game to beat. This has no effect on the result, so even a finished game can get a new rival."""
    current.game.rival = with_all_redone(rival)
    current.game.rival.rival = None
    update_attempt(current.attempt, current.game)


def mark_hinted(current: OpenGame) -> None:
    """Record a hint, which marks every later move on this puzzle. Finished games are not changed."""
    current.puzzle["hinted"] = True
    if not is_read_only(current.attempt):
        current.game.hinted = True
        update_attempt(current.attempt, current.game)


def delete(saved: SavedGame) -> None:
    """Remove an attempt from its puzzle.

    If the player had made moves in it, no later attempt at the puzzle is a first try. Where Undo led to it
    from another attempt at the same puzzle, Undo now leads to the game that came before it.
    """
    puzzle, attempt = saved
    puzzle["undid"] |= is_tried(attempt)
    puzzle["attempts"].remove(attempt)
    for other in puzzle["attempts"]:
        if other.get("before") == saved.id and "before" in attempt:
            other["before"] = attempt["before"]


def keep_history(puzzle: SavedPuzzle, attempt_id: str) -> None:
    """Keep a puzzle whose last game was deleted, so that its hints and tries still mark later results.

    A puzzle is saved for as long as it has an attempt, and no list shows an empty one.
    """
    if not puzzle["attempts"] and (puzzle["undid"] or puzzle["hinted"]):
        start(puzzle, attempt_id)
