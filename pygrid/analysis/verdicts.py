"""Decides whether a board can still be cleared, and says how far back it could be.

A verdict first counts the tiles of each colour, and then searches. It says "no" only when that is proved.
"""

from pygrid.analysis.answers import Task, Verdict
from pygrid.analysis.line_cache import LineCache, work_for
from pygrid.analysis.reasons import lost_by_count
from pygrid.play import Game
from pygrid.words import _, ngettext, sentences

VERDICT_WORK = 120_000


def verdict_work(game: Game) -> int:
    """Return the search budget for deciding whether a game's board can be cleared."""
    return work_for(game, VERDICT_WORK)


def cached_verdict(cache: LineCache, game: Game) -> Task[Verdict]:
    """Return the verdict that the cache supports, without searching."""
    clearable = cache.clearable(game)
    if clearable:
        return Verdict(True, _("The board can still be cleared."), None, None, "")
    lost = lost_by_count(game)
    if lost:
        text = lost.text
    elif clearable is False:
        text = _("The board can't be cleared from here.")
    else:
        text = _("No way to clear the board was found from here, though there may be one.")
    back_to = yield from cache.latest_clearable(game)
    if back_to is None:
        return Verdict(clearable, text, lost, None, "")
    if game.is_over():
        text = (
            _("You could have cleared the board from move {number}.", number=back_to + 1)
            if back_to
            else _("This board can be cleared. Try a different first move.")
        )
        return Verdict(clearable, text, lost, back_to, _("Try from move {number}", number=back_to + 1))
    back = len(game.moves) - back_to
    back_text = ngettext(
        "You could have cleared it from {count} move back.",
        "You could have cleared it from {count} moves back.",
        back,
    )
    label = ngettext("Back {count} move", "Back {count} moves", back)
    return Verdict(clearable, sentences(text, back_text), lost, back_to, label)
