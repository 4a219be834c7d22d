"""The solver's fast paths, each held to a plain version."""

import struct
from pkgutil import get_data
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pygrid.games.samegame import SameGame
from pygrid.rng import Stream
from pygrid.search.samegame import patterns, weights
from pygrid.search.samegame.best import Best
from pygrid.search.samegame.finder import MoveFinder
from pygrid.search.samegame.gathering import UNKNOWN, gathering
from pygrid.search.samegame.memo import Memo
from pygrid.search.samegame.network import Network
from pygrid.search.samegame.offers import in_turns
from pygrid.search.samegame.removal import Removal
from pygrid.search.samegame.strip import KEPT, cell_at, closed_up, places_of, strip_of, without
from pygrid.search.samegame.tree import Tree
from pygrid.search.samegame.weights import KEPT_KNOTS, OTHER_KNOTS, UNITS
from tests import reference
from tests.search.test_samegame import random_board
from tests.strategies import boards


def grid_of(strip, stride):
    return {tuple(cell_at(place, stride)): str(code) for place, code in enumerate(strip) if code}


@given(boards(side=8) | boards(side=9, colors="RGB"), st.integers(0, 99))
def test_moves_are_the_groups_even_when_remembered_from_other_boards(board, seed):
    stride, stream = board.height + 1, Stream(seed)
    finder = MoveFinder(stride)
    for _ in range(2):
        strip = closed_up(strip_of(board, stride), stride)
        while True:
            grid, moves = grid_of(strip, stride), [*finder.other_moves(strip), *finder.kept_moves(strip)]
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
            assert without(strip, start + move.row, stride) == (after, len(group)) == (after, move.size)
            assert move.stirs or places_of(after, KEPT) == places_of(strip, KEPT)
            strip = after


def plain_patterns(column, row, code, removable):
    """The five table rows for a tile of colour `code` at `row`, from a column as a list of codes."""
    same = [at for at, other in enumerate(column) if other == code]
    kept = [at for at, other in enumerate(column) if other == 1]
    up = min([min(4, at - row - 2) for at in same if at > row + 2], default=0)
    down = min([min(4, row - 2 - at) for at in same if at < row - 2], default=0)
    kept_below = sum(at < row for at in kept)

    def window(cells, low, high):
        return sum(2 ** (at - row - low) for at in cells if low <= at - row <= high)

    role = (min(code, 3) - 1) * patterns.PER_ROLE
    return [
        role + window(same, -2, 2),
        role + patterns.FAR + 5 * up + down,
        patterns.SHAPE
        + (6 * window(kept, -1, 1) + sorted([-2, len(column) - row, 3])[1] + 2 if column else 48),
        patterns.DEPTH + 8 * min(kept_below, 6) + min(len(column[:row]) - kept_below, 7),
        patterns.PAIRED + 4 * window(removable, -2, 1) + min(3, sum(at < row - 2 for at in removable)),
    ]


def plain_value(name, strip, stride):
    """The network with lists and loops, straight from its file."""
    data = get_data(weights.__name__, f"{name}.bin")
    split, knots = 2 * patterns.PER_COLUMN * UNITS, len(KEPT_KNOTS) * len(OTHER_KNOTS)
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

    kept, tiles = strip.count(1), sum(map(len, columns))
    blend = {
        i * len(OTHER_KNOTS) + j: a * b
        for i, a in shares(KEPT_KNOTS, kept * largest // max(largest, tiles))
        for j, b in shares(OTHER_KNOTS, (tiles - kept) * largest // max(largest, tiles))
    }
    gate = [
        sum(rows[at - knots][unit] * share for at, share in blend.items()) // 4096 for unit in range(UNITS)
    ]
    bias = sum(biases[at] * share for at, share in blend.items()) // 4096
    return bias + sum(a * b for a, b in zip(features, gate, strict=True)) // 4096


def plain_promise(name, strip, stride):
    kept, grid = strip.count(1), grid_of(strip, stride)
    whole = max(0, kept - 2) ** 2
    lying = sum((len(group) - 2) ** 2 for group in reference.samegame_groups(grid) if grid[min(group)] == "1")
    share = sorted([0, (21 * kept - 9 * (len(grid) - kept)) // kept, 13])[1] if kept >= 16 else 0
    return whole - (whole - lying) * share // 64 + plain_value(name, strip, stride)


def tree_for(board, name):
    stride, rules = board.height + 1, SameGame()
    network = Network(weights.load(name), stride, range(1, len(board.colors) + 1))
    best = Best(rules, rules.start(board).position, "score", stride)
    return Tree(network, stride, best.points, for_points=True), strip_of(board, stride), stride


@settings(max_examples=25)
@given(boards(side=11, colors="RGBYPOCMW"), st.sampled_from(["three", "four", "five", "clear"]))
def test_the_packed_network_equals_the_plain_one(board, name):
    tree, strip, stride = tree_for(board, name)
    assert tree.node(strip, 0, "").promise == plain_promise(name, strip, stride)


@pytest.mark.parametrize("colors", [1, 5])
def test_no_lane_overflows_on_the_largest_board(colors):
    tree, strip, stride = tree_for(random_board(32, 32, colors), "five")
    assert tree.node(strip, 0, "").promise == plain_promise("five", strip, stride)


@pytest.mark.parametrize("seed", range(3))
def test_a_board_reached_move_by_move_equals_one_made_afresh(seed):
    tree, strip, _ = tree_for(random_board(10, 9, 3 + seed, seed), "five")
    node, stream = tree.node(strip, 0, ""), Stream(seed)
    while moves := tree.moves(node, keep_until=40)[0]:
        node = tree.play(node, *stream.choice(moves))
        fresh = tree.node(node.strip, node.score, node.trail)
        for name in set(node.__slots__) - {"merit", "gathering"}:
            assert getattr(node, name) == getattr(fresh, name)


@given(boards(side=9, colors="RGB"), st.integers(0, 99))
def test_the_kept_groups_are_right_even_when_taken_over_from_the_last_board(board, seed):
    stride, stream, points = board.height + 1, Stream(seed), [size**2 for size in range(82)]
    strip, found, finder = closed_up(strip_of(board, stride), stride), UNKNOWN, MoveFinder(stride)
    while moves := [*finder.other_moves(strip), *finder.kept_moves(strip)]:
        start, move = stream.choice(moves)
        strip, _ = without(strip, start + move.row, stride)
        found = gathering(places_of(strip, KEPT), stride, points, found)
        grid = grid_of(strip, stride)
        sizes = [len(group) for group in reference.samegame_groups(grid) if grid[min(group)] == "1"]
        assert found[0] == sum(size**2 for size in sizes if size >= 3)


@given(st.lists(st.tuples(st.integers(5, 9), st.integers(0, 4)), max_size=40), st.randoms())
def test_offers_take_turns_as_in_the_plain_version(drawn, random):
    moves = [Removal(b"\2" * size + b"\0", (1 << size) - 1, 0) for size in range(2, 7)]
    offers = [
        (guess, SimpleNamespace(counts=counts + moves[move].counts), guess, moves[move])
        for guess, (counts, move) in zip(random.sample(range(99), len(drawn)), drawn, strict=True)
    ]

    def turn(at):
        better = [kinds for kinds, offer in zip(drawn, offers, strict=True) if offer[0] > offers[at][0]]
        return max(sum(kinds[which] == drawn[at][which] for kinds in better) for which in (0, 1))

    order = sorted(range(len(offers)), key=lambda at: (turn(at), -offers[at][0]))
    laid_out = [field for offer in offers for field in offer]
    assert list(in_turns(laid_out)) == [(turn(at), *offers[at][1:]) for at in order]


def test_a_memo_stays_within_its_limit():
    memo = Memo(str, 3)
    assert [memo[number] for number in range(10)] == list("0123456789")
    assert len(memo) <= 3
