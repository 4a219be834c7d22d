"""Names that earlier commits have in other places, so that `--against` can measure those commits."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from pygrid.deal import Dealing, daily, party
from pygrid.games.rules import Rules
from pygrid.rng import Stream

_IS_OLD = find_spec("pygrid.deal.general") is None

random_board = import_module("pygrid.deal.plain" if _IS_OLD else "pygrid.deal.general").random_board
_choice = import_module("pygrid.deal.choice" if _IS_OLD else "pygrid.library.dealing")
choose_deal: Callable[..., Dealing] = _choice.choose_deal
Budget = import_module("pygrid.search").Budget
deal_daily = getattr(daily, "daily" if _IS_OLD else "deal_daily")


def deal_party(rules: Rules, stream: Stream, size: tuple[int, int]) -> Dealing:
    """Deal a Party without the trial games that would refuse its settings."""
    refill = [vars(rules)["refill"]] if _IS_OLD else []
    dealing: Dealing = vars(party)["deal_party"](rules, *refill, stream, size, None)
    return dealing
