import random
from functools import partial

import pytest

from pygrid.judge import PROBLEMS, judge, samegame
from tests import reference
from tests.judge.inputs import random_rows, samegame_input


def naive_answer(number, rows):
    grid, score, lines = reference.grid_of(rows), 0, []
    while groups := reference.samegame_groups(grid):
        group = min(groups, key=lambda group: (-len(group), min((c, r) for r, c in group)))
        (c, r), points = min((c, r) for r, c in group), reference.samegame_points(len(group))
        lines.append(
            f"Move {len(lines) + 1} at ({r},{c}): removed {len(group)} balls of color {grid[r, c]}, "
            f"got {points} points.\n"
        )
        grid, score = reference.close_columns(reference.remove(grid, group)), score + points
    final = f"Final score: {score + reference.samegame_closing(grid)}, with {len(grid)} balls remaining.\n"
    return "\n" * (number > 1) + f"Game {number}:\n\n" + "".join(lines) + final


def assert_agrees_with_the_reference(boards):
    expected = [naive_answer(number, rows) for number, rows in enumerate(boards, 1)]
    assert list(judge("samegame", samegame_input(boards))) == expected


def test_the_contests_sample(data):
    folder = data / "samegame-judge"
    output = "".join(judge("samegame", (folder / "sample.in").read_bytes()))
    assert output.encode() == (folder / "sample.out").read_bytes()


@pytest.mark.parametrize("batch", [1, 7, 2000])
def test_random_games_agree_with_the_reference(batch, monkeypatch):
    monkeypatch.setitem(PROBLEMS, "samegame", partial(samegame.answers, batch_size=batch))
    rng, mixes = random.Random(batch), ["RGB", "RGB", "RG", "GB", "RRRGB", "BBBBBBBBRG"]
    games = min(20 * batch, 300)
    assert_agrees_with_the_reference([random_rows(rng, 15, 10, rng.choice(mixes)) for _ in range(games)])


def test_extreme_boards():
    no_move = [("RGB" * 6)[row % 3 :][:15] for row in range(10)]
    pairs = [("RG" * 8)[row // 2 % 2 :][:15] for row in range(10)]
    comb = ["R" * 15 if row % 2 else "G" * 14 + "R" for row in range(10)]
    snake = ["B" * 15, "R" * 14 + "B", "B" * 15, "B" + "G" * 14] * 2 + ["B" * 15, "R" * 15]
    boards = [["B" * 15] * 10, no_move, pairs, comb, snake, ["RGB" * 5] * 10]
    assert_agrees_with_the_reference(boards + [[row[::-1] for row in rows] for rows in boards])
    assert_agrees_with_the_reference([no_move])


def test_no_games():
    assert list(judge("samegame", "0\n")) == []
