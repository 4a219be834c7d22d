"""The coach's help during a game: hints, the solution, and whether the board can still be cleared.

An operation that helps the player calls `_mark_hinted` before it returns its answer.
"""

from typing import TypedDict

from pygrid.analysis import Hint, Verdict
from pygrid.page.blocks import Message, pill
from pygrid.page.game.review import game_and_analysis, review_line
from pygrid.page.game.scene import Shot, shot_of
from pygrid.page.operations import operation
from pygrid.play import Game
from pygrid.session import analyses, attempts, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import in_slices
from pygrid.session.messages import Rewind, TabState
from pygrid.session.replays import restore
from pygrid.session.schema import link_of, moves_of
from pygrid.session.transaction import Transaction, transact
from pygrid.words import _, ngettext, sentences


class Solution(TypedDict):
    """The coach's game, to be stepped through on a board of its own."""

    link: str
    start: int  # how many of its moves are the player's own
    introduction: str
    steps: list[Message]  # before each move, and at the end


class WayBack(TypedDict):
    action: Rewind | None
    message: Message  # once it has been taken


def hint_steps(hint: Hint) -> list[Message]:
    """Return what the first press of Hint shows, and what the second does. Further presses add nothing."""
    rewind = pill(_("Rewind"), {"do": "wayBack"})
    if not hint.line or not hint.area:
        return [{"text": hint.area_text, "offers": [rewind]}]
    further = rewind if hint.clearable is False else pill(_("Show me"), {"do": "hint"})
    area = Message(text=hint.area_text, spoken=hint.area_spoken, area=hint.area, offers=[further])
    move = Message(text=hint.move_text, spoken=hint.move_spoken, move=hint.cells)
    move["because"] = hint.reason.cells if hint.reason else ()
    move["offers"] = [pill(_("Show solution"), {"do": "solution"})]
    return [area, move]


def _solution_steps(own: Game, solved: Game, start: int) -> Solution:
    if start == len(own.moves):
        origin = (
            _("The coach plays on from your position.") if start else _("The coach plays from the start.")
        )
    elif start:
        origin = _(
            "The coach found no way to clear the board later, so it starts at move {number}.",
            number=start + 1,
        )
    else:
        origin = _("The coach plays from the start.")
    steps = review_line("coach", "", solved, start)["steps"]
    if solved.is_cleared():
        steps[-1] = {"text": _("Cleared for {score}.", score=solved.score)}
    introduction = sentences(origin, _("Your own game stays where it is."))
    return {"link": link_of(solved), "start": start, "introduction": introduction, "steps": steps}


def _verdict_message(current: OpenGame, found: Verdict) -> Message:
    back = _going_back(current, found)
    return {
        "text": found.text,
        "because": found.cells,
        "offers": [pill(found.back_label, back)] if back else [],
    }


def _going_back(current: OpenGame, found: Verdict) -> Rewind | None:
    return (
        None
        if found.back_to is None
        else {"do": "rewind", "to": found.back_to, "offeredAt": current.position_id}
    )


def _rewind_offer(current: OpenGame, found: Verdict) -> WayBack:
    if found.back_to is None:
        return {"action": None, "message": {"text": found.text}}
    words = ngettext(
        "You could have cleared from here. Can you see how, with {count} tile left?",
        "You could have cleared from here. Can you see how, with {count} tiles left?",
        current.game.after(found.back_to).board.remaining,
    )
    return {"action": _going_back(current, found), "message": {"text": words}}


async def _mark_hinted(tab: TabState) -> None:
    async def mark(transaction: Transaction) -> None:
        attempts.mark_hinted(await lookup.stored_game(transaction, tab))

    await transact(mark, tab)


@operation("coach.goals")
async def goals(tab: TabState) -> None:
    """Work out the scores that earn stars, and save them. The next frame shows them."""
    await analyses.set_goals(tab)


@operation("coach.hint")
async def hint(tab: TabState) -> list[Message]:
    """Return what each press of Hint shows: first an area, and then the move."""
    current, analysis = await game_and_analysis(tab)
    found = await in_slices(analysis.hint(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return hint_steps(found)


@operation("coach.solution")
async def solution(tab: TabState) -> Solution:
    """Return the coach's way to finish the game. The player's own game stays where it is."""
    current, analysis = await game_and_analysis(tab)
    start, solved = await in_slices(analysis.solution(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return _solution_steps(current.game, solved, start)


@operation("coach.clearable")
async def clearable(tab: TabState, automatic: bool) -> Message | None:
    """Say whether the board can still be cleared. An automatic check reports only a proven loss."""
    current, analysis = await game_and_analysis(tab)
    verdict = await in_slices(analysis.verdict(current.game))
    if automatic and verdict.clearable is not False:
        return None
    if verdict.clearable is False:
        verdict = await in_slices(analysis.latest_clearable(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return _verdict_message(current, verdict)


@operation("coach.way_back")
async def way_back(tab: TabState) -> WayBack:
    """Return the way to the latest position from which the board could be cleared."""
    current, analysis = await game_and_analysis(tab)
    verdict = await in_slices(analysis.latest_clearable(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return _rewind_offer(current, verdict)


@operation("coach.position")
async def position(tab: TabState, link: str, played: int, animated: bool) -> Shot:
    """Return one position of a line that is being stepped through. Seeing anyone else's line is a hint."""
    game = await restore(link, played)
    line = game.moves + game.undone
    if line != moves_of(tab["attempt"])[: len(line)]:
        await _mark_hinted(tab)
    return shot_of(game, game.events if animated else ())
