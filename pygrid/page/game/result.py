"""The result card at the end of a game: its stars, headline and remarks. It leads with what went well."""

from pygrid.analysis import Par, Verdict
from pygrid.deal.levels import level_of
from pygrid.formats.dates import read_date
from pygrid.formats.titles import escape_controls
from pygrid.games.events import Closed
from pygrid.games.help import help_for
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Sheet, Text, box, sheet, text
from pygrid.page.game.emoji_summary import highlights
from pygrid.page.game.goal_bar import star_rule_of, stars_earned
from pygrid.page.game.result_buttons import result_buttons
from pygrid.page.game.result_context import ResultContext, load_result_context
from pygrid.page.operations import operation
from pygrid.page.sheets import friends
from pygrid.page.sheets.today import streak_line
from pygrid.play import Game
from pygrid.session import analyses, lookup
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import Report, in_slices
from pygrid.session.messages import TabState
from pygrid.session.schema import is_result
from pygrid.stats import streaks
from pygrid.words import _, ngettext, sentences, several


@operation("coach.result")
async def report_result(tab: TabState, today: str, minutes_left: int, report: Report[Sheet]) -> Sheet:
    """Report the result card at once, and again each time that the coach has more to add."""
    current = await lookup.game_on_screen(tab)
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


def result_card(
    current: OpenGame, context: ResultContext, par: Par | None, way_back: Verdict | None
) -> Sheet:
    """Return the card that shows how a game ended. `par` and `way_back` are None until they are known."""
    game, earned = current.game, stars_earned(current)
    has_stars = (
        current.attempt["owner"] != "coach"
        and bool(game.moves)
        and bool(earned or star_rule_of(current).goals)
    )
    is_own, daily_line = current.is_own, _daily_line(current, context)
    is_crowded = bool(daily_line or game.rival)  # If so, there is no room to explain the way back.
    can_go_back = is_own and not is_crowded and way_back and way_back.back_to is not None
    mark = names.mark_of(current.saved) if game.hinted or not context.storage_failed else ""
    next_star = _next_star_text(current, earned) if has_stars and is_own else ""
    remarks = [
        text(sentences(_ending_text(game), mark)),
        _rival_remark(current, is_answer=context.is_answer),
        _new_best_remark(game, context.beaten_best),
        text(sentences(next_star, _par_text(current, par))),
        text(way_back.text) if way_back and can_go_back else None,
        text(_why_it_does_not_count(current)),
    ]
    return sheet(
        _("Result"),
        _card_style(game, context, is_crowded=is_crowded),
        blocks.stars(earned, names.star_count(earned)) if has_stars else None,
        text(_headline(game, earned, is_own=is_own), "title"),
        box("remarks", *(remark for remark in remarks if remark and remark["text"])),
        daily_line,
        box("row", *result_buttons(current, context, earned, way_back)),
    )


def _card_style(game: Game, context: ResultContext, *, is_crowded: bool) -> str:
    """Return the result card's CSS classes.

    If the remaining tiles leave room, the card lies over the board, so that the board needn't shrink or move.
    """
    board = game.board
    applies = {
        "cleared": game.is_cleared(),
        "above-tiles": not is_crowded and 0 < 2 * max(map(len, board.columns)) <= board.height,
        "beside-tiles": board.remaining and not any(board.columns[2 * board.width // 3 :]),
        "best": context.beaten_best is not None,
    }
    return " ".join(name for name in applies if applies[name])


def _headline(game: Game, earned: int, *, is_own: bool) -> str:
    """Return the result's headline, which names the best thing that the game achieved."""
    if game.is_cleared():
        return _("Cleared!")
    if is_own and game.rival and game.score > game.rival.score:
        return _("You win!")
    if earned and not game.rules.must_clear:
        return (_("One star!"), _("Two stars!"), _("Three stars!"))[earned - 1]
    biggest, longest = highlights(game)
    if longest > 1:
        return several("Best swap: {count} waves", count=longest)
    if biggest > 4:
        return several("Best group: {count} tiles", count=biggest)
    if gone := max(0, game.positions[0].board.remaining - game.board.remaining):
        return ngettext("{count} tile gone", "{count} tiles gone", gone)
    return _("Game over")


def _ending_text(game: Game) -> str:
    """Say why the game ended and how many tiles remain, or give the score if the board was cleared."""
    if game.rules.goal == "score":
        return _("Out of swaps.") if game.swaps_left == 0 else help_for(game.rules).early_end(game.position)
    if not (left := game.board.remaining):
        return ngettext("{count} point.", "{count} points.", game.score)
    if game.swaps_left == 0:
        return ngettext("Out of swaps; {count} tile remains.", "Out of swaps; {count} tiles remain.", left)
    cause = ngettext("No moves left; {count} tile remains.", "No moves left; {count} tiles remain.", left)
    limit = help_for(game.rules).limit_on_moves() if game.rules.variants else ""
    return sentences(cause, limit, _deduction_text(game))


def _deduction_text(game: Game) -> str:
    """Say how many points the leftover tiles cost, or return "" if they cost none."""
    if not (lost := -sum(event.points for event in game.events if isinstance(event, Closed))):
        return ""
    return ngettext(
        "The leftovers cost {count} point, taking {before} down to {score}.",
        "The leftovers cost {count} points, taking {before} down to {score}.",
        lost,
        before=game.score + lost,
        score=game.score,
    )


def _rival_remark(current: OpenGame, *, is_answer: bool) -> Text | None:
    """Return the remark that compares the score with the rival's, or None if there is no rival."""
    game, is_own = current.game, current.is_own
    if not (rival := game.rival):
        return None
    values = {
        "name": names.friend_name(rival.name),
        "theirs": rival.score,
        "gap": abs(game.score - rival.score),
    }
    lead = (game.score > rival.score) - (game.score < rival.score)
    if is_own:
        verdicts = {
            1: _("{name} scored {theirs}, so you win by {gap}!", **values),
            0: _("{name} scored {theirs} too: a draw.", **values),
            -1: _("{name} scored {theirs}, and wins by {gap}.", **values),
        }
        words = verdicts[lead]
    else:
        words = _("It was played against {name}, who scored {theirs}.", **values)
    their_mark = _("They had hints.") if rival.hinted else "" if rival.undid else _("It was their first try.")
    answered = _("Your challenge is answered.") if is_answer and is_own else ""
    return text(
        sentences(answered, words, their_mark),
        "good" if is_own and lead > 0 else "",
    )


def _new_best_remark(game: Game, beaten_best: int | None) -> Text | None:
    """Return the remark about a new best score, or None if no best was beaten."""
    if beaten_best is None:
        return None
    return text(_("New best, by {gap}!", gap=game.score - beaten_best), "good")


def _next_star_text(current: OpenGame, earned: int) -> str:
    """Say what the next star needs, or return "" if there is no further star."""
    rule = star_rule_of(current)
    goal = rule.next_goal(earned)
    if goal is None:
        return ""
    if rule.needs_clear and not earned:
        return _("Clear the board to earn a star.")
    if rule.measure == "swaps":
        return ngettext(
            "Clear it in {count} swap for another star.", "Clear it in {count} swaps for another star.", goal
        )
    return _("The next star is at {score}.", score=goal)


def _par_text(current: OpenGame, par: Par | None) -> str:
    """Compare the score with par. Levels and games without moves get no such text."""
    game = current.game
    if level_of(game.puzzle) or not game.moves:
        return ""
    if par is None:
        return _("Working out par…")
    if game.score < par.score or current.attempt["owner"] != "player":
        return _("Par is {par}.", par=par.score)
    if game.score > par.score:
        return _("You beat par ({par}) by {gap}!", par=par.score, gap=game.score - par.score)
    return _("Perfect! No game can score more.") if par.proved else _("You matched par.")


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


def _daily_line(current: OpenGame, context: ResultContext) -> Block | None:
    """Return the line with the streak, the time until the next daily and the rank among friends, if any."""
    ranking, is_daily = friends.rank_button(current.puzzle), "day" in current.puzzle
    if not is_result(current.attempt) or not (ranking or is_daily):
        return None
    hours, minutes = divmod(context.minutes_left, 60)
    if hours:
        wait = ngettext(
            "Tomorrow's in {count} hour.", "Tomorrow's in {count} hours.", hours + (minutes >= 30)
        )
    else:
        wait = ngettext("Tomorrow's in {count} minute.", "Tomorrow's in {count} minutes.", minutes)
    streak = None
    if context.streak:
        streak = streak_line(context.streak, context.today, current.game.puzzle)
    elif is_daily and not streaks.counts_for_streak(current.puzzle):
        streak = text(_("Outside your streak."))
    is_todays = current.game.puzzle.daily == context.today
    return box("daily-line", streak, text(wait) if is_todays else None, ranking)
