"""Finds or installs what the build needs, inside the checkout, and caches slow results."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
OLDEST_NODE = 20


class BuildError(Exception):
    """A build step failed. The message says why."""


def run(*command: str | Path, text: str = "", cwd: Path = ROOT) -> str:
    """Run a command with `text` as its input, and return its output."""
    # pip's isolated builds set PYTHONPATH, which would hide our environment's packages from it.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    process = subprocess.run(
        command, input=text, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False
    )
    if process.returncode:
        raise BuildError(f"`{' '.join(map(str, command))}` failed:\n{process.stdout}{process.stderr}".strip())
    return process.stdout


def digest(*parts: bytes | str) -> str:
    """Return a short hash of the parts, for use in file names."""
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:10]


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """Return the path of the file or folder `name` in the cache. If it is missing, `make(path)` creates it.

    The entry appears atomically, so builds may be interrupted or run side by side.
    """
    path = CACHE / name
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            staged = Path(scratch, name)
            make(staged)
            try:
                staged.rename(path)
            except OSError:
                if not path.exists():
                    raise
    return path


@cache
def node() -> str:
    """Return the path of Node, after installing the packages of package-lock.json if necessary."""
    program, npm = shutil.which("node"), shutil.which("npm")
    if not program or not npm:
        raise BuildError(f"Building the site needs Node {OLDEST_NODE} or newer and npm on PATH.")
    version = run(program, "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Building the site needs Node {OLDEST_NODE} or newer, not {version}.")
    manifest = json.loads((ROOT / "package.json").read_text())
    wanted = manifest["dependencies"] | manifest["devDependencies"]
    if any(npm_version(name) != pinned for name, pinned in wanted.items()):
        print("Installing npm packages", file=sys.stderr)
        run(npm, "ci", "--include=dev", "--ignore-scripts")
    return program


def npm_version(package: str) -> str | None:
    """Return the installed version of an npm package, or None if it isn't installed."""
    manifest = NODE_MODULES / package / "package.json"
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


def pyodide_info() -> dict[str, str]:
    """Return Pyodide's description of itself, which includes its `python` version and `abi_version`."""
    node()
    return dict(json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"])


def venv_program(name: str) -> Path:
    """Return the path of a program in .venv. Create the environment if it doesn't exist."""
    programs = VENV / ("Scripts" if os.name == "nt" else "bin")
    if not shutil.which("pip", path=programs):
        run(sys.executable, "-m", "venv", VENV)
    return programs / name


def install_dev_requirements() -> None:
    """Install requirements/dev.txt into .venv, unless this version of the file is installed already."""
    requirements = ROOT / "requirements" / "dev.txt"
    python, stamp = venv_program("python"), VENV / f"installed-{digest(requirements.read_bytes())}"
    if not stamp.exists():
        print("Installing Python packages into .venv", file=sys.stderr)
        run(python, "-m", "pip", "install", "--requirement", requirements)
        for stale in VENV.glob("installed-*"):
            stale.unlink()
        stamp.touch()


def packages(name: str, *pip_options: str) -> Path:
    """Return a cached folder in which the packages of requirements/NAME.txt are installed."""
    requirements = ROOT / "requirements" / f"{name}.txt"

    def install(folder: Path) -> None:
        options = "--no-deps", "--no-compile", *pip_options
        run(venv_program("python"), "-m", "pip", "install", "-r", requirements, "--target", folder, *options)

    return cached(f"{name}-{digest(requirements.read_bytes())}", install)


def packages_for_pyodide(name: str) -> Path:
    """Return a folder as `packages` does, with the packages built for Pyodide's Python."""
    info = pyodide_info()
    return packages(
        name,
        *("--python-version", info["python"], "--ignore-requires-python"),
        *("--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--only-binary", ":all:"),
    )


def esbuild(**options: object) -> Any:
    """Run esbuild with the options of its JavaScript API, and return its metafile."""
    script = """
        const options = JSON.parse(require("fs").readFileSync(0, "utf8"));
        console.log(JSON.stringify(require("esbuild").buildSync({ ...options, metafile: true }).metafile));
    """
    command = node(), "--input-type=commonjs", "--eval", script
    return json.loads(run(*command, text=json.dumps(options, default=str)))


def read(folder: Path) -> dict[str, bytes]:
    """Return the content of every file under a folder by relative path, except for dotfiles."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write(files: Mapping[str, bytes], target: Path) -> None:
    """Replace the folder `target` with these files in one step, so that a server never shows half a site."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".building-") as scratch:
        staged = Path(scratch, "new")
        for name, content in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).write_bytes(content)
        if target.exists():
            shutil.move(target, Path(scratch, "old"))
        staged.rename(target)
