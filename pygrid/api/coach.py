"""Questions about the open game, which its puzzle's analysis answers.

An answer that helps the player marks the puzzle as hinted before it is returned. Look for `_mark_hinted`.
"""

from pygrid.analysis import Analysis, Par, Review
from pygrid.deal.levels import level_of
from pygrid.formats.dates import read_date
from pygrid.page import coaching
from pygrid.page.blocks import Message, Sheet
from pygrid.page.coaching import Reviewed, Solution, WayBack
from pygrid.page.result import result as result_card
from pygrid.page.scene import Shot, shot_of
from pygrid.page.standing import standing_of
from pygrid.play import replayed
from pygrid.session import analyses, attempts, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import TabState
from pygrid.session.replays import restore
from pygrid.session.schema import moves_of
from pygrid.session.transaction import Transaction, transact
from pygrid.words import _

__all__ = ["clearable", "goals", "hint", "position", "result", "review", "solution", "way_back"]


async def _open(tab: TabState) -> tuple[OpenGame, Analysis]:
    current = await lookup.game_on_screen(tab)
    return current, await analyses.analysis_of(current)


async def _mark_hinted(tab: TabState) -> None:
    async def mark(transaction: Transaction) -> None:
        attempts.mark_hinted(await lookup.stored_game(transaction, tab))

    await transact(mark, tab)


async def goals(tab: TabState) -> None:
    """Work out the scores that earn stars, and save them. The next frame shows them."""
    await analyses.set_goals(tab)


async def hint(tab: TabState) -> list[Message]:
    """Return what each press of Hint shows: first an area, and then the move."""
    current, analysis = await _open(tab)
    found = await in_slices(analysis.hint(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return coaching.hint_steps(found)


async def solution(tab: TabState) -> Solution:
    """Return the coach's way to finish the game. The player's own game stays where it is."""
    current, analysis = await _open(tab)
    start, solved = await in_slices(analysis.solution(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return coaching.solution(current.game, solved, start)


async def clearable(tab: TabState, automatic: bool) -> Message | None:
    """Say whether the board can still be cleared. An automatic check reports only a proven loss."""
    current, analysis = await _open(tab)
    verdict = await in_slices(analysis.verdict(current.game))
    if automatic and verdict.clearable is not False:
        return None
    if verdict.clearable is False:
        verdict = await in_slices(analysis.latest_clearable(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return coaching.verdict(current, verdict)


async def way_back(tab: TabState) -> WayBack:
    """Return the way to the latest position from which the board could be cleared."""
    current, analysis = await _open(tab)
    verdict = await in_slices(analysis.latest_clearable(current.game))
    await analyses.save(current, analysis)
    await _mark_hinted(tab)
    return coaching.way_back(current, verdict)


async def result(tab: TabState, today: str, minutes_left: int, report: Report[Sheet]) -> Sheet:
    """Report the result card at once, and again each time that the coach has more to add."""
    current = await lookup.game_on_screen(tab)
    standing = await standing_of(current, tab["address"], read_date(today), minutes_left)
    game, par, way = current.game, None, None
    await report(result_card(current, standing, par, way))
    analysis = await analyses.analysis_of(current)
    if game.moves and not level_of(game.puzzle):
        par = await in_slices(analysis.par())
        current = await analyses.set_goals(tab)
        await report(result_card(current, standing, par, way))
    if game.moves and game.rules.pays_to_clear and not game.is_cleared():
        way = await in_slices(analysis.latest_clearable(game))
        await analyses.save(current, analysis)
    return result_card(current, standing, par, way)


async def review(tab: TabState, report: Report[Reviewed]) -> Reviewed:
    """Report the review at once, and again each time that the coach finds more."""
    current, analysis = await _open(tab)
    game, lines = current.game, coaching.own_lines(current)

    async def with_better_games(found: Review, par: Par | None) -> Reviewed:
        starts = [(mistake.after, mistake.line) for mistake in found.mistakes] or (
            [(0, par.line)] if par else []
        )
        better = [await in_slices(replayed(game.after(after), moves)) for after, moves in starts]
        return coaching.reviewed(lines, game, found, better, par)

    async def report_so_far(found: Review) -> None:
        await report(await with_better_games(found, None))

    await report_so_far(Review(_("Looking through your game…"), (), ()))
    found = await in_slices(analysis.review(game), report_so_far)
    par = await in_slices(analysis.par())
    await analyses.save(current, analysis)
    return await with_better_games(found, par)


async def position(tab: TabState, link: str, played: int, animated: bool) -> Shot:
    """Return one position of a line that is being stepped through. Seeing anyone else's line is a hint."""
    game = await restore(link, played)
    line = game.moves + game.undone
    if line != moves_of(tab["attempt"])[: len(line)]:
        await _mark_hinted(tab)
    return shot_of(game, game.events if animated else ())
