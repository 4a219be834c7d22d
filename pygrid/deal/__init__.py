"""New puzzles, each with a solution that replay has checked. docs/puzzles.md explains how.

Begin with `dealing`, the only way in. It passes the work to the dealer that the game's `Parts` record names.

Dealing is budgeted in work and never in time, so a seed gives the same deal on every machine.
"""

from collections.abc import Callable, Generator, Sequence
from datetime import date
from typing import NamedTuple

from pygrid.board import check_size
from pygrid.errors import DealError, MalformedError
from pygrid.games.parts import load_part
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move, Rules
from pygrid.play import Game, replayed
from pygrid.play import finish as finish  # the manual has it here, beside `dealing`
from pygrid.rng import Stream
from pygrid.tiles import COLORS
from pygrid.words import N_, _


class Deal(NamedTuple):
    puzzle: Puzzle
    solution: tuple[Move, ...]  # empty for Party, which can't be cleared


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
    difficulty: float  # the least, in bits: see `pygrid.deal.difficulty`
    swaps: int  # in a deal of this grade, unless the rules say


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
    """Start to deal a puzzle. `size` is (width, height), and `random` skips the check for a solution.

    A `daily` or a `level` is the same for everyone, so it depends only on which game the rules belong to.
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
        from pygrid.deal.general import deal_unchecked

        return deal_unchecked(rules, stream, size, colors)
    dealer: Callable[..., Dealing] = load_part(rules.parts.dealer)
    return dealer(rules, stream, size, colors, grade) if grade else dealer(rules, stream, size, colors)


def _check_options(
    rules: Rules, size: tuple[int, int] | None, colors: int | None, grade: int | None, *, random: bool
) -> None:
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


def checked(puzzle: Puzzle, solution: Sequence[Move]) -> Dealing:
    """The deal, once the rules themselves agree that the solution clears it."""
    solved = yield from replayed(Game(puzzle), solution)
    if not solved.is_cleared() and puzzle.rules.goal == "clear":
        raise DealError(_("the dealer's own solution didn't clear the board: please report this"))
    return Deal(puzzle, tuple(solution))
