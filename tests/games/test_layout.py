"""The arithmetic on packed boards, held to the naive reference."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pygrid.board import Board, Cell, Tile
from pygrid.games.blockparty import BlockParty
from pygrid.games.rules import Position
from tests import reference
from tests.strategies import boards

any_boards = boards(side=9, shapes="OST")


def grid_of(board):
    return reference.grid_of(board.rows(), board.rows("shape"))


def unpacked(board, tiles):
    return grid_of(Board.from_packed(board.layout, tiles))


@given(any_boards | boards(side=32, colors="RG"))
@example(Board.from_rows(["GRRR", "RRGR", "GGGR", "GRRR"]))  # the head is on the upper arm of a fork
@example(Board.from_rows(["RRRRR", "GGGGR", "RRRGR", "RGGGR", "RRRRR"]))
def test_groups_and_their_heads(board):
    groups = {min(group, key=lambda cell: cell[::-1]): group for group in reference.groups(grid_of(board))}
    assert board.groups() == groups
    heads = [head for head in sorted(groups, key=lambda cell: cell[::-1]) if len(groups[head]) > 1]
    assert board.layout.list_cells(board.layout.heads(board.packed)) == list(board.groups(2)) == heads
    assert board.layout.has_pair(board.packed) == bool(heads)
    assert all(board.group_at(max(group)) == group for group in groups.values())


@given(any_boards, st.randoms(use_true_random=False))
def test_falling_and_closing_up(board, random):
    layout, grid, share = board.layout, grid_of(board), random.random()
    gone = random.sample(sorted(grid), int(share * len(grid)))
    fallen, grid = layout.without(board.packed, layout.cells_of(gone)), reference.remove(grid, gone)
    assert unpacked(board, fallen) == grid
    assert unpacked(board, layout.slide_left(fallen, each_row=False)) == reference.close_columns(grid)
    assert unpacked(board, layout.slide_left(fallen, each_row=True)) == reference.slide_rows(grid)


@given(any_boards, st.sampled_from([3, 4, 5]))
def test_chains(board, chain):
    layout, groups = board.layout, reference.groups(grid_of(board))
    chained = layout.list_cells(layout.cells(layout.chained(board.packed, chain)))
    assert set(chained) == {cell for group in groups if len(group) >= chain for cell in group}


@given(boards(side=5, shapes="OS"), st.sampled_from([3, 4, 5]), st.booleans(), st.booleans())
def test_swaps_come_by_the_column_of_their_first_cell(board, chain, neighbors_only, must_chain):
    rules = BlockParty(None, chain, neighbors_only, must_chain)
    position = rules.start(board).position
    swaps = reference.swaps(grid_of(position.board), chain, neighbors_only, must_chain)
    assert list(rules.moves(position)) == sorted(swaps, key=lambda swap: swap[0][::-1])


@given(any_boards)
def test_a_board_is_the_same_however_it_is_held(board):
    [(cell, tile), *_] = board.tiles()
    again = board.with_tiles({cell: Tile("A", "X")}).with_tiles({cell: tile})
    assert again.layout is not board.layout
    assert (again, hash(again), again.columns) == (board, hash(board), board.columns)
    assert (again.colors, again.shapes, again.remaining) == (board.colors, board.shapes, len(grid_of(board)))
    assert list(again.color_counts()) == list(dict.fromkeys(tile.color for _, tile in board.tiles()))
    assert again != board.with_tiles({cell: tile._replace(shape="X")})


def test_a_board_is_immutable_and_has_no_groups_off_it():
    board = Board.from_rows(["R.", "RR"])
    assert not any(board.group_at(cell) for cell in [(2, 2), (0, 2), (4, 1), (1, 3), (1, 0), (-1, -1)])
    with pytest.raises(AttributeError, match="immutable"):
        board.height = 3


def test_events_are_made_once_and_only_if_asked_for(monkeypatch):
    asked = []
    monkeypatch.setattr(BlockParty, "_events", lambda *facts: asked.append(facts) or ["event"])
    rules, position = BlockParty(), Position(Board.from_rows(["RRGRR"]))
    step = rules.play(position, next(swap for swap in rules.moves(position) if Cell(1, 1) in swap))
    assert (step.position.score, asked) == (40, [])
    assert (list(step.events), list(step.events), len(asked)) == (["event"], ["event"], 1)
