"""The stars above the board: those that a game has earned, and what the others take."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from pygrid.deal.levels import level_of
from pygrid.page import blocks, names
from pygrid.page.blocks import Marks
from pygrid.play import Game
from pygrid.session.attempts import OpenGame
from pygrid.words import _, ngettext


class GoalStep(TypedDict):
    """What one, two or three stars take."""

    stars: Marks
    text: str
    missed: bool


class Goal(TypedDict):
    """The stars so far, and the way to the next. A puzzle of a few swaps shows all three `steps` instead."""

    stars: Marks
    text: str
    done: float | None
    thresholds: list[int]  # the scores for one, two and three stars, or the swaps on a Block Party level
    par: int | None  # None for a game that was saved or imported without par, until the coach has found it
    steps: NotRequired[list[GoalStep]]


def has_goals(current: OpenGame) -> bool:
    return "goals" in current.attempt or level_of(current.game.puzzle) is not None


def stars_earned(current: OpenGame) -> int:
    if current.attempt["owner"] == "coach" or not current.game.moves:
        return 0
    from pygrid.analysis import stars  # Late, like all that a link's first frame can do without.

    return stars(current.game, current.attempt.get("goals"))


def goal(current: OpenGame) -> Goal | None:
    game, earned = current.game, stars_earned(current)
    level, goals = level_of(game.puzzle), current.attempt.get("goals", [])
    if not (level or goals):
        return None
    stars = Goal(
        stars=blocks.stars(earned, names.star_count(earned)),
        text="",
        done=None,
        thresholds=list(level.goals or level.star_swaps or ()) if level else goals,
        par=level.par if level else current.puzzle.get("par"),
    )
    if level and level.goals:
        return stars if game.is_over() else stars | {"text": _stars_at(3, level.goals[-1])}
    if level and level.star_swaps:
        return stars | {"steps": _swap_steps(game, level.star_swaps, earned)}
    if game.rules.has_shapes and game.rules.aims_to_clear:
        return stars | {"steps": _score_steps(game, goals, earned)}
    target = next((score for score in goals if score > game.score), None)
    if target is None or game.is_over():
        return stars
    last = max([0, *(score for score in goals if score <= game.score)])
    done = max(0, game.score - last) / max(1, target - last)
    return stars | {"text": _stars_at(goals.index(target) + 1, target), "done": done}


def _stars_at(count: int, score: int) -> str:
    return _("{stars} at {score}", stars=names.star_count(count), score=score)


def _swap_steps(game: Game, star_swaps: Sequence[int], earned: int) -> list[GoalStep]:
    from pygrid.analysis import lost_by_count

    is_decided = game.is_over() or lost_by_count(game) is not None
    return [
        _step(
            count,
            ngettext("{count} swap", "{count} swaps", swaps),
            earned,
            is_too_late=is_decided or len(game.moves) >= swaps,
        )
        for count, swaps in enumerate(star_swaps, 1)
    ]


def _score_steps(game: Game, goals: Sequence[int], earned: int) -> list[GoalStep]:
    return [
        _step(count, _("{score} pts", score=score), earned, is_too_late=game.is_over())
        for count, score in enumerate(goals, 1)
    ]


def _step(count: int, takes: str, earned: int, *, is_too_late: bool) -> GoalStep:
    is_earned, name = count <= earned, names.star_count(count)
    if is_earned:
        name = ngettext("{count} star, earned", "{count} stars, earned", count)
    elif is_too_late:
        name = ngettext("{count} star, missed", "{count} stars, missed", count)
    marks = blocks.stars(0, name) | {"lit": [is_earned] * count}
    return {"stars": marks, "text": takes, "missed": is_too_late and not is_earned}
