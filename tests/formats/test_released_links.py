"""Links made by released versions must still open the same games."""

import json
from pathlib import Path

import pytest

from pygrid.play import Game

RELEASED = json.loads((Path(__file__).parents[1] / "released/links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("expected", RELEASED.values(), ids=RELEASED)
def test_a_released_link_still_means_the_same(expected):
    game = Game.from_link(expected["link"])  # Unlike `read`, this doesn't verify the level number.
    facts = {
        "link": expected["link"],
        "game": game.rules.name,
        "rules": list(game.rules.variants),
        "swaps": game.rules.swaps,
        "board": str(game.puzzle.board).replace("\n", "/"),
        "daily": game.puzzle.daily and game.puzzle.daily.isoformat(),
        "level": game.puzzle.level,
        "grade": game.puzzle.grade,
        "undid": game.undid,
        "hinted": game.hinted,
        "score": game.score,
        "rival": game.rival and game.rival.score,
    }
    assert {name: fact for name, fact in facts.items() if fact} == expected
