"""The review of a game: its mistakes, the coach's better lines, and a comparison with a rival."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from pygrid.analysis import AdvisedLine, Analysis, CostlyMove, GameReview, Par
from pygrid.analysis.origins import cells_to_mark
from pygrid.formats.titles import escape_controls
from pygrid.games.events import waves_in
from pygrid.games.rules import Move
from pygrid.page import names
from pygrid.page.blocks import Message
from pygrid.page.game.labels import add_label, add_reason
from pygrid.page.operations import operation
from pygrid.play import Game, play_on_copy
from pygrid.session import analyses, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import TabState
from pygrid.session.schema import link_of
from pygrid.words import _, sentences, with_stop


class ReviewLine(TypedDict):
    """A game that can be stepped through in the review: the player's, a rival's or the coach's."""

    kind: str
    label: str
    whose: str  # the label under the score
    summary: str  # stands under each caption
    link: str
    start: int  # how many moves have been played where the line opens
    scores: list[int]
    steps: list[Message]  # a caption before each move, and one at the end


class ReviewPoint(TypedDict):
    """A position that the review comments on: one before a mistake, or the end of a game that has none."""

    label: str  # for the button that chooses a mistake
    title: str
    after: int  # how many moves come before it
    step: Message  # one sentence, and the tiles to mark
    better: ReviewLine | None


class Reviewed(TypedDict):
    """Everything that the review shows."""

    lines: list[ReviewLine]  # the player's, and any rival's
    points: list[ReviewPoint]  # the most important first
    best: list[int | None]  # the best final score found from before each move
    bestLabel: str
    status: str  # says that the coach is still searching, or else gives par


async def game_and_analysis(tab: TabState) -> tuple[OpenGame, Analysis]:
    """Return the game on the screen, and its puzzle's analysis."""
    current = await lookup.game_on_screen(tab)
    return current, await analyses.analysis_of(current)


@operation("coach.review")
async def review_game(tab: TabState, report: Report[Reviewed]) -> Reviewed:
    """Report the review at once, and again each time that the coach changes its findings.

    Showing a better move counts as a hint for later attempts.
    """
    current, analysis = await game_and_analysis(tab)
    lines = _played_lines(current)
    reported: GameReview | None = None

    async def describe(review: GameReview, par: Par | None) -> Reviewed:
        if review.mistakes:
            await analyses.mark_hinted(tab)
        points = [await _point_at_mistake(current, analysis, mistake) for mistake in review.mistakes]
        return {
            "lines": lines,
            "points": points or [await _point_at_end(current.game, review, par)],
            "best": list(review.best),
            "bestLabel": _("Best final score"),
            "status": _comparison(current.game, par.score, review.best)
            if par
            else _("Still looking through your game…"),
        }

    async def report_so_far(review: GameReview) -> None:
        nonlocal reported
        if reported is None or review.mistakes != reported.mistakes:
            reported = review
            await report(await describe(review, None))

    await report_so_far(GameReview())
    review = await in_slices(analysis.review(current.game), report_so_far)
    par = await in_slices(analysis.par())
    await analyses.save(current, analysis)
    return await describe(review, par)


def _played_lines(current: OpenGame) -> list[ReviewLine]:
    """Return the line of the open game, followed by its rival's line if it has a rival."""
    game, is_own = current.game, current.is_own
    rival = [_rival_line(game.rival, game.score if is_own else None)] if game.rival else []
    return [review_line("own", _("Yours") if is_own else _("This game"), game, len(game.moves)), *rival]


def _rival_line(rival: Game, own_score: int | None) -> ReviewLine:
    """Return a friend's game. It opens on their best move, which is labelled with their name."""
    points = [
        sum(sum(wave.points) for wave in waves_in(rival.after(played + 1).events))
        for played in range(len(rival.moves))
    ]
    best = max(range(len(points)), key=points.__getitem__, default=0)
    label = escape_controls(rival.name) or _("Your friend")
    line = review_line("rival", label, rival, best)
    name = names.friend_name(rival.name)
    if own_score is not None:
        line["summary"] = _(
            "You scored {own}. {name} scored {theirs}.", name=name, theirs=rival.score, own=own_score
        )
    if not rival.moves:
        return line
    step = line["steps"][best]
    step["text"] = _(
        "Move {number} was {name}'s biggest: {points}",
        name=names.friend_in_sentence(rival.name),
        number=best + 1,
        points=names.points(points[best]),
    )
    _mark_move(step, "move", label, rival.after(best), rival.moves[best])
    return line


def _comparison(game: Game, par: int, best_by_move: Iterable[int | None]) -> str:
    """Compare the score with the coach's best. The review's own searches may have found more than par."""
    best = max([par, *filter(None, best_by_move)])
    scores = names.facts(
        names.points(game.score), _("Coach's best: {score}", score=best if best > game.score else par)
    )
    return sentences(with_stop(scores), _("The coach is pygrid's computer player."))


async def _point_at_mistake(current: OpenGame, analysis: Analysis, mistake: CostlyMove) -> ReviewPoint:
    """Return the position before a mistake, with the move that was played and the better move labelled."""
    before = current.game.after(mistake.after)
    step = Message(text=mistake.reason.text)
    _mark_move(
        step, "move", _("You") if current.is_own else _("Played"), before, current.game.moves[mistake.after]
    )
    # A move that lost the clear may have cost no points.
    _mark_move(step, "better", _("Better") if mistake.cost else _("Can clear"), before, mistake.line[0])
    if not before.rules.moves_are_swaps:  # The tiles that a swap pops would crowd the swapped ones.
        add_reason(step, mistake.reason)
    better = await in_slices(play_on_copy(before, mistake.line))
    analysis.advise(AdvisedLine(better, mistake.after))  # After a retry, Hint must give the same advice.
    return ReviewPoint(
        label=_("Move {number}", number=mistake.after + 1),
        title=mistake.text,
        after=mistake.after,
        step=step,
        better=review_line("coach", _("The coach's"), better, mistake.after),
    )


def _mark_move(step: Message, kind: Literal["move", "better"], label: str, game: Game, move: Move) -> None:
    """Outline a move's tiles and label them. If a swap's tiles may lie apart, each gets the label."""
    cells = step[kind] = cells_to_mark(game, move)
    may_lie_apart = game.rules.moves_are_swaps and not game.rules.neighbors_only
    for part in ([cell] for cell in cells) if may_lie_apart else [cells]:
        add_label(step, label, kind, part)


async def _point_at_end(game: Game, review: GameReview, par: Par | None) -> ReviewPoint:
    """Return the end of a game in which no mistake is named. The coach's line is the one that scores par."""
    better = None
    if par and game.moves:
        better = review_line(
            "coach", _("The coach's"), await in_slices(play_on_copy(game.after(0), par.line)), 0
        )
    title = review.summary or _("Looking through your game…")
    return ReviewPoint(label="", title=title, after=len(game.moves), step={"text": ""}, better=better)


def review_line(kind: str, label: str, game: Game, start: int) -> ReviewLine:
    """Return a game's link, scores and captions, for stepping through it.

    `kind` is "own", "rival" or "coach". The line opens after `start` moves.
    """
    count = len(game.moves)
    steps = [
        Message(
            text=_move_caption(kind, game.name, played + 1, count),
            move=cells_to_mark(game.after(played), move),
        )
        for played, move in enumerate(game.moves)
    ]
    last_caption = (
        _("Final score: {score}", score=game.score)
        if game.is_over()
        else _("Score so far: {score}", score=game.score)
    )
    score_labels = {"own": _("points so far"), "rival": _("their score so far"), "coach": _("coach's points")}
    return {
        "kind": kind,
        "label": label,
        "whose": score_labels[kind],
        "summary": "",
        "link": link_of(game),
        "start": start,
        "scores": [position.score for position in game.positions],
        "steps": [*steps, {"text": last_caption}],
    }


def _move_caption(kind: str, name: str, number: int, count: int) -> str:
    """Return a caption such as "Coach's move 3 of 12"."""
    if kind == "own":
        return _("Move {number} of {count}.", number=number, count=count)
    if kind == "rival":
        return _(
            "{name}'s move {number} of {count}.",
            name=names.friend_name(name),
            number=number,
            count=count,
        )
    return _("Coach's move {number} of {count}.", number=number, count=count)
