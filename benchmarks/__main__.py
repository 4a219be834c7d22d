"""Runs the named benchmarks, or all of them, on this tree and optionally on another commit.

The other commit is unpacked and given this tree's benchmarks and browser driver, so that the same code
measures both. The site, and everything else that a benchmark imports from `pygrid`, `tools` and `tests`, come
from the tree that is being measured. A benchmark in `IN_TURNS` instead opens both trees' sites and times them
in turns, because a machine's speed can change by more than the difference between two commits.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import figures
from benchmarks.commits import unpack_commit
from benchmarks.figures import Figure
from tools.toolchain import ROOT, BuildError

NAMES = (
    "startup",
    "response",
    "cascades",
    "saves",
    "rush",
    "spinoffs",
    "survey",
    "solver",
    "variants",
    "library",
    "judges",
    "check",
    "deals",
    "goals",
    "review",
    "scale",
)
IN_TURNS = ("saves",)  # These take `--against` themselves.


def import_error(tree: Path, name: str) -> str:
    """Return the error from importing a benchmark in `tree`, or "". An old commit may lack what it needs."""
    command = [sys.executable, "-c", f"import benchmarks.{name}"]
    done = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    return done.stderr.splitlines()[-1] if done.returncode else ""


def run_benchmark(tree: Path, label: str, name: str, *arguments: str) -> list[Figure]:
    """Run a benchmark in `tree` and return its figures. A new process keeps its peak memory separate."""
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


def run_and_compare(other: Path, revision: str, name: str, *arguments: str) -> list[Figure]:
    """Run a benchmark in both trees, print the figures side by side, and return this tree's figures."""
    if name in IN_TURNS:
        return run_benchmark(ROOT, f"this tree and {revision}", name, *arguments, "--against", revision)
    if reason := import_error(other, name):
        print(f"\n== {name} can't be measured on {revision}: {reason}", flush=True)
        return run_benchmark(ROOT, "this tree", name, *arguments)
    theirs = run_benchmark(other, revision, name, *arguments)
    ours = run_benchmark(ROOT, "this tree", name, *arguments)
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
    other = None if options.against is None else unpack_commit(options.against)
    ours = []
    for words in chosen:
        ours += (
            run_and_compare(other, options.against, *words)
            if other
            else run_benchmark(ROOT, "this tree", *words)
        )
    if missed := [str(figure) for figure in ours if figure.missed]:
        sys.exit("\n".join(["\nThis tree missed:", *missed]))


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
