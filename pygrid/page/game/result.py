"""The result card at the end of a game: its stars, one headline, one line, and the details on request."""

from pygrid.analysis import Par, Verdict
from pygrid.deal.levels import level_of
from pygrid.formats.dates import read_date
from pygrid.formats.titles import escape_controls
from pygrid.games.events import Closed, waves_in
from pygrid.games.help import help_for
from pygrid.page import blocks, names
from pygrid.page.blocks import Sheet, box, sheet, text
from pygrid.page.game.goal_bar import star_rule_of, stars_earned
from pygrid.page.game.rated import rated_result
from pygrid.page.game.result_buttons import result_buttons
from pygrid.page.game.result_context import ResultContext, load_result_context
from pygrid.page.operations import operation
from pygrid.play import Game
from pygrid.session import analyses, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import TabState
from pygrid.session.schema import best_result, is_result
from pygrid.stars import MOST_STARS
from pygrid.stats import streaks
from pygrid.words import _, ngettext, sentences, several


@operation("coach.result")
async def report_result(tab: TabState, today: str, minutes_left: int, report: Report[Sheet]) -> Sheet:
    """Report the result card at once, and again each time that the coach has more to add."""
    current = await lookup.game_on_screen(tab)
    if _is_rated_result(current):  # The coach has nothing to add to this card.
        return rated_result(current, _time_text(current))
    context = await load_result_context(current, tab["address"], read_date(today), minutes_left)
    game, par, way_back = current.game, None, None
    await report(result_card(current, context, par, way_back))
    analysis = await analyses.analysis_of(current)
    if game.moves and not level_of(game.puzzle):
        par = await in_slices(analysis.par())
        current = await analyses.set_goals(tab)
        await report(result_card(current, context, par, way_back))
    if game.moves and game.rules.pays_to_clear and not game.is_cleared():
        way_back = await in_slices(analysis.latest_clearable(game))
        await analyses.save(current, analysis)
    return result_card(current, context, par, way_back)


def _is_rated_result(current: OpenGame) -> bool:
    """Return whether the card is about the rating. A friend's challenge on a rated puzzle is about points."""
    return current.saved.mode.is_rated and current.is_own and not current.game.rival


def result_card(
    current: OpenGame, context: ResultContext, par: Par | None, way_back: Verdict | None
) -> Sheet:
    """Return the card that shows how a game ended. `par` and `way_back` are None until they are known."""
    game, earned = current.game, stars_earned(current)
    has_stars = (
        current.attempt["owner"] != "coach"
        and not current.saved.mode.is_guided
        and bool(game.moves)
        and bool(earned or star_rule_of(current).goals)
    )
    line, *details = _remarks(current, context, earned if has_stars else None, par, way_back)
    buttons, links = result_buttons(current, context, earned, way_back)
    is_celebrated = bool(context.beaten_best) or _has_finished_the_day(current, context)
    styles = {
        "cleared": game.is_cleared(),
        "celebrated": is_celebrated or (game.is_won() and not game.is_cleared()),
    }
    return sheet(
        _("Result"),
        " ".join(name for name, applies in styles.items() if applies),
        blocks.stars(earned, names.star_count(earned)) if has_stars else None,
        text(_headline(current, context, earned), "title"),
        text(line),
        buttons,
        box("links", *links, blocks.fold(_("Details"), *map(text, details)) if details else None),
    )


def _has_finished_the_day(current: OpenGame, context: ResultContext) -> bool:
    """Return whether this is the player's result in one of today's dailies, and all of them are done."""
    is_todays = current.game.puzzle.daily == context.today and is_result(current.attempt)
    return is_todays and not context.next_daily and not context.storage_failed


def _headline(current: OpenGame, context: ResultContext, earned: int) -> str:
    """Return the few words that say what happened."""
    game = current.game
    if current.is_own and (rival := game.rival):
        return names.versus(rival.name, game.score, rival.score)
    if _has_finished_the_day(current, context):
        return _("All three dailies done!")
    if game.is_won():
        return help_for(game.rules).win_headline()
    if game.rules.goal == "score" and game.rules.swaps is None and game.moves and current.is_own:
        return ngettext("You lasted {count} move", "You lasted {count} moves", len(game.moves))
    if earned and not game.rules.must_clear:
        return (_("One star!"), _("Two stars!"), _("Three stars!"))[earned - 1]
    return _("Out of swaps") if game.swaps_left == 0 else _("No moves left")


def _remarks(
    current: OpenGame, context: ResultContext, earned: int | None, par: Par | None, way_back: Verdict | None
) -> list[str]:
    """Return everything that there is to say about a game, most important first.

    `earned` is None if the game has no stars.
    """
    game = current.game
    is_about_stars = earned is not None and current.is_own
    mark = names.mark_of(current.saved) if game.hinted or not context.storage_failed else ""
    comparison, is_feat = _comparison_with_coach(current, par)
    has_won = game.rival is not None and game.score > game.rival.score
    # A newcomer is told where the points came from, unless there is another star to aim for.
    is_introduction = bool((level := level_of(game.puzzle)) and level.is_introduction)
    explains_bonus = current.saved.mode.is_guided or (is_introduction and earned == MOST_STARS)
    remarks = [
        _why_it_does_not_count(current),
        _("All three dailies done!") if game.rival and _has_finished_the_day(current, context) else "",
        _new_best_text(context.beaten_best),
        _surprising_end_text(game),
        _bonus_text(game) if explains_bonus else "",
        comparison if is_feat else "",
        "" if has_won else _way_back_text(current, way_back),
        _better_attempt_text(current),
        _daily_text(current, context),
        _next_star_text(current, earned or 0) if is_about_stars else "",
        names.facts(names.points(game.score), _tiles_left_text(game), mark),
        "" if explains_bonus else _bonus_text(game),
        "" if is_feat else comparison,
        _("The coach is pygrid's computer player.") if comparison else "",
        _rival_text(current, is_answer=context.is_answer),
        _time_text(current),
    ]
    return [remark for remark in remarks if remark]


def _time_text(current: OpenGame) -> str:
    time = names.time_of(current.saved)
    return _("Time: {time}", time=time) if time else ""


def _tiles_left_text(game: Game) -> str:
    left = game.board.remaining if game.rules.goal == "clear" else 0
    return ngettext("{count} tile left", "{count} tiles left", left) if left else ""


def _surprising_end_text(game: Game) -> str:
    """Explain an end that the board doesn't make obvious: an early one, or one that cost points."""
    if game.swaps_left == 0 or game.is_cleared():
        return ""
    if game.rules.goal == "score":
        return sentences(help_for(game.rules).early_end(game.position), _deduction_text(game))
    if game.rules.moves_are_swaps:
        return sentences(_("These tiles allow no swap."), help_for(game.rules).limit_on_moves())
    return sentences(
        help_for(game.rules).limit_on_moves() if game.rules.variants else "", _deduction_text(game)
    )


def _way_back_text(current: OpenGame, way_back: Verdict | None) -> str:
    """Say from which move the player could have cleared the board, if clearing was the aim."""
    game = current.game
    if not (current.is_own and game.moves and game.rules.pays_to_clear) or game.is_cleared():
        return ""
    if way_back is None:
        return _("The computer coach is looking for a way to clear it…")
    if way_back.back_to is None:
        return ""
    costs_mark = way_back.back_to and not game.hinted
    price = _("Going back counts as a hint.") if costs_mark else ""
    return sentences(way_back.text, price)


def _deduction_text(game: Game) -> str:
    """Say how many points the leftover tiles cost, or return "" if they cost none."""
    if not (lost := -sum(event.points for event in game.events if isinstance(event, Closed))):
        return ""
    return ngettext(
        "The tiles that are left cost {count} point, so {before} became {score}.",
        "The tiles that are left cost {count} points, so {before} became {score}.",
        lost,
        before=game.score + lost,
        score=game.score,
    )


def _rival_text(current: OpenGame, *, is_answer: bool) -> str:
    """Say what the headline doesn't about the rival's game, or return "" if there is no rival."""
    if not (rival := current.game.rival):
        return ""
    if not current.is_own:
        name = names.friend_in_sentence(rival.name)
        return _("It was played against {name}, who scored {theirs}.", name=name, theirs=rival.score)
    name = names.friend_name(rival.name)
    answered = _("{name} has answered your challenge.", name=name) if is_answer else ""
    if rival.hinted:
        return sentences(answered, _("{name} had hints.", name=name))
    return sentences(answered, "" if rival.undid else _("{name} needed no undo and no hint.", name=name))


def _new_best_text(beaten_best: int | None) -> str:
    return _("New best! Your old best was {score}.", score=beaten_best) if beaten_best else ""


def _better_attempt_text(current: OpenGame) -> str:
    """Say that another attempt at this puzzle scored more. Home and Friends show that attempt."""
    best = best_result(current.puzzle)
    if not (best and is_result(current.attempt)) or best["outcome"]["score"] <= current.game.score:
        return ""
    return _("Your best on this board is still {score}.", score=best["outcome"]["score"])


def _bonus_text(game: Game) -> str:
    """Explain the leap in the score when a board is cleared."""
    bonus = game.rules.clearing_bonus
    if not (bonus and game.is_cleared()):
        return ""
    parts = _(
        "{score} points for your groups, and {bonus} for clearing.", score=game.score - bonus, bonus=bonus
    )
    has_combo = len(waves_in(game.events)) > 1
    return sentences(
        parts, _("Tiles that pop after falling are a combo, and score more.") if has_combo else ""
    )


def _next_star_text(current: OpenGame, earned: int) -> str:
    """Say what the next star needs, or that the game has all its stars."""
    rule = star_rule_of(current)
    goal = rule.next_goal(earned)
    if goal is None:
        return _("You earned all three stars.") if rule.goals else ""
    if rule.needs_clear and not earned:
        return _("Clear the board to earn a star.")
    if rule.measure == "swaps":
        return ngettext(
            "Clear it in {count} swap for another star.", "Clear it in {count} swaps for another star.", goal
        )
    return _("The next star is at {score}.", score=goal)


def _comparison_with_coach(current: OpenGame, par: Par | None) -> tuple[str, bool]:
    """Return a text that compares the score with par, and whether the player has reached par."""
    game = current.game
    if par is None or current.saved.mode.is_guided:
        return "", False
    if game.score < par.score or current.attempt["owner"] != "player":
        return _("Coach's best: {score}", score=par.score), False
    if game.score > par.score:
        return _("You beat the coach's best, {score}!", score=par.score), True
    return (_("Perfect! No game can score more.") if par.proved else _("You matched the coach's best.")), True


def _why_it_does_not_count(current: OpenGame) -> str:
    """Say why a game that isn't wholly the player's doesn't count, or return "" for the player's own game."""
    name = escape_controls(current.game.name)
    sent = _("This is the game that {name} sent.", name=name) if name else _("These moves came in a link.")
    return {
        "player": "",
        "sender": sentences(sent, _("It doesn't count here.")),
        "shared": _("It began with moves from a link, so it doesn't count."),
        "coach": _("The coach made the first move, so it earns no stars and doesn't count."),
    }[current.attempt["owner"]]


def _daily_text(current: OpenGame, context: ResultContext) -> str:
    """Return the streak and the time until the next daily, if this is the player's result in a daily."""
    if "day" not in current.puzzle or not is_result(current.attempt):
        return ""
    if not streaks.counts_for_streak(current.puzzle):
        return _("This doesn't count towards your streak.")
    days = context.streak.current if context.streak else 0
    hours, minutes = divmod(context.minutes_left, 60)
    wait = (
        _("Next puzzle in {hours} h", hours=hours + (minutes >= 30))
        if hours
        else _("Next puzzle in {minutes} min", minutes=minutes)
    )
    return names.facts(
        several("{count}-day streak", count=days) if days else "",
        wait if current.game.puzzle.daily == context.today else "",
    )
