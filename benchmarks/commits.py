"""Other commits, unpacked so that benchmarks can measure them beside this tree."""

import shutil
import sys
from pathlib import Path

from tools.python_bundle import Files
from tools.toolchain import ROOT, BuildError, cached, read, run


def unpack_commit(revision: str) -> Path:
    """Return a cached folder with the commit's files and this tree's benchmarks.

    The commit's own build installs its dependencies there, so they are cached too.
    """
    try:
        commit = run("git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").strip()
    except BuildError as error:
        raise BuildError(f"There is no commit called {revision} here.\n{error}") from None

    def unpack(folder: Path) -> None:
        run("git", "archive", "--output", archive := folder.with_suffix(".zip"), commit)
        shutil.unpack_archive(archive, folder)

    tree = cached(f"commit-{commit}", unpack)
    shutil.rmtree(tree / "benchmarks", ignore_errors=True)
    shutil.copytree(ROOT / "benchmarks", tree / "benchmarks", ignore=shutil.ignore_patterns("__pycache__"))
    # The driver stays outside the `pygrid` package, or an older build would include it in the site.
    shutil.copy(ROOT / "pygrid" / "browser.py", tree / "benchmarks" / "driver.py")
    return tree


def site_of(revision: str) -> Files:
    """Return the site that a commit's own build makes."""
    tree = unpack_commit(revision)
    run(sys.executable, tree / "build.py")
    return read(tree / "dist")
