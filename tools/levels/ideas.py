"""Tests of whether a SameGame board needs a chapter's idea, and whether it rewards saving a colour."""

from pygrid.games.rules import CLEARING_BONUS
from tools.levels.game_tree import (
    GameTree,
    Pop,
    counting_player,
    greedy_player,
    has_stranded_tile,
    random_player,
    saving_player,
)


def goals(tree: GameTree) -> tuple[int, int, int]:
    """Return the scores for one, two and three stars.

    One star is for any clearing, and three are for the best. Two are for the clearing score that is nearest
    to halfway between the worst and the best.
    """
    scores = sorted(tree.clearings())
    halfway = (scores[0] + scores[-1]) / 2
    return CLEARING_BONUS, min(scores, key=lambda score: abs(score - halfway)), scores[-1]


def has_three_stars(tree: GameTree) -> bool:
    """Return whether the score for two stars is well apart from both the worst and the best clearing."""
    _, second, best = goals(tree)
    worst = min(tree.clearings())
    return min(second - worst, best - second) >= max(4, (best - worst) / 3)


def rewards_saving(tree: GameTree) -> bool:
    """Return whether the board rewards saving the commonest colour.

    The best line must build a large group of that colour. The saving player must earn two stars much more
    often than the random player, and the greedy player must never earn them.
    """
    _, second, _ = goals(tree)
    greatest = max(tree.best_line(), key=lambda pop: pop.size)
    return (
        greatest.is_of_commonest
        and greatest.size >= max(pop.size for pop in tree.pops(tree.start)) + 3
        and tree.chance(saving_player, second) > 1.5 * tree.chance(random_player, second)
        and not tree.chance(greedy_player, second)
    )


def needs_falling(tree: GameTree) -> bool:
    """Return whether some tiles start isolated, and the board can be cleared without closing columns."""
    grouped = sum(pop.size for pop in tree.pops(tree.start))
    return grouped < tree.board.remaining and _clears_with_open_columns(tree)


def needs_joining(tree: GameTree) -> bool:
    """Return whether every game that earns two stars has a move that joins two groups."""

    def joins(pop: Pop) -> bool:
        groups = [other.places for other in tree.pops(pop.before)]
        return any(sum(map(tiles.issuperset, groups)) > 1 for _, tiles in tree.groups_after(pop))

    return not tree.chance(lambda pops: [pop for pop in pops if not joins(pop)], goals(tree)[1])


def needs_closing(tree: GameTree) -> bool:
    """Return whether the board could not be cleared if empty columns stayed open."""
    return not _clears_with_open_columns(tree)


def needs_counting(tree: GameTree) -> bool:
    """Return whether a first move can strand a tile, and avoiding such moves clears far more often."""
    is_trap = any(has_stranded_tile(pop.after) for pop in tree.pops(tree.start))
    return is_trap and tree.chance(counting_player) >= max(2 * tree.chance(random_player), 0.3)


def needs_order(tree: GameTree) -> bool:
    """Return whether at least half of the first moves lose, and one of them wins if played second."""
    openings = tree.pops(tree.start)
    losing = [pop for pop in openings if not tree.can_clear_after(pop)]
    too_soon = [set(pop.places) for pop in losing]
    return 2 * len(losing) >= len(openings) and any(
        tiles in too_soon and tree.can_clear_after(second)
        for first in openings
        for second, tiles in tree.groups_after(first)
    )


def needs_saving(tree: GameTree) -> bool:
    """Return whether the board needs the commonest colour to be saved.

    Two stars must require removing two thirds of that colour in one move. The saving player must also clear
    at least five times as often as the random player.
    """
    count = max(tree.board.color_counts().values())

    def never_takes_most(pops: list[Pop]) -> list[Pop]:
        return [pop for pop in pops if not (pop.is_of_commonest and 3 * pop.size >= 2 * count)]

    saving_pays = tree.chance(saving_player) >= 5 * tree.chance(random_player)
    return saving_pays and not tree.chance(never_takes_most, goals(tree)[1])


def _clears_with_open_columns(tree: GameTree) -> bool:
    return bool(GameTree(tree.board, closing=False).clearings())
