"""The maps of levels and of packs."""

import pytest

import pygrid
from pygrid.deal.levels import Chapter, level, level_count
from pygrid.play import Game
from pygrid.stats.maps import LevelMap
from tests.api_client import Tab, ask, buttons_in, encode_file, words_in
from tests.finished_games import TRAP, WIN, solved_level
from tests.page.helpers import heading, link_in, packs_on_home


def test_each_games_map_keeps_each_levels_most_stars():
    tab = Tab()
    for number, wasted in (1, 0), (1, 2), (3, 2):
        tab.start("blockparty/levels", level=number).play(*solved_level(number, wasted).moves)
    assert "for another star" in words_in(tab.result())
    tab.start("samegame/levels", level=2).play(*level("samegame", 2).solution)
    for game, states in (
        ("blockparty", ["3 stars", "0 stars", "1 star", "next"]),
        ("samegame", ["0 stars", "3 stars", "next"]),
    ):
        names = [name for name in buttons_in(tab.sheet("map", f"{game}/levels")) if name.startswith("Level")]
        assert len(names) == level_count(game)
        assert [name.split(", ")[1] for name in names[: len(states)]] == states


@pytest.mark.parametrize(("cleared", "next_number"), [((), 1), ((2,), 3), ((1, 3), 2), ((1, 2, 3), None)])
def test_the_next_level(cleared, next_number):
    assert (
        LevelMap("", "", (Chapter("", "", range(1, 4)),), dict.fromkeys(cleared, 1)).next_number
        == next_number
    )


def test_a_level_from_a_link_earns_its_stars():
    tab = Tab().open(Game(solved_level(1).puzzle).link()).play(*solved_level(1).moves)
    assert "Level 1, 3 stars" in buttons_in(tab.sheet("map", "blockparty/levels"))


def test_a_packs_link_opens_its_first_puzzle_without_a_star_unless_the_page_is_only_reloaded():
    link = pygrid.pack([TRAP, pygrid.read("RRGG")], title="Pack")
    tab = Tab().open(link).play(*WIN)
    assert tab.open(link, reloaded=True).view["subtitle"] == "Puzzle 1 of 2"
    assert tab.open(link).view["subtitle"] == "Puzzle 2 of 2"


def test_two_versions_of_a_pack_can_be_told_apart():
    tab = (
        Tab()
        .open(pygrid.pack([TRAP, pygrid.read("RRGG")], title="Pack"))
        .open(pygrid.pack([TRAP], title="Pack"))
    )
    assert list(packs_on_home(tab)) == [
        "Pack (1) 1 puzzle, 0 of 3 stars",
        "Pack (2) 2 puzzles, 0 of 6 stars",
    ]


def test_a_pack_is_played_on_a_map_to_its_last_star_and_kept():
    made = ask(
        "packing.pack",
        title="Week 1",
        links=[ask("packing.titled", link=TRAP.link(), title="Monday")["link"]],
        data=encode_file(f"{pygrid.level(1).link()}\n{pygrid.read('RRRGG').link()}"),
    )
    assert [item["label"] for item in made["puzzles"]][::2] == ["Monday", "SameGame, 5×1"]
    link = link_in(made["blocks"])
    tab = Tab().open(link)
    assert heading(tab) == "Monday, SameGame, Puzzle 1 of 3"
    for onward in "Next puzzle", "Next puzzle", "See your stars":
        tab.play(*pygrid.review(tab.game).line)
        command = buttons_in(tab.result())[onward]
        if onward == "Next puzzle":
            assert heading(Tab(tab.store).open(link)) == heading(tab.do(**command))
    phone = Tab()
    phone.import_backup(tab.export())
    for device in tab, phone.open():
        assert list(packs_on_home(device)) == ["Week 1 3 puzzles, 9 of 9 stars"]
        assert "Puzzle 3, 3 stars" in buttons_in(device.sheet("map", command["detail"]))
    assert heading(tab.start("blockparty/levels", level=1)) == "Block Party, Level 1"

    tab.do(**buttons_in(tab.sheet("delete", command["detail"]))["Delete"])
    assert not packs_on_home(tab)
    assert heading(tab.open(TRAP.link())) == "Monday, SameGame, 7×1"
