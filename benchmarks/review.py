"""The review: whether it blames the right moves in poor games, and how long it takes.

Run `python -m benchmarks.review [--games N] [--seed TEXT]`. It uses only the library, so it can measure a
released commit too. The games are Pocket boards, played in turn by the biggest group, at random, and by
saving one colour. All times are CPU time.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import mean
from time import process_time

import pygrid
from benchmarks.figures import Figure, publish

# These are ten times the largest budgets that the review gives one position.
CLEAR_CHECK_WORK = 10_000_000
SCORE_CHECK_WORK = 2_000_000
BONUS = 1000


def poor_games(seed: str) -> Iterator[pygrid.Game]:
    """Yield finished games that didn't clear their boards. Every dealt board can be cleared."""
    random = Random(seed)
    for number in count():
        game = pygrid.new(preset="pocket", seed=f"{seed} {number}")
        [(saved, _count)] = game.board.color_counts().most_common(1)
        while sizes := {cell: len(group) for cell, group in game.board.groups(at_least=2).items()}:
            others = [cell for cell in sizes if game.board.at(cell) != pygrid.Tile(saved, "O")]
            choices = (
                max(sizes, key=sizes.__getitem__),
                random.choice([*sizes]),
                random.choice(others or [*sizes]),
            )
            game.play(choices[number % len(choices)])
        if not game.is_cleared():
            yield game


def blames_lost_clear(mistake: pygrid.Mistake) -> bool:
    """Return whether a mistake's reason says that the clear was lost. Released commits say "strands"."""
    return "cleared" in mistake.reason or "strands" in mistake.reason


def figures() -> Iterator[Figure]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="review")
    options = parser.parse_args()
    seconds, unnamed, proved, wrongly_blamed, others, overstated = [], 0, 0, 0, 0, 0
    for game in islice(poor_games(options.seed), options.games):
        start = process_time()
        mistakes = pygrid.review(game).mistakes
        seconds.append(process_time() - start)
        unnamed += not any(map(blames_lost_clear, mistakes))
        for mistake in mistakes:
            after = game.after(mistake.after + 1)
            if blames_lost_clear(mistake) or mistake.cost > BONUS * 3 // 4:
                wrongly_blamed += pygrid.solve(after, work=CLEAR_CHECK_WORK, goal="clear").game.is_cleared()
                proved += blames_lost_clear(mistake) and "found no way" not in mistake.reason
            else:
                others += 1
                best_before, best_after = (
                    pygrid.solve(position, work=SCORE_CHECK_WORK).score
                    for position in (game.after(mistake.after), after)
                )
                overstated += 2 * (max(best_before, mistake.score) - best_after) < mistake.cost
    yield Figure("games whose lost clear isn't named", unnamed, at_most=0)
    yield Figure("games whose lost clear is proved", proved)
    yield Figure(
        "blamed moves after which a longer search clears", wrongly_blamed, at_most=options.games // 20
    )
    yield Figure("other mistakes that are named", others)
    yield Figure("other mistakes whose cost longer searches halve", overstated)
    yield Figure("a review with par, mean", mean(seconds), "s")
    yield Figure("a review with par, slowest", max(seconds), "s")


if __name__ == "__main__":
    sys.exit(publish(figures()))
