"""Whose a result is, how it is marked, and what it earns."""

from datetime import date

import pytest

import pygrid
from pygrid.deal.first_board import first_board
from pygrid.deal.levels import level
from pygrid.play import Game
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import LOSS, TRAP, WIN, daily_deal

pytestmark = pytest.mark.usefixtures("brief")


@pytest.fixture
def tab():
    return Tab().open(TRAP.link())


def games_counted(tab):
    return int(words_in(tab.sheet("statistics")).split()[0])


def mark_on(tab):
    """Return the mark on the result card, having checked that nothing there speaks of undo."""
    words = words_in(tab.result())
    assert "undo" not in words.lower()
    return next((mark for mark in ("First try", "With hints") if mark in words), None)


def stars_on(tab):
    return [marks["name"] for marks in blocks_in(tab.result(), "marks")]


def test_a_game_without_undo_hint_or_earlier_attempt_is_a_first_try(tab):
    assert mark_on(tab.play(*WIN)) == "First try"


@pytest.mark.parametrize("way_out", ["restart", "undo"])
def test_a_second_try_has_no_mark_and_a_hint_stays_with_the_puzzle(tab, way_out):
    assert mark_on(tab.play(WIN[0]).do(way_out).play(*WIN)) is None
    hinted = Tab().open(TRAP.link()).hint().play(WIN[0]).do(way_out).play(*WIN)
    assert mark_on(hinted) == "With hints"
    assert (hinted.game.undid, hinted.game.hinted) == (True, True)  # Links keep both flags.


def test_a_level_replayed_from_the_map_makes_no_claim_about_undo():
    tab, solution = Tab(), level("blockparty", 1).solution
    for expected in "First try", None:
        assert mark_on(tab.start("blockparty/levels", level=1).play(*solution)) == expected


def test_an_attempt_after_a_deleted_one_is_not_a_first_try(tab):
    tried = tab.play(LOSS[0]).game_id
    assert mark_on(tab.do("restart").do("delete", game=tried).play(*WIN)) is None


def test_a_hint_is_remembered_after_the_game_is_deleted_and_backed_up(tab):
    tab.ask("coach.solution")
    name, phone = tab.play(WIN[0]).game_id, Tab()
    phone.import_backup(tab.start("samegame/mini").do("delete", game=name).export())
    for device in tab, phone:
        assert mark_on(device.open(TRAP.link()).play(*WIN)) == "With hints"


def test_the_guided_board_has_no_mark():
    assert mark_on(Tab().open().play(*first_board().solution)) is None


def test_a_hint_stops_at_one_move_and_plays_nothing(tab):
    area, move = tab.ask("coach.hint")
    assert ("area" in area, [offer["label"] for offer in move["offers"]]) == (True, ["Show solution"])
    assert tab.do("refresh").game.moves == ()


def test_a_solution_leaves_the_game_where_it_was_and_marks_the_puzzle():
    tab = Tab().start("blockparty/daily")
    before = tab.play(daily_deal("blockparty", str(tab.today)).solution[0]).frame["positionId"]
    solution = tab.ask("coach.solution")
    assert (Game.from_link(solution["link"]).is_cleared(), solution["start"]) == (True, 1)
    tab.ask("coach.position", link=solution["link"], played=3, animated=True)
    assert Tab(tab.store).open().frame["positionId"] == before
    assert words_in(tab.sheet("statistics")).startswith("0 games 0 day streak")
    assert mark_on(tab.play(*Game.from_link(solution["link"]).moves[1:])) == "With hints"


@pytest.mark.parametrize("moves", [[(1, 1), (1, 4)], [(1, 1), (1, 4), (1, 2)]], ids=["lost", "over"])
def test_a_solution_goes_back_to_where_the_board_could_be_cleared(tab, moves):
    solution = tab.play(*moves).ask("coach.solution")
    assert (solution["start"], solution["steps"][-1]["text"]) == (1, "Cleared · 1,001 points")
    assert "starts at move 2" in solution["introduction"]
    assert len(tab.do("refresh").game.moves) == len(moves)


def test_score_attack_has_a_solution_to_its_last_swap():
    tab = Tab().deal("party/custom", 1, swaps=2)
    assert len(Game.from_link(tab.ask("coach.solution")["link"]).moves) == 2


def test_only_help_that_was_shown_counts(tab):
    assert tab.ask("coach.clearable", automatic=True) is None
    tab.ask("coach.position", link=tab.play(*LOSS).attempt["link"], played=1, animated=False)
    assert mark_on(tab.do("restart").play(*WIN)) is None
    tab.ask("coach.review")  # It finds no mistake, so it shows no better move.
    assert mark_on(tab.do("restart").play(*LOSS)) is None

    assert tab.ask("coach.review")["points"][0]["step"]["better"]
    assert mark_on(tab.do("refresh")) is None  # That game was over already.
    assert mark_on(tab.do("restart").play(*WIN)) == "With hints"


def test_seeing_a_friends_moves_is_a_hint_but_their_challenge_is_not():
    sent = Game(TRAP.puzzle, WIN)
    sent.undid = sent.hinted = True
    assert mark_on(Tab().open(sent.challenge()).play(*WIN)) == "First try"

    tab = Tab().open(sent.challenge())
    [line] = (line for line in tab.export().splitlines() if "owner=sender" in line)
    tab.open(line.split()[1]).open(sent.challenge()).play(*WIN)
    assert (mark_on(tab), tab.game.undid, games_counted(tab)) == ("With hints", False, 1)


def test_a_finished_game_never_changes(tab):
    finished = tab.play(*LOSS).attempt
    assert tab.do("retry", to=1, offeredAt=tab.frame["positionId"]).game.moves == tuple(LOSS[:1])
    assert tab.do("refresh").do("undo").attempt == finished
    assert tab.do("undo").hint().do("undo").do("redo").do("redo").attempt == finished
    assert mark_on(tab.do("rewind", to=0, offeredAt=tab.frame["positionId"]).play(*WIN)) == "With hints"
    assert tab.store.attempts[0].items() >= finished.items()


@pytest.mark.parametrize(("sent", "why"), [(1, "began with moves from a link"), (3, "came in a link")])
def test_a_game_with_someone_elses_moves_says_why_it_does_not_count(sent, why):
    tab = Tab().open(Game(TRAP.puzzle, WIN[:sent]).link()).play(*WIN[sent:])
    assert why in words_in(result := tab.result())
    assert (next(iter(buttons_in(result))), games_counted(tab)) == ("Your turn", 0)


def test_a_restart_after_correcting_the_clock_counts_for_the_streak():
    tab = Tab(today=date(2020, 1, 1)).start("blockparty/daily", day="2026-03-30")
    tab.play(next(tab.game.legal_moves())).today = date(2026, 3, 30)
    tab.do("restart").play(*daily_deal("blockparty", "2026-03-30").solution)
    assert "1-day streak" in words_in(tab.result())


def test_clearing_a_packs_puzzle_earns_a_star_however_low_the_score():
    board = pygrid.read("RRGGBB\nRRGGBB\nBBRRGG\nBBRRGG")
    tab = Tab().open(pygrid.pack([board, TRAP], title="Pack"))
    tab.play((3, 1), (3, 5), (1, 1), (3, 1), (1, 1), (1, 1))
    assert stars_on(tab) == ["1 star"]
    assert tab.game.score < tab.do("refresh").attempt["goals"][0]
    assert "Next puzzle" in buttons_in(tab.result())
    assert "Pack 2 puzzles, 1 of 6 stars" in tab.home_buttons()


def test_every_way_of_clearing_the_guided_board_earns_a_star():
    tab = Tab().open().play_out()
    assert tab.game.moves != first_board().solution
    assert (tab.game.is_cleared(), stars_on(tab) != ["0 stars"]) == (True, True)


def test_a_board_on_which_nothing_can_score_has_no_goals_and_no_stars():
    board = pygrid.read("RRG\nBYP")
    tab = Tab().open(pygrid.pack([board, TRAP], title="Pack"))
    tab.ask("coach.goals")
    goal = tab.do("refresh").view["goal"]
    assert (goal["thresholds"], goal["goals"], pygrid.review(board).goals) == ([], [], None)
    assert goal["note"] == "This board has no goals"
    assert stars_on(tab.play((2, 1))) == []
    assert "star" not in words_in(tab.result())
    assert next(iter(buttons_in(tab.result()))) == "Next puzzle"
