"""Same Game in Simon Tatham's Portable Puzzle Collection: its saves, and IDs such as `3x2c3s2:1,1,2,3,3,2`.

Before the colon are the width, the height, the number of colours and the scoring: `s2` is (n − 2)².
After it is each cell's colour, top row first, with 0 for an empty cell.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeGuard

from pygrid.board import EMPTY, MAX_SIDE, Cell
from pygrid.errors import MalformedError
from pygrid.formats.boards import puzzle_from
from pygrid.formats.lines import Line, quoted
from pygrid.formats.rows import BoardRow
from pygrid.games.record import Attempt, Puzzle, Record
from pygrid.games.rules import Position, Rules
from pygrid.games.samegame import SameGame
from pygrid.tiles import COLORS
from pygrid.words import _

_SCORINGS = {"2": "tatham", "1": "tatham1"}
_DIGITS = "123456789"
_FEWEST_COLORS = 3  # Tatham's program refuses an ID that states fewer, whatever the board uses

_ID = re.compile(
    r"(?<![0-9a-z])(?=[0-9]+[xc])(?P<width>[0-9]+)(?:x(?P<height>[0-9]+))?(?:c(?P<colors>[0-9]+))?"
    r"(?:s(?P<scoring>[0-9]+))?r?(?P<mark>[:#])(?=(?P<cells>\s*\w+(?:\s*,\s*\w+)*)?)",
    re.IGNORECASE,
)


def ids_in(text: str) -> Iterator[re.Match[str]]:
    """Yield a match for each Tatham ID in `text`.

    Titles such as `15x10: easy` and rows of tiles such as `1X1C1#` look similar, but are skipped.
    """
    for start in _ID.finditer(text):
        if start["mark"] == ":":
            if start["colors"] or re.match("[0-9],[0-9]", start["cells"] or ""):
                yield start
        elif start[0].islower() and (start["colors"] or re.match("[0-9]{4}", start["cells"] or "")):
            yield start


def read_id(line: Line, start: re.Match[str]) -> Puzzle:
    """Return the puzzle in a match from `ids_in`. Errors name `line`."""
    if start["mark"] == "#":
        raise line.error(
            _("this Tatham ID holds only a seed, not the board: copy the ID from Game > Specific instead")
        )
    width = _read_number(line, start["width"], _("width"), MAX_SIDE)
    height = _read_number(line, start["height"] or start["width"], _("height"), MAX_SIDE)
    colors = _read_number(line, start["colors"] or str(len(COLORS)), _("number of colours"), len(COLORS))
    scoring = _read_number(line, start["scoring"] or "2", _("scoring"), len(_SCORINGS))

    cells = re.findall(r"\w+", start["cells"] or "")
    for cell in cells:
        if len(cell) != 1 or cell not in "0" + _DIGITS[:colors]:
            raise line.error(
                _(
                    "this Tatham ID has colours 1 to {colors}, and {text} isn't one of them",
                    colors=colors,
                    text=quoted(cell),
                )
            )
    if len(cells) != width * height:
        raise line.error(
            _(
                "the number of cells in a {width}x{height} Tatham ID must be {cells}, not {count}",
                width=width,
                height=height,
                cells=width * height,
                count=len(cells),
            )
        )
    tiles = "".join(cells).replace("0", EMPTY)
    rows = [BoardRow(line, list(tiles[at : at + width]), is_split=True) for at in range(0, len(tiles), width)]
    return puzzle_from(SameGame(_SCORINGS[str(scoring)]), rows)


def read_save(lines: Sequence[Line]) -> Record:
    """Return the game in a Tatham save, which consists of lines of the form `KEY:length:value`.

    The moves after the state `STATEPOS` have been undone, so they are left out.
    """
    fields, steps = defaultdict[str, Line](lambda: Line(0, "")), list[tuple[str, Line]]()
    for line in lines:
        field = re.fullmatch("([A-Z]+) *:([0-9]{1,9}):(.*)", line.text.strip())
        if not field or int(field[2]) != len(field[3]):
            raise line.error(_("this line of a Tatham save is damaged or cut short"))
        fields[field[1]] = value = Line(line.number, field[3])
        if field[1] in ("MOVE", "SOLVE", "RESTART"):
            steps.append((field[1], value))
    game, current_state = fields["GAME"], fields["STATEPOS"]
    if game.text not in ("Same Game", ""):
        raise game.error(_("this is a save of {text}, not of Same Game", text=quoted(game.text)))
    start = _ID.match(f"{fields['CPARAMS'].text}:{fields['DESC'].text}")
    if not (start and start["cells"] and current_state.text) or fields["NSTATES"].text != str(len(steps) + 1):
        raise lines[-1].error(_("this Tatham save is damaged or cut short"))
    puzzle = read_id(fields["DESC"], start)
    board, moves = puzzle.board, list[Cell]()
    for kind, step in steps[
        : _read_number(current_state, current_state.text, _("state"), len(steps) + 1) - 1
    ]:
        if kind == "RESTART":
            board, moves = puzzle.board, []
            continue
        places = (divmod(int(place), board.width) for place in re.findall("[0-9]{1,4}", step.text))
        cells = {Cell(board.height - y, x + 1) for y, x in places}
        if len(cells) < 2 or cells != board.group_at(min(cells)):
            raise step.error(_("the cells of this move aren't a group"))
        moves.append(min(cells, key=lambda cell: (cell.column, cell.row)))
        board = puzzle.rules.play(Position(board), moves[-1]).position.board
    return Record(puzzle, Attempt(tuple(moves)))


def fits_tatham_id(rules: Rules) -> TypeGuard[SameGame]:
    """Return whether a Tatham ID can hold a board of this game."""
    return isinstance(rules, SameGame)


def write_tatham(puzzle: Puzzle) -> str:
    """Return the puzzle as a Tatham ID.

    Every scoring except (n − 1)² is written as (n − 2)². Colours are numbered unless they are already digits.
    """
    rules, board = puzzle.rules, puzzle.board
    if not fits_tatham_id(rules):
        raise MalformedError(f"a Tatham ID holds a samegame board, not a {rules.name} one")
    symbols = _DIGITS if set(board.colors) <= set(_DIGITS) else "".join(board.colors)
    numbers = [symbols.find(cell) + 1 for row in board.rows() for cell in row]
    scoring = 1 if rules.scoring == "tatham1" else 2
    header = f"{board.width}x{board.height}c{max(_FEWEST_COLORS, *numbers)}s{scoring}"
    return f"{header}:{','.join(map(str, numbers))}"


def _read_number(line: Line, digits: str, name: str, most: int) -> int:
    """Parse a number from 1 to `most`. An error calls the number `name`."""
    if not re.fullmatch("[0-9]{1,9}", digits) or not 1 <= int(digits) <= most:
        raise line.error(
            _(
                "the {setting} in a Tatham game must be from 1 to {most}, not {text}",
                setting=name,
                most=most,
                text=quoted(digits),
            )
        )
    return int(digits)
