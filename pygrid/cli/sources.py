"""Reading the games that a command's SOURCE arguments name, and the moves to play on them."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO, TypeVar

from pygrid import library
from pygrid.errors import IllegalMoveError, MalformedError, PygridError, UnclearError
from pygrid.formats.boards import check_board_count
from pygrid.formats.embedded import is_link_or_id
from pygrid.formats.lines import quoted
from pygrid.formats.moves import from_xy, read_moves
from pygrid.play import Game

T = TypeVar("T")

# How to resolve each kind of `UnclearError` on the command line. The error's own advice is for the library.
_ADVICE = {
    "all": "`show --all` and `solve --all` read a set; if it is one board, leave no gap or words in it",
    "empty": "give --empty {symbol}, or --empty . if it is a tile",
    "game": "give --game blockparty, or remove the gap above them",
}


def read_game(arguments: Namespace) -> Game:
    """Read the one game in the first source."""
    return _read_source(library.read, arguments.sources[0], arguments)


def read_games(arguments: Namespace) -> list[Game]:
    """Read the one game of one source or, with `--all`, every game of every source."""
    if arguments.all:
        return read_all_games(arguments)
    if len(arguments.sources) > 1:
        raise MalformedError(f"there are {len(arguments.sources)} sources here: give --all to read them all")
    return [read_game(arguments)]


def read_all_games(arguments: Namespace) -> list[Game]:
    """Read every game of every source. If there are several sources, an error names the faulty one."""
    if arguments.sources.count("-") > 1:
        raise MalformedError("standard input can be read only once, so give - only once")
    games = []
    for source in arguments.sources:
        try:
            games += _read_source(library.read_all, source, arguments)
        except PygridError as error:
            if len(arguments.sources) == 1:
                raise
            raise type(error)(f"in {quoted(source, 80)}: {error}") from None
        check_board_count(len(games))
    return games


def _read_source(read: Callable[..., T], name: str, arguments: Namespace) -> T:
    """Call `read` on the source `name`. It is a file if one can be opened, and otherwise a link or an ID."""
    try:
        opened: AbstractContextManager[BinaryIO | str] = _open_file_or_stdin(name)
    except OSError:
        if not is_link_or_id(name):
            raise
        opened = nullcontext(name)
    try:
        with opened as source:
            return read(
                source, arguments.game, rules=arguments.rules, swaps=arguments.swaps, empty=arguments.empty
            )
    except UnclearError as error:
        raise MalformedError(f"{error.cause}: {_ADVICE[error.option].format(symbol=error.symbol)}") from None


def _open_file_or_stdin(name: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb")  # noqa: PTH123 (Path would alter a link)


def play_given_moves(games: Sequence[Game], arguments: Namespace) -> None:
    """Play the moves from `--moves` or `--moves-file`, if any. They require that there is only one game."""
    game, text, name = games[0], arguments.moves, arguments.moves_file
    if text is None and name is None:
        return
    if name == "-" and name in arguments.sources:
        raise MalformedError("standard input can hold the board or the moves, but not both")
    try:
        with nullcontext(text) if name is None else _open_file_or_stdin(name) as source:
            moves = read_moves(source, game.rules, arguments.cells)
    except PygridError as error:
        raise MalformedError(f"in the moves, {error}") from None
    if moves and len(games) > 1:
        raise MalformedError(f"moves are for one board, and there are {len(games):,} here")
    try:
        game.play_all((from_xy(game.rules, move) for move in moves) if arguments.cells == "xy" else moves)
    except IllegalMoveError as error:
        if arguments.cells == "xy":
            raise IllegalMoveError(f"{error} (that is row and column, from 1)") from None
        if re.search(r"\b0\b", str(error).partition(" is off")[0]):
            raise IllegalMoveError(f"{error}; for column and row from 0, give --cells xy") from None
        raise
