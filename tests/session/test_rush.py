"""Runs of Rush, as the page asks for them."""

from datetime import date, timedelta

import pytest

from pygrid.board import Cell
from pygrid.deal.bank import Bank
from pygrid.errors import MalformedError
from pygrid.formats.run_link import RunAttempt, read_run, write_run
from pygrid.play import Game
from pygrid.rush import Run
from pygrid.session import banks
from tests.api_client import Tab, bank_text, blocks_in, buttons_in, words_in
from tests.small_puzzles import solution_of, worst_move

TODAY = date(2026, 3, 30)


class Runner(Tab):
    @property
    def saved(self):
        return self.rush_frame["state"]["run"]

    @property
    def run(self):
        record = read_run(self.saved["link"])
        return Run(Bank(record.game, bank_text(record.game)), record.seed, record.attempt.moves)

    @property
    def card(self):
        return self.rush_frame["card"]

    def begin(self, detail="samegame"):
        self.elapsed = 0
        self.rush("start", detail)
        return self

    def solve(self, count=1):
        for _puzzle in range(count):
            for move in solution_of(self.run.game):
                self.elapsed += 100
                self.rush("move", move=move)
        return self

    def miss(self):
        """Play badly until a life is lost. Puzzles that can't be failed are solved on the way."""
        lives = self.run.lives
        while self.run.lives == lives:
            self.elapsed += 100
            self.rush("move", move=worst_move(self.run.game))
        return self

    def end(self):
        self.rush("end")
        return self

    def press(self, label):
        command = buttons_in(self.rush_frame)[label]
        return self.rush(command["step"], command["detail"])

    def shared(self):
        return blocks_in(self.sheet("shareRun", self.saved["key"]), "sender")[0]["text"]

    def streak(self):
        return words_in(self.home()["blocks"][0])


@pytest.mark.parametrize("game", ["samegame", "blockparty"])
def test_the_next_puzzle_comes_with_the_last_move_and_three_misses_end_the_run(game):
    runner = Runner().begin(game).solve(2)
    board = runner.rush_frame["board"]
    assert board["events"]
    assert board["score"] == 2
    assert sum(map(len, board["scene"]["columns"])) == runner.run.games[2].puzzle.board.remaining
    runner.miss()
    assert runner.rush_frame["lingering"]["view"]["caption"]["heading"] == "Wrong move"
    assert runner.rush_frame["gauges"]["lives"] == [True, True, False]
    runner.miss().miss()
    assert f"{runner.run.solved} puzzles solved You ran out of lives." in words_in(runner.card)
    assert sum(name.startswith("Puzzle ") for name in buttons_in(runner.card)) == 3


def test_five_in_a_row_add_time_and_a_miss_starts_the_count_again():
    runner = Runner().begin().solve(4)
    assert runner.rush_frame["gauges"]["allowed"] == 180_000
    assert runner.solve().rush_frame["gauges"]["allowed"] == 190_000
    allowed = runner.miss().rush_frame["gauges"]["allowed"]
    assert runner.solve(4).rush_frame["gauges"]["allowed"] == allowed
    assert runner.solve().rush_frame["gauges"]["allowed"] == allowed + 10_000


def test_a_move_after_the_time_is_up_is_not_played():
    runner = Runner().begin().solve()
    *moves, last = solution_of(runner.run.game)
    runner.elapsed = 179_999
    for move in moves:
        runner.rush("move", move=move)
    runner.elapsed = 0  # A clock that has lost its reading gains nothing.
    assert runner.rush("tick")["state"]["run"]["time"] == 179_999
    runner.elapsed = 180_000
    assert "1 puzzle solved Time's up." in words_in(runner.rush("move", move=last)["card"])


def test_only_the_first_run_of_a_day_is_the_same_for_everyone_and_it_counts_for_the_streak():
    one, other = Runner(), Runner()
    assert "today's Rush" in words_in(one.rush("open")["card"])
    assert one.begin().run.game.puzzle == other.begin().run.game.puzzle
    assert "streak" not in one.solve().streak()
    assert "1-day streak" in one.end().streak()
    assert "Rush Play again" in one.home_buttons()
    assert read_run(one.begin().saved["link"]).seed != str(TODAY)
    one.today += timedelta(1)
    assert "2-day streak" in one.solve().end().begin("blockparty").solve().end().streak()
    assert "Rush · Block Party · 1 puzzle solved" in words_in(one.sheet("calendar"))
    assert "streak" not in other.end().streak()  # It had no move, so today's Rush is still to be played.
    assert "1-day streak" in other.begin().solve().end().streak()


def test_start_never_abandons_a_run():
    runner = Runner().begin()
    key = runner.saved["key"]
    assert Runner(runner.store).begin().saved["key"] == key
    key = runner.end().begin().saved["key"]
    assert runner.begin().saved["key"] == key


def test_the_result_compares_a_run_with_the_best():
    runner = Runner().begin().solve(2).end()
    assert "Your best is 2." in words_in(runner.begin().solve().end().card)
    assert "New best! Your old best was 2." in words_in(runner.begin().solve(3).end().card)
    statistics = runner.sheet("statistics")
    assert "Rush 3 runs 3 best" in words_in(statistics)
    best = buttons_in(statistics)["3 30 Mar 2026"]
    assert "3 puzzles solved" in words_in(runner.rush("open", best["detail"])["card"])


def test_another_tab_resumes_the_run_and_the_first_catches_up_without_playing_its_move():
    first = Runner().begin().solve()
    stale_move = worst_move(first.run.game)
    second = Runner(first.store)
    assert "Rush Continue" in second.home_buttons()
    second.rush("open")
    second.elapsed = second.saved["time"]
    second.solve(2)
    assert first.rush("move", move=stale_move)["state"] == second.rush_frame["state"]


def test_a_missed_puzzle_can_be_retried_without_changing_the_run():
    runner = Runner().begin().miss().end()
    saved, [place] = runner.saved, runner.run.missed
    missed = runner.run.games[place]
    runner.press(f"Puzzle {place + 1}")
    for move in missed.moves:
        frame = runner.rush("move", move=move)
    assert frame["lingering"]
    assert frame["state"]["retry"] == {"place": place, "moves": []}
    solution = solution_of(Game(missed.puzzle))
    assert list(solution[0]) in runner.press("Show a move")["board"]["view"]["caption"]["move"]
    for move in solution:
        frame = runner.rush("move", move=move)
    assert frame["lingering"]["view"]["caption"]["heading"] == "Solved!"
    assert frame["card"]
    assert runner.saved == saved


def test_a_friend_gets_the_same_puzzles_and_the_score_to_beat():
    ana, ben = Runner(name="Ana").begin().end().begin().solve(2).end(), Runner(name="Ben")
    link = ana.shared().split()[-1]
    assert "Ana solved 2. Can you beat that?" in words_in(ben.rush("open", link)["card"])
    assert ben.press("Start")["board"]["view"]["target"] == "2 to beat"
    assert "You beat Ana, 3–2" in words_in(ben.solve(3).end().card)
    assert [game.puzzle for game in ben.run.games[:3]] == [game.puzzle for game in ana.run.games]
    assert "You beat Ana" in words_in(ben.rush("open", link)["card"])  # There is no second go.
    assert "2 puzzles solved" in words_in(ana.rush("open", link)["card"])
    assert "Ben wins, 3–2" in words_in(ana.rush("open", ben.shared().split()[-1])["card"])


def test_a_friend_with_the_same_moves_draws_and_travels_in_a_backup():
    ana, ben, bens_laptop = Runner(name="Ana").begin().solve().end(), Runner().begin().solve().end(), Runner()
    bens_laptop.import_backup(ben.export())
    assert "A draw with Ana" in words_in(ben.rush("open", ana.shared().split()[-1])["card"])
    bens_laptop.import_backup(ben.export())
    bens_laptop.rush("open")
    assert "A draw with Ana" in words_in(bens_laptop.press("Your last run")["card"])


def test_a_player_with_only_runs_can_delete_them():
    runner = Runner().begin().solve().end()
    assert "1 game" in words_in(runner.sheet("statistics"))
    assert "Delete all" in buttons_in(runner.sheet("finished"))


def test_a_links_score_comes_from_replaying_its_moves():
    record = read_run(Runner().begin().solve(2).saved["link"])

    def opened(*moves):
        return words_in(Runner().rush("open", write_run(record._replace(attempt=RunAttempt(moves))))["card"])

    first, second, _current = record.attempt.moves
    assert "solved 1." in opened(first, second[:-1], ())
    with pytest.raises(MalformedError, match="move 1"):
        opened((Cell(8, 8),), ())
    with pytest.raises(MalformedError, match="goes on after it has ended"):
        opened((), (), (), (), ())


def test_runs_travel_in_backups_and_an_import_can_be_repeated():
    old = Runner().begin().solve(2).miss().end().begin("blockparty").solve()
    backup, new = old.export(), Runner()
    assert backup.startswith("pygrid backup 3\n")
    assert "2 runs of Rush" in new.import_backup(backup)["text"]
    assert {key: new.store.rows[key] for key in new.store.under("rush/")} == {
        key: old.store.rows[key] for key in old.store.under("rush/")
    }
    assert "already have everything" in new.import_backup(backup)["text"]
    assert "1 run of Rush" in new.import_backup(old.solve().end().export())["text"]
    assert "already have everything" in new.import_backup(backup)["text"]
    assert not new.do("deleteAll").store.under("rush/")


@pytest.mark.parametrize("trouble", ["is_full", "is_unreachable"])
def test_a_run_goes_on_while_storage_fails_and_is_saved_afterwards(trouble):
    runner = Runner().begin().solve()
    setattr(runner.store, trouble, True)
    assert "3 puzzles solved" in words_in(runner.solve(2).end().card)
    setattr(runner.store, trouble, False)
    runner.save_unsaved()
    later = Runner(runner.store)
    assert "Rush 1 run 3 best" in words_in(later.sheet("statistics"))
    assert runner.memory == {}


def test_a_bank_is_downloaded_once_and_then_works_offline(monkeypatch):
    runner = Runner()
    monkeypatch.setattr(banks, "_loaded", {})
    runner.open().home()
    runner.rush("open")
    assert not any(question["kind"] == "bank" for question in runner.store.questions)
    runner.begin().end()
    banks._loaded.clear()
    runner.store.is_offline = True
    assert runner.begin().solve().end().run.solved == 1
    with pytest.raises(MalformedError, match="need one download"):
        runner.begin("blockparty")
