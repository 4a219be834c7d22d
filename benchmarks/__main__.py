"""Runs the benchmarks that are named, or all of them, on this tree and perhaps on another commit.

The other commit is unpacked and given this tree's benchmarks and browser driver, so that the same code
measures both. Whatever else a benchmark imports from `pygrid`, `tools` and `tests`, and the site that it
builds, are the measured tree's.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import figures
from benchmarks.figures import Figure
from tools.toolchain import ROOT, BuildError, cached, run

NAMES = (
    "startup",
    "response",
    "cascades",
    "saves",
    "solver",
    "variants",
    "library",
    "judges",
    "check",
    "deals",
    "goals",
    "scale",
)


def unpacked(revision: str) -> Path:
    """A commit's files, with this tree's benchmarks. It installs what its own build needs, and keeps that."""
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
    # Not into its package, or a build that doesn't know the driver would put it in the site.
    shutil.copy(ROOT / "pygrid" / "browser.py", tree / "benchmarks" / "driver.py")
    return tree


def lacking(tree: Path, name: str) -> str:
    """Why a benchmark can't even be imported in a tree, as when it measures something newer; or nothing."""
    command = [sys.executable, "-c", f"import benchmarks.{name}"]
    done = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    return done.stderr.splitlines()[-1] if done.returncode else ""


def measured(tree: Path, label: str, name: str, *arguments: str) -> list[Figure]:
    """It gets a process of its own, or one benchmark's peak memory would be counted as the next one's."""
    print(f"\n== {name}, {label}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        (record := Path(scratch, "figures")).touch()
        env = os.environ | {figures.RECORD: str(record)}
        if data := env.get("PYGRID_DATA"):
            env["PYGRID_DATA"] = str(Path(data).resolve())
        status = subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments], cwd=tree, env=env)
        if status not in (0, figures.MISSED):
            raise BuildError(f"The benchmark {name} failed on {label}.")
        return figures.read(record.read_text(encoding="utf-8"))


def compared(other: Path, revision: str, name: str, *arguments: str) -> list[Figure]:
    """This tree's figures, once they have been printed beside the other's."""
    if reason := lacking(other, name):
        print(f"\n== {name} can't be measured on {revision}: {reason}", flush=True)
        return measured(ROOT, "this tree", name, *arguments)
    theirs = measured(other, revision, name, *arguments)
    ours = measured(ROOT, "this tree", name, *arguments)
    print(f"\n== {name}, compared", *figures.comparison(ours, theirs, revision), sep="\n", flush=True)
    return ours


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help="with its arguments, if any, in quotes")
    parser.add_argument("--against", metavar="REV")
    options = parser.parse_intermixed_args()
    chosen = [shlex.split(words) or [""] for words in options.names or NAMES]
    if unknown := {name for name, *_ in chosen} - set(NAMES):
        sys.exit(f"There is no benchmark called {min(unknown)}. Choose from: {', '.join(NAMES)}.")
    other = None if options.against is None else unpacked(options.against)
    ours = []
    for words in chosen:
        ours += compared(other, options.against, *words) if other else measured(ROOT, "this tree", *words)
    if missed := [str(figure) for figure in ours if figure.missed]:
        sys.exit("\n".join(["\nThis tree missed:", *missed]))


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
