"""The goal bar: a track with three stars on it, each with what it needs."""

from itertools import pairwise
from typing import TypedDict

from pygrid.deal.levels import level_of
from pygrid.page import names
from pygrid.page.game.rated import rating_text
from pygrid.play import Game
from pygrid.session import early_goals
from pygrid.session.attempts import OpenGame
from pygrid.stars import MOST_STARS, StarRule, star_rule
from pygrid.words import _, ngettext, number_text


class Goal(TypedDict):
    """One star on the bar."""

    text: str  # what the star needs
    name: str  # for a screen reader
    earned: bool
    missed: bool  # it can no longer be earned in this game


class GoalBar(TypedDict):
    """The stars stand at one third, two thirds and the end of the bar."""

    goals: list[Goal]  # empty if no bar is shown
    filled: float  # from 0 to 1
    note: str  # shown in place of the bar
    thresholds: list[int]  # the scores for one, two and three stars, or the swaps on a Block Party level
    par: int | None  # None for a game that was saved or imported without par, until the coach has found it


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


def goal_bar(current: OpenGame, rating: int | None = None) -> GoalBar | None:
    """Return what the goal bar shows, or None if the goals aren't known yet.

    A rated puzzle shows the rating instead. `rating` is the player's, if this game has yet to change it.
    """
    game, rule, earned = current.game, star_rule_of(current), stars_earned(current)
    if not (are_goals_known(current) or current.saved.mode.is_rated):
        return None
    level = level_of(game.puzzle)
    par = level.par if level else current.puzzle.get("par")
    bar = GoalBar(goals=[], filled=0, note="", thresholds=list(rule.goals), par=par)
    if current.saved.mode.is_guided:
        return bar
    if current.saved.mode.is_rated:
        return bar | {"note": rating_text(current, rating)}
    if not rule.goals:
        return bar | {"note": _("This board has no goals")}
    is_decided = game.is_over() or _is_lost(game, rule)
    goals = [_goal(game, rule, count, earned, is_decided=is_decided) for count in range(1, MOST_STARS + 1)]
    return bar | {"goals": goals, "filled": max(earned, _progress(game, rule)) / MOST_STARS}


def early_goal_bar(current: OpenGame) -> GoalBar:
    """Return the bar that stands in while the coach searches for par. It has the goals that are known."""
    game, rule = current.game, StarRule(early_goals.by_puzzle.get(current.puzzle["key"]) or ())
    known = [
        _goal(game, rule, count, rule.stars_in(game), is_decided=False)
        for count in range(1, len(rule.goals) + 1)
    ]
    unknown = [
        Goal(text="…", name=names.star_count(count), earned=False, missed=False)
        for count in range(len(known) + 1, MOST_STARS + 1)
    ]
    return GoalBar(
        goals=known + unknown, filled=_progress(game, rule) / MOST_STARS, note="", thresholds=[], par=None
    )


def _is_lost(game: Game, rule: StarRule) -> bool:
    """Return whether every star needs a cleared board, and counting the tiles proves that impossible."""
    if not rule.needs_clear:
        return False
    from pygrid.analysis import lost_by_count  # Imported late, to keep start-up fast.

    return lost_by_count(game) is not None


def _progress(game: Game, rule: StarRule) -> float:
    """Return how many goals are reached, plus the fraction of the way to the next."""
    if rule.needs_clear:
        return 1 - game.board.remaining / max(1, game.positions[0].board.remaining)
    stretches = pairwise([0, *rule.goals])
    return sum(min(1, max(0, game.score - low) / max(1, high - low)) for low, high in stretches)


def _goal(game: Game, rule: StarRule, count: int, earned: int, *, is_decided: bool) -> Goal:
    """Return the goal for `count` stars. If `is_decided`, the game can earn no further star."""
    needed = rule.goals[count - 1]
    if rule.needs_clear and count == 1:
        text = _("Clear it")
    elif count == 1 and earned and game.score < needed:  # A win always earns the first star.
        text = _("Cleared") if game.is_cleared() else _("Won")
    elif rule.measure == "swaps":
        text = ngettext("In {count} swap", "In {count} swaps", needed)
    else:
        text = number_text(needed)
    is_too_late = is_decided or (rule.measure == "swaps" and len(game.moves) >= needed)
    is_earned, is_missed = count <= earned, count > earned and is_too_late
    state = _("earned") if is_earned else _("missed") if is_missed else ""
    name = names.facts(names.star_count(count), text, state)
    return Goal(text=text, name=name, earned=is_earned, missed=is_missed)
