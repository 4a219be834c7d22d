"""The front door, results to post, friends and packs."""

import re
from datetime import timedelta
from itertools import islice, product
from random import Random

import pytest

import pygrid
from pygrid.errors import MalformedError
from pygrid.page.game.emoji_summary import emoji_summary
from pygrid.play import Game
from tests.asking import Tab, ask, blocks_in, buttons_in, file, words_in
from tests.finished import LOSS, TRAP, WIN, daily_deal


def visit(tab, days=0):
    """The bare address, in a new tab that starts from the last frame."""
    later = Tab(tab.store, tab.today + timedelta(days))
    later.frame = tab.frame
    return later.open()


def heading(tab):
    return f"{tab.view['title']}, {tab.view['subtitle']}"


def link_in(sheet, place=-1):
    return blocks_in(sheet, "sender")[place]["text"].split()[-1]


def test_the_bare_address_leads_through_todays_dailies_and_on_to_tomorrows():
    tab = Tab().start("samegame/mini").play_out()
    assert heading(visit(tab, 1)) == "SameGame, Mini"  # no daily has been finished yet
    tab.start("samegame/daily").play_out()
    assert heading(tab.open(reloaded=True)) == "SameGame, Daily, 30 Mar"
    assert "Tomorrow's in 5 hours." in words_in(tab.result())
    assert next(iter(buttons_in(tab.result()))) == "Next: Block Party"
    assert heading(visit(tab)) == "Block Party, Daily, 30 Mar"
    tab = visit(tab, 1)
    assert heading(tab) == "SameGame, Daily, 31 Mar"
    tab.play(next(tab.game.legal_moves()))
    assert visit(tab, 1).attempt["id"] == tab.attempt["id"]


def test_a_tab_left_open_overnight_offers_todays_once():
    tab = Tab().start("samegame/daily").play_out()
    today = buttons_in(tab.sheet("today"))["Daily Block Party Not played"]
    assert tab.do("refresh").frame["offer"] is None
    tab.today += timedelta(1)
    [offer] = tab.do("refresh").frame["offer"]["offers"]
    assert tab.do("refresh").frame["offer"] is None
    assert heading(tab.do(**offer["command"])) == "SameGame, Daily, 31 Mar"
    assert heading(tab.do(**today)) == "Block Party, Daily, 31 Mar"


def test_the_play_sheet_has_four_doors():
    assert [name.split()[0] for name in buttons_in(Tab().open().sheet("play"))] == [
        "Today",
        "Levels",
        "Free",
        "Continue",
    ]


@pytest.mark.parametrize("name", ["samegame", "party"])
def test_most_games_of_one_daily_tell_a_different_story_even_without_their_scores(name):
    puzzle, random, stories = daily_deal(name, "2026-03-30").puzzle, Random(1), []
    for _ in range(100 if name == "samegame" else 10):
        game = Game(puzzle)
        while moves := list(game.legal_moves()):
            game.play(random.choice(moves))
        stories.append(emoji_summary(game, "pygrid", 1, 1))
    assert len(set(stories)) > 0.9 * len(stories)
    assert len({re.sub(r"[\d,]+ point", "", one) for one in stories}) > len(stories) / 2
    assert all(re.search("[a-z]{4}", line) for one in stories for line in one.splitlines())
    assert "undo" not in stories[0]


def friend(name, moves):
    return Tab(name=name).open(TRAP.link()).play(*moves)


def ranking(tab):
    return [text["text"] for text in blocks_in(tab.sheet("friends"), "text") if "detail" in text]


def test_a_group_chat_has_a_table_whenever_its_links_are_opened():
    links = [link_in(friend(name, moves).sheet("send")) for name, moves in (("Aiko", WIN), ("", LOSS))]
    tab = Tab(name="Me").open(links[0])
    assert "Aiko scored 1,001. Can you beat that?" in tab.view["caption"]["text"]
    own = tab.play((1, 1), (1, 4), (1, 2)).attempt["id"]
    for link in links * 2:
        assert tab.open(link).attempt["id"] == own
    assert ranking(tab) == ["1. Aiko", "2. You", "2. A friend"]
    assert "Friends: you're #2 of 3" in buttons_in(tab.result())
    assert not tab.game.undid

    tab.do(**buttons_in(tab.sheet("friends"))["Compare with Aiko"])
    assert [line["label"] for line in tab.ask("coach.review")["lines"]] == ["Yours", "Aiko"]

    phone = Tab()
    phone.bring(tab.export())
    assert ranking(phone.open(TRAP.link())) == ranking(tab)

    question = buttons_in(tab.sheet("friends"))["Delete the game of Aiko"]
    tab.do(**buttons_in(tab.sheet("delete", question["detail"]))["Delete"])
    assert ranking(tab) == ["1. You", "1. A friend"]
    assert [one for one in tab.store.attempts if one["link"].startswith("#2")] == []


def test_a_friend_with_the_same_moves_is_told_apart_by_name():
    tab = friend("Me", WIN).open(link_in(friend("Aiko", WIN).sheet("send")))
    assert ranking(tab) == ["1. You", "1. Aiko"]
    assert ranking(tab.open(tab.copy_link("send"))) == ["1. You", "1. Aiko"]


def test_a_friend_with_no_name_and_the_same_moves_draws():
    tab = friend("", WIN)
    [own] = blocks_in(tab.sheet("send"), "sender")  # The player only looks at it.
    tab.open(link_in(friend("", WIN).sheet("send")))
    assert ranking(tab) == ["1. You", "1. A friend"]
    assert "a draw" in words_in(tab.result())
    assert ranking(friend("", WIN).do(**own["onUse"]).open(link_in(own))) == []


def test_one_game_under_three_names_has_one_row_with_the_newest():
    tab = friend("Me", LOSS)
    for name, shown in ("", "A friend"), ("Aiko", "Aiko"), ("Aiko T", "Aiko T"), ("", "Aiko T"):
        assert ranking(tab.open(link_in(friend(name, WIN).sheet("send")))) == [f"1. {shown}", "2. You"]


def test_an_own_result_is_known_after_a_change_of_name_and_on_a_new_phone():
    tab, phone = friend("Me", WIN), Tab(name="New")
    [sender] = blocks_in(tab.sheet("send"), "sender")
    tab.do(**sender["onUse"]).name = "Renamed"
    tab.sheet("send")
    phone.bring(tab.export())
    for device in tab, phone:
        device.open(link_in(sender))
        assert (device.game.moves, device.game.rival, ranking(device)) == (tuple(WIN), None, [])


def test_own_moves_that_were_shared_and_then_replaced_come_back_as_the_players():
    tab = friend("Me", WIN[:1])
    link = tab.copy_link("share", 1)
    tab.do("undo").play(LOSS[0])
    for _twice in range(2):
        assert (tab.open(link).game.moves, tab.view["target"], tab.game.hinted) == (
            tuple(WIN[:1]),
            "points",
            False,
        )
    assert len(tab.store.attempts) == 2


def test_compare_works_after_a_restart():
    tab = friend("Me", LOSS).open(link_in(friend("Aiko", WIN).sheet("send"))).do("restart")
    tab.do(**buttons_in(tab.sheet("friends"))["Compare with Aiko"])
    assert (tab.view["over"], tab.game.moves, tab.game.rival.name) == (True, tuple(LOSS), "Aiko")


def test_a_deleted_friend_or_pack_comes_back_with_its_link():
    challenge, pack = link_in(friend("Aiko", WIN).sheet("send")), pygrid.pack([TRAP], title="Pack")
    tab = friend("Me", LOSS).open(challenge)
    question = buttons_in(tab.sheet("friends"))["Delete the game of Aiko"]
    tab.do(**buttons_in(tab.sheet("delete", question["detail"]))["Delete"])
    assert (tab.state["address"], ranking(tab.open(reloaded=True))) == ("", [])
    assert ranking(tab.open(challenge)) == ["1. Aiko", "2. You"]

    key = buttons_in(tab.open(pack).sheet("maps"))["Pack 0 of 3 stars"]["detail"]
    assert len(buttons_in(tab.do("deletePack", pack=key).sheet("maps"))) == 2
    assert len(buttons_in(tab.open(pack).sheet("maps"))) == 3


def test_a_packs_link_opens_its_first_puzzle_without_a_star_unless_the_page_is_only_reloaded():
    link = pygrid.pack([TRAP, pygrid.read("RRGG")], title="Pack")
    tab = Tab().open(link).play(*WIN)
    assert tab.open(link, reloaded=True).view["subtitle"] == "Puzzle 1 of 2"
    assert tab.open(link).view["subtitle"] == "Puzzle 2 of 2"


def test_two_versions_of_a_pack_can_be_told_apart():
    tab = (
        Tab()
        .open(pygrid.pack([TRAP, pygrid.read("RRGG")], title="Pack"))
        .open(pygrid.pack([TRAP], title="Pack"))
    )
    assert list(buttons_in(tab.sheet("maps")))[2:] == [
        "Pack (1) 1 puzzle, 0 of 3 stars",
        "Pack (2) 2 puzzles, 0 of 6 stars",
    ]


def test_yesterdays_daily_has_a_button_until_it_is_open():
    tab = Tab().start("samegame/daily").play_out()
    tab.today += timedelta(2)
    tab.do(**buttons_in(tab.sheet("today"))["Play yesterday's to keep your streak"])
    assert heading(tab) == "SameGame, Daily, 31 Mar"
    assert "yesterday" not in str([tab.sheet("today"), tab.sheet("play"), tab.sheet("calendar")])


def test_each_name_has_one_place_and_the_game_with_less_help_wins_a_tie():
    tab = friend("Me", WIN).do("restart").play(*LOSS).do("restart").play(*WIN[:2], (1, 2))
    for moves in LOSS, WIN, LOSS:
        tab.open(link_in(friend("Aiko", moves).sheet("send")))
    assert ranking(tab) == ["1. You", "1. Aiko"]
    assert "undo" not in words_in(tab.sheet("friends"))


def test_yesterdays_result_leads_to_todays_puzzle():
    tab = Tab().start("samegame/daily")
    tab = visit(tab.play(next(tab.game.legal_moves())), 1).play_out()
    assert next(iter(buttons_in(tab.result()))) == "Today's SameGame"
    assert "Tomorrow" not in words_in(tab.result())


def test_a_result_that_is_sent_at_once_has_its_stars():
    assert "⭐⭐⭐" in blocks_in(friend("Me", WIN).sheet("send"), "sender")[0]["text"]


def test_whose_game_it_is_is_plain():
    sent = link_in(friend("Aiko", WIN[:1]).sheet("share"), 1)
    tab = Tab(name="Me").open(sent)
    assert (tab.view["caption"]["text"], tab.view["target"]) == ("Aiko made these moves.", "their points")
    assert tab.play(WIN[1]).view["caption"]["text"] == "Aiko began this game."
    own = link_in(tab.do("restart").play(WIN[0]).sheet("share"), 1)
    assert (pygrid.read(own).name, tab.view["target"]) == ("Me", "points")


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


def test_a_name_past_the_limit_is_refused_and_left_out_of_the_link():
    sheet = friend("x" * 21, WIN).sheet("send")
    assert "at most 20 characters" in words_in(sheet)
    assert link_in(sheet).startswith("#1")


def test_a_title_heads_the_puzzle_travels_on_and_makes_it_no_other():
    titled = TRAP.copy()
    titled.title = "שלום <b>"
    tab = Tab().open(TRAP.link()).play(WIN[0]).open(titled.link())
    assert (heading(tab), len(tab.game.moves)) == ("\u2068שלום <b>\u2069, SameGame, 7×1", 1)
    assert pygrid.read(link_in(tab.sheet("share"), 0)).title == titled.title
    phone = Tab()
    phone.bring(tab.export())
    assert heading(phone.open()) == heading(tab)


def test_a_pack_is_played_on_a_map_to_its_last_star_and_kept():
    made = ask(
        "packing.pack",
        title="Week 1",
        links=[ask("packing.titled", link=TRAP.link(), title="Monday")["link"]],
        data=file(f"{pygrid.level(1).link()}\n{pygrid.read('RRRGG').link()}"),
    )
    assert [one["label"] for one in made["puzzles"]][::2] == ["Monday", "SameGame, 5×1"]
    link = link_in(made["blocks"])
    tab = Tab().open(link)
    assert heading(tab) == "Monday, SameGame, Puzzle 1 of 3"
    for onward in "Next puzzle", "Next puzzle", "See your stars":
        tab.play(*pygrid.review(tab.game).line)
        command = buttons_in(tab.result())[onward]
        if onward == "Next puzzle":
            assert heading(Tab(tab.store).open(link)) == heading(tab.do(**command))
    phone = Tab()
    phone.bring(tab.export())
    for device in tab, phone.open():
        assert "Week 1 9 of 9 stars" in buttons_in(device.sheet("maps"))
        assert "Puzzle 3, 3 stars" in buttons_in(device.sheet("map", command["detail"]))
    assert heading(tab.start("blockparty/levels", level=1)) == "Block Party, Level 1"

    tab.do(**buttons_in(tab.sheet("delete", command["detail"]))["Delete"])
    assert len(buttons_in(tab.sheet("maps"))) == 2
    assert heading(tab.open(TRAP.link())) == "Monday, SameGame, 7×1"


def test_a_puzzle_goes_into_a_pack_once_and_a_long_title_withholds_the_link():
    made = ask("packing.pack", title="", links=[TRAP.link()] * 2)
    assert (len(made["puzzles"]), "already, as number 1" in made["problem"]) == (1, True)
    for refused in (
        ask("packing.pack", title="x" * 61, links=[TRAP.link()]),
        ask("packing.titled", title="x" * 61, link=TRAP.link()),
    ):
        assert "at most 60 characters" in refused["problem"]
        assert not blocks_in(refused, "sender")


def test_the_workshop_packs_a_pasted_set_and_names_each_limit():
    boards = "RRGG\nGGRR\n\nBBRR\nRRBB\n"
    assert len(ask("packing.pack", title="", links=[], data=file(boards))["puzzles"]) == 2
    for cause, request in (
        ("puzzle 1 has no move", {"links": [pygrid.read("RG\nGR").link()]}),
        (
            "50 puzzles",
            {
                "links": [
                    pygrid.read(f"RR{row}").link()
                    for row in islice(map("".join, product("GBY", repeat=4)), 49)
                ]
            },
        ),
    ):
        with pytest.raises(MalformedError, match=cause):
            ask("packing.pack", **{"title": "", "links": [], "data": file(boards)} | request)
