"""Prints the minified size of the JavaScript in each folder of web/, and the total without the Workshop.

Each file is minified alone, so that the figures leave out packages and don't depend on the bundling.
"""

import tempfile
from collections import Counter
from pathlib import Path

from tools.toolchain import esbuild, read
from tools.website import WEB


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        esbuild(absWorkingDir=WEB, entryPoints=["**/*.js"], outdir=scratch, minify=True, charset="utf8")
        scripts = read(Path(scratch))
    folders: Counter[str] = Counter()
    for name, content in scripts.items():
        folders[f"web/{name.rpartition('/')[0]}"] += len(content)
    inside = folders.pop("web/workshop")
    totals = [("outside the Workshop", folders.total()), ("inside the Workshop", inside)]
    for label, size in folders.most_common() + totals:
        print(f"{label:24}{size:8,}")


if __name__ == "__main__":
    main()
