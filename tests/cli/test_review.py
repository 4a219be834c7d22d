"""`pygrid review`."""

import json
from dataclasses import replace

import pygrid as library
from pygrid.cli.output import print_review

MOVES = [[1, 1], [1, 4], [1, 2]]


def link():
    game = library.read("YYRGGRR")
    game.play_all(MOVES)
    return game.link()


def test_json_has_the_keys_of_show_and_lines_that_replay(pygrid):
    shown, review = (pygrid(command, link(), "--json").json for command in ("show", "review"))
    assert review.items() >= shown.items()
    assert set(review) - set(shown) == {"par", "line", "goals", "stars", "mistakes"}
    [mistake] = review["mistakes"]
    assert list(mistake) == ["after", "cost", "reason", "line", "score", "exact"]
    for moves, score in (review["line"], review["par"]), (MOVES[:1] + mistake["line"], mistake["score"]):
        replayed = pygrid("show", "-", "--moves", json.dumps(moves), "--json", stdin="YYRGGRR\n").json
        assert replayed["score"] == score == 1001


def test_text_names_the_mistake_and_is_itself_a_source(pygrid):
    text = pygrid("review", link()).out
    assert "Move 2 cost 1001 points. It leaves only 1 red tile, so the board can't be cleared.\n" in text
    assert pygrid("show", "-", "--json", stdin=text).json["moves"] == MOVES


def test_a_lost_clear_that_cost_no_points_is_not_given_a_price(capsys):
    game = library.read(link())
    review = library.review(game)
    print_review(game, replace(review, mistakes=[replace(review.mistakes[0], cost=0)]), as_json=False)
    text = capsys.readouterr().out
    assert "\nLook at move 2. It leaves only 1 red tile" in text
    assert "\nClears the board, for 1001: " in text


def test_a_level_whose_stars_go_by_swaps_has_no_goals(pygrid):
    dealt = pygrid("new", "blockparty", "--level", 7, "--json").json
    solved = pygrid("show", dealt["link"], "--moves", json.dumps(dealt["solution"]), "--json").json
    review = pygrid("review", solved["link"], "--json").json
    assert ("goals" in review, review["stars"], review["mistakes"]) == (False, 3, [])


def test_a_board_with_no_moves_played_has_par_and_no_mistake(pygrid):
    review = pygrid("review", "-", "--json", stdin="RGGB\nRRGB\n").json
    assert (review["par"], review["stars"], review["mistakes"]) == (1002, 0, [])
