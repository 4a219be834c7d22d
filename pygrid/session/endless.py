"""Endless Block Party. The next puzzle depends only on how the last few went."""

from collections.abc import Sequence
from typing import cast

from pygrid.deal import GRADES
from pygrid.deal.levels import level, level_count
from pygrid.modes import ENDLESS, DealRequest
from pygrid.session import attempts, dealer, lookup, store
from pygrid.session.attempts import OpenGame
from pygrid.session.index_rows import Ending, EndlessRow, LevelRow
from pygrid.session.messages import RequestContext, TabState
from pygrid.session.transaction import Transaction
from pygrid.words import _

RETURNS_AFTER = 3  # A puzzle that the player failed is offered once more, after this many others.
_PUZZLES_CONSIDERED = 10
_GRADE_STEPS: dict[Ending, int] = {"first-try": 1, "cleared": 0, "stuck": -1}


async def next_game(
    transaction: Transaction, tab: TabState | None, context: RequestContext
) -> tuple[OpenGame, str]:
    """Return a failed puzzle whose turn has come, or else a new one, and what to tell the player about it."""
    played = await _recently_played()
    on_screen = await transaction.puzzle(tab["puzzle"]) if tab else None
    for row in reversed(played[RETURNS_AFTER:]):
        is_due = row["ending"] == "stuck" and not row["returned"]
        if is_due and (failed := await transaction.puzzle(row["puzzle"])) and failed is not on_screen:
            return attempts.start(failed, context["id"]), _("You missed this one earlier. Have another go.")
    shown_grade = on_screen.get("grade") if on_screen else None
    # Without any results, as when storage can't be read, the grade stays as it is.
    grade = shown_grade if shown_grade and not played else await _grade_after(played)
    deal, mode = await dealer.deal(_request(grade), context["seed"])
    new = await lookup.start_dealt(transaction, deal, mode, context["id"])
    if not played or not deal.puzzle.grade:
        return new, ""
    return new, _news(deal.puzzle.grade, played[0]["grade"], shown_grade)


def _news(grade: int, last_played: int, on_screen: int | None) -> str:
    """Return the sentence that announces a change of grade, or "" if the grade stays the same.

    The grade on the screen differs from the last one played after a skipped or a returning puzzle.
    """
    name = _(GRADES[grade].name)
    if grade == (on_screen or last_played):
        return ""
    if grade == last_played:
        return _("Back to your usual difficulty: {grade}.", grade=name)
    if grade > last_played:
        return _("Well solved! This one is harder: {grade}.", grade=name)
    return _("Here is an easier one: {grade}.", grade=name)


async def prepare(seed: str, *, is_playing: bool) -> None:
    """Deal each puzzle that may come next. While one is being played, it can still end in any way."""
    grade = await _grade_after(await _recently_played())
    for step in _GRADE_STEPS.values() if is_playing else [0]:
        await dealer.deal(_request(_stepped(grade, step)), seed)


async def _recently_played() -> list[EndlessRow]:
    """Return how the latest endless puzzles went, newest first."""
    [rows] = await lookup.index_values(store.key_range("endless/", _PUZZLES_CONSIDERED))
    return cast("list[EndlessRow]", rows)


async def _grade_after(played: Sequence[EndlessRow]) -> int:
    """Return the next puzzle's grade. The first is as hard as the highest level that was cleared."""
    if played:
        return _stepped(played[0]["grade"], _GRADE_STEPS[played[0]["ending"]])
    [rows] = await lookup.index_values(store.key_range("level/blockparty/", level_count("blockparty")))
    highest = max((row["number"] for row in cast("list[LevelRow]", rows) if row["stars"]), default=1)
    return level("blockparty", highest).puzzle.grade or min(GRADES)


def _stepped(grade: int, step: int) -> int:
    """Return the grade moved by `step`, or unchanged if there is no such grade."""
    return grade + step if grade + step in GRADES else grade


def _request(grade: int) -> DealRequest:
    return {"mode": ENDLESS, "grade": grade}
