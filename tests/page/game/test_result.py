"""The result card, and the emoji summary."""

import re
from random import Random

import pytest
from pygrid.page.game.emoji_summary import emoji_summary

from pygrid.play import Game
from tests.analysis.games import at_random
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import LOSS, WIN, daily_deal, mini
from tests.page.helpers import friend, link_in, opened, visit, won
from tests.parties import any_party


def test_a_result_shows_the_deduction():
    tab = opened("samegame", "literature", ["RRRRGBGYGPGOG"]).play((1, 1))
    assert "The leftovers cost 9 points, taking 4 down to −5." in words_in(tab.result())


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
    assert f"New best, by {mini(high).score - mini(middle).score}!" in words_in(won(tab, high).result())
    assert tab.result()["style"] == "cleared best"  # which the page celebrates
    assert "New best" not in words_in(tab.do("restart").play(*mini(high).moves).result())


def test_yesterdays_result_leads_to_todays_puzzle():
    tab = Tab().start("samegame/daily")
    tab = visit(tab.play(next(tab.game.legal_moves())), 1).play_out()
    assert next(iter(buttons_in(tab.result()))) == "Today's SameGame"
    assert "Tomorrow" not in words_in(tab.result())


def test_an_answer_says_who_won_and_offers_a_rematch_and_ones_own_is_known():
    challenger = friend("Ken", WIN)
    loser = Tab(name="Aiko").open(challenger.copy_link("send")).play(*LOSS)
    [answer] = [tab for tab in blocks_in(loser.sheet("share"), "tabs")[0]["tabs"] if tab["label"] == "Reply"]
    loser.do(**blocks_in(answer, "sender")[0]["onUse"])
    assert "Ken scored 1,001, and wins by 1,001." in words_in(loser.open(link_in(answer)).result())
    result = challenger.open(link_in(answer)).result()
    assert "Your challenge is answered. Aiko scored 0, so you win by 1,001!" in words_in(result)
    assert buttons_in(result)["Rematch"] == {"do": "new"}
    assert "the game that Ken sent" in words_in(Tab().open(link_in(answer)).result())


@pytest.mark.parametrize("name", ["samegame", "party"])
def test_most_games_of_one_daily_tell_a_different_summary_even_without_their_scores(name):
    puzzle, random, summaries = daily_deal(name, "2026-03-30").puzzle, Random(1), []
    for _ in range(100 if name == "samegame" else 10):
        game = Game(puzzle)
        while moves := list(game.legal_moves()):
            game.play(random.choice(moves))
        summaries.append(emoji_summary(game, "pygrid", 1, 1))
    assert len(set(summaries)) > 0.9 * len(summaries)
    assert len({re.sub(r"[\d,]+ point", "", item) for item in summaries}) > len(summaries) / 2
    assert all(re.search("[a-z]{4}", line) for item in summaries for line in item.splitlines())
    assert "undo" not in summaries[0]
