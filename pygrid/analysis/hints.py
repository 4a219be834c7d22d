"""Chooses the line that a hint advises, and writes the hint's text.

A hint remembers the line that it advised. Par's line counts as advised from the start, and so does a better
line once the review has shown it. While the player follows such a line, hints need no search, and the score
that they predict never falls.
"""

from itertools import chain
from typing import NamedTuple

from pygrid.analysis.answers import Hint, Task
from pygrid.analysis.coach import coach_for
from pygrid.analysis.line_cache import LineCache, ScoredLine, work_for
from pygrid.analysis.losses import search_goal
from pygrid.analysis.origins import cells_to_mark
from pygrid.analysis.verdicts import verdict_work
from pygrid.board import Board, Cell
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.words import _, ngettext, sentences

HINT_WORK = 200_000
_OTHER_GROUPS_SHOWN = 2  # beside the advised group, in the first step of a hint


class AdvisedLine(NamedTuple):
    """A line that a hint advised. While the player follows it, hints need no search and never get worse."""

    final_game: Game
    after: int  # how many of its moves had been played when it was advised

    def applies_to(self, game: Game) -> bool:
        """Return whether the game is on the advised part of this line, with a move still to play."""
        played = len(game.moves)
        return (
            self.after <= played < len(self.final_game.moves)
            and self.final_game.positions[played] == game.position
        )


def line_to_advise(cache: LineCache, game: Game, advised: AdvisedLine | None) -> Task[ScoredLine]:
    """Return the best line from a game's position. Search only if no line has been advised.

    Where clearing pays, a line that clears is preferred, unless it is worse than `advised`.
    """
    lines, should_clear = [], game.rules.pays_to_clear
    if advised:
        lines.append(ScoredLine.of(advised.final_game))
    else:
        yield from cache.search(game, search_goal(game), work_for(game, HINT_WORK))
        if should_clear:
            yield from cache.search_clearable(game, verdict_work(game))
    lines += filter(None, (cache.best.get(game.position), cache.clearing.get(game.position)))
    if advised:
        lines = [line for line in lines if (line.stars, line.score) >= (lines[0].stars, lines[0].score)]
    return max(lines, key=lambda line: (should_clear and line.cleared, line.stars, line.score, line.cleared))


def hint_for_line(
    game: Game, moves: tuple[Move, ...], line: ScoredLine | None, clearable: bool | None
) -> Task[Hint]:
    """Return the hint for the first of `moves`.

    The moves are the remainder of `line`. In a game that refills they are a plan, and `line` is None.
    """
    if not moves:
        text = _("The coach found no swap that gains anything from here.")
        return Hint((), text, text, (), text, text, None, (), None, clearable)
    coach = coach_for(game.rules)
    cells, reason = cells_to_mark(game, moves[0]), (yield from coach.reason_for(game, moves))
    area = _tiles_to_look_at(game, cells, *area_around(cells[0], game.board))
    rows, columns = zip(*area, strict=True)
    instruction, spoken_instruction = coach.instructions(moves[0], len(cells))
    explanation = [*([reason.text] if reason else []), _outcome_text(game, line, clearable)]
    location = _(
        "Rows {bottom} to {top}, columns {left} to {right}.",
        bottom=min(rows),
        top=max(rows),
        left=min(columns),
        right=max(columns),
    )
    return Hint(
        area=area,
        area_text=(area_text := _area_text(game, moves[0], clearable)),
        area_spoken=sentences(area_text, location),
        cells=cells,
        move_text=sentences(instruction, *explanation),
        move_spoken=sentences(spoken_instruction, *explanation),
        reason=reason,
        line=moves if line else moves[:1],
        score=line.score if line else None,
        clearable=clearable,
    )


def _area_text(game: Game, move: Move, clearable: bool | None) -> str:
    if clearable is False and game.rules.pays_to_clear:
        return _("The board can't be cleared. For points, look at these tiles.")
    return coach_for(game.rules).area_text(move)


def _outcome_text(game: Game, line: ScoredLine | None, clearable: bool | None) -> str:
    """Return the sentence that says what following the hint will achieve."""
    if line is None:
        return _("It's the best move that the computer coach found.")
    if line.stars:
        return ngettext("This way earns {count} star.", "This way earns {count} stars.", line.stars)
    if line.cleared:
        return _("This way clears the board and scores {score}.", score=line.score)
    if clearable is False:
        return _("The board can't be cleared, but this way scores {score}.", score=line.score)
    if game.rules.goal == "clear":
        return _("This way leaves tiles, and scores {score}.", score=line.score)
    return _("This way scores {score}.", score=line.score)


def _tiles_to_look_at(game: Game, advised: tuple[Cell, ...], low: Cell, high: Cell) -> tuple[Cell, ...]:
    """Return the tiles between two corners.

    Where moves pop groups, return only the advised group and the largest other groups that reach in there.
    """
    inside = [
        cell
        for cell, _tile in game.board.tiles()
        if low.row <= cell.row <= high.row and low.column <= cell.column <= high.column
    ]
    if game.rules.moves_are_swaps:
        return tuple(inside)
    groups = {tuple(sorted(game.board.group_at(tile))) for tile in inside if tile not in advised}
    others = sorted((group for group in groups if len(group) > 1), key=lambda group: (-len(group), group))
    return tuple(sorted(chain(advised, *others[:_OTHER_GROUPS_SHOWN])))


def area_around(cell: Cell, board: Board) -> tuple[Cell, Cell]:
    """Return the lowest and highest corners of an area that contains a cell.

    Areas lie on a fixed grid and aren't centred on the cell, so that they don't give the move away.
    """

    def span(place: int, length: int) -> tuple[int, int]:
        size = min(length, max(2, -(-length // 3)))
        first = min((place - 1) // size * size, length - size)
        return first + 1, first + size

    rows, columns = span(cell.row, board.height), span(cell.column, board.width)
    return Cell(rows[0], columns[0]), Cell(rows[1], columns[1])
