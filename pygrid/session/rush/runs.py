"""Saved runs. A run is one row, and up to three small rows list it, so that no screen reads every run.

    rush/run/GAME/SEED/ID/               the run
    rush/latest/NEWEST FIRST/ID/         its summary
    rush/best/GAME/BEST FIRST/ID/        its summary, once it is finished
    rush/day/NEWEST FIRST/ID/            its row for the streak, if it is a day's Rush

The listing rows are written together with the run, and never need rebuilding.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import TypedDict, cast

from pygrid.formats.json_types import matches_type
from pygrid.formats.run_link import RunRecord, write_run
from pygrid.session import store
from pygrid.session.index_rows import DayRow, descending
from pygrid.session.store import NO_LIMIT, RUSH
from pygrid.session.transaction import Transaction

DAYS = RUSH + "day/"

_RUNS, _LATEST, _BEST = RUSH + "run/", RUSH + "latest/", RUSH + "best/"


class SavedRun(TypedDict):
    key: str  # GAME/SEED/ID/
    link: str  # holds every move, and any rival's run
    begun: str  # the player's date at the start
    opened: int  # when it was started, in milliseconds
    time: int  # the milliseconds that its clock has run
    solved: int  # as replay gives it
    isTried: bool  # it has a move
    finished: bool


class RunSummary(TypedDict):
    key: str
    solved: int
    begun: str
    finished: bool


def new_run(record: RunRecord, run_id: str, begun: str, opened: int) -> SavedRun:
    """Return the saved form of a run whose clock hasn't started and whose moves haven't been counted."""
    return SavedRun(
        key=f"{record.game}/{record.seed}/{run_id}/",
        link=write_run(record),
        begun=begun,
        opened=opened,
        time=0,
        solved=0,
        isTried=False,
        finished=False,
    )


def parts_of(run: SavedRun) -> list[str]:
    """Return a run's game, seed and id."""
    return run["key"].split("/")[:3]


def day_of(seed: str) -> date | None:
    """Return the date whose Rush has this seed, or None for any other seed."""
    with suppress(ValueError):
        day = date.fromisoformat(seed)
        return day if str(day) == seed else None
    return None


def progress(run: SavedRun) -> tuple[bool, int]:
    """Return the sort key for two versions of one run. The version that has got further is greater."""
    return run["finished"], run["time"]


def put(transaction: Transaction, run: SavedRun) -> None:
    """Write a run and the rows that list it. A run that ended without a move counts for nothing."""
    game, seed, run_id = parts_of(run)
    transaction.put(_RUNS + run["key"], run)
    summary = RunSummary(key=run["key"], solved=run["solved"], begun=run["begun"], finished=run["finished"])
    transaction.put(f"{_LATEST}{descending(run['opened'])}/{run_id}/", summary)
    if not (run["finished"] and run["isTried"]):
        return
    transaction.put(f"{_BEST}{game}/{descending(run['solved'])}{run['opened']:016}/{run_id}/", summary)
    if day := day_of(seed):
        lateness = abs((date.fromisoformat(run["begun"]) - day).days)
        row = DayRow(
            day=seed, game=RUSH + game, score=run["solved"], stars=0, hinted=False, lateness=lateness
        )
        transaction.put(f"{DAYS}{descending(day.toordinal())}/{run_id}/", row)


async def runs_under(prefix: str = "") -> list[SavedRun]:
    """Return the runs whose keys start with a prefix, oldest first. By default, return every run."""
    values = (await store.values_under(_RUNS + prefix)).values()
    found = [cast("SavedRun", value) for value in values if matches_type(value, SavedRun)]
    return sorted(found, key=lambda run: run["opened"])


async def with_key(key: str) -> SavedRun | None:
    return next(iter(await runs_under(key)), None)


async def on_seed(game: str, seed: str) -> SavedRun | None:
    """Return the player's run on a seed's puzzles. A run that ended without a move doesn't use them up."""
    return next(
        (run for run in await runs_under(f"{game}/{seed}/") if run["isTried"] or not run["finished"]), None
    )


async def latest() -> RunSummary | None:
    """Return the run that was started last."""
    [rows] = await store.read_with_unsaved(store.key_range(_LATEST))
    return cast("RunSummary", rows[0]["value"]) if rows else None


def scores_on(day: date, played: Sequence[DayRow]) -> dict[str, int]:
    """Return the score of a day's Rush in each game in which it was played."""
    rows = (row for row in played if row["day"] == str(day) and row["game"].startswith(RUSH))
    return {row["game"].removeprefix(RUSH): row["score"] or 0 for row in rows}


async def best_runs(games: Sequence[str], most: int = NO_LIMIT) -> list[list[RunSummary]]:
    """Return each game's finished runs, best first. Of two equal runs, the earlier comes first."""
    found = await store.read_with_unsaved(*(store.key_range(f"{_BEST}{game}/", most) for game in games))
    return [[cast("RunSummary", row["value"]) for row in rows] for rows in found]
