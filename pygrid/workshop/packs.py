"""The Workshop's titles and packs. The page keeps a pack in the making as a title and a list of links."""

from dataclasses import replace
from typing import TypedDict

from pygrid.deal.verify import verified
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.link import read_link, write_link
from pygrid.formats.source import Options, read_set
from pygrid.formats.titles import as_text, checked_title
from pygrid.games.record import Puzzle, Record
from pygrid.page.blocks import Block, link_sender
from pygrid.page.names import game_title
from pygrid.page.operations import content_of, operation
from pygrid.play import pack_link
from pygrid.session.jobs import in_slices
from pygrid.session.schema import key_of
from pygrid.words import _, as_sentence, listed


class PackedPuzzle(TypedDict):
    link: str
    label: str
    detail: str


class Packed(TypedDict):
    puzzles: list[PackedPuzzle]
    blocks: list[Block]  # its link, unless it is empty or its title is too long
    problem: str  # about the title, or a puzzle that was left out


class Titled(TypedDict):
    link: str
    blocks: list[Block]
    problem: str


@operation("packing.titled")
def titled(link: str, title: str, site: str = "") -> Titled:
    """Return the link with a title. If the title is too long, return an error in place of the link."""
    if problem := _title_problem(title):
        return {"link": "", "blocks": [], "problem": problem}
    link = write_link(Record(replace(read_link(link).puzzle, title=title.strip())))
    return {
        "link": link,
        "blocks": link_sender(_("Try this puzzle that I made."), site + link),
        "problem": "",
    }


@operation("packing.pack")
async def pack(title: str, links: list[str], data: str = "", site: str = "") -> Packed:
    """Return the pack of these links and of any puzzles in `data`: links, IDs, a pack or a set of boards."""
    offered = [read_link(link).puzzle for link in links]
    offered += [
        await in_slices(verified(record.puzzle)) for record in (_read(content_of(data)) if data else ())
    ]
    puzzles, warning = _without_repeats(offered)
    problem = _title_problem(title)
    link = pack_link("" if problem else title.strip(), puzzles) if puzzles else ""
    sender = link_sender(_("Try these puzzles."), site + link) if link and not problem else []
    return {"puzzles": [*map(_listed, puzzles)], "blocks": sender, "problem": problem or warning}


def _title_problem(title: str) -> str:
    try:
        checked_title(title.strip())
    except MalformedError as error:
        return as_sentence(str(error))
    return ""


def _without_repeats(offered: list[Puzzle]) -> tuple[list[Puzzle], str]:
    """Return each puzzle once, and a warning if any was repeated. One game would earn the stars of both."""
    by_key: dict[str, Puzzle] = {}
    warning = ""
    for puzzle in offered:
        if (key := key_of(puzzle)) in by_key:
            number = list(by_key).index(key) + 1
            warning = _(
                "That puzzle is in the pack already, as number {number}, so it wasn't added again.",
                number=number,
            )
        by_key.setdefault(key, puzzle)
    return list(by_key.values()), warning


def _read(content: bytes) -> list[Record]:
    try:
        return read_set(content)
    except UnclearError as error:
        if error.option == "game":
            return read_set(content, Options("blockparty"))
        way_out = _(
            "{cause}. Put the line “# empty={symbol}” above the boards, or “# empty=.” if it is a tile",
            cause=error.cause,
            symbol=error.symbol,
        )
        raise MalformedError(way_out) from None


def _listed(puzzle: Puzzle) -> PackedPuzzle:
    detail = listed(game_title(puzzle.rules.name), f"{puzzle.board.width}×{puzzle.board.height}")
    label = as_text(puzzle.title)
    return {"link": write_link(Record(puzzle)), "label": label or detail, "detail": detail if label else ""}
