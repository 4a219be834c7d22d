"""Runs Python in Pyodide under Node, with the checkout mounted as the working directory."""

import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from tools.toolchain import PYODIDE, ROOT, BuildError, node

STOCK_STDLIB = PYODIDE / "python_stdlib.zip"


def run_code(
    code: str,
    *,
    mounts: Mapping[str, Path] | None = None,
    env: Mapping[str, str] | None = None,
    stdlib: Path = STOCK_STDLIB,
    capture: bool = True,
    node_program: str | Path | None = None,
) -> str:
    """Run a program and return what it prints, or let it print if `capture` is false.

    `mounts` maps paths inside Pyodide to folders outside. PYGRID_DATA is mounted and passed on.
    """
    folders, variables = {"/checkout": ROOT, **(mounts or {})}, dict(env or {})
    if data := os.environ.get("PYGRID_DATA"):
        folders["/data"], variables["PYGRID_DATA"] = Path(data).resolve(), "/data"
    options = json.dumps({"stdlib": stdlib, "mounts": folders, "env": variables}, default=str)
    done = subprocess.run(
        [node_program or node(), Path(__file__).with_suffix(".js"), options],
        input=code,
        capture_output=capture,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        raise BuildError(f"Python failed in Pyodide.\n{done.stdout or ''}{done.stderr or ''}".strip())
    return done.stdout or ""
