"""A walk through every screen. Its steps name things in English, and a catalogue translates them."""

import re
from datetime import date, datetime, time

from playwright.sync_api import expect

from pygrid.deal.levels import level_count
from pygrid.play import pack_link
from tests.api_client import Tab
from tests.browser.player import PHONE, Player, dealt, game_of, shown_game
from tests.small_puzzles import solution_of, worst_move

TODAY = date(2026, 3, 30)


class Tourist(Player):
    def __init__(self, page, site, catalog):
        super().__init__(page, site)
        self.texts = catalog["texts"]

    def word(self, english):
        return self.texts.get(english, [english.rpartition("\x04")[2]])[0]

    def press(self, *names):
        return super().press(
            *(self.word(name.removesuffix("…")) + "…" * name.endswith("…") for name in names)
        )

    def choose(self, name):
        self.page.get_by_role("radio", name=self.word(name), exact=True).check()
        return self.settle()

    def type_in(self, name, text):
        self.page.get_by_role("textbox", name=self.word(name), exact=True).fill(text)
        return self

    def sees(self, english):
        """Wait for a text, whatever fills its placeholders."""
        forms = self.texts.get(english, [english])
        pattern = "|".join(".+".join(map(re.escape, re.split(r"\{\w+\}", form))) for form in forms)
        shown = self.page.locator("body :not(.visually-hidden, .visually-hidden *)").get_by_text(
            re.compile(pattern, re.IGNORECASE)
        )
        expect(shown.filter(visible=True).first).to_be_visible()
        return self

    def unfold(self):
        self.sheet.evaluate(
            "(sheet) => sheet.querySelectorAll('details').forEach((one) => (one.open = true))"
        )
        return self


def screens(tourist):
    """Yields a name for each screen, while the page shows it."""
    tourist.set_time(datetime.combine(TODAY, time(12)))
    for part in _playing, _sharing, _rush, _sheets, _backups, _editor, _lab, _troubles:
        yield from part(tourist)


def _playing(tourist):
    tourist.open().sees("Tap a group of one colour to pop it.")
    yield "first board"
    tourist.press("Home").idle().sees("Free play")
    yield "first home"
    tourist.press("Calendar").sees("Today")
    yield "calendar"
    tourist.press("Close")
    for game, name in ("samegame", "SameGame"), ("blockparty", "Block Party"):
        level, solution = dealt(game, level=1)
        tourist.open(level.link())
        yield f"{name} level"
        tourist.tap(*solution).sees("Next level")
        yield f"{name} level won"
    tourist.press("Home").page.locator(".aside").last.click()
    tourist.sees("Play level {number}")
    yield "map"
    tourist.press("Close")
    for name, options in (
        ("last level", {"game": "blockparty", "level": level_count("blockparty")}),
        ("mini", {"preset": "mini"}),
        ("party", {"game": "party", "swaps": 2}),
        ("match3", {"game": "party", "preset": "match3", "swaps": 2}),
        ("survival", {"rules": "continuous", "size": (4, 6), "colors": 5}),
    ):
        expect(tourist.open(dealt(**options)[0].link()).goals).to_be_visible()
        yield name
    tourist.open(game_of("YYRGGRR").link()).press("Hint").sees("One of the bright groups is a good move.")
    yield "hint"
    tourist.press("Menu").sees("Still clearable?")
    yield "game's menu"
    tourist.press("Close")
    tourist.press("Hint").sees("Pop these.")
    yield "hint with its reason"
    tourist.press("Show solution").sees("Cleared")
    yield "solution"
    tourist.press("Close")
    tourist.tap((1, 6)).press("Menu", "Still clearable?…").sees("Back {count} move")
    yield "not clearable"
    tourist.press("Undo").sees("Redo")
    yield "undone"
    tourist.press("Redo")
    tourist.tap((1, 1), (1, 2)).idle().sees("Review")
    yield "lost"
    tourist.page.get_by_test_id("result").locator("summary").click()
    yield "result's details"
    tourist.page.set_viewport_size(PHONE["viewport"])  # A large screen wouldn't hide the review's details.
    tourist.press("Review").sees("Coach's best: {score}")
    yield "review"
    tourist.press("More")
    yield "review's details"


def _sharing(tourist):
    game = game_of("..GG.. RRRGRG", swaps=1)
    game.play(((1, 4), (1, 5)))
    game.name = "小林"
    tourist.open(game.challenge()).sees("{name} scored {score}. Can you beat that?")
    yield "challenge"
    tourist.tap(*game.moves).sees("A draw with {name}, {own}–{theirs}")
    yield "challenge answered"
    tourist.press("Send result").sees("Your challenger sees both games.").unfold()
    yield "share"
    tourist.press("Close", "Menu", "Friends…").sees("Compare")
    yield "friends"
    tourist.press("Close")
    daily, solution = dealt("blockparty", daily=TODAY)
    tourist.open(daily.link())
    yield "daily"
    tourist.tap(*solution).sees("Send result")
    yield "daily won"
    tourist.press("Send result").sees("Copy result")
    yield "send"
    tourist.press("Close").open(pack_link("", [game.puzzle, game_of("RRGG").puzzle]))
    tourist.sees("Puzzle {number} of {length}")
    yield "pack"
    tourist.press("All puzzles").sees("Delete this pack")
    yield "pack's map"
    tourist.press("Close")


def _rush(tourist):
    tourist.press("Home", "Rush…").sees("Start")
    yield "rush's start"
    tourist.press("Start").sees("End run")
    for _puzzle in range(2):
        tourist.tap(*solution_of(shown_game(tourist)))
    yield "rush"
    while tourist.page.get_by_test_id("rush").get_attribute("data-lives") == "3":
        tourist.tap(worst_move(shown_game(tourist)))
    tourist.press("End run", "Yes, end it").sees("Try the ones you missed")
    yield "rush's result"
    tourist.press("Send result").sees("Copy result")
    yield "rush's share"
    tourist.press("Close").page.locator(".missed .card").click()
    tourist.sees("Show a move")
    yield "rush's retry"
    tourist.press("Home", "Puzzles…").sees("Your rating: {rating}")
    yield "rated puzzle"
    tourist.tap(*solution_of(shown_game(tourist))).sees("Next puzzle")
    yield "rated puzzle solved"


def _sheets(tourist):
    tourist.press("Home").idle().sees("All unfinished games")
    yield "home"
    for *way, text in (
        ("More games", "Mini"),
        ("More games", "Custom…", "Width"),
        ("Menu", "Unfinished games…", "Delete all"),
        ("Menu", "Unfinished games…", "Delete all", "Delete everything"),
        ("Menu", "The rules of each game"),
        ("Menu", "Statistics…", "Export"),
        ("Menu", "Statistics…", "Finished games…", "Delete all"),
        ("Menu", "Settings…", "Theme"),
        ("Menu", "How to play…", "Keyboard"),
    ):
        tourist.press(*way).sees(text).unfold()
        yield way[-1].removesuffix("…")
        if way[-1] == "Settings…":
            tourist.button("English").scroll_into_view_if_needed()
            yield "languages"
        if way[-1] == "Custom…":
            tourist.choose("Block Party").unfold()
            yield "Custom Block Party"
        tourist.press("Close")


def _backups(tourist):
    other = Tab().open(game_of("RRGGBB").link()).play((1, 1))
    backup = other.export(settings={"name": "小林", "sound": True}).encode()
    tourist.press("Menu", "Statistics…").sees("Export").sheet.locator("input[type=file]").set_input_files(
        {"name": "backup.txt", "mimeType": "text/plain", "buffer": backup}
    )
    tourist.sees("Yes, import")
    yield "import"
    tourist.press("Yes, import").sees("Backup imported")
    yield "imported"
    tourist.press("OK", "Finished games…").sheet.locator(".listed .round").first.click()
    tourist.sees("You will lose")
    yield "delete"
    tourist.press("Close")


def _editor(tourist):
    tourist.press("Menu", "Workshop…").sees("Pick a colour and draw. Tiles fall when you let go.")
    yield "editor"
    tourist.press("Set up the board:…").choose("Block Party").unfold()
    yield "editor's setup"
    tourist.press("Close", "Import").type_in("Board to import", "RRG\nRG\nRRG").press("Read it")
    tourist.sees("make all rows the same length, with a dot for each empty cell")
    yield "editor's import"
    tourist.type_in("Board to import", "..GG..\nRRRGRG").press("Read it", "Check").sees("Watch")
    yield "editor's check"
    tourist.press("Share").sees("Copy link")
    yield "editor's share"
    tourist.choose("Picture").sees("An SVG, sharp at any size.")
    yield "editor's picture"
    tourist.choose("Link").press("Add to a pack").sees("Add a file").sees("Copy link")
    yield "editor's pack"
    tourist.press("Close")


def _lab(tourist):
    tourist.choose("Lab").sees("Examples")
    yield "lab"
    tourist.type_in("Input", "4 2\nRRRG\nRGGG\n1 1\nRG\n0 0").sees("Before step {step} of {steps}")
    tourist.sees("row {row} of {board} is {length} wide, not {width}: {found}")
    yield "lab's steps"
    tourist.type_in("Your output", "1: 8").sees("Line {line} is the first that differs.")
    yield "lab's verdict"
    tourist.press("Share").sees("Share this case")
    yield "lab's share"
    tourist.press("Close", "of a programming contest\x04Problems").sees("Examples")
    yield "lab's problems"
    tourist.press("Close")


def _troubles(tourist):
    link = game_of("RRGG").link()
    tourist.page.goto(f"{tourist.site}?embed=auto{link}")
    tourist.sees("Tap the board to play.")
    yield "embed"
    tourist.page.goto(tourist.site + link[:-3])
    tourist.sees("this link is cut short: ask for it again, or copy all of it")
    yield "bad link"
