"""The Statistics sheet: totals, each mode's best games, and the backup controls."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from pygrid.formats.backup import MAX_BACKUP
from pygrid.formats.run_link import BANK_GAMES
from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Button, Sheet, Text, box, card, show, text
from pygrid.page.sheets import SheetContext, register_sheet
from pygrid.session import index, rated
from pygrid.session.index_rows import DayRow
from pygrid.session.rated import Standing
from pygrid.session.rush import runs
from pygrid.session.rush.runs import RunSummary
from pygrid.session.schema import SavedGame
from pygrid.stats import maps, streaks, tallies
from pygrid.stats.tallies import Tally
from pygrid.words import _, date_text, ngettext, number_text, sentences, several, with_stop


@register_sheet("statistics")
async def statistics_sheet(context: SheetContext) -> Sheet:
    mode_tallies = [
        tally for tally in await tallies.tallies() if not (tally.mode.is_guided or tally.mode.is_rated)
    ]
    played = await streaks.days_played()
    level_maps = {level_map.key: level_map for level_map in await maps.level_maps()}
    best_runs = await runs.best_runs(BANK_GAMES)
    rated_counts = await index.count(*(f"rated/{game}/" for game in BANK_GAMES))
    games = sum(tally.games for tally in mode_tallies) + sum(map(len, best_runs)) + sum(rated_counts)
    earned = sum(level_map.earned for level_map in level_maps.values())
    streak = streaks.streak(played, context.today).current
    totals = box(
        "totals",
        _figure(games, ngettext("game", "games", games)),
        _figure(streak, several("day streak", streak)) | {"art": blocks.icon("flame")},
        _figure(earned, ngettext("level star", "level stars", earned)) | {"art": blocks.icon("star")},
    )
    rows = defaultdict[str, list[Block]](list, {names.game_title(game): [] for game in GAMES})
    for tally in mode_tallies:
        rows[help_for(tally.mode.usual_rules).title()].append(
            _mode_row(tally, _mode_remark(tally, played, level_maps, context.today))
        )
    for game, best, count in zip(BANK_GAMES, best_runs, rated_counts, strict=True):
        rows[names.game_title(game)] += filter(
            None, (_rush_row(best), _rating_row(await rated.standing_in(game), count))
        )
    sections = [blocks.section(title, *modes) for title, modes in rows.items() if modes]
    empty = None if games else text(_("Play a game to its end, and it will appear here."), "note")
    history = card(_("Finished games"), _("Look at a game again, or delete it"), show("finished"))
    backup = blocks.section(
        _("Backup"),
        text(
            _(
                "Your games are only in this browser."
                " Export them to keep a copy, or to move them to another device."
            ),
            "note",
        ),
        {"kind": "backup", "limit": MAX_BACKUP},
    )
    return blocks.sheet(
        _("Statistics"),
        "statistics",
        box("tallies", totals, *sections, empty, box("cards stacked", history)),
        backup,
    )


def _figure(number: int, label: str) -> Text:
    """Return a number with a label."""
    return text(number_text(number)) | {"detail": label}


def _mode_row(tally: Tally, remark: str) -> Block:
    """Return a mode's row of totals, which expands to show the remark and the mode's best games."""
    games, percent = tally.games, 100 * tally.cleared // tally.games
    played = ngettext("{count} game", "{count} games", games)
    if tally.mode.usual_rules.goal == "clear":
        played = _("{games}, {percent}% cleared", games=played, percent=percent)
    best = _figure(tally.best[0].attempt["outcome"]["score"], _("best"))
    remarks = [text(remark, "note")] if remark else []
    return _row(_(tally.mode.name), played, best, *remarks, *map(_best_row, tally.best))


def _row(name: str, detail: str, figure: Text, *contents: Block) -> Block:
    """Return a row with a name and a figure, which expands to show its contents."""
    return {
        "kind": "fold",
        "style": "tally",
        "summary": [text(name) | {"detail": detail}, figure],
        "blocks": [*contents],
    }


def _rush_row(best: Sequence[RunSummary]) -> Block | None:
    """Return a game's row for Rush, which expands to show the best runs. `best` has every finished run."""
    if not best:
        return None
    buttons = (
        card(
            number_text(run["solved"]),
            date_text(date.fromisoformat(run["begun"]), "date"),
            {"do": "rush", "detail": run["key"]},
            "best",
        )
        | {"art": blocks.icon("forward")}
        for run in best[: tallies.BEST_GAMES_SHOWN]
    )
    played = ngettext("{count} run", "{count} runs", len(best))
    return _row(_("Rush"), played, _figure(best[0]["solved"], _("best")), *buttons)


def _rating_row(standing: Standing, count: int) -> Block | None:
    """Return a game's row for rated puzzles."""
    if not count:
        return None
    solved = sum(row["solved"] for row in standing.recent)
    remark = _("You solved {solved} of the last {played}.", solved=solved, played=len(standing.recent))
    played = ngettext("{count} puzzle", "{count} puzzles", count)
    return _row(_("Puzzles"), played, _figure(standing.rating, _("rating")), text(remark, "note"))


def _mode_remark(
    tally: Tally, played: Sequence[DayRow], level_maps: Mapping[str, maps.LevelMap], today: date
) -> str:
    """Describe a mode's clears, its streak if it is a daily, and its stars if it has levels."""
    game, parts = tally.mode.game, []
    if tally.mode.usual_rules.goal == "clear":
        parts.append(
            _("{all} cleared, {first} on the first try.", all=tally.cleared, first=tally.first_tries)
        )
    if tally.mode.has_streak:
        current, longest, _needs_yesterday = streaks.streak(
            (day for day in played if day["game"] == game), today
        )
        parts.append(
            ngettext(
                "Your streak is {count} day, and your longest is {longest}.",
                "Your streak is {count} days, and your longest is {longest}.",
                current,
                longest=longest,
            )
        )
    if level_map := level_maps.get(tally.mode.key):
        parts.append(with_stop(names.stars_of(level_map.earned, level_map.max_stars)))
    return sentences(*parts)


def _best_row(game: SavedGame) -> Button:
    """Return the button that opens one of the best games. A daily is labelled with its puzzle's date."""
    outcome, day = game.attempt["outcome"], game.puzzle.get("day") or game.attempt.get("begun")
    when = date_text(date.fromisoformat(day), "date") if day else ""
    if "level" in game.puzzle:
        when = _("Level {number}", number=game.puzzle["level"])
    detail = names.facts(when, names.mark_of(game), names.time_of(game))
    button = blocks.card(number_text(outcome["score"]), detail, {"do": "resume", "game": game.id}, "best")
    return button | {"art": blocks.icon("forward")}
