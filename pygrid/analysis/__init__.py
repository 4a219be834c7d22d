"""The coach: par, goals, hints, verdicts and the review, as questions put to one `Analysis`.

Begin with `analysis.py`. What differs from game to game is in `coach.py` and its subclasses, and
docs/coach.md explains the methods.
"""

from pygrid.analysis.analysis import Analysis
from pygrid.analysis.answers import CostlyMove, GameReview, Goals, Hint, Par, Reason, Verdict
from pygrid.analysis.reasons import lost_by_count
from pygrid.analysis.stored import StoredAnalysis

__all__ = [
    "Analysis",
    "CostlyMove",
    "GameReview",
    "Goals",
    "Hint",
    "Par",
    "Reason",
    "StoredAnalysis",
    "Verdict",
    "lost_by_count",
]
