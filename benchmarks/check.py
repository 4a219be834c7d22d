"""The wall-clock time of `pygrid check` on a correct C++ program and on one with a mistake."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.figures import Figure, publish

RIGHT = (Path(__file__).parent / "baselines" / "judges.cpp").read_text()
# SameGame takes the last of equal groups, and Block Party lets tiles fall after each chain.
WRONG = RIGHT.replace("> largest.size()", ">= largest.size()").replace(">= 4)", ">= 4 && chained.empty())")


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/program"
        for source, verdict, most in (RIGHT, "accepted", 5), (WRONG, "wrong answer", 30):
            subprocess.run(["g++", "-O2", "-xc++", "-o", program, "-"], input=source.encode(), check=True)
            for problem in "samegame", "blockparty":
                command = [sys.executable, "-m", "pygrid", "check", problem, "--json", "--", program, problem]
                start = perf_counter()
                report = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
                seconds = perf_counter() - start
                assert json.loads(report)["verdict"] == verdict
                yield Figure(f"{problem}, {verdict}", seconds, "s", at_most=most)


if __name__ == "__main__":
    sys.exit(publish(figures()))
