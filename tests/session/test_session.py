"""Which game each action and each address opens."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

import pygrid
from pygrid.errors import MalformedError
from pygrid.play import Game
from pygrid.session.index_rows import PREFIX
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import TRAP, WIN, daily_deal


@pytest.fixture
def tab():
    return Tab().open(TRAP.link())


def first_move(tab):
    return tab.play(next(tab.game.legal_moves()))


def games_counted(tab):
    return int(words_in(tab.sheet("statistics")).split()[0])


def test_a_newcomer_gets_the_first_board_and_can_skip_it():
    tab = Tab().open()
    assert tab.view["subtitle"] == "First board"
    assert tab.do("freePlay").view["subtitle"] == "Pocket"
    assert Tab(tab.store).open().game.record == tab.game.record


def test_undo_and_redo_cross_new_game_and_restart(tab):
    old = tab.play(WIN[0]).game.record
    assert not tab.do("restart").game.moves
    assert tab.do("undo").game.record == old
    new = tab.do("new").game.record
    assert tab.do("undo").game.record == old
    assert "previous game" in tab.frame["news"]
    assert tab.do("redo").game.record == new


def test_a_held_key_stops_at_either_end(tab):
    new = first_move(tab.play(WIN[0]).do("new")).game.puzzle
    assert tab.do("undo", repeated=True).do("undo", repeated=True).game.puzzle == new
    assert tab.do("undo").do("redo", repeated=True).game.puzzle == TRAP.puzzle


def test_a_burst_of_undos_stops_at_the_start_and_says_how_to_go_on(tab):
    old = tab.play(*WIN[:2]).game.record
    first_move(tab.do("new")).do("undo")
    assert "wait a moment" in tab.do("undo", repeated=True).frame["news"]
    assert tab.do("undo").game.record == old


def test_undo_and_redo_are_disabled_when_their_game_has_been_deleted(tab):
    earlier = tab.play(WIN[0]).game_id
    later = tab.do("restart").game_id
    assert tab.view["can"]["undo"]
    assert tab.do("undo").view["can"]["redo"]
    assert not tab.do("delete", game=later).view["can"]["redo"]
    assert not tab.do("restart").do("delete", game=earlier).view["can"]["undo"]


def test_a_mode_keeps_its_game_until_that_is_finished():
    tab = first_move(Tab().start("samegame/mini"))
    game = tab.game.record
    assert "Mini 36 tiles, in progress" in buttons_in(tab.sheet("free"))
    assert tab.start("blockparty/levels", level=1).start("samegame/mini").game.record == game
    assert tab.play_out().start("samegame/mini").game.puzzle != game.puzzle


def test_a_link_takes_the_bare_address_only_from_a_game_that_is_not_in_progress():
    tab = Tab().start("samegame/mini")
    assert Tab(tab.store).open(TRAP.link()).state["isHome"]
    own = first_move(tab).game.record
    Tab(tab.store).open(pygrid.read("RRGG").link()).play((1, 1))
    assert Tab(tab.store).open().game.record == own


def test_each_tab_reloads_to_its_own_game():
    first = first_move(Tab().start("samegame/mini"))
    own = first.game.record
    first_move(Tab(first.store).start("samegame/pocket"))
    assert first.open(reloaded=True).game.record == own


def test_a_puzzle_is_one_game_however_it_is_opened():
    link = Game(daily_deal("samegame", "2026-03-30").puzzle).link()
    tab = first_move(Tab().start("samegame/daily"))
    for address in link, f"{link}).", pygrid.read(str(tab.game.puzzle.board)).link():
        assert Tab(tab.store).open(address).attempt["id"] == tab.attempt["id"]
    assert len(tab.store.attempts) == 1


def test_an_offer_that_the_game_has_overtaken_does_nothing(tab):
    place = tab.play(WIN[0]).frame["positionId"]
    assert len(tab.play(WIN[1]).do("rewind", to=0, offeredAt=place).game.moves) == 2


def test_a_daily_keeps_its_name_when_a_link_gives_it_a_title():
    titled = Game(replace(daily_deal("samegame", "2026-03-30").puzzle, title="Mine now"))
    tab = Tab().open(titled.link())
    assert (tab.view["title"], tab.view["subtitle"]) == ("SameGame", "Daily, 30 Mar")
    assert pygrid.read(blocks_in(tab.sheet("share"), "sender")[0]["text"]).title == ""


def test_a_claim_to_be_a_daily_a_level_or_a_grade_is_not_believed():
    puzzle = pygrid.read("RRGRGGRG", "blockparty", swaps=1).puzzle
    for claim in {"daily": date.today() - timedelta(1)}, {"level": 72}, {"grade": 5}:
        tab = Tab().open(Game(replace(puzzle, **claim)).link())
        assert (tab.view["subtitle"], tab.state["mode"]) == ("8×1", "blockparty/link")


@pytest.mark.parametrize(
    ("options", "subtitle"),
    [
        ({"size": (10, 10), "rules": "literature"}, "10×10, Leftovers cost points"),
        ({"preset": "mini"}, "Mini"),
    ],
)
def test_new_game_deals_another_like_a_links(options, subtitle):
    game = pygrid.new(seed=1, **options)
    tab = Tab().open(game.link()).do("new")
    assert (tab.view["subtitle"], tab.state["address"]) == (subtitle, "")
    assert tab.game.puzzle != game.puzzle


def test_new_game_still_deals_after_a_link_that_no_dealer_would_make():
    tab = Tab().open(pygrid.read("RGB").link())
    assert not tab.do("new").view["over"]


def test_deleting_everything_leaves_one_new_game_and_another_tab_follows(tab):
    other = Tab(tab.play(*WIN).store).open()
    tab.do("deleteAll")
    assert [attempt["outcome"]["moves"] for attempt in tab.store.attempts] == [0]
    assert (games_counted(tab), other.do("refresh").attempt["id"]) == (0, tab.attempt["id"])


def test_an_action_that_is_sent_again_after_a_crash_is_taken_once(tab):
    before = tab.frame
    after = tab.play(WIN[0]).attempt
    tab.frame = before
    assert (tab.play(WIN[0]).attempt, len(tab.store.attempts)) == (after, 1)


@pytest.mark.parametrize("damage", [{"attempts": 7}, {"mode": "chess/blitz"}, {"day": "soon"}, "link"])
def test_a_damaged_puzzle_is_set_aside_and_not_overwritten(tab, damage):
    [puzzle] = tab.play(WIN[0]).store.puzzles
    if damage == "link":
        puzzle["attempts"][0]["link"] = "#1damaged"
    else:
        puzzle.update(damage)
    again = Tab(tab.store).open(TRAP.link())
    assert "set aside" in again.frame["alert"]
    assert [tab.store.rows[key]["value"] for key in tab.store.under("aside/")] == [puzzle]
    assert "set aside" not in again.play(*WIN).frame["alert"]
    assert games_counted(again) == 1


def test_what_a_later_release_adds_to_an_attempt_is_kept(tab):
    tab.store.attempts[0]["name"] = "Aiko"
    assert tab.play(WIN[0]).store.attempts[0]["name"] == "Aiko"


def test_an_illegal_move_writes_nothing(tab):
    rows = dict(tab.store.rows)
    with pytest.raises(MalformedError, match="touches none"):
        tab.play((1, 3))
    assert tab.store.rows == rows


def test_starting_moving_and_choosing_read_a_bounded_number_of_rows(tab):
    tab.store.questions.clear()
    Tab(tab.store).open().play(WIN[0]).home()
    assert all(question["kind"] != "count" for question in tab.store.questions)
    ranges = [one for question in tab.store.questions for one in question.get("ranges", ())]
    wide = {one["prefix"] for one in ranges if one["limit"] > 10 and not one["prefix"].startswith("unsaved/")}
    assert wide == {
        "home",
        "pack/",
        "cache/dailies/",
        "rush/day/",
        PREFIX + "day/",
        PREFIX + "level/",
    }


def test_an_index_that_was_written_with_the_earlier_prefix_is_rebuilt():
    tab = Tab().start("blockparty/daily")
    tab.play(*daily_deal("blockparty", str(tab.today)).solution).result()
    expected, keys = tab.home(), tab.store.under("index/")
    for key in keys:
        row, old_key = tab.store.rows.pop(key), key.replace(PREFIX, "index/2/")
        if "/day/" in key:
            del row["value"]["stars"]  # Those rows had no stars.
        tab.store.rows[old_key] = row | {"key": old_key}
    assert tab.home() == expected
    assert tab.store.under("index/") == keys
