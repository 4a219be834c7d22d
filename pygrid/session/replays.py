"""Turning a saved link back into a game. The latest few are cached, so that a move needs no replay."""

from pygrid.cache import LruCache
from pygrid.formats.link import read_link
from pygrid.games.record import Record
from pygrid.play import Game, replay_record
from pygrid.session.jobs import in_slices, report_progress

_cache = LruCache[str, Game](4)  # by link


async def replay(record: Record) -> Game:
    return await in_slices(replay_record(record), report_progress)


async def restore(link: str, played: int) -> Game:
    """Return a copy of the game in a link, after `played` of its moves."""
    game = _cache.get(link) or await replay(read_link(link))
    remember(link, game)
    return game.after(played)


def remember(link: str, game: Game) -> None:
    """Cache a game under its link, so that `restore` needn't replay it."""
    _cache.put(link, game.copy())
