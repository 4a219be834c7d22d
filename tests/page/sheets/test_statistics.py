import pygrid
from tests.api_client import Tab, buttons_in, words_in
from tests.finished_games import mini, played_out, solved_level
from tests.page.helpers import modes, won


def test_a_puzzle_counts_once_and_its_best_ending_stands():
    seed = next(seed for seed in range(99) if not played_out(mini(seed).puzzle).is_cleared())
    tab = Tab().deal("samegame/mini", seed).play_out()
    assert "1 game, 0% cleared" in words_in(modes(tab)["SameGame Mini"])
    row = modes(tab.do("restart").play(*mini(seed).moves))["SameGame Mini"]
    assert "1 game, 100% cleared" in words_in(row)
    assert "1 cleared, 0 on the first try." in words_in(row)
    assert list(buttons_in(row)) == [f"{mini(seed).score:,} 30 Mar 2026"]


def test_the_best_three_open_at_their_ends():
    tab = Tab()
    scores = sorted(
        (won(tab, seed).do("undo").game.after(len(mini(seed).moves)).score for seed in range(5)), reverse=True
    )
    assert [
        tab.do(**command).frame["score"] for command in buttons_in(modes(tab)["SameGame Mini"]).values()
    ] == scores[:3]


def test_only_what_a_mode_dealt_is_counted_in_it():
    tab = won(Tab(), 1)
    tab.open(pygrid.read("RRRRRR\n" * 5 + "GGBBRR").link()).play_out()
    tab.deal("blockparty/custom", 1, width=5, height=5, swaps=1).play_out()
    tab.deal("party/custom", 1, swaps=1).play_out()
    tab.start("blockparty/levels", level=1).play(*solved_level(1).moves)
    assert list(modes(tab)) == [
        "SameGame Mini",
        "SameGame From links",
        "Block Party Levels",
        "Block Party Custom",
        "Score Attack Custom",
    ]
