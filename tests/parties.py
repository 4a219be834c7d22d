"""Party games for tests, including some that the dealer would reject."""

from dataclasses import replace
from itertools import chain

from pygrid.deal import finish
from pygrid.deal.party import deal_party
from pygrid.games import rules_for
from pygrid.games.refill import Refill
from pygrid.play import Game
from pygrid.rng import Stream


def any_party(seed, size=None, colors=None, swaps=None, rules=""):
    """Return a new Party game, without the dealer's trial games."""
    chosen = rules_for("party", rules, swaps)
    return Game(finish(deal_party(chosen, Stream("deal", "party", seed), size, colors)).puzzle)


def with_other_futures(game):
    """Yield games that have the same board and next row as `game`, but different hidden tiles."""
    refill = game.rules.refill
    for seed in range(3):

        class OtherRefill(Refill):
            def tiles(self, column, first):
                shown = [] if first else [next(refill.tiles(column, 0))]
                return chain(shown, super().tiles(column, first or 1))

        yield Game(replace(game.puzzle, rules=replace(game.rules, refill=OtherRefill(seed, *refill[1:]))))
