"""The saved form of a puzzle and its attempts, and the facts that follow from it without any replay."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from hashlib import blake2s
from typing import Literal, NamedTuple, NotRequired, TypedDict, TypeGuard, cast

from pygrid.errors import MalformedError
from pygrid.formats.json_types import matches_type
from pygrid.formats.link import read_link, write_link
from pygrid.games.record import Attempt, Puzzle, Record
from pygrid.games.rules import Move
from pygrid.modes import Grade, Mode, Origin, mode_named, modes_of
from pygrid.play import Game, with_all_redone
from pygrid.stars import StarRule, stars

# Who made an attempt's moves. Only the player's attempts count.
#   player  The player made every move.
#   sender  The moves came in a link.
#   shared  The first moves came in a link, and the player went on from there.
#   coach   The coach began it. Only earlier releases stored these.
Owner = Literal["player", "sender", "shared", "coach"]


class Outcome(TypedDict):
    """The result of replaying all of an attempt's moves. It is saved so that lists need no replay."""

    moves: int
    score: int
    finished: bool
    cleared: bool
    stars: int  # those that don't depend on the attempt's `goals`, which may be set later
    undid: bool  # it isn't a first try, because it followed an undo or an earlier attempt
    hinted: bool


class SavedAttempt(TypedDict):
    id: str
    owner: Owner
    link: str  # holds every move, even those that are undone, with the two flags for help and any rival
    played: int  # how many of the moves are not undone
    outcome: Outcome
    opened: int  # when the player last opened it, in milliseconds
    begun: NotRequired[str]  # the player's date at the first move
    time: NotRequired[int]  # the milliseconds of play up to its last move, unless they weren't all measured
    before: NotRequired[str]  # the id of the game that Undo returns to from the start of this one
    source: NotRequired[str]  # a fingerprint of the link that it was opened from
    goals: NotRequired[list[int]]  # the scores for one, two and three stars; empty if the puzzle has none


class PackPlace(TypedDict):
    key: str
    number: int
    length: int


class RatingChange(TypedDict):
    """What a rated puzzle did to the player's rating."""

    number: int  # The player's first rated puzzle of this game has the number 1.
    before: int
    after: int
    attempt: str  # the id of the attempt that was rated


class SavedPuzzle(Origin):
    key: str
    link: str
    mode: str
    title: NotRequired[str]  # the links in this puzzle and its attempts leave it out
    pack: NotRequired[PackPlace]  # the pack that it was last opened from
    par: NotRequired[int]  # once the coach has found it
    difficulty: NotRequired[int]  # only for a rated puzzle from the bank
    rating: NotRequired[RatingChange]  # once that puzzle has been solved or missed
    sent: NotRequired[list[str]]  # fingerprints of the player's links: see `own_links.py`
    undid: bool  # an attempt with moves was deleted, so no later one is a first try
    hinted: bool  # a hint was shown, so every later move is made with hints
    attempts: list[SavedAttempt]


class SavedGame(NamedTuple):
    puzzle: SavedPuzzle
    attempt: SavedAttempt

    @property
    def id(self) -> str:
        return game_id(self.puzzle["key"], self.attempt["id"])

    @property
    def mode(self) -> Mode:
        return mode_named(self.puzzle["mode"])


def game_id(puzzle_key: str, attempt_id: str) -> str:
    """Return the id that identifies an attempt among those of all puzzles."""
    return f"{puzzle_key}/{attempt_id}"


def fingerprint(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


def key_of(puzzle: Puzzle) -> str:
    """Return the key under which a puzzle is saved. Only its rules and its board affect the key."""
    if (puzzle.daily, puzzle.level, puzzle.grade) != (None, None, None):
        puzzle = replace(puzzle, daily=None, level=None, grade=None)
    return fingerprint(_link_to(puzzle))


@lru_cache(maxsize=4)
def _link_to(puzzle: Puzzle) -> str:
    """Return a puzzle's link without its title. Saving a new puzzle needs it twice, hence the cache."""
    return write_link(Record(replace(puzzle, title="") if puzzle.title else puzzle))


def new_puzzle(puzzle: Puzzle, mode: Mode) -> SavedPuzzle:
    saved: SavedPuzzle = {
        "key": key_of(puzzle),
        "link": _link_to(puzzle),
        "mode": mode.key,
        "undid": False,
        "hinted": False,
        "attempts": [],
    }
    saved.update(cast("SavedPuzzle", mode.origin(puzzle)))
    if puzzle.title:
        saved["title"] = puzzle.title
    return saved


def is_valid(value: object) -> TypeGuard[SavedPuzzle]:
    """Return whether a stored value has the form of a saved puzzle. Its links are checked only by replay."""
    if matches_type(value, SavedPuzzle):
        puzzle = cast("SavedPuzzle", value)
        with suppress(MalformedError, ValueError):
            mode_named(puzzle["mode"])
            for day in puzzle.get("day"), *(attempt.get("begun") for attempt in puzzle["attempts"]):
                date.fromisoformat(day or str(date.min))
            return True
    return False


def title_of(puzzle: SavedPuzzle) -> str:
    """Return the title that a link gave the puzzle. A daily or a level keeps its own name instead."""
    return "" if mode_named(puzzle["mode"]).has_fixed_boards else puzzle.get("title", "")


def counted_in(puzzle: SavedPuzzle) -> Mode:
    """Return the mode whose statistics include the puzzle. An endless puzzle counts under its grade."""
    mode = mode_named(puzzle["mode"])
    return next((grade for grade in modes_of(mode.game, Grade) if grade.grade == puzzle.get("grade")), mode)


def new_attempt(attempt_id: str, owner: Owner, game: Game) -> SavedAttempt:
    link, played = link_of(game), len(game.moves)
    return SavedAttempt(
        id=attempt_id, owner=owner, link=link, played=played, outcome=_outcome(game), opened=0
    )


def update_attempt(attempt: SavedAttempt, game: Game) -> None:
    """Store a game's moves and outcome in its attempt."""
    attempt |= {"link": link_of(game), "played": len(game.moves), "outcome": _outcome(game)}


def link_of(game: Game) -> str:
    """Return the link under which a game is saved. It includes undone moves, so Redo survives a reload."""
    puzzle, attempt, rival = game.record
    untitled = replace(puzzle, title="") if puzzle.title else puzzle
    return write_link(Record(untitled, attempt._replace(moves=game.moves + game.undone), rival))


def _outcome(game: Game) -> Outcome:
    """Return how the game stands after all its moves, including any that are undone."""
    end = with_all_redone(game)
    finished = bool(end.moves) and end.is_over()
    return Outcome(
        moves=len(end.moves),
        score=end.score,
        finished=finished,
        cleared=end.is_cleared(),
        stars=stars(end) if finished else 0,
        undid=end.undid,
        hinted=end.hinted,
    )


def decoded(attempt: SavedAttempt) -> Attempt:
    """Return the moves, flags and name in an attempt's link."""
    return read_link(attempt["link"]).attempt


def moves_of(attempt: SavedAttempt) -> tuple[Move, ...]:
    return decoded(attempt).moves


def is_result(attempt: SavedAttempt) -> bool:
    """Return whether the attempt counts: it is finished, and the player made every move."""
    return attempt["owner"] == "player" and attempt["outcome"]["finished"]


def is_tried(attempt: SavedAttempt) -> bool:
    """Return whether any of its moves was made by the player."""
    return attempt["owner"] != "sender" and attempt["outcome"]["moves"] > 0


def is_retry(puzzle: SavedPuzzle, attempt: SavedAttempt) -> bool:
    """Return whether the player has made moves on the puzzle in any other attempt, even a deleted one."""
    return puzzle["undid"] or any(
        is_tried(other) for other in puzzle["attempts"] if other["id"] != attempt["id"]
    )


def is_in_progress(attempt: SavedAttempt) -> bool:
    return is_tried(attempt) and not attempt["outcome"]["finished"]


def is_at_its_end(attempt: SavedAttempt) -> bool:
    """Return whether the attempt is finished and no move of it is undone."""
    return attempt["outcome"]["finished"] and attempt["played"] == attempt["outcome"]["moves"]


def is_read_only(attempt: SavedAttempt) -> bool:
    """Return whether the attempt is finished or is a friend's. A move in such a game starts a new attempt."""
    return attempt["outcome"]["finished"] or attempt["owner"] == "sender"


def is_hidden(attempt: SavedAttempt) -> bool:
    """Return whether it came as the rival in a challenge, in which case no list offers to show its moves."""
    return attempt["owner"] == "sender" and "source" not in attempt


def help_level(attempt: SavedAttempt) -> int:
    """Return 0 for a first try, 2 if hints were shown, and 1 for any other attempt."""
    return 2 if attempt["outcome"]["hinted"] else int(attempt["outcome"]["undid"])


def rank(attempt: SavedAttempt) -> tuple[int, int]:
    """Return the sort key for results. A higher score is better, and less help breaks a tie."""
    return attempt["outcome"]["score"], -help_level(attempt)


def results_of(puzzle: SavedPuzzle) -> list[SavedAttempt]:
    """Return the attempts at a puzzle that count in the statistics."""
    return [attempt for attempt in puzzle["attempts"] if is_result(attempt)]


def best_result(puzzle: SavedPuzzle) -> SavedAttempt | None:
    """Return the player's best result on a puzzle. Of several equal results, return the first."""
    return max(results_of(puzzle), key=rank, default=None)


def stars_on(puzzle: SavedPuzzle) -> int:
    """Return the most stars that any of the player's results has earned on a puzzle."""

    def earned(attempt: SavedAttempt) -> int:
        outcome = attempt["outcome"]
        if "level" in puzzle:
            return outcome["stars"]
        rule = StarRule(attempt.get("goals", ()))
        is_won = outcome["cleared"] or outcome["stars"] > 0  # Without goals, only a win earns a star.
        return rule.stars_for(outcome["score"], outcome["moves"], is_won)

    return max(map(earned, results_of(puzzle)), default=0)


def lateness(attempt: SavedAttempt, day: date) -> int:
    """Return the number of days between a daily's date and the attempt's first move, in either direction."""
    return abs((date.fromisoformat(attempt.get("begun", str(date.min))) - day).days)


def latest(attempts: Iterable[SavedAttempt]) -> SavedAttempt | None:
    """Return the attempt that was opened most recently."""
    return max(attempts, key=lambda attempt: attempt["opened"], default=None)
