"""An import shows what it will do, does it, and says what it did."""

import pytest

import pygrid
from pygrid.session.preferences import DEFAULT_SETTINGS
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import LOSS, TRAP, WIN

LINKS = [pygrid.read(row).link() for row in ("RRGG", "RRRGG", "RRGGG")]


@pytest.mark.parametrize(
    ("theirs", "own", "words"),
    [
        ("Aiko", "", "belongs to Aiko. Links that you send will carry that name."),
        ("Aiko", "Ken", "belongs to Aiko. Your name here stays Ken."),
        ("Ken", "Ken", "has your name, Ken."),
        ("", "Ken", "has no name in it."),
    ],
)
def test_a_preview_names_the_owner_and_changes_nothing(theirs, own, words):
    backup = Tab().open(TRAP.link()).play(*WIN).open(LINKS[0]).play((1, 1)).export(settings={"name": theirs})
    tab = Tab().open()
    rows = dict(tab.store.rows)
    said = words_in(tab.preview(backup, settings={"name": own})["sheet"])
    assert words in said
    assert "It adds 1 finished game 1 game in progress" in said
    assert tab.store.rows == rows
    name = tab.import_backup(backup, settings={"name": own})["preferences"].get("settings", {"name": own})[
        "name"
    ]
    assert name == (own or theirs)


def test_a_backup_that_finishes_a_game_says_so_and_the_board_follows():
    tab, phone = Tab().open(TRAP.link()).play(WIN[0]), Tab()
    phone.import_backup(tab.export())
    backup = phone.open().play(*WIN[1:]).export()
    assert "It updates 1 game that is already here" in words_in(tab.preview(backup)["sheet"])
    report = tab.import_backup(backup)
    assert report["text"] == "Updated 1 game that is already here"
    assert tab.do(**report["action"]).game.is_cleared()
    assert tab.preview(backup)["accept"] == ""


def test_a_new_phone_goes_on_with_the_game_that_was_in_progress():
    old, phone = Tab().open(TRAP.link()).play(WIN[0]), Tab().open()
    phone.do(**phone.import_backup(old.export())["action"])
    assert phone.game.record == Tab(phone.store).open().game.record == old.game.record

    busy = Tab().open(LINKS[0]).play((1, 1))
    assert busy.import_backup(old.export())["action"] == {"do": "refresh"}


def test_defaults_that_a_form_stored_give_way_but_a_chosen_default_wins():
    backup = Tab().export(settings={"name": "Ken", "theme": "dark", "sound": True})
    settings = Tab().import_backup(backup, settings=DEFAULT_SETTINGS | {"letters": True})["preferences"][
        "settings"
    ]
    assert settings == DEFAULT_SETTINGS | {"letters": True, "name": "Ken", "theme": "dark", "sound": True}
    settings = Tab().import_backup(backup, settings={"sound": False, "chosen": ["sound"]})["preferences"][
        "settings"
    ]
    assert (settings["sound"], settings["theme"]) == (False, "dark")


def test_a_name_that_was_cleared_on_purpose_stays_cleared():
    backup, here = (
        Tab().open(TRAP.link()).play(*WIN).export(settings={"name": "Ken"}),
        {"name": "", "chosen": ["name"]},
    )
    assert "will carry" not in words_in(Tab().preview(backup, settings=here)["sheet"])
    assert Tab().import_backup(backup, settings=here)["preferences"] == {}


def test_a_backup_whose_only_news_is_a_sent_link_is_imported():
    tab, phone = Tab(name="Me").open(TRAP.link()).play(*WIN), Tab()
    phone.import_backup(tab.export())
    link = tab.copy_link()
    assert phone.preview(tab.export())["accept"]
    phone.import_backup(tab.export())
    assert phone.open(link).game.rival is None


def test_a_note_that_names_only_the_start_of_a_key_leads_nowhere():
    tab = Tab().open(TRAP.link()).play(WIN[0]).do("restart").play(WIN[0])
    phone = Tab()
    phone.import_backup(
        tab.export().replace(f"before={tab.attempt['before']}", f"before={tab.state['puzzle'][:3]}")
    )
    assert not phone.open().do("undo").view["can"]["undo"]


def test_an_unfinished_pack_takes_the_place_of_an_empty_one_and_is_kept_beside_another():
    theirs = {"title": "Theirs", "links": LINKS[:2]}
    backup, tab = Tab().export(pack=theirs), Tab().open()
    assert tab.import_backup(backup, pack={"title": "", "links": []})["preferences"] == {"pack": theirs}

    report = tab.import_backup(backup, pack={"title": "Mine", "links": LINKS[2:]})
    assert (report["preferences"], report["text"]) == ({}, "Added 1 pack of puzzles")
    [sender] = blocks_in(
        tab.sheet("map", tab.home_buttons()["Theirs 2 puzzles, 0 of 6 stars"]["detail"]), "sender"
    )
    assert [game.link() for game in pygrid.read_all(sender["text"])] == LINKS[:2]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_sorted_backup_imports(reverse):
    tab = Tab().open(pygrid.pack([TRAP], title="Pack")).play(*WIN).open(LINKS[0]).play((1, 1))
    backup, phone = tab.export(settings={"theme": "dark"}), Tab()
    report = phone.import_backup("\n".join(sorted(backup.splitlines(), reverse=reverse)))
    assert phone.export(**report["preferences"]) == backup


def test_a_draft_that_an_import_replaces_keeps_its_title():
    own, theirs = ({"draft": {"colors": [row]}, "past": []} for row in ("RR", "GG"))
    backup = Tab().export(draft=theirs, draftTitle="Theirs")
    merged = Tab().import_backup(backup, draft=own, draftTitle="Mine")["preferences"]
    assert merged == {
        "draft": theirs | {"past": [{"colors": ["RR"], "title": "Mine"}]},
        "draftTitle": "Theirs",
    }
    assert Tab().import_backup(Tab().export(draft=own, draftTitle="Mine"), **merged)["preferences"] == {}
    assert (
        Tab().import_backup(Tab().export(draft=theirs), draft=own, draftTitle="Mine")["preferences"][
            "draftTitle"
        ]
        == ""
    )


@pytest.mark.parametrize("games", [(WIN, LOSS), (LOSS, WIN)])
def test_attempts_keep_their_numbers_through_a_backup(games):
    tab, phone = Tab().open(TRAP.link()).play(*games[0]).do("restart").play(*games[1]), Tab()
    phone.import_backup(tab.export())
    assert any("First try · Attempt 1" in name for name in buttons_in(phone.sheet("finished")))
