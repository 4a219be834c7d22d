"""The cards before and after a run of Rush, and the sheet that shares a run."""

from contextlib import suppress
from datetime import date

from pygrid.errors import StorageError
from pygrid.formats.run_link import BANK_GAMES, RunAttempt, RunRecord, write_run
from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.page import blocks, boast, names
from pygrid.page.blocks import Block, Button, Sheet, Tab, box, card, icon, link, pill, rush_step, show, text
from pygrid.page.dailies import streak_text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.page.sheets.share import name_for_links, name_form
from pygrid.page.thumbnails import thumbnail
from pygrid.session.rush import runs, steps
from pygrid.session.rush.steps import Challenge, OpenRun
from pygrid.stats import streaks
from pygrid.stats.streaks import Streak
from pygrid.words import _, date_text, join_with_commas, sentences

_MARKS_IN_A_ROW = 10  # in the text that shares a run


def subtitle(record: RunRecord) -> str:
    """Return a run's game, and its date if it is a day's Rush."""
    game, day = names.game_title(record.game), runs.day_of(record.seed)
    return join_with_commas(game, date_text(day, "day")) if day else game


async def start_card(challenge: Challenge | None, chosen_game: str, today: date) -> Sheet:
    """Return the card that explains Rush. It offers either a friend's challenge or a choice of games."""
    rules = box(
        "rules",
        text(_("Solve as many puzzles as you can in three minutes.")) | {"art": icon("clock")},
        text(_("You have three lives, and lose one if a move makes the board impossible to clear."))
        | {"art": icon("heart")},
        text(_("Five puzzles in a row earn ten more seconds.")) | {"art": icon("flame")},
    )
    if challenge:
        record = challenge.record
        name = names.friend_name(record.attempt.name)
        heading = _("{name} solved {score}. Can you beat that?", name=name, score=challenge.solved)
        start = _start_blocks(record.game, _("You get the same puzzles."), challenge.link)
        return blocks.sheet(_("Rush"), "start", text(heading, "title"), rules, *start)
    tabs = [
        Tab(label=names.game_title(game), blocks=_start_blocks(game, await _next_run_text(game, today), game))
        for game in BANK_GAMES
    ]
    chosen = BANK_GAMES.index(chosen_game) if chosen_game in BANK_GAMES else 0
    last = await runs.latest()
    return blocks.sheet(
        _("Rush"),
        "start",
        text(_("Beat the clock"), "title"),
        rules,
        blocks.tabs(_("Game"), tabs, chosen),
        box("links", link(_("Your last run"), rush_step("open", last["key"]))) if last else None,
    )


def _start_blocks(game: str, remark: str, detail: str) -> list[Block]:
    start = pill(_("Start"), rush_step("start", detail), "primary")
    return [text(help_for(GAMES[game]).puzzle_task()), box("row", start), text(remark, "note")]


async def _next_run_text(game: str, today: date) -> str:
    """Say whether the next run is today's Rush, and what the player's best is."""
    [best] = await runs.best_runs([game], 1)
    is_daily = not await runs.on_seed(game, str(today))
    return sentences(
        _("This is today's Rush. It is the same for everyone, and counts for your streak.")
        if is_daily
        else "",
        _("Your best is {score}.", score=best[0]["solved"]) if best else "",
    )


async def result_card(current: OpenRun, today: date) -> Sheet:
    """Return the card that shows how a run ended, with the puzzles that it missed."""
    run, record = current.run, current.record
    standing, is_new_best, streak = "", False, None
    with suppress(StorageError):
        standing, is_new_best = await _standing_text(current)
        streak = streak_text(await _streak_with(current, today))
    headline = names.solved_count(run.solved)
    if current.rival and record.rival:
        headline = names.versus(record.rival.name, run.solved, current.rival.solved)
    again, send = (
        pill(_("Play again"), rush_step("start", record.game)),
        pill(_("Send result"), _share(current)),
    )
    first, second = (send, again) if current.rival else (again, send)
    missed = box("cards missed", *(_missed_card(current, place) for place in run.missed))
    return blocks.sheet(
        _("Result"),
        "celebrated" if is_new_best else "",
        text(headline, "title"),
        blocks.dots(run.results) if run.results else None,
        text(sentences(_ending_text(current), standing)),
        streak,
        box("row", first | {"style": "pill primary"}, second),
        blocks.section(_("Try the ones you missed"), missed) if run.missed else None,
        box("links", link(_("Change game"), rush_step("choose", record.game))),
    )


def _share(current: OpenRun) -> blocks.Show:
    return show("shareRun", current.saved["key"])


def _ending_text(current: OpenRun) -> str:
    if not current.run.lives:
        return _("You ran out of lives.")
    if current.run.is_over:
        return _("You reached the last puzzle!")
    return _("Time's up.") if current.saved["time"] >= current.run.time_allowed else _("You ended the run.")


async def _standing_text(current: OpenRun) -> tuple[str, bool]:
    """Return a text that compares a run with the player's best, and whether the run has set a new best."""
    [best] = await runs.best_runs([current.record.game], 2)
    solved = current.run.solved
    others = [run["solved"] for run in best if run["key"] != current.saved["key"]]
    if others and solved > others[0]:
        return _("New best! Your old best was {score}.", score=others[0]), True
    if not best:
        return "", False
    if not others:
        return _("This score is your best so far. Can you beat it?") if solved else "", False
    return sentences(_("Your best is {score}.", score=best[0]["solved"]), _("Can you beat that?")), False


async def _streak_with(current: OpenRun, today: date) -> Streak:
    """Return the streak if the run is today's Rush and counts, or else an empty streak."""
    counts = current.record.seed == str(today) and current.saved["isTried"]
    return await streaks.streak_on(today) if counts else Streak(0, 0, needs_yesterday=False)


def _missed_card(current: OpenRun, place: int) -> Button:
    button = card(_("Puzzle {number}", number=place + 1), "", rush_step("retry", place))
    return button | {"art": thumbnail(current.run.games[place].puzzle)}


@register_sheet("shareRun")
async def share_sheet(context: SheetContext) -> Sheet:
    """Return the sheet that sends a finished run as a challenge. The context's detail is the run's key."""
    if not (saved := await runs.with_key(context.detail)):
        return blocks.sheet(_("Share"), "", text(_("This game has been deleted already.")))
    current = await steps.replay(saved)
    run, record = current.run, current.record
    marks = "".join("🟩" if is_solved else "🟥" for is_solved in run.results)
    rows = (marks[start : start + _MARKS_IN_A_ROW] for start in range(0, len(marks), _MARKS_IN_A_ROW))
    lines = [names.facts("pygrid", _("Rush"), subtitle(record)), names.solved_count(run.solved), *rows]
    streak = await _streak_with(current, context.today)
    words = boast.boast(lines, streak.current, _("Can you beat that?"))
    sent = RunRecord(record.game, record.seed, RunAttempt(run.moves, name_for_links(context)))
    message = f"{words}\n{context.site}{write_run(sent)}"
    return blocks.sheet(
        _("Share"),
        "",
        *name_form(context, _share(current)),
        text(_("Your friends get the same puzzles, and try to beat your score."), "note"),
        blocks.sender(message, _("Result"), _("Copy result"), message),
    )
