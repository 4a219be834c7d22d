"""The contest judges, compared with plain C++ (`baselines/judges.cpp`, built with `-O2`).

Run `python -m benchmarks.judges`. Each time is the best CPU time of a few runs, which alternate between the
two programs. pygrid's output is also compared with the baseline's.
"""

import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pygrid
from benchmarks.figures import Figure, publish
from tests.judge.inputs import blockparty_input, long_cascade, random_rows, samegame_input

BASELINE = Path(__file__).parent / "baselines" / "judges.cpp"
# A forked child's ru_maxrss starts at its parent's, so the command reports its own high-water mark.
REPORT_PEAK = """
import atexit, runpy, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
runpy.run_module("pygrid", run_name="__main__")
"""


class Run(NamedTuple):
    seconds: float
    output: str


def in_this_process(problem: str, file: Path) -> Run:
    with file.open("rb") as source:
        start = time.process_time()
        output = pygrid.run_judge(problem, source)
        return Run(time.process_time() - start, output)


def as_process(command: Sequence[str], file: Path) -> Run:
    with file.open("rb") as source:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.run(command, stdin=source, capture_output=True, text=True, check=True).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Run(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output)


def as_command(problem: str, file: Path) -> Run:
    return as_process([sys.executable, "-m", "pygrid", "judge", problem], file)


class Bench:
    """The compiled baseline, and the input file that it shares with pygrid."""

    def __init__(self, folder: Path, compiler: str) -> None:
        self.baseline, self.file = str(folder / "baseline"), folder / "input"
        subprocess.run([compiler, "-O2", "-o", self.baseline, BASELINE], check=True)

    def race(
        self,
        name: str,
        problem: str,
        text: str,
        target: float,
        runner: Callable[[str, Path], Run] = in_this_process,
        turns: int = 7,
    ) -> Iterator[Figure]:
        """Time both judges on `text`. `target` is the lowest acceptable ratio of pygrid's speed to C++'s."""
        self.file.write_text(text)
        pairs = [
            (runner(problem, self.file), as_process([self.baseline, problem], self.file))
            for _ in range(turns)
        ]
        ours, theirs = map(min, zip(*pairs, strict=True))
        if ours.output != theirs.output:
            raise SystemExit(f"{name}: pygrid and the baseline disagree")
        yield Figure(name, 1000 * ours.seconds, "ms")
        yield Figure(f"{name}, C++", 1000 * theirs.seconds, "ms")
        yield Figure(f"{name}, speed against C++", theirs.seconds / ours.seconds, "x", at_least=target)

    def peak_megabytes(self, problem: str, text: str) -> float:
        self.file.write_text(text, encoding="utf-8")
        command = [sys.executable, "-c", REPORT_PEAK, "judge", problem, str(self.file)]
        report = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        return int(report.stderr) / 1024


def measure_speed(bench: Bench, rng: random.Random) -> Iterator[Figure]:
    boards = []
    for colors in range(3, 7):
        batch = [random_rows(rng, 255, 255, "RGBYPO"[:colors]) for _ in range(15)]
        name = f"Block Party, 15 of 255x255, {colors} colours"
        yield from bench.race(name, "blockparty", blockparty_input(batch), 2)
        boards += batch
    name = "Block Party, all 60, whole process"
    yield from bench.race(name, "blockparty", blockparty_input(boards), 1.5, as_command)
    chain = blockparty_input([long_cascade(255)])
    yield from bench.race("Block Party, 255x255, a long cascade", "blockparty", chain, 10, turns=3)
    games = [random_rows(rng, 15, 10, "RGB") for _ in range(1000)]
    yield from bench.race("SameGame, 1,000 games", "samegame", samegame_input(games), 0.5)


def measure_memory(bench: Bench, rng: random.Random) -> Iterator[Figure]:
    board, game = random_rows(rng, 255, 255, "RGBY"), random_rows(rng, 15, 10, "RGB")
    for name, problem, few, write in (
        ("Block Party, 20 boards", "blockparty", [board] * 20, blockparty_input),
        ("SameGame, 5,000 games", "samegame", [game] * 5000, samegame_input),
    ):
        small, large = (bench.peak_megabytes(problem, write(few * times)) for times in (1, 10))
        yield Figure(f"Peak memory, {name}", small, "MB")
        yield Figure(f"Peak memory, {name}, growth for ten times as many", large / small, "x", at_most=1.1)
    for symbols in "RGBYP", "".join(map(chr, range(0x20000, 0xA0000, 2))):
        peak = bench.peak_megabytes("blockparty", blockparty_input([random_rows(rng, 1024, 1024, symbols)]))
        yield Figure(
            f"Peak memory, Block Party, 1024x1024, {len(symbols):,} symbols", peak, "MB", at_most=200
        )


def figures() -> Iterator[Figure]:
    compiler = shutil.which("g++") or shutil.which("clang++")
    if not compiler:
        print("Judges: skipped, as the baselines need g++ or clang++")
        return
    with tempfile.TemporaryDirectory() as folder:
        bench, rng = Bench(Path(folder), compiler), random.Random(758)
        yield from measure_speed(bench, rng)
        if sys.platform == "linux":
            yield from measure_memory(bench, rng)
        else:
            print("Peak memory: skipped, as it is read from Linux's /proc")


if __name__ == "__main__":
    sys.exit(publish(figures()))
