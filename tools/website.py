"""Puts the site together.

    index.html, service-worker.js, manifest.webmanifest, icons/, licences/
    app-HASH/       the bundled scripts, their source maps, the style sheet and the typeface
    languages/      a folder for each language but English, with one script
    python/         Pyodide, the standard library and the core, each with a hash in its name

Whatever the page loads has its content's hash in its address, so no cache can mix two releases.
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
from pygrid.page.workshop_phrases import workshop_phrases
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
LOCAL_REFERENCE = re.compile(r'\b(src|href)="\./([^"]+)"')


@dataclass(frozen=True)
class Asset:
    """One of the files that make up Python in the browser, deflated: few hosts would compress them all."""

    name: str
    content: bytes

    @property
    def path(self) -> str:
        return f"python/{self.name}-{digest(self.content)}.bin"


def build(target: Path, address: str = "") -> None:
    """Write the site to the folder `target`."""
    write(whole_site(address), target)


def whole_site(address: str = "", catalogs: languages.Catalogs | None = None) -> Files:
    """The whole site, in memory. `address` is where it will be published, if that is known."""
    web, sources, catalogs = read_web(), python_bundle.core_sources(), catalogs or languages.catalogs()
    scripts = languages.scripts(web, sources, catalogs)
    paths = {tag: f"languages/{tag}/{digest(script)}.js" for tag, script in scripts.items()}
    page = filled_in(web["index.html"].decode(), languages.boot_data(sources, catalogs), address)
    page = offering(page, {tag: f"./{path}" for tag, path in paths.items()})
    translations = {paths[tag]: script for tag, script in scripts.items()}
    return assemble({**web, **translations, "index.html": page.encode()}, runtime(sources))


def assemble(web: Files, assets: dict[str, Asset]) -> Files:
    """Every file of the site, by its path."""
    # The page's scripts lie directly in the app's folder, and these addresses start from there.
    urls = {key: f"../{asset.path}" for key, asset in assets.items()} | {"worker": f"./{web_bundle.WORKER}"}
    scripts = web_bundle.split({**web, "runtime/assets.js": files_module(assets, urls)})
    app = scripts.files | web_bundle.worker(web).files
    page = guarded(web["index.html"].decode(), web_bundle.plain(web, web_bundle.GUARD))
    # The page counts too: it is told from other releases' pages by this name alone.
    folder = f"app-{digest(python_bundle.zipped(app), page)}"
    late = [f"./{folder}/{name}" for name in scripts.needed_later()]
    page = with_meta(preloading(page, scripts.needed_at_once()), "pygrid-late", " ".join(late))
    site = {
        **{name: content for name, content in web.items() if name.startswith((*AT_THE_ROOT, "languages/"))},
        **{f"{folder}/{name}": content for name, content in app.items()},
        **{asset.path: asset.content for asset in assets.values()},
        "index.html": linked(page, app, folder).encode(),
    }
    return {**site, "service-worker.js": service_worker(site, folder), **licences()}


def read_web() -> Files:
    node()
    font = TYPEFACE / "files" / "outfit-latin-wght-normal.woff2"
    return {
        **read(WEB),
        "fonts/outfit.woff2": font.read_bytes(),
        "board/glyphs.js": glyphs_module(),
        "workshop/phrases.js": module({"PHRASES": workshop_phrases()}),
    }


def runtime(sources: Files) -> dict[str, Asset]:
    return {
        "loader": Asset("pyodide.js", python_bundle.deflated_file(PYODIDE / "pyodide.mjs")),
        "module": Asset("pyodide.asm.js", python_bundle.deflated_file(PYODIDE / "pyodide.asm.mjs")),
        "wasm": Asset("pyodide.asm.wasm", python_bundle.deflated_file(PYODIDE / "pyodide.asm.wasm")),
        "stdlib": Asset("stdlib", python_bundle.stdlib(sources)),
        "core": Asset("core", python_bundle.core(sources)),
    }


def glyphs_module() -> bytes:
    """The real web/board/glyphs.js."""
    return module(
        {name: getattr(glyphs, name) for name in ("MARKS", "SHAPES", "FACES", "LETTERS", "FACE_DROP")}
    )


def files_module(assets: dict[str, Asset], urls: dict[str, str]) -> bytes:
    """The real web/runtime/assets.js."""
    downloads = {
        key: {"url": urls[key], "size": len(asset.content), "sha256": sha256(asset.content)}
        for key, asset in assets.items()
    }
    return module({"DOWNLOADS": downloads, "WORKER": urls["worker"], "ABI": pyodide_info()["abi_version"]})


def module(exports: Mapping[str, object]) -> bytes:
    return "".join(f"export const {name} = {json.dumps(value)};" for name, value in exports.items()).encode()


def filled_in(page: str, boot_data: str, address: str) -> str:
    """The page with its boot data and public address."""
    if address:
        if not re.fullmatch(r"https?://[^\s?#\"<>]+", address):
            raise BuildError(f"The public address must look like https://example.org/pygrid/, not {address}")
        address = address if address.endswith(("/", ".html")) else address + "/"
        page = with_meta(page, "pygrid-address", address)
        image = r'(?<=property="og:image" content=")[^"]+'
        page = re.sub(image, lambda found: html.escape(urljoin(address, found[0])), page)
    return replace_once(page, '{"bootData":null}', boot_data.strip().replace("<", "\\u003c"))


def offering(page: str, scripts: dict[str, str]) -> str:
    """The page with the address of each language's script."""
    metas = "".join(f'<meta name="pygrid-language-{tag}" content="{url}">' for tag, url in scripts.items())
    own = '<meta name="pygrid-language-en" content="">'
    return replace_once(page, own, own + metas)


def with_meta(page: str, name: str, content: str) -> str:
    start = f'<meta name="{name}" content="'
    return replace_once(page, start, start + html.escape(content))


def guarded(page: str, guard: str) -> str:
    """The page with the guard inside it, where that can't fail to load, and allowed by its policy."""
    page = replace_once(page, "script-src ", f"script-src 'sha256-{sha256(guard.encode())}' ")
    return replace_once(page, '<script src="./guard.js">', f"<script>{guard}")


def preloading(page: str, scripts: list[str]) -> str:
    """The page asking for all the scripts at once, instead of finding each in the one before."""
    links = "".join(f'<link rel="modulepreload" href="./{name}">' for name in scripts)
    return replace_once(page, "</head>", links + "</head>")


def linked(page: str, app: Files, folder: str) -> str:
    """The page pointing into the app's folder."""
    return LOCAL_REFERENCE.sub(
        lambda ref: f'{ref[1]}="./{folder}/{ref[2]}"' if ref[2] in app else ref[0], page
    )


def service_worker(site: Files, folder: str) -> bytes:
    unlisted = "index.html", "service-worker.js", ".map"  # Only a debugger asks for a source map.
    hashes = {name: sha256(site[name]) for name in site if not name.endswith(unlisted)}
    release = {"app": folder, "version": digest(json.dumps(hashes)), "files": hashes}
    script = site["service-worker.js"].decode()
    return replace_once(script, 'JSON.parse("{{release}}")', json.dumps(release)).encode()


def licences() -> Files:
    texts = {
        **read(Path(__file__).with_name("licences")),
        "pygrid.txt": (ROOT / "LICENSE").read_bytes(),
        "outfit.txt": (TYPEFACE / "LICENSE").read_bytes(),
        **{f"{name}.txt": (NODE_MODULES / name / "LICENSE").read_bytes() for name in web_bundle.PACKAGES},
    }
    return {f"licences/{name}": text for name, text in texts.items()}


def replace_once(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise BuildError(f"The build expects to find {old} in web/ exactly once")
    return text.replace(old, new)


def sha256(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()
