"""Checking the types of a caller's arguments.

Without these checks, a wrong type would fail deep inside pygrid, with a message that names no argument.
"""

from collections.abc import Collection, Sequence
from numbers import Integral
from types import UnionType


def check_type(name: str, value: object, kind: type | UnionType, meaning: str) -> None:
    """Raise `TypeError` unless `value` is a `kind`. `meaning` describes that type in the message."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {meaning}, not {type(value).__name__}")


def check_integers(**numbers: object) -> None:
    """Raise `TypeError` unless each keyword argument is an integer or None."""
    for name, number in numbers.items():
        check_type(name, number, Integral | None, "a whole number")


def check_rules(rules: str | Sequence[str], swaps: int | None) -> None:
    """Raise `TypeError` unless `rules` is a name or a list of names, and `swaps` is an integer or None."""
    check_integers(swaps=swaps)
    for name in rules if isinstance(rules, Collection) else [rules]:
        check_type("rules", name, str, "a name or a list of names")
