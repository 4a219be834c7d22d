"""Tests that compare each fast part of the SameGame solver with a plain version."""

import struct
from pkgutil import get_data
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pygrid.games.samegame import SameGame
from pygrid.rng import Stream
from pygrid.search.samegame import patterns, weights
from pygrid.search.samegame.beam import round_robin
from pygrid.search.samegame.best import BestGame
from pygrid.search.samegame.memo import Memo
from pygrid.search.samegame.moves import MoveFinder, Removal
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.strip import RESERVED, cell_at, close_columns, places_of, play_at, strip_of
from pygrid.search.samegame.tree import UNKNOWN, SearchTree, find_reserved_groups
from pygrid.search.samegame.weights import OTHER_KNOTS, RESERVED_KNOTS, UNITS
from tests import reference
from tests.search.test_samegame import random_board
from tests.strategies import boards


def grid_of(strip, stride):
    return {tuple(cell_at(place, stride)): str(code) for place, code in enumerate(strip) if code}


@given(boards(side=8) | boards(side=9, colors="RGB"), st.integers(0, 99))
def test_moves_are_the_groups_even_when_cached_from_other_boards(board, seed):
    stride, stream = board.height + 1, Stream(seed)
    finder = MoveFinder(stride)
    for _ in range(2):
        strip = close_columns(strip_of(board, stride), stride)
        while True:
            grid, moves = grid_of(strip, stride), [*finder.other_moves(strip), *finder.reserved_moves(strip)]
            groups = {
                min(group, key=lambda cell: cell[::-1]): group for group in reference.samegame_groups(grid)
            }
            assert sorted(cell_at(start + move.row, stride) for start, move in moves) == sorted(groups)
            if not moves:
                break
            start, move = stream.choice(moves)
            group = groups[cell_at(start + move.row, stride)]
            move.prepare(stride)
            after = strip[:start] + move.after + strip[start + len(move.columns) :]
            assert grid_of(after, stride) == reference.close_columns(reference.remove(grid, group))
            assert play_at(strip, start + move.row, stride) == (after, len(group)) == (after, move.size)
            assert move.disturbs_reserved or places_of(after, RESERVED) == places_of(strip, RESERVED)
            strip = after


def plain_patterns(column, row, code, removable):
    """Return the five patterns for a tile of colour `code` at `row`. The column is a list of codes."""
    same = [at for at, other in enumerate(column) if other == code]
    reserved = [at for at, other in enumerate(column) if other == 1]
    up = min([min(4, at - row - 2) for at in same if at > row + 2], default=0)
    down = min([min(4, row - 2 - at) for at in same if at < row - 2], default=0)
    reserved_below = sum(at < row for at in reserved)

    def window(cells, low, high):
        return sum(2 ** (at - row - low) for at in cells if low <= at - row <= high)

    role = (min(code, 3) - 1) * patterns.PER_ROLE
    return [
        role + window(same, -2, 2),
        role + patterns.FAR + 5 * up + down,
        patterns.SHAPE
        + (6 * window(reserved, -1, 1) + sorted([-2, len(column) - row, 3])[1] + 2 if column else 48),
        patterns.DEPTH + 8 * min(reserved_below, 6) + min(len(column[:row]) - reserved_below, 7),
        patterns.PAIRED + 4 * window(removable, -2, 1) + min(3, sum(at < row - 2 for at in removable)),
    ]


def plain_value(name, strip, stride):
    """Evaluate the network with lists and loops, reading the weights directly from its file."""
    data = get_data(weights.__name__, f"{name}.bin")
    split, knots = 2 * patterns.PER_COLUMN * UNITS, len(RESERVED_KNOTS) * len(OTHER_KNOTS)
    *numbers, largest = struct.unpack(f"<{(len(data) - split) // 2}h", data[split:])
    rows, biases = (
        [numbers[at : at + UNITS] for at in range(0, len(numbers) - knots, UNITS)],
        numbers[-knots:],
    )
    columns = [list(strip[at : at + stride].rstrip(b"\0")) for at in range(0, len(strip), stride)]

    def removable(x, steps):
        return [
            y
            for y, code in enumerate(columns[x])
            if code != 1 and any(y + dy >= 0 and columns[x + dx][y + dy :][:1] == [code] for dx, dy in steps)
        ]

    vertical, terms = [(0, 1), (0, -1)], []
    for x in range(1, len(columns) - 1):
        for y, code in enumerate(columns[x]):
            seen = plain_patterns(columns[x], y, code, removable(x, [*vertical, (1, 0), (-1, 0)]))
            for near in x - 1, x + 1:
                beside = plain_patterns(columns[near], y, code, removable(near, vertical))
                seen += [patterns.PER_COLUMN + row for row in beside]
            terms.append(
                [max(0, sum(data[row * UNITS + unit] - 128 for row in seen)) for unit in range(UNITS)]
            )
    terms += [rows[48 * (min(code, 3) - 1) + min(strip.count(code), 47)] for code in set(strip) - {0}]
    features = [sum(column) for column in zip(*terms, strict=True)]

    def shares(knots, count):
        low = max(at for at in range(len(knots) - 1) if knots[at] <= count)
        share = min(64, 64 * (count - knots[low]) // (knots[low + 1] - knots[low]))
        return (low, 64 - share), (low + 1, share)

    reserved, tiles = strip.count(1), sum(map(len, columns))
    blend = {
        i * len(OTHER_KNOTS) + j: a * b
        for i, a in shares(RESERVED_KNOTS, reserved * largest // max(largest, tiles))
        for j, b in shares(OTHER_KNOTS, (tiles - reserved) * largest // max(largest, tiles))
    }
    gate = [
        sum(rows[at - knots][unit] * share for at, share in blend.items()) // 4096 for unit in range(UNITS)
    ]
    bias = sum(biases[at] * share for at, share in blend.items()) // 4096
    return bias + sum(a * b for a, b in zip(features, gate, strict=True)) // 4096


def plain_estimate(name, strip, stride):
    reserved, grid = strip.count(1), grid_of(strip, stride)
    as_one_group = max(0, reserved - 2) ** 2
    as_it_lies = sum(
        (len(group) - 2) ** 2 for group in reference.samegame_groups(grid) if grid[min(group)] == "1"
    )
    share = (
        sorted([0, (21 * reserved - 9 * (len(grid) - reserved)) // reserved, 13])[1] if reserved >= 16 else 0
    )
    return as_one_group - (as_one_group - as_it_lies) * share // 64 + plain_value(name, strip, stride)


def tree_for(board, name):
    stride, rules = board.height + 1, SameGame()
    network = Network(weights.load(name), stride, range(1, len(board.colors) + 1))
    best = BestGame(rules, rules.start(board).position, "score", stride)
    return SearchTree(network, stride, best.points, for_points=True), strip_of(board, stride), stride


@settings(max_examples=25)
@given(boards(side=11, colors="RGBYPOCMW"), st.sampled_from(["three", "four", "five", "clear"]))
def test_the_packed_network_equals_the_plain_one(board, name):
    tree, strip, stride = tree_for(board, name)
    assert tree.node(strip, 0, "").estimate == plain_estimate(name, strip, stride)


@pytest.mark.parametrize("colors", [1, 5])
def test_no_lane_overflows_on_the_largest_board(colors):
    tree, strip, stride = tree_for(random_board(32, 32, colors), "five")
    assert tree.node(strip, 0, "").estimate == plain_estimate("five", strip, stride)


@pytest.mark.parametrize("seed", range(3))
def test_a_board_reached_move_by_move_equals_one_made_afresh(seed):
    tree, strip, _ = tree_for(random_board(10, 9, 3 + seed, seed), "five")
    node, stream = tree.node(strip, 0, ""), Stream(seed)
    while moves := tree.moves(node, reserve_until=40)[0]:
        node = tree.play(node, *stream.choice(moves))
        fresh = tree.node(node.strip, node.score, node.trail)
        for name in set(node.__slots__) - {"adjusted_estimate", "reserved_groups"}:
            assert getattr(node, name) == getattr(fresh, name)


@given(boards(side=9, colors="RGB"), st.integers(0, 99))
def test_the_reserved_groups_are_right_when_reused_from_the_last_board(board, seed):
    stride, stream, points = board.height + 1, Stream(seed), [size**2 for size in range(82)]
    strip, groups, finder = close_columns(strip_of(board, stride), stride), UNKNOWN, MoveFinder(stride)
    while moves := [*finder.other_moves(strip), *finder.reserved_moves(strip)]:
        start, move = stream.choice(moves)
        strip, _ = play_at(strip, start + move.row, stride)
        groups = find_reserved_groups(places_of(strip, RESERVED), stride, points, groups)
        grid = grid_of(strip, stride)
        sizes = [len(group) for group in reference.samegame_groups(grid) if grid[min(group)] == "1"]
        assert groups[0] == sum(size**2 for size in sizes if size >= 3)


@given(st.lists(st.tuples(st.integers(5, 9), st.integers(0, 4)), max_size=40), st.randoms())
def test_candidates_take_turns_as_in_the_plain_version(drawn, random):
    moves = [Removal(b"\2" * size + b"\0", (1 << size) - 1, 0) for size in range(2, 7)]
    candidates = [
        (estimate, SimpleNamespace(counts=counts + moves[move].counts), estimate, moves[move])
        for estimate, (counts, move) in zip(random.sample(range(99), len(drawn)), drawn, strict=True)
    ]

    def round_of(at):
        better = [
            kinds
            for kinds, candidate in zip(drawn, candidates, strict=True)
            if candidate[0] > candidates[at][0]
        ]
        return max(sum(kinds[which] == drawn[at][which] for kinds in better) for which in (0, 1))

    order = sorted(range(len(candidates)), key=lambda at: (round_of(at), -candidates[at][0]))
    flat = [field for candidate in candidates for field in candidate]
    assert list(round_robin(flat)) == [(round_of(at), *candidates[at][1:]) for at in order]


def test_a_memo_stays_within_its_limit():
    memo = Memo(str, 3)
    assert [memo[number] for number in range(10)] == list("0123456789")
    assert len(memo) <= 3
