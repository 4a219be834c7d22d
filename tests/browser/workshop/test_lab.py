"""Stepping through contest input in the Workshop's lab."""

import random

import pytest
from playwright.sync_api import expect

from pygrid.judge import judge
from tests.browser.player import PHONE
from tests.browser.workshop.user import DROP, WorkshopUser
from tests.judge.inputs import blockparty_input, long_cascade, random_rows, samegame_input

GAMES = samegame_input([random_rows(random.Random(seed), 15, 10, "RGB") for seed in range(2)])

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}


@pytest.fixture
def new_student(new_page, site):
    return lambda **options: WorkshopUser(new_page(**options), site).open().enter("Lab")


@pytest.fixture
def student(new_student):
    return new_student()


def sees(student, text):
    expect(student.page.get_by_role("region", name="Steps")).to_contain_text(text)
    return student


def open_file(student, text):
    file = {"name": "input.txt", "mimeType": "text/plain", "buffer": text.encode()}
    student.page.get_by_role("region", name="Input").locator("[type=file]").set_input_files(file)


def test_both_contest_samples_step_by_step(student, data):
    expected = (data / "samegame-judge/sample.out").read_text()
    student.paste((data / "samegame-judge/sample.in").read_text(), into="Input")
    lines = [line for line in expected.split("Game 2")[0].splitlines()[1:] if line]
    for line in lines[:-1]:
        sees(student, line).press("Next step")
    sees(student, lines[-1]).press("Previous step")
    sees(student, lines[-2]).press("Game: more", "Game: more")
    sees(student, "with 150 balls remaining")
    assert student.download() == expected.encode()

    student.drop((data / "blockparty-judge/sample.in").read_text().encode("utf-16"))
    sees(student, "Before step 1").press("Play through")
    sees(student, "51 tiles left").press("Previous step")
    sees(student, "Before step").press("Case: more")
    sees(student, "6 tiles left").press("Copy").reads("Copied")
    copied = student.page.evaluate("() => navigator.clipboard.readText()")
    assert copied == (data / "blockparty-judge/sample.out").read_text()


def test_the_board_marks_what_is_about_to_go(student):
    student.field("Input").fill("3 3\nRGR\nRRG\nRbB\n0 0")
    page = sees(student, "4 of 9 tiles go").page
    expect(page.locator(".viewer .spared text")).to_have_text(list("RbBRRGRGR"))
    expect(page.locator(".viewer .lifted text")).to_have_text(list("RRRR"))
    page.locator(".viewer .layers").hover(position={"x": 5, "y": 5})
    sees(student, "(3,1)").page.get_by_role("heading", name="Workshop").focus()
    page.keyboard.press("ArrowRight")
    sees(student, "5 tiles left")
    expect(page.locator(".viewer text")).to_have_text(list("bBGGR"))


def test_a_planted_difference_is_shown_on_a_phone_and_survives_a_reload(new_student):
    student = new_student(**TALL_PHONE)
    lines = "".join(judge("samegame", GAMES)).splitlines()
    place = lines.index("Game 2:") + 6
    right, lines[place] = lines[place], "Move 5 at (1,1): <img src=x>"
    student.paste("\n".join(lines), into="Your output").paste(GAMES, into="Input")
    verdict = student.page.locator(".verdict")
    expect(verdict).to_contain_text(f"Line {place + 1} is the first")
    expect(verdict).to_contain_text(lines[place])
    expect(verdict).to_be_in_viewport(ratio=1)
    sees(student, right).press("Show me")
    expect(student.page.locator(".viewer .named")).to_be_in_viewport(ratio=1)
    sees(student.press("Next step"), "Before move 6").reload()
    sees(student, "Before move 6").reads(f"Line {place + 1} is the first")
    expect(student.page.get_by_role("spinbutton", name="Game")).to_have_value("2")
    student.paste("\r\n".join("".join(judge("samegame", GAMES)).splitlines()), into="Your output").reads(
        "Your output matches"
    )


def test_what_a_paste_or_a_link_replaces_comes_back(student, new_player):
    first, second = "1 1\nR\n4 1\nGGGG\n0 0\n", "2 1\nRG\n0 0\n"
    sees(student.paste(first), "1 tile left").press("Case: more")
    sees(student, "4 of 4").press("Share")
    expect(student.field("This case as an input")).to_have_value("4 1\nGGGG\n0 0\n")
    link = student.choose("Link").field("Link").input_value()
    sees(student.press("Close").paste(second), "2 tiles left").page.goto(link)
    sees(student, "4 of 4")
    for text in second, first:
        expect(student.press("Restore the earlier text").field("Input")).to_have_value(text)

    friend = new_player()
    friend.page.goto(link)
    sees(friend, "4 of 4").press("Back")
    expect(friend.page.get_by_role("grid")).to_be_visible()
    expect(friend.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.cold
def test_a_large_cascade_can_be_scrubbed_even_after_the_worker_dies(student, new_page):
    new_page.allow("planted")
    text = blockparty_input([long_cascade(80)])
    open_file(student, text)
    sees(student, "Before step 1 of")
    expect(student.page.locator(".viewer canvas")).to_be_visible()
    student.page.workers[0].evaluate("() => { self.onmessage = () => { throw new Error('planted') } }")
    student.page.get_by_role("slider").fill("1000")
    sees(student, "Before step 1,001").press("Zoom in", "Previous step")
    sees(student, "Before step 1,000")
    expect(student.page.locator(".viewer .lifted")).to_be_in_viewport()


def test_a_long_run_shows_progress_and_stops(student):
    open_file(student, blockparty_input([long_cascade(255)] * 30))
    student.reads(", step ")
    expect(student.page.get_by_role("progressbar")).to_be_visible()
    student.press("Stop").reads("Stopped").press("Remove", "Clearing the board…")
    sees(student, "Before move 1")


def test_a_fault_is_named_beside_the_answers_before_it_and_the_input_is_kept(student):
    student.field("Input").fill("1 1\nR\n2 1\nRGB")
    for _ in range(2):
        expect(student.page.get_by_role("alert")).to_contain_text("Line 4: row 1 of case 2 is 3 wide")
        expect(student.page.get_by_role("region", name="Exact output")).to_have_text("1: 1")
        student.reload()
    student.page.locator(".workshop h1").evaluate(DROP, ["large.txt", 20_000_001])
    expect(student.page.get_by_role("alert")).to_contain_text("up to 20 MB")


@pytest.mark.parametrize("options", [PHONE, {"color_scheme": "dark"}], ids=["phone", "dark desktop"])
def test_axe_finds_nothing(new_student, options):
    student = new_student(**options).choose("Block Party").audit().press("The largest board is…")
    sees(student, "Before step 1").drop(b"1: 64000", on="[aria-label='Your output'] h2")
    student.reads("first that leaves fewer").press("Zoom in").audit()
