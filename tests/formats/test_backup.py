"""Reading, importing and merging backups."""

import codecs
import re
from datetime import date
from itertools import permutations
from pathlib import Path

import pytest

from pygrid.errors import MalformedError, NewerVersionError
from pygrid.formats.backup import MAX_BACKUP, read_backup, write_backup, write_entry
from pygrid.formats.link import seal, write_link
from pygrid.games.record import Attempt, Record
from pygrid.play import Game
from tests.api_client import Tab
from tests.finished_games import daily_deal, mini

GAMES = [(date(2026, 12, 24), mini(1).link()), (date(2026, 12, 25), mini(2).link())]
NOTES = {"id": "a1", "owner": "player", "mode": "samegame/mini"}
SETTINGS = {"settings": {"theme": 'dark, or "light"'}}
CLEAN = write_backup((write_entry(str(day), link, NOTES) for day, link in GAMES), [], SETTINGS)
LINK = GAMES[1][1]


def read(content):
    *entries, preference = read_backup(content.encode() if isinstance(content, str) else content)
    assert ([entry.notes for entry in entries], dict([preference])) == ([NOTES, NOTES], SETTINGS)
    return [(entry.begun, write_link(entry.record)) for entry in entries]


SAVED = {
    "clean": CLEAN,
    "marked": codecs.BOM_UTF8 + CLEAN.encode(),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "unmarked-utf16": CLEAN.encode("utf-16-be"),
    "old-mac": CLEAN.replace("\n", "\r"),
    "double-spaced": "\n" + CLEAN.replace("\n", " \n\n"),
    "no-last-newline": CLEAN.rstrip(),
    "spreadsheet": '"' + CLEAN.replace(" ", '";"').replace("\n", '";;\n"') + '"',
    "heading-last": "".join(CLEAN.splitlines(keepends=True)[place] for place in (1, 2, 4, 3, 0)),
    "addresses": CLEAN.replace(" #", "\thttps://example.com/pygrid/#"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_backup_reads_the_same_however_it_was_saved(form):
    assert read(SAVED[form]) == GAMES


def test_the_documented_backup_imports():
    manual = (Path(__file__).parents[2] / "docs/programs/formats.md").read_text(encoding="utf-8")
    example = re.search(r"```text\n(pygrid backup 2\n.*?)```", manual, re.DOTALL)[1]
    tab = Tab()
    restored = tab.import_backup(example)
    assert (
        restored["text"] == "Added 1 finished game 1 game in progress Settings that you haven't chosen here"
    )
    assert tab.export(**restored["preferences"]) == example


def test_preferences_arrive_and_replace_nothing():
    theirs = {"settings": {"theme": "dark", "sound": True}, "draft": {"draft": {"colors": ["R"]}, "past": []}}
    backup = Tab().export(**theirs, lab="not kept")
    assert Tab().import_backup(backup)["preferences"] == theirs
    here = {"settings": {"theme": "light"}, "draft": {"draft": {"colors": ["G"]}, "past": []}}
    joined = Tab().import_backup(backup, **here)["preferences"]
    assert joined == {
        "settings": {"theme": "light", "sound": True},
        "draft": {"draft": {"colors": ["R"]}, "past": [{"colors": ["G"]}]},
    }
    assert "draft" not in Tab().import_backup(backup, **joined)["preferences"]


def test_a_game_that_went_on_in_two_places_merges_in_either_order():
    start, moves = Tab().deal("samegame/mini", 1), list(mini(1).moves)
    common = start.play(moves[0]).export()
    ahead = start.play(moves[1]).export()
    other = Tab()
    other.import_backup(common)
    aside = (
        other.open()
        .play(next(m for m in other.game.legal_moves() if m not in other.game.board.group_at(moves[1])))
        .export()
    )
    for backups in permutations((common, ahead, aside)):
        tab = Tab()
        for backup in backups * 2:
            tab.import_backup(backup)
        assert sorted(attempt["link"] for attempt in tab.store.attempts) == sorted(
            [start.attempt["link"], other.attempt["link"]]
        )


def test_the_date_that_counts_for_a_streak_stands():
    link = Game(*daily_deal("blockparty", "2026-03-30")).link()
    for days in permutations(("2026-03-30", "2026-05-01")):
        tab = Tab()
        for day in days:
            tab.import_backup(f"pygrid backup 1\n{day} {link}\nend")
        assert [attempt["begun"] for attempt in tab.store.attempts] == ["2026-03-30"]


def test_an_import_that_finds_no_room_says_so():
    tab = Tab()
    tab.store.is_full = True
    with pytest.raises(MalformedError, match="full or blocked"):
        tab.import_backup(CLEAN)


def test_a_backup_cut_anywhere_is_refused():
    for length in range(len(CLEAN.rstrip())):
        with pytest.raises(MalformedError):
            read(CLEAN[:length])


BAD = {
    "this file is empty": "",
    "line 1: a backup starts with 'pygrid backup 2', not '{ games": '{"games": []}',
    "line 1: this isn't plain text": b"PK\x03\x04" + bytes(range(256)),
    "cut short: its last line": CLEAN.replace("end\n", ""),
    "this backup is cut short": CLEAN + CLEAN.replace("end\n", ""),
    "line 3: '2026-02-30' isn't a date": CLEAN.replace("2026-12-25", "2026-02-30"),
    "line 3: '20261225' isn't a date": CLEAN.replace("2026-12-25", "20261225"),
    "line 3: a game's line must have a date, one link": CLEAN.replace(LINK, LINK * 2),
    "line 3: this link is mistyped": CLEAN.replace(LINK, LINK[:9] + LINK[9:].swapcase()),
    "line 4: the settings or the Workshop draft": CLEAN.replace("keep settings ", "keep settings x"),
    "at most 1,000 empty lines": "\n" * 5000,
    "a line has at most": "x" * 1_000_001,
    "at most 50 MB": CLEAN.ljust(MAX_BACKUP + 1),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(MalformedError, match=re.escape(cause)):
        read(BAD[cause])


def test_a_newer_backup_or_link_is_told_from_a_damaged_one():
    for text in "pygrid backup 4 and more\nanything", CLEAN.replace(LINK, seal("abc", version="9")):
        with pytest.raises(NewerVersionError, match="newer version"):
            read(text)


def test_an_import_replays_every_game_before_it_stores_any():
    game, tab = mini(2), Tab()
    illegal = Attempt(game.moves + game.moves[:1])
    for cause, text in (
        ("there is no tile", CLEAN.replace(LINK, write_link(Record(game.puzzle, illegal)))),
        ("there is no tile", CLEAN.replace(LINK, write_link(Record(game.puzzle, game.attempt, illegal)))),
        ("notes after this link", CLEAN.replace(f"{LINK} id=a1 owner=player", f"{LINK} id=a1 owner=me")),
        ("notes after this link", CLEAN.replace(LINK, f"{LINK} undone=99")),
        (
            "wasn't played to its end",
            f"pygrid backup 1\n2026-12-24 {LINK}\n2026-12-25 {game.after(2).link()}\nend",
        ),
    ):
        with pytest.raises(MalformedError, match=f"line 3: .*{cause}"):
            tab.import_backup(text)
    assert not tab.store.rows
