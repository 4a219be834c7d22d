"""Mixed-radix numbers: many small numbers are packed into one large number, each with its own base.

Unlike bit fields, this wastes no space: a tile with three possible colours takes 1.58 bits, not 2.
"""

from collections.abc import Sequence
from math import prod
from typing import TypeVar

from pygrid.errors import MalformedError
from pygrid.words import _

T = TypeVar("T")

BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_PAIRS = [high + low for high in BASE62 for low in BASE62]
_LONGEST_LIST = 32
_LONGEST_TEXT = 1000  # bytes, far more than any title or name needs
_LONGEST_NUMBER = 22  # octal digits, which hold 64 bits


def to_base62(number: int, width: int = 1) -> str:
    """Return a number's digits, padded with zeros to `width`. Taking four at a time is much quicker."""
    pairs: list[str] = []
    while number:
        number, four_digits = divmod(number, 62**4)
        pairs += _PAIRS[four_digits % 62**2], _PAIRS[four_digits // 62**2]
    return "".join(reversed(pairs)).lstrip("0").rjust(width, "0")


def from_base62(text: str) -> int:
    number = 0
    for digit in text:
        number = number * 62 + BASE62.index(digit)
    return number


class DigitWriter:
    """Packs values into one number. The first digit written is the least significant."""

    def __init__(self) -> None:
        self._digits: list[tuple[int, int]] = []

    def digit(self, value: int, base: int) -> None:
        if not 0 <= value < base:
            raise ValueError(f"{value} is no digit in base {base}")
        self._digits.append((value, base))

    def choice(self, item: T, items: Sequence[T]) -> None:
        """Write the index of `item` in `items`, as one digit."""
        self.digit(items.index(item), len(items))

    def number(self, value: int) -> None:
        """Write a number of any size: its octal digits, lowest first, with 8 added to all but the last."""
        while value >= 8:
            value, low = divmod(value, 8)
            self.digit(8 + low, 16)
        self.digit(value, 16)

    def numbers(self, values: Sequence[int]) -> None:
        """Write a list's length and then its items. Trailing zeros are left out."""
        count = max((place for place, value in enumerate(values, 1) if value), default=0)
        for value in count, *values[:count]:
            self.number(value)

    def text(self, value: str) -> None:
        """Write a string's length in bytes and then its UTF-8 bytes."""
        self.number(len(content := value.encode()))
        for byte in content:
            self.digit(byte, 256)

    def as_digit(self) -> tuple[int, int]:
        """Return the value and the base of one large digit that stands for all those written so far."""
        return self.value(), prod(base for _value, base in self._digits)

    def value(self) -> int:
        """Return the number that holds all the digits written so far."""
        number = 0
        for value, base in reversed(self._digits):
            number = number * base + value
        return number


class DigitReader:
    """Unpacks a number. Each method reads what the `DigitWriter` method of the same name wrote."""

    def __init__(self, number: int) -> None:
        self._rest = number

    def digit(self, base: int) -> int:
        self._rest, value = divmod(self._rest, base)
        return value

    def choice(self, items: Sequence[T]) -> T:
        return items[self.digit(len(items))]

    def number(self) -> int:
        value = 0
        for place in range(_LONGEST_NUMBER):
            more, low = divmod(self.digit(16), 8)
            value += low << 3 * place
            if not more:
                return value
        raise MalformedError(_("this link holds a number that is too large"))

    def numbers(self) -> tuple[int, ...]:
        count = self.number()
        if count > _LONGEST_LIST:
            raise MalformedError(_("this link holds a list that is too long"))
        return tuple(self.number() for _ in range(count))

    def is_exhausted(self) -> bool:
        """Return whether all the remaining digits are zero."""
        return not self._rest

    def text(self) -> str:
        count = self.number()
        try:
            return bytes(self.digit(256) for _ in range(min(count, _LONGEST_TEXT))).decode()
        except UnicodeDecodeError:
            raise MalformedError(_("this link holds a title or a name that isn't text")) from None
