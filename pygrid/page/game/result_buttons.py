"""The buttons on the result card."""

from pygrid.analysis import Verdict
from pygrid.modes import mode_named
from pygrid.page import names
from pygrid.page.blocks import Button, pill, show
from pygrid.page.game.goal_bar import star_rule_of
from pygrid.page.game.result_context import ResultContext
from pygrid.session.attempts import OpenGame
from pygrid.stats import maps
from pygrid.words import _


def result_buttons(
    current: OpenGame, context: ResultContext, earned: int, way_back: Verdict | None
) -> list[Button]:
    """Return the buttons, starting with the one that the player is most likely to want."""
    game, place = current.game, maps.place_of(current.puzzle)
    is_guided, is_daily = current.saved.mode.is_guided, "day" in current.puzzle
    next_button = _next_button(current, context)
    if not game.moves:
        return [next_button | {"style": "pill primary"}]
    again = pill(_("Try again") if current.is_own else _("Your turn"), {"do": "restart"})
    has_missed_a_star = star_rule_of(current).next_goal(earned) is not None
    if not current.is_own:
        buttons = [again]
    elif place and has_missed_a_star and not earned and not game.rival:
        buttons = [again, pill(_("Map"), show("map", place["key"]))]
    else:
        buttons = [next_button, again] if (place or is_guided) and has_missed_a_star else [next_button]
    if not is_guided:
        buttons.append(pill(_("Compare") if game.rival else _("Review"), {"do": "review"}))
    is_stuck = game.rules.pays_to_clear and not game.is_cleared()
    if is_stuck and (way_back is None or way_back.back_to is not None):
        buttons.append(pill(way_back.back_label if way_back else _("Try to clear it"), {"do": "wayBack"}))
    if current.is_own and not is_guided and (is_daily or (len(buttons) < 3 and not game.rival)):
        owes_a_reply = game.rival and not context.is_answer
        buttons.insert(0 if owes_a_reply else len(buttons), pill(_("Send result"), show("send")))
    return [buttons[0] | {"style": "pill primary"}, *buttons[1:]]


def _next_button(current: OpenGame, context: ResultContext) -> Button:
    """Return the button that leads on from this game, such as Next level, Rematch or Play another."""
    mode, place = current.saved.mode, maps.place_of(current.puzzle)
    is_daily = "day" in current.puzzle
    if context.is_answer:
        return pill(_("Rematch"), {"do": "new"})
    if context.next_daily and is_daily:
        title = names.game_title(mode_named(context.next_daily["mode"]).game)
        is_todays = current.game.puzzle.daily == context.today
        label = _("Next: {game}", game=title) if is_todays else _("Today's {game}", game=title)
        return pill(label, {"do": "start", "request": context.next_daily})
    if current.game.rival and not is_daily:
        return pill(_("Reply"), show("share", "answer"))
    if mode.is_guided:
        return pill(
            _("Play the levels"), {"do": "start", "request": {"mode": f"{mode.game}/levels", "level": 1}}
        )
    if not place:
        return pill(_("Play another"), {"do": "new"})
    if place["number"] == place["length"]:
        return pill(_("See your stars"), show("map", place["key"]))
    label = _("Next puzzle") if "pack" in current.puzzle else _("Next level")
    return pill(label, {"do": "start", "request": {"mode": place["key"], "level": place["number"] + 1}})
