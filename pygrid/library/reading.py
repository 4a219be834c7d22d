"""Reading games and contests' input from whatever a program has: text, a file, lines or an array."""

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
from pygrid.games.rules import plain
from pygrid.library.checks import check_rules, check_type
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
    """The game in a link, a Tatham ID or save, a board or an array. A `str` is the text, and a `Path` a file.

    The options give a board its rules, SameGame's by default, and its mark of an empty cell.
    """
    options = _options(game, rules, swaps, empty)
    with _opened_board(source, has_shapes=game in GAMES and GAMES[game].has_shapes) as content:
        return finish(verified_game(read_source(content, options)))


def read_all(
    source: Readable | ArraySource,
    game: str | None = None,
    *,
    rules: str | Sequence[str] = (),
    swaps: int | None = None,
    empty: str | int | None = None,
) -> list[Game]:
    """Every game of a set, in order, each as `read` would give it."""
    with _opened_board(source) as content:
        records = read_set(content, _options(game, rules, swaps, empty))
    games = []
    try:
        for record in records:
            games.append(finish(verified_game(record)))  # noqa: PERF401 (an error needs the count so far)
    except PygridError as error:
        raise type(error)(f"board {len(games) + 1}: {error}") from None
    return games


def run_judge(problem: str, source: Readable) -> str:
    """The exact output of the contest problem `samegame` (UVa 758) or `blockparty` (Sicily 13061)."""
    from pygrid.judge import judge

    check_type("problem", problem, str, "a str")
    with _opened(source) as content:
        return "".join(judge(problem, content))


def _options(
    game: str | None, rules: str | Sequence[str], swaps: int | None, empty: str | int | None
) -> Options:
    check_rules(rules, swaps)
    check_type("empty", empty, str | Integral | None, 'a str such as "0"')
    return Options(game, rules, plain(swaps), None if empty is None else str(empty))


def _opened_board(
    source: Readable | ArraySource, *, has_shapes: bool = False
) -> AbstractContextManager[Source]:
    if isinstance(source, str) and _is_file_name(source):
        raise MalformedError(
            f"{quoted(source)} looks like a file's name: pass it as a pathlib.Path, "
            "or if it is a board's one row, end it with a newline"
        )
    if is_array(source):
        return nullcontext(array_text(source, has_shapes=has_shapes))
    return _opened(cast("Readable", source))


def _is_file_name(text: str) -> bool:
    """A row may have a dot too, as in `RG.GB`, but what follows it is more of the same tiles."""
    name = _FILE_NAME.fullmatch(text.upper())
    return name is not None and (name[2] in _EXTENSIONS or not set(name[2]) <= {*COLORS, *name[1]})


def _opened(source: Readable) -> AbstractContextManager[Source]:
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
