"""The coach's help during a game: hints, the solution, and whether the board can still be cleared."""

from typing import TypedDict

from pygrid.analysis import Analysis, Hint, Verdict
from pygrid.page import names
from pygrid.page.blocks import Message, pill
from pygrid.page.game.frame import Figure, swaps_figure
from pygrid.page.game.labels import add_label, add_reason
from pygrid.page.game.review import game_and_analysis, review_line
from pygrid.page.game.scene import BoardUpdate, board_update
from pygrid.page.operations import operation
from pygrid.play import Game
from pygrid.session import analyses, early_goals
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import Rewind, TabState
from pygrid.session.replays import restore
from pygrid.session.schema import link_of, moves_of
from pygrid.words import _, sentences


class ShownSolution(TypedDict):
    """The coach's game, which the player steps through on a separate board."""

    link: str
    start: int  # how many of its moves are the player's own
    introduction: str
    steps: list[Message]  # a caption before each move, and one at the end


class WayBack(TypedDict):
    """How to return to the latest position from which the board could be cleared."""

    action: Rewind | None
    message: Message  # shown after the action


class LinePosition(BoardUpdate):
    """A position of a game that is being stepped through."""

    swaps: Figure | None


def _hint_messages(game: Game, hint: Hint) -> list[Message]:
    """Return what the first press of Hint shows, and what the second does. Further presses add nothing."""
    rewind = [pill(_("Undo mistake"), {"do": "wayBack"})] if game.moves and game.rules.pays_to_clear else []
    if not hint.line:
        return [{"text": hint.area_text, "offers": rewind}]
    offers = rewind if rewind and hint.clearable is False else [pill(_("Show me"), {"do": "hint"})]
    area = Message(text=hint.area_text, spoken=hint.area_spoken, area=hint.area, offers=offers)
    move = Message(text=hint.move_text, spoken=hint.move_spoken, move=hint.cells)
    if not game.rules.moves_are_swaps:  # The tiles that a swap pops would crowd its own two outlines.
        add_reason(move, hint.reason)
    if "because" in move:  # With two outlines on the board, the player needs to know which is the move.
        add_label(move, _("Pop these"), "move", hint.cells)
    move["offers"] = [pill(_("Show solution"), {"do": "solution"})]
    return [area, move]


def _describe_solution(own: Game, solved: Game, start: int) -> ShownSolution:
    """Return the coach's game `solved` with its captions. Its first `start` moves are the player's own."""
    if not start:
        origin = _("The coach plays from the start.")
    elif start == len(own.moves):
        origin = _("The coach plays on from your position.")
    else:
        origin = _(
            "The coach starts at move {number}, because it found no way to clear the board after that.",
            number=start + 1,
        )
    steps = review_line("coach", "", solved, start)["steps"]
    if solved.is_cleared():
        steps[-1] = {"text": names.facts(_("Cleared"), names.points(solved.score))}
    introduction = sentences(origin, _("Your own game stays where it is."))
    return {"link": link_of(solved), "start": start, "introduction": introduction, "steps": steps}


def _verdict_message(current: OpenGame, verdict: Verdict) -> Message:
    """Return a message that says whether the board can be cleared, with a button to go back if that helps."""
    back = _rewind_action(current, verdict)
    message = Message(text=verdict.text, offers=[pill(verdict.back_label, back)] if back else [])
    add_reason(message, verdict.stranded)
    return message


def _rewind_action(current: OpenGame, verdict: Verdict) -> Rewind | None:
    """Return the action that rewinds to the verdict's clearable position, or None if it has none."""
    return (
        None
        if verdict.back_to is None
        else {"do": "rewind", "to": verdict.back_to, "offeredAt": current.position_id}
    )


def _describe_way_back(current: OpenGame, verdict: Verdict) -> WayBack:
    """Return the rewind to the verdict's clearable position, and the message to show afterwards."""
    if verdict.back_to is None:
        return {"action": None, "message": {"text": verdict.text}}
    words = sentences(
        _("You can clear the board from here. Can you see how?"),
        _("Your result will say “With hints”, but you keep its stars."),
    )
    return {"action": _rewind_action(current, verdict), "message": {"text": words}}


@operation("coach.goals")
async def compute_goals(tab: TabState, report: Report[tuple[int, ...]]) -> None:
    """Work out the scores that earn stars, and save them. The next frame shows them.

    Report any goals that are known sooner, which frames show from then on.
    """
    current, analysis = await game_and_analysis(tab)
    if goals := await in_slices(analysis.early_goals()):
        early_goals.by_puzzle.put(current.puzzle["key"], goals)
        await report(goals)
    await analyses.set_goals(tab)


async def _record_help(tab: TabState, current: OpenGame, analysis: Analysis) -> None:
    """Save what the coach has found, and that the player had help. Call this before giving the answer."""
    await analyses.save(current, analysis)
    await analyses.mark_hinted(tab)


@operation("coach.hint")
async def give_hint(tab: TabState) -> list[Message]:
    """Return what each press of Hint shows: first an area, and then the move."""
    current, analysis = await game_and_analysis(tab)
    hint = await in_slices(analysis.hint(current.game))
    await _record_help(tab, current, analysis)
    return _hint_messages(current.game, hint)


@operation("coach.solution")
async def find_solution(tab: TabState) -> ShownSolution:
    """Return the coach's way to finish the game. The player's own game stays where it is."""
    current, analysis = await game_and_analysis(tab)
    start, solved = await in_slices(analysis.solution(current.game))
    await _record_help(tab, current, analysis)
    return _describe_solution(current.game, solved, start)


@operation("coach.clearable")
async def check_clearable(tab: TabState, automatic: bool) -> Message | None:
    """Say whether the board can still be cleared. An automatic check reports only a proven loss."""
    current, analysis = await game_and_analysis(tab)
    verdict = await in_slices(analysis.verdict(current.game))
    if automatic and verdict.clearable is not False:
        return None
    if verdict.clearable is False:
        verdict = await in_slices(analysis.latest_clearable(current.game))
    await _record_help(tab, current, analysis)
    return _verdict_message(current, verdict)


@operation("coach.way_back")
async def find_way_back(tab: TabState) -> WayBack:
    """Return the rewind to the latest position from which the board could be cleared."""
    current, analysis = await game_and_analysis(tab)
    verdict = await in_slices(analysis.latest_clearable(current.game))
    await _record_help(tab, current, analysis)
    return _describe_way_back(current, verdict)


@operation("coach.position")
async def position_in_line(tab: TabState, link: str, played: int, animated: bool) -> LinePosition:
    """Return the position after `played` moves of a linked game, such as a solution or a reviewed game.

    This counts as a hint, unless all the moves in the link are the player's own.
    """
    game = await restore(link, played)
    line = game.moves + game.undone
    if line != moves_of(tab["attempt"])[: len(line)]:
        await analyses.mark_hinted(tab)
    return {**board_update(game, game.events if animated else ()), "swaps": swaps_figure(game)}
