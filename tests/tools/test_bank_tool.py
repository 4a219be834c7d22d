"""Checks that the tool which made the bank still measures the bank's puzzles in the same way."""

import pytest

from pygrid.board import Board
from pygrid.deal.bank import read_entry
from pygrid.formats.run_link import BANK_GAMES
from pygrid.rng import Stream
from tools.bank import blockparty, samegame
from tools.bank.measures import difficulty_of, has_one_idea, outlook_of
from tools.bank.selection import is_compact, line_of
from tools.toolchain import ROOT


def first_moves(puzzle):
    if puzzle.rules.swaps is None:
        return samegame.first_moves(puzzle.board)
    return blockparty.first_moves(puzzle.board, puzzle.rules.swaps)


@pytest.mark.parametrize("game", BANK_GAMES)
def test_the_tool_reproduces_the_difficulty_of_sampled_lines(game):
    for line in (ROOT / "bank" / f"{game}.txt").read_text(encoding="ascii").splitlines()[::23]:
        puzzle, difficulty = read_entry(game, line)
        moves = first_moves(puzzle)
        assert difficulty_of(outlook_of(moves).chance) == difficulty, line
        assert has_one_idea(moves), line
        assert is_compact(puzzle.board), line


def test_the_thoughtless_player_prefers_large_groups():
    # Removing the three reds strands the fourth. Removing the two greens first clears the board.
    outlook = outlook_of(samegame.first_moves(Board.from_rows(["RRRGGR"])))
    assert outlook == (pytest.approx(4 / (4 + 9)), 2, 1)


def test_difficulty_rises_as_the_chance_falls():
    assert [difficulty_of(chance) for chance in (1, 0.5, 0.1, 0.01, 0.001)] == [400, 789, 1231, 1748, 2249]


@pytest.mark.parametrize(("game", "maker"), [("samegame", samegame), ("blockparty", blockparty)])
def test_a_new_puzzle_survives_being_written_and_read(game, maker):
    stream = Stream("test", game)
    found = next(filter(None, (maker.try_once(stream, maker.TIERS[4]) for _ in range(1000))))
    puzzle, difficulty = read_entry(game, line_of(stream, found, has_shapes=game == "blockparty"))
    assert difficulty == found.difficulty == difficulty_of(outlook_of(first_moves(puzzle)).chance)
