"""What each step on the Rush screen does. `take` is the way in, and a step is saved before it is shown."""

from contextlib import suppress
from typing import NamedTuple, TypedDict

from pygrid.analysis.exact import can_clear
from pygrid.errors import IllegalMoveError, StorageError
from pygrid.formats.run_link import BANK_GAMES, RunAttempt, RunRecord, read_run, write_run
from pygrid.play import Game
from pygrid.rush import Run
from pygrid.session import banks
from pygrid.session.messages import RequestContext, RushStep
from pygrid.session.rush import runs
from pygrid.session.rush.runs import SavedRun
from pygrid.session.transaction import Transaction
from pygrid.words import _


class RetryState(TypedDict):
    place: int  # of the missed puzzle, in the run's games
    moves: list[object]


class RushState(TypedDict):
    """What the page holds between two steps, and sends back."""

    run: SavedRun | None
    retry: RetryState | None


class OpenRun(NamedTuple):
    """A saved run together with its replay."""

    saved: SavedRun
    record: RunRecord
    run: Run
    rival: Run | None
    last_moved: Game | None = None  # the game in which this step made a move


class Retry(NamedTuple):
    """Another try at a puzzle that a finished run missed. It isn't saved."""

    place: int  # in the run's games
    game: Game
    shows_move: bool = False


class Challenge(NamedTuple):
    """A friend's run, on puzzles that the player hasn't played."""

    link: str
    record: RunRecord
    solved: int


class Outcome(NamedTuple):
    """What to show after a step. Without a run, that is the start card."""

    current: OpenRun | None = None
    retry: Retry | None = None
    last_try: Game | None = None  # a retry that this step has solved or spoiled
    challenge: Challenge | None = None


async def take(state: RushState, step: RushStep, context: RequestContext) -> Outcome:
    """Take a step, and return what to show.

    Step      Its detail              What it does
    open      a link, a key or ""     shows that challenge or run, or else resumes a run or offers one
    choose    a game                  shows the start card
    start     a game or a link        starts a run
    move                              plays a move, in the run or in a retry
    tick                              only reports the time
    askToEnd                          asks whether to end the run
    end                               ends the run
    retry     a missed puzzle's place starts a retry, once the run has ended
    reveal                            shows a winning move in the retry
    result                            leaves the retry
    """
    shown = state["run"]
    match step["step"]:
        case "open" if "#" in step["detail"]:
            return await _open_link(step["detail"], context["name"])
        case "open":
            return await _open_run(step["detail"])
        case "choose":
            return Outcome()
        case "start" if shown is None or shown["finished"]:  # A second press of Start starts nothing.
            return Outcome(await _start(step["detail"], context))
    if shown is None:
        raise IllegalMoveError(_("no game is open"))
    if shown["finished"]:
        return _look_back(await replay(shown), state["retry"], step)
    return Outcome(await _play(shown, step, context["elapsed"]))


async def replay(saved: SavedRun) -> OpenRun:
    """Replay a run and its rival. The run that is returned has the score that its moves give."""
    record = read_run(saved["link"])
    bank = await banks.load(record.game)
    run = Run(bank, record.seed, record.attempt.moves)
    rival = record.rival and Run(bank, record.seed, record.rival.moves)
    counted = saved | {
        "solved": run.solved,
        "isTried": any(run.moves),
        "finished": saved["finished"] or run.is_over,
    }
    return OpenRun(counted, record, run, rival)


async def _save(run: SavedRun) -> OpenRun:
    """Replay a run and save it. If the database refuses it, it waits in the tab's memory."""
    current, transaction = await replay(run), Transaction()
    runs.put(transaction, current.saved)
    await transaction.commit()
    return current


async def _open_run(key: str) -> Outcome:
    """Open the run with this key. Without a key, resume the latest run if it is unfinished."""
    if not key and (latest := await runs.latest()) and not latest["finished"]:
        key = latest["key"]
    saved = await runs.with_key(key) if key else None
    return Outcome(saved and await replay(saved))


async def _open_link(link: str, player_name: str) -> Outcome:
    """Offer a friend's challenge. If the player has had these puzzles, make the friend that run's rival."""
    sent = read_run(link)
    solved = Run(await banks.load(sent.game), sent.seed, sent.attempt.moves).solved
    own = await runs.on_seed(sent.game, sent.seed)
    if own is None:
        return Outcome(challenge=Challenge(link, sent, solved))
    record = read_run(own["link"])
    if record.attempt.moves == sent.attempt.moves and sent.attempt.name in ("", player_name):
        return Outcome(await replay(own))  # It is the player's own link.
    return Outcome(await _save(own | {"link": write_run(record._replace(rival=sent.attempt))}))


async def _start(detail: str, context: RequestContext) -> OpenRun:
    """Start a run of a game, or on the puzzles in a friend's link. A day's first run is that day's Rush."""
    if detail in BANK_GAMES:
        todays = await runs.on_seed(detail, context["today"])
        if todays and not todays["finished"]:
            return await replay(todays)
        record = RunRecord(detail, context["id"] if todays else context["today"])
    elif started := (await _open_link(detail, context["name"])).current:
        return started  # Another tab has taken up the challenge meanwhile.
    else:
        sent = read_run(detail)
        record = RunRecord(sent.game, sent.seed, rival=sent.attempt)
    return await _save(runs.new_run(record, context["id"], context["today"], context["now"]))


async def _play(shown: SavedRun, step: RushStep, elapsed: int) -> OpenRun:
    """Bring a run's clock up to date, and then make the move or end the run, if there is still time."""
    with suppress(StorageError):  # The run goes on from what the tab holds.
        stored = await runs.with_key(shown["key"])
        if stored and stored != shown and runs.progress(stored) >= runs.progress(shown):
            return await replay(stored)  # Another tab has played on.
    current = await replay(shown)
    saved, run = current.saved, current.run
    saved["time"] = min(max(saved["time"], elapsed), run.time_allowed)
    saved["finished"] = saved["time"] == run.time_allowed or step["step"] == "end"
    if saved["finished"] or "move" not in step:
        return await _save(saved)
    moved = run.after(step["move"])
    saved["link"] = write_run(current.record._replace(attempt=RunAttempt(moved.moves)))
    return (await _save(saved))._replace(last_moved=moved.games[len(run.games) - 1])


def retried_game(run: Run, retry: RetryState | None) -> Game | None:
    """Return the game of a retry, or None if there is no retry of a puzzle that the run missed."""
    return (
        Game(run.games[retry["place"]].puzzle, retry["moves"])
        if retry and retry["place"] in run.missed
        else None
    )


def _look_back(current: OpenRun, retry: RetryState | None, step: RushStep) -> Outcome:
    """Take a step in a finished run: start or play a retry of a missed puzzle, or return to the result."""
    if step["step"] == "retry":
        places = {str(place): place for place in current.run.missed}
        retry = RetryState(place=places[step["detail"]], moves=[]) if step["detail"] in places else None
    game = retried_game(current.run, retry)
    if not (retry and game) or step["step"] == "result":
        return Outcome(current)
    place = retry["place"]
    if "move" not in step:
        return Outcome(current, Retry(place, game, shows_move=step["step"] == "reveal"))
    game.play(step["move"])
    if game.is_cleared():
        return Outcome(current, last_try=game)
    if can_clear(game):
        return Outcome(current._replace(last_moved=game), Retry(place, game))
    return Outcome(current, Retry(place, Game(game.puzzle)), last_try=game)
