"""Checking JSON values, such as requests and stored rows, against type annotations."""

from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict


def matches_type(value: object, kind: Any) -> bool:
    """Return whether a JSON value matches the annotation `kind`.

    An object may have more keys than its TypedDict declares, so that a later release can add keys.
    """
    if kind is type(value) or kind in (Any, object) or (kind is float and type(value) is int):
        return True
    if is_typeddict(kind):
        return (
            isinstance(value, dict)
            and kind.__required_keys__ <= value.keys()
            and all(
                matches_type(value[key], part) for key, part in kind.__annotations__.items() if key in value
            )
        )
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return value in parts
    if origin in (UnionType, Union, NotRequired):
        return any(matches_type(value, part) for part in parts)
    if origin is dict:
        return isinstance(value, dict) and all(matches_type(item, parts[1]) for item in value.values())
    if not isinstance(value, list):
        return False
    if origin is list:
        return all(matches_type(item, parts[0]) for item in value)
    if origin is None:  # a NamedTuple, or no sequence at all
        parts = tuple(kind.__annotations__.values()) if hasattr(kind, "_fields") else ()
    return bool(parts) and len(value) == len(parts) and all(map(matches_type, value, parts))
