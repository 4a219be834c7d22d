"""Whether a board can still be cleared, and the latest position from which it could."""

from pygrid.analysis.answers import Task, Verdict
from pygrid.analysis.book import LineBook
from pygrid.analysis.reasons import lost_by_count
from pygrid.play import Game
from pygrid.words import _, ngettext, sentences

VERDICT_WORK = 120_000
_WORK_PER_TILE = 400  # a very large board needs more


def verdict_work(game: Game) -> int:
    return max(VERDICT_WORK, _WORK_PER_TILE * game.board.remaining)


def search_back(book: LineBook, game: Game) -> Task[int | None]:
    """Whatever leads to a clearable position is clearable, so this bisects, until that finds no more."""
    latest = yield from book.latest_clearable(game)
    while True:
        yes, beyond = -1, len(game.moves)
        while beyond - yes > 1:
            middle = (yes + beyond) // 2
            if (latest is not None and middle <= latest) or (yield from _judged(book, game.after(middle))):
                yes = middle
            else:
                beyond = middle
        # One miss would hide every later position, so the one after it gets a look too.
        if beyond + 1 < len(game.moves):
            yield from _judged(book, game.after(beyond + 1))
        before, latest = latest, (yield from book.latest_clearable(game))
        if latest == before:
            return latest


def _judged(book: LineBook, game: Game) -> Task[bool | None]:
    return book.judge(game, verdict_work(game))


def known_verdict(book: LineBook, game: Game) -> Task[Verdict]:
    """What the book knows, in words."""
    clearable = book.clearable(game)
    if clearable:
        return Verdict(True, _("The board can still be cleared."), (), None, "")
    lost = lost_by_count(game)
    if lost:
        text = lost.text
    elif clearable is False:
        text = _("The board can't be cleared from here.")
    else:
        text = _("No way to clear the board was found from here, though there may be one.")
    cells, back_to = lost.cells if lost else (), (yield from book.latest_clearable(game))
    if back_to is None:
        return Verdict(clearable, text, cells, None, "")
    back = len(game.moves) - back_to
    way_back = ngettext(
        "You could have cleared it from {count} move back.",
        "You could have cleared it from {count} moves back.",
        back,
    )
    label = ngettext("Back {count} move", "Back {count} moves", back)
    return Verdict(
        clearable, way_back if game.is_over() else sentences(text, way_back), cells, back_to, label
    )
