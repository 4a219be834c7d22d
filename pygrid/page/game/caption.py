"""The caption under the board. It gives a lesson, says whose moves are shown, or explains a lost board."""

from pygrid.deal.levels import lesson_in, level_of
from pygrid.games.help import help_for
from pygrid.page import names
from pygrid.page.blocks import Message, pill, show
from pygrid.play import Game
from pygrid.session.attempts import OpenGame
from pygrid.session.schema import stars_on
from pygrid.words import _, sentences

_MOVES_WITH_LESSON = 3


def caption(current: OpenGame) -> Message:
    """Return the message that stands under the board while a game is in progress."""
    game = current.game
    if current.saved.mode.is_guided:
        return _guidance(game)
    if current.attempt["owner"] in ("sender", "shared") and game.moves:
        name = names.friend_name(game.name)
        is_sent = current.attempt["owner"] == "sender"
        words = (
            _("{name} made these moves.", name=name) if is_sent else _("{name} began this game.", name=name)
        )
        return {"text": words, "offers": [pill(_("Start my own"), {"do": "restart"})]}
    level = level_of(game.puzzle)
    # Outside levels, a SameGame that can't be cleared still has points to play for, so it gets no warning.
    if level or game.rules.must_clear:
        from pygrid.analysis import lost_by_count
        from pygrid.page.game.labels import add_reason

        if lost := lost_by_count(game):
            buttons = [pill(_("Take back"), {"do": "undo"})] if game.moves else []
            add_reason(message := Message(text=lost.text, offers=buttons), lost)
            return message
    lesson = lesson_in(game) or help_for(game.rules).lesson()
    if game.rival and not game.moves:
        challenge = _(
            "{name} scored {score}. Can you beat that?",
            name=names.friend_name(game.rival.name),
            score=game.rival.score,
        )
        return {"text": sentences(challenge, lesson)}
    if "pack" in current.puzzle and not game.moves:
        best = stars_on(current.puzzle)
        words = _("Your best on this one is {stars}.", stars=names.star_count(best)) if best else lesson
        return {"text": words, "offers": [pill(_("Map"), show("map", current.puzzle["pack"]["key"]))]}
    return {"text": lesson if level or len(game.moves) < _MOVES_WITH_LESSON else ""}


def _guidance(game: Game) -> Message:
    """Return the guided board's next lesson and move, or general advice if the player has left its line."""
    from pygrid.deal.first_board import first_board

    guide, played = first_board(), len(game.moves)
    skip = [pill(_("Skip"), {"do": "freePlay"})]
    suggested = Game(guide.puzzle, guide.solution[:played])
    if suggested.board != game.board:
        return {"text": _("Your own way is fine too. Try to leave no tile behind."), "offers": skip}
    move = tuple(game.board.group_at(guide.solution[played]))
    return {"text": guide.lessons[played], "move": move, "offers": skip}
