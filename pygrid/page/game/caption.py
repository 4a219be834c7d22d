"""The caption under the board. It gives a lesson, says whose moves are shown, or explains a lost board."""

from itertools import pairwise

from pygrid.deal.levels import lesson_in, level_of
from pygrid.games.events import waves_in
from pygrid.games.help import help_for
from pygrid.games.rules import cells_of
from pygrid.modes import DealRequest
from pygrid.page import names
from pygrid.page.blocks import Message, pill, show, start_game
from pygrid.page.game.labels import add_label, add_reason
from pygrid.page.game.rated import rated_caption
from pygrid.play import Game
from pygrid.session.attempts import OpenGame
from pygrid.session.schema import stars_on
from pygrid.tiles import color_key
from pygrid.words import _, sentences

_MOVES_WITH_RULES = 3


def caption(current: OpenGame, lesson: DealRequest | None) -> Message:
    """Return the message under the board during a game. `lesson` is a level to offer to a newcomer."""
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
    if current.saved.mode.is_rated:
        return rated_caption(current)
    if warning := _lost_board_warning(current):
        return warning
    return _during_play(game) if game.moves else _at_start(current, lesson)


def _lost_board_warning(current: OpenGame) -> Message | None:
    """Say why the board can't be cleared. Outside levels, a SameGame still has points to play for."""
    game = current.game
    if not (level_of(game.puzzle) or game.rules.must_clear):
        return None
    from pygrid.analysis import lost_by_count  # Imported late, to keep start-up fast.

    if not (lost := lost_by_count(game)):
        return None
    # The button takes back the move that stranded the first tile, and every move since.
    earlier = (played for played in reversed(range(len(game.moves))) if not lost_by_count(game.after(played)))
    message = Message(text=lost.text, offers=[])
    if (to := next(earlier, None)) is not None:
        message["offers"] = [
            pill(_("Undo mistake"), {"do": "rewind", "to": to, "offeredAt": current.position_id})
        ]
    add_reason(message, lost)
    return message


def _tip(game: Game) -> str:
    """Return a level's own tip, or else the rules in one line."""
    return lesson_in(game) or help_for(game.rules).lesson()


def _at_start(current: OpenGame, lesson: DealRequest | None) -> Message:
    """Return the caption before the first move."""
    game = current.game
    if game.rival:
        name = names.friend_name(game.rival.name)
        challenge = (
            _("{name} scored {score} with hints. Can you beat that?", name=name, score=game.rival.score)
            if game.rival.hinted
            else _("{name} scored {score}. Can you beat that?", name=name, score=game.rival.score)
        )
        return {"heading": challenge, "text": _tip(game)}
    if lesson:
        learn = pill(_("Learn first"), start_game(lesson))
        return {
            "text": sentences(
                help_for(game.rules).short_aim(), _("New to swapping? Three quick levels teach you.")
            ),
            "offers": [learn],
        }
    if "pack" in current.puzzle:
        best = stars_on(current.puzzle)
        words = (
            _("Your best on this puzzle is {stars}.", stars=names.star_count(best)) if best else _tip(game)
        )
        return {"text": words, "offers": [pill(_("All puzzles"), show("map", current.puzzle["pack"]["key"]))]}
    level = level_of(game.puzzle)
    if level and level.is_introduction and game.rules.moves_are_swaps:
        return {"text": _tip(game), "move": cells_of(level.solution[0])}
    # A level's first star needs a cleared board, so a player may expect that here too.
    is_by_points = game.rules.must_clear and not level
    return {"text": sentences(_tip(game), _("Points earn the stars.") if is_by_points else "")}


def _during_play(game: Game) -> Message:
    """Return the caption after a move: how the rival stood at this point, or else the tip for a while."""
    played = len(game.moves)
    outcome = "" if waves_in(game.events) else _("That swap popped nothing.")
    if _is_first_pop_without_points(game):
        return {"text": _("Two tiles score nothing, but popping them can join bigger groups.")}
    if rival := game.rival:
        score = rival.positions[min(played, len(rival.moves))].score
        pace = _("{name} had {score} by this move.", name=names.friend_name(rival.name), score=score)
        return {"text": sentences(outcome, pace)}
    if level_of(game.puzzle):
        return {"text": sentences(outcome, _tip(game))}
    return {"text": outcome or (_tip(game) if played < _MOVES_WITH_RULES else "")}


def _is_first_pop_without_points(game: Game) -> bool:
    """Return whether the last move is the first of the game that popped tiles and scored nothing."""
    if game.rules.moves_are_swaps:
        return False
    gains = (later.score - earlier.score for later, earlier in pairwise(reversed(game.positions)))
    return next(gains) == 0 and all(gains)


def _guidance(game: Game) -> Message:
    """Return the guided board's next lesson and move, or general advice if the player has left its line."""
    from pygrid.deal.first_board import first_board

    guide, played = first_board(), len(game.moves)
    skip = [pill(_("Skip"), {"do": "freePlay"})]
    suggested = Game(guide.puzzle, guide.solution[:played])
    if suggested.board != game.board:
        advice = _("Your own way is fine too. Try to leave no tile behind.")
        return {"heading": advice, "text": "", "offers": skip}
    move = tuple(game.board.group_at(guide.solution[played]))
    message = Message(
        heading=guide.lessons[played], text=color_key(game.puzzle.board.colors), move=move, offers=skip
    )
    add_label(message, _("Pop these"), "move", move)
    return message
