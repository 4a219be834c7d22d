"""Short labels on the board, such as "You" and "Better", which say what each outline means."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from pygrid.board import Cell
from pygrid.page.blocks import BoardLabel, LabelKind, Message
from pygrid.play import Game
from pygrid.words import _, sentences

if TYPE_CHECKING:  # The first frame needs this module, and importing the coach would slow down start-up.
    from pygrid.analysis import Reason

_LABEL_WIDTH = 3  # Labels in one row may overlap if they are fewer than this many columns apart.
_EDGES: tuple[Literal["top", "bottom"], ...] = ("top", "bottom")


def add_label(message: Message, text: str, kind: LabelKind, cells: Sequence[Cell]) -> None:
    """Add a label to a message. It goes near the middle of `cells`, away from the message's other labels."""
    labels = message.setdefault("labels", [])
    row, column = (sum(numbers) / len(cells) for numbers in zip(*cells, strict=True))
    central_first = sorted(cells, key=lambda cell: abs(cell.row - row) + abs(cell.column - column))
    places = [
        BoardLabel(text=text, kind=kind, cell=cell, edge=edge) for edge in _EDGES for cell in central_first
    ]
    labels.append(min(places, key=lambda place: sum(_crowding(place, label) for label in labels)))


def add_reason(message: Message, reason: "Reason | None") -> None:
    """Mark and label the tiles that a reason refers to, unless the message outlines just those already."""
    outlined = [set(message.get("move", ())), set(message.get("better", ()))]
    if reason and reason.cells and set(reason.cells) not in outlined:
        message["because"] = reason.cells
        add_label(message, reason.label, "because", reason.cells)


def mistake_message(game: Game) -> Message:
    """Return the message for a small puzzle that can no longer be cleared, with any stranded tiles marked."""
    from pygrid.analysis import lost_by_count

    reason = lost_by_count(game)
    words = (
        _("That was your last swap, and tiles are left.")
        if game.swaps_left == 0
        else _("The board can't be cleared from here.")
    )
    outline = "".join("#" if column else " " for column in game.board.columns)
    has_gap = " " in outline.strip()  # A player who knows SameGame expects such a gap to close.
    words = sentences(
        reason.text if reason else words, _("Tiles fall, but never slide sideways.") if has_gap else ""
    )
    message = Message(heading=_("Wrong move"), text=words)
    add_reason(message, reason)
    return message


def _crowding(first: BoardLabel, second: BoardLabel) -> int:
    """Return 2 if two labels may overlap, 1 if they may hide a small tile between them, or else 0."""
    if abs(first["cell"].column - second["cell"].column) >= _LABEL_WIDTH:
        return 0
    one, other = (label["cell"].row + (label["edge"] == "top") for label in (first, second))
    return max(0, 2 - abs(one - other))
