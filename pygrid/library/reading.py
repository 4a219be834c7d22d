"""Reading games and contest input from text, files, lists of lines and arrays."""

import io
import os
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from numbers import Integral
from pathlib import Path
from typing import cast

from pygrid.deal.verify import verified_game
from pygrid.errors import MalformedError, PygridError
from pygrid.formats.arrays import ArraySource, array_text, is_array
from pygrid.formats.lines import Source, quoted
from pygrid.formats.source import Options, read_set, read_source
from pygrid.games import GAMES
from pygrid.games.rules import to_builtin
from pygrid.library.type_checks import check_rules, check_type
from pygrid.play import Game, finish
from pygrid.tiles import COLORS

Readable = Source | os.PathLike[str] | list[str] | tuple[str, ...]

_FILE_NAME = re.compile(r"((?:[A-Z]:)?[^\n\r#:]+)\.([A-Z][A-Z0-9]{0,4})")
_EXTENSIONS = ("TXT", "CSV", "TSV", "MD", "IN", "OUT", "DAT", "JSON", "SAV", "SVG")


def read(
    source: Readable | ArraySource,
    game: str | None = None,
    *,
    rules: str | Sequence[str] = (),
    swaps: int | None = None,
    empty: str | int | None = None,
) -> Game:
    """Return the game in a link, a Tatham ID or save, a text board or an array.

    A `str` is read as the text itself. To read a file, pass a `Path`. `game`, `rules` and `swaps` set the
    rules of a bare board, which default to SameGame's. `empty` is the symbol for an empty cell.
    """
    options = _checked_options(game, rules, swaps, empty)
    with _open_board(source, game) as content:
        return finish(verified_game(read_source(content, options)))


def read_all(
    source: Readable | ArraySource,
    game: str | None = None,
    *,
    rules: str | Sequence[str] = (),
    swaps: int | None = None,
    empty: str | int | None = None,
) -> list[Game]:
    """Return every game of a set or a pack, in order. The arguments are the same as for `read`."""
    with _open_board(source, game) as content:
        records = read_set(content, _checked_options(game, rules, swaps, empty))
    games = []
    try:
        for record in records:
            games.append(finish(verified_game(record)))  # noqa: PERF401 (an error needs the count so far)
    except PygridError as error:
        raise type(error)(f"board {len(games) + 1}: {error}") from None
    return games


def run_judge(problem: str, source: Readable) -> str:
    """Return the exact output for the contest problem `samegame` (UVa 758) or `blockparty` (Sicily 13061)."""
    from pygrid.judge import judge

    check_type("problem", problem, str, "a str")
    with _open(source) as content:
        return "".join(judge(problem, content))


def _checked_options(
    game: str | None, rules: str | Sequence[str], swaps: int | None, empty: str | int | None
) -> Options:
    check_rules(rules, swaps)
    check_type("empty", empty, str | Integral | None, 'a str such as "0"')
    return Options(game, rules, to_builtin(swaps), None if empty is None else str(empty))


def _open_board(source: Readable | ArraySource, game: str | None) -> AbstractContextManager[Source]:
    """Open a source as `_open` does, but also accept arrays, and reject a string that is a file name."""
    if isinstance(source, str) and _looks_like_file_name(source):
        raise MalformedError(
            f"{quoted(source)} looks like a file's name: pass it as a pathlib.Path, "
            "or if it is a board's one row, end it with a newline"
        )
    if is_array(source):
        return nullcontext(array_text(source, has_shapes=game in GAMES and GAMES[game].has_shapes))
    return _open(cast("Readable", source))


def _looks_like_file_name(text: str) -> bool:
    """Return whether `text` looks like a file name. In a row such as `RG.GB`, only tiles follow the dot."""
    name = _FILE_NAME.fullmatch(text.upper())
    return name is not None and (name[2] in _EXTENSIONS or not set(name[2]) <= {*COLORS, *name[1]})


def _open(source: Readable) -> AbstractContextManager[Source]:
    """Return a context that gives the source as text, bytes or a binary file."""
    if isinstance(source, os.PathLike):
        return Path(source).open("rb")
    if isinstance(source, list | tuple):
        for line in source:
            check_type("each line", line, str, 'a str such as "RGGB"')
        return nullcontext("".join(line.rstrip("\r\n") + "\n" for line in source))
    if isinstance(source, io.TextIOBase):
        raise TypeError("open the file in binary mode, so that pygrid can tell its encoding")
    if not hasattr(source, "read"):
        check_type("source", source, str | bytes | bytearray, "text, bytes, lines, a Path or a binary file")
    return nullcontext(source)
