import pygrid
from tests.api_client import Tab, blocks_in, buttons_in, words_in
from tests.finished_games import LOSS, TRAP, WIN
from tests.page.helpers import challenge_from, friend, link_in, packs_on_home


def ranking(tab):
    return [text["text"] for text in blocks_in(tab.sheet("friends"), "text") if "detail" in text]


def test_a_group_chat_has_a_table_whenever_its_links_are_opened():
    links = [challenge_from(name, moves) for name, moves in (("Aiko", WIN), ("", LOSS))]
    tab = Tab(name="Me").open(links[0])
    assert tab.view["caption"]["heading"] == "Aiko scored 1,001. Can you beat that?"
    own = tab.play((1, 1), (1, 4), (1, 2)).attempt["id"]
    for link in links * 2:
        assert tab.open(link).attempt["id"] == own
    assert ranking(tab) == ["1. Aiko", "2. You", "2. A friend"]
    assert "Friends: you're #2 of 3" in buttons_in(tab.result())
    assert not tab.game.undid

    tab.do(**buttons_in(tab.sheet("friends"))["Compare with Aiko"])
    assert [line["label"] for line in tab.ask("coach.review")["lines"]] == ["Yours", "Aiko"]

    phone = Tab()
    phone.import_backup(tab.export())
    assert ranking(phone.open(TRAP.link())) == ranking(tab)

    question = buttons_in(tab.sheet("friends"))["Delete the game of Aiko"]
    tab.do(**buttons_in(tab.sheet("delete", question["detail"]))["Delete"])
    assert ranking(tab) == ["1. You", "1. A friend"]
    assert [item for item in tab.store.attempts if item["link"].startswith("#2")] == []


def test_a_friend_with_the_same_moves_is_told_apart_by_name():
    tab = friend("Me", WIN).open(challenge_from("Aiko", WIN))
    assert ranking(tab) == ["1. You", "1. Aiko"]
    assert ranking(tab.open(tab.copy_link())) == ["1. You", "1. Aiko"]


def test_a_friend_with_no_name_and_the_same_moves_draws():
    tab = friend("", WIN)
    own = tab.sender()  # The player only looks at it.
    tab.open(challenge_from("", WIN))
    assert ranking(tab) == ["1. You", "1. A friend"]
    assert "A draw with a friend, 1,001–1,001" in words_in(tab.result())
    assert ranking(friend("", WIN).do(**own["onUse"]).open(link_in(own))) == []


def test_one_game_under_three_names_has_one_row_with_the_newest():
    tab = friend("Me", LOSS)
    for name, shown in ("", "A friend"), ("Aiko", "Aiko"), ("Aiko T", "Aiko T"), ("", "Aiko T"):
        assert ranking(tab.open(challenge_from(name, WIN))) == [f"1. {shown}", "2. You"]
        assert f"{shown} wins" in words_in(tab.result())


def test_an_own_result_is_known_after_a_change_of_name_and_on_a_new_phone():
    tab, phone = friend("Me", WIN), Tab(name="New")
    sender = tab.sender()
    tab.do(**sender["onUse"]).name = "Renamed"
    tab.sender()
    phone.import_backup(tab.export())
    for device in tab, phone:
        device.open(link_in(sender))
        assert (device.game.moves, device.game.rival, ranking(device)) == (tuple(WIN), None, [])


def test_own_moves_that_were_shared_and_then_replaced_come_back_as_the_players():
    tab = friend("Me", WIN[:1])
    link = tab.copy_link("Game as it stands")
    tab.do("undo").play(LOSS[0])
    for _twice in range(2):
        assert (tab.open(link).game.moves, tab.view["target"], tab.game.hinted) == (
            tuple(WIN[:1]),
            "points",
            False,
        )
    assert len(tab.store.attempts) == 2


def test_compare_works_after_a_restart():
    tab = friend("Me", LOSS).open(challenge_from("Aiko", WIN)).do("restart")
    tab.do(**buttons_in(tab.sheet("friends"))["Compare with Aiko"])
    assert (tab.view["over"], tab.game.moves, tab.game.rival.name) == (True, tuple(LOSS), "Aiko")


def test_a_deleted_friend_or_pack_comes_back_with_its_link():
    challenge, pack = challenge_from("Aiko", WIN), pygrid.pack([TRAP], title="Pack")
    tab = friend("Me", LOSS).open(challenge)
    question = buttons_in(tab.sheet("friends"))["Delete the game of Aiko"]
    tab.do(**buttons_in(tab.sheet("delete", question["detail"]))["Delete"])
    assert (tab.state["address"], ranking(tab.open(reloaded=True))) == ("", [])
    assert ranking(tab.open(challenge)) == ["1. Aiko", "2. You"]

    key = packs_on_home(tab.open(pack))["Pack 1 puzzle, 0 of 3 stars"]
    assert not packs_on_home(tab.do("deletePack", pack=key))
    assert len(packs_on_home(tab.open(pack))) == 1


def test_each_name_has_one_place_and_the_game_with_less_help_wins_a_tie():
    tab = friend("Me", WIN).do("restart").play(*LOSS).do("restart").play(*WIN[:2], (1, 2))
    for moves in LOSS, WIN, LOSS:
        tab.open(challenge_from("Aiko", moves))
    assert ranking(tab) == ["1. You", "1. Aiko"]
    assert "undo" not in words_in(tab.sheet("friends"))
