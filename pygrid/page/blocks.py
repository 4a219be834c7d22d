"""Blocks, which are the parts of sheets and result cards. web/sheets/blocks.js draws each kind.

The types come first, and then short functions that build the most common blocks. A command is what a button
does when it is pressed.
"""

from typing import Literal, NotRequired, TypedDict

from pygrid.board import Cell
from pygrid.modes import DealRequest
from pygrid.session.messages import Action, RushStep, RushStepName
from pygrid.words import _

SheetName = Literal[
    "calendar", "map", "free", "custom", "unfinished", "finished", "delete", "friends", "menu", "homeMenu",
    "statistics", "settings", "help", "share", "shareRun",
]  # fmt: skip


class Show(TypedDict):
    """A command that opens a sheet."""

    do: Literal["show"]
    sheet: SheetName
    detail: str  # what the sheet should show, such as a date or the id of a saved game


class RunFeature(TypedDict):
    """A command that starts a feature with its own JavaScript, such as hints or the review."""

    do: Literal["hint", "solution", "clearable", "wayBack", "review", "home", "workshop"]


class OpenRush(TypedDict):
    do: Literal["rush"]
    detail: str  # the key of a run, or "" for the unfinished run or else the start card


class ChangeLanguage(TypedDict):
    do: Literal["language"]
    language: str


Command = Action | Show | RunFeature | OpenRush | RushStep | ChangeLanguage


class Icon(TypedDict):
    kind: Literal["icon"]
    name: str  # the name of a drawing in web/sheets/blocks.js


class Tiles(TypedDict):
    """A small picture of a board. Spaces separate the rows, and the top row comes first."""

    kind: Literal["tiles"]
    colors: str
    shapes: str


class Marks(TypedDict):
    """A row of stars or dots, each of which is lit or unlit."""

    kind: Literal["marks"]
    shape: Literal["star", "dot"]
    lit: list[bool]
    name: str  # for a screen reader, which skips the marks if this is empty


Art = Icon | Tiles | Marks


class Text(TypedDict):
    kind: Literal["text"]
    style: Literal["", "title", "heading", "note", "good", "problem"]
    text: str
    detail: NotRequired[str]
    art: NotRequired[Art]


class Button(TypedDict):
    kind: Literal["button"]
    style: str  # CSS classes
    label: str
    command: Command | None  # None disables the button
    name: NotRequired[str]  # for a screen reader, where the label isn't enough
    detail: NotRequired[str]
    art: NotRequired[Art]
    stars: NotRequired[Marks]  # drawn after the label
    current: NotRequired[bool]
    lang: NotRequired[str]  # the label's language, if it differs from the page's
    then: NotRequired[Command]  # runs after `command` has finished


class Box(TypedDict):
    """A group of blocks. Its style decides how they are laid out."""

    kind: Literal["box"]
    style: str
    blocks: list["Block"]


class Fold(TypedDict):
    """A section that shows only its summary until the player expands it."""

    kind: Literal["fold"]
    style: str
    summary: list["Block"]
    blocks: list["Block"]


class Meter(TypedDict):
    """A bar that shows how much of something is done. The text beside it must say so too."""

    kind: Literal["meter"]
    done: float  # from 0 to 1


class Table(TypedDict):
    kind: Literal["table"]
    rows: list[tuple[str, str]]


class Tab(TypedDict):
    label: str
    blocks: list["Block"]


class Tabs(TypedDict):
    kind: Literal["tabs"]
    label: str
    tabs: list[Tab]
    chosen: int


class Field(TypedDict):
    """An input in a form.

    It is a number if it has `range`, a choice if it has `options`, a text if it has `placeholder`, and
    otherwise a switch.
    """

    kind: Literal["field"]
    name: str  # choices with the same name are stored as one value, separated by commas
    label: str
    detail: NotRequired[str]
    options: NotRequired[dict[str, str]]
    placeholder: NotRequired[str]
    range: NotRequired[tuple[int, int, int]]  # the minimum, the default and the maximum
    limit: NotRequired[tuple[int, str]]  # a text's maximum length, and the error for a longer text


class Form(TypedDict):
    kind: Literal["form"]
    preference: str  # the name under which the page stores the form's values
    blocks: list["Block"]
    # Submitting the form deals this request with the form's values. If it is None, changes apply at once.
    deals: DealRequest | None
    then: NotRequired[Command]  # runs after each change


class DayButton(TypedDict):
    number: int
    name: str
    dots: Marks
    counts: bool  # whether the day counts for the streak
    command: Show | None


class Month(TypedDict):
    """The calendar's grid of days."""

    kind: Literal["month"]
    label: str
    weekdays: list[str]
    skipped: int  # the days of the first week that belong to the month before
    days: list[DayButton]
    chosen: int


class Sender(TypedDict):
    """A text with buttons that copy it or send it."""

    kind: Literal["sender"]
    text: str
    label: str
    copyLabel: str
    message: str  # what the system's share dialog sends, or "" to leave that dialog out
    filename: str  # the name under which the text can be saved, or "" to offer no file
    # This runs when the player copies or sends the text, or closes the sheet while the text is visible.
    onUse: NotRequired[Action]


class Opener(TypedDict):
    """A field for a link, and a button that opens it."""

    kind: Literal["opener"]
    label: str
    button: str


class Backup(TypedDict):
    """The controls that export and import a backup."""

    kind: Literal["backup"]
    limit: int  # the size of the largest backup that can be imported, in bytes


Block = (
    Art | Text | Button | Box | Fold | Meter | Table | Tabs | Field | Form | Month | Opener | Sender | Backup
)


class Sheet(TypedDict):
    title: str
    style: str
    blocks: list[Block]


LabelKind = Literal["move", "better", "because"]


class BoardLabel(TypedDict):
    """A word or two on a tile. Its `kind` names the tiles of a `Message` that it describes."""

    text: str
    kind: LabelKind
    cell: Cell
    edge: Literal["top", "bottom"]  # the part of the cell that it covers


class Message(TypedDict):
    """The line of text under the board, and the tiles that it highlights."""

    text: str
    heading: NotRequired[str]  # With a heading, the message stands out as a card.
    spoken: NotRequired[str]  # what a screen reader says
    offers: NotRequired[list[Button]]  # the buttons beside the text
    area: NotRequired[tuple[Cell, ...]]  # the tiles to look at
    move: NotRequired[tuple[Cell, ...]]  # the tiles of a move
    better: NotRequired[tuple[Cell, ...]]  # the tiles of a better move than that
    because: NotRequired[tuple[Cell, ...]]  # the tiles that the explanation refers to
    labels: NotRequired[list[BoardLabel]]


def show(sheet: SheetName, detail: object = "") -> Show:
    """Return the command that opens a sheet."""
    return {"do": "show", "sheet": sheet, "detail": str(detail)}


def start_game(request: DealRequest) -> Action:
    """Return the command that resumes or deals a game."""
    return {"do": "start", "request": request}


def rush_step(step: RushStepName, detail: object = "") -> RushStep:
    """Return the command that takes a step on the Rush screen."""
    return {"do": "rushStep", "step": step, "detail": str(detail)}


def icon(name: str) -> Icon:
    return {"kind": "icon", "name": name}


def tiles(colors: str, shapes: str = "") -> Tiles:
    """Return a small picture of a board, from rows that are separated by spaces."""
    return {"kind": "tiles", "colors": colors, "shapes": shapes}


def stars(earned: int, name: str = "") -> Marks:
    """Return a row of three stars, of which the first `earned` are lit."""
    return {"kind": "marks", "shape": "star", "lit": [place < earned for place in range(3)], "name": name}


def dots(lit: list[bool]) -> Marks:
    return {"kind": "marks", "shape": "dot", "lit": lit, "name": ""}


def text(words: str, style: Literal["", "title", "heading", "note", "good", "problem"] = "") -> Text:
    return {"kind": "text", "style": style, "text": words}


def pill(label: str, command: Command | None, style: str = "") -> Button:
    """Return an ordinary button with rounded ends. It is disabled if it has no command."""
    return {"kind": "button", "style": f"pill {style}".strip(), "label": label, "command": command}


def link(label: str, command: Command) -> Button:
    """Return a quiet button, which looks like a link."""
    return {"kind": "button", "style": "link", "label": label, "command": command}


def card(label: str, detail: str, command: Command, style: str = "") -> Button:
    """Return a large button with a label and a line of detail."""
    return {
        "kind": "button",
        "style": f"card {style}".strip(),
        "label": label,
        "detail": detail,
        "command": command,
    }


def round_button(name: str, symbol: str, command: Command | None) -> Button:
    """Return a button that shows only an icon. A screen reader reads `name`."""
    return {
        "kind": "button",
        "style": "round",
        "label": "",
        "name": name,
        "art": icon(symbol),
        "command": command,
    }


def box(style: str, *blocks: Block | None) -> Box:
    """Return a group of blocks, leaving out any that are None."""
    return {"kind": "box", "style": style, "blocks": [block for block in blocks if block]}


def section(heading: str, *blocks: Block | None) -> Box:
    """Return a group of blocks under a heading."""
    return box("section", text(heading, "heading"), *blocks)


def fold(summary: str, *blocks: Block) -> Fold:
    """Return a section that shows only `summary` until the player expands it."""
    return {"kind": "fold", "style": "", "summary": [text(summary)], "blocks": list(blocks)}


def tabs(label: str, choices: list[Tab], chosen: int = 0) -> Tabs:
    """Return a set of tabs, in which the tab at index `chosen` is open."""
    return {"kind": "tabs", "label": label, "tabs": choices, "chosen": chosen}


def sender(words: str, label: str, copy_label: str, message: str = "") -> Sender:
    """Return a text with buttons that copy it, or send `message` through the system's share dialog."""
    return Sender(kind="sender", text=words, label=label, copyLabel=copy_label, message=message, filename="")


def sheet(title: str, style: str, *blocks: Block | None) -> Sheet:
    """Return a sheet of these blocks, leaving out any that are None."""
    return {"title": title, "style": style, "blocks": [block for block in blocks if block]}


_DISCORD_MESSAGE, _TELEGRAM_MESSAGE = 2000, 4096  # the maximum length of a message


def link_sender(words: str, address: str) -> list[Block]:
    """Return the blocks for copying or sending a link. A very long link is also offered as a file."""
    message = f"{words}\n{address}"
    block = sender(address, _("Link"), _("Copy link"), message)
    if len(message) <= _DISCORD_MESSAGE:
        return [block]
    note = (
        _("This is too long for a message in Discord or Telegram. There, send the link as a file.")
        if len(message) > _TELEGRAM_MESSAGE
        else _("This is too long for a message in Discord. There, send the link as a file.")
    )
    return [block | {"filename": "pygrid-link.txt"}, text(note, "note")]
