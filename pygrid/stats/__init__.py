"""The player's statistics, computed from the index of saved games. docs/playing/progress.md gives the rules.

Start with `tallies.py`, which has each mode's totals and best games. `streaks.py` has the dailies and their
streaks, and `maps.py` has the stars of levels and packs.
"""
