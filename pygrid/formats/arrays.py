"""Boards that a program holds as arrays or nested lists. They are read as the lists that JSON writes."""

import json
from collections.abc import Sequence
from math import prod
from typing import Any, Protocol

from pygrid.errors import MalformedError
from pygrid.formats.lines import MAX_SOURCE
from pygrid.games.rules import plain
from pygrid.tiles import SHAPES

_SHAPE_LETTERS = dict(enumerate(SHAPES, 1))


class Array(Protocol):
    """NumPy's arrays, and others like them."""

    def tolist(self) -> Any: ...


ArraySource = Array | Sequence[Array | Sequence[object]]  # a board's rows, top first; or a list of boards


def is_array(source: object) -> bool:
    if isinstance(source, list | tuple):
        return not all(isinstance(line, str) for line in source)
    return hasattr(source, "tolist") and not isinstance(source, str | bytes)


def array_text(cells: object, *, has_shapes: bool) -> str:
    """With shapes, two layers of numbers are one board, as a Gymnasium observation has it."""
    if prod(getattr(cells, "shape", ())) > MAX_SOURCE:
        raise MalformedError(f"an array of boards has at most {MAX_SOURCE:,} cells")
    text = json.dumps(cells, separators=(",", ":"), default=_as_list)
    match json.loads(text) if has_shapes else None:
        case [[[*_], *_] as colors, [[*_], *_] as shapes] if all(isinstance(row, list) for row in shapes):
            return json.dumps([colors, [list(map(_shape_letter, row)) for row in shapes]])
    return text


def _shape_letter(cell: object) -> object:
    return _SHAPE_LETTERS.get(cell, cell) if isinstance(cell, int) else cell


def _as_list(value: object) -> object:
    if not hasattr(value, "tolist"):
        raise TypeError(f"each cell must be a number or a str, not {type(value).__name__}")
    return plain(value)
