"""Extracts, updates, checks and compiles the gettext catalogues in locales/, with Babel.

`python3 build.py words` runs this module to update the catalogues.
"""

import sys
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from pygrid.words import CONTEXT_END
from tools import markup
from tools.toolchain import ROOT

LOCALES = ROOT / "locales"
# Each folder that has marked texts, with its files, and the Babel extractor and options that read them.
SOURCES: list[tuple[str, str, str, dict[str, Any]]] = [
    ("pygrid", "**.py", "python", {}),
    ("web", "**.js", "javascript", {"jsx": False, "parse_template_string": True}),
]
KEYWORDS = {**DEFAULT_KEYWORDS, "several": (1, 1)}
COMMENT_TAG = "Translators:"  # Comments that start with this tag are copied into the catalogues.


def template() -> Catalog:
    """Return a catalogue of every text that is marked in Python or JavaScript, and of those in index.html."""
    found = Catalog(project="pygrid")
    for folder, pattern, extractor, options in SOURCES:
        marked = extract_from_dir(
            ROOT / folder,
            method_map=[(pattern, extractor)],
            options_map={pattern: options},
            keywords=KEYWORDS,
            comment_tags=[COMMENT_TAG],
            strip_comment_tags=True,
        )
        for name, _line, text, notes, context in marked:
            found.add(text, locations=[(f"{folder}/{name}", 0)], auto_comments=notes, context=context)

    def add(text: str) -> str:
        found.add(text, locations=[("web/index.html", 0)])
        return text

    markup.title_and_main((ROOT / "web" / "index.html").read_text(encoding="utf-8"), add)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, texts: Catalog) -> Catalog:
    """Rewrite the catalogue at `path` to hold exactly `texts`, and return it.

    A text that has changed slightly keeps its translation, which is marked as fuzzy.
    """
    catalog = read(path) if path.exists() else Catalog(path.stem, project="pygrid", fuzzy=False)
    catalog.update(texts, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=110, include_lineno=False, ignore_obsolete=True)
    return catalog


def faults(catalog: Catalog, texts: Catalog) -> Iterator[str]:
    """Yield a description of each of `texts` whose translation is missing or unusable."""
    for wanted in filter(_is_text, texts):
        if fault := _find_fault(catalog, catalog.get(wanted.id, wanted.context), wanted):
            yield f"{fault}: {_forms(wanted.id)[0]}"


def _find_fault(catalog: Catalog, message: Message | None, wanted: Message) -> str:
    """Return what is wrong with `message` as a translation of `wanted`, or "" if nothing is."""
    if message is None or not all(forms := _forms(message.string)):
        return "not translated"
    if message.fuzzy or _forms(message.id) != _forms(wanted.id):
        return "the English has changed"
    if len(forms) != (catalog.num_plurals if wanted.pluralizable else 1):
        return "the wrong number of plural forms"
    english = [*map(_placeholders, _forms(wanted.id))]
    needed, allowed = set.intersection(*english), set.union(*english)
    try:
        used = [*map(_placeholders, forms)]
    except ValueError:
        return "a brace has no partner"
    is_complete = all(needed <= names for names in used) and set.union(*used) == allowed
    return "" if is_complete else "the placeholders differ"


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    return {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return a message's plural forms as a list. A message without plurals has one form."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _is_text(message: Message) -> bool:
    """Return whether a message is a real text. Babel also lists the catalogue's header as a message."""
    return bool(message.id)


def compiled(catalog: Catalog) -> dict[str, object]:
    """Return a catalogue in the form that pygrid/words.py uses. Faulty translations are left out."""
    valid = (entry for entry in catalog if _is_text(entry) and not _find_fault(catalog, entry, entry))
    return {
        "texts": {
            CONTEXT_END.join(filter(None, (entry.context, _forms(entry.id)[0]))): _forms(entry.string)
            for entry in valid
        },
        "plurals": [*map(c2py(catalog.plural_expr), range(200))],
    }


def main(new_languages: list[str]) -> None:
    texts = template()
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{name}.po" for name in new_languages)}):
        for fault in faults(update(path, texts), texts):
            print(f"{path.relative_to(ROOT)}: {fault}")


if __name__ == "__main__":
    main(sys.argv[1:])
