"""The Python that the site ships: the core, and the part of the standard library it needs, as bytecode.

Compiling is what makes start-up quick, and trimming pays for bytecode being larger than source.
"""

import ast
import io
import json
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from tools.pyodide_node import STOCK_STDLIB, run_code
from tools.toolchain import (
    ROOT,
    cached,
    digest,
    node,
    npm_version,
    packages,
    packages_for_pyodide,
    run,
    venv_program,
)

Files = Mapping[str, bytes]

# Paths in the package that only a computer with a command line has use for.
HOST_ONLY = (
    "pygrid/browser.py",
    "pygrid/cli/",
    "pygrid/__main__.py",
    "pygrid/environment.py",
    "pygrid/library/",
    "pygrid/parallel.py",
    "pygrid/py.typed",
)
# What `json.detect_encoding` may answer.
DETECTED_CODECS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le")
COULD_NAME_A_CODEC = re.compile(
    r"(utf|latin|ascii|cp\d|iso|windows|mac_|\w*unicode_escape)[\w-]*", re.IGNORECASE
)

# The build itself runs on a bare Python, so this runs in another process.
DEFLATE_IN_PLACE = """
import pathlib, sys
sys.path.insert(0, sys.argv[1])
import deflate
file = pathlib.Path(sys.argv[2])
file.write_bytes(deflate.zlib_compress(file.read_bytes(), 12))
"""

BROTLI_IN_PLACE = """
const [fs, zlib, file] = [require("fs"), require("zlib"), process.argv[1]];
const params = { [zlib.constants.BROTLI_PARAM_LGWIN]: 24 };
fs.writeFileSync(file, zlib.brotliCompressSync(fs.readFileSync(file), { params }));
"""

# At start-up Pyodide loads an event loop and a package installer, which bring in half of its library.
# The core is synchronous and installs nothing, so these keep only the names that start-up touches, and
# the two JavaScript objects that Pyodide expects Python to hold when it takes a snapshot.
STAND_INS = {
    # This one is only put off: it is slow to import, and nothing but printing a traceback uses it.
    "_colorize.py": b"def __getattr__(name): return getattr(__import__('_late_colorize'), name)",
    "asyncio/__init__.py": b"def __getattr__(name): return NotImplemented",
    "pyodide/webloop.py": b"from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": (
        b"from pyodide_js import loadedPackages\n"
        b"from collections import UserString\n"
        b"SITE_PACKAGES = DSO_DIR = UserString('/lib')\n"
        b"def init_loaded_packages(): pass"
    ),
}


def core_sources() -> Files:
    paths = (path for path in sorted((ROOT / "pygrid").rglob("*")) if path.is_file())
    named = ((path.relative_to(ROOT).as_posix(), path) for path in paths if "__pycache__" not in path.parts)
    return {name: path.read_bytes() for name, path in named if not name.startswith(HOST_ONLY)}


def core(sources: Files) -> bytes:
    """A deflated zip of the compiled core."""

    def make(path: Path) -> None:
        path.write_bytes(deflated(zipped(compiled(sources, using=compiled_stdlib()))))

    return cached(f"core-{recipe(zipped(sources))}.bin", make).read_bytes()


def stdlib(sources: Files) -> bytes:
    """A deflated zip of the compiled standard library, cut down to what `sources` need."""
    imports, words = imports_and_codecs(source for name, source in sources.items() if name.endswith(".py"))
    program = Path(__file__).with_name("stdlib_needs.py").read_text() + f"\nmain({imports}, {words})"

    def make(path: Path) -> None:
        stock = unzipped(STOCK_STDLIB)
        whole = {**stock, "_late_colorize.py": stock["_colorize.py"], **STAND_INS}
        path.write_bytes(zipped(whole))
        needed = {name: whole[name] for name in json.loads(run_code(program, stdlib=path))}
        path.write_bytes(deflated(zipped(compiled(needed, using=compiled_stdlib()))))

    return cached(f"stdlib-{recipe(program)}.bin", make).read_bytes()


def imports_and_codecs(sources: Iterable[bytes]) -> tuple[list[str], list[str]]:
    """Every outside module that the sources import, however late, and every codec that they may name."""
    imports, words = set[str](), set[str]()
    for part in (part for source in sources for part in ast.walk(ast.parse(source))):
        match part:
            case ast.Import(names):
                imports.update(alias.name for alias in names)
            case ast.ImportFrom(str(module), names, level=0):
                imports.update(
                    [module], (f"{module}.{alias.name}" for alias in names if alias.name.islower())
                )
            case ast.Constant(str(word)) if COULD_NAME_A_CODEC.fullmatch(word):
                words.add(word)
            case ast.Attribute(attr="detect_encoding"):
                words.update(DETECTED_CODECS)
    return sorted(name for name in imports if name.split(".")[0] != "pygrid"), sorted(words)


def compiled_stdlib() -> Path:
    """The whole standard library as bytecode. Pyodide starts much sooner from it."""

    def make(path: Path) -> None:
        path.write_bytes(zipped(compiled(unzipped(STOCK_STDLIB), using=STOCK_STDLIB)))

    return cached(f"whole-stdlib-{recipe()}.zip", make)


def compiled(files: Files, using: Path) -> Files:
    """The files after pyodide-build's py-compile, run in Pyodide with the standard library `using`."""
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "files.zip")
        archive.write_bytes(zipped(files))
        run_code(
            "from pyodide_build.cli.py_compile import main\n"
            "main(['/scratch/files.zip', '--silent', '--compression-level', '0'])",
            mounts={"/scratch": Path(scratch), "/compiler": packages_for_pyodide("compiler")},
            env={
                "PYTHONPATH": "/compiler",
                "PYTHONOPTIMIZE": "2",  # no docstrings or asserts
                "PYTHONNODEBUGRANGES": "1",  # a traceback gives lines, but no columns
                "SOURCE_DATE_EPOCH": "1000000000",  # the same source gives the same bytes
            },
            stdlib=using,
        )
        return unzipped(archive)


def recipe(*inputs: bytes | str) -> str:
    """A cache key: the inputs, and the tools that work on them."""
    tools = Path(__file__), ROOT / "requirements/compiler.txt", ROOT / "requirements/deflate.txt"
    return digest(str(npm_version("pyodide")), *(path.read_bytes() for path in tools), *inputs)


def zipped(files: Files) -> bytes:
    """An uncompressed zip: it deflates better as a whole, and Python imports from it faster."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def deflated(content: bytes) -> bytes:
    """Not gzip, which some hosts recognise, and have the browser unpack before the page can check it."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "content")
        file.write_bytes(content)
        run(venv_program("python"), "-c", DEFLATE_IN_PLACE, packages("deflate"), file)
        return file.read_bytes()


def as_brotli(deflated_content: bytes) -> bytes:
    """The same content in Brotli, which is a sixth smaller, and takes Node half a minute for the wasm."""

    def make(path: Path) -> None:
        path.write_bytes(zlib.decompress(deflated_content))
        run(node(), "--eval", BROTLI_IN_PLACE, path)

    return cached(f"brotli-{digest(BROTLI_IN_PLACE, deflated_content)}.bin", make).read_bytes()


def deflated_file(path: Path) -> bytes:
    content = path.read_bytes()
    name = f"{path.name}-{recipe(content)}.bin"
    return cached(name, lambda draft: draft.write_bytes(deflated(content))).read_bytes()
