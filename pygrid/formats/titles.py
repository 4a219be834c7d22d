"""Validating and escaping the titles and names that users write, which may be in any script."""

import re

from pygrid.errors import MalformedError
from pygrid.words import N_, _

MAX_TITLE, MAX_NAME = 60, 20

# These would affect a terminal or the surrounding text: control codes, line breaks and direction overrides.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def checked_title(text: str) -> str:
    """Return the title unchanged, or raise an error if it is too long or isn't Unicode text."""
    return _checked(
        text, "a title", MAX_TITLE, N_("a title has at most {most} characters, and this one has {length}")
    )


def checked_name(text: str) -> str:
    """Return the player's name unchanged, or raise an error if it is too long or isn't Unicode text."""
    return _checked(
        text, "a name", MAX_NAME, N_("a name has at most {most} characters, and this one has {length}")
    )


def _checked(text: str, what: str, most: int, too_long: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}")
    if len(text) > most:
        raise MalformedError(_(too_long, most=most, length=len(text)))
    if re.search("[\ud800-\udfff]", text):
        raise MalformedError(f"{what} must be Unicode text, and this one has other bytes in it")
    return text


def escape_controls(text: str) -> str:
    """Make a title or a name safe to show, by replacing control characters with escapes.

    Right-to-left text is also wrapped in Unicode isolates, so that it can't reorder the words around it.
    """
    escaped = _CONTROLS.sub(lambda code: ascii(code[0])[1:-1], text)
    return f"\u2068{escaped}\u2069" if _RIGHT_TO_LEFT.search(escaped) else escaped
