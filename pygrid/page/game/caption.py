"""The line under the board: a lesson, whose moves these are, or why it can't be cleared."""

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
    game = current.game
    if current.saved.mode.is_guided:
        return _guidance(game)
    if current.attempt["owner"] in ("sender", "shared") and game.moves:
        name = names.friend(game.name)
        is_sent = current.attempt["owner"] == "sender"
        words = (
            _("{name} made these moves.", name=name) if is_sent else _("{name} began this game.", name=name)
        )
        return {"text": words, "offers": [pill(_("Start my own"), {"do": "restart"})]}
    level = level_of(game.puzzle)
    # Elsewhere in SameGame there are still points to play for.
    if level or game.rules.must_clear:
        from pygrid.analysis import lost_by_count

        if lost := lost_by_count(game):
            offers = [pill(_("Take back"), {"do": "undo"})] if game.moves else []
            return {"text": lost.text, "because": lost.cells, "offers": offers}
    lesson = lesson_in(game) or help_for(game.rules).lesson()
    if game.rival and not game.moves:
        dare = _(
            "{name} scored {score}. Can you beat that?",
            name=names.friend(game.rival.name),
            score=game.rival.score,
        )
        return {"text": sentences(dare, lesson)}
    if "pack" in current.puzzle and not game.moves:
        best = stars_on(current.puzzle)
        words = _("Your best on this one is {stars}.", stars=names.star_count(best)) if best else lesson
        return {"text": words, "offers": [pill(_("Map"), show("map", current.puzzle["pack"]["key"]))]}
    return {"text": lesson if level or len(game.moves) < _MOVES_WITH_LESSON else ""}


def _guidance(game: Game) -> Message:
    """The next move of the suggested line, for as long as the game is on it."""
    from pygrid.deal.first_board import first_board

    guide, played = first_board(), len(game.moves)
    skip = [pill(_("Skip"), {"do": "freePlay"})]
    suggested = Game(guide.puzzle, guide.solution[:played])
    if suggested.board != game.board:
        return {"text": _("Your own way is fine too. Try to leave no tile behind."), "offers": skip}
    move = tuple(game.board.group_at(guide.solution[played]))
    return {"text": guide.lessons[played], "move": move, "offers": skip}
