"""The judge's output, with a drawing of the board at each step. Every added line starts with a space."""

from collections.abc import Iterator

from pygrid.formats.lines import Source
from pygrid.judge import blockparty, samegame
from pygrid.judge.bitboard import BitBoard, cascade
from pygrid.judge.steps import MoveSteps, Picture, picture_of


def trace(problem: str, source: Source, cases_before: int = 0) -> Iterator[str]:
    """Yield the trace one step at a time, so that a long cascade needs no more memory than a short one.

    `cases_before` is added to the number of each case.
    """
    return (_trace_samegame if problem == "samegame" else _trace_blockparty)(source, cases_before)


def _trace_samegame(source: Source, cases_before: int) -> Iterator[str]:
    for place, (number, rows) in enumerate(samegame.numbered_cases(source)):
        steps = MoveSteps(rows)
        heading = ("\n" if place else "") + f"Game {cases_before + number}:\n\n"
        for picture, line in zip(steps.pictures, steps.lines, strict=True):
            yield f"{heading}{_draw(picture, '.')}{line}\n"
            heading = ""


def _trace_blockparty(source: Source, cases_before: int) -> Iterator[str]:
    for number, rows in enumerate(blockparty.cases(source), cases_before + 1):
        gap = " " if any("." in row for row in rows) else "."
        board = BitBoard.from_rows(rows)
        for count, wave in enumerate(cascade(board), 1):
            heading = f"  Wave {count} takes {wave.removed} of {board.remaining} tiles:\n"
            yield heading + _draw(picture_of(board), gap)
            board = wave.after
        ending = "  No chain is left:\n" + _draw(picture_of(board), gap)
        yield ending + blockparty.answer(number, board.remaining)


def _draw(picture: Picture, gap: str) -> str:
    """Draw a board with row numbers, and beside it the tiles about to be removed. `gap` is an empty cell."""
    has_doomed = any("#" in marks for marks in picture.doomed)
    lines = []
    for number, row, marks in zip(range(len(picture.rows), 0, -1), *picture, strict=True):
        tiles = "".join([tile if tile.isprintable() else "\ufffd" for tile in row])
        line = f" {number:>4}  {tiles.replace(' ', gap)}"
        if has_doomed:
            line += "   " + "".join(t if mark == "#" else gap for t, mark in zip(tiles, marks, strict=True))
        lines.append(line.rstrip() + "\n")
    return "".join(lines)
