"""The coach, which computes par, the star goals, hints, verdicts and reviews for a puzzle.

Begin with `Analysis` in `analysis.py`, and with `answers.py` for what it returns. Code that depends on the
game is in `coach.py` and its subclasses.

Every question is a generator that pauses every few milliseconds. Its budget counts work and never time, so
its answer is the same on every machine.

The package uses these terms:

line     A sequence of moves.
par      The score of the best line that a fixed amount of search finds from the start.
goals    The scores that earn one, two and three stars.
verdict  Whether the board can still be cleared.
work     The solvers' unit of effort. Unlike time, it is the same on every machine.
"""

from pygrid.analysis.analysis import Analysis
from pygrid.analysis.answers import CostlyMove, GameReview, Goals, Hint, Par, Reason, Verdict
from pygrid.analysis.hints import AdvisedLine
from pygrid.analysis.reasons import lost_by_count

__all__ = [
    "AdvisedLine",
    "Analysis",
    "CostlyMove",
    "GameReview",
    "Goals",
    "Hint",
    "Par",
    "Reason",
    "Verdict",
    "lost_by_count",
]
