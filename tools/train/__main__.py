"""Train the SameGame solver's networks from nothing: `python -m tools.train [--check]`.

It needs g++: the games and the learning are C++ (lesson.cpp), for they take hundreds of millions of
evaluations. Nothing there depends on the clock, the standard library's random numbers or the order in which
a compiler adds, so the same seed gives the same files.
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


class Lesson(NamedTuple):
    games: int
    width: int  # of the beam that plays them
    rates: tuple[float, float]  # the learning rate at the start and at the end
    trace: float = 0.85  # the lambda of TD(lambda)


class Course(NamedTuple):
    network: str
    goal: str
    boards: Sequence[Shape]  # each game is on one of these, at random
    lessons: Sequence[Lesson]


FIRST_STEPS = Lesson(16_000, 4, (0.003, 0.001))
COURSES = (  # the longest first
    Course(
        "five",
        "score",
        FIVE,
        [FIRST_STEPS, Lesson(90_000, 8, (0.0012, 0.0002)), Lesson(20_000, 24, (0.0003, 0.00002), trace=0.8)],
    ),
    Course("clear", "clear", ANY, [FIRST_STEPS, Lesson(30_000, 4, (0.001, 0.00005))]),
    Course("four", "score", FOUR, [FIRST_STEPS, Lesson(36_000, 8, (0.0012, 0.00005))]),
    Course("three", "score", THREE, [FIRST_STEPS, Lesson(14_000, 8, (0.0012, 0.00005))]),
)


def train(courses: Sequence[Course], seed: int, folder: Path) -> None:
    """Leave NETWORK.bin in `folder` for each course."""
    program = folder / "lesson"
    subprocess.run(["g++", *FLAGS, Path(__file__).with_name("lesson.cpp"), "-o", program], check=True)

    def follow(course: Course) -> None:
        shapes = [number for shape in course.boards for number in shape]
        for done, lesson in enumerate(course.lessons):
            files = course.network if done else "-", course.network
            settings = course.goal, lesson.games, lesson.width, lesson.trace, *lesson.rates
            words = map(str, (*files, seed + done, *settings, *shapes))
            subprocess.run([program, *words], cwd=folder, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(follow, courses))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description="Train the solver's networks.")
    parser.add_argument("--seed", type=int, default=1, help="1 gives the weights that are shipped")
    parser.add_argument("--check", action="store_true", help="compare with the weights instead of writing")
    options = parser.parse_args()
    if not shutil.which("g++"):
        sys.exit("Training needs g++.")
    with tempfile.TemporaryDirectory() as folder:
        train(COURSES, options.seed, Path(folder))
        for name in (f"{course.network}.bin" for course in COURSES):
            trained = Path(folder, name).read_bytes()
            if not options.check:
                (WEIGHTS / name).write_bytes(trained)
            elif trained != (WEIGHTS / name).read_bytes():
                sys.exit(f"{name} is not what the trainer makes.")
    print("The weights match." if options.check else "The weights are written.")


if __name__ == "__main__":
    main()
