"""Puts the site together.

    index.html, service-worker.js, manifest.webmanifest, icons/, licences/
    app-HASH/       the bundled scripts, their source maps, the style sheet and the typeface
    languages/      a folder for each language but English, with one script
    python/         Pyodide, the standard library, the core and the banks, with hashes in their names
    python/brotli/  smaller copies of all but the banks

Every file that the page loads has a hash of its content in its address, so no cache can mix two releases.
"""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from pygrid import glyphs
from tools import languages, python_bundle, web_bundle
from tools.python_bundle import Files
from tools.toolchain import (
    NODE_MODULES,
    PYODIDE,
    ROOT,
    BuildError,
    digest,
    node,
    pyodide_info,
    read,
    write,
)

WEB = ROOT / "web"
TYPEFACE = NODE_MODULES / "@fontsource-variable" / "outfit"
# Browsers and chat programs remember these addresses, so they stay the same from release to release.
AT_THE_ROOT = ("index.html", "service-worker.js", "manifest.webmanifest", "icons/")
BANK = "bank-"  # The name of each game's bank of puzzles starts with this.
BROTLI = "brotli/"  # The name of each smaller copy, for browsers that can read Brotli, starts with this.
LOCAL_REFERENCE = re.compile(r'\b(src|href)="\./([^"]+)"')


@dataclass(frozen=True)
class Asset:
    """One of Python's files for the browser. The build deflates it, because few hosts compress such files."""

    name: str
    content: bytes

    @property
    def path(self) -> str:
        return f"python/{self.name}-{digest(self.content)}.bin"


def build(target: Path, address: str = "") -> None:
    """Write the site to the folder `target`."""
    write(whole_site(address), target)


def whole_site(address: str = "", catalogs: languages.Catalogs | None = None) -> Files:
    """Return every file of the site by path. `address` is where the site will be published, if known."""
    web, sources, catalogs = read_web(), python_bundle.core_sources(), catalogs or languages.catalogs()
    scripts = languages.scripts(web, sources, catalogs)
    paths = {tag: f"languages/{tag}/{digest(script)}.js" for tag, script in scripts.items()}
    page = with_boot_data(web["index.html"].decode(), languages.boot_data(sources, catalogs), address)
    page = with_languages(page, {tag: f"./{path}" for tag, path in paths.items()})
    translations = {paths[tag]: script for tag, script in scripts.items()}
    assets = runtime(sources)
    return assemble({**web, **translations, "index.html": page.encode()}, assets | brotli_copies(assets))


def assemble(web: Files, assets: dict[str, Asset]) -> Files:
    """Bundle the sources in `web`, and return them with the assets as the files of a site."""
    # These addresses are relative to the app's folder, which holds the page's scripts.
    urls = {key: f"../{asset.path}" for key, asset in assets.items()} | {"worker": f"./{web_bundle.WORKER}"}
    scripts = web_bundle.split({**web, "runtime/assets.js": assets_module(assets, urls)})
    app = scripts.files | web_bundle.worker(web).files
    page = with_guard(web["index.html"].decode(), web_bundle.classic_script(web, web_bundle.GUARD))
    # The hash covers the page too, because the service worker recognises a release's page by this name.
    folder = f"app-{digest(python_bundle.zipped(app), page)}"
    late = [f"./{folder}/{name}" for name in scripts.needed_later()]
    page = with_meta(with_preloads(page, scripts.needed_at_once()), "pygrid-late", " ".join(late))
    site = {
        **{name: content for name, content in web.items() if name.startswith((*AT_THE_ROOT, "languages/"))},
        **{f"{folder}/{name}": content for name, content in app.items()},
        **{asset.path: asset.content for asset in assets.values()},
        "index.html": with_app_folder(page, app, folder).encode(),
    }
    return {**site, "service-worker.js": service_worker(site, folder), **licences()}


def read_web() -> Files:
    """Return the files of web/ by path, with the typeface and the generated modules added."""
    node()
    font = TYPEFACE / "files" / "outfit-latin-wght-normal.woff2"
    web = read(WEB)
    workshop_styles = web_bundle.self_contained(web, web_bundle.WORKSHOP_STYLE).decode()
    return {
        **web,
        "fonts/outfit.woff2": font.read_bytes(),
        "board/glyphs.js": glyphs_module(),
        "workshop/styles.js": module({"STYLES": workshop_styles}),
    }


def runtime(sources: Files) -> dict[str, Asset]:
    """Return the files that run Python in the browser, with `sources` as pygrid's core."""
    return {
        "loader": Asset("pyodide.js", python_bundle.deflated_file(PYODIDE / "pyodide.mjs")),
        "module": Asset("pyodide.asm.js", python_bundle.deflated_file(PYODIDE / "pyodide.asm.mjs")),
        "wasm": Asset("pyodide.asm.wasm", python_bundle.deflated_file(PYODIDE / "pyodide.asm.wasm")),
        "stdlib": Asset("stdlib", python_bundle.stdlib(sources)),
        "core": Asset("core", python_bundle.core(sources)),
        **{
            BANK + path.stem: Asset(BANK + path.stem, python_bundle.deflated_file(path))
            for path in sorted((ROOT / "bank").glob("*.txt"))
        },
    }


def brotli_copies(assets: dict[str, Asset]) -> dict[str, Asset]:
    """Return a copy in Brotli of each file that Python needs to start."""
    return {
        BROTLI + key: Asset(BROTLI + asset.name, python_bundle.as_brotli(asset.content))
        for key, asset in assets.items()
        if not key.startswith(BANK)
    }


def glyphs_module() -> bytes:
    """Return the generated content of web/board/glyphs.js."""
    return module(
        {
            name: getattr(glyphs, name)
            for name in ("MARKS", "SHAPES", "FACES", "LETTERS", "FACE_DROP", "GEMS", "SPARKLE")
        }
    )


def assets_module(assets: dict[str, Asset], urls: dict[str, str]) -> bytes:
    """Return the generated content of web/runtime/assets.js."""
    downloads = {
        key: {"url": urls[key], "size": len(asset.content), "sha256": sha256(asset.content)}
        for key, asset in assets.items()
    }
    banks = {key.removeprefix(BANK): downloads.pop(key) for key in assets if key.startswith(BANK)}
    smaller = {key.removeprefix(BROTLI): downloads.pop(key) for key in assets if key.startswith(BROTLI)}
    return module(
        {
            "DOWNLOADS": downloads,
            "BROTLI_DOWNLOADS": smaller or None,
            "BANKS": banks,
            "WORKER": urls["worker"],
            "ABI": pyodide_info()["abi_version"],
        }
    )


def module(exports: Mapping[str, object]) -> bytes:
    """Return a JavaScript module that exports these constants."""
    return "".join(f"export const {name} = {json.dumps(value)};" for name, value in exports.items()).encode()


def with_boot_data(page: str, boot_data: str, address: str) -> str:
    """Return the page with its boot data and its public address filled in."""
    if address:
        if not re.fullmatch(r"https?://[^\s?#\"<>]+", address):
            raise BuildError(f"The public address must look like https://example.org/pygrid/, not {address}")
        address = address if address.endswith(("/", ".html")) else address + "/"
        page = with_meta(page, "pygrid-address", address)
        image = r'(?<=property="og:image" content=")[^"]+'
        page = re.sub(image, lambda found: html.escape(urljoin(address, found[0])), page)
    return replace_once(page, '{"bootData":null}', boot_data.strip().replace("<", "\\u003c"))


def with_languages(page: str, scripts: dict[str, str]) -> str:
    """Return the page with a <meta> that gives the address of each language's script."""
    metas = "".join(f'<meta name="pygrid-language-{tag}" content="{url}">' for tag, url in scripts.items())
    english = '<meta name="pygrid-language-en" content="">'
    return replace_once(page, english, english + metas)


def with_meta(page: str, name: str, content: str) -> str:
    """Return the page with the content of the named <meta> filled in."""
    start = f'<meta name="{name}" content="'
    return replace_once(page, start, start + html.escape(content))


def with_guard(page: str, guard: str) -> str:
    """Return the page with guard.js inlined, so that it can't fail to load, and allowed by the page's CSP."""
    page = replace_once(page, "script-src ", f"script-src 'sha256-{sha256(guard.encode())}' ")
    return replace_once(page, '<script src="./guard.js">', f"<script>{guard}")


def with_preloads(page: str, scripts: list[str]) -> str:
    """Return the page with a preload link for each script, so that the scripts download in parallel."""
    links = "".join(f'<link rel="modulepreload" href="./{name}">' for name in scripts)
    return replace_once(page, "</head>", links + "</head>")


def with_app_folder(page: str, app: Files, folder: str) -> str:
    """Return the page with its references to bundled files pointing into the app's folder."""
    return LOCAL_REFERENCE.sub(
        lambda ref: f'{ref[1]}="./{folder}/{ref[2]}"' if ref[2] in app else ref[0], page
    )


def service_worker(site: Files, folder: str) -> bytes:
    """Return the service worker's script, with the release's files and their hashes filled in."""
    unlisted = "index.html", "service-worker.js", ".map"  # Only a debugger asks for a source map.
    on_demand = f"python/{BANK}"  # Python keeps a bank in the database, once the player has needed it.
    hashes = {
        name: sha256(site[name])
        for name in site
        if not (name.endswith(unlisted) or name.startswith(on_demand))
    }
    release = {"app": folder, "version": digest(json.dumps(hashes)), "files": hashes}
    script = site["service-worker.js"].decode()
    return replace_once(script, 'JSON.parse("{{release}}")', json.dumps(release)).encode()


def licences() -> Files:
    """Return the licence texts that the site must carry, by path."""
    texts = {
        **read(Path(__file__).with_name("licences")),
        "pygrid.txt": (ROOT / "LICENSE").read_bytes(),
        "outfit.txt": (TYPEFACE / "LICENSE").read_bytes(),
        **{f"{name}.txt": (NODE_MODULES / name / "LICENSE").read_bytes() for name in web_bundle.PACKAGES},
    }
    return {f"licences/{name}": text for name, text in texts.items()}


def replace_once(text: str, old: str, new: str) -> str:
    """Replace `old` with `new`, and raise BuildError unless `old` occurs exactly once."""
    if text.count(old) != 1:
        raise BuildError(f"The build expects to find {old} in web/ exactly once")
    return text.replace(old, new)


def sha256(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()
