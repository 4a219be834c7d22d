"""The lab's texts: the problem statements, the captions of steps, and the verdict on an output."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pygrid.formats.case_link import write_case
from pygrid.judge.cases import input_of
from pygrid.judge.compare import Difference
from pygrid.page import blocks
from pygrid.page.blocks import Block, Sheet, Tab, Text, link_sender, text
from pygrid.words import N_, _, pgettext

_LONGEST_QUOTE = 200


class Statement(NamedTuple):
    source: str
    rules: str
    input_format: str
    output_format: str


_STATEMENTS = {
    "samegame": Statement(
        "UVa 758",
        N_(
            "Take the largest group of two or more touching tiles of one colour, until there is none. "
            "Tiles fall, and empty columns close to the left. A group of n scores (n − 2)², and clearing "
            "the board 1000 more."
        ),
        N_("The number of games, and for each 10 rows of 15 of the letters R, G and B."),
        N_(
            "Each move and the final score, with a blank line between games. A group is named by its "
            "leftmost, then lowest, tile, and that order settles ties too."
        ),
    ),
    "blockparty": Statement(
        "Sicily 13061",
        N_(
            "Four or more equal tiles that touch are a chain. In a wave all the chains go at once, and then "
            "the tiles fall. Columns never close. Waves go on until no chain is left."
        ),
        N_("For each case a width and a height of up to 255, and then the rows. 0 0 ends the input."),
        N_("Each case's number and the tiles that are left, as in “1: 51”."),
    ),
}


def statement(problem: str) -> list[Block]:
    """Return the blocks that state a contest problem: its source, rules, input and output."""
    source, rules, input_format, output_format = _STATEMENTS[problem]
    return [
        text(source, "note"),
        text(_(rules)),
        _labelled(_("Input"), _(input_format)),
        _labelled(_("Output"), _(output_format)),
    ]


def _labelled(label: str, words: str) -> Text:
    return text(label) | {"detail": words}


def verdict(difference: Difference | None, clue: str = "") -> list[Block]:
    """Return the blocks that quote the first line where two outputs differ, or say that they are the same."""
    if not difference:
        return [text(_("The same, line for line."), "good")]
    if difference.only_spacing:
        heading = _("The answers are right, but line {line} is spaced differently.", line=difference.line)
    else:
        heading = _("Line {line} is the first that differs.", line=difference.line)

    def quoted(line: str | None) -> str:
        if not line:
            return _("the end of the output") if line is None else _("a blank line")
        shown = line[:_LONGEST_QUOTE]
        return shown.replace(" ", "·").replace("\t", "→") if difference.only_spacing else shown

    lines = (
        _labelled(_("Judge"), quoted(difference.expected)),
        _labelled(pgettext("output", "Yours"), quoted(difference.found)),
    )
    return [text(heading, "problem"), blocks.box("quotes", *lines), *([text(clue)] if clue else [])]


def verdict_before_fault() -> list[Block]:
    """Return the verdict on an output that is right as far as a malformed input could be judged."""
    return [
        text(_("The answers are right up to the fault in the input. Correct the input to check the rest."))
    ]


def wave_clue(difference: Difference, remaining: Sequence[int]) -> tuple[int, str]:
    """Return the step at which a wrong Block Party count probably arose, and a sentence that explains it.

    The output is only a count of tiles. The first wave that leaves fewer tiles than that count can't have run
    correctly. `remaining` has the true count at the start and after each wave.
    """
    claim = re.fullmatch(rf"{difference.case}\s*:\s*([0-9]{{1,9}})", difference.found or "")
    last = len(remaining) - 1
    if not claim or (claimed := int(claim[1])) == remaining[last]:
        return last, ""
    step = max(0, sum(left >= claimed for left in remaining) - 1)
    if claimed > remaining[0]:
        return step, _("Your count is more than the tiles that the board starts with.")
    if not last:
        return step, _("This board has no chain, but your program removes tiles.")
    if claimed < remaining[last]:
        return step, _("Your program removes more tiles than all the waves do.")
    if claimed == remaining[step]:
        return step, _("Your count is the one before wave {wave}: does it stop early?", wave=step + 1)
    return step, _("Wave {wave} is the first to leave fewer tiles than your count.", wave=step + 1)


def share_sheet(problem: str, rows: list[str], site: str) -> Sheet:
    """Return the sheet for sharing a case as text, and also as a link if it fits in one."""
    alone = blocks.sender(input_of(problem, [rows]), _("This case as an input"), _("Copy"))
    if not (link := write_case(problem, rows)):
        return blocks.sheet(_("Share this case"), "case", alone, text(_("It doesn't fit in a link."), "note"))
    tabs = [
        Tab(label=_("Text"), blocks=[alone]),
        Tab(label=_("Link"), blocks=link_sender(_("A case for pygrid's lab"), site + link)),
    ]
    return blocks.sheet(_("Share this case"), "case", blocks.tabs(_("Send it as"), tabs))
