"""What the result card offers to do next: two buttons, and quiet links for the rest."""

from pygrid.analysis import Verdict
from pygrid.modes import mode_named
from pygrid.page import names
from pygrid.page.blocks import Box, Button, box, pill, show, start_game
from pygrid.page.dailies import yesterday_button
from pygrid.page.game.goal_bar import are_goals_known, star_rule_of
from pygrid.page.game.result_context import ResultContext
from pygrid.page.sheets.friends import rank_button
from pygrid.session.attempts import OpenGame
from pygrid.stats import maps
from pygrid.words import _


def result_buttons(
    current: OpenGame, context: ResultContext, earned: int, way_back: Verdict | None
) -> tuple[Box, list[Button]]:
    """Return a row of the two buttons that the player is most likely to want, and the others as links."""
    first, *others = filter(None, _ranked_buttons(current, context, earned, way_back))
    row = box("row", first | {"style": "pill primary"}, *others[:1])
    return row, [button | {"style": "link"} for button in others[1:]]


def _ranked_buttons(
    current: OpenGame, context: ResultContext, earned: int, way_back: Verdict | None
) -> list[Button | None]:
    """Return the buttons, most wanted first. Those that don't apply to this game are None."""
    game, place = current.game, maps.place_of(current.puzzle)
    onward = _next_button(current, context)
    review = pill(_("Compare") if game.rival else _("Review"), {"do": "review"})
    if not game.moves:
        return [onward]
    if not current.is_own:
        return [pill(_("Your turn"), {"do": "restart"}), review]
    if current.saved.mode.is_guided:
        return [onward, pill(_("See all games"), {"do": "home"})]
    retry = _retry_button(current, way_back)
    send = pill(_("Send result"), show("share"))
    extras = [
        rank_button(current.puzzle),
        context.streak and yesterday_button(context.streak, context.today, game.puzzle),
    ]
    if game.rival and not context.is_answer:
        return [None if game.score > game.rival.score else retry, send, review, onward, *extras]
    if not place:
        usual = [send, onward] if game.puzzle.daily else [onward, send]
        return [retry, *usual, review, *extras]
    has_missed_a_star = star_rule_of(current).next_goal(earned) is not None
    if not earned and (has_missed_a_star or not are_goals_known(current)):
        return [retry or _try_again(), review, onward, *extras]
    again = retry or (_try_again() if has_missed_a_star else None)
    return [onward, again, send, review, *extras]


def _try_again() -> Button:
    return pill(_("Try again"), {"do": "restart"})


def _retry_button(current: OpenGame, way_back: Verdict | None) -> Button | None:
    """Return the button that goes back to where the board could be cleared, if there is such a move.

    While the coach is looking for that move, the button is already in its place and can be pressed.
    """
    if not current.game.rules.pays_to_clear or current.game.is_cleared():
        return None
    if way_back is None:
        return pill(_("Try from an earlier move"), {"do": "wayBack"})
    if way_back.back_to is None:
        return None
    return pill(way_back.back_label, {"do": "wayBack"}) if way_back.back_to else _try_again()


def _next_button(current: OpenGame, context: ResultContext) -> Button:
    """Return the button that leads on from this game, such as Next level, Rematch or Play another."""
    mode, place = current.saved.mode, maps.place_of(current.puzzle)
    if context.is_answer:
        return pill(_("Rematch"), {"do": "new"})
    if context.lesson:
        title = names.game_title(mode_named(context.lesson["mode"]).game)
        return pill(_("Learn {game}", game=title), start_game(context.lesson))
    if context.next_daily:
        title = names.game_title(mode_named(context.next_daily["mode"]).game)
        is_todays = current.game.puzzle.daily == context.today
        label = _("Next: {game}", game=title) if is_todays else _("Today's {game}", game=title)
        return pill(label, start_game(context.next_daily))
    if mode.is_guided:
        return pill(_("Play the levels"), start_game({"mode": f"{mode.game}/levels", "level": 1}))
    if not place:
        return pill(_("Play another"), {"do": "new"})
    if place["number"] == place["length"]:
        return pill(_("See your stars"), show("map", place["key"]))
    label = _("Next puzzle") if "pack" in current.puzzle else _("Next level")
    return pill(label, start_game({"mode": place["key"], "level": place["number"] + 1}))
