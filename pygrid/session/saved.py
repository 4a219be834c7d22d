"""The stored form: a puzzle, and every attempt at it. docs/formats.md describes it."""

from dataclasses import replace
from hashlib import blake2s
from typing import Literal, NamedTuple, NotRequired, TypedDict

from pygrid.deal import GRADES, levels
from pygrid.formats.link import write_link
from pygrid.games.record import Puzzle, Record
from pygrid.modes import Mode, mode_named, modes_of
from pygrid.play import Game, at_end

# Who made the first move. A game that the player went on with from a sender's moves is `shared`.
Owner = Literal["player", "sender", "shared", "coach"]


class Outcome(TypedDict):
    """What replaying all of an attempt's moves gives, kept so that no list has to replay them."""

    moves: int
    score: int
    finished: bool
    cleared: bool
    stars: int  # on a level
    undid: bool
    hinted: bool


class SavedAttempt(TypedDict):
    id: str
    owner: Owner
    link: str  # with the moves that Redo would play, the help used, and any rival
    played: int
    outcome: Outcome
    opened: int  # when it was last gone to, in milliseconds
    begun: NotRequired[str]  # the player's date at the first move
    before: NotRequired[str]  # the attempt that Undo goes back to from the start, as PUZZLE/ID
    source: NotRequired[str]  # a fingerprint of the link that it was opened from
    goals: NotRequired[list[int]]  # the scores for one, two and three stars


class PackPlace(TypedDict):
    key: str
    number: int
    length: int


class SavedPuzzle(TypedDict):
    key: str
    link: str
    mode: str
    day: NotRequired[str]
    level: NotRequired[int]
    grade: NotRequired[int]  # of an endless puzzle
    title: NotRequired[str]  # kept here alone, and not in its links
    pack: NotRequired[PackPlace]  # that it was last played in
    par: NotRequired[int]  # once the coach has found it
    undid: bool  # any further move is made with undo, although the moves taken back have been deleted
    hinted: bool  # any further move is made with hints
    attempts: list[SavedAttempt]


class SavedGame(NamedTuple):
    puzzle: SavedPuzzle
    attempt: SavedAttempt

    @property
    def name(self) -> str:
        return f"{self.puzzle['key']}/{self.attempt['id']}"

    @property
    def mode(self) -> Mode:
        return mode_named(self.puzzle["mode"])


def fingerprint(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


def key_of(puzzle: Puzzle) -> str:
    """A puzzle is its rules and its board, whatever a link says of where they came from."""
    return fingerprint(write_link(Record(replace(puzzle, daily=None, level=None, grade=None, title=""))))


def new_puzzle(puzzle: Puzzle, mode: Mode) -> SavedPuzzle:
    saved = SavedPuzzle(
        key=key_of(puzzle),
        link=write_link(Record(replace(puzzle, title=""))),
        mode=mode.key,
        undid=False,
        hinted=False,
        attempts=[],
    )
    if puzzle.title:
        saved["title"] = puzzle.title
    if mode.kind == "daily" and puzzle.daily:
        saved["day"] = str(puzzle.daily)
    if mode.kind == "level" and puzzle.level:
        saved["level"] = puzzle.level
    if mode.kind == "endless" and puzzle.grade in GRADES:
        saved["grade"] = puzzle.grade
    return saved


def counted_in(puzzle: SavedPuzzle) -> Mode:
    """The mode whose statistics it joins. An endless puzzle is compared with the others of its grade."""
    mode = mode_named(puzzle["mode"])
    return next((one for one in modes_of(mode.game, "grade") if one.grade == puzzle.get("grade")), mode)


def new_attempt(attempt_id: str, owner: Owner, game: Game) -> SavedAttempt:
    link, played = link_of(game), len(game.moves)
    return SavedAttempt(
        id=attempt_id, owner=owner, link=link, played=played, outcome=_outcome(game), opened=0
    )


def record_in(attempt: SavedAttempt, game: Game) -> None:
    attempt |= {"link": link_of(game), "played": len(game.moves), "outcome": _outcome(game)}


def link_of(game: Game) -> str:
    """It holds the undone moves too, so that Redo survives a reload."""
    puzzle, attempt, rival = game.record
    untitled = replace(puzzle, title="") if puzzle.title else puzzle
    return write_link(Record(untitled, attempt._replace(moves=game.moves + game.undone), rival))


def _outcome(game: Game) -> Outcome:
    end = at_end(game)
    finished = bool(end.moves) and end.is_over()
    return Outcome(
        moves=len(end.moves),
        score=end.score,
        finished=finished,
        cleared=end.is_cleared(),
        stars=levels.stars(end) if finished else 0,
        undid=end.undid,
        hinted=end.hinted,
    )


def counts(attempt: SavedAttempt) -> bool:
    """Whether it is one of the player's results."""
    return attempt["owner"] == "player" and attempt["outcome"]["finished"]


def is_tried(attempt: SavedAttempt) -> bool:
    """Whether it has moves that were made here."""
    return attempt["owner"] != "sender" and attempt["outcome"]["moves"] > 0


def is_in_progress(attempt: SavedAttempt) -> bool:
    return is_tried(attempt) and not attempt["outcome"]["finished"]


def is_over(attempt: SavedAttempt) -> bool:
    """Whether it is finished, and stands at its end."""
    return attempt["outcome"]["finished"] and attempt["played"] == attempt["outcome"]["moves"]


def is_rival_only(attempt: SavedAttempt) -> bool:
    """It came in a challenge, so its moves are not on show."""
    return attempt["owner"] == "sender" and "source" not in attempt


def stars_on(puzzle: SavedPuzzle) -> int:
    """The most that a result has earned: on a level by its rules, and elsewhere by its own goals."""
    return max(
        (
            one["outcome"]["stars"]
            if "level" in puzzle
            else sum(one["outcome"]["score"] >= goal for goal in one.get("goals", ()))
            for one in filter(counts, puzzle["attempts"])
        ),
        default=0,
    )


def is_settled(attempt: SavedAttempt) -> bool:
    """A finished game never changes, nor does one that was sent: a move in it starts another attempt."""
    return attempt["outcome"]["finished"] or attempt["owner"] == "sender"


def kinds_of_help(attempt: SavedAttempt) -> int:
    return attempt["outcome"]["undid"] + attempt["outcome"]["hinted"]


def latest(attempts: list[SavedAttempt]) -> SavedAttempt | None:
    return max(attempts, key=lambda attempt: attempt["opened"], default=None)
