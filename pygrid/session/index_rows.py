"""The rows of the index. Their keys sort in the order that lists need, so no list reads every saved game.

    unfinished/NEWEST FIRST/GAME         unfinished attempts that have a move or came in a link
    finished/NEWEST FIRST/GAME           finished attempts
    mode/MODE/NEWEST FIRST/GAME          each puzzle's latest attempt
    result/MODE/ENDING/BEST FIRST/GAME   each puzzle's best result
    day/NEWEST FIRST/MODE                how each daily stands
    level/MODE/LEVEL                     how each level stands
    endless/NEWEST FIRST/GAME            how each endless puzzle went, in the order of first attempts

A puzzle's rows depend on that puzzle alone, and are written together with it. So there is no total for
two tabs to disagree about, and the whole index can be built again from the puzzles.
"""

from collections.abc import Iterator
from datetime import date
from typing import Literal, TypedDict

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
PREFIX = INDEX + "3/"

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


class EndlessRow(TypedDict):
    puzzle: str
    grade: int
    ending: Ending  # `stuck` also covers a puzzle that the player left
    returned: bool  # it has been offered a second time


def rows_of(puzzle: SavedPuzzle | None) -> dict[str, object]:
    """Return a puzzle's rows by key. Each key ends with a slash, so that none is a prefix of another."""
    if puzzle is None:
        return {}
    rows = (*_list_rows(puzzle), *_result_rows(puzzle))
    return {f"{PREFIX}{key}/": value for key, value in rows}


def _list_rows(puzzle: SavedPuzzle) -> Iterator[tuple[str, object]]:
    """Yield the puzzle's rows for the lists of games, for its mode and for endless play."""

    def row(list_name: str, attempt: SavedAttempt) -> tuple[str, object]:
        saved_id = game_id(puzzle["key"], attempt["id"])
        return f"{list_name}/{_descending(attempt['opened'])}/{saved_id}", saved_id

    attempts = [attempt for attempt in puzzle["attempts"] if not is_hidden(attempt)]
    for attempt in attempts:
        if attempt["outcome"]["moves"] or "source" in attempt:
            yield row("finished" if attempt["outcome"]["finished"] else "unfinished", attempt)
    if (last := latest(attempts)) and last["opened"]:
        yield row(f"mode/{puzzle['mode']}", last)
    if "grade" in puzzle and (tries := list(filter(is_tried, attempts))):
        key, _id = row("endless", min(tries, key=lambda attempt: attempt["opened"]))
        yield key, _endless_row(puzzle)


def _result_rows(puzzle: SavedPuzzle) -> Iterator[tuple[str, object]]:
    """Yield the puzzle's rows for its best result, and for its level or its day."""
    game, best = puzzle["mode"].partition("/")[0], best_result(puzzle)
    if best:
        saved_id = game_id(puzzle["key"], best["id"])
        order = "".join(map(_descending, rank(best)))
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
        game=puzzle["mode"].partition("/")[0],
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


def _endless_row(puzzle: SavedPuzzle) -> EndlessRow:
    # A restart follows an attempt at the same puzzle. Any other attempt began because the puzzle was offered.
    offers = sum(
        attempt["owner"] in ("player", "coach") and not attempt.get("before", "").startswith(puzzle["key"])
        for attempt in puzzle["attempts"]
    )
    return EndlessRow(
        puzzle=puzzle["key"], grade=puzzle["grade"], ending=_ending(puzzle), returned=offers > 1
    )


def day_prefix(day: date) -> str:
    """Return the start of the keys of one day's rows."""
    return f"day/{_descending(day.toordinal())}/"


def _descending(number: int) -> str:
    """Return digits that sort larger numbers first."""
    return f"{5 * 10**15 - number:016}"
