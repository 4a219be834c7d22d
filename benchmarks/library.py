"""The speed of random games through `copy`, `legal_moves` and `play`, as a Monte-Carlo player uses them.

Every commit plays the same moves, so the points must agree. Each speed is the best of a few rounds, in CPU
time.
"""

import sys
from collections.abc import Iterator, Sequence
from random import Random
from time import process_time

import pygrid
from benchmarks.figures import Figure, publish

BOARDS, ROUNDS, GAMES_A_ROUND = 4, 5, 12


def samegame(seed: int) -> pygrid.Game:
    random = Random(seed)
    return pygrid.read(["".join(random.choices("RGBYP", k=15)) for _ in range(15)])


def blockparty(seed: int, rules: str = "standard") -> pygrid.Game:
    return pygrid.read(str(pygrid.new("party", seed=seed)), "blockparty", swaps=20, rules=rules)


def one_round(starts: Sequence[pygrid.Game], seed: int) -> tuple[float, int]:
    """Play random games, and return the moves per second and the total points."""
    random, played, points, began = Random(seed), 0, 0, process_time()
    for number in range(GAMES_A_ROUND):
        game = starts[number % len(starts)].copy()
        while moves := list(game.legal_moves()):
            points += game.play(random.choice(moves))
            played += 1
    return played / (process_time() - began), points


def one_careful_round(starts: Sequence[pygrid.Game], seed: int) -> float:
    """Return the moves per second of random games that read each legal move's colour and size first."""
    random, played, began = Random(seed), 0, process_time()
    for number in range(GAMES_A_ROUND):
        game = starts[number % len(starts)].copy()
        while True:
            board = game.board
            moves = [(cell, board.at(cell), len(group)) for cell, group in board.groups(at_least=2).items()]
            if not moves:
                break
            game.play(random.choice(moves)[0])
            played += 1
    return played / (process_time() - began)


def measure_reading() -> Iterator[Figure]:
    starts = [samegame(seed) for seed in range(BOARDS)]
    rounds = [(one_round(starts, seed)[0], one_careful_round(starts, seed)) for seed in range(4 * ROUNDS)]
    bare, careful = map(max, zip(*rounds, strict=True))
    yield Figure("SameGame: random games that read each move's colour and size", careful, "moves/s")
    yield Figure("SameGame: those games against bare moves", careful / bare, "x", at_least=0.3)


def measure() -> Iterator[Figure]:
    yield from measure_reading()
    seeds = range(BOARDS)
    for name, starts in {
        "SameGame 15x15, 5 colours": [samegame(seed) for seed in seeds],
        "Block Party 7x9": [blockparty(seed) for seed in seeds],
        "Block Party 7x9, neighbors": [blockparty(seed, "neighbors") for seed in seeds],
        "Party 7x9": [pygrid.new("party", seed=seed) for seed in seeds],
        "Party 7x9, must-chain": [pygrid.new("party", seed=seed, rules="must-chain") for seed in seeds],
    }.items():
        speeds, points = zip(*(one_round(starts, seed) for seed in range(ROUNDS)), strict=True)
        yield Figure(f"{name}: random games", max(speeds), "moves/s")
        yield Figure(f"{name}: their points", sum(points))


if __name__ == "__main__":
    sys.exit(publish(measure()))
