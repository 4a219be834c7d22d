"""The review of a game: its costliest moves, the coach's better lines, and a comparison with a rival."""

from typing import TypedDict

from pygrid.analysis import Analysis, GameReview, Par
from pygrid.analysis.origins import cells_to_mark
from pygrid.formats.titles import escape_controls
from pygrid.page.blocks import Message
from pygrid.page.operations import operation
from pygrid.play import Game, play_on_copy
from pygrid.session import analyses, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import TabState
from pygrid.session.schema import link_of
from pygrid.words import _, sentences


class ReviewLine(TypedDict):
    """A game that can be stepped through in the review: the player's, a rival's or the coach's."""

    kind: str
    label: str
    link: str
    start: int  # how many of its moves are the player's own
    scores: list[int]
    steps: list[Message]  # a caption before each move, and one at the end


class ReviewPoint(TypedDict):
    """A costly move that the review points out, or the start of a game that has no such move."""

    label: str
    text: str
    after: int  # how many moves come before it
    step: Message
    better: ReviewLine | None


class Reviewed(TypedDict):
    """Everything that the review shows."""

    lines: list[ReviewLine]  # the player's, and any rival's
    points: list[ReviewPoint]
    best: list[int | None]  # the best final score found from before each move
    bestLabel: str


async def game_and_analysis(tab: TabState) -> tuple[OpenGame, Analysis]:
    """Return the game on the screen, and its puzzle's analysis."""
    current = await lookup.game_on_screen(tab)
    return current, await analyses.analysis_of(current)


@operation("coach.review")
async def review_game(tab: TabState, report: Report[Reviewed]) -> Reviewed:
    """Report the review at once, and again each time that the coach finds more."""
    current, analysis = await game_and_analysis(tab)
    game, lines = current.game, _played_lines(current)

    async def with_better_games(review: GameReview, par: Par | None) -> Reviewed:
        """Replay the better line for each mistake, and return the review as the page shows it."""
        starts = [(mistake.after, mistake.line) for mistake in review.mistakes] or (
            [(0, par.line)] if par else []
        )
        better = [await in_slices(play_on_copy(game.after(after), moves)) for after, moves in starts]
        return _describe_review(lines, game, review, better, par)

    async def report_so_far(review: GameReview) -> None:
        await report(await with_better_games(review, None))

    await report_so_far(GameReview(_("Looking through your game…"), (), ()))
    review = await in_slices(analysis.review(game), report_so_far)
    par = await in_slices(analysis.par())
    await analyses.save(current, analysis)
    return await with_better_games(review, par)


def _played_lines(current: OpenGame) -> list[ReviewLine]:
    """Return the line of the open game, followed by its rival's line if it has a rival."""
    game, is_own = current.game, current.is_own
    rival = (
        [review_line("rival", escape_controls(game.rival.name) or _("Rival's"), game.rival, 0)]
        if game.rival
        else []
    )
    return [review_line("own", _("Yours") if is_own else _("This game"), game, len(game.moves)), *rival]


def _describe_review(
    lines: list[ReviewLine], game: Game, review: GameReview, better: list[Game], par: Par | None
) -> Reviewed:
    """Return a review as the page shows it.

    `better` has a better game for each mistake. If there are no mistakes, it has the game that scores par,
    once that is known.
    """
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
            better=review_line("coach", _("Coach's"), better[place], mistake.after),
        )
        for place, mistake in enumerate(review.mistakes)
    ]
    if not points:
        step = lines[0]["steps"][0].copy()
        step["text"] = sentences(step["text"], par_words)
        line = review_line("coach", _("Coach's"), better[-1], 0) if par and game.moves else None
        points = [ReviewPoint(label="", text=review.summary, after=0, step=step, better=line)]
    return {"lines": lines, "points": points, "best": list(review.best), "bestLabel": _("Best found")}


def review_line(kind: str, label: str, game: Game, start: int) -> ReviewLine:
    """Return a game's link, scores and captions, for stepping through it.

    `kind` is "own", "rival" or "coach". The first `start` moves are the player's own.
    """
    count = len(game.moves)
    steps = [
        Message(
            text=_move_caption(kind, game.name, played + 1, count),
            move=cells_to_mark(game.after(played), move),
        )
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


def _move_caption(kind: str, name: str, number: int, count: int) -> str:
    """Return a caption such as "Coach's move 3 of 12"."""
    if kind == "own":
        return _("Move {number} of {count}.", number=number, count=count)
    if kind == "rival":
        return _(
            "{name}'s move {number} of {count}.",
            name=escape_controls(name) or _("Rival"),
            number=number,
            count=count,
        )
    return _("Coach's move {number} of {count}.", number=number, count=count)
