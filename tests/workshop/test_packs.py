from itertools import islice, product

import pytest

import pygrid
from pygrid.errors import MalformedError
from tests.api_client import ask, blocks_in, encode_file
from tests.finished_games import TRAP


def test_a_puzzle_goes_into_a_pack_once_and_a_long_title_withholds_the_link():
    made = ask("packing.pack", title="", links=[TRAP.link()] * 2)
    assert (len(made["puzzles"]), "already, as number 1" in made["problem"]) == (1, True)
    for refused in (
        ask("packing.pack", title="x" * 61, links=[TRAP.link()]),
        ask("packing.titled", title="x" * 61, link=TRAP.link()),
    ):
        assert "at most 60 characters" in refused["problem"]
        assert not blocks_in(refused, "sender")


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (TRAP, "Stars at {:,}, {:,} and {:,} points".format(*pygrid.review(TRAP).goals)),
        (pygrid.level(1), "Most swaps for 1, 2 and 3 stars: 3, 2 and 1"),
        (pygrid.read("RRG"), "This board has no goals"),
    ],
)
def test_a_packs_author_can_see_each_puzzles_goals(game, text):
    assert ask("packing.goals", link=game.link()) == text


def test_the_workshop_packs_a_pasted_set_and_names_each_limit():
    boards = "RRGG\nGGRR\n\nBBRR\nRRBB\n"
    assert len(ask("packing.pack", title="", links=[], data=encode_file(boards))["puzzles"]) == 2
    for cause, request in (
        ("puzzle 1 has no possible move", {"links": [pygrid.read("RG\nGR").link()]}),
        (
            "50 puzzles",
            {
                "links": [
                    pygrid.read(f"RR{row}").link()
                    for row in islice(map("".join, product("GBY", repeat=4)), 49)
                ]
            },
        ),
    ):
        with pytest.raises(MalformedError, match=cause):
            ask("packing.pack", **{"title": "", "links": [], "data": encode_file(boards)} | request)
