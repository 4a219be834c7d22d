"""Every check, quickest first. `build.py test` runs this module in the checkout's own environment."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import playwright

from tools import pyodide_node, python_bundle
from tools.toolchain import NODE_MODULES, ROOT, BuildError, node, packages_for_pyodide, venv_program

# These need processes, sockets or a browser; the rest of tests/ is about the core.
HOST_ONLY_TESTS = ("tests/browser", "tests/cli", "tests/tools")
SLOW_TESTS = ("tests/deal/test_bank.py",)  # Only the full run on the host has time for these.
CORE_SAMPLE = ("--hypothesis-profile=sample", *(f"--ignore={path}" for path in HOST_ONLY_TESTS + SLOW_TESTS))
SMOKE_TEST = "tests/browser/board/test_mouse.py::test_the_command_lines_solution_clears_its_link"
# What each runs side by side, after the linters and the site.
GROUPS = {"quick": ("smoke", "core"), "all": ("pyodide", "pytest")}

# Playwright comes with a recent Node. Node 20 lacks WebAssembly's garbage collection, without which Pyodide
# makes each call to a C function through JavaScript. If Playwright's is not found, the usual one is used.
PLAYWRIGHTS_NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))

Check = Callable[[], bool]


def command(*words: str | Path) -> Check:
    return lambda: subprocess.run(words, cwd=ROOT, check=False).returncode == 0


def core_tests_in_pyodide(*chosen: str) -> bool:
    """On the very core and standard library that the site ships."""
    options = ["--quiet", "--capture=sys", "-p", "no:cacheprovider"]
    # The fault handler's time limit needs a thread. Without the plugin, its settings count as unknown.
    options += ["-p", "no:faulthandler", "-W", "ignore:Unknown config option"]
    options += [*CORE_SAMPLE, *chosen]
    sources = python_bundle.core_sources()
    with tempfile.TemporaryDirectory() as scratch:
        shipped = Path(scratch)
        (shipped / "core.zip").write_bytes(zlib.decompress(python_bundle.core(sources)))
        (shipped / "stdlib.zip").write_bytes(zlib.decompress(python_bundle.stdlib(sources)))
        shutil.copy(pyodide_node.STOCK_STDLIB, shipped / "whole-stdlib.zip")
        try:
            pyodide_node.run_code(
                f"from tools.shipped_python import main\nmain({options})",
                mounts={"/packages": packages_for_pyodide("pyodide-tests"), "/shipped": shipped},
                env={"PYTHONPATH": "/packages"},
                stdlib=shipped / "stdlib.zip",
                capture=False,
                node_program=PLAYWRIGHTS_NODE,
            )
        except BuildError:
            return False
    return True


def linters() -> dict[str, Check]:
    biome = node(), NODE_MODULES / "@biomejs/biome/bin/biome"
    tsc = node(), NODE_MODULES / "typescript/bin/tsc"
    declare = command(sys.executable, "-m", "tools.declarations")
    return {
        "ruff": command(venv_program("ruff"), "check"),
        "format": command(venv_program("ruff"), "format", "--check"),
        "layers": command(venv_program("lint-imports"), "--no-logo"),
        "biome": command(*biome, "check", "--error-on-warnings"),
        "tsc": lambda: declare() and command(*tsc)(),
        "tsc-workers": command(*tsc, "--project", "tsconfig.workers.json"),
        "mypy": command(venv_program("mypy")),
    }


def in_processes(count: int) -> tuple[str, ...]:
    """Files are handed out in order, so the slow browser tests start early and short files fill the end."""
    return f"--numprocesses={count}", "--dist=loadfile", "--no-loadscope-reorder"


def checks() -> dict[str, Check]:
    pytest = venv_program("pytest"), "--quiet"
    cores = min(os.cpu_count() or 1, 4)
    return {
        **linters(),
        "site": command(sys.executable, "-c", "from tools import website; website.whole_site()"),
        "smoke": command(*pytest, SMOKE_TEST),
        "core": command(*pytest, *in_processes(cores), *CORE_SAMPLE),
        "pyodide": core_tests_in_pyodide,
        # A browser test spends part of its time waiting for frames and animations.
        "pytest": command(*pytest, *in_processes(cores + 1)),
    }


def timed(name: str, check: Check) -> bool:
    print(f"\n== {name}", flush=True)
    start = time.monotonic()
    passed = check()
    print(f"== {name} {'passed' if passed else 'FAILED'} in {time.monotonic() - start:.0f} s", flush=True)
    return passed


def failures(names: Iterable[str]) -> list[str]:
    known = checks()
    return [name for name in names if not timed(name, known[name])]


def failures_beside(aside: str, names: Iterable[str]) -> list[str]:
    """One check, which uses one core, goes on in another process and reports last."""
    words = [sys.executable, "-m", "tools.checks", aside]
    with ThreadPoolExecutor() as pool:
        other = pool.submit(subprocess.run, words, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        failed = failures(names)
    sys.stdout.buffer.write(other.result().stdout)
    return [*failed, aside] if other.result().returncode else failed


def failures_of(name: str) -> list[str]:
    if name not in GROUPS:
        return failures([name])
    aside, tests = GROUPS[name]
    # The site comes first, or each process that tests it would fill the cache for itself.
    return failures_beside("site", linters()) + failures_beside(aside, [tests])


def main(names: list[str]) -> None:
    # Hundreds of processes import pygrid and the tests, and each would compile them again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    known = [*GROUPS, *checks()]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no check called {min(unknown)}. Choose from: {', '.join(known)}.")
    if failed := [check for name in names or ["all"] for check in failures_of(name)]:
        sys.exit(f"\nFailed: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
