"""Block Party's dealer. It builds and measures candidates until one has the requested grade.

A candidate must also have no shorter solution that a short search can find. If no candidate qualifies, the
nearest one is dealt, with its true grade. A puzzle that could be cleared by always popping the most tiles has
the lowest grade, whatever its difficulty.
"""

from collections.abc import Generator
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

from pygrid.board import MAX_SIDE
from pygrid.deal import GRADES, Dealing, checked_deal
from pygrid.deal.blockparty_builder import Candidate, Recipe, build
from pygrid.deal.blockparty_filters import greed_may_clear
from pygrid.deal.difficulty import difficulty
from pygrid.errors import DealError, MalformedError
from pygrid.games.blockparty import BlockParty
from pygrid.games.record import Puzzle
from pygrid.games.rules import Position
from pygrid.rng import Stream
from pygrid.search.blockparty.puzzle import PuzzleSolver
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget
from pygrid.words import _

MOST_SWAPS = 6
_DEFAULT_GRADE = 3
_PHONE_WIDTH = 7
_MOST_BUILDS = 600
_MOST_GRADED = 50
_HINT_WORK = 80_000  # With this much work, the solver must clear the board and find no shorter solution.


class _Faults(NamedTuple):
    """A candidate's faults, the most serious first. If no candidate is perfect, the lowest tuple wins.

    The last two fields are assumed to be true until the solver has tested the candidate.
    """

    grades_away: int  # the distance from the requested grade
    has_shortcut: bool = True  # The solver found a shorter solution than the builder's.
    defeats_hints: bool = True  # The solver found no solution.


def grade_of(bits: float) -> int:
    """Return the grade, from 1 to 5, for a difficulty in bits."""
    return max(number for number, grade in GRADES.items() if bits >= grade.difficulty)


def recipe_for(
    rules: BlockParty, swaps: int, chains: int, setups: int, size: tuple[int, int] | None, colors: int | None
) -> Recipe:
    """Return the recipe for a puzzle. More chains get a larger board, more colours and more shapes."""
    cells = 1.4 * chains * rules.chain
    width = min(_PHONE_WIDTH, ceil(sqrt(cells)))
    if size:  # The tiles stand in one heap, however large the board is.
        width = min(size[0], max(width, ceil(cells / size[1])))
    height = min(size[1] if size else MAX_SIDE, ceil(cells / width))
    colors = colors or min(chains, 2 + (chains + 1) // 3, 6)
    return Recipe(width, height, colors, 2 + (chains > 4) + (chains > 8), swaps, chains, setups)


def deal_blockparty(
    rules: BlockParty,
    stream: Stream,
    size: tuple[int, int] | None,
    colors: int | None,
    grade: int | None = None,
) -> Dealing:
    """Check the options and fill in their defaults, then return a generator that deals the puzzle."""
    if rules.swaps is not None and not 1 <= rules.swaps <= MOST_SWAPS:
        raise MalformedError(
            _("a new puzzle can have 1 to {most} swaps, not {swaps}", most=MOST_SWAPS, swaps=rules.swaps)
        )
    if colors == 1:
        raise DealError(
            _("Block Party needs two colours or more, since tiles of one colour can't be swapped")
        )
    most_chains = size[0] * size[1] // rules.chain if size else 4 * MOST_SWAPS
    swaps = rules.swaps or max(1, min(GRADES[grade or _DEFAULT_GRADE].swaps, most_chains // 2))
    fewest_chains = max(colors or 2, swaps + 1 if rules.must_chain else 2)
    if size and most_chains < fewest_chains:
        raise DealError(
            _(
                "a {width}x{height} board is too small: this puzzle needs room for {groups} groups of"
                " {length} tiles",
                width=size[0],
                height=size[1],
                groups=fewest_chains,
                length=rules.chain,
            )
        )
    if not (grade or size or colors or rules.swaps):
        grade = _DEFAULT_GRADE
    chains = range(fewest_chains, min(most_chains, max(fewest_chains + 2, 3 * swaps + 1)) + 1)
    return _deal(replace(rules, swaps=swaps), swaps, stream, size, colors, grade, chains)


def _deal(
    rules: BlockParty,
    swaps: int,
    stream: Stream,
    size: tuple[int, int] | None,
    colors: int | None,
    grade: int | None,
    chain_counts: range,
) -> Dealing:
    """Build candidates, and deal the first that has no faults, or else the one with the mildest faults.

    The number of chains drifts up while the candidates are too easy, and down while they are too hard.
    """
    best: tuple[_Faults, int, Candidate] | None = None
    chains, graded = 2 * swaps + (grade != 1), 0
    for _try in range(_MOST_BUILDS):
        chains = min(max(chains, chain_counts[0]), chain_counts[-1])
        wants_setup = swaps > 2 and not rules.must_chain and not stream.below(3)
        setups = max(swaps + 1 - chains, int(wants_setup))
        candidate = yield from build(stream, rules, recipe_for(rules, swaps, chains, setups, size, colors))
        if candidate is None:
            chains -= not stream.below(8)  # There may be no room for so many chains.
            continue
        candidate = candidate.trimmed()
        measured = yield from _measure_grade(rules, candidate)
        too_hard_by = measured - (grade or max(measured, min(swaps, 2)))
        faults = _Faults(abs(too_hard_by))
        if not too_hard_by or best is None or faults.grades_away < best[0].grades_away:
            faults = yield from _add_solver_faults(rules, candidate, faults)
        if best is None or faults < best[0]:
            best = faults, measured, candidate
        if not any(faults) or (graded := graded + 1) == _MOST_GRADED:
            break
        if not stream.below(3):
            chains -= (too_hard_by > 0) - (too_hard_by < 0)
    if best is None:
        raise DealError(
            _("no puzzle was found with these settings: try a larger board, fewer colours or fewer swaps")
        )
    _faults, measured, candidate = best
    candidate = candidate.centered(*size) if size else candidate
    return (yield from checked_deal(Puzzle(rules, candidate.board, grade=measured), candidate.solution))


def _measure_grade(rules: BlockParty, candidate: Candidate) -> Generator[None, None, int]:
    """Return a candidate's grade. A puzzle that greedy play may clear always has the easiest grade."""
    if (yield from greed_may_clear(rules, candidate.board, len(candidate.solution))):
        return 1
    return grade_of((yield from difficulty(rules, *candidate)))


def _add_solver_faults(
    rules: BlockParty, candidate: Candidate, faults: _Faults
) -> Generator[None, None, _Faults]:
    """Run the solver with a hint's budget, and return `faults` updated with what it found."""
    solver = PuzzleSolver(rules, Position(candidate.board), "clear", variant=0)
    for result in Pacer(Budget(work=_HINT_WORK)).run(solver):
        has_shortcut = result.cleared and len(result.moves) < len(candidate.solution)
        if has_shortcut:
            break
        yield
    return faults._replace(has_shortcut=has_shortcut, defeats_hints=not result.cleared)
