"""The result card: its headline, its line, and the order of its buttons."""

from datetime import timedelta

import pytest

import pygrid
from pygrid.deal.first_board import first_board
from pygrid.deal.levels import level, level_count
from pygrid.play import Game
from tests.analysis.games import at_random
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import LOSS, TRAP, WIN, mini, solved_level
from tests.page.helpers import TODAY, all_dailies_done, challenge_from, daily_won, friend, opened, visit, won
from tests.parties import any_party

pytestmark = pytest.mark.usefixtures("brief")


def headline_and_line(card):
    return [block["text"] for block in card["blocks"] if block["kind"] == "text"]


def buttons_and_links(card):
    """Return the labels of a card's buttons and of its links, having checked which is the main button."""
    row, links = (blocks_in(box, "button") for box in blocks_in(card, "box"))
    assert [button["style"] for button in row] == ["pill primary", "pill"][: len(row)]
    return [button["label"] for button in row], [link["label"] for link in links]


def test_a_board_that_could_never_be_cleared_offers_no_retry():
    tab = opened("samegame", "", ["RRRRG"]).play((1, 1))
    assert buttons_and_links(tab.result())[0] == ["Play another", "Send result"]


def test_a_worse_attempt_names_the_best_and_a_friends_link_opens_the_best():
    tab = Tab().open(TRAP.link()).play(*WIN).do("restart").play(*LOSS)
    assert "Your best on this board is still 1,001." in words_in(tab.result())
    tab.open(friend("Ken", LOSS).copy_link())
    assert headline_and_line(tab.result())[0] == "You beat Ken, 1,001–0"
    assert "New best" not in words_in(tab.result())


def test_a_best_is_not_new_once_a_worse_attempt_has_followed_it():
    best, tab = mini(1), Tab()
    won(tab, 1)
    best_id = tab.game_id
    assert tab.do("restart").play_out().game.score < best.score
    share = buttons_in(tab.sheet("share"))
    assert share[f"Send your best instead ({best.score:,})"] == {"do": "resume", "game": best_id}
    assert "New best" not in words_in(tab.do("resume", game=best_id).result())


def test_the_guided_board_explains_its_bonus_and_has_no_stars():
    card = Tab().open().play(*first_board().solution).result()
    assert headline_and_line(card)[1].endswith("points for your groups, and 1,000 for clearing.")
    assert not blocks_in(card, "marks")


def test_a_puzzle_that_ends_with_swaps_left_says_why():
    tab = Tab().start("blockparty/levels", level=1).play([(3, 1), (3, 2)])
    assert tab.view["swaps"]["value"] == 2
    assert headline_and_line(tab.result())[1].startswith("These tiles allow no swap.")


def test_a_result_shows_the_deduction():
    tab = opened("samegame", "literature", ["RRRRGBGYGPGOG"]).play((1, 1))
    assert "The tiles that are left cost 9 points, so 4 became −5." in words_in(tab.result())


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"colors": 2}, "new tiles stop falling"), ({"rules": "neighbors,must-chain"}, "must pop a group")],
)
def test_a_party_that_ends_early_says_why(options, cause):
    game = at_random(any_party("16", size=(4, 4), **options).puzzle)
    assert game.swaps_left
    assert cause in words_in(Tab().open(game.link()).result())


def test_a_new_best_is_one_that_beats_another_of_its_mode():
    low, middle, *_, high = sorted(range(4), key=lambda seed: mini(seed).score)
    tab = Tab()
    assert "New best" not in words_in(won(tab, middle).result())
    assert "New best" not in words_in(won(tab, low).result())
    assert f"New best! Your old best was {mini(middle).score:,}." in words_in(won(tab, high).result())
    assert tab.result()["style"] == "cleared celebrated"
    assert "New best" not in words_in(tab.do("restart").play(*mini(high).moves).result())


def test_yesterdays_result_leads_to_todays_puzzle():
    tab = Tab().start("samegame/daily")
    tab = visit(tab.play(next(tab.game.legal_moves())), 1).play_out()
    assert "Today's SameGame" in buttons_in(tab.result())
    assert "Next puzzle in" not in words_in(tab.result())


def test_an_answer_says_who_won_and_offers_a_rematch_and_ones_own_is_known():
    challenger = friend("Ken", WIN)
    loser = Tab(name="Aiko").open(challenger.copy_link()).play(*LOSS)
    answer = loser.copy_link("Reply")
    assert "Ken wins, 1,001–0" in words_in(loser.open(answer).result())
    result = challenger.open(answer).result()
    assert "You beat Aiko, 1,001–0" in words_in(result)
    assert "Aiko has answered your challenge." in words_in(result)
    assert buttons_in(result)["Rematch"] == {"do": "new"}
    assert "the game that Ken sent" in words_in(Tab().open(answer).result())


@pytest.mark.parametrize(
    ("name", "theirs", "own", "headline"),
    [
        ("Aiko", WIN, LOSS, "Aiko wins, 1,001–0"),
        ("Aiko", LOSS, WIN, "You beat Aiko, 1,001–0"),
        ("Aiko", WIN, WIN, "A draw with Aiko, 1,001–1,001"),
        ("", WIN, LOSS, "A friend wins, 1,001–0"),
        ("", LOSS, WIN, "You beat a friend, 1,001–0"),
    ],
)
def test_a_challenge_is_headed_by_who_won(name, theirs, own, headline):
    card = Tab(name="Me").open(challenge_from(name, theirs)).play(*own).result()
    assert headline_and_line(card)[0] == headline
    buttons = ["Send result", "Compare"] if own == WIN else ["Try again", "Send result"]
    assert buttons_and_links(card)[0] == buttons


def test_after_a_near_miss_the_main_button_goes_back_and_is_there_from_the_first_card():
    tab, updates = Tab().open(TRAP.link()).play((1, 1), (1, 4), (1, 2)), []
    card = tab.ask("coach.result", updates, today=str(TODAY), minutes_left=1)
    assert headline_and_line(card) == [
        "No moves left",
        ("You could have cleared the board from move 2. Going back counts as a hint."),
    ]
    assert buttons_and_links(card) == (["Try from move 2", "Play another"], ["Send result", "Review"])
    first = next(update for update in updates if "blocks" in update)
    assert next(iter(buttons_in(first).items())) == ("Try from an earlier move", {"do": "wayBack"})


def test_a_player_who_had_a_hint_is_not_warned_that_going_back_counts_as_one():
    tab = Tab().open(TRAP.link())
    tab.hint()
    tab.play((1, 1), (1, 4), (1, 2))
    assert headline_and_line(tab.result())[1] == "You could have cleared the board from move 2."


def test_a_failed_level_offers_another_try_before_the_next_level():
    tab = Tab().start("blockparty/levels", level=1)
    idle = solved_level(1, wasted=2).moves[0]
    card = tab.play(idle, idle, idle).result()
    assert headline_and_line(card) == [
        "Out of swaps",
        ("You could have cleared the board from move 3. Going back counts as a hint."),
    ]
    assert buttons_and_links(card) == (["Try from move 3", "Review"], ["Next level"])


@pytest.mark.parametrize(
    ("wasted", "line", "second"),
    [
        (
            0,
            (
                "120 points for your groups, and 1,000 for clearing."
                " Tiles that pop after falling are a combo, and score more."
            ),
            "Send result",
        ),
        (2, "Clear it in 2 swaps for another star.", "Try again"),
    ],
)
def test_a_cleared_level_leads_to_the_next(wasted, line, second):
    card = Tab().start("blockparty/levels", level=1).play(*solved_level(1, wasted).moves).result()
    assert headline_and_line(card) == ["Cleared!", line]
    assert buttons_and_links(card)[0] == ["Next level", second]


def test_the_last_level_leads_to_the_map():
    last = level_count("samegame")
    card = Tab().start("samegame/levels", level=last).play(*level("samegame", last).solution).result()
    assert buttons_and_links(card)[0][0] == "See your stars"


def test_the_guided_board_leads_to_the_levels_or_to_home():
    card = Tab().open().play(*first_board().solution).result()
    assert buttons_and_links(card) == (["Play the levels", "See all games"], [])


@pytest.mark.parametrize(
    ("stars", "headline"), [(0, "Out of swaps"), (1, "One star!"), (2, "Two stars!"), (3, "Three stars!")]
)
def test_score_attack_is_headed_by_its_stars(stars, headline):
    tab = Tab().deal("party/custom", 1, swaps=1).play_out()
    tab.store.attempts[0]["goals"] = [tab.game.score + 1 + place - stars for place in range(3)]
    card = tab.result()
    assert headline_and_line(card)[0] == headline
    assert buttons_and_links(card) == (["Play another", "Send result"], ["Review"])
    assert "left" not in words_in(card)


def test_a_daily_leads_to_the_next_daily_with_its_streak():
    card = daily_won(Tab(), TODAY).result()
    assert buttons_and_links(card)[0] == ["Send result", "Next: SameGame"]
    assert "1-day streak · Next puzzle in 5 h" in words_in(card)
    late = daily_won(Tab(), TODAY - timedelta(5)).result()
    assert "This doesn't count towards your streak." in words_in(late)


def test_finishing_all_three_dailies_is_celebrated_only_on_their_day_and_with_storage():
    tab = all_dailies_done()
    card = tab.result()
    assert (headline_and_line(card)[0], card["style"]) == ("All three dailies done!", "cleared celebrated")
    assert buttons_and_links(card)[0] == ["Send result", "Play another"]
    assert headline_and_line(visit(tab, 1).result())[0] == "Cleared!"
    tab.store.is_unreachable = True
    assert headline_and_line(tab.result())[0] == "Cleared!"
    assert "streak" not in words_in(tab.result())


def test_a_board_without_any_move_has_no_stars_no_mark_and_one_button():
    card = Tab().open(pygrid.read("RGB").link()).result()
    assert headline_and_line(card) == ["No moves left", "0 points · 3 tiles left"]
    assert (blocks_in(card, "marks"), buttons_and_links(card)) == ([], (["Play another"], []))


def test_someone_elses_game_says_so_and_offers_the_player_a_turn():
    card = Tab().open(Game(TRAP.puzzle, WIN).link()).result()
    assert headline_and_line(card) == ["Cleared!", "These moves came in a link. It doesn't count here."]
    assert buttons_and_links(card) == (["Your turn", "Review"], [])
