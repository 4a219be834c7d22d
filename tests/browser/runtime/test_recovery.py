"""Storage that fails and then recovers: a real full quota, lost connections, and an update in between."""

import json
import re
from datetime import date
from random import Random

import pytest
from playwright.sync_api import expect

from pygrid.formats.link import read_link
from pygrid.play import Game
from pygrid.session.store import ASIDE
from tests.api_client import Tab
from tests.browser.player import STILL, game_of
from tests.browser.runtime.test_storage import FILL
from tests.browser.sheets.test_statistics import has_played, import_file
from tests.finished_games import TRAP, WIN
from tests.session.model import Model, board_of

TODAY = date(2026, 3, 30)  # for the model. No daily is played, so the page's date makes no difference.

# `indexedDB.open` fails for as long as `isAway` is set, as it does on iOS in the background.
UNRELIABLE_DATABASE = """{
    const { open } = IDBFactory.prototype;
    window.connections = [];
    IDBFactory.prototype.open = function (...parameters) {
        if (window.isAway) throw new DOMException("Connection to the database was lost", "UnknownError");
        const request = open.apply(this, parameters);
        request.addEventListener("success", () => connections.push(request.result));
        return request;
    };
}"""
CLOSE_WITHOUT_EVENT = "() => connections.forEach((database) => database.close())"
REFUSE_SETTINGS = """() => {
    const { setItem } = Storage.prototype;
    window.isFull = true;
    Storage.prototype.setItem = function (key, value) {
        if (isFull) throw new DOMException("", "QuotaExceededError");
        setItem.call(this, key, value);
    };
}"""


def unsaved(player):
    return player.page.get_by_test_id("unsaved")


class Quota:
    """The browser's own quota for the site."""

    def __init__(self, player):
        self.player, self.devtools = player, player.page.context.new_cdp_session(player.page)
        self.set(300_000)

    def set(self, size):
        self.devtools.send("Storage.overrideQuotaForOrigin", {"origin": self.player.site, "quotaSize": size})

    def fill(self):
        self.set(1)
        self.player.page.evaluate(
            FILL, ASIDE
        )  # The browser asks for the quota only when it has used up the last.

    def make_room(self):
        self.set(100_000_000)


class Watcher:
    """Plays at random by real clicks, and tells the model what happened."""

    BOARDS = TRAP, game_of("RRGGBB GGRRBB"), game_of("RRRGGBBB")

    def __init__(self, player, seed):
        self.player, self.random, self.model = player, Random(seed), Model()
        self.own_links = []

    def on_screen(self):
        attempt = json.loads(self.player.page.evaluate("sessionStorage['pygrid:frame:home']"))["tab"][
            "attempt"
        ]
        return attempt["id"], Game.from_link(attempt["link"]).after(attempt["played"])

    def move(self):
        seen_id, seen = self.on_screen()
        if moves := list(seen.legal_moves()):
            self.player.click(self.random.choice(moves))
            self.model.move(*self.on_screen(), seen_id, TODAY)

    def finish(self):
        for _ in range(6):
            self.move()

    def undo(self):
        attempt_id, game = self.on_screen()
        if game.moves:
            self.player.press("Undo")
            self.model.undo(attempt_id)

    def restart(self):
        if self.on_screen()[1].moves:
            self.player.press("Restart")

    def open_a_puzzle(self):
        self.player.open(self.random.choice(self.BOARDS).link())

    def open_a_challenge(self):
        friend = Game(TRAP.puzzle, WIN)
        friend.name = self.random.choice(["Aiko", "Aiko T"])
        self.player.open(friend.challenge())
        self.model.hear_from(friend)

    def show_solution(self):
        expect(self.player.press("Menu", "Show solution").sheet).to_have_accessible_name("Solution")
        self.player.press("Close")
        self.model.hint(*self.on_screen())

    def share_under_a_new_name(self):
        if self.on_screen()[1].moves:
            name = f"Me {len(self.own_links)}"
            self.player.press("Share").page.get_by_role("textbox", name="Your name").fill(name)
            self.player.idle().page.get_by_role("radio", name="Game as it stands").check()
            self.player.page.get_by_role("textbox", name="Link").click()
            self.own_links.append(self.player.shared_link())
            assert read_link(self.own_links[-1]).attempt.name == name
            self.player.press("Close")

    def delete_a_new_game(self):
        self.player.open(game_of("YY").link()).click((1, 1))
        self.player.press("Menu", "Statistics…", "Finished games…", "Delete SameGame, 2×1", "Delete", "Close")
        self.open_a_puzzle()

    def do_everything(self):
        """Each action at least once, in a random order, with moves in between."""
        actions = [
            *(self.finish, self.finish, self.undo, self.restart, self.restart, self.show_solution),
            *(self.open_a_puzzle, self.open_a_puzzle, self.open_a_challenge),
            *(self.share_under_a_new_name, self.delete_a_new_game),
        ]
        self.random.shuffle(actions)
        for action in actions:
            action()
            self.move()

    def check_statistics(self):
        figures = self.model.figures(TODAY)
        tallies = has_played(self.player, re.compile(f"^{figures['games']} games?$")).page.locator(".tallies")
        expect(tallies).to_contain_text(
            f"{figures['cleared']} cleared, {figures['first tries']} on the first try"
        )
        expect(tallies).to_contain_text(f"{figures['best']:,} best")
        self.player.press("Close")

    def check_storage(self):
        stored = {attempt["id"]: Game.from_link(attempt["link"]) for attempt in self.player.attempts()}
        for attempt_id, played in self.model.played.items():
            game = stored.pop(attempt_id)
            mark = "With hints" if game.hinted else "" if game.undid else "First try"
            assert (game.moves, mark) == (played.game.moves, played.mark)
        friends = [((board_of(game), game.moves), game.name) for game in stored.values() if game.moves]
        assert friends == list(self.model.friends.items())


@pytest.mark.cold
def test_whatever_is_done_while_the_quota_is_full_is_saved_when_there_is_room(new_player):
    player = new_player(**STILL)
    quota, watcher = Quota(player), Watcher(player, seed=25)
    player.open(Watcher.BOARDS[2].link())
    watcher.finish()
    watcher.open_a_puzzle()
    player.idle()
    expect(unsaved(player)).to_be_hidden()

    quota.fill()
    watcher.restart()
    watcher.move()
    expect(player.alert).to_contain_text("isn't letting pygrid save")
    player.audit().press("OK")
    watcher.do_everything()
    watcher.check_statistics()
    assert len(player.attempts()) < len(watcher.model.played)
    expect(unsaved(player)).to_be_visible()

    phone = Tab().open(game_of("PPPRR").link())
    watcher.model.move(phone.play((1, 1)).attempt["id"], phone.game, None, TODAY)
    player.press("Menu", "Statistics…")
    with player.page.expect_download() as download:
        player.press("Export")
    assert download.value.path().read_text().count("owner=player") >= len(watcher.model.played) - 1
    expect(import_file(player, phone.export().encode())).to_contain_text(
        "full or blocked. Nothing was changed."
    )

    quota.make_room()
    expect(unsaved(player)).to_be_hidden()  # without any further action
    expect(player.press("Yes, import").sheet).to_contain_text("1 game in progress")
    player.press("Close").reload()
    watcher.check_storage()
    watcher.check_statistics()
    for link in watcher.own_links:
        expect(player.open(link).page.locator("#target")).not_to_have_text("their points")


def test_a_connection_that_closes_without_an_event_is_opened_again(new_player):
    player = new_player(**STILL)
    player.page.add_init_script(UNRELIABLE_DATABASE)
    player.open(TRAP.link()).idle().page.evaluate(CLOSE_WITHOUT_EVENT)
    assert player.click(WIN[0]).saved_game().moves == (WIN[0],)
    expect(player.alert).to_have_count(0)


def test_while_the_database_is_away_play_goes_on_and_export_offers_no_part(new_player):
    player = new_player(**STILL)
    player.page.add_init_script(UNRELIABLE_DATABASE)
    player.open(game_of("RR").link()).click((1, 1)).open(TRAP.link()).click(WIN[0])
    has_played(player, "1 game").idle().page.evaluate("window.isAway = true")
    player.page.evaluate(CLOSE_WITHOUT_EVENT)
    expect(player.press("Export").sheet.get_by_role("alert")).to_contain_text("can't be read just now")
    player.press("Close").click(WIN[1]).press("OK")
    expect(player.press("Menu", "Statistics…").sheet).to_contain_text("can't be read just now")
    expect(unsaved(player.press("Close"))).to_be_visible()

    player.page.evaluate("window.isAway = false")
    player.click(WIN[2])
    assert not unsaved(player).is_visible()
    expect(player.result).to_contain_text("First try")
    assert [attempt["played"] for attempt in player.results()] == [1, 3]


def test_a_setting_that_was_refused_is_stored_later(new_player):
    player = new_player(**STILL).open(TRAP.link()).idle()
    player.page.evaluate(REFUSE_SETTINGS)
    player.press("Menu", "Settings…").page.get_by_role("radio", name="Dark").check()
    expect(unsaved(player)).to_be_visible()
    asks_before_leaving = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert player.page.evaluate(asks_before_leaving)
    player.page.evaluate("isFull = false")
    expect(unsaved(player)).to_be_hidden()
    assert not player.page.evaluate(asks_before_leaving)
    expect(player.alert).to_have_count(0)
    stored = json.loads(player.storage()["pygrid:settings"])["value"]
    assert (stored["theme"], stored["chosen"]) == ("dark", ["theme"])
