"""The contest judges beside plain C++ (`baselines/judges.cpp`, built with `-O2`).

Run `python -m benchmarks.judges`. Every time is processor time, the best of a few turns taken alternately,
and every output is compared with the baseline's.
"""

import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pygrid.judge import judge
from pygrid.judge.planes import Planes, cascade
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
        output = "".join(judge(problem, source))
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
    ) -> None:
        self.file.write_text(text)
        pairs = [
            (runner(problem, self.file), as_process([self.baseline, problem], self.file))
            for _ in range(turns)
        ]
        ours, theirs = map(min, zip(*pairs, strict=True))
        if ours.output != theirs.output:
            raise SystemExit(f"{name}: pygrid and the baseline disagree")
        ratio = theirs.seconds / ours.seconds
        figures = f"{ours.seconds * 1000:7,.0f} ms {theirs.seconds * 1000:7,.0f} ms {ratio:7.2f}x"
        print(f"{name:46} {figures} {target:6}x  {verdict(ratio >= target)}", flush=True)

    def peak_megabytes(self, problem: str, text: str) -> float:
        self.file.write_text(text, encoding="utf-8")
        command = [sys.executable, "-c", REPORT_PEAK, "judge", problem, str(self.file)]
        report = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        return int(report.stderr) / 1024


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def speed(bench: Bench, chance: random.Random) -> None:
    print(f"{'Judges':46} {'pygrid':>10} {'C++':>10} {'speed':>8} {'target':>7}")
    boards = []
    for colors in range(3, 7):
        batch = [random_rows(chance, 255, 255, "RGBYPO"[:colors]) for _ in range(15)]
        bench.race(f"Block Party, 15 of 255x255, {colors} colours", "blockparty", blockparty_input(batch), 2)
        boards += batch
    bench.race("Block Party, all 60, whole process", "blockparty", blockparty_input(boards), 1.5, as_command)
    chain = long_cascade(255)
    waves = sum(1 for _ in cascade(Planes.from_rows(chain)))
    bench.race(f"Block Party, 255x255, {waves:,} waves", "blockparty", blockparty_input([chain]), 10, turns=3)
    games = [random_rows(chance, 15, 10, "RGB") for _ in range(1000)]
    bench.race("SameGame, 1,000 games", "samegame", samegame_input(games), 0.5)


def memory(bench: Bench, chance: random.Random) -> None:
    print("Peak memory of the whole process")
    board, game = random_rows(chance, 255, 255, "RGBY"), random_rows(chance, 15, 10, "RGB")
    for name, problem, few, write in (
        ("Block Party, 20 and 200 boards", "blockparty", [board] * 20, blockparty_input),
        ("SameGame, 5,000 and 50,000 games", "samegame", [game] * 5000, samegame_input),
    ):
        small, large = (bench.peak_megabytes(problem, write(few * times)) for times in (1, 10))
        print(f"{name:46} {small:7.0f} MB {large:7.0f} MB   within a tenth  {verdict(large < 1.1 * small)}")
    for symbols in "RGBYP", "".join(map(chr, range(0x20000, 0xA0000, 2))):
        peak = bench.peak_megabytes(
            "blockparty", blockparty_input([random_rows(chance, 1024, 1024, symbols)])
        )
        name = f"Block Party, 1024x1024, {len(symbols):,} symbols"
        print(f"{name:46} {peak:7.0f} MB {'under 200 MB':>27}  {verdict(peak < 200)}")


def main() -> None:
    compiler = shutil.which("g++") or shutil.which("clang++")
    if not compiler:
        print("Judges: skipped, as the baselines need g++ or clang++")
        return
    with tempfile.TemporaryDirectory() as folder:
        bench, chance = Bench(Path(folder), compiler), random.Random(758)
        speed(bench, chance)
        if sys.platform == "linux":
            memory(bench, chance)
        else:
            print("Peak memory: skipped, as it is read from Linux's /proc")


if __name__ == "__main__":
    main()
