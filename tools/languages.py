"""Builds the page's data for each language. English is in index.html, and each other language is a script.

That script holds the translated markup, the data that the page shows before Python starts, and the catalogue
with its formats for numbers and dates. web/guard.js fetches only the script of the language in use.
JavaScript and Python then read the same catalogue.
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools import markup, python_bundle, web_bundle
from tools.python_bundle import Files
from tools.toolchain import ROOT, cached, digest, node, packages_for_pyodide, run

Catalogs = Mapping[str, dict[str, Any]]
"""Maps a language tag to a `Catalog` of pygrid/words.py, which also holds the language's own `name`."""

COMPILE = """
import json, sys
sys.path.insert(0, sys.argv[1])
from tools import catalogs
print(json.dumps(catalogs.compiled(catalogs.read(catalogs.LOCALES / sys.argv[2]))))
"""

PRINT_BOOT_DATA = """
import json, sys
from pygrid import words
from pygrid.page.boot_data import boot_data
catalog, names = json.load(sys.stdin)
words.use(catalog)
print(json.dumps(boot_data(names), separators=(",", ":")))
"""


def catalogs() -> Catalogs:
    """Return the compiled catalogue of every language in locales/."""
    compiled = map(_catalog, sorted((ROOT / "locales").glob("*.po")))
    return {catalog["language"]: catalog for catalog in compiled}


def _catalog(source: Path) -> dict[str, Any]:
    """Return a .po file's translations, together with the language's number and date formats."""
    tag = source.stem.replace("_", "-")
    tools = [Path(__file__).with_name(name) for name in ("catalogs.py", "intl_formats.js")]
    tools.append(ROOT / "requirements/babel.txt")

    def make(path: Path) -> None:
        # The build's own Python may lack Babel, so a subprocess imports Babel from the cache.
        texts = json.loads(run(sys.executable, "-c", COMPILE, packages_for_pyodide("babel"), source.name))
        formats = json.loads(run(node(), tools[1], tag))
        path.write_text(json.dumps({"language": tag, **texts, **formats}))

    name = f"catalog-{tag}-{digest(*(path.read_bytes() for path in (source, *tools)))}.json"
    return dict(json.loads(cached(name, make).read_text()))


def boot_data(sources: Files, languages: Catalogs, tag: str = "en") -> str:
    """Return the JSON that the page needs before Python has started, in the language `tag`."""
    names = {other: catalog["name"] for other, catalog in languages.items()}
    arguments = json.dumps([languages.get(tag), names])

    def make(path: Path) -> None:
        path.write_text(run(sys.executable, "-c", PRINT_BOOT_DATA, text=arguments))

    return cached(f"boot-data-{digest(python_bundle.zipped(sources), arguments)}.json", make).read_text()


def scripts(web: Files, sources: Files, languages: Catalogs) -> dict[str, bytes]:
    """Return each language's script by tag: web/translate.js with the translations filled in."""
    program = web_bundle.classic_script(web, "translate.js")

    def script(tag: str, catalog: dict[str, Any]) -> bytes:
        title, main = markup.title_and_main(
            web["index.html"].decode(), lambda text: catalog["texts"].get(text, [text])[0]
        )
        data = json.loads(boot_data(sources, languages, tag)) | {"catalog": catalog}
        translation = {"title": title, "main": main, "bootData": data}
        # The byte order mark makes browsers read UTF-8, whichever encoding the host declares.
        text = json.dumps(translation, ensure_ascii=False, separators=(",", ":"))
        return program.replace("TRANSLATION", text).encode("utf-8-sig")

    return {tag: script(tag, catalog) for tag, catalog in languages.items()}
