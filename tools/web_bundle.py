"""Bundles and minifies the scripts and styles of web/, with esbuild."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.python_bundle import Files
from tools.toolchain import NODE_MODULES, esbuild, node, read, write

MAIN, GUARD, STYLE, WORKER = "main.js", "guard.js", "style.css", "runtime/worker.js"
WORKSHOP_STYLE = "workshop/style.css"
# The npm packages that web/ may import. The site carries the licence of each.
PACKAGES = ("idb",)


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    outputs: dict[str, Any]
    """The entry of each file in esbuild's metafile, which lists its inputs and imports."""

    def needed_at_once(self) -> list[str]:
        """Return the scripts that the main script imports statically, directly or not."""
        scripts = [MAIN]
        for script in scripts:
            for link in self.outputs[f"../out/{script}"]["imports"]:
                name = link["path"].removeprefix("../out/")
                if link["kind"] == "import-statement" and name not in scripts:
                    scripts.append(name)
        return scripts[1:]

    def needed_later(self) -> list[str]:
        """Return the scripts that are loaded only by a dynamic `import()`."""
        return sorted({name for name in self.files if name.endswith(".js")} - {MAIN, *self.needed_at_once()})


def split(web: Files) -> Bundle:
    """Bundle the page's style sheet and scripts. Dynamically imported modules get their own files.

    esbuild makes a file for each combination of entries that share a module, and many small files compress
    badly. So each late entry is made to import the main script. All that is needed at once then stays in one
    file.
    """
    options = {
        "entryPoints": [MAIN, STYLE],
        "splitting": True,
        "sourcemap": True,
        "loader": {".woff2": "file"},
        "assetNames": "[name]",
    }
    late_entries = {
        name: web[name] + f'\nimport "./{"../" * name.count("/")}{MAIN}";'.encode()
        for output in _bundle(web, **options).outputs.values()
        if (name := output.get("entryPoint")) not in (None, MAIN, STYLE)
    }
    return _bundle({**web, **late_entries}, **options)


def worker(web: Files) -> Bundle:
    """Bundle the worker. It shares no file with the page, so that it can start after one request."""
    return _bundle(web, entryPoints=[WORKER], sourcemap=True)


def classic_script(web: Files, entry: str) -> str:
    """Bundle `entry` as a non-module script, which also runs in browsers that are too old for the game."""
    return _bundle(web, entryPoints=[entry], format="iife", target="es2015").files[entry].decode().strip()


def self_contained(web: Files, entry: str) -> bytes:
    """Bundle `entry` as one file, which includes its dynamic imports and any typeface that it uses."""
    return _bundle(web, entryPoints=[entry], loader={".woff2": "dataurl"}).files[entry]


def _bundle(web: Files, **options: object) -> Bundle:
    node()
    with tempfile.TemporaryDirectory() as scratch:
        write(web, Path(scratch, "web"))
        # The packages are copied, so that the checkout's path doesn't appear in the source maps.
        for name in PACKAGES:
            shutil.copytree(NODE_MODULES / name, Path(scratch, "node_modules", name))
        metafile = esbuild(
            absWorkingDir=Path(scratch, "web"),
            outbase=".",
            outdir="../out",
            bundle=True,
            minify=True,
            charset="utf8",
            **{"format": "esm", **options},
        )
        return Bundle(read(Path(scratch, "out")), metafile["outputs"])
