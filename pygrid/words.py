"""Translating and formatting the texts that players read. The names follow gettext, so its tools find them.

Each text is a whole sentence with named placeholders. Texts are in English until `use` is given a catalogue,
which only the page does. Translate a text at the moment when it is shown. A text that is translated at import
time stays English, and a stored translation remains after the language changes.
"""

from datetime import date
from typing import Literal, TypedDict

DateStyle = Literal["day", "date", "weekday", "month"]


class Formats(TypedDict):
    """How a language writes numbers and dates. The build gets these from JavaScript's `Intl`."""

    separator: str  # between thousands
    separatedFrom: int  # the smallest number that is written with a separator
    dates: dict[DateStyle, list[str]]  # a pattern for each month
    weekdays: list[str]  # starting with Monday
    initials: list[str]  # of the weekdays


class Catalog(TypedDict):
    language: str
    texts: dict[str, list[str]]  # For each English text, its translation or its plural forms.
    plurals: list[int]  # The plural form for each count below 200. Larger counts repeat 100 to 199.
    formats: Formats


_ENGLISH_DATES: dict[DateStyle, str] = {
    "day": "{day} {date:%b}",
    "date": "{day} {date:%b} {year}",
    "weekday": "{date:%A} {day} {date:%B}",
    "month": "{date:%B} {year}",
}
CONTEXT_END = "\x04"  # This separates a context from its text, as in gettext's compiled files.

_catalog: Catalog | None = None


def use(catalog: Catalog | None) -> None:
    """Switch to a catalogue's language, or to English if `catalog` is None."""
    global _catalog  # noqa: PLW0603
    _catalog = catalog


def language() -> str:
    """Return the code of the current language, such as "en"."""
    return _catalog["language"] if _catalog else "en"


def _(text: str, /, **values: object) -> str:
    """Translate a text, and fill in its placeholders. Without `values`, the page can fill them in later.

    Integers get thousands separators and a true minus sign, so pass a year as a string.
    """
    return _fill_placeholders(_translations(text, text)[0], values)


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Translate a text whose English has more than one meaning. `context` says which is meant."""
    return _fill_placeholders(_translations(context + CONTEXT_END + text, text)[0], values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a text in the plural form that suits `count`. Both forms may contain `{count}`."""
    if _catalog and (forms := _translations(one)):
        text = forms[_catalog["plurals"][min(abs(count), 100 + abs(count) % 100)]]
    else:
        text = one if count == 1 else many
    return _fill_placeholders(text, {"count": count, **values})


def several(text: str, /, count: int, **values: object) -> str:
    """Translate a text with a count, where English needs only one form but other languages may need more."""
    return ngettext(text, text, count, **values)


def N_(text: str) -> str:  # noqa: N802
    """Mark a text for translation, and return it unchanged. The code that shows it must call `_`."""
    return text


def number_text(number: int) -> str:
    """Format an integer with the language's thousands separator and a true minus sign."""
    text = f"{number:,}".replace("-", "−")
    if not _catalog:
        return text
    formats = _catalog["formats"]
    return text.replace(",", formats["separator"] if abs(number) >= formats["separatedFrom"] else "")


def date_text(day: date, style: DateStyle) -> str:
    """Format a date in the current language.

    In English, the four styles give 31 Jan, 31 Jan 2026, Saturday 31 January and January 2026.
    """
    if not _catalog:
        return _ENGLISH_DATES[style].format(date=day, day=day.day, year=day.year)
    formats = _catalog["formats"]
    pattern = formats["dates"][style][day.month - 1]
    return pattern.format(day=day.day, year=day.year, weekday=formats["weekdays"][day.weekday()])


def weekday_initials() -> list[str]:
    return _catalog["formats"]["initials"] if _catalog else list("MTWTFSS")


def sentences(*parts: str | None) -> str:
    """Join sentences with spaces, skipping empty ones. No space follows full-width punctuation."""
    text = ""
    for part in filter(None, parts):
        text += part if not text or text.endswith(("。", "！", "？")) else f" {part}"
    return text


def with_stop(clause: str) -> str:
    """Return a clause with the language's full stop added."""
    return clause + pgettext("the end of a sentence", ".")


def as_sentence(clause: str) -> str:
    """Return an error's message with a capital letter and a full stop."""
    return with_stop(clause[:1].upper() + clause[1:])


def join_with_commas(*parts: str) -> str:
    first, *rest = parts
    return _("{first}, {next}", first=first, next=join_with_commas(*rest)) if rest else first


def join_with_semicolons(*parts: str) -> str:
    first, *rest = parts
    return _("{first}; {next}", first=first, next=join_with_semicolons(*rest)) if rest else first


def _translations(key: str, *fallback: str) -> list[str]:
    """Return the translated forms of a text, or `fallback` if the catalogue has none."""
    return (_catalog and _catalog["texts"].get(key)) or list(fallback)


def _fill_placeholders(text: str, values: dict[str, object]) -> str:
    formatted = {name: number_text(value) if type(value) is int else value for name, value in values.items()}
    return text.format_map(formatted) if values else text
