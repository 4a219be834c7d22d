"""Storage that refuses writes or can't be reached, and then recovers."""

import pytest

import pygrid
from pygrid.errors import MalformedError
from tests.api_client import Tab, ask, buttons_in, words_in
from tests.finished_games import LOSS, TRAP, WIN

TROUBLES = pytest.mark.parametrize("trouble", ["is_full", "is_unreachable"])


@pytest.fixture
def tab():
    return Tab().open(TRAP.link())


@TROUBLES
def test_the_next_move_saves_those_that_were_refused(tab, trouble):
    setattr(tab.play(WIN[0]).store, trouble, True)
    assert tab.play(WIN[1]).save_unsaved().memory
    setattr(tab.store, trouble, False)
    assert tab.play(WIN[2]).memory == {}
    assert Tab(tab.store).open().game.record == tab.game.record
    assert len(tab.store.attempts) == 1


@TROUBLES
def test_undo_leads_back_to_a_game_that_is_only_in_memory(tab, trouble):
    setattr(tab.play(WIN[0]).store, trouble, True)
    game = tab.game.record
    assert tab.do("new").do("undo").game.record == game


def test_with_full_storage_lists_and_backups_include_what_is_unsaved(tab):
    tab.play(*WIN).store.is_full = True
    tab.open(pygrid.pack([pygrid.read("RRGG")], title="Week 1")).play_out()
    for _with_and_without_an_index in range(2):
        assert words_in(tab.sheet("statistics")).startswith("2 games")
        assert any(name.startswith("Week 1") for name in tab.home_buttons())
        tab.store.drop("index/")
    backup = tab.export()
    tab.store.is_full = False
    assert tab.save_unsaved().memory == {}
    assert Tab(tab.store).export() == backup


def test_full_storage_can_be_emptied(tab):
    tab.play(*WIN).store.is_full = True
    assert tab.do("deleteAll").store.attempts == []


def test_a_reload_saves_the_game_in_the_last_frame(tab):
    tab.play(WIN[0]).store.is_full = True
    tab.play(*WIN[1:]).memory.clear()
    tab.store.is_full = False
    assert tab.open(TRAP.link(), reloaded=True).game.moves == tuple(WIN)
    assert [attempt["played"] for attempt in tab.store.attempts] == [3]


def test_a_game_that_was_never_saved_outlasts_a_reload_while_storage_cannot_be_read(tab):
    link = pygrid.read("RRGG").link()
    tab.store.is_unreachable = True
    tab.open(link).play((1, 1)).memory.clear()
    game = tab.open(link, reloaded=True).game.record
    tab.store.is_unreachable = False
    assert Tab(tab.save_unsaved().store).open(link).game.record == game


def test_a_link_that_is_sent_while_storage_cannot_be_read_has_its_flags(tab):
    tab.play(WIN[0]).hint().do("restart").store.is_unreachable = True
    sent = pygrid.read(tab.play(*WIN).sender()["text"]).rival
    assert (sent.undid, sent.hinted) == (True, True)


def test_a_restart_with_no_move_costs_no_first_try_even_across_an_outage(tab):
    tab.play(WIN[0]).do("restart").store.is_unreachable = True
    tab.do("refresh").store.is_unreachable = False
    assert "First try" in words_in(tab.save_unsaved().do("undo").play(*WIN[1:]).result())


def test_a_visit_while_storage_cannot_be_read_leaves_the_game_in_progress_as_the_default(tab):
    game = tab.play(WIN[0]).game.record
    tab.store.is_unreachable = True
    visitor = Tab(tab.store).open()
    tab.store.is_unreachable = False
    assert Tab(visitor.save_unsaved().store).open().game.record == game


def test_a_tab_that_only_looked_brings_back_nothing_that_was_deleted(tab):
    other = Tab(tab.play(*WIN).store).open()
    tab.store.is_unreachable = True
    other.do("refresh").store.is_unreachable = False
    tab.do("deleteAll")
    assert not any(attempt["played"] for attempt in other.save_unsaved().store.attempts)


def test_a_later_hint_in_another_tab_leaves_an_unsaved_first_try_alone(tab):
    other = Tab(tab.play(WIN[0]).store).open()
    tab.store.is_full = True
    tab.play(*WIN[1:]).store.is_full = False
    other.hint()
    assert "First try" in words_in(tab.save_unsaved().do("refresh").result())


def test_while_storage_cannot_be_read_nothing_passes_off_a_part_as_the_whole(tab):
    tab.play(*WIN).do("restart").store.is_unreachable = True
    with pytest.raises(MalformedError, match="can't be read just now"):
        tab.export()
    for sheet in "statistics", "finished", "unfinished", "calendar", "map":
        assert "can't be read just now" in words_in(tab.sheet(sheet))
    assert "can't be read just now" in words_in(tab.home()["blocks"])
    assert "Mini 36 tiles" in buttons_in(tab.sheet("free"))
    with pytest.raises(MalformedError, match="nothing could be deleted"):
        tab.do("deleteAll")


def test_a_game_begun_while_storage_cannot_be_read_learns_of_earlier_help(tab):
    tab.hint().play(*LOSS).store.is_unreachable = True
    later = Tab(tab.store).open(TRAP.link()).play(*WIN)
    assert "First try" not in words_in(later.result())
    tab.store.is_unreachable = False
    game = later.save_unsaved().do("refresh").game
    assert (game.moves, game.undid, game.hinted) == (tuple(WIN), True, True)
    assert len(tab.store.attempts) == 2
    [cleared] = (name for name in buttons_in(later.sheet("finished")) if "Cleared" in name)
    assert "Attempt 2" in cleared


def test_a_backup_says_what_it_had_to_leave_out(tab):
    assert ask("storage.export_backup", tab.store, preferences={})["warning"] == ""
    tab.store.puzzles[0]["attempts"] = 7
    assert "1 damaged puzzle" in ask("storage.export_backup", tab.store, preferences={})["warning"]


def test_a_damaged_link_does_not_spoil_the_rest_of_a_backup(tab):
    other = Tab(tab.store).open(pygrid.read("RRGG").link()).play((1, 1))
    [damaged] = (attempt for attempt in tab.store.attempts if attempt["link"] != other.attempt["link"])
    damaged["link"] = "#1damaged"
    exported = ask("storage.export_backup", tab.store, preferences={})
    assert "1 damaged puzzle" in exported["warning"]
    restored = Tab()
    restored.import_backup(exported["text"])
    assert [attempt["link"] for attempt in restored.store.attempts] == [other.attempt["link"]]


def test_a_backup_says_if_it_is_too_large_to_import(tab, monkeypatch):
    monkeypatch.setattr("pygrid.page.sheets.backup.MAX_BACKUP", 10)
    assert "too large to import" in ask("storage.export_backup", tab.store, preferences={})["warning"]
