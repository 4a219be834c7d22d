#!/usr/bin/env python3
"""Builds, plays, tests and measures pygrid. Each command first installs what it needs.

build.py                  write the site to dist/
build.py play             build it, serve it and open it
build.py single           also write dist/pygrid.html, a single file that can be opened from disk
build.py words [LANG...]  update locales/ from the source's texts, and start a catalogue for each LANG
build.py test [CHECK...]  run every check, or those named; `quick` leaves out the slow ones
build.py bench [NAME...]  run every benchmark, or those named; --against REV also measures that commit
"""

import argparse
import os
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("pygrid needs Python 3.11 or newer.")

from tools import single_file, toolchain, website

DIST = toolchain.ROOT / "dist"
SINGLE = DIST / "pygrid.html"


def site(options: argparse.Namespace) -> None:
    # Rebuilding replaces dist/, so carry over the single file if it has been built.
    single_page = {SINGLE.name: SINGLE.read_bytes()} if SINGLE.exists() else {}
    toolchain.write({**website.whole_site(options.address), **single_page}, DIST)
    print(f"The site is in {DIST}", file=sys.stderr)


def play(options: argparse.Namespace) -> None:
    from pygrid.cli.serve import serve
    from pygrid.errors import PygridError

    site(options)
    try:
        serve(DIST, options.port, open_browser=not options.no_open)
    except PygridError as error:
        raise toolchain.BuildError(error) from None


def single(options: argparse.Namespace) -> None:
    site(options)
    single_file.build(SINGLE, options.address)
    print(f"The single file is {SINGLE}", file=sys.stderr)


def words(options: argparse.Namespace) -> None:
    run_in_venv("tools.catalogs", *options.names)


def test(options: argparse.Namespace) -> None:
    run_in_venv("tools.chromium")
    run_in_venv("tools.checks", *options.names)


def bench(options: argparse.Namespace) -> None:
    run_in_venv("tools.chromium")
    against = [] if options.against is None else [f"--against={options.against}"]
    run_in_venv("benchmarks", *against, *options.names)


def run_in_venv(module: str, *arguments: str) -> None:
    """Run a module in .venv, after installing the development packages, and exit if it fails."""
    toolchain.node()
    toolchain.install_dev_requirements()
    command = [str(toolchain.venv_program("python")), "-m", module, *arguments]
    if status := subprocess.call(command, cwd=toolchain.ROOT):
        sys.exit(status)


def main() -> None:
    commands = {command.__name__: command for command in (site, play, single, words, test, bench)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", nargs="?", choices=commands, default="site")
    parser.add_argument(
        "names", nargs="*", help="the languages for words, the checks for test, or the benchmarks"
    )
    parser.add_argument(
        "--address",
        default=os.environ.get("PYGRID_ADDRESS", ""),
        help="where the site is published, for shared links (default: $PYGRID_ADDRESS)",
    )
    parser.add_argument("--port", type=int, default=8758, help="for play (default: %(default)s)")
    parser.add_argument("--no-open", action="store_true", help="for play: don't open a browser")
    parser.add_argument("--against", metavar="REV", help="for bench: a commit to compare this tree with")
    options = parser.parse_intermixed_args()
    try:
        commands[options.command](options)
    except toolchain.BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
