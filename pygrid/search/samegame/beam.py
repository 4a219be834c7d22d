"""One beam search: from some boards to the end of the game, a level of boards at a time.

A level is all the boards with the same number of tiles, so that like is compared with like. Each board
kept *offers* its moves to the levels below with a guess at their promise, which costs almost nothing: what
the move has lately gained, on any board, or a hopeful figure if it is new. Only a few offers are played and
shown to the network.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from pygrid.search.samegame.best import Best, Trail
from pygrid.search.samegame.offers import Offers, in_turns
from pygrid.search.samegame.removal import Removal
from pygrid.search.samegame.strip import Strip, count_tiles
from pygrid.search.samegame.tree import FULL_TRUST, Node, Tree

_FRESH_GAINS_EVERY = 64  # levels
_HASTY_ENDING_EVERY = 32  # levels: so a beam that is cut short has something to show
_DIVE_TRIES = 8
_STEP = 8  # boards between yields
_LAST_TILES = 12  # from here on, every board offers all its moves
_KIN = 4, 12  # boards are kin if they were one board so many moves ago
# Great groups are dear to find, and one that is passed over will still be there a move later. So only one
# board in so many offers the kept colour, until few other tiles are left.
_KEPT_MOVES_EVERY, _FEW_OTHERS = 3, 32


class Style(NamedTuple):
    """All but `trust` are about equally good over a range, and so can make searches differ."""

    trust: int = FULL_TRUST  # in the network
    keep_until: int = 90  # the kept colour is not played while more other tiles than this are left
    crowding: int = 36  # what a board loses each time the better ones that are like it double
    tried: int = 22  # how many offers are played for every ten boards kept


Levels = list[Offers]  # by the number of tiles


class Beam:
    """Its generators yield the work of each small step, and hand finished games to `best`."""

    def __init__(self, tree: Tree, best: Best) -> None:
        self._tree, self._best = tree, best
        self._style = Style()
        self.expanded = 0
        self.exhaustive = False  # the last run dropped no board that could matter

    def dive(self, strip: Strip, score: int) -> Iterator[int]:
        """Play one game, always taking the best of a few offers."""
        tree, offers = self._tree, Offers()
        levels = [offers] * count_tiles(strip)
        yield from self._open([strip], score, "", levels)
        while offers:
            tried = [tree.play(*offer[1:]) for offer in islice(in_turns(offers), _DIVE_TRIES)]
            offers.clear()
            yield from self._expand([max(tried, key=attrgetter("promise"))], levels)

    def run(
        self, roots: list[Strip], score: int, trail: Trail, width_at: Callable[[int], int], style: Style
    ) -> Iterator[int]:
        """Search from codings of one board, keeping `width_at(tiles)` boards on each level."""
        self._style, self._tree.trust, self.exhaustive = style, style.trust, True
        levels = [Offers() for _ in range(count_tiles(roots[0]))]
        yield from self._open(roots, score, trail, levels)
        while levels:
            offers, tiles = levels.pop(), len(levels)
            if tiles % _FRESH_GAINS_EVERY == 0:
                self._tree.forget_gains()
            width = width_at(tiles)
            boards, turns = yield from self._try(offers, width * style.tried // 10 + 1)
            self.exhaustive &= len(boards) <= width
            chosen = self._ranked(boards, tiles)[:width]
            if chosen and tiles % _HASTY_ENDING_EVERY == _HASTY_ENDING_EVERY // 2:
                yield self._best.finish_hastily(chosen[0].strip, chosen[0].score, chosen[0].trail)
            # Other moves do more for a level than the same move on a worse board.
            most = len(chosen) if self.exhaustive or tiles <= _LAST_TILES else (turns + 1) // 2
            yield from self._expand(chosen, levels, most)

    def _open(self, roots: list[Strip], score: int, trail: Trail, levels: Levels) -> Iterator[int]:
        """Offer the first moves."""
        self._tree.forget_gains()
        for strip in roots:
            root = yield from self._tree.root(strip, score, trail)
            yield from self._expand([root], levels)

    def _try(self, offers: Offers, wanted: int) -> Generator[int, None, tuple[dict[Strip, Node], int]]:
        """Play offers until there are enough boards. Gives those, and how many turns it took."""
        tree, matters = self._tree, self._best.matters
        boards: dict[Strip, Node] = {}
        tree.work += len(offers) // 6
        turn = 0
        for tried, (turn, parent, start, move) in enumerate(in_turns(offers), 1):  # noqa: B007
            if tried % _STEP == 0:
                yield tree.spent()
            node = tree.play(parent, start, move)
            if matters(node.ceiling, node.doomed):
                if boards.setdefault(node.strip, node).score < node.score:
                    boards[node.strip] = node
                if len(boards) >= wanted:
                    self.exhaustive = False
                    break
        return boards, turn + 1

    def _ranked(self, boards: dict[Strip, Node], tiles: int) -> list[Node]:
        """The most promising first, but not too many that are kin or have the same colour counts."""
        # Variety matters most near the end, where one lucky board is enough to clear.
        crowding = self._style.crowding * self._style.trust * 300 // (FULL_TRUST * (200 + tiles))
        ranked = sorted(boards.values(), key=attrgetter("promise"), reverse=True)
        better: dict[int | Trail, int] = {}  # how many boards so far have these counts, or this ancestor
        for node in ranked:
            better[node.counts] = alike = better.get(node.counts, -1) + 1
            doublings = 3 * alike.bit_length()
            for back in _KIN:
                ancestor = node.trail[:-back]
                better[ancestor] = kin = better.get(ancestor, -1) + 1
                doublings += kin.bit_length()
            node.merit = node.promise - crowding * doublings
        self._tree.work += len(ranked)
        ranked.sort(key=attrgetter("merit"), reverse=True)
        return ranked

    def _expand(self, nodes: list[Node], levels: Levels, most: int = 1) -> Iterator[int]:
        """Offer each move from the `most` boards that come first, and hand in the games that are over."""
        tree = self._tree
        offered: dict[Removal, int] = {}
        for rank, node in enumerate(nodes):
            sparing = rank % _KEPT_MOVES_EVERY and not self.exhaustive
            moves, are_all = tree.moves(node, _FEW_OTHERS if sparing else self._style.keep_until)
            self.exhaustive &= are_all
            if not moves:
                self._best.consider(node.strip, node.score, node.trail)
            promise, tiles = node.promise, node.tiles
            for start, move in moves:
                times = offered.get(move, 0)
                if times < most or rank < most:  # one board can have a move in two places
                    offered[move] = times + 1
                    levels[tiles - move.size] += promise + move.gain, node, start, move
            tree.work += 8 + len(moves) // 2
            self.expanded += 1
            if not moves or rank % _STEP == 0:
                yield tree.spent()
        yield tree.spent()
