"""The goal bar above the board: the stars that a game has earned, and what the others need."""

from typing import NotRequired, TypedDict

from pygrid.deal.levels import level_of
from pygrid.page import blocks, names
from pygrid.page.blocks import Marks
from pygrid.play import Game
from pygrid.session.attempts import OpenGame
from pygrid.stars import MOST_STARS, StarRule, star_rule
from pygrid.words import _, ngettext


class GoalStep(TypedDict):
    """What one, two or three stars need."""

    stars: Marks
    text: str
    missed: bool


class GoalBar(TypedDict):
    """The stars earned so far, and the progress to the next. Block Party puzzles list all three `steps`."""

    stars: Marks | None  # None if the board has no goals
    text: str
    done: float | None  # the fraction of the way from the previous goal to the next
    thresholds: list[int]  # the scores for one, two and three stars, or the swaps on a Block Party level
    par: int | None  # None for a game that was saved or imported without par, until the coach has found it
    steps: NotRequired[list[GoalStep]]


def star_rule_of(current: OpenGame) -> StarRule:
    """Return the rule by which the open game earns stars."""
    return star_rule(current.game.puzzle, current.attempt.get("goals"))


def are_goals_known(current: OpenGame) -> bool:
    """Return whether the scores that earn stars have been decided.

    A level always has its goals. For other puzzles the coach sets them, or finds that there are none.
    """
    return "goals" in current.attempt or bool(star_rule_of(current).goals)


def stars_earned(current: OpenGame) -> int:
    """Return the stars that the open game has earned so far. A game that the coach began earns none."""
    return 0 if current.attempt["owner"] == "coach" else star_rule_of(current).stars_in(current.game)


def goal_bar(current: OpenGame) -> GoalBar | None:
    """Return what the goal bar shows, or None if the goals aren't known yet."""
    game, rule, earned = current.game, star_rule_of(current), stars_earned(current)
    if not are_goals_known(current):
        return None
    level = level_of(game.puzzle)
    bar = GoalBar(
        stars=blocks.stars(earned, names.star_count(earned)),
        text="",
        done=None,
        thresholds=list(rule.goals),
        par=level.par if level else current.puzzle.get("par"),
    )
    if not rule.goals:
        return bar | {"stars": None, "text": _("This board has no goals")}
    if game.rules.must_clear:
        return bar | {"steps": _steps(game, rule, earned)}
    if game.is_over():
        return bar
    if rule.needs_clear:  # No star is earned on the way, so there is no progress to show.
        return bar | {"text": _stars_at(MOST_STARS, rule.goals[-1])}
    reached = rule.stars_for(game.score, len(game.moves), is_cleared=False)
    target = rule.next_goal(reached)
    if target is None:
        return bar
    previous = max([0, *rule.goals[:reached]])
    done = max(0, game.score - previous) / max(1, target - previous)
    return bar | {"text": _stars_at(reached + 1, target), "done": done}


def _stars_at(count: int, score: int) -> str:
    """Return a text such as "2 stars at 500"."""
    return _("{stars} at {score}", stars=names.star_count(count), score=score)


def _steps(game: Game, rule: StarRule, earned: int) -> list[GoalStep]:
    """Return the score or the number of swaps that each of the three stars needs."""
    if rule.measure == "score":
        return [
            _step(count, _("{score} pts", score=score), earned, is_too_late=game.is_over())
            for count, score in enumerate(rule.goals, 1)
        ]
    from pygrid.analysis import lost_by_count  # Imported late, to keep start-up fast.

    is_decided = game.is_over() or lost_by_count(game) is not None
    return [
        _step(
            count,
            ngettext("{count} swap", "{count} swaps", swaps),
            earned,
            is_too_late=is_decided or len(game.moves) >= swaps,
        )
        for count, swaps in enumerate(rule.goals, 1)
    ]


def _step(count: int, requirement: str, earned: int, *, is_too_late: bool) -> GoalStep:
    """Return the goal bar's entry for `count` stars, marked as earned, missed or still possible."""
    is_earned, name = count <= earned, names.star_count(count)
    if is_earned:
        name = ngettext("{count} star, earned", "{count} stars, earned", count)
    elif is_too_late:
        name = ngettext("{count} star, missed", "{count} stars, missed", count)
    marks = blocks.stars(0, name) | {"lit": [is_earned] * count}
    return {"stars": marks, "text": requirement, "missed": is_too_late and not is_earned}
