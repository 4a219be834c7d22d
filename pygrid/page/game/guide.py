"""The guided first board. The build precomputes its moves, so that it can be played before Python starts."""

from pygrid.analysis import Analysis
from pygrid.board import Cell
from pygrid.deal.first_board import first_board
from pygrid.modes import mode_named
from pygrid.page.blocks import Sheet
from pygrid.page.game.frame import Frame, View, frame_of
from pygrid.page.game.result import result_card
from pygrid.page.game.result_context import ResultContext
from pygrid.page.game.scene import BoardUpdate, board_update
from pygrid.play import finish
from pygrid.session import attempts
from pygrid.session.actions import ActionOutcome
from pygrid.session.actions.scope import HandlerResult
from pygrid.session.attempts import OpenGame
from pygrid.session.messages import TabState
from pygrid.session.schema import new_puzzle
from pygrid.words import _


class GuideStep(BoardUpdate):
    """One move of the suggested line, and the parts of the frame that it changes."""

    after: str  # the id of the position in which the move is made
    move: Cell
    positionId: str
    view: View
    spoken: str
    result: Sheet | None


def first_frame() -> Frame:
    """Return the frame of the guided board before any move."""
    return _guided_frame(_start_guided_game())


def blank_view() -> View:
    """Return a placeholder view, which describes no game and has no legal moves."""
    return first_frame()["view"] | {
        "title": "pygrid",
        "subtitle": "",
        "caption": {"text": _("Getting the game ready…")},
        "choices": [],
    }


def guide_steps() -> list[GuideStep]:
    """Play the guided board's suggested line, and return what the page shows after each move."""
    current, steps = _start_guided_game(), list[GuideStep]()
    analysis = Analysis(current.game.puzzle)
    current.attempt["goals"] = list(finish(analysis.goals()) or ())
    current.puzzle["par"] = finish(analysis.par()).score
    for move in first_board().solution:
        after, game = current.position_id, current.game.copy()
        game.play(move)
        current = attempts.record_move(current, game, today="", new_id="first")
        frame = _guided_frame(current)
        ending = (
            result_card(current, ResultContext(), finish(analysis.par()), None) if game.is_over() else None
        )
        steps.append(
            {
                **board_update(game, game.events),
                "after": after,
                "move": move,
                "positionId": frame["positionId"],
                "view": frame["view"],
                "spoken": frame["spoken"],
                "result": ending,
            }
        )
    return steps


def _start_guided_game() -> OpenGame:
    return attempts.start(new_puzzle(first_board().puzzle, mode_named("samegame/first")), "first")


def _guided_frame(current: OpenGame) -> Frame:
    """Return the frame for a position of the guided game, without using storage."""
    tab = TabState(
        puzzle=current.puzzle["key"],
        mode=current.puzzle["mode"],
        attempt=current.attempt,
        isUnsaved=False,
        isRetry=False,
        hinted=False,
        address="",
        day="",
        isHome=True,
        redoGames=[],
        movesBeforeRetry=None,
    )
    has_moves = bool(current.game.moves)
    return frame_of(
        ActionOutcome(tab, HandlerResult(current, is_animated=has_moves), can_undo=has_moves, can_redo=False)
    )
