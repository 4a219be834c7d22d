"""Turning grids into puzzles. Each error names the line that is wrong."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from pygrid.board import EMPTY, MAX_SIDE, Board
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.grids import Grid, numbers_in
from pygrid.formats.lines import quoted
from pygrid.formats.questions import IF_A_ROW, IF_A_TITLE, empty_cell_question, layout_question, size_question
from pygrid.formats.rows import CELLS, EMPTY_MARKS, BoardRow, cells_in, tiles_in
from pygrid.games.record import Puzzle, Record
from pygrid.games.rules import Rules
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import N_, _, join_with_semicolons, ngettext

MAX_BOARDS = 1000

_GAPS = set(EMPTY_MARKS)
_IF_JOINED = N_("if these are several boards, leave a blank line between them")


def check_board_count(boards: int) -> None:
    """Raise an error if a set has more than `MAX_BOARDS` boards."""
    if boards > MAX_BOARDS:
        raise MalformedError(_("at most {most} boards can be read at once", most=MAX_BOARDS))


def records_in(grids: Iterable[Grid], rules: Rules, empty: str | None, *, is_code: bool) -> list[Record]:
    """Return the puzzles in the grids. In code, which is a code block or a list, every cell is a tile."""
    layers = 2 if rules.has_shapes else 1
    grids = list(islice(grids, layers * (MAX_BOARDS + 1)))
    check_board_count(len(grids) // layers)
    boards = _with_shapes(
        [grid._replace(rows=_checked_rectangle(grid.rows)) for grid in grids], rules, is_code
    )
    _check_numbering(boards)
    for board in boards:
        _check_size(board)
        if rules.has_shapes:
            _refuse_both_cases(board.rows)
            _refuse_both_cases(board.shapes)
        if not is_code:
            _refuse_if_unclear(board, rules, is_in_set=len(boards) > 1)
    if empty is None and (question := empty_cell_question([board.rows for board in boards])):
        raise question
    return [Record(puzzle_from(rules, board.rows, board.shapes)) for board in boards]


def puzzle_from(rules: Rules, colors: Sequence[BoardRow], shapes: Sequence[BoardRow] = ()) -> Puzzle:
    """Make a puzzle from rectangles of valid cells."""
    if_joined = [] if colors[0].line == colors[-1].line else [_(_IF_JOINED)]
    if (is_too_wide := len(colors[0].cells) > MAX_SIDE) or len(colors) > MAX_SIDE:
        cause = _(
            "a board is at most {most}x{most}, and this is {colors}", most=MAX_SIDE, colors=_size_text(colors)
        )
        raise colors[0].error(cause) if is_too_wide else colors[MAX_SIDE].error(cause, *if_joined)
    if shapes and _size_text(shapes) != _size_text(colors):
        cause = N_("the shapes that start here have {size}, but the colours have {colors}")
        raise shapes[0].error(_(cause, size=_size_text(shapes), colors=_size_text(colors)))
    for upper, (upper_gaps, lower_gaps) in zip(colors, pairwise(map(_empty_columns, colors)), strict=False):
        if floating := lower_gaps - upper_gaps:
            cause = N_("the tile in column {column} is floating: the cell under it is empty")
            raise upper.error(_(cause, column=min(floating)), *if_joined)
    for color_row, shape_row in zip(colors, shapes, strict=False):
        if column := min(_empty_columns(color_row) ^ _empty_columns(shape_row), default=None):
            cause = (
                N_("column {column} has a shape but no colour: see {place}")
                if column in _empty_columns(color_row)
                else N_("column {column} has a colour but no shape: see {place}")
            )
            raise shape_row.error(_(cause, column=column, place=color_row.place))
    board = Board.from_rows([row.symbols for row in colors], [row.symbols for row in shapes] or None)
    try:
        return Puzzle(rules, board)
    except MalformedError as error:
        raise colors[0].error(str(error)) from None


def _checked_rectangle(rows: Sequence[BoardRow]) -> Sequence[BoardRow]:
    """Check that the rows are valid and of one width, and drop the blank columns at either side."""

    def error(row: BoardRow, cause: str) -> MalformedError:
        may_be_title = not row.number and row in (rows[0], rows[-1])
        return row.error(cause, _(IF_A_TITLE)) if may_be_title else row.error(cause)

    used = cells_in(rows)
    if not used <= CELLS:
        row, cell = next((row, cell) for row in rows for cell in row.cells if cell not in CELLS)
        if len(cell) > 1 and " " in row.text and not any(r.is_valid and r.layout == row.layout for r in rows):
            cause = N_(
                "{text} isn't a row: write one letter or digit for each cell, and no words beside them"
            )
            raise error(row, _(cause, text=quoted(row.text)))
        cause = N_(
            "{text} isn't a tile: write one letter or digit for each tile, and a dot for an empty cell"
        )
        raise error(row, _(cause, text=quoted(cell)))
    if "" in used:
        filled = {place for row in rows for place, cell in enumerate(row.cells) if cell}
        inside = slice(min(filled), max(filled) + 1)
        rows = [row._replace(cells=[cell or EMPTY for cell in row.cells[inside]]) for row in rows]
    [(width, _count)] = Counter(len(row.cells) for row in rows).most_common(1)
    typical = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            cause = ngettext(
                "this row has {count} cell, but {place} has {width}",
                "this row has {count} cells, but {place} has {width}",
                len(row.cells),
                place=typical.place,
                width=width,
            )
            may_be_joined = sum(other.layout == row.layout for other in rows) > 1 and not row.number
            advice = (
                _(_IF_JOINED)
                if may_be_joined
                else _("make all rows the same length, with a dot for each empty cell")
            )
            raise error(row, join_with_semicolons(cause, advice))
        if width > 1 and rows[len(rows) // 2].is_split and not row.is_split:
            raise error(row, _("{text} isn't split into cells as the other rows are", text=quoted(row.text)))
    return rows


def _check_numbering(boards: Sequence[Grid]) -> None:
    """Check each heading that is a single number.

    Above the first board, the number may be the count of boards. If every board has a heading, it may be that
    board's index, counted from 0 or 1.
    """
    is_numbered = all(board.headings for board in boards)
    may_be_cut_row = len(boards) == 1 and any(map(str.isdigit, tiles_in(boards[0].rows)))
    for place, board in enumerate(boards, 1):
        for heading in board.headings:
            number, *others = numbers_in(heading)
            is_correct = (place == 1 and number == len(boards)) or (
                is_numbered and number in (place - 1, place)
            )
            if not others and (not is_correct or (may_be_cut_row and heading.text[0] not in "#[")):
                cause = N_(
                    "{text} may be part of a row, or a wrong number of boards: remove it, or write a size"
                    " such as 4x4"
                )
                raise heading.error(_(cause, text=heading.text))


def _check_size(board: Grid) -> None:
    """Check a heading that gives the board's size, in either order, and perhaps its number of colours."""
    height, width = len(board.rows), len(board.rows[0].cells)
    colors = len(tiles_in(board.rows)) if board.headings else 0
    for heading in board.headings:
        numbers = numbers_in(heading)
        if numbers[1:] and sorted(numbers[:2]) != sorted([height, width]):
            cause = ngettext(
                "this header says {size} by {other}, but there is {count} row of {width}",
                "this header says {size} by {other}, but there are {count} rows of {width}",
                height,
                size=str(numbers[0]),
                other=str(numbers[1]),
                width=width,
            )
            raise heading.error(cause, _("if it is a row, make it as long as the others"), _(IF_A_TITLE))
        if numbers[2:] and colors > numbers[2]:
            cause = N_("this header gives the number of colours as {promised}, but the board has {count}")
            raise heading.error(_(cause, promised=numbers[2], count=colors))


def _refuse_if_unclear(board: Grid, rules: Rules, *, is_in_set: bool) -> None:
    """Raise an error if part of the board might not be tiles. A code block would settle the doubt."""
    rows = board.rows
    if len(rows) == 1 and is_in_set and not (board.headings or board.shapes):
        raise rows[0].error(
            _("this line stands alone: if it is a row, remove the blank line between it and its board"),
            _(IF_A_TITLE),
        )
    if rules.has_shapes and not board.shapes:
        half, only_shapes = len(rows) // 2, tiles_in(rows) <= {*SHAPES}
        if only_shapes or _look_like_shapes(rows[:half], rows[half:]):
            cause = _("these look like shape rows: put one blank line between the colours and the shapes")
            raise rows[0 if only_shapes else half].error(cause, _(IF_A_ROW))
    has_size = any(len(numbers_in(heading)) > 1 for heading in board.headings)
    if not has_size and (question := size_question(rows)):
        raise question
    if len(rows) <= MAX_SIDE and (question := layout_question(rows)):  # A taller board is refused anyway.
        raise question


def _with_shapes(grids: Sequence[Grid], rules: Rules, is_code: bool) -> list[Grid]:
    """Return one grid for each board, by attaching each grid of shapes to the grid of colours before it."""
    boards: list[Grid] = []
    for grid in grids:
        upper = boards[-1].rows if boards and not grid.headings and not boards[-1].shapes else []
        is_next = (
            rules.has_shapes and grid.follows_gap and (is_code or not _look_like_colors(upper, grid.rows))
        )
        if not upper or not (is_next or _look_like_shapes(upper, grid.rows)):
            boards.append(grid)
        elif rules.has_shapes:
            boards[-1] = boards[-1]._replace(shapes=grid.rows)
        else:
            cause = f"{grid.rows[0].place}: these look like shape rows"
            raise UnclearError(cause, "game", "choose the game blockparty, or remove the gap above them")
    return boards


def _look_like_colors(upper: Sequence[BoardRow], lower: Sequence[BoardRow]) -> bool:
    """Return whether `lower` has only colours' initials, and shares a colour with `upper`."""
    shared = tiles_in(upper) & tiles_in(lower) - {"O"}  # O is both orange and a circle.
    return bool(shared) and tiles_in(lower) <= {*COLORS}


def _look_like_shapes(upper: Sequence[BoardRow], lower: Sequence[BoardRow]) -> bool:
    """Return whether `lower` has only shapes' initials that `upper` doesn't use, and the same empty cells."""
    if not (shapes := tiles_in(lower)) <= {*SHAPES}:
        return False
    colors = tiles_in(upper)
    return (
        colors & shapes <= {"O"}
        and not shapes <= colors
        and [*map(_empty_columns, upper)] == [*map(_empty_columns, lower)]
    )


def _refuse_both_cases(rows: Sequence[BoardRow]) -> None:
    """Raise an error if the rows use the same letter in both upper and lower case."""
    used = cells_in(rows)
    if letter := min((cell for cell in used if cell.islower() and cell.upper() in used), default=None):
        cause = N_(
            "{upper} and {lower} may be one colour or two: if they are one, use only {upper}; if they"
            " are two, put the width and the height on a line above the board"
        )
        raise rows[0].error(_(cause, upper=letter.upper(), lower=letter))


def _size_text(rows: Sequence[BoardRow]) -> str:
    return ngettext("{count} row of {width}", "{count} rows of {width}", len(rows), width=len(rows[0].cells))


def _empty_columns(row: BoardRow) -> set[int]:
    """Return the columns, counted from 1, in which the row has an empty cell."""
    if _GAPS.isdisjoint(row.cells):
        return set()
    return {column for column, cell in enumerate(row.cells, 1) if cell in _GAPS}
