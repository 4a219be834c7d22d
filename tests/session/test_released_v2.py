"""What release 149c1aa stored opens whole. The fixtures were written by its own build."""

import json
import re
from datetime import date
from pathlib import Path

import pytest

import pygrid
from pygrid.formats.link import read_link
from tests.api_client import Tab, blocks_in, words_in
from tests.page.helpers import dailies_in_released_words

RELEASED = Path(__file__).parents[1] / "released"
STORAGE = (RELEASED / "storage-2.json").read_text(encoding="utf-8")
BACKUP = (RELEASED / "backup-2.txt").read_text(encoding="utf-8")
EXPECTED = json.loads((RELEASED / "storage-2.expected.json").read_text(encoding="utf-8"))


def new_tab():
    return Tab(today=date.fromisoformat(EXPECTED["date"]), name="Ken")


def upgraded():
    tab = new_tab()
    tab.store.rows = {row["key"]: row for row in json.loads(STORAGE)["rows"]}
    return tab


@pytest.fixture(params=["storage", "full storage", "backup"])
def tab(request):
    if request.param == "backup":
        tab = new_tab()
        return tab.do(**tab.import_backup(BACKUP)["action"])
    tab = upgraded()
    tab.store.is_full = request.param == "full storage"
    return tab


def test_statistics_are_as_that_release_showed_them(tab):
    sheet, modes = tab.sheet("statistics"), []
    totals = [int(text["text"]) for text in sheet["blocks"][0]["blocks"][0]["blocks"]]
    assert totals == [EXPECTED[name] for name in ("games", "streak", "stars")]
    for section in (box for box in blocks_in(sheet, "box") if box["style"] == "section"):
        for fold in blocks_in(section, "fold"):
            note = re.search(r"(\d+) cleared, (\d+) on the first try", words_in(fold))
            modes.append(
                {
                    "game": section["blocks"][0]["text"],
                    "mode": fold["summary"][0]["text"],
                    "played": fold["summary"][0]["detail"],
                    "cleared": note and int(note[1]),
                    "unaided": note and int(note[2]),
                    "best": [int(best["label"].replace(",", "")) for best in blocks_in(fold, "button")],
                }
            )
    assert modes == EXPECTED["modes"]
    assert dailies_in_released_words(tab) == EXPECTED["today"]


def test_every_map_has_its_stars_and_a_clear_that_had_none_gains_one(tab):
    found = {}
    for command in (each for each in tab.home_buttons().values() if each.get("sheet") == "map"):
        sheet = tab.sheet("map", command["detail"])
        tiles = (tile for tile in blocks_in(sheet, "button") if "art" in tile)
        found[sheet["title"]] = {tile["label"]: stars for tile in tiles if (stars := sum(tile["art"]["lit"]))}
    expected = {title: shown["stars"] for title, shown in EXPECTED["maps"].items()}
    assert found == expected | {"Week 1": expected["Week 1"] | {"2": 1}}


def test_the_bare_address_opens_the_same_game_with_its_redo(tab):
    opens = EXPECTED["opens"]
    assert (tab.open().game.board.rows(), tab.frame["score"]) == (opens["board"], opens["score"])
    assert [tab.do("redo").frame["score"] for _ in range(2)] == opens["scores_after_each_redo"]


def test_every_game_is_there(tab):
    def games_in(backup):
        records = (read_link(line.split()[1]) for line in backup.splitlines() if " id=" in line)
        return {(record.puzzle, record.attempt.moves) for record in records}

    assert games_in(tab.export()) == games_in(BACKUP)


def test_a_friends_game_that_was_saved_under_three_names_has_one_row(tab):
    sheet = tab.open(EXPECTED["friends"]["link"]).sheet("friends")
    names = [text["text"].partition(" ")[2] for text in blocks_in(sheet, "text") if "detail" in text]
    assert (names[0].startswith("Aiko"), names[1:]) == (True, ["You", "Ben"])


def test_a_challenge_that_the_player_sent_then_is_known_as_theirs(tab):
    game = tab.open(EXPECTED["ownChallenge"]).game
    assert (game.moves, game.rival) == (read_link(EXPECTED["ownChallenge"]).rival.moves, None)


def test_its_backup_adds_no_game_to_its_storage():
    tab = upgraded()
    before = len(tab.store.attempts)
    assert "game" not in tab.import_backup(BACKUP)["text"]
    assert len(tab.store.attempts) == before


def test_a_first_import_only_adds():
    assert "Updated" not in new_tab().import_backup(BACKUP)["text"]


def test_goals_below_zero_stay_with_the_old_result_and_reach_no_new_one(tab):
    assert tab.open(pygrid.read("RRG\nBYP").link()).view["stars"] == 3
    assert tab.do("restart").play((2, 1)).view["stars"] == 0


def test_what_a_tab_of_that_release_saves_later_is_counted():
    tab, rows = upgraded(), upgraded().store.rows
    [key] = (key for key in tab.store.under("puzzle/") if rows[key]["value"]["mode"] == "samegame/custom")
    del tab.store.rows[key]
    assert words_in(tab.sheet("statistics")).startswith(f"{EXPECTED['games'] - 1} games")
    tab.store.rows |= {name: row for name, row in rows.items() if key.removeprefix("puzzle/") in name}
    assert words_in(tab.sheet("statistics")).startswith(f"{EXPECTED['games']} games")
