"""The analysis's answers, as the page shows them."""

from typing import TypedDict

from pygrid.analysis import Hint, Par, Review, Verdict
from pygrid.analysis.origins import tiles_of
from pygrid.formats.titles import as_text
from pygrid.page.blocks import Message, pill
from pygrid.play import Game
from pygrid.session.attempts import OpenGame
from pygrid.session.messages import Rewind
from pygrid.session.schema import link_of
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


class ReviewLine(TypedDict):
    kind: str
    label: str
    link: str
    start: int  # how many of its moves are the player's own
    scores: list[int]
    steps: list[Message]  # before each move, and at the end


class ReviewPoint(TypedDict):
    """A move that cost much; or, if none did, the start."""

    label: str
    text: str
    after: int
    step: Message
    better: ReviewLine | None


class Reviewed(TypedDict):
    lines: list[ReviewLine]  # the player's, and any rival's
    points: list[ReviewPoint]
    best: list[int | None]  # the best final score found from before each move
    bestLabel: str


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


def solution(own: Game, solved: Game, start: int) -> Solution:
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
    steps = _line("coach", "", solved, start)["steps"]
    if solved.is_cleared():
        steps[-1] = {"text": _("Cleared for {score}.", score=solved.score)}
    introduction = sentences(origin, _("Your own game stays where it is."))
    return {"link": link_of(solved), "start": start, "introduction": introduction, "steps": steps}


def verdict(current: OpenGame, found: Verdict) -> Message:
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


def way_back(current: OpenGame, found: Verdict) -> WayBack:
    if found.back_to is None:
        return {"action": None, "message": {"text": found.text}}
    words = ngettext(
        "You could have cleared from here. Can you see how, with {count} tile left?",
        "You could have cleared from here. Can you see how, with {count} tiles left?",
        current.game.after(found.back_to).board.remaining,
    )
    return {"action": _going_back(current, found), "message": {"text": words}}


def own_lines(current: OpenGame) -> list[ReviewLine]:
    game, is_own = current.game, current.is_players
    rival = [_line("rival", as_text(game.rival.name) or _("Rival's"), game.rival, 0)] if game.rival else []
    return [_line("own", _("Yours") if is_own else _("This game"), game, len(game.moves)), *rival]


def reviewed(
    lines: list[ReviewLine], game: Game, review: Review, better: list[Game], par: Par | None
) -> Reviewed:
    """`better` has each mistake's better game, and then par's if that is known."""
    par_words = _("Par is {par}.", par=par.score) if par else ""
    points = [
        ReviewPoint(
            label=_("Move {number}", number=mistake.after + 1),
            text=sentences(mistake.text, mistake.reason.text) if place else review.summary,
            after=mistake.after,
            step={
                "text": sentences(lines[0]["steps"][mistake.after]["text"], par_words),
                "move": mistake.cells,
                "because": mistake.reason.cells,
            },
            better=_line("coach", _("Coach's"), better[place], mistake.after),
        )
        for place, mistake in enumerate(review.mistakes)
    ]
    if not points:
        step = lines[0]["steps"][0].copy()
        step["text"] = sentences(step["text"], par_words)
        line = _line("coach", _("Coach's"), better[-1], 0) if par and game.moves else None
        points = [ReviewPoint(label="", text=review.summary, after=0, step=step, better=line)]
    return {"lines": lines, "points": points, "best": list(review.best), "bestLabel": _("Best found")}


def _line(kind: str, label: str, game: Game, start: int) -> ReviewLine:
    count = len(game.moves)
    steps = [
        Message(text=_step_words(kind, game.name, played + 1, count), move=tiles_of(game.after(played), move))
        for played, move in enumerate(game.moves)
    ]
    return {
        "kind": kind,
        "label": label,
        "link": link_of(game),
        "start": start,
        "scores": [position.score for position in game.positions],
        "steps": [*steps, {"text": _("This game ends on {score}.", score=game.score)}],
    }


def _step_words(kind: str, name: str, number: int, count: int) -> str:
    if kind == "own":
        return _("Move {number} of {count}.", number=number, count=count)
    if kind == "rival":
        return _(
            "{name}'s move {number} of {count}.", name=as_text(name) or _("Rival"), number=number, count=count
        )
    return _("Coach's move {number} of {count}.", number=number, count=count)
