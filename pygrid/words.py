"""What a player reads: whole sentences with named placeholders, under the names that gettext's tools find.

They are English until `use` is given a catalogue, which only the page does. So look a text up when it is
shown: at import time it would be English for good, and in a store it would outlive its language.
"""

from datetime import date
from typing import Literal, TypedDict

DateStyle = Literal["day", "date", "weekday", "month"]


class Formats(TypedDict):
    """How a language writes numbers and dates. The build asks `Intl`."""

    separator: str  # between thousands
    separatedFrom: int
    dates: dict[DateStyle, list[str]]  # a pattern for each month
    weekdays: list[str]  # from Monday
    initials: list[str]


class Catalog(TypedDict):
    language: str
    texts: dict[str, list[str]]  # by their English: one translation, or each plural form
    plurals: list[int]  # which form each count below 200 takes. After that the second hundred repeats
    formats: Formats


_ENGLISH_DATES: dict[DateStyle, str] = {
    "day": "{day} {date:%b}",
    "date": "{day} {date:%b} {year}",
    "weekday": "{date:%A} {day} {date:%B}",
    "month": "{date:%B} {year}",
}
CONTEXT_END = "\x04"  # as in gettext's compiled files

_catalog: Catalog | None = None


def use(catalog: Catalog | None) -> None:
    global _catalog  # noqa: PLW0603
    _catalog = catalog


def language() -> str:
    return _catalog["language"] if _catalog else "en"


def _(text: str, /, **values: object) -> str:
    """Whole numbers get their separators and a true minus sign; pass a year as a string.

    Given no values, it leaves any placeholders for the page to fill in.
    """
    return _filled(_forms(text, text)[0], values)


def pgettext(context: str, text: str, /, **values: object) -> str:
    """For a text whose English has another meaning elsewhere."""
    return _filled(_forms(context + CONTEXT_END + text, text)[0], values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The text that suits `count`, which both may name as `{count}`."""
    if _catalog and (forms := _forms(one)):
        text = forms[_catalog["plurals"][min(abs(count), 100 + abs(count) % 100)]]
    else:
        text = one if count == 1 else many
    return _filled(text, {"count": count, **values})


def several(text: str, /, count: int, **values: object) -> str:
    """`ngettext` where English needs one form, as for a count that is never 1. Others may need more."""
    return ngettext(text, text, count, **values)


def N_(text: str) -> str:  # noqa: N802
    """Marks a text in a table. It stays English, until whoever shows it calls `_`."""
    return text


def number_text(number: int) -> str:
    text = f"{number:,}".replace("-", "−")
    if not _catalog:
        return text
    formats = _catalog["formats"]
    return text.replace(",", formats["separator"] if abs(number) >= formats["separatedFrom"] else "")


def date_text(day: date, style: DateStyle) -> str:
    """In English the styles give 31 Jan, 31 Jan 2026, Saturday 31 January and January 2026."""
    if not _catalog:
        return _ENGLISH_DATES[style].format(date=day, day=day.day, year=day.year)
    formats = _catalog["formats"]
    pattern = formats["dates"][style][day.month - 1]
    return pattern.format(day=day.day, year=day.year, weekday=formats["weekdays"][day.weekday()])


def weekday_initials() -> list[str]:
    return _catalog["formats"]["initials"] if _catalog else list("MTWTFSS")


def sentences(*parts: str | None) -> str:
    """One after another. A full-width stop has its space in it."""
    text = ""
    for part in filter(None, parts):
        text += part if not text or text.endswith(("。", "！", "？")) else f" {part}"
    return text


def with_stop(clause: str) -> str:
    return clause + pgettext("the end of a sentence", ".")


def as_sentence(clause: str) -> str:
    """Return an error's message with a capital letter and a full stop."""
    return with_stop(clause[:1].upper() + clause[1:])


def listed(*parts: str) -> str:
    """With commas between them."""
    first, *rest = parts
    return _("{first}, {next}", first=first, next=listed(*rest)) if rest else first


def clauses(*parts: str) -> str:
    """With semicolons between them."""
    first, *rest = parts
    return _("{first}; {next}", first=first, next=clauses(*rest)) if rest else first


def _forms(key: str, *otherwise: str) -> list[str]:
    return (_catalog and _catalog["texts"].get(key)) or list(otherwise)


def _filled(text: str, values: dict[str, object]) -> str:
    spelled = {name: number_text(value) if type(value) is int else value for name, value in values.items()}
    return text.format_map(spelled) if values else text
