"""Hints, "Still clearable?", par and review."""

import json
import re

import pytest
from playwright.sync_api import expect

import pygrid
from tests.browser.player import HIDE, PHONE, STILL, dealt, game_of

# Popping the two reds at the right strands the third.
TRAP = game_of("YYRGGRR")

LISTEN_TO_REQUESTS = """() => {
    window.requests = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
        requests.push(typeof message === "string" ? message : JSON.stringify(message));
        post.call(this, message, ...rest);
    };
}"""


def requests_until(player, state):
    """Wait for a state of the engine, and return what has been sent to Python since the last call."""
    expect(player.page.locator("html")).to_have_attribute("data-engine", state)
    return player.page.evaluate("() => requests.splice(0)")


@pytest.mark.parametrize(
    ("name", "options"), [("samegame", {"preset": "mini"}), ("blockparty", {"grade": 3})]
)
def test_a_hint_has_two_steps_and_the_solution_plays_on_another_board(new_player, name, options):
    game, _ = dealt(name, **options)
    player = new_player(**STILL).open(game.link()).press("Hint")
    expect(player.page.locator(".area")).to_be_visible()
    expect(player.page.locator(".hinted")).to_have_count(0)
    player.press("Hint").says("This way clears the board")
    expect(player.page.locator(".hinted")).to_be_visible()
    assert len(player.pointed_at) > 1
    player.shows(game)
    pointed_at = player.pointed_at
    assert player.press("Hint", "Hint").idle().pointed_at == pointed_at
    player.shows(game)

    expect(player.press("Show solution").sheet).to_contain_text("The coach plays from the start.")
    expect(player.sheet).to_contain_text(re.compile("Coach's move [23] of"))  # It plays by itself.
    player.sheet.get_by_role("button", name="Next move").evaluate(
        "(next) => { for (let taps = 0; taps < 20; taps++) next.click() }"
    )
    expect(player.sheet).to_contain_text("Cleared ·")
    expect(player.press("Previous move").sheet).to_contain_text("Coach's move")
    player.audit().shows(game)
    expect(player.press("Close").result).to_be_hidden()
    assert (player.saved_game().hinted, player.saved_game().moves, player.results()) == (True, (), [])


def test_a_new_question_ends_the_hint(new_player):
    player = new_player(**STILL).open(TRAP.link()).press("Hint", "Hint")
    expect(player.page.locator(".hinted")).to_be_visible()
    player.press("Menu", "Still clearable?…").says("The board can still be cleared.")
    expect(player.page.locator(".hinted")).to_have_count(0)
    player.press("Hint").says("One of the bright groups is a good move.")


def test_python_rests_in_a_hidden_tab_and_once_all_is_settled(new_player):
    game = pygrid.new(preset="expert", seed="hidden", random=True)  # Its goals take seconds to find.
    player = new_player(**STILL)
    player.page.clock.install()
    player.open(game.link()).page.evaluate(LISTEN_TO_REQUESTS)
    player.page.evaluate(HIDE, True)
    player.press("Hint").says("Thinking")
    requests_until(player, "paused")
    player.page.clock.run_for(5000)
    assert requests_until(player, "paused") == []
    expect(player.goals).to_have_count(0)
    player.says("Thinking")

    player.cell(next(game.legal_moves())).click()
    player.page.evaluate(HIDE, False)
    player.settle().page.wait_for_function("() => requests.some((request) => request.includes('cancel'))")
    expect(player.page.locator(".area")).to_have_count(0)

    expect(player.open(TRAP.link()).click((1, 1)).goals).to_be_visible()
    player.press("Hint").says("is a good move")
    area = player.page.locator(".area").bounding_box()
    assert requests_until(player, "idle")
    player.page.clock.run_for(5000)
    assert requests_until(player, "idle") == []
    assert player.page.locator(".area").bounding_box() == area


def promised(player):
    """What two presses of Hint say that the game will score."""
    player.press("Hint", "Hint").says("Pop these")
    return int(re.search(r"scores ([\d,]+)\.", player.status.inner_text())[1].replace(",", ""))


@pytest.mark.cold  # The reload must lose what Python has cached.
def test_hints_that_are_followed_never_promise_less_even_across_a_reload(new_player):
    game, _ = dealt(size=(7, 8), colors=4)
    player = new_player(**STILL).open(game.link())
    promises = []
    for _ in range(game.board.remaining // 2):  # Each move pops at least two tiles.
        if player.driver.is_over():
            break
        promises.append(promised(player))
        player.click(player.pointed_at[0])
        if len(promises) == 3:
            player.reload()
    assert len(promises) > 3
    assert [*promises, player.score] == sorted([*promises, player.score])
    expect(player.result).to_contain_text(re.compile("(matched|beat) the coach's best|Perfect"))


def test_on_a_zoomed_board_the_view_goes_to_the_hint(new_player):
    player = new_player(**PHONE, **STILL).open(game_of("GB" * 15 + "RR").link()).press("Zoom in")
    player.cell((1, 1)).scroll_into_view_if_needed()
    expect(player.cell((1, 31))).not_to_be_in_viewport()
    expect(player.press("Hint", "Hint").cell(player.pointed_at[0])).to_be_in_viewport()


def test_on_a_phone_the_tiles_of_a_lost_game_stay_in_view(new_player):
    game = game_of(" ".join(["Y......."] * 5 + (["RGRGRGRG", "GRGRGRGR"] * 4)[:7]))
    player = new_player(**PHONE, **STILL).open(game.link())
    expect(player.tap((12, 1)).idle().result).to_be_in_viewport(ratio=1)
    expect(player.cell((7, 1))).to_be_in_viewport(ratio=1)
    floor = player.cell((1, 1)).bounding_box()
    assert player.result.bounding_box()["y"] >= floor["y"] + floor["height"]


def test_a_dead_end_and_the_way_back(new_player):
    player = new_player(**STILL).open(TRAP.link()).click((1, 1))
    player.press("Menu", "Still clearable?…").says("The board can still be cleared.")
    player.switch("Tell me when I'm stuck").click((1, 4)).says("be cleared")
    assert player.press("Back 1 move").board == ["RGGRR.."]

    player.click((1, 4), (1, 2))
    expect(player.result).to_contain_text("No moves left")
    player.press("Try from move 2").says("You can clear the board from here")
    assert player.board == ["RGGRR.."]
    player.click((1, 2), (1, 1))
    expect(player.result).to_contain_text("With hints")
    expect(player.result).to_contain_text("Perfect!")


def test_a_way_back_that_is_overtaken_does_nothing(new_player):
    player = new_player(**STILL).open(TRAP.link()).click((1, 1), (1, 4))
    player.page.keyboard.press("c")
    player.button("Back 1 move").evaluate("""(offer) => {
        for (const _ of [1, 2]) document.querySelector("[data-command=undo]").click();
        offer.click();
    }""")
    player.settle().shows(TRAP)


def label_cell(player, text):
    """Return the cell that a label on the board lies over."""
    box = player.page.locator(".tag", has_text=text).bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    found = player.page.evaluate("([x, y]) => ({...document.elementFromPoint(x, y).dataset})", centre)
    return int(found["row"]), int(found["col"])


def test_the_review_shows_one_mistake_with_both_moves_labelled(new_player):
    player = new_player(**STILL).open(TRAP.link()).click((1, 1), (1, 4), (1, 2))
    expect(player.result).to_contain_text("You could have cleared the board from move 2.")
    review = player.open_review().review
    expect(review.get_by_role("status")).to_have_text(
        "Move 2 cost 1,001 points.It leaves only 1 red tile, so the board can't be cleared."
    )
    assert player.settle().click((1, 2)).board == ["RGGRR.."]  # It can't be played.
    assert label_cell(player, "You") in {(1, 4), (1, 5)}
    assert label_cell(player, "Better") in {(1, 2), (1, 3)}
    assert label_cell(player, "Left over") == (1, 1)
    expect(review.get_by_role("slider")).to_be_hidden()

    player.press("Try from move 2").says("Your turn again at move 2.")
    expect(player.page.locator(".tag")).to_have_count(0)
    expect(player.press("Undo").result).to_contain_text("No moves left")
    # Having seen the better move counts against the next try, and not against the game that is over.
    expect(player.result).to_contain_text("First try")
    player.reload().open_review().press("Try from move 2").click((1, 2), (1, 1))
    expect(player.result).to_contain_text("Cleared!")
    expect(player.result).to_contain_text("With hints")


def test_the_review_steps_through_a_line_with_the_score_in_view(new_player):
    player = new_player(**STILL, viewport={"width": 360, "height": 640})
    review = player.open(TRAP.link()).click((1, 1), (1, 4), (1, 2)).open_review().press("More").review
    expect(review.get_by_role("row").nth(2)).to_have_text(re.compile("^110010$"))
    review.get_by_role("radio", name="The coach's").check()
    expect(review).to_contain_text("Coach's move 2 of 3.")
    assert player.press("Next move").board == ["RRR...."]
    player.press("Next move")
    expect(player.page.get_by_test_id("score")).to_have_text("1001")
    expect(player.page.locator("#score", has_text="1,001")).to_be_in_viewport()

    player.page.keyboard.press("Escape")
    expect(player.result).to_contain_text("No moves left")
    assert (player.settle().board, player.score) == (["R......"], 0)


def test_a_large_screen_shows_the_whole_review_at_once(new_player):
    player = new_player(**STILL, viewport={"width": 1440, "height": 900})
    review = player.open(TRAP.link()).click((1, 1), (1, 4), (1, 2)).open_review().review
    expect(review.get_by_role("slider")).to_be_in_viewport()
    expect(player.press("Less").review.get_by_role("slider")).to_be_hidden()


def test_a_review_of_score_attack_shows_the_swaps_that_were_left(new_player):
    game, _ = dealt("party", swaps=2)
    game.play_all([quiet := next(swap for swap in game.legal_moves() if not game.copy().play(swap)), quiet])
    player = new_player(**STILL).open(game.link()).open_review()
    expect(player.review).to_contain_text("could have popped more tiles")
    expect(player.page.locator("#swaps-left")).to_have_text(re.compile("^[12]$"))
    expect(player.press("Close review").page.locator("#swaps-left")).to_have_text("0")


def test_the_review_searches_only_while_it_is_open_and_in_view(new_player):
    game = pygrid.new(preset="pocket", seed="closed")
    while not game.is_over():
        game.play(next(game.legal_moves()))
    player = new_player(**STILL)
    player.page.clock.install()
    player.open(game.link()).idle().page.evaluate(LISTEN_TO_REQUESTS)
    expect(player.press("Review").review).to_contain_text("cost")
    player.page.evaluate(HIDE, True)
    requests_until(player, "paused")
    player.page.clock.run_for(5000)
    player.says("Still looking")
    assert requests_until(player, "paused") == []

    player.press("Close review").page.evaluate(HIDE, False)
    expect(player.result).to_contain_text("Coach's best")
    requests = [json.loads(request) for request in requests_until(player, "idle")]
    [review_job] = [request["job"] for request in requests if request["op"] == "cancel"]
    assert not [request for request in requests if request["op"] == "work" and request["job"] == review_job]
    player.page.clock.run_for(5000)
    assert requests_until(player, "idle") == []


def test_a_screen_reader_hears_the_result_again_once_the_coach_has_looked(new_player):
    game = TRAP.copy()
    game.play_all([(1, 1), (1, 4)])
    player = new_player(**STILL).open(TRAP.link()).click(*game.moves, (1, 2)).idle()
    announcer = player.page.locator("#announcer")
    expect(announcer).to_contain_text("You could have cleared the board from move 2.")
    expect(announcer).not_to_contain_text("is looking")


def test_only_bad_news_speaks_unasked_and_only_what_was_shown_is_help(new_player):
    player = new_player(**PHONE, **STILL).open(TRAP.link())
    player.switch("Tell me when I'm stuck").tap((1, 1)).press("Restart").idle().says("Restarted.")
    party, _ = dealt("party")
    player.open(party.link()).page.keyboard.press("c")
    player.tap(next(party.legal_moves()))
    assert [one["outcome"]["hinted"] for one in player.attempts()] == [False] * 3

    player.open(TRAP.link()).tap((1, 6)).says("be cleared")
    player.cell((1, 3)).tap()  # Its message is temporary, and leaves the button in place.
    expect(player.status).not_to_contain_text("be cleared")
    player.press("Back 1 move").shows(TRAP)

    player.open("#100EHngB18rtOBvZ9V20gKFe").says("so the board can't be cleared")
