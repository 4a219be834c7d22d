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
            "A group is two or more touching tiles of one colour. Remove the largest group, and"
            " repeat until no group is left. Tiles fall, and empty columns close to the left. A group"
            " of n tiles scores (n − 2)². Clearing the board adds 1000."
        ),
        N_(
            "The first line is the number of games. Each game has 10 rows of 15 letters, which are R, G or B."
        ),
        N_(
            "Print each move and the final score, with a blank line between games. A group's position"
            " is the lowest tile in its leftmost column. If groups are the same size, the leftmost"
            " goes first, and then the lowest."
        ),
    ),
    "blockparty": Statement(
        "Sicily 13061",
        N_(
            "In each step, every group of four or more equal tiles that touch is removed at the same"
            " time. Then the tiles fall. Empty columns stay open. The steps repeat until no such group"
            " is left."
        ),
        N_(
            "Each case has a width and a height, both at most 255, and then its rows. The line “0 0”"
            " ends the input."
        ),
        N_("For each case, print its number and how many tiles are left, as in “1: 51”."),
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
        return [text(_("Your output matches on every line."), "good")]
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
        text(
            _(
                "The input has an error. Your answers before that point are right. Correct the input to"
                " check the rest."
            )
        )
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
        return step, _("Your answer is more than the number of tiles at the start.")
    if not last:
        return step, _("This board has no group of four or more, but your program removes tiles.")
    if claimed < remaining[last]:
        return step, _("Your program removes too many tiles.")
    if claimed == remaining[step]:
        return step, _(
            "Your answer is the number of tiles before step {step}. Does your program stop too early?",
            step=step + 1,
        )
    return step, _("Step {step} is the first that leaves fewer tiles than your answer.", step=step + 1)


def share_sheet(problem: str, rows: list[str], site: str) -> Sheet:
    """Return the sheet for sharing a case as text, and also as a link if it fits in one."""
    alone = blocks.sender(input_of(problem, [rows]), _("This case as an input"), _("Copy"))
    if not (link := write_case(problem, rows)):
        return blocks.sheet(
            _("Share this case"), "case", alone, text(_("This case is too large for a link."), "note")
        )
    tabs = [
        Tab(label=_("Text"), blocks=[alone]),
        Tab(label=_("Link"), blocks=link_sender(_("A case for pygrid's lab"), site + link)),
    ]
    return blocks.sheet(_("Share this case"), "case", blocks.tabs(_("Send it as"), tabs))
