"""One beam search, from a board to the end of the game.

A *level* holds the boards that have the same number of tiles, so that only similar boards are compared. The
search goes down the levels, and keeps the best boards of each.

Evaluating a board with the network is expensive, so the evaluation is lazy. Each board in the beam adds its
moves to the lower levels as *candidates*. A candidate has a cheap estimate: its parent's estimate, plus what
the same move has recently gained on other boards. Only the best few candidates are played and evaluated.

Similar boards tend to fail together, so the search seeks variety. It takes candidates in turn by move and by
colour counts, and it penalises a board that shares its colour counts or its ancestors with better boards.

A board is pruned if it couldn't beat the best game even by removing each colour in one move. A beam that
drops no other board has searched everything, so the same code solves small positions exactly.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from pygrid.search.samegame.best import BestGame, Trail
from pygrid.search.samegame.moves import Removal
from pygrid.search.samegame.strip import Strip, count_tiles
from pygrid.search.samegame.tree import FULL_TRUST, Node, SearchTree

_RESET_GAINS_EVERY = 64  # levels
_QUICK_FINISH_EVERY = 32  # levels. This gives a result even if the beam is stopped early.
_DIVE_TRIES = 8  # the number of candidates that a dive evaluates for each move
_BOARDS_PER_YIELD = 8
_ENDGAME_TILES = 12  # with this many tiles or fewer, every move of every board becomes a candidate
_ANCESTOR_DEPTHS = 4, 12  # boards are related if they had the same ancestor this many moves ago
# Groups of the reserved colour are expensive to find, and a group that is skipped is still there a move
# later. So only every third board lists them, until few other tiles are left.
_RESERVED_MOVES_EVERY, _FEW_OTHERS = 3, 32


class BeamSettings(NamedTuple):
    """The tuning of a beam. All but `trust` are about equally good over a range, so variants vary them."""

    trust: int = FULL_TRUST  # the weight of the network's value
    reserve_until: int = 90  # the reserved colour waits until at most this many other tiles are left
    similarity_penalty: int = 36  # subtracted each time the number of better, similar boards doubles
    tries_per_ten: int = 22  # how many candidates are evaluated for every ten boards in the beam


# A candidate has four fields: an estimate, the parent node, the place where the move's columns start, and the
# move. All the fields are in one flat list, because a tuple per candidate would slow the garbage collector.
Candidates = list[Any]
_FIELDS = 4

Levels = list[Candidates]  # the index is the number of tiles that are left after the move


class Beam:
    """Runs beam searches. Its generators yield the work of each small step, and report games to `best`."""

    def __init__(self, tree: SearchTree, best: BestGame) -> None:
        self._tree, self._best = tree, best
        self._settings = BeamSettings()
        self.expanded = 0  # the number of boards whose moves have been listed
        self.exhaustive = False  # whether the last run kept every board that was worth searching

    def dive(self, strip: Strip, score: int) -> Iterator[int]:
        """Play one greedy game: evaluate a few candidates for each move, and take the best."""
        tree, candidates = self._tree, Candidates()
        levels = [candidates] * count_tiles(strip)
        yield from self._expand_roots([strip], score, "", levels)
        while candidates:
            tried = [tree.play(*candidate[1:]) for candidate in islice(round_robin(candidates), _DIVE_TRIES)]
            candidates.clear()
            yield from self._expand([max(tried, key=attrgetter("estimate"))], levels)

    def run(
        self,
        roots: list[Strip],
        score: int,
        trail: Trail,
        width_at: Callable[[int], int],
        settings: BeamSettings,
    ) -> Iterator[int]:
        """Search to the end of the game, and keep `width_at(tiles)` boards on each level.

        The roots are all the same board, each with a different reserved colour.
        """
        self._settings, self._tree.trust, self.exhaustive = settings, settings.trust, True
        levels = [Candidates() for _ in range(count_tiles(roots[0]))]
        yield from self._expand_roots(roots, score, trail, levels)
        while levels:
            candidates, tiles = levels.pop(), len(levels)
            if tiles % _RESET_GAINS_EVERY == 0:
                self._tree.reset_gains()
            width = width_at(tiles)
            wanted = width * settings.tries_per_ten // 10 + 1
            boards, rounds = yield from self._play_candidates(candidates, wanted)
            self.exhaustive &= len(boards) <= width
            chosen = self._ranked(boards, tiles)[:width]
            if chosen and tiles % _QUICK_FINISH_EVERY == _QUICK_FINISH_EVERY // 2:
                yield self._best.finish_quickly(chosen[0].strip, chosen[0].score, chosen[0].trail)
            # A different move helps a level more than the same move on a worse board does.
            max_parents = len(chosen) if self.exhaustive or tiles <= _ENDGAME_TILES else (rounds + 1) // 2
            yield from self._expand(chosen, levels, max_parents)

    def _expand_roots(self, roots: list[Strip], score: int, trail: Trail, levels: Levels) -> Iterator[int]:
        """Add the first moves to the levels as candidates."""
        self._tree.reset_gains()
        for strip in roots:
            root = yield from self._tree.root(strip, score, trail)
            yield from self._expand([root], levels)

    def _play_candidates(
        self, candidates: Candidates, wanted: int
    ) -> Generator[int, None, tuple[dict[Strip, Node], int]]:
        """Play candidates until there are `wanted` boards. Return the boards and the rounds used."""
        tree, is_worth_searching = self._tree, self._best.is_worth_searching
        boards: dict[Strip, Node] = {}
        tree.work += len(candidates) // 6
        round_number = 0
        for tried, (round_number, parent, start, move) in enumerate(round_robin(candidates), 1):  # noqa: B007
            if tried % _BOARDS_PER_YIELD == 0:
                yield tree.take_work()
            node = tree.play(parent, start, move)
            if is_worth_searching(node.ceiling, node.unclearable):
                if boards.setdefault(node.strip, node).score < node.score:
                    boards[node.strip] = node
                if len(boards) >= wanted:
                    self.exhaustive = False
                    break
        return boards, round_number + 1

    def _ranked(self, boards: dict[Strip, Node], tiles: int) -> list[Node]:
        """Sort boards best first, with a penalty for sharing counts or ancestors with better boards."""
        # Diversity matters most near the end, where one lucky board is enough to clear.
        settings = self._settings
        penalty = settings.similarity_penalty * settings.trust * 300 // (FULL_TRUST * (200 + tiles))
        ranked = sorted(boards.values(), key=attrgetter("estimate"), reverse=True)
        better_count: dict[int | Trail, int] = {}  # counts boards by colour counts and by ancestor
        for node in ranked:
            better_count[node.counts] = same_counts = better_count.get(node.counts, -1) + 1
            doublings = 3 * same_counts.bit_length()
            for back in _ANCESTOR_DEPTHS:
                ancestor = node.trail[:-back]
                better_count[ancestor] = relatives = better_count.get(ancestor, -1) + 1
                doublings += relatives.bit_length()
            node.adjusted_estimate = node.estimate - penalty * doublings
        self._tree.work += len(ranked)
        ranked.sort(key=attrgetter("adjusted_estimate"), reverse=True)
        return ranked

    def _expand(self, nodes: list[Node], levels: Levels, max_parents: int = 1) -> Iterator[int]:
        """Add the moves of the nodes to the levels as candidates, and record the games that are over.

        A move that many nodes share is added only for the first `max_parents` of them.
        """
        tree = self._tree
        times_added: dict[Removal, int] = {}
        for rank, node in enumerate(nodes):
            skips_reserved = rank % _RESERVED_MOVES_EVERY and not self.exhaustive
            reserve_until = _FEW_OTHERS if skips_reserved else self._settings.reserve_until
            moves, is_complete = tree.moves(node, reserve_until)
            self.exhaustive &= is_complete
            if not moves:
                self._best.record(node.strip, node.score, node.trail)
            estimate, tiles = node.estimate, node.tiles
            for start, move in moves:
                times = times_added.get(move, 0)
                if times < max_parents or rank < max_parents:  # a board can have the same move twice
                    times_added[move] = times + 1
                    levels[tiles - move.size] += estimate + move.expected_gain, node, start, move
            tree.work += 8 + len(moves) // 2
            self.expanded += 1
            if not moves or rank % _BOARDS_PER_YIELD == 0:
                yield tree.take_work()
        yield tree.take_work()


def round_robin(candidates: Candidates) -> Iterator[tuple[int, Node, int, Removal]]:
    """Yield the best candidate of each kind, then the second best of each kind, and so on.

    Candidates are of the same kind if they make the same move or lead to the same colour counts. Similar
    boards tend to fail together, and the best candidates are nearly always similar, so this order works far
    better than taking the best overall. Each item is the round (from 0), the parent, the move's start and the
    move.
    """
    better_count: dict[int | Removal, int] = {}
    rounds: list[list[int]] = [[]]
    for index in sorted(range(0, len(candidates), _FIELDS), key=candidates.__getitem__, reverse=True):
        move = candidates[index + 3]
        counts = candidates[index + 1].counts - move.counts
        better_count[counts] = round_number = better_count.get(counts, -1) + 1
        better_count[move] = by_move = better_count.get(move, -1) + 1
        if by_move > round_number:
            round_number = by_move
        if round_number == len(rounds):
            rounds.append([])
        rounds[round_number].append(index)
    for round_number, indexes in enumerate(rounds):
        for index in indexes:
            yield round_number, candidates[index + 1], candidates[index + 2], candidates[index + 3]
