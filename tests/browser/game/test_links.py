"""Puzzles travel as links, and arriving ones overwrite nothing."""

import pytest
from playwright.sync_api import expect

from pygrid.formats.link import seal
from pygrid.play import Game
from tests.browser.player import STILL, dealt, game_of

LINK = game_of("RRRGG BBGGB").link()


def test_a_friend_gets_the_puzzle_or_the_game_so_far(new_player):
    game, solution = dealt("blockparty", grade=3)
    player = new_player(permissions=["clipboard-read", "clipboard-write"], **STILL).open(game.link())
    game.play(solution[0])
    player.click(solution[0]).press("Share", "Copy link")
    expect(player.page.get_by_role("dialog")).to_contain_text("Copied.")
    assert player.page.evaluate("navigator.clipboard.readText()") == player.site + game.link(moves=False)

    friend = new_player(**STILL).open(player.shared_link())
    friend.shows(game.after(0))
    player.page.get_by_role("radio", name="Game as it stands").check()
    friend.open(player.shared_link()).shows(game)
    friend.press("Undo").shows(game.after(0))


def test_a_link_overwrites_no_game_and_a_reload_resumes_either(new_player):
    player = new_player(**STILL).start()
    own = player.saved_game()
    own.play(move := next(own.legal_moves()))
    player.click(move).reload().shows(own)

    linked, solution = dealt(size=(5, 4), colors=3)
    player.open(linked.link()).shows(linked)
    linked.play(solution[0])
    player.click(solution[0]).reload().shows(linked)
    player.page.go_back()
    expect(player.page).to_have_url(player.site)
    expect(player.page.get_by_role("gridcell", name="empty")).to_have_count(
        "".join(own.board.rows()).count(".")
    )
    player.settle().shows(own)

    player.open(linked.link(moves=False)).shows(linked)
    player.press("New game")
    assert "#" not in player.page.url
    player.press("Undo").shows(linked)
    player.page.goto("about:blank")
    player.open().unfinished_games().press("SameGame, Mini…")
    player.settle().shows(own)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK[:-4], "cut short"),
        (LINK[:8] + LINK[8].swapcase().replace(LINK[8], "x") + LINK[9:], "mistyped"),
        (seal("abc", version="9"), "newer version"),
        ("#<img src=x onerror=alert(1)>", "link"),
    ],
    ids=["cut", "mistyped", "newer", "markup"],
)
def test_a_bad_link_says_why_and_offers_a_way_on(player, link, cause):
    player.page.goto(player.site + link)
    expect(player.page.get_by_role("alert")).to_contain_text(cause)
    expect(player.page.locator("html")).to_have_attribute("data-state", "error")
    player.press("Play another puzzle")
    expect(player.page.get_by_role("alert")).to_have_count(0)
    assert player.board == player.saved_game().board.rows()


def test_a_challenge_and_its_answer(new_player):
    game = game_of("YYRGGRR")
    challenger = new_player(**STILL).open(game.link()).click((1, 1), (1, 2), (1, 1)).press("Share")
    challenger.page.get_by_role("radio", name="My result").check()
    challenger.page.get_by_role("textbox", name="Result").click()  # to copy it, which marks it as sent
    challenge = challenger.shared_link("Result")
    assert Game.from_link(challenge).rival.score == 1001

    friend = new_player(**STILL).open(challenge)
    friend.shows(game)
    friend.says("A friend scored 1,001. Can you beat that?")
    expect(friend.button("Redo")).to_be_hidden()
    friend.click((1, 1)).reload().click((1, 4), (1, 2))
    expect(friend.result).to_contain_text("A friend wins, 1,001–0")
    review = friend.press("Compare").page.get_by_role("region", name="Review")
    expect(review).to_contain_text("Move 3 was a friend's biggest: 1 point")
    friend.idle().review.get_by_role("radio", name="Yours").check()
    expect(review).to_contain_text("Move 2 cost")
    review.get_by_role("radio", name="Your friend").check()
    assert friend.settle().board == ["RRR...."]
    expect(friend.press("Previous move").review).to_contain_text("A friend's move 2 of 3")
    friend.press("Next move")
    expect(friend.press("Next move").review).to_contain_text("Final score: 1,001")
    expect(review).to_contain_text("You scored 0. A friend scored 1,001.")
    expect(friend.button("Try from move 2")).to_be_hidden()
    review.get_by_role("radio", name="Yours").check()
    friend.press("Try from move 2").says("Your turn again at move 2.")
    friend.press("Undo", "Send result")

    challenger.open(friend.shared_link())
    expect(challenger.result).to_contain_text("You beat a friend, 1,001–0")


def test_a_link_is_copied_without_the_clipboard_api_as_on_plain_http(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"], **STILL).open(LINK).press("Share")
    player.page.evaluate("""() => {
        window.realClipboard = navigator.clipboard;
        Object.defineProperty(navigator, "clipboard", { value: undefined });
    }""")
    expect(player.press("Copy link").sheet).to_contain_text("Copied.")
    assert player.page.evaluate("realClipboard.readText()") == player.site + LINK


def test_when_copying_and_sharing_are_denied_the_link_is_selected(player):
    player.page.add_init_script("""
        const deny = () => Promise.reject(new DOMException("", "NotAllowedError"));
        navigator.share = navigator.clipboard.write = deny;
        document.execCommand = () => false;
    """)
    player.open(LINK).press("Share")
    for button, problem in ("Copy link", "won't let pygrid copy"), ("Send…", "won't let pygrid share"):
        player.button(button).click()
        expect(player.page.get_by_role("dialog")).to_contain_text(problem)
        selected = "(field) => field.value.slice(field.selectionStart, field.selectionEnd)"
        assert player.page.locator("textarea:focus").evaluate(selected) == player.site + LINK

    # As in Safari, where a pressed button leaves the focus in the field.
    player.page.get_by_role("textbox", name="Link").evaluate("(field) => field.setSelectionRange(0, 0)")
    player.button("Copy link").dispatch_event("click")
    expect(player.page.get_by_role("dialog")).to_contain_text("won't let pygrid copy")
    assert player.page.locator("textarea:focus").evaluate(selected) == player.site + LINK


def test_the_share_sheet_is_given_words_and_the_link(player):
    player.page.add_init_script("navigator.share = async (message) => { window.sent = message }")
    player.open(LINK).press("Share").button("Send…").click()
    words, address = player.page.evaluate("sent")["text"].rsplit(maxsplit=1)
    assert (words, address) == ("Try this SameGame puzzle.", player.site + LINK)

    for name in "AbortError", "InvalidStateError":
        refuse = "(name) => { navigator.share = () => Promise.reject(new DOMException('', name)) }"
        player.page.evaluate(refuse, name)
        player.press("Send…")
        assert "won't let" not in player.page.get_by_role("dialog").inner_text()


def test_a_link_can_be_pasted(player):
    game = game_of("RRG BBG")
    player.open().unfinished_games()
    player.page.get_by_label("Paste a link").fill(f"Try this: https://example.org/pygrid/{game.link()} #fun")
    player.press("Open").comes_to_show(game)
