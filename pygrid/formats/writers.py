"""Writing a puzzle as plain text or as an SVG picture. Both can be read back as the same puzzle."""

from pygrid.board import Board
from pygrid.formats.lines import Line
from pygrid.formats.link import write_link
from pygrid.formats.questions import empty_cell_question, layout_question
from pygrid.formats.rows import BoardRow
from pygrid.formats.titles import escape_controls
from pygrid.games import default_rules, rules_for
from pygrid.games.record import Puzzle, Record
from pygrid.games.rules import Rules
from pygrid.picture import draw
from pygrid.tiles import COLORS, SHAPES


def write_text(puzzle: Puzzle) -> str:
    """Return the rows as text. Add a line of settings and a code block only if the reader needs them."""
    rules, board = puzzle.rules, puzzle.board
    rows = [BoardRow(Line(number, text), text) for number, text in enumerate(board.rows(), 1)]
    settings, text = _settings_line(rules), f"{board}\n"
    if not _fits_settings_line(rules):
        return f"{settings}\n{text}\n{write_link(Record(puzzle))}\n"
    if not _has_plain_symbols(board, rules) or layout_question(rows):
        text = f"```\n{text}```\n"
    if empty_cell_question([rows]):
        return f"{settings} empty=.\n{text}"
    return text if rules == default_rules(has_shapes=False) else f"{settings}\n{text}"


def write_svg(board: Board, rules: Rules | None = None, *, title: str = "") -> str:
    """Return a picture of the board that also holds its rows and rules as text."""
    has_shapes = rules.has_shapes if rules else board.uses_shapes
    settings = _settings_or_link(Puzzle(rules, board)) if rules and board.remaining else ""
    return draw(board, has_shapes=has_shapes, title=escape_controls(title), metadata=settings)


def _settings_or_link(puzzle: Puzzle) -> str:
    """Return one line that gives the puzzle's rules, or "" for standard SameGame."""
    if puzzle.rules == default_rules(has_shapes=False):
        return ""
    return _settings_line(puzzle.rules) if _fits_settings_line(puzzle.rules) else write_link(Record(puzzle))


def _settings_line(rules: Rules) -> str:
    settings = {"game": rules.name, "rules": ",".join(rules.variants), "swaps": rules.swaps}
    return "#" + "".join(f" {key}={value}" for key, value in settings.items() if value not in ("", None))


def _fits_settings_line(rules: Rules) -> bool:
    """Return whether a line of settings can express the rules. Only a link can hold a custom refill."""
    return rules == rules_for(rules.name, rules.variants, rules.swaps)


def _has_plain_symbols(board: Board, rules: Rules) -> bool:
    """Return whether the colours are all letters or all digits, and can't be confused with the shapes."""
    colors = "".join(board.colors)
    if rules.has_shapes:
        ends_as_circles = not board.rows()[-1].strip("O.")  # O is both orange and a circle.
        return {*colors} <= {*COLORS} and {*board.shapes} <= {*SHAPES} and not ends_as_circles
    return colors.isalpha() or colors.isdigit()
