"""Steps and look-ups that several tests of the page share."""

import re
from datetime import timedelta

from pygrid.board import Board
from pygrid.games import rules_for
from pygrid.games.record import Puzzle
from pygrid.play import Game
from tests.api_client import Tab, blocks_in
from tests.finished_games import TRAP, daily_deal, mini

TODAY = Tab().today


def visit(tab, days=0):
    """Open the address without a link, `days` later, in a new tab that starts from this tab's last frame."""
    later = Tab(tab.store, tab.today + timedelta(days))
    later.frame = tab.frame
    return later.open()


def heading(tab):
    return f"{tab.view['title']}, {tab.view['subtitle']}"


def link_in(sheet, place=-1):
    """Return the link in one of a sheet's sender blocks."""
    return blocks_in(sheet, "sender")[place]["text"].split()[-1]


def friend(name, moves):
    """Return the tab of a player with this name, who has made these moves on the board `TRAP`."""
    return Tab(name=name).open(TRAP.link()).play(*moves)


def challenge_from(name, moves):
    """Return the link in the result that a player with this name sends after these moves on `TRAP`."""
    return link_in(friend(name, moves).sender())


def packs_on_home(tab):
    """Return the key of each pack, by the name of its card on Home."""
    commands = tab.home_buttons().items()
    return {name: each["detail"] for name, each in commands if each.get("detail", "").startswith("pack/")}


def dailies_in_released_words(tab):
    """Return the names of the daily cards on Home, worded as the fixtures of earlier releases have them."""
    names = (name for name in tab.home_buttons() if name.startswith("Daily "))
    return [re.sub(r":|\d stars?, ", "", name).replace("points", "pts") for name in names]


def opened(game, rules, *layers):
    """Return a tab that has opened a board with these rows of colours and, optionally, of shapes."""
    return Tab().open(Game(Puzzle(rules_for(game, rules), Board.from_rows(*layers))).link())


def won(tab, seed):
    """Deal the Mini board for a seed, and clear it."""
    return tab.deal("samegame/mini", seed).play(*mini(seed).moves)


def modes(tab):
    """Return the rows of the Statistics sheet, by game and mode."""
    sections = [box for box in blocks_in(tab.sheet("statistics"), "box") if box["style"] == "section"]
    return {
        f"{section['blocks'][0]['text']} {fold['summary'][0]['text']}": fold
        for section in sections
        for fold in blocks_in(section, "fold")
    }


def daily_won(tab, day, game="blockparty"):
    """Open a day's daily, and play its solution."""
    return tab.start(f"{game}/daily", day=str(day)).play(*daily_deal(game, str(day)).solution)


def all_dailies_done():
    """Return a tab that has finished today's three dailies, and shows the end of Block Party's."""
    tab = daily_won(Tab(), TODAY, "samegame").start("party/daily").play_out()
    return daily_won(tab, TODAY)
