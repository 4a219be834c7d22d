"""Block Party and Party: swap two tiles of one shape, and then chains are removed, wave after wave."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from itertools import chain, pairwise, repeat
from typing import Any, ClassVar, Literal, Self

from pygrid.board import Board, Cell, Tile
from pygrid.errors import IllegalMoveError, MalformedError, NewerVersionError
from pygrid.games.chains import ChainFinder
from pygrid.games.events import Closed, Event, Fell, LazyEvents, Removed, Swapped, entered_tiles, falls
from pygrid.games.parts import Parts
from pygrid.games.refill import Refill
from pygrid.games.rules import (
    CLEARING_BONUS,
    MAX_MOVES,
    Move,
    Position,
    Rules,
    Step,
    Swap,
    cells_of,
    place_to_move,
)
from pygrid.layout import Layout
from pygrid.tiles import COLORS, SHAPES
from pygrid.words import N_, _

POINTS_PER_TILE = 10

# No tiles enter after this wave of a move, which guarantees that every cascade ends.
LAST_REFILLED_WAVE = 50

CHAIN_LENGTHS = (4, 3, 5)  # Links store a chain length as its index here.
VARIANTS: dict[str, dict[str, Any]] = {
    "neighbors": {"neighbors_only": True},
    "must-chain": {"must_chain": True},
    "chain3": {"chain": 3},
    "chain4": {"chain": 4},
    "chain5": {"chain": 5},
    "lines": {"lines": True},
}
MATCH3 = "neighbors", "must-chain", "chain3", "lines"  # the variants that make Party into Match 3

_DEFAULT_REFILL = Refill(seed=0, colors=5, shapes=3)

_PARTS = Parts(
    dealer="pygrid.deal.blockparty:deal_blockparty",
    solver="pygrid.search.blockparty",
    coach="pygrid.analysis.blockparty:BlockPartyCoach",
    help="pygrid.games.help.blockparty:BlockPartyHelp",
    has_grades=True,
)
_PARTY_PARTS = Parts(
    dealer="pygrid.deal.party_trials:deal_tested_party",
    solver="pygrid.search.blockparty",
    coach="pygrid.analysis.party:PartyCoach",
    help="pygrid.games.help.blockparty:PartyHelp",
)
_MATCH3_PARTS = _PARTY_PARTS._replace(help="pygrid.games.help.blockparty:Match3Help")


@dataclass(frozen=True)
class BlockParty(Rules):
    """The puzzle: clear the board within a number of swaps."""

    swaps: int | None = None
    chain: int = 4
    neighbors_only: bool = False
    must_chain: bool = False
    lines: bool = field(default=False, kw_only=True)  # only a straight line of tiles is a chain

    name = "blockparty"
    title = N_("Block Party")
    cells_per_move = 2
    has_shapes = True
    must_clear = True
    stays_in_place = True
    clearing_bonus = CLEARING_BONUS

    def __post_init__(self) -> None:
        if self.swaps is not None and not 0 <= self.swaps <= MAX_MOVES:
            raise MalformedError(_("the number of swaps must be from 0 to {most}", most=str(MAX_MOVES)))
        if self.chain not in CHAIN_LENGTHS:
            raise MalformedError(_("the smallest group must be 3, 4 or 5 tiles"))

    @property
    def parts(self) -> Parts:
        return _PARTS

    def chains(self, layout: Layout, tiles: int) -> int:
        """Return the colour bits of the tiles that the next wave removes from a packed board."""
        return layout.lined(tiles, self.chain) if self.lines else layout.chained(tiles, self.chain)

    def first_wave_size(self, board: Board, swap: Move) -> int:
        """Return how many tiles a swap removes before anything falls."""
        layout, tiles = board.layout, board.packed
        return self.chains(layout, tiles ^ layout.swap(tiles, layout.cells_of(cells_of(swap)))).bit_count()

    def start(self, board: Board) -> Step:
        """Return the first position, after removing any chains on the starting board for no points."""
        *_waves, step = self._cascade(self._first_position(board), None)
        return step

    def _first_position(self, board: Board) -> Position:
        return Position(board)

    def play(self, position: Position, move: Move) -> Step:
        *_waves, step = self.stages(position, move)
        return step

    def stages(self, position: Position, move: Move) -> Iterator[Step]:
        """Yield the position after the swap, and then after each wave. One swap can take seconds."""
        if not isinstance(move, Swap):
            raise MalformedError(f"a {self.name} move is two cells")
        layout, tiles = position.board.layout, position.board.packed
        first, second = place_to_move(position.board, move.first), place_to_move(position.board, move.second)
        differences = (tiles >> first ^ tiles >> second) & layout.in_every_plane
        if self._is_out_of_swaps(position):
            limit = _("a game has at most {most} moves", most=MAX_MOVES)
            raise IllegalMoveError(limit if self.swaps is None else _("no swaps are left"))
        if differences & ~layout.color_bits:
            raise IllegalMoveError(
                _("the tiles at {first} and {second} have different shapes", **move._asdict())
            )
        if not differences:
            raise IllegalMoveError(
                _("the tiles at {first} and {second} have the same colour", **move._asdict())
            )
        if self.neighbors_only and not layout.near(1 << first) >> second & 1:
            raise IllegalMoveError(_("{first} and {second} aren't neighbours", **move._asdict()))
        if self.must_chain and not self.first_wave_size(position.board, move):
            raise IllegalMoveError(_("swapping {first} with {second} doesn't pop a group", **move._asdict()))
        board = Board.from_packed(layout, tiles ^ differences << first ^ differences << second)
        return self._cascade(Position(board, position.score, position.moves_made + 1, position.drawn), move)

    def _cascade(self, position: Position, swap: Swap | None) -> Iterator[Step]:
        """Yield the given position, and then the position after each wave. Waves score only after a swap."""
        board, score, drawn = position.board, position.score, position.drawn
        boards: tuple[Board, ...] = (board,)
        yield Step(position, LazyEvents(self._events, swap, boards))
        while chains := self.chains(board.layout, board.packed):
            wave = len(boards)
            board = Board.from_packed(board.layout, board.layout.without(board.packed, chains))
            board, drawn = self._refill(board, drawn, wave)
            if swap:
                score += POINTS_PER_TILE * wave * chains.bit_count()
                score += 0 if board.remaining else CLEARING_BONUS
            boards += (board,)
            position = Position(board, score, position.moves_made, drawn)
            yield Step(position, LazyEvents(self._events, swap, boards))

    def _refill(self, board: Board, drawn: tuple[int, ...], _wave: int, /) -> tuple[Board, tuple[int, ...]]:
        """Return the board and `Position.drawn` once any new tiles have entered after a wave."""
        return board, drawn

    def _events(self, swap: Swap | None, boards: Sequence[Board]) -> Iterator[Event]:
        """Yield the events of a cascade, given its first board and the board after each wave."""
        if swap:
            yield Swapped(*swap)
        for wave, (before, after) in enumerate(pairwise(boards), 1):
            layout, per_tile = before.layout, POINTS_PER_TILE * wave if swap else 0
            removed = layout.cells(chained := self.chains(layout, before.packed))
            chains = tuple(map(layout.list_cells_by_row, layout.groups(chained, removed)))
            yield Removed(wave, chains, tuple(per_tile * len(cells) for cells in chains))
            if fell := falls(before, removed):
                yield Fell(fell)
            if new := after.filled ^ layout.filled(layout.without(before.packed, removed)):
                yield entered_tiles(after, new)
        if swap and not boards[-1].remaining:
            yield Closed(CLEARING_BONUS)

    def moves(self, position: Position) -> Iterator[Swap]:
        layout, partners = position.board.layout, self.partners(position)
        return chain.from_iterable(map(_swaps_from, repeat(layout), partners, partners.values()))

    def partners(self, position: Position) -> dict[Cell, int]:
        """Return, for each tile, a bit mask of the cells that it may swap with."""
        if self._is_out_of_swaps(position):
            return {}
        board = position.board
        layout, (_, shapes) = board.layout, board.layout.planes(board.packed)
        chain_finder = ChainFinder(board, self.chain, self.chains) if self.must_chain else None
        partners = dict.fromkeys(layout.list_cells(board.filled), 0)
        for (color, shape), plane in layout.cells_by_kind(board.packed).items():
            cells = layout.list_cells(plane)
            partners |= dict.fromkeys(cells, shapes[shape] ^ plane)
            if self.neighbors_only:
                for cell in cells:
                    partners[cell] &= layout.near(1 << layout.place(cell))
            if chain_finder:
                for cell in cells:
                    partners[cell] &= chain_finder.partners(layout.place(cell), color)
        return partners

    def choices(self, position: Position) -> Mapping[str, object]:
        """Return the swaps that a player may try, grouped by their partners. Points would spoil the puzzle.

        Under `must_chain`, finding a legal swap is the game. So a player may also try the swaps that make no
        chain, which are listed as `refused`.
        """
        legal = self.partners(position)
        if not any(legal.values()):
            return {}
        tried = replace(self, must_chain=False).partners(position) if self.must_chain else legal
        by_partners, listed = defaultdict[tuple[int, int], list[Cell]](list), position.board.layout.list_cells
        for cell, partners in tried.items():
            if partners:
                by_partners[partners, legal[cell]].append(cell)
        return {
            "swaps": [
                {"cells": cells, "partners": listed(partners), "refused": listed(partners ^ allowed)}
                for (partners, allowed), cells in by_partners.items()
            ]
        }

    def nearly_removed(self, position: Position) -> list[Cell]:
        """Return the tiles that would form a chain if chains were one tile shorter."""
        layout, tiles, shorter = position.board.layout, position.board.packed, self.chain - 1
        find = layout.lined if self.lines or shorter == 2 else layout.chained
        return layout.list_cells(layout.cells(find(tiles, shorter)))

    def _is_out_of_swaps(self, position: Position) -> bool:
        return position.moves_made >= (MAX_MOVES if self.swaps is None else self.swaps)

    def points(self, tiles: int) -> int:
        return POINTS_PER_TILE * tiles

    @property
    def removes_whole_groups(self) -> bool:
        return not self.lines

    @property
    def smallest_removal(self) -> int:
        return self.chain

    @property
    def variants(self) -> tuple[str, ...]:
        chosen = (name for name in VARIANTS if replace(self, **VARIANTS[name]) == self)
        return tuple(name for name in chosen if name != "chain4")

    def varied(self, variants: Sequence[str], swaps: int | None = None) -> Self:
        options: dict[str, Any] = {} if swaps is None else {"swaps": swaps}
        for name in variants:
            if name not in VARIANTS and name != "standard":
                raise MalformedError(
                    _(
                        "{game} has no rules {name}: choose from {names}",
                        game=self.name,
                        name=ascii(name),
                        names=", ".join(VARIANTS),
                    )
                )
            for option, value in VARIANTS.get(name, {}).items():
                if options.setdefault(option, value) != value:
                    raise MalformedError(
                        _("{game} can use only one of the rules chain3, chain4 and chain5", game=self.name)
                    )
        return replace(self, **options)

    def to_numbers(self) -> tuple[int, ...]:
        return self._numbers_with(refill=(0, 0, 0))

    def _numbers_with(self, refill: tuple[int, int, int]) -> tuple[int, ...]:
        swaps, chain = 0 if self.swaps is None else self.swaps + 1, CHAIN_LENGTHS.index(self.chain)
        return swaps, chain, self.neighbors_only, self.must_chain, *refill, self.lines

    @classmethod
    def from_numbers(cls, *numbers: int) -> BlockParty:
        """Return the Block Party or Party rules that a link stores. Only Party has numbers for a refill."""
        swaps, chain, neighbors_only, must_chain, *refill, lines = numbers + (0,) * (8 - len(numbers))
        if len(refill) > 3 or chain >= len(CHAIN_LENGTHS) or max(neighbors_only, must_chain, lines) > 1:
            raise NewerVersionError(_("these Block Party rules need a newer version of pygrid"))
        limit = swaps - 1 if swaps else None
        options = limit, CHAIN_LENGTHS[chain], bool(neighbors_only), bool(must_chain)
        if any(refill):
            return Party(*options, Refill(*refill), lines=bool(lines))
        return BlockParty(*options, lines=bool(lines))


@dataclass(frozen=True)
class Party(BlockParty):
    """Block Party played for points, on a board that refills from the top."""

    refill: Refill = _DEFAULT_REFILL

    name = "party"
    title = "Party"
    must_clear = False
    stays_in_place = False
    refills_from: ClassVar[Literal["top"]] = "top"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 2 <= self.refill.colors <= len(COLORS):
            raise MalformedError(_("Score Attack needs 2 to {most} colours", most=len(COLORS)))
        if not 1 <= self.refill.shapes <= len(SHAPES):
            raise MalformedError(_("Score Attack needs 1 to {most} shapes", most=len(SHAPES)))

    @property
    def parts(self) -> Parts:
        return _PARTY_PARTS if self.shapes_matter else _MATCH3_PARTS

    @property
    def shapes_matter(self) -> bool:
        """False in Match 3, whose swaps are so limited that several shapes would leave hardly any."""
        return not (self.lines and self.neighbors_only and self.must_chain)

    def varied(self, variants: Sequence[str], swaps: int | None = None) -> Self:
        rules = super().varied(variants, swaps)
        return rules if rules.shapes_matter else replace(rules, refill=rules.refill._replace(shapes=1))

    def _first_position(self, board: Board) -> Position:
        if not (set(board.colors) <= set(COLORS) and set(board.shapes) <= set(SHAPES)):
            raise MalformedError(
                _(
                    "a Score Attack board can use only the colours {colors} and the shapes {shapes}",
                    colors="".join(COLORS),
                    shapes="".join(SHAPES),
                )
            )
        return Position(board, drawn=(0,) * board.width)

    def _refill(self, board: Board, drawn: tuple[int, ...], wave: int) -> tuple[Board, tuple[int, ...]]:
        return self.refill.fill(board, drawn) if wave <= LAST_REFILLED_WAVE else (board, drawn)

    def nearly_removed(self, position: Position) -> list[Cell]:
        """Return no tiles in Match 3, where a third of them are in pairs."""
        return super().nearly_removed(position) if self.shapes_matter else []

    def upcoming(self, position: Position) -> tuple[Tile, ...]:
        return tuple(next(self.refill.tiles(column, drawn)) for column, drawn in enumerate(position.drawn, 1))

    def as_seen(self, _position: Position) -> BlockParty:
        return BlockParty(**{option.name: getattr(self, option.name) for option in fields(BlockParty)})

    def to_numbers(self) -> tuple[int, ...]:
        return self._numbers_with(self.refill)


# Listing hundreds of swaps is most of the cost of a move, and the next position has nearly the same ones.
# So the swaps and the lists of cells are cached.
_cached_swap = lru_cache(maxsize=8192)(Swap)
_cached_by_rows = lru_cache(maxsize=64)(Layout.list_cells_by_row)


@lru_cache(maxsize=1024)
def _swaps_from(layout: Layout, cell: Cell, partners: int) -> tuple[Swap, ...]:
    """Return the swaps between a cell and those partners that sort after it, so each is listed once."""
    others = _cached_by_rows(layout, partners)
    return tuple(map(_cached_swap, repeat(cell), others[bisect(others, cell) :]))
