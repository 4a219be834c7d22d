"""What the coach knows about SameGame: save one colour, and join small groups into large ones."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygrid.analysis.answers import Reason, Task
from pygrid.analysis.coach import Coach, Player
from pygrid.analysis.origins import cells_to_mark, follow_events, origins_in, played_with_origins
from pygrid.analysis.reasons import color_at, color_name
from pygrid.board import Cell, Group
from pygrid.games.rules import Move, cells_of
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.words import _, several

_LARGE_GROUP = 8  # A group of this many tiles is worth saving a colour for.
_NOTABLE_GROUP = 4  # A group of this many tiles is worth mentioning.
_RANDOM_TRIES = 40  # How many random cells the beginner tries before it lists every group.


class _Pop(NamedTuple):
    """A group that a line pops. Its cells are where the tiles stood at the start of the line."""

    color: str
    cells: Group
    is_later: bool  # False for the line's first pop


class SameGameCoach(Coach):
    def beginner(self, start: Game) -> Player:
        [(commonest, _count)] = start.board.color_counts().most_common(1)
        return partial(_color_saver, commonest)

    def reason_for(self, game: Game, line: tuple[Move, ...]) -> Task[Reason | None]:
        game = _as_seen(game)
        popped = cells_to_mark(game, line[0])
        color = color_name(game, popped[0])
        if _NOTABLE_GROUP <= len(popped) == game.board.color_counts()[color_at(game, popped[0])]:
            return Reason(
                several("It takes all {count} {color} tiles at once.", count=len(popped), color=color)
            )
        if joined := _joined_group(game, line[0]):
            text = _(
                "It joins {color} tiles into one group of {count}.",
                color=color_name(game, joined[0]),
                count=len(joined),
            )
            return _group_reason(text, joined)
        largest = _largest((yield from _pops_in(game, line)))
        if (
            largest.is_later
            and len(largest.cells) >= _LARGE_GROUP
            and largest.color != color_at(game, popped[0])
        ):
            cells = tuple(sorted(largest.cells))
            text = _(
                "It saves {color} for a group of {count} later.",
                color=color_name(game, cells[0]),
                count=len(cells),
            )
            return _group_reason(text, cells)
        return None

    def reason_against(
        self, game: Game, own: tuple[Move, ...], better: tuple[Move, ...], cost: int
    ) -> Task[Reason | None]:
        """Name a group that is larger in the better line, if that accounts for most of the cost."""
        points = game.rules.points
        own_pops, better_pops = (yield from _pops_in(game, own)), (yield from _pops_in(game, better))

        def loss_in(color: str) -> int:
            """Return what a colour's smaller group loses, unless its other groups make up for that."""
            own_points, better_points = (
                [points(len(pop.cells)) for pop in pops if pop.color == color]
                for pops in (own_pops, better_pops)
            )
            if not (own_points and better_points):
                return 0
            return min(max(better_points) - max(own_points), sum(better_points) - sum(own_points))

        color = max(game.board.colors, key=loss_in)
        if not game.rules.rewards_size or 2 * loss_in(color) <= cost:
            return None
        smaller, larger = (
            _largest(pop for pop in pops if pop.color == color) for pops in (own_pops, better_pops)
        )
        popped, cells = own_pops[0].cells, tuple(sorted(larger.cells))
        name, rest = color_name(game, cells[0]), len(larger.cells - popped)
        is_spent_early = larger.is_later and popped < larger.cells and rest > 1
        if is_spent_early and 2 * (points(len(cells)) - points(rest) - points(len(popped))) > cost:
            text = _(
                "It pops {spent} {color} tiles that could be saved for a group of {count}.",
                spent=len(popped),
                color=name,
                count=len(cells),
            )
        else:
            text = _(
                "The better move leads to a group of {count} {color} tiles, and this move to {own}.",
                count=len(cells),
                color=name,
                own=len(smaller.cells),
            )
        return _group_reason(text, cells)

    def area_text(self, _move: Move) -> str:
        return _("One of the bright groups is a good move.")

    def instructions(self, move: Move, tiles: int) -> tuple[str, str]:
        spoken = several(
            "Pop the {count} tiles at row {row}, column {column}.", count=tiles, **move._asdict()
        )
        return _("Pop these."), spoken


def _group_reason(text: str, cells: tuple[Cell, ...]) -> Reason:
    """Return a reason that marks the tiles of a future group."""
    return Reason(text, cells, _("Future group of {count}", count=len(cells)))


def _color_saver(saved: str, game: Game, stream: Stream) -> Task[Move | None]:
    """Return a random group to pop, which has the saved colour only if there is no other group."""
    yield
    board = game.board
    # Accepting only a group's smallest cell gives each group the same chance, and is faster than a list.
    for _draw in range(_RANDOM_TRIES):
        column, row = divmod(stream.below(board.width * board.height), board.height)
        tile = board.at(cell := Cell(row + 1, column + 1))
        if tile and tile.color != saved and len(group := board.group_at(cell)) > 1 and cell == min(group):
            return None if game.is_won() else cell  # An endless game can be won with groups still left.
    cells = [cell for move in game.legal_moves() for cell in cells_of(move)]
    others = [cell for cell in cells if color_at(game, cell) != saved]
    return stream.choice(others or cells) if cells else None


def _as_seen(game: Game) -> Game:
    """Return a copy of a game in which no hidden tile enters, so that a reason can't depend on one."""
    seen = game.copy()
    seen.puzzle = replace(game.puzzle, rules=game.rules.as_seen(game.position))
    return seen


def _traced_groups(game: Game, move: Move) -> list[tuple[Cell, ...]]:
    """Return the groups after a move, by where their tiles stood before it. New tiles are left out."""
    after, origins = played_with_origins(game, move)
    return [
        tuple(sorted(origins[cell] for cell in group if cell in origins))
        for group in after.board.groups().values()
    ]


def _joined_group(game: Game, move: Move) -> tuple[Cell, ...]:
    """Return the largest group that a move makes from several, if it is larger than any of them was."""
    groups = (group for group in _traced_groups(game, move) if len(group) >= _NOTABLE_GROUP)
    size_before = {cell: len(group) for group in game.board.groups().values() for cell in group}
    joined = (cells for cells in groups if len(cells) > max(size_before[cell] for cell in cells))
    return max(joined, key=len, default=())


def _pops_in(game: Game, line: tuple[Move, ...]) -> Task[list[_Pop]]:
    """Return the groups that a line pops, counting only the tiles that are on the board now."""
    position, origins, pops = game.position, origins_in(game.position), list[_Pop]()
    for move in line:
        position, events = game.rules.play(position, move)
        if cells := follow_events(events, origins):
            pops.append(_Pop(color_at(game, cells[0]), frozenset(cells), is_later=bool(pops)))
        yield
    return pops


def _largest(pops: Iterable[_Pop]) -> _Pop:
    return max(pops, key=lambda pop: len(pop.cells))
