"""The solver for SameGame under the rule `continuous`. It sees only the board and the next column.

It looks a few moves ahead with a beam search, makes one move, and looks again. A long game scores more than
any single group, so the search mostly avoids leaving *lone* tiles, which touch none of their colour.
"""

from collections.abc import Generator, Iterator
from itertools import islice
from time import perf_counter
from typing import NamedTuple, TypeGuard

from pygrid.games.rules import MAX_MOVES, Move, Position, Rules
from pygrid.games.samegame import SameGame
from pygrid.search.pacing import Pacer
from pygrid.search.results import Budget, Search, SearchResult

PLAN_WORK = 800  # the least work for choosing a move, which is also what the coach spends
_MOST_PLAN_WORK = 100_000
_UNPLANNED_MOVES = 150
_REPLAY_MARGIN = 2
_USUAL_DEPTH = 5  # Where there are few moves, as near a defeat, the same work looks further ahead.
# The value, in points, of a lone tile, a pair of equal neighbours, an emptied column and the game's end.
_LONE, _JOIN, _COLUMN, _END = -20, 3, 40, -500


class Plan(NamedTuple):
    """The moves that the search expects to make. They stop at the first move that lets a column in."""

    moves: tuple[Move, ...]
    empties_column: bool


class _Node(NamedTuple):
    estimate: int
    tiles: int  # the board, packed as `Layout` describes
    points: int = 0
    groups: tuple[int, ...] = ()  # the groups that were removed before the next column entered
    has_entered: bool = False


def supports(rules: Rules) -> TypeGuard[SameGame]:
    return isinstance(rules, SameGame) and rules == SameGame(rules.scoring, rules.shifter, continuous=True)


def search(
    rules: SameGame, position: Position, budget: Budget, *, variant: int = 0, **_goal: object
) -> Search:
    """Play one game for its score, and yield it as it grows. Each variant plans with a little more work.

    Once the budget is spent, the game goes on without planning, which usually ends it soon.
    """
    pacer = Pacer(budget)
    solver = _Solver(rules, position, pacer, variant)
    for result in pacer.run(solver):
        yield result
    for _move in range(_UNPLANNED_MOVES):
        if move := next(rules.moves(solver.end), None):
            solver.play(move)
    yield solver.result(result.work)


class _Solver:
    def __init__(self, rules: SameGame, start: Position, pacer: Pacer, variant: int) -> None:
        self._rules, self._pacer, self._moves, self.end = rules, pacer, list[Move](), start
        self._extra_work = variant % 8 * PLAN_WORK // 8
        self._is_over_at_start = next(rules.moves(start), None) is None

    def steps(self) -> Iterator[int]:
        while next(self._rules.moves(self.end), None):
            share = self._pacer.work_left() / (MAX_MOVES - self.end.moves_made)
            work = int(min(max(share, PLAN_WORK), _MOST_PLAN_WORK)) + self._extra_work
            self.play((yield from plan_ahead(self._rules, self.end, work)).moves[0])

    def play(self, move: Move) -> None:
        """Make a move. The search's caller replays the game, so time is set aside for that."""
        began = perf_counter()
        self._moves.append(move)
        self.end = self._rules.play(self.end, move).position
        self._pacer.seconds_set_aside += _REPLAY_MARGIN * (perf_counter() - began)

    def result(self, work: int) -> SearchResult:
        is_proved = self._is_over_at_start
        return SearchResult(tuple(self._moves), self.end.score, False, False, is_proved, is_proved, work)


def plan_ahead(rules: SameGame, position: Position, work: int = PLAN_WORK) -> Generator[int, None, Plan]:
    """Return the best plan that this much work finds, and yield the work of each step.

    The plan has no moves if the game is over.
    """
    if next(rules.moves(position), None) is None:
        return Plan((), empties_column=False)
    lookahead, spent = _Lookahead(rules, position), 0
    beam, moves_per_step = [lookahead.start], work // _USUAL_DEPTH // lookahead.cost + 1
    for _step in range(MAX_MOVES - position.moves_made):
        children = (child for node in beam for child in lookahead.children(node))
        if spent >= work or not (tried := sorted(islice(children, moves_per_step))):
            break
        yield (step_work := len(tried) * lookahead.cost)
        spent += step_work
        # Of two nodes with the same board, the dictionary keeps the later, which has the higher estimate.
        beam = sorted({node.tiles: node for node in tried}.values(), reverse=True)
    list_cells = lookahead.layout.list_cells
    return Plan(tuple(list_cells(group)[0] for group in beam[0].groups), beam[0].has_entered)


class _Lookahead:
    """Plays moves on packed boards. Of the columns in the queue, only the one that is shown ever enters."""

    def __init__(self, rules: SameGame, position: Position) -> None:
        board, column = position.board, rules.upcoming(position)[::-1]
        self.layout = layout = board.layout  # It has every colour of the starting board, as the queue has.
        self.start = _Node(0, board.packed)
        self.cost = 4 + self.start.tiles.bit_length() // 300  # the work of trying one move
        self._rules, self._column = rules, layout.pack_columns([column])

    def children(self, node: _Node) -> Iterator[_Node]:
        layout, rules = self.layout, self._rules
        for group in layout.groups(node.tiles, layout.heads(node.tiles)):
            tiles = layout.slide_left(layout.without(node.tiles, group), each_row=rules.shifter)
            used = layout.used_columns(tiles)
            emptied = layout.width - used + node.has_entered
            if emptied and not node.has_entered:
                tiles |= self._column << used * layout.stride
            points = node.points + rules.points(group.bit_count())
            joins = layout.count_joins(tiles)
            estimate = points + _COLUMN * emptied + _LONE * layout.count_lone(tiles) + _JOIN * joins
            if not joins and emptied < 2:  # After two emptied columns, unseen tiles may keep the game going.
                estimate += _END
            groups = node.groups if node.has_entered else (*node.groups, group)
            yield _Node(estimate, tiles, points, groups, bool(emptied))
