"""What the page is given in each language: English is written into it, and each other is one script."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools import markup, python_bundle, web_bundle
from tools.python_bundle import Files
from tools.toolchain import ROOT, cached, digest, node, packages_for_pyodide, run

Catalogs = Mapping[str, dict[str, Any]]
"""By language tag: a `Catalog` of pygrid/words.py, and the language's `name` for itself."""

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
    return {(one := _catalog(path))["language"]: one for path in sorted((ROOT / "locales").glob("*.po"))}


def _catalog(source: Path) -> dict[str, Any]:
    tag = source.stem.replace("_", "-")
    tools = [Path(__file__).with_name(name) for name in ("catalogs.py", "intl_formats.js")]

    def make(path: Path) -> None:
        # The build itself runs on a bare Python.
        texts = json.loads(run(sys.executable, "-c", COMPILE, packages_for_pyodide("babel"), source.name))
        formats = json.loads(run(node(), tools[1], tag))
        path.write_text(json.dumps({"language": tag, **texts, **formats}))

    name = f"catalog-{tag}-{digest(*(path.read_bytes() for path in (source, *tools)))}.json"
    return dict(json.loads(cached(name, make).read_text()))


def boot_data(sources: Files, languages: Catalogs, tag: str = "en") -> str:
    """What the page needs before Python is ready, as JSON."""
    given = json.dumps([languages.get(tag), {other: one["name"] for other, one in languages.items()}])

    def make(path: Path) -> None:
        path.write_text(run(sys.executable, "-c", PRINT_BOOT_DATA, text=given))

    return cached(f"boot-data-{digest(python_bundle.zipped(sources), given)}.json", make).read_text()


def scripts(web: Files, sources: Files, languages: Catalogs) -> dict[str, bytes]:
    """By language tag: web/translate.js, with all that the language needs."""
    program = web_bundle.plain(web, "translate.js")

    def script(tag: str, catalog: dict[str, Any]) -> bytes:
        title, main = markup.title_and_main(
            web["index.html"].decode(), lambda text: catalog["texts"].get(text, [text])[0]
        )
        given = json.loads(boot_data(sources, languages, tag)) | {"catalog": catalog}
        translation = {"title": title, "main": main, "bootData": given}
        # A byte order mark settles the encoding, whatever the host says.
        text = json.dumps(translation, ensure_ascii=False, separators=(",", ":"))
        return program.replace("TRANSLATION", text).encode("utf-8-sig")

    return {tag: script(tag, catalog) for tag, catalog in languages.items()}
