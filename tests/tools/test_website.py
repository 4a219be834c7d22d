"""Tests of the build's logic. The browser tests check that the built site works."""

import json
import re

import pytest

from pygrid.picture import PAINTS
from tools import python_bundle, toolchain, web_bundle, website
from tools.toolchain import BuildError

PAGE = (website.WEB / "index.html").read_text(encoding="utf-8")
ASSETS = {key: website.Asset(f"{key}.bin", b"") for key in ("loader", "module", "wasm", "stdlib", "core")}


def test_boot_data_cannot_end_its_script_element():
    boot_data = {"title": "</script><!--"}
    page = website.with_boot_data(PAGE, json.dumps(boot_data), "")
    assert json.loads(re.search(r'id="boot-data">(.*?)</script>', page)[1]) == boot_data


def test_a_public_address_is_given_to_links_and_the_preview_card():
    page = website.with_boot_data(PAGE, "{}", "https://example.org/games")
    assert '<meta name="pygrid-address" content="https://example.org/games/">' in page
    assert 'property="og:image" content="https://example.org/games/icons/' in page


@pytest.mark.parametrize("address", ["example.org", "https://example.org/#x", 'https://a"b'])
def test_an_address_that_would_make_bad_links_is_refused(address):
    with pytest.raises(BuildError, match="public address"):
        website.with_boot_data(PAGE, "{}", address)


def test_an_edit_changes_the_address_of_every_script_and_of_nothing_in_python():
    web = website.read_web()
    first, again = website.assemble(web, ASSETS), website.assemble(web, ASSETS)
    edited = website.assemble({**web, "main.js": web["main.js"] + b"console.log();"}, ASSETS)
    assert first == again
    shared = first.keys() & edited.keys()
    assert {name for name in shared if first[name] != edited[name]} == {"index.html", "service-worker.js"}
    assert {name for name in first if name.startswith("python/")} <= shared


def test_the_scripts_of_the_first_board_are_not_cut_into_many_files():
    assert len(web_bundle.split(website.read_web()).needed_at_once()) == 1


def test_what_is_imported_late_is_split_off_and_only_the_rest_is_preloaded():
    bundle = web_bundle.split(
        {
            "main.js": b'import "./x/shared.js"; import("./late.js");',
            "x/shared.js": b'console.log("SHARED");',
            "late.js": b'import "./x/shared.js"; console.log("LATE");',
            "style.css": b"",
        }
    )
    (preloaded,) = bundle.needed_at_once()
    assert b"SHARED" in bundle.files[preloaded]
    assert b"LATE" not in bundle.files[preloaded] + bundle.files["main.js"]
    assert any(b"LATE" in content for name, content in bundle.files.items() if name.endswith(".js"))


def test_a_package_is_bundled_with_its_licence_and_without_the_checkouts_path():
    bundle = web_bundle.split({"main.js": b'import { openDB } from "idb"; openDB("x");', "style.css": b""})
    assert b"indexedDB.open" in bundle.files["main.js"]
    assert "../node_modules/idb/build/index.js" in json.loads(bundle.files["main.js.map"])["sources"]
    assert b"ISC" in website.licences()["licences/idb.txt"]


def test_every_licence_that_the_summary_names_is_in_the_site():
    files = website.licences()
    named = re.findall(r"\w+\.txt", files["licences/README.txt"].decode())
    assert {f"licences/{name}" for name in named} == files.keys() - {"licences/README.txt"}


def test_importing_a_missing_file_fails_the_build():
    with pytest.raises(BuildError, match=r"missing\.js"):
        web_bundle.split({"main.js": b'import("./missing.js");', "style.css": b""})


def test_the_style_sheet_imports_every_other():
    web = website.read_web()
    joined = {*web_bundle.split(web).outputs["../out/style.css"]["inputs"], web_bundle.WORKSHOP_STYLE}
    joined |= {
        f"workshop/{name}" for name in re.findall(r"\./(\S+css)", web[web_bundle.WORKSHOP_STYLE].decode())
    }
    assert {name for name in web if name.endswith(".css")} == joined


def test_late_imports_and_codecs_are_found():
    source = b"from . import x\nimport pygrid.board\ndef f(b):\n import csv\n return b.decode('cp1252')"
    assert python_bundle.imports_and_codecs([source]) == (["csv"], ["cp1252"])


def test_an_interrupted_step_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    def fail(path):
        path.write_text("half")
        raise BuildError

    monkeypatch.setattr(toolchain, "CACHE", tmp_path)
    with pytest.raises(BuildError):
        toolchain.cached("result", fail)
    assert toolchain.cached("result", lambda path: path.write_text("whole")).read_text() == "whole"
    assert toolchain.cached("result", fail).read_text() == "whole"


def test_the_page_and_the_svg_writer_use_the_same_colours():
    palettes = (website.WEB / "css/palettes.css").read_text()
    painted = re.findall(r"(?m)^\.(\w+) \{\s+--tile: (#\w+);\s+--mark: (#\w+);", palettes)
    assert {name: (paint, ink) for name, paint, ink in painted} == PAINTS
