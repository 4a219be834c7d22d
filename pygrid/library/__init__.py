"""The public functions of `import pygrid`, which the command line also uses.

Begin with the module for your task: `dealing.py`, `reading.py`, `solving.py` or `writing.py`. These modules
check the caller's arguments, and leave the work to the packages under them. docs/programs/library.md is the
manual.
"""

from pygrid.library.dealing import daily, level, new
from pygrid.library.reading import read, read_all, run_judge
from pygrid.library.solving import Mistake, Review, Solution, review, solve
from pygrid.library.writing import pack, write

__all__ = [
    "Mistake",
    "Review",
    "Solution",
    "daily",
    "level",
    "new",
    "pack",
    "read",
    "read_all",
    "review",
    "run_judge",
    "solve",
    "write",
]
