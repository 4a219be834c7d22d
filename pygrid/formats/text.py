"""Writing a puzzle as text that reads back as the same puzzle."""

from pygrid.board import Board
from pygrid.formats.lines import Line
from pygrid.formats.link import write_link
from pygrid.formats.questions import empty_cell_question, layout_question
from pygrid.formats.rows import Row
from pygrid.games import default_rules, rules_for
from pygrid.games.record import Puzzle, Record
from pygrid.games.rules import Rules
from pygrid.tiles import COLORS, SHAPES


def write_text(puzzle: Puzzle) -> str:
    """Write the rows, with settings above them and a code block around them only if they need that."""
    rules, board = puzzle.rules, puzzle.board
    rows = [Row(Line(number, text), text) for number, text in enumerate(board.rows(), 1)]
    settings, text = _settings(rules), f"{board}\n"
    if not _has_a_name(rules):
        return f"{settings}\n{text}\n{write_link(Record(puzzle))}\n"
    if not _has_plain_symbols(board, rules) or layout_question(rows):
        text = f"```\n{text}```\n"
    if empty_cell_question([rows]):
        return f"{settings} empty=.\n{text}"
    return text if rules == default_rules(has_shapes=False) else f"{settings}\n{text}"


def settings_or_link(puzzle: Puzzle) -> str:
    """Return one line that gives the puzzle's rules, or "" for standard SameGame."""
    if puzzle.rules == default_rules(has_shapes=False):
        return ""
    return _settings(puzzle.rules) if _has_a_name(puzzle.rules) else write_link(Record(puzzle))


def _settings(rules: Rules) -> str:
    settings = {"game": rules.name, "rules": ",".join(rules.variants), "swaps": rules.swaps}
    return "#" + "".join(f" {key}={value}" for key, value in settings.items() if value not in ("", None))


def _has_a_name(rules: Rules) -> bool:
    """A line of settings can't name a Party's own refill. Only a link holds that."""
    return rules == rules_for(rules.name, rules.variants, rules.swaps)


def _has_plain_symbols(board: Board, rules: Rules) -> bool:
    """Return whether the colours are all letters or all digits, and can't be confused with the shapes."""
    colors = "".join(board.colors)
    if rules.has_shapes:
        ends_as_circles = not board.rows()[-1].strip("O.")  # O is both orange and a circle.
        return {*colors} <= {*COLORS} and {*board.shapes} <= {*SHAPES} and not ends_as_circles
    return colors.isalpha() or colors.isdigit()
