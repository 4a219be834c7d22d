"""Rated puzzles: the player's rating, and the choice of the next puzzle.

The first attempt at a puzzle from the bank changes the rating. That change is saved with the puzzle, so the
current rating is the one that the latest rated puzzle left.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pygrid.errors import StorageError
from pygrid.modes import Mode
from pygrid.rating import CANDIDATES, FIRST_RATING, place_for, rating_after
from pygrid.rng import Stream
from pygrid.session import attempts, banks, index, lost_positions, store
from pygrid.session.attempts import OpenGame
from pygrid.session.index_rows import EndlessRow, RatedRow
from pygrid.session.messages import RequestContext, TabState
from pygrid.session.schema import RatingChange, key_of
from pygrid.session.transaction import Transaction
from pygrid.words import _

RETURNS_AFTER = 5  # A missed puzzle is offered once more, after this many rated ones.
# After this many rated puzzles, the next may come from one of the player's lost games.
OWN_POSITION_EVERY = 4

_RECENT = 30
# Earlier releases had endless Block Party. Each of its grades is roughly this difficult.
_GRADE_DIFFICULTIES = {1: 1100, 2: 1450, 3: 2150, 4: 2400, 5: 2400}


class Standing(NamedTuple):
    """The player's rating in one game."""

    rating: int = FIRST_RATING
    recent: Sequence[RatedRow] = ()  # the latest rated puzzles, newest first

    @property
    def played(self) -> int:
        """How many puzzles have led to this rating. An import may have added others."""
        return self.recent[0]["number"] if self.recent else 0


async def standing_in(game: str) -> Standing:
    """Return the player's standing in a game. Raise StorageError if it can't be read."""
    rated, endless = await index.look_up(
        store.key_range(f"rated/{game}/", _RECENT), store.key_range(f"endless/{game}/", _RECENT)
    )
    recent: list[RatedRow] = index.values(rated)
    return Standing(recent[0]["rating"] if recent else _first_rating(index.values(endless)), recent)


def _first_rating(endless: Sequence[EndlessRow]) -> int:
    """Return the rating that the latest endless puzzles would have led to. They come newest first."""
    rating = FIRST_RATING
    for earlier, row in enumerate(reversed(endless)):
        difficulty = _GRADE_DIFFICULTIES.get(row["grade"], FIRST_RATING)
        rating = rating_after(rating, difficulty, is_solved=row["solved"], earlier_puzzles=earlier)
    return rating


def is_at_stake(current: OpenGame) -> bool:
    """Return whether the open game has yet to change the rating."""
    return "difficulty" in current.puzzle and "rating" not in current.puzzle and current.is_own


async def judge(current: OpenGame) -> None:
    """Change the rating if the open puzzle has just been solved or missed. A hint counts as a miss."""
    if not is_at_stake(current):
        return
    from pygrid.analysis.exact import can_clear  # Imported late, to keep start-up fast.

    game, puzzle = current.game, current.puzzle
    is_missed = puzzle["hinted"] or not can_clear(game)
    if is_missed or game.is_cleared():
        with suppress(StorageError):  # A change from an unknown rating would be false.
            standing = await standing_in(game.rules.name)
            before, played = standing.rating, standing.played
            after = rating_after(
                before, puzzle["difficulty"], is_solved=not is_missed, earlier_puzzles=played
            )
            puzzle["rating"] = RatingChange(
                number=played + 1, before=before, after=after, attempt=current.attempt["id"]
            )


async def next_game(
    transaction: Transaction, mode: Mode, tab: TabState | None, context: RequestContext
) -> tuple[OpenGame, str]:
    """Start the next puzzle, and return it with what to tell the player about it.

    A missed puzzle whose turn has come goes first, then a position from a lost game, and then a new puzzle.
    """
    standing = Standing()
    with suppress(StorageError):
        standing = await standing_in(mode.game)
    for row in reversed(standing.recent[RETURNS_AFTER:]):
        is_due = not (row["solved"] or row["returned"] or (tab and tab["puzzle"] == row["puzzle"]))
        if is_due and (missed := await transaction.puzzle(row["puzzle"])):
            return attempts.start(missed, context["id"]), _("You missed this one earlier. Have another go.")
    follows_rated = tab and standing.recent and tab["puzzle"] == standing.recent[0]["puzzle"]
    is_own_turn = follows_rated and standing.played % OWN_POSITION_EVERY == 0
    if is_own_turn and (position := await lost_positions.next_unplayed(mode.game)):
        news = _("This is from a game that you lost. It could still be cleared here.")
        return attempts.start(await transaction.add(position, mode), context["id"]), news
    return await _new_game(transaction, mode, standing.rating, context), ""


async def _new_game(transaction: Transaction, mode: Mode, rating: int, context: RequestContext) -> OpenGame:
    """Start a puzzle that suits the rating. The choice widens until it finds an unseen puzzle."""
    bank, stream = await banks.load(mode.game), Stream("rated", context["seed"])
    candidates = CANDIDATES
    while True:
        entry = bank[place_for(bank, rating, stream, candidates)]
        # A player who has seen nearly the whole bank gets a puzzle again, as practice.
        if candidates > 2 * len(bank) or not await transaction.puzzle(key_of(entry.puzzle)):
            break
        candidates += candidates // 4
    puzzle = await transaction.add(entry.puzzle, mode)
    if not puzzle["attempts"]:
        puzzle["difficulty"] = entry.difficulty
    return attempts.start(puzzle, context["id"])
