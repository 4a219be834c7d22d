"""How a game earns its stars. The goal bar, results, maps, the coach and the library all use this rule."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pygrid.deal.levels import level_of
from pygrid.games.record import Puzzle
from pygrid.play import Game

MOST_STARS = 3


class StarRule(NamedTuple):
    """Each goal that a game meets earns a star, and a win, such as a cleared board, earns at least one.

    A goal is either a score to reach or the most swaps that may be used.
    """

    goals: Sequence[int]  # the goals for one, two and three stars, or empty if the puzzle has none
    measure: Literal["score", "swaps"] = "score"
    needs_clear: bool = False  # If true, no goal counts until the board is cleared.

    def stars_for(self, score: int, moves: int, is_won: bool) -> int:
        """Return the stars that a result with this score and this number of moves earns."""
        if self.needs_clear and not is_won:
            return 0
        met = sum(moves <= goal if self.measure == "swaps" else score >= goal for goal in self.goals)
        return max(met, 1) if is_won else met

    def stars_in(self, game: Game) -> int:
        """Return the stars earned so far. Where the end of a game can cost points, only the end counts."""
        if not game.moves or (game.rules.score_may_fall and not game.is_over()):
            return 0
        return self.stars_for(game.score, len(game.moves), game.is_won())

    def next_goal(self, stars: int) -> int | None:
        """Return the goal that earns one star more than `stars`, if there is one."""
        return self.goals[stars] if stars < len(self.goals) else None


def star_rule(puzzle: Puzzle, goals: Sequence[int] | None = None) -> StarRule:
    """Return a puzzle's rule. A level has its own goals, and any other puzzle uses the coach's `goals`."""
    level = level_of(puzzle)
    if level is None:
        return StarRule(goals or ())
    if level.star_swaps:
        return StarRule(level.star_swaps, "swaps", needs_clear=True)
    return StarRule(level.goals or (), needs_clear=True)


def stars_depend_on_swaps(game: Game) -> bool:
    """Return whether the game's stars depend on the number of swaps used, instead of the score."""
    return star_rule(game.puzzle).measure == "swaps"


def stars(game: Game, goals: Sequence[int] | None = None) -> int:
    """Return the stars that a game has earned, from 0 to 3."""
    return star_rule(game.puzzle, goals).stars_in(game)
