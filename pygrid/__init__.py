"""SameGame and Block Party: rules, deals, links and solvers in pure Python.

>>> import pygrid
>>> game = pygrid.read("RRRGG")
>>> game.play((1, 1))
1
>>> pygrid.solve(game).score
1001

The names in `__all__` are public, and the modules behind them are not. docs/programs/library.md is the
manual. To read the source, begin with board.py, games/rules.py and play.py. docs/developing/architecture.md
maps the rest.
"""

from pygrid.version import __version__ as __version__

__all__ = [
    "Board",
    "Cell",
    "DealError",
    "Game",
    "IllegalMoveError",
    "MalformedError",
    "Mistake",
    "Move",
    "NewerVersionError",
    "PygridError",
    "Review",
    "Solution",
    "Swap",
    "Tile",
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

TYPE_CHECKING = False  # This isn't imported from `typing`, because that module is slow to load.

if TYPE_CHECKING:
    from pygrid.board import Board, Cell, Tile
    from pygrid.errors import DealError, IllegalMoveError, MalformedError, NewerVersionError, PygridError
    from pygrid.games.rules import Move, Swap
    from pygrid.library import (
        Mistake,
        Review,
        Solution,
        daily,
        level,
        new,
        pack,
        read,
        read_all,
        review,
        run_judge,
        solve,
        write,
    )
    from pygrid.play import Game
else:

    def __getattr__(name: str) -> object:
        """Load each name when it is first used, so that the judges and the page start without them."""
        if name in __all__:
            from importlib import import_module

            for module in "errors", "board", "games.rules", "play", "library":
                if name in (names := vars(import_module(f"pygrid.{module}"))):
                    return globals().setdefault(name, names[name])
        raise AttributeError(f"module 'pygrid' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
