"""Hints: which line to advise, and the words for it."""

from typing import NamedTuple

from pygrid.analysis.answers import Hint, Task
from pygrid.analysis.book import LineBook, ScoredLine
from pygrid.analysis.coach import coach_for
from pygrid.analysis.origins import cells_to_mark
from pygrid.analysis.verdicts import verdict_work
from pygrid.board import Board, Cell
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.stars import stars_depend_on_swaps
from pygrid.words import _, ngettext, sentences

HINT_WORK = 200_000
_WORK_PER_TILE = 400  # a very large board needs more


class AdvisedLine(NamedTuple):
    """A line that was advised. While it is followed, no hint offers less, and none needs a search."""

    ended: Game
    after: int  # it was advised after so many of its moves

    def holds_for(self, game: Game) -> bool:
        played = len(game.moves)
        return self.after <= played < len(self.ended.moves) and self.ended.positions[played] == game.position


def line_to_advise(book: LineBook, game: Game, advised: AdvisedLine | None) -> Task[ScoredLine]:
    """Where clearing pays, a line that clears beats any other, unless it is worse than `advised`."""
    lines, should_clear = [], game.rules.pays_to_clear
    if advised:
        lines.append(ScoredLine.of(advised.ended))
    else:
        work = max(HINT_WORK, _WORK_PER_TILE * game.board.remaining)
        yield from book.search(game, "clear" if stars_depend_on_swaps(game) else "score", work)
        if should_clear:
            yield from book.judge(game, verdict_work(game))
    lines += filter(None, (book.best.get(game.position), book.clearing.get(game.position)))
    if advised:
        lines = [line for line in lines if (line.stars, line.score) >= (lines[0].stars, lines[0].score)]
    return max(lines, key=lambda line: (should_clear and line.cleared, line.stars, line.score, line.cleared))


def hint_for_line(
    game: Game, moves: tuple[Move, ...], line: ScoredLine | None, clearable: bool | None
) -> Task[Hint]:
    """The hint for some moves, which are the rest of a line or else a plan in a game that refills."""
    if not moves:
        text = _("No swap in sight gains anything from here.")
        return Hint(None, text, text, (), text, text, None, (), None, clearable)
    coach = coach_for(game.rules)
    cells, reason = cells_to_mark(game, moves[0]), (yield from coach.why_good(game, moves))
    area = low, high = area_around(cells[0], game.board)
    order, spoken_order = coach.instructions(moves[0], len(cells))
    why = [*([reason.text] if reason else []), _outlook(game, line, clearable)]
    where = _(
        "Rows {bottom} to {top}, columns {left} to {right}.",
        bottom=low.row,
        top=high.row,
        left=low.column,
        right=high.column,
    )
    return Hint(
        area=area,
        area_text=(nudge := _area_text(game, moves[0], clearable)),
        area_spoken=sentences(nudge, where),
        cells=cells,
        move_text=sentences(order, *why),
        move_spoken=sentences(spoken_order, *why),
        reason=reason,
        line=moves if line else moves[:1],
        score=line.score if line else None,
        clearable=clearable,
    )


def _area_text(game: Game, move: Move, clearable: bool | None) -> str:
    if clearable is False:
        return _("The board can't be cleared now. For points, look here.")
    return coach_for(game.rules).area_text(move)


def _outlook(game: Game, line: ScoredLine | None, clearable: bool | None) -> str:
    if line is None:
        return _("It's the best in sight.")
    if line.stars:
        return ngettext("This way earns {count} star.", "This way earns {count} stars.", line.stars)
    if line.cleared:
        return _("This way clears the board for {score}.", score=line.score)
    if clearable is False:
        return _("The board can't be cleared, but this way scores {score}.", score=line.score)
    if game.rules.goal == "clear":
        return _("This way leaves tiles, and scores {score}.", score=line.score)
    return _("This way scores {score}.", score=line.score)


def area_around(cell: Cell, board: Board) -> tuple[Cell, Cell]:
    """The corners of a patch that holds a cell. Patches lie on a grid, so they don't point at it."""

    def span(place: int, length: int) -> tuple[int, int]:
        size = min(length, max(2, -(-length // 3)))
        first = min((place - 1) // size * size, length - size)
        return first + 1, first + size

    rows, columns = span(cell.row, board.height), span(cell.column, board.width)
    return Cell(rows[0], columns[0]), Cell(rows[1], columns[1])
