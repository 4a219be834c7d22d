"""Dealing new puzzles, each with a solution that has been checked by replay.

Begin with `dealing`, below. It passes the work to the dealer that the game's `Parts` record names. A dealer's
budget counts work and never time, so a seed gives the same deal on every machine, though not in every
release.

- The dealers are samegame.py, blockparty.py and party_trials.py. general.py serves any other game.
- samegame_builder.py, blockparty_builder.py and party.py construct boards.
- difficulty.py and blockparty_filters.py measure how hard a Block Party puzzle is.
- daily.py, levels.py and first_board.py have the boards that are the same for every player.
- verify.py checks a link's claim to be a daily or a level.
"""

from collections.abc import Callable, Generator, Sequence
from datetime import date
from typing import NamedTuple

from pygrid.board import check_size
from pygrid.errors import DealError, MalformedError
from pygrid.games.parts import load_part
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move, Rules
from pygrid.play import Game, play_on_copy
from pygrid.play import finish as finish  # Programs import it from here, with `dealing`.
from pygrid.rng import Stream
from pygrid.tiles import COLORS
from pygrid.words import N_, _


class Deal(NamedTuple):
    puzzle: Puzzle
    solution: tuple[Move, ...]  # This is empty for a random board, or if only the score counts.


# A dealer pauses every few milliseconds, as a search does, so that its caller stays responsive.
Dealing = Generator[None, None, Deal]


class BoardSpec(NamedTuple):
    name: str
    width: int
    height: int
    colors: int


PRESETS = {
    "mini": BoardSpec(N_("Mini"), 6, 6, 3),
    "pocket": BoardSpec(N_("Pocket"), 8, 12, 4),
    "classic": BoardSpec(N_("Classic"), 15, 10, 3),
    "expert": BoardSpec(N_("Expert"), 15, 15, 5),
}


class GradeSpec(NamedTuple):
    name: str
    difficulty: float  # the lowest difficulty of this grade, in bits (see difficulty.py)
    swaps: int  # the number of swaps in a deal of this grade, unless the rules set another


GRADES = {
    1: GradeSpec(N_("Gentle"), 0, 2),
    2: GradeSpec(N_("Easy"), 3.5, 2),
    3: GradeSpec(N_("Tricky"), 6.5, 3),
    4: GradeSpec(N_("Hard"), 10.5, 4),
    5: GradeSpec(N_("Fiendish"), 15, 5),
}


def dealing(
    rules: Rules,
    seed: str = "",
    *,
    size: tuple[int, int] | None = None,
    colors: int | None = None,
    grade: int | None = None,
    random: bool = False,
    daily: date | None = None,
    level: int | None = None,
) -> Dealing:
    """Return a generator that deals a puzzle. Pass it to `finish` to run it without pauses.

    `size` is (width, height). With `random`, the board is uniformly random and may have no solution. A
    `daily` or a `level` is the same for everyone, so it depends only on which game the rules belong to.
    """
    if daily is not None:
        from pygrid.deal.daily import deal_daily

        return deal_daily(rules.name, daily)
    if level is not None:
        from pygrid.deal.levels import deal_level

        return deal_level(rules.name, level)
    _check_options(rules, size, colors, grade, random=random)
    stream = Stream("deal", rules.name, seed)
    if random:
        from pygrid.deal.general import deal_random

        return deal_random(rules, stream, size, colors)
    dealer: Callable[..., Dealing] = load_part(rules.parts.dealer)
    return dealer(rules, stream, size, colors, grade) if grade else dealer(rules, stream, size, colors)


def _check_options(
    rules: Rules, size: tuple[int, int] | None, colors: int | None, grade: int | None, *, random: bool
) -> None:
    """Raise MalformedError if an option is out of range, or doesn't apply to this kind of deal."""
    if size is not None:
        check_size(*size)
    if colors is not None and not 1 <= colors <= len(COLORS):
        raise MalformedError(
            _("a board has 1 to {most} colours, not {colors}", most=len(COLORS), colors=colors)
        )
    if grade is not None and not rules.parts.has_grades:
        raise MalformedError(f"{rules.name} has no grades")
    if grade is not None and random:
        raise MalformedError("a random board has no grade")
    if grade is not None and grade not in GRADES:
        raise MalformedError(f"the grades are 1 to {len(GRADES)}, not {grade}")


def checked_deal(puzzle: Puzzle, solution: Sequence[Move]) -> Dealing:
    """Replay a solution and return the deal. Raise DealError if the board must be cleared and isn't."""
    solved = yield from play_on_copy(Game(puzzle), solution)
    if not solved.is_cleared() and puzzle.rules.goal == "clear":
        raise DealError(_("pygrid made a puzzle that it couldn't solve: please report this bug"))
    return Deal(puzzle, tuple(solution))
