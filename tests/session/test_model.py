"""Two tabs do anything at all, while storage fails and recovers, beside a plain model of what they did."""

import re
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pygrid
from pygrid.deal.levels import level
from pygrid.errors import MalformedError
from pygrid.formats.link import read_link
from pygrid.play import Game
from pygrid.session.index_rows import PREFIX, rows_of
from tests.api_client import Store, Tab, blocks_in, buttons_in, words_in
from tests.session.model import Model, Played, board_of

BOARDS = [pygrid.read(rows) for rows in ("RRGGBB\nGGRRBB", "YYRGGRR\n")]
SOLVED = pygrid.solve(BOARDS[1], work=5000).game
ALL_AT_ONCE = 999  # as many questions to the store as an action needs


def sent(game, name, *, helped=False):
    game = game.copy()
    game.name, game.undid, game.hinted = name, helped, helped
    return game


LINKS = [
    *(game.link() for game in BOARDS),
    BOARDS[0].link() + ").",
    Game(level("samegame", 1).puzzle).link(),
    sent(Game(BOARDS[0].puzzle, [(1, 1)]), "Aiko", helped=True).link(),
    sent(SOLVED, "").link(),
    *(sent(SOLVED, name).challenge() for name in ("", "Aiko", "Aiko T")),
]

tabs = st.integers(0, 1)
choices = st.integers(0, 5)
# How many questions an action may put to the store before the other tab gets a turn.
patience = st.sampled_from([ALL_AT_ONCE] * 3 + [0, 1, 2])


def figures_in(statistics):
    games, streak, stars = (int(text["text"]) for text in statistics["blocks"][0]["blocks"][0]["blocks"])
    notes = re.findall(r"(\d+) cleared, (\d+) on the first try", words_in(statistics))
    bests = [int(fold["summary"][1]["text"].replace(",", "")) for fold in blocks_in(statistics, "fold")]
    return {
        "games": games,
        "streak": streak,
        "stars": stars,
        "cleared": sum(int(cleared) for cleared, _ in notes),
        "first tries": sum(int(first_tries) for _, first_tries in notes),
        "best": max(bests, default=None),
    }


def listed_in(tab, name):
    """Return the description of each game in a list, by the game's name."""
    games, page = {}, ""
    while page is not None:
        sheet = tab.sheet(name, page)
        buttons = blocks_in(sheet, "button")
        games |= {each["command"]["game"]: each["detail"] for each in buttons if "game" in each["command"]}
        page = buttons_in(sheet).get("Older games", {}).get("detail")
    return games


class Browser(RuleBasedStateMachine):
    """While storage is failing, the player stays in one tab. The next test lets both tabs play then."""

    @initialize()
    def start(self):
        self.store, self.today, self.model = Store(), date(2026, 3, 30), Model()
        self.tabs = [Tab(self.store, name="Me"), Tab(self.store, name="Me")]
        self.busy = [None, None]
        self.only_tab = None
        self.own_links = []
        self.backups = []
        for place in 0, 1:
            self.act(place, ALL_AT_ONCE, "open", address=LINKS[0])

    # Acting, and telling the model what was seen

    def usable(self, place):
        return place if self.only_tab is None else self.only_tab

    def at_rest(self, place):
        self.go_on(self.usable(place), ALL_AT_ONCE)
        return self.tabs[self.usable(place)]

    def all_at_rest(self):
        for place in 0, 1:
            self.at_rest(place)
        for place in 0, 1:
            self.act(place, ALL_AT_ONCE, "refresh")

    def act(self, place, patience, do, **details):
        tab = self.at_rest(place)
        tab.today = self.today
        self.busy[self.usable(place)] = self.watched(tab, do, details)
        self.go_on(self.usable(place), patience + 1 if self.only_tab is None else ALL_AT_ONCE)

    @rule(place=tabs, questions=st.sampled_from([1, 2, ALL_AT_ONCE]))
    def go_on(self, place, questions):
        for _ in range(questions):
            if not self.busy[place] or not next(self.busy[place], None):
                self.busy[place] = None
                return

    def watched(self, tab, do, details):
        seen, seen_id, today = tab.frame and tab.game, tab.frame and tab.attempt["id"], self.today
        yield from tab.do_with_pauses(do, **details)
        game, attempt_id, model = tab.game, tab.attempt["id"], self.model
        if do == "move":
            assert game.moves == (*seen.moves, details["move"])
            self.note_move(seen, seen_id, game, attempt_id, today)
        elif do == "undo" and attempt_id == seen_id and self.took_back(seen, game):
            model.undo(attempt_id)
        elif do == "open" and details["address"] in LINKS and not details.get("reloaded"):
            link = Game.from_link(details["address"])
            for friend in filter(None, (link.rival, link if link.moves else None)):
                model.hear_from(friend)
        elif do == "open" and details["address"] in self.own_links and not details.get("reloaded"):
            shared = Game.from_link(details["address"])
            moves = (shared.rival or shared).moves
            assert (tab.attempt["owner"], (game.moves + game.undone)[: len(moves)]) == ("player", moves)
            # If the player has replaced or deleted those moves since, they come back as another attempt.
            model.played.setdefault(
                attempt_id, Played(game, True, None, True, board_of(game) in model.hinted)
            )
        if game.moves and attempt_id not in model.played:  # These are a friend's moves.
            model.hint(attempt_id, game)

    def took_back(self, seen, game):
        """Whether it didn't only catch up with what the other tab had taken back or played."""
        return len(game.moves) < len(seen.moves) and game.moves + game.undone == seen.moves + seen.undone

    def note_move(self, seen, seen_id, game, attempt_id, today):
        old = self.model.played.get(attempt_id)
        if (
            old
            and old.game.moves[: len(game.moves)] == game.moves
            and (game.undone or game.is_over() or old.game.moves != seen.moves + seen.undone)
        ):
            return  # The other tab had just made or redone this very move.
        if old:
            assert old.game.moves == seen.moves + seen.undone, "the other tab's moves were overwritten"
            assert not old.game.is_over(), "a finished game was changed"
        self.model.move(attempt_id, game, seen_id, today)

    def legal_move(self, place, choice):
        moves = list(self.at_rest(place).game.legal_moves())
        return moves and moves[choice % len(moves)]

    # Playing

    @rule(place=tabs, patience=patience, choice=choices)
    def move(self, place, patience, choice):
        if move := self.legal_move(place, choice):
            self.act(place, patience, "move", move=move)

    @rule(first=choices, second=choices)
    def move_in_both_at_once(self, first, second):
        self.act(1, ALL_AT_ONCE, "resume", game=self.at_rest(0).game_id)
        self.move(0, 1, first)
        self.move(1, 1, second)

    @rule(place=tabs, choice=choices)
    def play_to_the_end(self, place, choice):
        while move := self.legal_move(place, choice):
            self.act(place, ALL_AT_ONCE, "move", move=move)
        self.at_rest(1 - place)
        tab = self.at_rest(place)
        if not self.store.is_unreachable and (played := self.model.played.get(tab.attempt["id"])):
            marks = re.findall(
                r"First try|With hints|(?<!needed no )[Uu]ndo", words_in(self.first_result_card(tab))
            )
            assert marks == ([played.mark] if played.is_own and played.mark else [])

    def first_result_card(self, tab):
        """Return the card as it first appears, without waiting for the coach's searches."""
        updates = []
        for _question in tab.ask_with_pauses("coach.result", updates, today=str(self.today), minutes_left=1):
            if cards := [update for update in updates if "blocks" in update]:
                return cards[0]
        return next(update for update in updates if "blocks" in update)

    @rule(
        place=tabs,
        patience=patience,
        do=st.sampled_from(["undo", "undo", "redo", "restart", "new", "refresh"]),
    )
    def press(self, place, patience, do):
        self.act(place, patience, do)

    @rule(place=tabs)
    def undo_it_all_and_play_another_way(self, place):
        for _ in self.at_rest(place).game.moves:
            self.act(place, ALL_AT_ONCE, "undo", repeated=True)
        self.move(place, ALL_AT_ONCE, 1)

    @rule(place=tabs, question=st.sampled_from(["coach.hint", "coach.solution"]))
    def ask_the_coach(self, place, question):
        self.all_at_rest()
        tab = self.at_rest(place)
        if (
            not tab.view["over"] and tab.game.puzzle.board.remaining < 30
        ):  # A larger board takes long to search.
            before = tab.frame["positionId"]
            tab.ask(question)
            self.model.hint(tab.attempt["id"], tab.game)
            assert tab.do("refresh").frame["positionId"] == before

    @rule(place=tabs, patience=patience, link=st.sampled_from(LINKS))
    def open_a_link(self, place, patience, link):
        self.act(place, patience, "open", address=link)

    @rule(place=tabs, patience=patience, days_ago=st.sampled_from([0, 0, 1, 3, -1]), by_link=st.booleans())
    def open_a_daily(self, place, patience, days_ago, by_link):
        day = self.today - timedelta(days_ago)
        if by_link:
            self.act(place, patience, "open", address=pygrid.daily("samegame", day).link())
        else:
            self.act(place, patience, "start", request={"mode": "samegame/daily", "day": str(day)})

    @rule()
    def midnight(self):
        self.today += timedelta(1)

    @precondition(lambda self: self.only_tab is None)
    @rule(place=tabs, in_new_tab=st.booleans())
    def reload(self, place, in_new_tab):
        """Whatever the tab was in the middle of is dropped."""
        old, self.busy[place] = self.tabs[place], None
        if in_new_tab:
            self.tabs[place] = Tab(self.store, name=old.name)
        address = old.state["address"] if old.state["address"] in LINKS else ""
        is_reload = not in_new_tab and address == old.state["address"] and old.state["day"] == str(self.today)
        self.act(place, ALL_AT_ONCE, "open", address=address, reloaded=is_reload)

    # Names and the player's own links

    @rule(name=st.sampled_from(["Me", "Mo", "Ken"]))
    def rename(self, name):
        for tab in self.tabs:
            tab.name = name

    @rule(place=tabs, kind=st.sampled_from(["Game as it stands", "My result"]))
    def share(self, place, kind):
        self.all_at_rest()
        tab = self.at_rest(place)
        played = self.model.played.get(tab.attempt["id"])
        if played and played.is_own and not tab.game.rival:
            for offer in blocks_in(tab.sheet("share"), "tabs")[0]["tabs"]:
                if offer["label"] == kind:
                    [sender] = blocks_in(offer, "sender")
                    tab.do(**sender["onUse"])
                    self.own_links.append(sender["text"].split()[-1])

    @precondition(lambda self: self.own_links and not self.store.is_unreachable)
    @rule(place=tabs, choice=choices)
    def open_an_own_link(self, place, choice):
        self.act(place, ALL_AT_ONCE, "open", address=self.own_links[choice % len(self.own_links)])

    # Deleting games, and backups

    @precondition(lambda self: not self.store.is_unreachable)
    @rule(place=tabs, choice=choices)
    def delete_a_game(self, place, choice):
        self.all_at_rest()
        tab = self.at_rest(place)
        if names := [*listed_in(tab, "finished"), *listed_in(tab, "unfinished")]:
            name = names[choice % len(names)]
            attempt_id = name.partition("/")[2]
            games = {
                line: Game.from_link(line.split()[1]) for line in tab.export().splitlines() if " id=" in line
            }
            [game] = [game for line, game in games.items() if f" id={attempt_id} " in line]
            self.model.delete(attempt_id, game)
            self.act(place, ALL_AT_ONCE, **buttons_in(tab.sheet("delete", name))["Delete"])
            self.all_at_rest()

    @precondition(lambda self: not self.store.is_unreachable and len(self.model.played) > 3)
    @rule(place=tabs)
    def delete_everything(self, place):
        self.all_at_rest()
        self.model, self.own_links = Model(), []
        self.act(place, ALL_AT_ONCE, "deleteAll")
        self.all_at_rest()

    @rule(place=tabs)
    def export(self, place):
        self.all_at_rest()
        if self.store.is_unreachable:
            with pytest.raises(MalformedError, match="can't be read just now"):
                self.at_rest(place).export()
        else:
            self.backups = [(self.at_rest(place).export(), self.model.copy())]

    @rule(board=st.sampled_from(BOARDS), choice=choices, moves=st.integers(1, 9), is_hinted=st.booleans())
    def play_on_another_phone(self, board, choice, moves, is_hinted):
        phone, model = Tab(today=self.today, name="Other").open(board.link()), Model()
        if is_hinted:
            model.hint(phone.hint().attempt["id"], phone.game)
        while len(phone.game.moves) < moves and (legal := list(phone.game.legal_moves())):
            phone.play(legal[choice % len(legal)])
            model.move(phone.attempt["id"], phone.game, phone.attempt["id"], self.today)
        self.backups.append((phone.export(), model))

    @precondition(lambda self: self.backups and self.only_tab is None)
    @rule(place=tabs)
    def import_a_backup(self, place):
        self.all_at_rest()
        (text, model), before = self.backups.pop(), self.store.puzzles
        self.tabs[place].preview(text)
        assert self.store.puzzles == before
        action = self.tabs[place].import_backup(text)["action"]
        for branch in self.model.import_backup(model):
            new = (attempt for attempt in self.store.attempts if attempt["id"] not in self.model.played)
            [attempt_id] = [each["id"] for each in new if each["owner"] != "sender" and is_same(each, branch)]
            self.model.played[attempt_id] = branch
        self.act(place, ALL_AT_ONCE, **action)
        self.all_at_rest()

    @precondition(lambda self: self.only_tab is None)
    @rule()
    def move_to_a_new_phone(self):
        self.all_at_rest()
        backup, puzzles, new = self.tabs[0].export(), self.store.puzzles, Tab()
        assert self.tabs[0].import_backup(backup)["text"] == "You already have everything in this backup."
        assert self.store.puzzles == puzzles
        new.import_backup(backup)
        assert new.export() == backup
        self.store.rows = new.store.rows

    # Trouble with storage

    @rule(place=tabs, trouble=st.sampled_from(["is_full", "is_unreachable"]))
    def storage_fails(self, place, trouble):
        self.all_at_rest()
        self.only_tab = self.usable(place)
        setattr(self.store, trouble, True)

    @precondition(lambda self: self.only_tab is not None)
    @rule(trouble=st.sampled_from(["is_full", "is_unreachable"]))
    def one_trouble_ends(self, trouble):
        setattr(self.store, trouble, False)

    @precondition(lambda self: self.only_tab is not None)
    @rule()
    def storage_recovers(self):
        self.store.is_full = self.store.is_unreachable = False
        assert self.at_rest(self.only_tab).save_unsaved().memory == {}
        self.only_tab = None
        self.all_at_rest()

    @rule()
    def lose_the_index(self):
        self.store.drop("index/")

    # What must hold

    @precondition(lambda self: self.only_tab is None)
    @invariant()
    def nothing_is_lost_and_each_mark_is_the_models(self):
        attempts = [attempt for attempt in self.store.attempts if attempt["outcome"]["moves"]]
        stored = {attempt["id"]: attempt for attempt in attempts if attempt["owner"] != "sender"}
        assert stored.keys() == self.model.played.keys()
        for attempt_id, played in self.model.played.items():
            attempt, outcome = stored[attempt_id], stored[attempt_id]["outcome"]
            assert is_same(attempt, played)
            assert (attempt["owner"] == "player", outcome["score"]) == (played.is_own, played.game.score)
            mark = "With hints" if outcome["hinted"] else "" if outcome["undid"] else "First try"
            assert mark == played.mark or not played.is_own
        friends = [Game.from_link(attempt["link"]) for attempt in attempts if attempt["owner"] == "sender"]
        assert {(board_of(game), game.moves): game.name for game in friends} == self.model.friends
        assert len(friends) == len(self.model.friends)

    @invariant()
    def the_index_follows_from_the_puzzles(self):
        if PREFIX + "~complete" in self.store.rows:
            wanted = {key: value for puzzle in self.store.puzzles for key, value in rows_of(puzzle).items()}
            found = {key: self.store.rows[key]["value"] for key in self.store.under("index/")}
            assert found == wanted | {PREFIX + "~complete": True}

    @rule(place=tabs)
    def every_figure_is_the_models(self, place):
        self.all_at_rest()
        tab = self.at_rest(place)
        if self.store.is_unreachable:
            assert "can't be read just now" in words_in(tab.sheet("statistics"))
            return
        assert figures_in(tab.sheet("statistics")) == self.model.figures(self.today)
        for name, is_over in ("finished", True), ("unfinished", False):
            listed = {game.partition("/")[2]: words for game, words in listed_in(tab, name).items()}
            for attempt_id, played in self.model.played.items():
                assert (attempt_id in listed) == (played.game.is_over() == is_over)
                if is_over and attempt_id in listed and played.is_own:
                    assert "".join(re.findall(r"First try|With hints", listed[attempt_id])) == played.mark

    def teardown(self):
        if self.only_tab is not None:
            self.storage_recovers()
        self.every_figure_is_the_models(0)
        self.nothing_is_lost_and_each_mark_is_the_models()


def is_same(attempt, played):
    record = read_link(attempt["link"])
    return (str(record.puzzle.board), record.attempt.moves) == (played.board, played.game.moves)


TestBrowser = Browser.TestCase
TestBrowser.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=40)


@given(
    st.lists(
        st.tuples(
            tabs, st.sampled_from(["move"] * 4 + ["restart", "is_full", "is_unreachable", "save"]), choices
        ),
        max_size=25,
    )
)
def test_two_tabs_that_both_play_while_storage_fails_lose_no_move(steps):
    store, shown = Store(), set()
    both = [Tab(store).open(BOARDS[0].link()) for _ in range(2)]
    for place, step, choice in steps:
        tab = both[place]
        if step == "move" and (moves := list(tab.game.legal_moves())):
            shown.add(tab.play(moves[choice % len(moves)]).game.moves)
        elif step == "restart":
            tab.do("restart")
        elif step == "save":
            tab.save_unsaved()
        elif step != "move":
            setattr(store, step, not getattr(store, step))
    store.is_full = store.is_unreachable = False
    assert [tab.save_unsaved().memory for tab in both] == [{}, {}]
    stored = [read_link(attempt["link"]).attempt.moves for attempt in store.attempts]
    assert shown <= {moves[:length] for moves in stored for length in range(len(moves) + 1)}
