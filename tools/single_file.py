"""Builds the site as one HTML file.

Everything is inlined, because browsers load no modules or workers from disk.
"""

import base64
import re
from pathlib import Path

from pygrid.cli.serve import content_type
from tools import languages, python_bundle, web_bundle, website
from tools.toolchain import BuildError

POLICY = re.compile(r'(?<=http-equiv="Content-Security-Policy")\s+content="[^"]*"')
INSTALLATION_LINK = re.compile(r'<link rel="(manifest|apple-touch-icon)"[^>]*>')
ENTRY = re.compile(r'<script[^>]* src="\./main\.js"[^>]*></script>')


def build(target: Path, address: str = "") -> None:
    web, sources = dict(website.read_web()), python_bundle.core_sources()
    assets = website.runtime(sources)
    urls = {key: data_url(asset.path, asset.content) for key, asset in assets.items()}
    urls["worker"] = data_url("worker.js", web_bundle.self_contained(web, web_bundle.WORKER))
    web["runtime/assets.js"] = website.assets_module(assets, urls)

    web[web_bundle.STYLE] = web_bundle.self_contained(web, web_bundle.STYLE)
    script = web_bundle.self_contained(web, web_bundle.MAIN).decode()

    catalogs = languages.catalogs()
    translations = languages.scripts(web, sources, catalogs)
    page = website.with_boot_data(web["index.html"].decode(), languages.boot_data(sources, catalogs), address)
    page = website.with_languages(
        page, {tag: data_url(f"{tag}.js", text) for tag, text in translations.items()}
    )
    guard = web_bundle.classic_script(web, web_bundle.GUARD)
    page = website.with_guard(page, guard)
    page = INSTALLATION_LINK.sub("", ENTRY.sub("", page))
    page = website.LOCAL_REFERENCE.sub(lambda ref: f'{ref[1]}="{data_url(ref[2], web[ref[2]])}"', page)
    page, policies = POLICY.subn(f' content="{policy(guard, script)}"', page)
    if policies != 1:
        raise BuildError("The build expects web/index.html to have one Content-Security-Policy")
    page = website.replace_once(page, "</body>", f'<script type="module">{script}</script></body>')
    target.write_bytes((page + licence_comment()).encode())


def policy(*scripts: str) -> str:
    """Return the Content-Security-Policy that allows these inline scripts.

    It is the site's policy with `data:` in place of 'self'. The worker inherits it and imports Pyodide under
    it.
    """
    hashes = " ".join(f"'sha256-{website.sha256(script.encode())}'" for script in scripts)
    return (
        f"default-src data:; script-src {hashes} data: blob: 'wasm-unsafe-eval'; "
        "img-src data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'"
    )


def data_url(name: str, content: bytes) -> str:
    return f"data:{content_type(name).replace(' ', '')};base64,{base64.b64encode(content).decode()}"


def licence_comment() -> str:
    """Return an HTML comment that holds all the licence texts."""
    texts = "\n".join(f"{name}\n\n{text.decode()}" for name, text in website.licences().items())
    return f"<!--\n{texts.replace('-->', '->')}\n-->\n"
