"""Coloured boards and progress bars for a terminal.

Only this module imports Rich. It passes the user's text in ways that Rich doesn't parse as markup.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.text import Text

from pygrid.board import EMPTY, Board
from pygrid.picture import PAINTS
from pygrid.tiles import COLORS, SHAPES, display_names

_GLYPHS = {"circle": "●", "square": "■", "triangle": "▲", "diamond": "◆", "star": "★", "heart": "♥"}
# Backgrounds and text colours for 16-colour terminals. Rich's nearest matches would merge red with orange,
# and blue with purple.
_SIXTEEN_PAINTS = {
    "red": ("red", "bright_white"),
    "green": ("green", "black"),
    "blue": ("blue", "bright_white"),
    "yellow": ("bright_yellow", "black"),
    "purple": ("magenta", "bright_white"),
    "orange": ("yellow", "black"),
    "cyan": ("bright_cyan", "black"),
    "magenta": ("bright_magenta", "black"),
    "white": ("white", "black"),
}
_REDRAW_EVERY = 0.1  # seconds


def print_board(board: Board, *, has_shapes: bool) -> None:
    """Print the board in colour, with each tile's symbol, and with row and column numbers."""
    console = Console(soft_wrap=True)
    colors, shapes = display_names(board.colors, COLORS), display_names(board.shapes, SHAPES)
    paints = PAINTS if console.color_system in ("truecolor", "256") else _SIXTEEN_PAINTS
    glyphs = {
        symbol: symbol if console.options.ascii_only else _GLYPHS[name] for symbol, name in shapes.items()
    }
    span = 4 if has_shapes else 3
    if 3 + span * board.width > console.width:
        span = 2
    columns = range(1, board.width + 1)

    for row in range(board.height, 0, -1):
        line = Text.assemble((f"{row:>2} ", "dim"))
        for column in columns:
            if tile := board.at((row, column)):
                face = glyphs[tile.shape] + tile.color if has_shapes else tile.color
                paint, ink = paints[colors[tile.color]]
                line.append(face.center(span), f"{ink} on {paint}")
            else:
                line.append(EMPTY.center(span), "dim")
        console.print(line)
    numbers = (f"{column if span > 2 else column % 10:^{span}}" for column in columns)
    console.print(Text("   " + "".join(numbers), "dim"))


@contextmanager
def countdown(seconds: float | None) -> Iterator[Callable[[int], None]]:
    """Show a progress bar, and yield a function that updates it with the best score.

    The bar fills over `seconds`, or only pulses if that is None.
    """
    columns = TextColumn("Solving"), BarColumn(), TextColumn("best {task.fields[score]}", markup=False)
    with Progress(*columns, console=_error_console(), auto_refresh=False, transient=True) as bar:
        begun = due = perf_counter()
        task = bar.add_task("", total=seconds, score="")

        def show(score: int) -> None:
            nonlocal due
            if (now := perf_counter()) >= due:
                bar.update(task, completed=now - begun, score=score, refresh=True)
                due = now + _REDRAW_EVERY

        yield show


def board_count(boards: int, solved: int) -> Progress:
    """Return a progress bar that shows how many boards have been solved."""
    columns = TextColumn("Solving"), BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, console=_error_console(), auto_refresh=False, transient=True)
    bar.add_task("", total=boards, completed=solved)
    return bar


@contextmanager
def task_count(tasks: int) -> Iterator[Callable[[str, int], None]]:
    """Show a progress bar, and yield a function that sets the task's name and the number done."""
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=_error_console(), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("", total=tasks)
        yield lambda name, done: bar.update(task, description=name, completed=done, refresh=True)


def _error_console() -> Console:
    return Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
