"""Giving a puzzle a title, and making a pack. The page holds an unfinished pack as a title and links."""

from dataclasses import replace
from typing import TypedDict

from pygrid.analysis import Analysis
from pygrid.deal.verify import verify_claims
from pygrid.errors import MalformedError, UnclearError
from pygrid.formats.link import read_link, write_link
from pygrid.formats.source import Options, read_set
from pygrid.formats.titles import checked_title, escape_controls
from pygrid.games import default_rules
from pygrid.games.record import Puzzle, Record
from pygrid.page.blocks import Block, link_sender
from pygrid.page.names import game_title
from pygrid.page.operations import decode_file, operation
from pygrid.play import pack_link
from pygrid.session.jobs import in_slices
from pygrid.session.schema import key_of
from pygrid.stars import star_rule
from pygrid.words import _, as_sentence, join_with_commas


class PackedPuzzle(TypedDict):
    link: str
    label: str
    detail: str


class ShownPack(TypedDict):
    puzzles: list[PackedPuzzle]
    blocks: list[Block]  # for sharing the pack, unless it is empty or its title is too long
    problem: str  # a message about the title or about a puzzle that was left out, or ""


class TitledLink(TypedDict):
    link: str
    blocks: list[Block]
    problem: str


@operation("packing.titled")
def add_title(link: str, title: str, site: str = "") -> TitledLink:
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
async def make_pack(title: str, links: list[str], data: str = "", site: str = "") -> ShownPack:
    """Return a pack of the puzzles in `links` and `data`, with the blocks for sharing it.

    `data` is a file in base64, which may hold links, game IDs, a pack or a set of boards.
    """
    candidates = [read_link(link).puzzle for link in links]
    candidates += [
        await in_slices(verify_claims(record.puzzle))
        for record in (_read_puzzles(decode_file(data)) if data else ())
    ]
    puzzles, warning = _without_repeats(candidates)
    problem = _title_problem(title)
    link = pack_link("" if problem else title.strip(), puzzles) if puzzles else ""
    sender = link_sender(_("Try these puzzles."), site + link) if link and not problem else []
    return {"puzzles": [*map(_list_entry, puzzles)], "blocks": sender, "problem": problem or warning}


@operation("packing.goals")
async def describe_goals(link: str) -> str:
    """Say what the stars of a pack's puzzle need, so that its author can judge them."""
    puzzle = read_link(link).puzzle
    rule = star_rule(puzzle, await in_slices(Analysis(puzzle).goals()))
    if not rule.goals:
        return _("This board has no goals")
    goals = dict(zip(("first", "second", "third"), rule.goals, strict=True))
    if rule.measure == "swaps":
        return _("Most swaps for 1, 2 and 3 stars: {first}, {second} and {third}", **goals)
    return _("Stars at {first}, {second} and {third} points", **goals)


def _title_problem(title: str) -> str:
    """Return the error message for a title, or "" if the title is valid."""
    try:
        checked_title(title.strip())
    except MalformedError as error:
        return as_sentence(str(error))
    return ""


def _without_repeats(candidates: list[Puzzle]) -> tuple[list[Puzzle], str]:
    """Return the puzzles without duplicates, and a warning if there were any.

    A pack can't hold a puzzle twice, because one game would earn the stars of both.
    """
    by_key: dict[str, Puzzle] = {}
    warning = ""
    for puzzle in candidates:
        if (key := key_of(puzzle)) in by_key:
            number = list(by_key).index(key) + 1
            warning = _(
                "That puzzle is in the pack already, as number {number}, so it wasn't added again.",
                number=number,
            )
        by_key.setdefault(key, puzzle)
    return list(by_key.values()), warning


def _read_puzzles(content: bytes) -> list[Record]:
    """Read every puzzle in a file. Boards that have rows of shapes are read as Block Party."""
    try:
        return read_set(content)
    except UnclearError as error:
        if error.option == "game":
            return read_set(content, Options(default_rules(has_shapes=True).name))
        advice = _(
            "{cause}. If it is an empty cell, put the line “# empty={symbol}” above the boards. If it"
            " is a tile, put “# empty=.” there",
            cause=error.cause,
            symbol=error.symbol,
        )
        raise MalformedError(advice) from None


def _list_entry(puzzle: Puzzle) -> PackedPuzzle:
    """Return a puzzle's link and labels, for the list of a pack's puzzles."""
    detail = join_with_commas(game_title(puzzle.rules.name), f"{puzzle.board.width}×{puzzle.board.height}")
    label = escape_controls(puzzle.title)
    return {"link": write_link(Record(puzzle)), "label": label or detail, "detail": detail if label else ""}
