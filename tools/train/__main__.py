"""Trains the SameGame solver's networks from scratch: `python -m tools.train [--check]`.

This needs g++. The games and the learning are in C++ (train.cpp), because they take hundreds of millions of
evaluations. Nothing there depends on the clock, on the standard library's random numbers, or on the order in
which a compiler adds. So the same seed always gives the same files.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tools.toolchain import ROOT

WEIGHTS = ROOT / "pygrid" / "search" / "samegame" / "weights"
FLAGS = ("-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno", "-std=c++20", "-Wno-psabi")

Shape = tuple[int, int, int]  # width, height, colours
MINI, POCKET, CLASSIC, EXPERT = (6, 6, 3), (8, 12, 4), (15, 10, 3), (15, 15, 5)
THREE = [CLASSIC] * 5 + [(10, 10, 3), MINI]
FOUR = [POCKET] * 3 + [(15, 10, 4)]
FIVE = [EXPERT] * 10 + [(15, 15, 6), (12, 12, 7)]
ANY = [EXPERT, EXPERT, POCKET, POCKET, CLASSIC, (10, 10, 5), MINI]


class Stage(NamedTuple):
    games: int
    width: int  # the width of the beam that plays the games
    rates: tuple[float, float]  # the learning rate at the start and at the end
    trace: float = 0.85  # the lambda of TD(lambda)


class Schedule(NamedTuple):
    network: str
    goal: str
    boards: Sequence[Shape]  # each game picks one of these at random
    stages: Sequence[Stage]


FIRST_STAGE = Stage(16_000, 4, (0.003, 0.001))
SCHEDULES = (  # the slowest comes first, so that the parallel jobs end close together
    Schedule(
        "five",
        "score",
        FIVE,
        [FIRST_STAGE, Stage(90_000, 8, (0.0012, 0.0002)), Stage(20_000, 24, (0.0003, 0.00002), trace=0.8)],
    ),
    Schedule("clear", "clear", ANY, [FIRST_STAGE, Stage(30_000, 4, (0.001, 0.00005))]),
    Schedule("four", "score", FOUR, [FIRST_STAGE, Stage(36_000, 8, (0.0012, 0.00005))]),
    Schedule("three", "score", THREE, [FIRST_STAGE, Stage(14_000, 8, (0.0012, 0.00005))]),
)


def train(schedules: Sequence[Schedule], seed: int, folder: Path) -> None:
    """Run the schedules in parallel, and write NETWORK.bin to `folder` for each."""
    program = folder / "train"
    subprocess.run(["g++", *FLAGS, Path(__file__).with_name("train.cpp"), "-o", program], check=True)

    def run_schedule(schedule: Schedule) -> None:
        shapes = [number for shape in schedule.boards for number in shape]
        for done, stage in enumerate(schedule.stages):
            files = schedule.network if done else "-", schedule.network
            settings = schedule.goal, stage.games, stage.width, stage.trace, *stage.rates
            arguments = map(str, (*files, seed + done, *settings, *shapes))
            subprocess.run([program, *arguments], cwd=folder, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run_schedule, schedules))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description="Train the solver's networks.")
    parser.add_argument("--seed", type=int, default=1, help="1 gives the weights that are shipped")
    parser.add_argument("--check", action="store_true", help="compare with the weights instead of writing")
    options = parser.parse_args()
    if not shutil.which("g++"):
        sys.exit("Training needs g++.")
    with tempfile.TemporaryDirectory() as folder:
        train(SCHEDULES, options.seed, Path(folder))
        for name in (f"{schedule.network}.bin" for schedule in SCHEDULES):
            trained = Path(folder, name).read_bytes()
            if not options.check:
                (WEIGHTS / name).write_bytes(trained)
            elif trained != (WEIGHTS / name).read_bytes():
                sys.exit(f"{name} is not what the trainer makes.")
    print("The weights match." if options.check else "The weights are written.")


if __name__ == "__main__":
    main()
