"""Converting arrays and nested lists to JSON text, which `lists.py` can then read."""

import json
from collections.abc import Sequence
from math import prod
from typing import Any, Protocol

from pygrid.errors import MalformedError
from pygrid.formats.lines import MAX_SOURCE
from pygrid.games.rules import to_builtin
from pygrid.tiles import SHAPES

_SHAPE_LETTERS = dict(enumerate(SHAPES, 1))


class Array(Protocol):
    """A NumPy array, or any other object with a `tolist` method."""

    def tolist(self) -> Any: ...


ArraySource = Array | Sequence[Array | Sequence[object]]  # a board's rows, top first; or a list of boards


def is_array(source: object) -> bool:
    """Return whether `source` is an array or nested lists, as opposed to text or a list of lines."""
    if isinstance(source, list | tuple):
        return not all(isinstance(line, str) for line in source)
    return hasattr(source, "tolist") and not isinstance(source, str | bytes)


def array_text(cells: object, *, has_shapes: bool) -> str:
    """Return the array as JSON text.

    With `has_shapes`, two layers of numbers are one board's colours and shapes, as in a Gymnasium
    observation. The numbers of the shapes are then replaced by letters.
    """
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
    """Convert a NumPy array or number to plain Python values, for `json.dumps`."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"each cell must be a number or a str, not {type(value).__name__}")
    return to_builtin(value)
