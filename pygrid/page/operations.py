"""The registry of operations, which are the functions that JavaScript may call through `pygrid.api`."""

from binascii import a2b_base64
from collections.abc import Callable
from typing import Any, TypeVar

from pygrid.errors import MalformedError
from pygrid.words import _

_Function = TypeVar("_Function", bound=Callable[..., Any])

OPERATIONS: dict[str, Callable[..., Any]] = {}


def operation(name: str) -> Callable[[_Function], _Function]:
    """Return a decorator that lets JavaScript call a function by this name.

    The function's module must be listed in `pygrid.api.MODULES`.
    """

    def register(function: _Function) -> _Function:
        OPERATIONS[name] = function
        return function

    return register


def decode_file(data: str) -> bytes:
    """Return the bytes of a file that the page sent as base64. Python works out the text encoding later."""
    try:
        return a2b_base64(data, strict_mode=True)
    except ValueError:
        raise MalformedError(_("the file didn't arrive whole")) from None
