"""Home: today's puzzles, the streak, a game in progress, Rush and Puzzles, the next levels, and free play."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypedDict

from pygrid.deal.levels import level
from pygrid.errors import StorageError
from pygrid.formats.dates import read_date
from pygrid.games import GAMES
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.modes import Daily, Endless, Levels, Mode, Rated, Spinoff, all_modes, mode_named, usual_modes
from pygrid.page import blocks, names
from pygrid.page.blocks import Block, Box, Button, Command, box, card, link, show, start_game, text
from pygrid.page.dailies import daily_card, row_of, streak_text, yesterday_button
from pygrid.page.operations import operation
from pygrid.page.sheets.game_lists import game_card
from pygrid.page.thumbnails import thumbnail
from pygrid.session import daily_boards, index, packs, rated, store
from pygrid.session.index_rows import DayRow
from pygrid.session.jobs import Report
from pygrid.session.rush import runs
from pygrid.session.schema import SavedGame, results_of
from pygrid.session.store import Row
from pygrid.session.transaction import Transaction
from pygrid.stats import maps, streaks
from pygrid.stats.maps import LevelMap
from pygrid.words import _, as_sentence, date_text, join_with_commas, ngettext, number_text


class Home(TypedDict):
    """The blocks of Home. The page caches them, to show Home before Python has started next time."""

    day: str
    blocks: list[Block]
    laterBlocks: list[Block]  # what to show from the cache on any other day


class _Progress(NamedTuple):
    """What Home shows from storage."""

    days: Sequence[DayRow] = ()
    level_maps: Sequence[LevelMap] = ()
    unfinished: Sequence[Button] = ()  # the cards of the two latest games that are worth continuing
    has_open_run: bool = False
    rated_mode: Mode | None = None  # the mode of the latest rated puzzle
    rating: int | None = None  # in that mode
    problem: str = ""  # why storage couldn't be read


@operation("home.show")
async def show_home(today: str, report: Report[Home]) -> Home:
    """Return Home. If today's boards have to be dealt, report it before each of them is ready."""
    day = read_date(today)
    try:
        progress = await _load_progress(day)
    except StorageError as error:  # Games can still be started, except Rush, which must know today's run.
        progress = _Progress(problem=as_sentence(str(error)))
    boards = await daily_boards.cached(day)
    while len(boards) < len(all_modes(Daily)):
        await report(_home(day, progress, boards))
        boards = await daily_boards.deal_missing(day, boards)
    return _home(day, progress, boards)


def blank_home() -> list[Block]:
    """Return Home without any progress or date, for a browser that has never shown it."""
    return _blocks(None, _Progress(), {})


async def _load_progress(today: date) -> _Progress:
    rated_modes = [*all_modes(Rated), *all_modes(Endless)]
    rows, *latest_rated = await index.look_up(
        store.key_range("unfinished/", 2 + len(all_modes(Daily))),
        *(store.key_range(f"mode/{mode.key}/") for mode in rated_modes),
    )
    rated_mode = _latest_mode(dict(zip(rated_modes, latest_rated, strict=True)))
    games = await Transaction().games(index.values(rows))
    others = [game for game in games if _is_worth_continuing(game, today)]
    pack_maps = [await maps.pack_map(pack) for pack in await packs.all_packs()]
    last_run = await runs.latest()
    return _Progress(
        days=await streaks.days_played(today, today),
        level_maps=[*await maps.level_maps(), *sorted(pack_maps, key=lambda pack: (pack.title, pack.length))],
        unfinished=[await game_card(game) for game in others[:2]],
        has_open_run=last_run is not None and not last_run["finished"],
        rated_mode=rated_mode,
        rating=(await rated.standing_in(rated_mode.game)).rating if rated_mode else None,
    )


def _latest_mode(latest_games: Mapping[Mode, Sequence[Row]]) -> Mode | None:
    """Return the rated mode that was played last, given each mode's first row in the index.

    Endless play stands for the mode that has replaced it.
    """
    ages = {mode: rows[0]["key"].partition(mode.key)[2] for mode, rows in latest_games.items() if rows}
    mode = min(ages, key=ages.__getitem__, default=None)
    return mode and mode_named(mode.followed_by or mode.key)


def _is_worth_continuing(game: SavedGame, today: date) -> bool:
    """Return False for today's dailies, which have their own cards, and for a puzzle finished since."""
    is_finished_since = any(result["opened"] > game.attempt["opened"] for result in results_of(game.puzzle))
    return game.puzzle.get("day") != str(today) and not is_finished_since


def _home(today: date, progress: _Progress, boards: Mapping[str, Puzzle]) -> Home:
    return Home(
        day=str(today), blocks=_blocks(today, progress, boards), laterBlocks=_blocks(None, progress, {})
    )


def _blocks(today: date | None, progress: _Progress, boards: Mapping[str, Puzzle]) -> list[Block]:
    """Return the blocks of Home. If `today` is None, they say nothing that depends on the date."""
    streak = streak_text(streaks.streak(progress.days, today)) if today else None
    menu = blocks.round_button(_("Menu"), "menu", show("homeMenu"))
    level_maps = progress.level_maps or [maps.level_map(mode, {}) for mode in all_modes(Levels)]
    pack_maps = [level_map for level_map in level_maps if level_map.is_pack]
    sections = (
        box("masthead", text("pygrid", "title"), streak, menu),
        text(progress.problem, "problem") if today and progress.problem else None,
        _today_section(today, progress, boards),
        _continue_section(progress.unfinished),
        _section(_("Levels"), None, *(_level_row(each) for each in level_maps if not each.is_pack)),
        _free_play_section(),
        _section(_("Packs"), None, *_pack_cards(pack_maps)) if pack_maps else None,
    )
    return [section for section in sections if section]


def _section(title: str, more: Button | None, *content: Block | None) -> Box:
    """Return a section whose heading may have a link beside it."""
    return box("section", box("heading", text(title, "heading"), more), *content)


def _today_section(today: date | None, progress: _Progress, boards: Mapping[str, Puzzle]) -> Box:
    days = progress.days
    rows = {mode: row_of(mode, today, days) if today else None for mode in all_modes(Daily)}
    cards = (
        daily_card(mode, row)
        | {"art": thumbnail(boards[mode.game]) if mode.game in boards else blocks.tiles("")}
        for mode, row in rows.items()
    )
    is_done = all(row and row["score"] is not None for row in rows.values())
    return _section(
        join_with_commas(_("Daily puzzles"), date_text(today, "day") if today else ""),
        link(_("Calendar"), show("calendar")),
        box("cards dailies", *cards),
        text(_("All three dailies done! New ones come tomorrow."), "good") if is_done else None,
        yesterday_button(streaks.streak(days, today), today) if today else None,
        box("cards quick", _rush_card(today, progress), _puzzles_card(progress)),
    )


def _rush_card(today: date | None, progress: _Progress) -> Button:
    detail = _("Play again") if today and runs.scores_on(today, progress.days) else _("Beat the clock")
    button = card(_("Rush"), _("Continue") if progress.has_open_run else detail, {"do": "rush", "detail": ""})
    return button | {"art": blocks.icon("clock")}


def _puzzles_card(progress: _Progress) -> Button:
    mode = progress.rated_mode or all_modes(Rated)[0]
    detail = _("Your rating: {rating}", rating=progress.rating) if progress.rating else _("Find your rating")
    return card(_("Puzzles"), detail, start_game({"mode": mode.key})) | {"art": blocks.icon("rising")}


def _continue_section(unfinished: Sequence[Button]) -> Box | None:
    more = link(_("All unfinished games"), show("unfinished")) if len(unfinished) > 1 else None
    return _section(_("Continue"), more, box("listed", unfinished[0])) if unfinished else None


def _level_row(level_map: LevelMap) -> Box:
    """Return a card that starts a game's next level, and a smaller card that opens its map."""
    game, number = level_map.game, level_map.next_number or level_map.length
    start = card(
        names.game_title(game),
        _("Level {number} of {length}", number=number, length=level_map.length),
        start_game({"mode": level_map.key, "level": number}),
    )
    whole_map = card(number_text(level_map.earned), _("All levels"), show("map", level_map.key), "aside")
    name = join_with_commas(names.map_title(level_map), names.stars_of(level_map.earned, level_map.max_stars))
    return box(
        "listed",
        start | {"art": thumbnail(level(game, number).puzzle)},
        whole_map | {"art": blocks.icon("star"), "name": name},
    )


def _pack_cards(pack_maps: Sequence[LevelMap]) -> Iterator[Box]:
    """Yield a card for each pack. Packs with the same title are numbered."""
    totals, seen = Counter(map(names.map_title, pack_maps)), Counter[str]()
    for pack in pack_maps:
        title = names.map_title(pack)
        seen[title] += 1
        label = f"{title} ({seen[title]})" if totals[title] > 1 else title
        size = ngettext("{count} puzzle", "{count} puzzles", pack.length)
        detail = join_with_commas(size, names.stars_of(pack.earned, pack.max_stars))
        yield box("listed", card(label, detail, show("map", pack.key)))


def _free_play_section() -> Box:
    def game_button(game: str, command: Command) -> Button:
        return card(names.game_title(game), help_for(GAMES[game]).tagline(), command)

    others = (game_button(mode.game, start_game({"mode": mode.key})) for mode in usual_modes())
    first = game_button(next(iter(GAMES)), {"do": "freePlay"})
    spinoffs = (
        card(_(mode.name), _(mode.description), start_game({"mode": mode.key})) for mode in all_modes(Spinoff)
    )
    rows = box("cards tight", first, *others), box("cards tight", *spinoffs)
    return _section(_("Free play"), link(_("More games"), show("free")), *rows)
