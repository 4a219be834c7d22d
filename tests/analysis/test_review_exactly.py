"""Checks every blamed move, cost and reason against brute force, on small boards under every set of rules."""

import re
from functools import cache, partial
from itertools import islice, pairwise

import pytest

from pygrid.analysis import Analysis
from pygrid.board import Board, Tile
from pygrid.deal import finish
from pygrid.games.events import waves_in
from pygrid.games.record import Puzzle
from pygrid.games.rules import Position
from pygrid.rng import Stream
from pygrid.tiles import COLORS
from tests import reference
from tests.analysis.games import at_random, continued, endings
from tests.games.test_conformance import EVERY_RULES, grid_of, refereed

CLEARING_RULES = {name: rules for name, rules in EVERY_RULES.items() if rules.goal == "clear"}
REFILLING_RULES = {name: rules for name, rules in EVERY_RULES.items() if rules.refills_from == "top"}


def small_board(rules, seed):
    """Return a random board that is small enough for brute force."""
    stream = Stream("exact review", seed)
    if not rules.moves_are_swaps:
        return Board.from_rows(["".join(stream.choice("RRGGB") for _ in range(5)) for _ in range(4)])
    colors = {3: "RRRGGGGBBBBB", 4: "RRRRRRGGGGGG", 5: "RRRRRRGGGGGG"}[rules.chain]
    height = 2 if rules.lines and rules.chain > 3 else 3  # The board must be wide enough for a line.
    tiles = [Tile(color, "O") for color in sorted(colors, key=lambda _: stream.below(1000))]
    return Board(
        tuple(tuple(tiles[start : start + height]) for start in range(0, len(tiles), height)), height
    )


def flawed_games(rules):
    """Yield the first few random games that score less than they could."""
    games = (at_random(Puzzle(rules, small_board(rules, seed)), seed) for seed in range(2000))
    count = 4 if rules.moves_are_swaps else 10
    return islice((game for game in games if game.score < best_score(game.after(0))), count)


def best_score(game):
    return max(endings(game))[0]


def can_clear(game):
    return any(cleared for _, cleared in endings(game))


def tiles_popped(color, before, step):
    return before.board.color_counts().get(color, 0) - step.position.board.color_counts().get(color, 0)


def points_scored(_before, step):
    return sum(sum(wave.points) for wave in waves_in(step.events))


def peak_in_line(game, line, measure):
    """Return the largest value of `measure` for any move of a line."""
    position, peak = game.position, 0
    for move in line:
        step = game.rules.play(position, move)
        position, peak = step.position, max(peak, measure(position, step))
    return peak


def peaks_in_best_play(game, move, measure):
    """Return every value that `peak_in_line` can have for a move that is followed by perfect play."""
    rules, best = game.rules, best_score(continued(game, [move]))

    @cache
    def peaks(position: Position, move):
        step = rules.play(position, move)
        moves = list(rules.moves(step.position))
        later = set().union(*(peaks(step.position, later_move) for later_move in moves))
        if not moves and step.position.score == best:
            later = {0}
        return {max(measure(position, step), peak) for peak in later}

    return peaks(game.position, move)


# Each check gets the game before the move, the move, the mistake, the sentence's colour and its numbers.


def check_lost_clear(game, move, mistake, _color):
    assert game.rules.pays_to_clear
    assert continued(game, mistake.line).is_cleared()
    assert not can_clear(continued(game, [move]))


def check_left_over(game, move, mistake, color, count):
    check_lost_clear(game, move, mistake, color)
    left = continued(game, [move]).board.color_counts()[color]
    assert left == count == len(mistake.reason.cells) < game.rules.smallest_removal


def check_smaller_group(game, move, mistake, color, count, own):
    measure = partial(tiles_popped, color)
    assert peak_in_line(game, mistake.line, measure) == count == len(mistake.reason.cells)
    assert own in peaks_in_best_play(game, move, measure)
    assert 2 * (game.rules.points(count) - game.rules.points(own)) > mistake.cost


def check_spent_tiles(game, move, mistake, color, spent, count):
    popped, saved, points = game.board.group_at(move), set(mistake.reason.cells), game.rules.points
    assert (len(popped), len(saved)) == (spent, count)
    assert popped < saved
    assert not game.board.group_at(mistake.line[0]) & saved
    assert peak_in_line(game, mistake.line, partial(tiles_popped, color)) == count
    assert 2 * (points(count) - points(count - spent) - points(spent)) > mistake.cost


def check_smaller_swap(game, move, mistake, _color, points, own):
    assert peak_in_line(game, mistake.line, points_scored) == points
    assert own in peaks_in_best_play(game, move, points_scored)
    assert 2 * (points - own) > mistake.cost


def check_better_score(game, _move, _mistake, _color, score):
    assert score == best_score(game)


CHECKS = {
    "The board could be cleared before this move, but not after it.": check_lost_clear,
    "It leaves only N C tile, so the board can't be cleared.": check_left_over,
    "It leaves only N C tiles, so the board can't be cleared.": check_left_over,
    "The better move leads to a group of N C tiles, and this move to N.": check_smaller_group,
    "It pops N C tiles that could be saved for a group of N.": check_spent_tiles,
    "The better move leads to one move worth N points, and this move to only N.": check_smaller_swap,
    "The better move leads to a score of N.": check_better_score,
}
NUMBER = r"-?\d+(?:,\d{3})*"


def check_reason(game, mistake):
    """Assert that a mistake's reason is true, and return it with N for each number and C for the colour."""
    before, text = game.after(mistake.after), mistake.reason.text
    color = next((symbol for symbol, name in COLORS.items() if re.search(rf"\b{name}\b", text)), None)
    assert all(before.board.at(cell).color == color for cell in mistake.reason.cells)
    template = re.sub(NUMBER, "N", re.sub(rf"\b{COLORS[color]}\b", "C", text) if color else text)
    numbers = [int(number.replace(",", "")) for number in re.findall(NUMBER, text)]
    CHECKS[template](before, game.moves[mistake.after], mistake, color, *numbers)
    return template


@cache
def checked_reasons(rules):
    """Review some random games, check each review, and return the reasons that they gave."""
    templates = set()
    for game in flawed_games(rules):
        positions = [game.after(played) for played in range(len(game.moves) + 1)]
        losses = [before - after for before, after in pairwise(map(best_score, positions))]
        lost_clear = [
            played
            for played, (before, after) in enumerate(pairwise(map(can_clear, positions)))
            if before and not after and rules.pays_to_clear
        ]
        analysis = Analysis(game.puzzle)
        back_to = finish(analysis.latest_clearable(game)).back_to
        mistakes = finish(analysis.review(game)).mistakes

        assert [mistake.after for mistake in mistakes if "cleared" in mistake.reason.text] == lost_clear
        assert not lost_clear or lost_clear == [back_to] == [mistakes[0].after]
        costs = sorted((mistake.cost for mistake in mistakes), reverse=True)
        others = sorted(
            (loss for played, loss in enumerate(losses) if played not in lost_clear), reverse=True
        )
        named = [*(losses[played] for played in lost_clear), *filter(None, others)][:3]
        assert costs == sorted(named, reverse=True)
        for mistake in mistakes:
            before = positions[mistake.after]
            assert (mistake.cost, mistake.is_exact) == (losses[mistake.after], True)
            assert mistake.text.startswith(f"Move {mistake.after + 1} cost {mistake.cost:,} point")
            assert refereed(continued(before, mistake.line)).score == mistake.score == best_score(before)
            templates.add(check_reason(game, mistake))
    return templates


@pytest.mark.parametrize("rules", CLEARING_RULES.values(), ids=CLEARING_RULES)
def test_every_mistake_agrees_with_brute_force(rules):
    assert checked_reasons(rules)


def test_those_games_gave_every_reason():
    assert set().union(*map(checked_reasons, CLEARING_RULES.values())) == set(CHECKS)


def first_wave(game, swap):
    """Return how many tiles the naive rules remove before anything falls."""
    grid, (first, second) = grid_of(game.board), swap
    swapped = grid | {first: grid[second], second: grid[first]}
    return len(reference.chained_cells(swapped, game.rules.chain, game.rules.lines))


@pytest.mark.parametrize("rules", REFILLING_RULES.values(), ids=REFILLING_RULES)
def test_score_attack_is_blamed_only_for_a_smaller_first_wave(rules):
    mistakes = 0
    for seed in range(8):
        stream = Stream("exact party", seed)
        colors = "RGBY" if not rules.lines or rules.chain == 3 else "RG"  # Long lines need few colours.
        board = Board.from_rows(["".join(stream.choice(colors) for _ in range(6)) for _ in range(6)])
        game = at_random(Puzzle(rules, board), seed)
        for mistake in finish(Analysis(game.puzzle).review(game)).mistakes:
            before, mistakes = game.after(mistake.after), mistakes + 1
            own, better = first_wave(before, game.moves[mistake.after]), first_wave(before, *mistake.line)
            assert mistake.cost == 10 * (better - own) > 0
            assert re.findall(r"\d+", mistake.reason.text) == [str(size) for size in (own, better) if size]
            assert len(mistake.reason.cells) == better
            after = game.after(mistake.after + 1)
            assert refereed(continued(before, mistake.line)).score == mistake.score > after.score
    assert mistakes
