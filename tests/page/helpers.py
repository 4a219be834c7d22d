"""Steps and look-ups that several tests of the page share."""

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
