"""Helpers that send requests to `pygrid.api` as the page does, with a plain dict as the database."""

import json
from binascii import b2a_base64
from datetime import date
from itertools import count
from pathlib import Path

from pygrid.api import handle
from pygrid.errors import MalformedError
from pygrid.play import Game, finish


class Store:
    """A browser's database, which answers as web/runtime/store.js does."""

    def __init__(self):
        self.rows = {}
        self.questions = []
        self.is_full = False  # It refuses new rows, but still deletes.
        self.is_unreachable = False
        self.is_offline = False  # The banks of puzzles can't be downloaded.

    def under(self, prefix):
        """Return the sorted keys that start with the prefix."""
        return keys_under(self.rows, prefix)

    def answer(self, question, memory):
        """Answer a job's question. `memory` has the unsaved rows of the tab that asks."""
        self.questions.append(question)

        def table(key):
            return memory if key.startswith("unsaved/") else self.rows

        def is_out_of_reach(keys):
            return self.is_unreachable and any(table(key) is self.rows for key in keys)

        if question["kind"] == "bank":
            return None if self.is_offline else bank_text(question["game"])
        if question["kind"] == "count":
            return (
                None if self.is_unreachable else [len(self.under(prefix)) for prefix in question["prefixes"]]
            )
        if question["kind"] == "read":
            if is_out_of_reach(each["prefix"] for each in question["ranges"]):
                return None
            return [
                [table(key)[key] for key in keys_under(table(prefix), prefix) if key > after][:limit]
                for prefix, after, limit in map(dict.values, question["ranges"])
            ]
        new_keys = [row["key"] for row in question["put"]]
        if is_out_of_reach([*new_keys, *question["delete"]]):
            return "refused"
        if any(table(key).get(key, {}).get("revision") != seen for key, seen in question["expect"].items()):
            return "conflict"
        if self.is_full and any(table(key) is self.rows for key in new_keys):
            return "refused"
        for prefix in question["delete"]:
            for key in keys_under(table(prefix), prefix):
                del table(prefix)[key]
        for row in question["put"]:
            table(row["key"])[row["key"]] = row
        return "saved"

    def drop(self, prefix):
        """Delete every row whose key starts with the prefix."""
        self.rows = {key: row for key, row in self.rows.items() if not key.startswith(prefix)}

    @property
    def puzzles(self):
        return [self.rows[key]["value"] for key in self.under("puzzle/")]

    @property
    def attempts(self):
        return [attempt for puzzle in self.puzzles for attempt in puzzle["attempts"]]


def bank_text(game):
    return (Path(__file__).parents[1] / "bank" / f"{game}.txt").read_text()


def keys_under(rows, prefix):
    """Return the sorted keys that start with the prefix."""
    return sorted(key for key in rows if key.startswith(prefix))


def ask_with_pauses(op, store=None, updates=None, memory=None, **arguments):
    """Run an operation as a generator, and append its partial results and progress reports to `updates`.

    It pauses before each question to the store, so that a test can let another tab act in between.
    """
    memory = {} if memory is None else memory
    reply = json.loads(handle(json.dumps({"op": op, **arguments})))
    while "job" in reply:
        request = {"op": "work", "job": reply["job"]}
        if updates is not None:
            updates += (reply[kind] for kind in ("update", "progress") if kind in reply)
        if "question" in reply:
            try:
                yield reply["question"]
            except GeneratorExit:
                handle(json.dumps({"op": "cancel", "job": reply["job"]}))
                raise
            request["answer"] = store.answer(reply["question"], memory)
        reply = json.loads(handle(json.dumps(request)))
    if "error" in reply:
        raise MalformedError(reply["error"]["message"])
    return reply["result"]


def ask(op, store=None, updates=None, memory=None, **arguments):
    """Run an operation to its end, and return its result."""
    return finish(ask_with_pauses(op, store or Store(), updates, memory, **arguments))


def encode_file(text, encoding="utf-8"):
    """Return a text as the page sends a file, in base64."""
    return b2a_base64(text.encode(encoding), newline=False).decode()


_ticks = count(1)


class Tab:
    """One tab of a browser. Tabs that share a store are in the same browser."""

    def __init__(self, store=None, today=date(2026, 3, 30), name=""):
        self.name, self.memory, self.is_portrait = name, {}, True
        self.rush_frame = None
        self.elapsed = 0  # the milliseconds on the page's clock
        self.store, self.today, self.frame = store or Store(), today, None

    @property
    def state(self):
        return self.frame and self.frame["tab"]

    @property
    def attempt(self):
        return self.state["attempt"]

    @property
    def game_id(self):
        return f"{self.state['puzzle']}/{self.attempt['id']}"

    @property
    def game(self):
        return Game.from_link(self.attempt["link"]).after(self.attempt["played"])

    @property
    def view(self):
        return self.frame["view"]

    def context(self, seed=None):
        """Return what the page tells Python about the world, with a later time and a new id on each call."""
        tick = next(_ticks)
        return {
            "today": str(self.today),
            "now": tick,
            "elapsed": self.elapsed,
            "id": f"a{tick}",
            "seed": seed or f"{tick}",
            "portrait": self.is_portrait,
            "name": self.name,
        }

    def do_with_pauses(self, do, seed=None, **details):
        """Take an action as a generator, which pauses before each question to the store."""
        request = {"tab": self.state, "action": {"do": do, **details}, "context": self.context(seed)}
        self.frame = yield from ask_with_pauses("session.act", self.store, None, self.memory, **request)
        return self

    def do(self, do, **details):
        """Take an action, and return the tab."""
        return finish(self.do_with_pauses(do, **details))

    def open(self, address="", reloaded=False):
        return self.do("open", address=address, reloaded=reloaded)

    def start(self, mode, **request):
        return self.do("start", request={"mode": mode, **request})

    def deal(self, mode, seed, **request):
        return self.do("deal", seed=str(seed), request={"mode": mode, **request})

    def play(self, *moves):
        for move in moves:
            self.do("move", move=move)
        return self

    def hint(self):
        """Ask for a hint, and refresh the frame so that it shows that a hint was taken."""
        self.ask("coach.hint")
        return self.do("refresh")

    def follow_hint(self):
        """Play the move that the second press of Hint points at."""
        cells = self.ask("coach.hint")[-1]["move"]
        return self.play(cells if self.game.rules.cells_per_move == 2 else cells[0])

    def play_out(self):
        """Play the first legal move until the game is over."""
        while not self.view["over"]:
            self.play(next(self.game.legal_moves()))
        return self

    def ask_with_pauses(self, op, updates=None, **arguments):
        return ask_with_pauses(op, self.store, updates, self.memory, tab=self.state, **arguments)

    def ask(self, op, updates=None, **arguments):
        return finish(self.ask_with_pauses(op, updates, **arguments))

    def sheet(self, name, detail=""):
        return self.ask("sheets.show", sheet=name, detail=str(detail), name=self.name, today=str(self.today))

    def home(self, updates=None):
        """Return Home. `updates` receives the versions that are shown while today's boards are dealt."""
        return ask("home.show", self.store, updates, self.memory, today=str(self.today))

    def home_buttons(self):
        return buttons_in(self.home()["blocks"])

    def sender(self, label="My result"):
        """Open the Share sheet, and return the sender block on the tab with this label."""
        [tab] = (tab for tab in blocks_in(self.sheet("share"), "tabs")[0]["tabs"] if tab["label"] == label)
        return blocks_in(tab, "sender")[0]

    def copy_link(self, label="My result"):
        """Open the Share sheet, and copy the link on the tab with this label."""
        sender = self.sender(label)
        self.do(**sender["onUse"])
        return sender["text"].split()[-1]

    def result(self):
        """Return the result card of the finished game."""
        return self.ask("coach.result", today=str(self.today), minutes_left=300)

    def rush(self, step, detail="", **move):
        """Take a step on the Rush screen, and return its frame."""
        state = self.rush_frame["state"] if self.rush_frame else {"run": None, "retry": None}
        command = {"do": "rushStep", "step": step, "detail": detail, **move}
        arguments = {"state": state, "step": command, "context": self.context()}
        self.rush_frame = ask("rush.step", self.store, None, self.memory, **arguments)
        return self.rush_frame

    def save_unsaved(self):
        ask("storage.save_unsaved", self.store, None, self.memory)
        return self

    def export(self, **preferences):
        return ask("storage.export_backup", self.store, None, self.memory, preferences=preferences)["text"]

    def preview(self, text, **preferences):
        """Return the preview of what importing a backup would do."""
        return ask(
            "storage.preview_import",
            self.store,
            None,
            self.memory,
            data=encode_file(text),
            preferences=preferences,
        )

    def import_backup(self, text, **preferences):
        """Import a backup, and return the report with its sheet's words added as `text`."""
        report = self.ask("storage.import_backup", data=encode_file(text), preferences=preferences)
        return report | {"text": words_in(report["sheet"])}


def blocks_in(value, kind):
    """Return every block of one kind in a sheet, at any depth."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    own = [value] if isinstance(value, dict) and value.get("kind") == kind else []
    return own + [block for part in parts for block in blocks_in(part, kind)]


def words_in(sheet):
    """Return the text of all the text blocks in a sheet."""
    return " ".join(f"{text['text']} {text.get('detail', '')}".strip() for text in blocks_in(sheet, "text"))


def buttons_in(sheet):
    """Return the command of each button in a sheet, by the name that a screen reader gives the button."""
    return {
        button.get("name") or f"{button['label']} {button.get('detail', '')}".strip(): button["command"]
        for button in blocks_in(sheet, "button")
    }
