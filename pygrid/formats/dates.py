"""Reading dates in the form YYYY-MM-DD, the only form that pygrid uses."""

import re
from contextlib import suppress
from datetime import date

from pygrid.errors import MalformedError
from pygrid.words import _


def read_date(text: str) -> date:
    """Parse YYYY-MM-DD. Unlike `date.fromisoformat`, this rejects `20260131` and `2026-W05-6`."""
    with suppress(ValueError):
        if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return date.fromisoformat(text)
    raise MalformedError(_("{text} isn't a date such as 2026-01-31", text=ascii(text[:40])))
