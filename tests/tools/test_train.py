"""Checks that the C++ trainer builds, and that it computes the same patterns as the solver's network."""

import shutil
import subprocess

import pytest

from pygrid.rng import Stream
from pygrid.search.samegame import patterns
from pygrid.search.samegame.strip import RESERVED
from tools.toolchain import ROOT
from tools.train.__main__ import FLAGS, WEIGHTS

SIDE = 15

# The trainer with another `main`, which prints the rows of weights that each tile of a board looks up.
PROBE = """
#define main train
#include "train.cpp"
#undef main
#include <iostream>

int main() {
  static Weights weights;
  static ForwardPass pass;
  Random random{1};
  weights = random_weights(random);
  std::cout << to_file(weights, MAX_TILES, true).size() << "\\n";
  for (Board board; std::cin >> board[0]; std::cout << "\\n") {
    for (int x = 1; x < SIDE; x++) std::cin >> board[x];
    pass.forward(weights, board);
    for (int tile = 0; tile < pass.tiles; tile++)
      for (int row : pass.inputs[tile]) std::cout << row << " ";
  }
}
"""


def random_columns(seed):
    stream, colors = Stream("trainer", seed), 2 + seed % 8
    return [[1 + stream.below(colors) for _ in range(1 + stream.below(SIDE))] for _ in range(SIDE - seed % 5)]


def mask(column, code):
    return sum(1 << row for row, other in enumerate(column) if other == code)


def removable(column, *neighbors):
    """Return a mask of the tiles in a column that touch a tile of the same colour."""
    found = 0
    for code in set(column) - {RESERVED}:
        same = mask(column, code)
        for touching in same << 1, same >> 1, *(mask(neighbor, code) for neighbor in neighbors):
            found |= same & touching
    return found


def weight_rows(columns):
    """Yield the rows of weights that the Python network looks up for each tile, in the trainer's order."""
    for left, own, right in zip([[], *columns[:-1]], columns, [*columns[1:], []], strict=True):
        for row, code in enumerate(own):
            role = (min(code, patterns.ROLES) - 1) * patterns.PER_ROLE
            for column, start, neighbors in (
                (left, patterns.PER_COLUMN, ()),
                (own, 0, (left, right)),
                (right, patterns.PER_COLUMN, ()),
            ):
                same, reserved = mask(column, code), mask(column, RESERVED)
                yield start + role + patterns.NEAR + patterns.near(same, SIDE)[row]
                yield start + role + patterns.FAR + patterns.far(same, SIDE)[row]
                yield start + patterns.SHAPE + patterns.shape(reserved, len(column), SIDE)[row]
                yield start + patterns.DEPTH + patterns.depth(reserved, len(column), SIDE)[row]
                yield start + patterns.PAIRED + patterns.paired(removable(column, *neighbors), SIDE)[row]


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_trainer_builds_and_agrees_with_the_python_patterns(tmp_path):
    command = ["g++", *FLAGS, "-O0", "-I", ROOT / "tools/train", "-x", "c++", "-", "-o", tmp_path / "probe"]
    subprocess.run(command, input=PROBE, text=True, check=True)
    boards = [random_columns(seed) for seed in range(16)]
    cells = " ".join(
        str(sum(code << 4 * row for row, code in enumerate(column)))
        for columns in boards
        for column in columns + [[]] * (SIDE - len(columns))
    )
    size, *lines = subprocess.check_output([tmp_path / "probe"], input=cells, text=True).splitlines()
    assert int(size) == (WEIGHTS / "five.bin").stat().st_size
    assert [list(map(int, line.split())) for line in lines] == [list(weight_rows(board)) for board in boards]
