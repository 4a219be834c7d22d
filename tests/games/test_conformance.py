"""Tests every game, under every combination of its options, in every part of pygrid.

A game in `GAMES` or an option in its `Help.options` is included automatically. A new game also needs an entry
in `REFEREES`, which replays it with naive rules.
"""

from contextlib import suppress
from functools import cache
from itertools import product

import pytest

from pygrid.analysis import Analysis
from pygrid.board import Board
from pygrid.deal import dealing, finish
from pygrid.deal.general import random_board
from pygrid.deal.party import deal_party
from pygrid.errors import DealError
from pygrid.formats.source import read_source
from pygrid.formats.writers import write_text
from pygrid.games import GAMES, rules_for
from pygrid.games.events import Closed, Entered, Fell, Removed, Slid, Swapped
from pygrid.games.help import help_for
from pygrid.games.record import Puzzle
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search import beam, search
from pygrid.search.results import Budget
from pygrid.stars import stars
from tests import reference
from tests.analysis.games import at_random, continued
from tests.api_client import Tab, words_in

EVERY_RULES = {
    " ".join((game, *names)): rules_for(game, names, 2 if defaults.cells_per_move == 2 else None)
    for game, defaults in GAMES.items()
    for names in product(*help_for(defaults).options.values())
}
LONGEST_GAME = 25  # Only an endless game is cut short by this.

pytestmark = pytest.mark.parametrize("rules", EVERY_RULES.values(), ids=EVERY_RULES)


def grid_of(board):
    return reference.grid_of(board.rows(), board.rows("shape"))


def samegame_referee(game):
    rules, board = game.rules, game.puzzle.board
    queue = reference.column_queue(board.rows()) if rules.continuous else None
    grid, score = reference.samegame_replay(
        grid_of(board), game.moves, rules.scoring, rules.shifter, queue, board.width
    )
    assert list(map("".join, reversed(game.upcoming))) == (next(queue) if queue else [])
    return grid, score, [min(group, key=lambda cell: cell[::-1]) for group in reference.samegame_groups(grid)]


def blockparty_referee(game):
    rules, board = game.rules, game.puzzle.board
    queues = {
        x: map("".join, rules.refill.tiles(x, 0)) for x in range(1, board.width + 1) if rules.refills_from
    }
    grid, score = reference.blockparty_replay(
        grid_of(board), game.moves, rules.chain, queues, board.height, rules.lines
    )
    legal = reference.swaps(grid, rules.chain, rules.neighbors_only, rules.must_chain, rules.lines)
    return grid, score, legal if len(game.moves) < rules.swaps else []


REFEREES = {"samegame": samegame_referee, "blockparty": blockparty_referee, "party": blockparty_referee}


def refereed(game):
    """Assert that the naive rules agree on a game's board, score and legal moves, and return the game."""
    grid, score, legal = REFEREES[game.rules.name](game)
    assert (grid_of(game.board), game.score, sorted(game.legal_moves())) == (grid, score, sorted(legal))
    return game


def apply_events(tiles, events):
    """Return the tiles and the points after some events, using only the events, as the page does."""
    points = 0
    for event in events:
        moved = {}
        match event:
            case Swapped(first, second):
                moved = {first: second, second: first}
            case Fell(pairs) | Slid(pairs):
                moved = dict(pairs)
            case Removed(_, groups, earned):
                points += sum(earned)
                for cell in (cell for group in groups for cell in group):
                    del tiles[cell]
            case Entered(entered):
                tiles.update(entered)
            case Closed(earned):
                points += earned
            case _:
                pytest.fail(f"the page knows no {event}")
        tiles = {moved.get(cell, cell): tile for cell, tile in tiles.items()}
    return tiles, points


@cache
def deal(rules):
    """Return a small deal. It tries other colours when the dealer refuses a Party that would end early."""
    for colors in 3, 4, 5, 6, 2:
        with suppress(DealError):
            return finish(dealing(rules, "conformance", size=(5, 5), colors=colors))
    assert rules.variants == ("neighbors", "must-chain", "chain5", "lines")  # Most such games get stuck.
    return finish(deal_party(rules, Stream("conformance"), (5, 5), 2))


def random_games(rules):
    """Yield random games on the dealt board, and on uneven boards that may start with chains."""
    puzzle, stream = deal(rules).puzzle, Stream(*rules.variants)
    yield at_random(puzzle, moves=LONGEST_GAME)
    for width, height, colors in (6, 5, 4), (3, 6, 4), (7, 2, 3):
        full = random_board(stream, width, height, colors, 2 if rules.has_shapes else 1)
        stacks = (stack[: stream.below(2 * height)] for stack in full.columns)
        yield at_random(Puzzle(puzzle.rules, Board(tuple(stacks), height)), moves=LONGEST_GAME)


def test_the_naive_rules_and_the_events_agree_with_every_position(rules):
    for game in random_games(rules):
        tiles, score = dict(game.puzzle.board.tiles()), 0
        for played in range(len(game.moves) + 1):
            then = refereed(game.after(played))
            tiles, points = apply_events(tiles, then.events)
            score += points
            assert (tiles, score) == (dict(then.board.tiles()), then.score)


def test_links_and_text_bring_the_game_back(rules):
    for game in random_games(rules):
        assert Game.from_link(game.link()).record == game.record
        written = read_source(write_text(game.puzzle)).puzzle
        assert (written.rules, written.board) == (game.rules, game.puzzle.board)


def test_a_deal_has_these_rules_and_a_solution(rules):
    puzzle, solution = deal(rules)
    assert (puzzle.rules.name, puzzle.rules.variants) == (rules.name, rules.variants)
    assert refereed(Game(puzzle, solution)).is_cleared() == (rules.goal == "clear")


@pytest.mark.parametrize("solver", [search, beam.search], ids=["its own", "general"])
def test_a_solvers_result_agrees_with_the_naive_rules(rules, solver):
    puzzle = deal(rules).puzzle
    for goal, played in ("clear", 0), ("score", 1):
        game = at_random(puzzle, moves=played)
        *_, found = solver(game.rules, game.position, Budget(work=8000), goal=goal)
        end = refereed(continued(game, found.moves))
        assert (found.score, found.cleared) == (end.score, end.is_cleared())
        assert found.work <= 8000
        assert played or found.clearable is not False or rules.goal == "score"


def test_the_page_describes_these_rules_and_no_others(rules):
    tab = Tab().open(Game(deal(rules).puzzle).link())
    assert tab.view["title"] == help_for(rules).title()
    taught = words_in(tab.sheet("help")["blocks"][0])
    for choices in help_for(rules).options.values():
        [name] = choices.keys() & set(rules.variants) or list(choices)[:1]
        others = (variant.rule for other, variant in choices.items() if other != name)
        is_match3 = rules.has_shapes and not rules.shapes_matter  # Its help has one text for all options.
        assert choices[name].rule in taught or is_match3
        assert not any(rule in taught and rule not in choices[name].rule for rule in others)
        if choices[name].title:  # The heading names an unusual rule, unless the game's title stands for it.
            is_implied = name in help_for(rules).implied_variants
            assert (choices[name].title in tab.view["subtitle"]) != is_implied
        assert bool(choices[name].title) == (name in rules.variants)
        assert name not in tab.view["subtitle"]


def test_the_coachs_scores_can_be_reached(rules, brief):
    puzzle = deal(rules).puzzle
    analysis, followed = Analysis(puzzle), Game(puzzle)
    goals, par = finish(analysis.goals()), finish(analysis.par())
    assert goals[0] < goals[1] < goals[2] <= par.score == refereed(Game(puzzle, par.line)).score
    assert par.score > 0

    while not followed.is_over() and (hint := finish(analysis.hint(followed))).line:
        assert all(map(followed.board.at, hint.cells + (hint.reason.cells if hint.reason else ())))
        followed.play(hint.line[0])
    assert followed.score >= par.score
    assert stars(followed, goals) == 3

    careless = at_random(puzzle)
    for mistake in finish(analysis.review(careless)).mistakes:
        better = refereed(continued(careless.after(mistake.after), mistake.line))
        assert better.score == mistake.score
        # Where tiles enter, the better line is a single move.
        own = careless.after(mistake.after + 1) if rules.refills_from else careless
        assert mistake.score > own.score if mistake.cost else better.is_cleared()
    if rules.goal == "clear":
        assert finish(analysis.verdict(Game(puzzle))).clearable
