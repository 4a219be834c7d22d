"""The rows of the index. Their keys sort in the order that lists need, so no list reads every saved game.

    unfinished/NEWEST FIRST/GAME         unfinished attempts that have a move or came in a link
    finished/NEWEST FIRST/GAME           finished attempts
    mode/MODE/NEWEST FIRST/GAME          each puzzle's latest attempt
    result/MODE/ENDING/BEST FIRST/GAME   each puzzle's best result
    day/NEWEST FIRST/MODE                how each daily stands
    level/MODE/LEVEL                     how each level stands
    rated/GAME'S NAME/NEWEST FIRST/KEY   how each rated puzzle went
    endless/GAME'S NAME/NEWEST FIRST/KEY how each endless puzzle of an earlier release went

A puzzle's rows depend on that puzzle alone, and are written together with it. So there is no total for
two tabs to disagree about, and the whole index can be built again from the puzzles.
"""

from collections.abc import Iterator
from datetime import date
from typing import Literal, TypedDict

from pygrid.modes import mode_named
from pygrid.session.schema import (
    SavedAttempt,
    SavedPuzzle,
    best_result,
    counted_in,
    game_id,
    help_level,
    is_hidden,
    is_tried,
    lateness,
    latest,
    rank,
    results_of,
    stars_on,
)
from pygrid.session.store import INDEX

# Raise the number whenever a puzzle's rows change. The index is then rebuilt.
PREFIX = INDEX + "4/"

# How a puzzle has ended: cleared on the first try, cleared in another way, or not cleared.
Ending = Literal["first-try", "cleared", "stuck"]


class DayRow(TypedDict):
    day: str
    game: str
    score: int | None  # the best, or None if no attempt is finished
    stars: int
    hinted: bool  # the best result had hints
    lateness: int | None  # the fewest days between its date and the first move of a finished attempt


class LevelRow(TypedDict):
    game: str
    number: int
    stars: int


class RatedRow(TypedDict):
    puzzle: str
    number: int
    rating: int  # the player's, after this puzzle
    solved: bool
    returned: bool  # it has been offered a second time


class EndlessRow(TypedDict):
    grade: int
    solved: bool  # on the first try


def rows_of(puzzle: SavedPuzzle | None) -> dict[str, object]:
    """Return a puzzle's rows by key. Each key ends with a slash, so that none is a prefix of another."""
    if puzzle is None:
        return {}
    rows = (*_list_rows(puzzle), *_result_rows(puzzle), *_rating_rows(puzzle))
    return {f"{PREFIX}{key}/": value for key, value in rows}


def _list_rows(puzzle: SavedPuzzle) -> Iterator[tuple[str, object]]:
    """Yield the puzzle's rows for the lists of games and for its mode.

    Rated puzzles are in no list, because there are so many and the missed ones return by themselves.
    """

    def row(list_name: str, attempt: SavedAttempt) -> tuple[str, object]:
        saved_id = game_id(puzzle["key"], attempt["id"])
        return f"{list_name}/{descending(attempt['opened'])}/{saved_id}", saved_id

    attempts = [attempt for attempt in puzzle["attempts"] if not is_hidden(attempt)]
    for attempt in () if mode_named(puzzle["mode"]).is_rated else attempts:
        if attempt["outcome"]["moves"] or "source" in attempt:
            yield row("finished" if attempt["outcome"]["finished"] else "unfinished", attempt)
    if (last := latest(attempts)) and last["opened"]:
        yield row(f"mode/{puzzle['mode']}", last)


def _result_rows(puzzle: SavedPuzzle) -> Iterator[tuple[str, object]]:
    """Yield the puzzle's rows for its best result, and for its level or its day."""
    game, best = mode_named(puzzle["mode"]).game, best_result(puzzle)
    if best:
        saved_id = game_id(puzzle["key"], best["id"])
        order = "".join(map(descending, rank(best)))
        yield f"result/{counted_in(puzzle).key}/{_ending(puzzle)}/{order}/{saved_id}", saved_id
    if best and "level" in puzzle:
        level = LevelRow(game=game, number=puzzle["level"], stars=stars_on(puzzle))
        yield f"level/{puzzle['mode']}/{puzzle['level']}", level
    if day := day_row(puzzle):
        yield f"{day_prefix(date.fromisoformat(day['day']))}{puzzle['mode']}", day


def day_row(puzzle: SavedPuzzle) -> DayRow | None:
    """Return how a daily stands, or None if the puzzle is no daily or the player has made no move in it."""
    if "day" not in puzzle or not any(map(is_tried, puzzle["attempts"])):
        return None
    day, best = date.fromisoformat(puzzle["day"]), best_result(puzzle)
    return DayRow(
        day=str(day),
        game=mode_named(puzzle["mode"]).game,
        score=best["outcome"]["score"] if best else None,
        stars=stars_on(puzzle),
        hinted=best is not None and best["outcome"]["hinted"],
        lateness=min((lateness(result, day) for result in results_of(puzzle)), default=None),
    )


def _ending(puzzle: SavedPuzzle) -> Ending:
    clears = [result for result in results_of(puzzle) if result["outcome"]["cleared"]]
    if not clears:
        return "stuck"
    return "cleared" if all(map(help_level, clears)) else "first-try"


def _rating_rows(puzzle: SavedPuzzle) -> Iterator[tuple[str, object]]:
    """Yield the row from which `rated.py` works out the player's rating, if the puzzle has one."""
    game, key = mode_named(puzzle["mode"]).game, puzzle["key"]
    if change := puzzle.get("rating"):
        # A restart follows an attempt at the same puzzle. Any other attempt began because it was offered.
        offers = sum(
            attempt["owner"] == "player" and not attempt.get("before", "").startswith(key)
            for attempt in puzzle["attempts"]
        )
        number, after = change["number"], change["after"]
        row = RatedRow(
            puzzle=key, number=number, rating=after, solved=after > change["before"], returned=offers > 1
        )
        yield f"rated/{game}/{descending(number)}/{key}", row
    if "grade" in puzzle and (last := latest(filter(is_tried, puzzle["attempts"]))):
        endless = EndlessRow(grade=puzzle["grade"], solved=_ending(puzzle) == "first-try")
        yield f"endless/{game}/{descending(last['opened'])}/{key}", endless


def day_prefix(day: date) -> str:
    """Return the start of the keys of one day's rows."""
    return f"day/{descending(day.toordinal())}/"


def descending(number: int) -> str:
    """Return digits that sort larger numbers first."""
    return f"{5 * 10**15 - number:016}"
