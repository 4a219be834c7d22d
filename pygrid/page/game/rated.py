"""What the game screen says about a rated puzzle: the rating, whether a move was right, and the result."""

from pygrid.games.help import help_for
from pygrid.modes import Mode, Rated, all_modes
from pygrid.page import names
from pygrid.page.blocks import Button, Message, Sheet, box, fold, link, pill, sheet, show, start_game, text
from pygrid.page.game.labels import mistake_message
from pygrid.session.attempts import OpenGame
from pygrid.session.rated import is_at_stake
from pygrid.session.schema import RatingChange
from pygrid.words import _, number_text, sentences

_EARLY_CHANGES = 5


def _own_change(current: OpenGame) -> RatingChange | None:
    """Return the change that this very attempt made to the rating, if it made one."""
    change = current.puzzle.get("rating")
    return change if change and change["attempt"] == current.attempt["id"] else None


def rating_text(current: OpenGame, rating: int | None = None) -> str:
    """Return the rating and how this attempt has changed it. `rating` is the one that is still at stake."""
    if change := _own_change(current):
        points = change["after"] - change["before"]
        signed = f"+{points}" if points > 0 else number_text(points)
        return _("Your rating: {rating} ({change})", rating=change["after"], change=signed)
    if not is_at_stake(current):
        return _("Practice: your rating won't change")
    return "" if rating is None else _("Your rating: {rating}", rating=rating)


def _early_change_text(current: OpenGame) -> str:
    """Explain a large change, if this attempt has made one of the first few."""
    change = _own_change(current)
    is_early = change and change["number"] <= _EARLY_CHANGES
    return _("Your rating changes a lot during your first puzzles.") if is_early else ""


def rated_caption(current: OpenGame) -> Message:
    """Return the message under the board, which says at once if a move was a mistake."""
    from pygrid.analysis.exact import can_clear  # Imported late, to keep start-up fast.

    game = current.game
    if not game.moves:
        stakes = _("A wrong move or a hint lowers your rating.") if is_at_stake(current) else ""
        return {"text": sentences(help_for(game.rules).puzzle_task(), stakes)}
    if can_clear(game):
        return {"text": _("Good. Keep going.")}
    to = next((played for played in reversed(range(len(game.moves))) if can_clear(game.after(played))), 0)
    go_back = pill(_("Undo mistake"), {"do": "rewind", "to": to, "offeredAt": current.position_id})
    message = mistake_message(game)
    message["text"] = sentences(message["text"], _early_change_text(current))
    return message | {"offers": [go_back, pill(_("Next puzzle"), {"do": "new"})]}


def switch_button(mode: Mode) -> Button:
    """Return the button that leads from one game's rated puzzles to the other's."""
    other = next(other for other in all_modes(Rated) if other != mode)
    label = _("Switch to {game}", game=names.game_title(other.game))
    return link(label, start_game({"mode": other.key}))


def rated_result(current: OpenGame, time: str) -> Sheet:
    """Return the card at the end of a rated puzzle. `time` says how long it took."""
    is_cleared, change = current.game.is_cleared(), _own_change(current)
    onward, again = pill(_("Next puzzle"), {"do": "new"}), pill(_("Try again"), {"do": "restart"})
    first, second = (onward, pill(_("Send result"), show("share"))) if is_cleared else (again, onward)
    why = ""
    if is_cleared and change and change["after"] <= change["before"]:
        why = (
            _("A hint counts as a miss.") if current.puzzle["hinted"] else _("Only your first try is rated.")
        )
    return sheet(
        _("Result"),
        "cleared" if is_cleared else "",
        text(_("Solved!") if is_cleared else _("Missed"), "title"),
        text(rating_text(current), "heading" if change else ""),
        text(remark) if (remark := sentences(why, _early_change_text(current))) else None,
        box("row", first | {"style": "pill primary"}, second),
        box(
            "links",
            None if is_cleared else link(_("Show solution"), {"do": "solution"}),
            switch_button(current.saved.mode),
            fold(_("Details"), text(time)) if time else None,
        ),
    )
