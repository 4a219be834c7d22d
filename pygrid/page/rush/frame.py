"""The frame of the Rush screen, which is everything that it shows and announces after a step."""

from typing import Literal, TypedDict

from pygrid import rush
from pygrid.analysis.exact import winning_move
from pygrid.analysis.origins import cells_to_mark
from pygrid.formats.dates import read_date
from pygrid.games.events import Event, Removed
from pygrid.games.help import help_for
from pygrid.games.rules import read_move
from pygrid.page import names
from pygrid.page.blocks import Message, Sheet, pill, rush_step
from pygrid.page.game.frame import View, plain_view
from pygrid.page.game.labels import mistake_message
from pygrid.page.game.legal_moves import SwapPreview, preview_swap
from pygrid.page.game.scene import BoardUpdate, board_update
from pygrid.page.operations import operation
from pygrid.page.rush import cards
from pygrid.play import Game
from pygrid.session.messages import RequestContext, RushStep
from pygrid.session.rush import steps
from pygrid.session.rush.steps import OpenRun, Outcome, Retry, RetryState, RushState
from pygrid.words import _, ngettext, sentences, several, with_stop

_ANNOUNCED_SECONDS = (120, 60, 30, 10)
_URGENT_SECONDS = 20


class RushBoard(BoardUpdate):
    """A position with its headings. Its `score` is the number of solved puzzles."""

    view: View


class Gauges(TypedDict):
    """The clock, the lives and the progress towards more time. All times are in milliseconds."""

    allowed: int
    urgent: int  # The clock stands out once no more than this is left.
    announcements: list[tuple[int, str]]  # what a screen reader says when so much time is left
    lives: list[bool]
    livesName: str
    streak: list[bool]
    bonus: str  # what a full streak earns
    streakName: str
    event: Literal["", "solved", "bonus", "missed"]  # what the last move did


class RushFrame(TypedDict):
    """The page shows `lingering` for a moment, and then either `board` or `card`."""

    state: RushState
    detail: str  # opens this screen again after a reload
    subtitle: str
    lingering: RushBoard | None
    board: RushBoard | None
    card: Sheet | None
    gauges: Gauges | None
    spoken: str


@operation("rush.step")
async def take_step(state: RushState, step: RushStep, context: RequestContext) -> RushFrame:
    """Take a step, save it, and return what the Rush screen now shows."""
    outcome = await steps.take(state, step, context)
    current, retry, today = outcome.current, outcome.retry, read_date(context["today"])
    frame = RushFrame(
        state={
            "run": current and current.saved,
            "retry": retry and RetryState(place=retry.place, moves=[*retry.game.moves]),
        },
        detail=current.saved["key"] if current else outcome.challenge.link if outcome.challenge else "",
        subtitle=cards.subtitle(current.record) if current else "",
        lingering=_lingering(outcome),
        board=None,
        card=None,
        gauges=None,
        spoken="",
    )
    if not current:
        return frame | {"card": await cards.start_card(outcome.challenge, step["detail"], today)}
    if retry:
        board = _board(current, retry.game, _retry_caption(retry), current.last_moved)
        return frame | {"board": board, "spoken": _spoken(board, retry.game)}
    if current.saved["finished"]:
        gauges = _gauges(current) if current.last_moved else None
        return frame | {"card": await cards.result_card(current, today), "gauges": gauges}
    moved = None if _event(current) == "missed" else current.last_moved
    caption = _end_question() if step["step"] == "askToEnd" else _caption(current)
    board, gauges = _board(current, current.run.game, caption, moved), _gauges(current)
    news = with_stop(gauges["livesName"]) if gauges["event"] == "missed" or not current.last_moved else ""
    if gauges["event"] in ("solved", "bonus"):
        news = with_stop(names.solved_count(current.run.solved))
    return frame | {
        "board": board,
        "gauges": gauges,
        "spoken": sentences(news, _spoken(board, current.run.game)),
    }


@operation("rush.preview_swap")
async def preview_swap_in_run(state: RushState, swap: list[object]) -> SwapPreview | None:
    """Return the preview of a swap on the board that the tab shows."""
    if not state["run"]:
        return None
    run = (await steps.replay(state["run"])).run
    game = steps.retried_game(run, state["retry"]) or run.game
    return preview_swap(game, read_move(game.rules, swap))


def _event(current: OpenRun) -> Literal["", "solved", "bonus", "missed"]:
    """Return what the last move did to the run."""
    moved, run = current.last_moved, current.run
    if not moved or run.game.moves:
        return ""
    if not moved.is_cleared():
        return "missed"
    return "solved" if run.solved_in_a_row % rush.SOLVED_FOR_BONUS else "bonus"


def _lingering(outcome: Outcome) -> RushBoard | None:
    """Return the board that a mistake has left, or the end of a retry. A solved puzzle doesn't linger."""
    current = outcome.current
    is_missed = current and not outcome.retry and _event(current) == "missed"
    game = current.last_moved if current and is_missed else outcome.last_try
    if not (current and game):
        return None
    caption = Message(heading=_("Solved!"), text="") if game.is_cleared() else mistake_message(game)
    board = _board(current, game, caption, game)
    board["view"]["choices"] = []
    return board


def _board(current: OpenRun, game: Game, caption: Message, moved: Game | None) -> RushBoard:
    """Return a position, which is shown after the last move of `moved` has been acted out.

    Points mean nothing in Rush, so neither the moves nor their events show any.
    """
    view = plain_view(game, _("Rush"), cards.subtitle(current.record))
    view["target"] = _("{score} to beat", score=current.rival.solved) if current.rival else _("solved")
    view["caption"] = caption
    for choice in view["choices"]:
        choice.pop("points", None)
    events = map(_without_points, moved.events) if moved else ()
    update = board_update(game, events)
    if moved and moved.is_cleared():
        *_earlier, last_wave = (event for event in update["events"] if "praise" in event)
        last_wave.update(praise=_("Solved!"), force=1)
    return {**update, "score": current.run.solved, "view": view}


def _without_points(event: Event) -> Event:
    return event._replace(points=(0,) * len(event.points)) if isinstance(event, Removed) else event


def _caption(current: OpenRun) -> Message:
    """Return the message under the board during a run."""
    game = current.run.game
    words = help_for(game.rules).puzzle_task()
    if _event(current) == "bonus":
        words = several(
            "{count} in a row! You gain {seconds} seconds.",
            count=current.run.solved_in_a_row,
            seconds=rush.BONUS_MILLISECONDS // 1000,
        )
    return {"text": words, "offers": [pill(_("End run"), rush_step("askToEnd"))]}


def _end_question() -> Message:
    offers = [pill(_("Yes, end it"), rush_step("end")), pill(_("Play on"), rush_step("tick"))]
    return {"text": _("End this run?"), "offers": offers}


def _retry_caption(retry: Retry) -> Message:
    """Return the message under a missed puzzle, which points at a winning move if the player asked."""
    game, back = retry.game, pill(_("Back to result"), rush_step("result"))
    move = winning_move(game) if retry.shows_move else None
    if not move:
        return {"text": _("Take your time."), "offers": [pill(_("Show a move"), rush_step("reveal")), back]}
    words = _("Swap these.") if game.rules.moves_are_swaps else _("Pop these.")
    return {"text": words, "move": cells_to_mark(game, move), "offers": [back]}


def _gauges(current: OpenRun) -> Gauges:
    run, seconds = current.run, rush.BONUS_MILLISECONDS // 1000
    streak = run.solved_in_a_row % rush.SOLVED_FOR_BONUS
    return Gauges(
        allowed=run.time_allowed,
        urgent=1000 * _URGENT_SECONDS,
        announcements=[
            (1000 * left, _("Time left: {time}.", time=names.duration(1000 * left)))
            for left in _ANNOUNCED_SECONDS
        ],
        lives=[life < run.lives for life in range(rush.LIVES)],
        livesName=ngettext("{count} life left", "{count} lives left", run.lives),
        streak=[place < streak for place in range(rush.SOLVED_FOR_BONUS)],
        bonus="+" + names.duration(rush.BONUS_MILLISECONDS),
        streakName=several(
            "Solve {count} more in a row to gain {seconds} seconds",
            count=rush.SOLVED_FOR_BONUS - streak,
            seconds=seconds,
        ),
        event=_event(current),
    )


def _spoken(board: RushBoard, game: Game) -> str:
    """Return what a screen reader says about a position."""
    tiles, swaps = game.board.remaining, game.swaps_left
    return sentences(
        "" if board["events"] and game.moves else board["view"]["caption"]["text"],
        with_stop(ngettext("{count} tile left", "{count} tiles left", tiles)),
        None if swaps is None else ngettext("{count} swap left.", "{count} swaps left.", swaps),
    )
