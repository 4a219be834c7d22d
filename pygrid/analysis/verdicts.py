"""Decides whether a board can still be cleared, and finds the latest position from which it could be."""

from pygrid.analysis.answers import Task, Verdict
from pygrid.analysis.line_cache import LineCache
from pygrid.analysis.reasons import lost_by_count
from pygrid.play import Game
from pygrid.words import _, ngettext, sentences

VERDICT_WORK = 120_000
_WORK_PER_TILE = 400  # a very large board needs more


def verdict_work(game: Game) -> int:
    """Return the search budget for deciding whether a game's board can be cleared."""
    return max(VERDICT_WORK, _WORK_PER_TILE * game.board.remaining)


def find_latest_clearable(cache: LineCache, game: Game) -> Task[int | None]:
    """Return the number of moves before the latest position that is found to be clearable, if any.

    Every position before a clearable one is clearable too, so this uses bisection. A search can miss a
    solution, so the bisection is repeated until its answer stops changing.
    """
    latest = yield from cache.latest_clearable(game)
    while True:
        low, high = -1, len(game.moves)
        while high - low > 1:
            middle = (low + high) // 2
            if (latest is not None and middle <= latest) or (
                yield from _is_clearable(cache, game.after(middle))
            ):
                low = middle
            else:
                high = middle
        # One failed search would hide all later positions, so the next position is searched too.
        if high + 1 < len(game.moves):
            yield from _is_clearable(cache, game.after(high + 1))
        before, latest = latest, (yield from cache.latest_clearable(game))
        if latest == before:
            return latest


def _is_clearable(cache: LineCache, game: Game) -> Task[bool | None]:
    return cache.search_clearable(game, verdict_work(game))


def cached_verdict(cache: LineCache, game: Game) -> Task[Verdict]:
    """Return the verdict that the cache supports, without searching."""
    clearable = cache.clearable(game)
    if clearable:
        return Verdict(True, _("The board can still be cleared."), (), None, "")
    lost = lost_by_count(game)
    if lost:
        text = lost.text
    elif clearable is False:
        text = _("The board can't be cleared from here.")
    else:
        text = _("No way to clear the board was found from here, though there may be one.")
    cells, back_to = lost.cells if lost else (), (yield from cache.latest_clearable(game))
    if back_to is None:
        return Verdict(clearable, text, cells, None, "")
    back = len(game.moves) - back_to
    back_text = ngettext(
        "You could have cleared it from {count} move back.",
        "You could have cleared it from {count} moves back.",
        back,
    )
    label = ngettext("Back {count} move", "Back {count} moves", back)
    return Verdict(
        clearable, back_text if game.is_over() else sentences(text, back_text), cells, back_to, label
    )
