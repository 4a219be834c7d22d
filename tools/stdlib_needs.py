"""Runs inside Pyodide, and prints which files of the standard library a list of imports needs.

It imports the modules into a fresh interpreter and lists everything that is loaded, so the files that
Pyodide itself needs are included. This file's own imports are included too, so it has few of them.
"""

import ast
import codecs
import contextlib
import importlib
import json
import sys
from collections.abc import Iterator
from zipimport import zipimporter

# The standard library imports these only to test, debug or document itself, or to run as a command.
NEVER_CALLED = {"argparse", "doctest", "getopt", "pdb", "pydoc", "unittest", "pickle", "profile", "cProfile"}
# The interpreter's C code imports these without any import statement.
IMPORTED_FROM_C = {"datetime": ["_strptime"], "builtins": ["_pylong", "encodings.ascii", "encodings.cp437"]}


def try_import(name: str) -> None:
    # An import may fail: `from a import b` is tried as the module a.b, and some modules need another OS.
    with contextlib.suppress(ImportError):
        importlib.import_module(name)


def late_imports(source: str) -> Iterator[str]:
    """Yield the modules that are imported inside functions, as `Counter.most_common` imports heapq."""
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef):
            for node in ast.walk(function):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    yield node.module


def zip_loader(name: str) -> zipimporter | None:
    """Return the loader of a module from the standard library's zip, or None for any other module."""
    loader = getattr(sys.modules.get(name), "__loader__", None)
    return loader if isinstance(loader, zipimporter) else None


def main(imports: list[str], codec_names: list[str]) -> None:
    for name in ["builtins", "_late_colorize", *imports]:
        try_import(name)
        source = loader.get_source(name) if (loader := zip_loader(name)) else None
        for other in {*late_imports(source or ""), *IMPORTED_FROM_C.get(name, [])} - NEVER_CALLED:
            try_import(other)
    for codec in codec_names:
        with contextlib.suppress(LookupError):
            codecs.lookup(codec)
    files = {str(sys.modules[name].__file__) for name in sys.modules if zip_loader(name)}
    print(json.dumps(sorted(file.partition(".zip/")[2] for file in files)))
