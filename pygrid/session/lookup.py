"""Finding the game to open: a tab's own, the default game, or a mode's game in progress."""

from contextlib import suppress
from copy import deepcopy

from pygrid.deal import Deal
from pygrid.deal.levels import level_count
from pygrid.errors import NewerVersionError, PygridError, StorageError
from pygrid.formats.dates import read_date
from pygrid.formats.link import read_link, write_link
from pygrid.games import GAMES
from pygrid.games.record import Attempt, Record
from pygrid.modes import Daily, DealRequest, Levels, Mode, all_modes, mode_named
from pygrid.session import attempts, dealer, index, store
from pygrid.session.attempts import OpenGame
from pygrid.session.index_rows import LevelRow, day_prefix
from pygrid.session.messages import RequestContext, TabState, game_in
from pygrid.session.replays import restore
from pygrid.session.schema import SavedGame, SavedPuzzle, is_at_its_end, is_result, latest, rank, results_of
from pygrid.session.store import CACHE, DEFAULT_GAME, Range
from pygrid.session.transaction import Transaction


class DamagedPuzzleError(PygridError):
    """A saved attempt doesn't replay. `actions.act` sets its puzzle aside and takes the action again."""

    def __init__(self, key: str, cause: PygridError) -> None:
        super().__init__(str(cause))
        self.key = key


async def open_saved(saved: SavedGame) -> OpenGame:
    """Replay a saved game. Raise DamagedPuzzleError if its moves don't replay."""
    try:
        return OpenGame(*saved, await restore(saved.attempt["link"], saved.attempt["played"]))
    except NewerVersionError:
        raise
    except PygridError as error:
        raise DamagedPuzzleError(saved.puzzle["key"], error) from None


async def open_by_id(transaction: Transaction, game_id: object) -> OpenGame | None:
    """Replay the saved game with this id, or return None if there is none."""
    saved = await transaction.game(game_id)
    return await open_saved(saved) if saved else None


async def stored_game(transaction: Transaction, tab: TabState) -> OpenGame:
    """Return the tab's game as it is stored now. If another tab has deleted it, it is put back."""
    if found := await open_by_id(transaction, game_in(tab)):
        return found
    current = await shown_game(transaction, tab)
    current.puzzle["attempts"].append(current.attempt)
    return current


async def shown_game(transaction: Transaction, tab: TabState) -> OpenGame:
    """Return the tab's game at the position that the tab shows, even if another tab has played on."""
    saved = await transaction.game(game_in(tab))
    if saved and attempts.is_same_position(saved.attempt, tab["attempt"]):
        return await open_saved(saved)
    attempt = deepcopy(tab["attempt"])
    if saved and "goals" in saved.attempt:
        attempt["goals"] = saved.attempt["goals"]
    puzzle = await transaction.add(read_link(attempt["link"]).puzzle, mode_named(tab["mode"]))
    return OpenGame(puzzle, attempt, await restore(attempt["link"], attempt["played"]))


async def game_on_screen(tab: TabState) -> OpenGame:
    """As `shown_game`, for a caller that changes nothing."""
    return await shown_game(Transaction(tab, allow_without_database=True), tab)


async def index_values(*ranges: Range) -> list[list[object]]:
    """Return the values in ranges of the index. Play must go on, so they are empty if it can't be read."""
    try:
        return [index.values(rows) for rows in await index.look_up(*ranges)]
    except StorageError:
        return [[] for _ in ranges]


async def default_game(transaction: Transaction) -> OpenGame | None:
    """Return the game that an address without a link opens.

    If that game is gone, return the latest unfinished game, or else the latest finished game.
    """
    with suppress(StorageError):
        if found := await open_by_id(transaction, (await store.values_under(DEFAULT_GAME)).get(DEFAULT_GAME)):
            return found
    unfinished, finished = await index_values(store.key_range("unfinished/"), store.key_range("finished/"))
    others = await transaction.games([*unfinished, *finished])
    return await open_saved(others[0]) if others else None


async def next_daily(today: str) -> DealRequest | None:
    """Return the first of today's dailies that isn't finished, for a player who has ever finished a daily."""
    modes = all_modes(Daily)
    try:
        todays, *results = await index.look_up(
            store.key_range(day_prefix(read_date(today)), len(modes)),
            *(store.key_range(f"result/{mode.key}/") for mode in modes),
        )
    except StorageError:
        return None
    finished = {day["game"] for day in index.values(todays) if day["score"] is not None}
    waiting = (DealRequest(mode=mode.key, day=today) for mode in modes if mode.game not in finished)
    return next(waiting, None) if any(results) else None


async def lesson_before(game: str) -> DealRequest | None:
    """Return the level that a newcomer should play before a daily of this game, or None.

    Swapping needs a lesson, until the player has finished a game with shapes, or won a level of one.
    If storage can't be read, nobody is taken for a newcomer.
    """
    if not GAMES[game].moves_are_swaps:
        return None
    teacher = next(mode for mode in all_modes(Levels) if GAMES[mode.game].moves_are_swaps)
    others = [mode for mode in all_modes() if mode.usual_rules.shapes_matter and mode != teacher]
    try:
        rows, *results = await index.look_up(
            store.key_range(f"level/{teacher.key}/", level_count(teacher.game)),
            *(store.key_range(f"result/{mode.key}/") for mode in others),
        )
    except StorageError:
        return None
    levels: list[LevelRow] = index.values(rows)
    is_newcomer = not any(results) and not any(level["stars"] for level in levels)
    return DealRequest(mode=teacher.key, level=1) if is_newcomer else None


async def game_in_mode(transaction: Transaction, request: DealRequest, context: RequestContext) -> OpenGame:
    """Return the game that the mode resumes, or else a new one."""
    mode = mode_named(request["mode"])
    if not mode.has_fixed_boards and (waiting := await waiting_in(transaction, mode)):
        return waiting
    deal, mode = await dealer.deal(
        DealRequest(mode=mode.key, day=context["today"], upright=context["portrait"]) | request,
        context["seed"],
    )
    puzzle = await transaction.add(deal.puzzle, mode)
    puzzle.pop("pack", None)  # It is opened as the mode's own, even if a pack has it too.
    own = await own_game_on(puzzle)
    if own and mode.resumes(is_finished=own.attempt["outcome"]["finished"]):
        return own
    return await start_dealt(transaction, deal, mode, context["id"])


async def waiting_in(transaction: Transaction, mode: Mode) -> OpenGame | None:
    """Return a mode's latest game, if the mode resumes it."""
    [game_ids] = await index_values(store.key_range(f"mode/{mode.key}/"))
    for saved in await transaction.games(game_ids):
        if mode.resumes(is_finished=saved.attempt["outcome"]["finished"]):
            return await open_saved(saved)
    return None


async def own_game_on(puzzle: SavedPuzzle) -> OpenGame | None:
    """Return the player's latest attempt at a puzzle or, if that has ended, their best result.

    The best result is the one that Home, the statistics and the table of friends show.
    """
    attempt = latest(attempt for attempt in puzzle["attempts"] if attempt["owner"] == "player")
    if attempt and is_result(attempt) and is_at_its_end(attempt):
        attempt = max([attempt, *results_of(puzzle)], key=rank)
    return await open_saved(SavedGame(puzzle, attempt)) if attempt else None


async def start_dealt(transaction: Transaction, deal: Deal, mode: Mode, attempt_id: str) -> OpenGame:
    """Start an attempt at a newly dealt puzzle, and cache the dealer's solution for the coach."""
    puzzle = await transaction.add(deal.puzzle, mode)
    if deal.solution:
        solution = write_link(Record(deal.puzzle, Attempt(deal.solution)))
        transaction.put(f"{CACHE}{puzzle['key']}/solution", solution)
    return attempts.start(puzzle, attempt_id)
