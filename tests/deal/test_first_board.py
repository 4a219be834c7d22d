from pygrid.deal.first_board import first_board
from pygrid.games.events import Closed, Fell, Slid
from pygrid.play import Game
from tests.deal.checks import endings

GUIDE = first_board()


def step(words):
    """Find the move whose lesson has these words. Return the games before and after it, and its group."""
    [played] = (played for played, lesson in enumerate(GUIDE.lessons) if words in lesson)
    before, after = (Game(GUIDE.puzzle, GUIDE.solution[:count]) for count in (played, played + 1))
    return before, after, before.board.group_at(GUIDE.solution[played])


def happened(kind, game):
    return any(isinstance(event, kind) for event in game.events)


def blue_groups(game):
    return [len(group) for cell, group in game.board.groups().items() if game.board.at(cell).color == "B"]


def test_every_game_clears_it_and_none_beats_the_solution():
    games = list(endings(Game(GUIDE.puzzle)))
    assert all(game.is_cleared() for game in games)
    assert max(game.score for game in games) == Game(GUIDE.puzzle, GUIDE.solution).score
    assert len(GUIDE.solution) == len(GUIDE.lessons) == 5


def test_it_begins_with_a_group_that_scores():
    before, after, _ = step("Tap a group")
    assert before.moves == ()
    assert after.score > 0


def test_tiles_fall_where_it_says_so():
    before, after, popped = step("A pair scores nothing, but the tiles above it fall")
    assert after.score == before.score
    assert (len(popped), happened(Fell, after), happened(Slid, after)) == (2, True, False)


def test_spending_the_blues_would_cost_most_of_their_points():
    before, after, _ = step("save the blues")
    assert after.board.color_counts()["B"] == GUIDE.puzzle.board.color_counts()["B"]
    assert sum(map(before.rules.points, blue_groups(before))) < before.rules.points(12) / 2


def test_a_column_closes_where_it_says_so():
    before, after, _ = step("The gap closes, and all the blues join")
    assert happened(Slid, after)
    assert len(blue_groups(before)) > len(blue_groups(after)) == 1


def test_the_last_move_scores_as_it_says():
    before, after, popped = step("These 12 tiles score 100 points. Clearing the board adds 1,000")
    assert (len(popped), after.score - before.score, after.events[-1]) == (12, 1100, Closed(1000))
    assert after.moves == GUIDE.solution
