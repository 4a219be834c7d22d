"""The guided first board, move by move. The build writes it into the page, to play before Python starts."""

from pygrid.analysis import Analysis
from pygrid.board import Cell
from pygrid.deal.first import first_board
from pygrid.modes import mode_named
from pygrid.page.blocks import Sheet
from pygrid.page.result import result
from pygrid.page.scene import Shot, shot_of
from pygrid.page.standing import Standing
from pygrid.page.view import Frame, View, frame_of
from pygrid.play import finish
from pygrid.session import attempts
from pygrid.session.act import Acted
from pygrid.session.actions import Pointer
from pygrid.session.attempts import OpenGame
from pygrid.session.saved import new_puzzle
from pygrid.words import _


class GuideStep(Shot):
    """A move of the suggested line, and what it changes in the frame."""

    after: str  # the place where it is made
    move: Cell
    place: str
    view: View
    spoken: str
    result: Sheet | None


def first_frame() -> Frame:
    return _frame(_start())


def blank_view() -> View:
    """It says nothing of any game, and offers no move."""
    return first_frame()["view"] | {
        "title": "pygrid",
        "subtitle": "",
        "colors": [],
        "caption": {"text": _("Getting the game ready…")},
        "choices": [],
    }


def guide_steps() -> list[GuideStep]:
    current, steps = _start(), list[GuideStep]()
    analysis = Analysis(current.game.puzzle)
    current.attempt["goals"] = list(finish(analysis.goals()) or ())
    current.puzzle["par"] = finish(analysis.par()).score
    for move in first_board().solution:
        after = current.place
        current = finish(attempts.moved(current, current.game, move, "first", "", by_coach=False))
        frame, game = _frame(current), current.game
        ending = result(current, Standing(), finish(analysis.par()), None) if game.is_over() else None
        steps.append(
            {
                **shot_of(game, game.events),
                "after": after,
                "move": move,
                "place": frame["place"],
                "view": frame["view"],
                "spoken": frame["spoken"],
                "result": ending,
            }
        )
    return steps


def _start() -> OpenGame:
    return attempts.fresh(new_puzzle(first_board().puzzle, mode_named("samegame/first")), "first")


def _frame(current: OpenGame) -> Frame:
    pointer = Pointer(
        puzzle=current.puzzle["key"],
        mode=current.puzzle["mode"],
        attempt=current.attempt,
        address="",
        day="",
        isHome=True,
        ahead=[],
        retried=None,
    )
    return frame_of(Acted(pointer, current, has_moved=bool(current.game.moves), news="", found_damage=False))
