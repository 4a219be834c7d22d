"""Opening a link: which game it leads to, and which friends' games it brings.

The link holds                    It opens
a puzzle                          the player's attempt in progress, their best result, or a new attempt
a friend's challenge              the same, with the friend as the rival
moves that the player shared      the attempt that they came from
anyone else's moves               those moves, which counts as a hint
a pack                            its first puzzle without a star
"""

from pygrid.deal.verify import verify_claims
from pygrid.errors import MalformedError
from pygrid.formats.link import read_link
from pygrid.games.record import Pack, Puzzle, Record
from pygrid.modes import mode_of_link
from pygrid.play import Game
from pygrid.session import attempts, friends, lookup, own_links, packs
from pygrid.session.attempts import OpenGame
from pygrid.session.jobs import in_slices
from pygrid.session.messages import RequestContext
from pygrid.session.packs import SavedPack
from pygrid.session.replays import remember, replay
from pygrid.session.schema import (
    SavedAttempt,
    SavedGame,
    SavedPuzzle,
    decoded,
    fingerprint,
    key_of,
    latest,
    link_of,
    moves_of,
)
from pygrid.session.transaction import Transaction
from pygrid.words import _


async def open_record(transaction: Transaction, record: Record, context: RequestContext) -> OpenGame:
    """Save the games in a link, and return the one to show. The module's docstring says which that is."""
    puzzle = await _verified(transaction, record.puzzle)
    sent = await replay(record._replace(puzzle=puzzle))
    remember(link_of(sent), sent)
    saved = await transaction.add(puzzle, mode_of_link(puzzle))

    # A link has up to two games: the moves that it shows, and a rival whose moves are hidden.
    shown = sent if sent.moves else None
    own, friend = None, None
    for game in filter(None, (sent.rival, shown)):
        if own_links.is_own(saved, game.attempt, context["name"]):
            own = await _own_game(saved, game, context["id"])
        else:
            friend = game.copy()
            friend.name = decoded(friends.add(saved, game)).name  # An earlier link may have named the friend.
    if shown and not own:
        return await _open_friends_moves(saved, shown)

    current = own or await lookup.own_game_on(saved)
    if not current:
        current = attempts.start(saved, context["id"])
        current.attempt["source"] = fingerprint(link_of(sent))
    if friend:
        attempts.set_rival(current, friend)
    return current


async def _own_game(puzzle: SavedPuzzle, sent: Game, new_id: str) -> OpenGame:
    """Return the attempt that a link was made from. If it has been replaced or deleted since, restore it."""
    own = (attempt for attempt in puzzle["attempts"] if attempt["owner"] == "player")
    if source := latest(attempt for attempt in own if moves_of(attempt)[: len(sent.moves)] == sent.moves):
        return await lookup.open_saved(SavedGame(puzzle, source))
    game = Game(sent.puzzle, sent.moves)
    game.undid, game.hinted = True, puzzle["hinted"]
    return attempts.add(puzzle, new_id, game)


async def _open_friends_moves(puzzle: SavedPuzzle, sent: Game) -> OpenGame:
    """Return the friend's game, or the attempt in which the player last went on from it."""
    attempt = friends.add(puzzle, sent)
    source = attempt.setdefault("source", fingerprint(link_of(sent)))

    def is_from_link(other: SavedAttempt) -> bool:
        return other["owner"] != "player" and other.get("source") == source

    current = await lookup.open_saved(
        SavedGame(puzzle, latest(filter(is_from_link, puzzle["attempts"])) or attempt)
    )
    if sent.rival and current.attempt is attempt:
        attempts.set_rival(current, sent.rival)
    return current


async def open_pack(transaction: Transaction, pack: Pack, context: RequestContext) -> OpenGame:
    """Save a pack, and open its first puzzle that has no star."""
    saved = packs.saved_pack(pack)
    transaction.put(saved["key"], saved)
    stars = await packs.stars_in(transaction, saved)
    number = next((number for number in range(1, len(pack.puzzles) + 1) if number not in stars), 1)
    return await open_in_pack(transaction, saved, number, context)


async def open_in_pack(
    transaction: Transaction, pack: SavedPack, number: int, context: RequestContext
) -> OpenGame:
    """Save one of a pack's puzzles with its place in the pack, and return the game to play on it.

    That is the player's unfinished attempt, or else a new attempt.
    """
    puzzles = packs.contents(pack).puzzles
    if not 1 <= number <= len(puzzles):
        raise MalformedError(_("this pack's puzzles are 1 to {most}", most=len(puzzles)))
    puzzle = await _verified(transaction, puzzles[number - 1])
    saved = await transaction.add(puzzle, mode_of_link(puzzle))
    saved["pack"] = {"key": pack["key"], "number": number, "length": len(puzzles)}
    own = await lookup.own_game_on(saved)
    return own if own and not own.attempt["outcome"]["finished"] else attempts.start(saved, context["id"])


async def _verified(transaction: Transaction, puzzle: Puzzle) -> Puzzle:
    """Check any claim to be a daily or a level. A saved puzzle was checked when it first came."""
    saved = await transaction.puzzle(key_of(puzzle))
    if saved and read_link(saved["link"]).puzzle == puzzle:
        return puzzle
    return await in_slices(verify_claims(puzzle))
