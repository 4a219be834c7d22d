"""`pygrid cases`, which prints a contest problem's tests or writes them to a folder with their answers."""

import sys
from contextlib import suppress
from pathlib import Path

from pygrid.errors import PygridError
from pygrid.judge import judge
from pygrid.judge.cases import TESTS, input_of


def print_input(problem: str, seed: str) -> None:
    """Print all of the problem's tests as one contest input."""
    boards = [rows for test in TESTS[problem] for rows in test.boards(seed)]
    sys.stdout.buffer.write(input_of(problem, boards).encode())


def write_tests(problem: str, seed: str, folder: Path) -> None:
    """Write NAME.in and NAME.ans for each test. Write nothing if that would replace a different file."""
    files = {}
    for name, test in zip(_test_names(problem), TESTS[problem], strict=True):
        text = input_of(problem, test.boards(seed))
        files[folder / f"{name}.in"] = text.encode()
        files[folder / f"{name}.ans"] = "".join(judge(problem, text)).encode()
    others = {name for other in TESTS if other != problem for name in _test_names(other)} - set(
        _test_names(problem)
    )
    if found := [name for name in sorted(others) if (folder / f"{name}.in").exists()]:
        raise PygridError(
            f"{str(folder)!r} has another problem's tests, such as {found[0]}: name another folder"
        )
    missing = {path: content for path, content in files.items() if not _is_already_written(path, content)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in missing.items():
            _create_file(path, content)
    except OSError as error:
        cause = "it isn't a folder" if folder.is_file() else error.strerror
        raise PygridError(f"can't write in {str(folder)!r}: {cause}") from None
    print(f"{len(TESTS[problem])} tests are in {str(folder)!r}, each as NAME.in and NAME.ans.")


def _test_names(problem: str) -> list[str]:
    return [f"{number:02}-{test.name}" for number, test in enumerate(TESTS[problem], 1)]


def _is_already_written(path: Path, content: bytes) -> bool:
    """Return whether the file exists with this content. Raise an error if something else is at `path`."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return True
    if path.exists() or path.is_symlink():
        advice = "move it, or name another folder"
        raise PygridError(f"{str(path)!r} exists and isn't this test, so nothing was written: {advice}")
    return False


def _create_file(path: Path, content: bytes) -> None:
    """Write a new file, and delete it if that fails. A truncated test would fail a correct program."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise
