"""Today's puzzle, friends and packs."""

import re
from datetime import datetime

from playwright.sync_api import expect

import pygrid
from pygrid.play import Game
from tests.browser.player import HIDE, PHONE, STILL, game_of
from tests.browser.test_accessibility import MEASURE
from tests.browser.workshop.user import WorkshopUser
from tests.finished_games import daily_deal

DAY = "2026-03-30"


def on_morning(player, day):
    return player.set_time(datetime(2026, 3, day, 8))


def heading(player):
    return player.page.locator("#title, #subtitle")


def next_morning(player, day):
    """Open the site without a link, in a new tab."""
    later = on_morning(player, day).new_tab()
    player.page.close()
    return later.open()


def test_three_mornings_in_a_row(new_player):
    player = on_morning(new_player(**STILL), 27).open()
    player.press("Home", "Daily Block Party…")
    player.click(*daily_deal("blockparty", "2026-03-27").solution)
    for words in "1-day streak", "Next puzzle in 16 h", "Next: SameGame":
        expect(player.result).to_contain_text(words)

    player = next_morning(player, 28).is_on("home").press("Daily SameGame: Not played")
    puzzle, (first, *rest) = daily_deal("samegame", "2026-03-28")
    player.shows(game := Game(puzzle))
    game.play(first)
    player = next_morning(player.click(first), 28)
    player.shows(game)
    expect(player.click(*rest).result).to_contain_text("2-day streak")
    # These tabs stay open overnight: one on Home with a sheet up, and one on the finished game.
    on_home = player.new_tab().open().is_on("home")
    done, not_played = (on_home.button(f"Daily SameGame: {state}", exact=False) for state in ("Done", "Not"))
    on_home.press("Calendar")
    expect(done).to_have_count(2)
    on_morning(on_home, 29).page.evaluate(HIDE, False)
    expect(not_played).to_have_count(2)
    on_home.page.close()
    player.page.evaluate(HIDE, False)
    player.press("Play it")
    expect(heading(player)).to_have_text(["SameGame", "Daily, 29 Mar"])
    player.settle().click(*daily_deal("samegame", "2026-03-29").solution)
    expect(player.result).to_contain_text("3-day streak")


def posted(player, name):
    """The link at the end of the result that the player sends."""
    player.press("Send result").page.get_by_label("Your name").fill(name)
    box = player.settle().page.get_by_role("textbox", name="Result")
    expect(box).to_have_value(re.compile("#2"))
    link = "#" + box.input_value().partition("#")[2]
    player.audit().press("Close")
    return link


def test_three_friends_in_three_browsers_have_one_table(new_player):
    puzzle, solution = daily_deal("blockparty", DAY)
    poor = Game(puzzle)
    while not poor.is_over():
        poor.play(next(poor.legal_moves()))
    best = Game(puzzle, solution)
    also_best = Game(puzzle, [solution[0], solution[2], solution[1]])  # The same moves would be one game.
    assert also_best.score == best.score
    names = ["سلمى", "<b>Ken</b>", "Aiko 🎈"]
    friends = [on_morning(new_player(**PHONE, **STILL), 30) for _ in names]
    chat = []
    for player, name, game in zip(friends, names, (best, poor, also_best), strict=True):
        if chat:
            player.open(chat[0]).says(f"scored {best.score:,}. Can you beat that?")
        else:
            player.open().press("Home", "Daily Block Party…")
        player.shows(Game(puzzle))
        chat.append(posted(player.click(*game.moves), name))
    assert [pygrid.read(link).rival.name for link in chat] == names

    for player, own, rank in zip(friends, names, (1, 3, 1), strict=True):
        for link in chat:
            player.open(link)
        rows = player.press(f"Friends: you're #{rank} of 3").sheet.locator(".listed")
        expect(rows).to_have_count(3)
        for name, game in zip(names, (best, poor, also_best), strict=True):
            expect(rows.filter(has_text="You" if name == own else name)).to_contain_text(f"{game.score:,}")
        assert len(player.results()) == 1

    player.audit().sheet.locator(".listed", has_text=names[1]).get_by_text("Compare").click()
    expect(player.page.get_by_role("region", name="Review")).to_contain_text(names[1])
    expect(player.page.locator("b")).to_have_count(0)


def test_a_pack_from_the_workshop_to_its_last_star_elsewhere(new_page, new_player, site):
    teacher = WorkshopUser(new_page(**STILL), site).open().enter().paste("YYRGGRR")
    teacher.press("Share").page.get_by_label("Title", exact=True).fill("<i>Monday</i>")
    expect(teacher.settle().press("Close", "Share").page.get_by_label("Title", exact=True)).to_have_value(
        "<i>Monday</i>"
    )
    teacher.settle().press("Add to a pack")
    expect(teacher.sheet.locator(".listed")).to_contain_text(["<i>Monday</i>"])
    for pasted in site + pygrid.level(1).link(), "RRGG\nGGRR\n\nBBBR\nRRBB":
        teacher.field("Links or boards to add").fill(pasted)
        expect(teacher.press("Add these").field("Links or boards to add")).to_be_empty()
    expect(teacher.sheet.locator(".listed").last).to_contain_text("Stars at 7, 8 and 500 points")
    box = teacher.page.get_by_role("textbox", name="Link", exact=True)
    untitled = box.input_value()
    teacher.field("Pack's title").fill("x" * 61)
    expect(teacher.sheet.get_by_role("alert")).to_contain_text("60 characters")
    expect(box).to_have_count(0)
    teacher.field("Pack's title").fill("שבוע 1")
    expect(box).not_to_have_value(untitled)
    link = box.input_value().removeprefix(site)
    teacher.audit()

    pupil = new_player(**PHONE, **STILL).open(link)
    pupil.says("שבוע 1")
    expect(heading(pupil)).to_contain_text(["<i>Monday</i>", "Puzzle 1 of 4"])
    for game, onward in zip(pygrid.read_all(link), ["Next puzzle"] * 3 + ["See your stars"], strict=True):
        pupil.shows(game)
        pupil.click(*pygrid.review(game).line)
        expect(pupil.result.get_by_role("img", name="3 stars")).to_be_visible()
        pupil.reload().press(onward)
    expect(pupil.sheet).to_contain_text("12 of 12 stars")
    pupil.audit().press("Close", "Home")
    expect(pupil.home.locator(".card").last).to_contain_text("שבוע 1")


def test_a_name_typed_in_share_goes_into_the_link_of_the_chosen_tab(player):
    player.open(game_of("YYRGGRR").link()).click((1, 1)).press("Share")
    player.page.get_by_role("radio", name="Game as it stands").check()
    nameless = player.page.get_by_role("textbox", name="Link").input_value()
    player.page.get_by_label("Your name").fill("K")
    expect(player.page.get_by_role("textbox", name="Link")).not_to_have_value(nameless)
    assert pygrid.read(player.shared_link()).name == "K"
    expect(player.page.get_by_label("Your name")).to_be_focused()


def test_twice_the_text_size_fits_a_small_phone(new_player):
    def fits():
        found = player.page.evaluate(MEASURE)
        is_empty = not player.page.locator("#cells [data-color]").count()  # and then the result lies on it
        overlapping = [pair for pair in found["overlapping"] if not (is_empty and "board" in pair)]
        assert (found["scrolls"], found["outside"], overlapping) == (False, [], [])

    player = on_morning(new_player(**PHONE, **STILL), 30)
    tools = player.page.context.new_cdp_session(player.page)
    tools.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    assert player.open().page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    fits()
    for name in "party", "samegame", "blockparty":
        puzzle, solution = daily_deal(name, DAY)
        expect(player.open(Game(puzzle).link()).goals).to_be_visible()
        fits()
    assert player.press("Hint", "Hint").pointed_at
    fits()
    expect(player.click(*solution).result).to_contain_text("streak")
    fits()
    player.open_review()
    fits()
    home = player.press("Close review", "Home").home
    expect(home).to_contain_text("1-day streak")
    assert home.evaluate("(home) => home.scrollWidth <= innerWidth")
    for *way, button in (
        ("Calendar", "Previous month"),
        ("SameGame levels…", "Play level 1"),
        ("More games", "Custom…", "Start game"),
        ("Menu", "Unfinished games…", "Delete all"),
    ):
        body = player.press(*way).sheet.locator(".sheet-body")
        expect(body.get_by_role("button", name=button, exact=True)).to_be_attached()
        assert body.evaluate("(body) => body.scrollWidth <= body.clientWidth"), way
        player.press("Close")
