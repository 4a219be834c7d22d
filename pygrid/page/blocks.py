"""The parts that sheets and panels are made of. web/sheets/blocks.js draws each kind."""

from typing import Literal, NotRequired, TypedDict

from pygrid.board import Cell
from pygrid.modes import DealRequest
from pygrid.session.messages import Action
from pygrid.words import _

SheetName = Literal[
    "play", "today", "calendar", "maps", "map", "free", "custom", "unfinished", "finished", "delete",
    "friends", "menu", "statistics", "settings", "help", "share", "send",
]  # fmt: skip


class Show(TypedDict):
    do: Literal["show"]
    sheet: SheetName
    detail: str  # which month, game or link, where a sheet has several


class Visit(TypedDict):
    """A part of the page that has code of its own."""

    do: Literal["hint", "solution", "clearable", "wayBack", "review", "workshop"]


class ChangeLanguage(TypedDict):
    do: Literal["language"]
    language: str


Command = Action | Show | Visit | ChangeLanguage


class Icon(TypedDict):
    kind: Literal["icon"]
    name: str  # of a symbol in web/index.html


class Tiles(TypedDict):
    """A little board. Its rows are split by spaces, top first."""

    kind: Literal["tiles"]
    colors: str
    shapes: str


class Marks(TypedDict):
    """A row of stars or dots, some of them lit."""

    kind: Literal["marks"]
    shape: Literal["star", "dot"]
    lit: list[bool]
    name: str  # for a screen reader; with none they are decoration


Art = Icon | Tiles | Marks


class Text(TypedDict):
    kind: Literal["text"]
    style: Literal["", "title", "heading", "note", "good", "problem"]
    text: str
    detail: NotRequired[str]
    art: NotRequired[Art]


class Button(TypedDict):
    kind: Literal["button"]
    style: str  # classes
    label: str
    command: Command | None  # None while there is nothing for it to do
    name: NotRequired[str]  # for a screen reader, where the label isn't enough
    detail: NotRequired[str]
    art: NotRequired[Art]
    current: NotRequired[bool]
    lang: NotRequired[str]  # of the label, where that isn't the page's
    then: NotRequired[Command]  # once its command is done


class Box(TypedDict):
    kind: Literal["box"]
    style: str
    blocks: list["Block"]


class Fold(TypedDict):
    kind: Literal["fold"]
    style: str
    summary: list["Block"]
    blocks: list["Block"]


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
    """A number if it has a range, a choice if it has options, text if it has a placeholder; else a switch."""

    kind: Literal["field"]
    name: str  # choices that share one are stored together, with commas between them
    label: str
    detail: NotRequired[str]
    options: NotRequired[dict[str, str]]
    placeholder: NotRequired[str]
    range: NotRequired[tuple[int, int, int]]  # the least, the usual and the most
    limit: NotRequired[tuple[int, str]]  # the most characters in a text, and what to say about a longer one


class Form(TypedDict):
    kind: Literal["form"]
    preference: str  # under which the page keeps its values
    blocks: list["Block"]
    deals: DealRequest | None  # with its values, when it is sent; or else each change takes effect at once
    then: NotRequired[Command]  # after each change


class DayButton(TypedDict):
    number: int
    name: str
    dots: Marks
    counts: bool  # for a streak
    command: Show | None


class Month(TypedDict):
    kind: Literal["month"]
    label: str
    weekdays: list[str]
    skipped: int  # the days of the first week that belong to the month before
    days: list[DayButton]
    chosen: int


class Sender(TypedDict):
    """Text to copy or send."""

    kind: Literal["sender"]
    text: str
    label: str
    copyLabel: str
    message: str  # for the system's share sheet, if that is of use
    filename: str  # if the text is also offered as a file
    onUse: NotRequired[
        Action
    ]  # when the player copies or sends the text, or closes the sheet with it on show


class Opener(TypedDict):
    """A field for a link, and a button that opens it."""

    kind: Literal["opener"]
    label: str
    button: str


class Backup(TypedDict):
    kind: Literal["backup"]
    limit: int  # in bytes


Block = Art | Text | Button | Box | Fold | Table | Tabs | Field | Form | Month | Opener | Sender | Backup


class Sheet(TypedDict):
    title: str
    style: str
    blocks: list[Block]


class Message(TypedDict):
    """The line under the board, and what it points at."""

    text: str
    spoken: NotRequired[str]
    offers: NotRequired[list[Button]]
    area: NotRequired[tuple[Cell, Cell]]
    move: NotRequired[tuple[Cell, ...]]
    because: NotRequired[tuple[Cell, ...]]  # the tiles that its reason is about


def show(sheet: SheetName, detail: object = "") -> Show:
    return {"do": "show", "sheet": sheet, "detail": str(detail)}


def icon(name: str) -> Icon:
    return {"kind": "icon", "name": name}


def tiles(colors: str, shapes: str = "") -> Tiles:
    return {"kind": "tiles", "colors": colors, "shapes": shapes}


def stars(earned: int, name: str = "") -> Marks:
    return {"kind": "marks", "shape": "star", "lit": [place < earned for place in range(3)], "name": name}


def dots(lit: list[bool]) -> Marks:
    return {"kind": "marks", "shape": "dot", "lit": lit, "name": ""}


def text(words: str, style: Literal["", "title", "heading", "note", "good", "problem"] = "") -> Text:
    return {"kind": "text", "style": style, "text": words}


def pill(label: str, command: Command | None, style: str = "") -> Button:
    return {"kind": "button", "style": f"pill {style}".strip(), "label": label, "command": command}


def card(label: str, detail: str, command: Command, style: str = "") -> Button:
    return {
        "kind": "button",
        "style": f"card {style}".strip(),
        "label": label,
        "detail": detail,
        "command": command,
    }


def round_button(name: str, symbol: str, command: Command | None) -> Button:
    return {
        "kind": "button",
        "style": "round",
        "label": "",
        "name": name,
        "art": icon(symbol),
        "command": command,
    }


def box(style: str, *blocks: Block | None) -> Box:
    return {"kind": "box", "style": style, "blocks": [block for block in blocks if block]}


def section(heading: str, *blocks: Block | None) -> Box:
    return box("section", text(heading, "heading"), *blocks)


def fold(summary: str, *blocks: Block) -> Fold:
    return {"kind": "fold", "style": "", "summary": [text(summary)], "blocks": list(blocks)}


def tabs(label: str, choices: list[Tab], chosen: int = 0) -> Tabs:
    return {"kind": "tabs", "label": label, "tabs": choices, "chosen": chosen}


def sender(words: str, label: str, copy_label: str, message: str = "") -> Sender:
    return Sender(kind="sender", text=words, label=label, copyLabel=copy_label, message=message, filename="")


def sheet(title: str, style: str, *blocks: Block | None) -> Sheet:
    return {"title": title, "style": style, "blocks": [block for block in blocks if block]}


_DISCORD_MESSAGE, _TELEGRAM_MESSAGE = 2000, 4096  # the most characters in one


def link_sender(words: str, address: str) -> list[Block]:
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
