"""What the first release stored opens whole. The fixtures were written by its own build."""

import json
import re
from datetime import date
from itertools import count, islice
from pathlib import Path

import pytest

from pygrid.formats.link import read_link, seal
from pygrid.play import Game
from tests.api_client import Store, Tab, ask, ask_with_pauses, blocks_in, buttons_in, words_in
from tests.page.helpers import dailies_in_released_words

RELEASED = Path(__file__).parents[1] / "released"
EXPECTED = json.loads((RELEASED / "storage-full.expected.json").read_text(encoding="utf-8"))
TEXTS = {
    key.removeprefix("pygrid:"): text
    for key, text in json.loads((RELEASED / "storage-full.json").read_text(encoding="utf-8")).items()
    if key.startswith(("pygrid:game:", "pygrid:result:", "pygrid:home"))
}
SAVES = {name: json.loads(text)["value"] for name, text in TEXTS.items() if name.startswith("game:")}


def move(store, texts):
    updates = []
    ask("storage.migrate", store, updates, texts=texts, address="")
    return {
        fate: [name for batch in updates for name in batch[fate]] for fate in ("stored", "damaged", "newer")
    }


@pytest.fixture(scope="module")
def rows():
    store = Store()
    assert sorted(move(store, TEXTS)["stored"]) == sorted(TEXTS)
    return json.dumps(store.rows)


@pytest.fixture
def tab(rows):
    tab = Tab(today=date.fromisoformat(EXPECTED["date"]))
    tab.store.rows = json.loads(rows)
    return tab


def line_of(link):
    record = read_link(link)
    return record.puzzle.board, record.attempt.moves


def figures(tab):
    sheet = tab.sheet("statistics")
    modes = [
        (
            fold["summary"][0]["text"],
            fold["summary"][0]["detail"],
            [best["label"] for best in blocks_in(fold, "button")],
        )
        for fold in blocks_in(sheet, "fold")
    ]
    return [int(word) for word in words_in(sheet).split() if word.isdigit()][:3], modes


RELEASES_FIGURES = (
    [EXPECTED["games"], EXPECTED["streak"], EXPECTED["stars"]],
    [
        (mode["mode"], mode["played"], [best.split()[0] for best in mode["best"]])
        for mode in EXPECTED["modes"]
    ],
)


def test_the_bare_address_opens_the_same_game_with_its_redo_and_its_earlier_games(tab):
    opens = EXPECTED["opens"]
    assert (tab.open().game.board.rows(), tab.frame["score"]) == (opens["board"], opens["score"])
    assert [tab.do("redo").frame["score"] for _ in range(2)] == opens["scores_after_each_redo"]
    for old in reversed(SAVES[f"game:{opens['slot']}"]["past"]):
        tab.do("rewind", to=0, offeredAt=tab.frame["positionId"]).do("undo")
        assert (line_of(tab.attempt["link"]), tab.attempt["played"]) == (line_of(old["link"]), old["played"])


def test_every_game_and_result_is_there(tab):
    links = [
        game["link"] for save in SAVES.values() for game in (*save["past"], save["game"]) if "link" in game
    ]
    links += [name.removeprefix("result:") for name in TEXTS if name.startswith("result:")]
    rivals = {(line_of(link)[0], rival.moves) for link in links if (rival := read_link(link).rival)}
    assert rivals
    assert {*map(line_of, links), *rivals} == {line_of(attempt["link"]) for attempt in tab.store.attempts}


def test_statistics_are_as_that_release_showed_them(tab):
    assert figures(tab) == RELEASES_FIGURES
    notes = words_in(tab.sheet("statistics"))
    for mode in EXPECTED["modes"]:
        note = mode["note"].replace("without undo or hints", "on the first try")
        assert re.sub(r"Streak (.*), longest", r"Your streak is \1, and your longest is", note) in notes
    today = [name.replace("Daily Party", "Daily Score Attack") for name in EXPECTED["today"]]
    assert dailies_in_released_words(tab) == today
    assert set(EXPECTED["levels"]) <= buttons_in(tab.sheet("map", "blockparty/levels")).keys()


def test_its_backup_gives_the_same_statistics_and_doubles_nothing(tab):
    backup, new = (RELEASED / "backup-full.txt").read_text(encoding="utf-8"), Tab(today=tab.today)
    new.import_backup(backup)
    assert figures(new) == RELEASES_FIGURES
    assert tab.import_backup(backup)["text"] == "You already have everything in this backup."


@pytest.mark.parametrize(
    ("about", "owner", "is_hinted"),
    [
        ("A friend's link with two moves and hints", "shared", False),
        ("A friend's finished game", "sender", True),  # Seeing its moves is a hint.
        ("Played by the coach from the start", "coach", True),
        ("Coached: the solver's line", "player", True),
    ],
)
def test_each_link_opens_the_game_that_it_did_with_its_owner_and_help(tab, about, owner, is_hinted):
    [slot] = [slot for slot, what in EXPECTED["slots"].items() if what.startswith(about)]
    if owner == "coach":
        [attempt] = [
            one for one in tab.store.attempts if one["link"] == SAVES[f"game:{slot}"]["game"]["link"]
        ]
        assert attempt["owner"] == owner
    else:
        tab.open(slot.removeprefix("link/"))
        assert (tab.attempt["link"], tab.attempt["owner"]) == (SAVES[f"game:{slot}"]["game"]["link"], owner)
    tab.open(Game.from_link(slot).link(moves=False)).do("restart")
    assert tab.play(next(tab.game.legal_moves())).game.hinted == is_hinted


def test_moving_them_again_or_after_an_interruption_changes_nothing():
    texts = {name: text for name, text in TEXTS.items() if "daily" not in name and len(name) < 45}
    whole = Store()
    move(whole, texts)
    for questions in count(1, 2):
        store, updates = Store(), []
        asked = list(
            islice(ask_with_pauses("storage.migrate", store, updates, texts=texts, address=""), questions)
        )
        given_up = {name for batch in updates for name in batch["stored"]}
        move(store, {name: text for name, text in texts.items() if name not in given_up})
        move(store, texts)
        assert store.rows == whole.rows
        if len(asked) < questions:
            break


def test_a_tab_of_that_release_can_play_on(tab):
    name = f"game:{EXPECTED['opens']['slot']}"
    save, attempts = SAVES[name], len(tab.store.attempts)
    game = Game.from_link(save["game"]["link"])
    game.play(next(game.legal_moves()))
    later = save | {"game": save["game"] | {"link": game.link(), "played": len(game.moves)}}
    move(tab.store, {name: json.dumps({"version": 1, "value": later})})
    assert (tab.open().game.record, len(tab.store.attempts)) == (game.record, attempts)

    # Once both have played on, both games stay.
    own = tab.play(list(game.legal_moves())[-1]).attempt
    game.play(next(game.legal_moves()))
    later["game"] |= {"link": game.link(), "played": len(game.moves)}
    move(tab.store, {name: json.dumps({"version": 1, "value": later})})
    assert {own["link"], game.link()} <= {attempt["link"] for attempt in tab.store.attempts}


def test_nothing_is_given_up_that_could_not_be_stored_or_read():
    def save(link):
        return json.dumps(
            {"version": 1, "value": {"game": {"link": link, "played": 0}, "past": [], "summary": {"time": 1}}}
        )

    damaged = {
        "game:a": '{"vers',
        "game:b": save("#1oops"),
        "result:#1oops": '{"version":1,"value":{"begun":1}}',
    }
    newer = {"game:c": '{"version":2,"value":0}', "game:d": save(seal("abc", version="9"))}
    store, sound = Store(), {"game:samegame/mini": TEXTS["game:samegame/mini"]}
    store.is_full = True
    assert move(store, damaged | newer | sound) == {"stored": [], "damaged": [*damaged], "newer": [*newer]}
