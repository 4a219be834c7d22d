"""A game in play: its history, undo and redo, and its result."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from pygrid.board import Board, Tile
from pygrid.errors import IllegalMoveError, MalformedError, PygridError
from pygrid.formats.link import read_link, write_link, write_pack
from pygrid.formats.titles import checked_name, checked_title
from pygrid.games.events import Event
from pygrid.games.record import Attempt, Pack, Puzzle, Record
from pygrid.games.rules import Move, Position, Rules, Step, plain, read_move
from pygrid.words import _

T = TypeVar("T")


class Game:
    """A puzzle and the moves played on it. Every move is checked, and the score comes from playing them."""

    def __init__(self, puzzle: Puzzle, moves: Iterable[object] = ()) -> None:
        self.puzzle = puzzle
        self.undid = False
        self.hinted = False
        self.rival: Game | None = None
        self._name = ""
        self._steps = [puzzle.rules.start(puzzle.board)]
        self._line: list[Move] = []  # the moves played, then those that redo would bring back
        self._played = 0
        self.play_all(moves)

    @classmethod
    def from_record(cls, record: Record) -> Game:
        return finish(replayed_record(record))

    @classmethod
    def from_link(cls, link: str) -> Game:
        return cls.from_record(read_link(link))

    @property
    def title(self) -> str:
        """The puzzle's, or "". Links carry it."""
        return self.puzzle.title

    @title.setter
    def title(self, title: str) -> None:
        self.puzzle = replace(self.puzzle, title=checked_title(title))

    @property
    def name(self) -> str:
        """The player's, or "". Links carry it."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = checked_name(name)

    @property
    def rules(self) -> Rules:
        return self.puzzle.rules

    @property
    def position(self) -> Position:
        return self._steps[self._played].position

    @property
    def positions(self) -> list[Position]:
        """The position before each move, and the present one."""
        return [step.position for step in self._steps[: self._played + 1]]

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last move did; before the first, any waves that the board came with."""
        return tuple(self._steps[self._played].events)

    def preparing_events(self) -> Generator[None, None, None]:
        """Work out every move's events now, pausing after each. For a large Party that takes seconds."""
        for step in self._steps[: self._played + 1]:
            iter(step.events)
            yield

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def score(self) -> int:
        return self.position.score

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._line[: self._played])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that redo would play again, in order."""
        return tuple(self._line[self._played :])

    @property
    def swaps_left(self) -> int | None:
        return None if self.rules.swaps is None else self.rules.swaps - self._played

    @property
    def upcoming(self) -> tuple[Tile, ...]:
        """The tiles that the player can see coming: Party's next row, from the left, or else none."""
        return self.rules.upcoming(self.position)

    def legal_moves(self) -> Iterator[Move]:
        """Each legal move once. A SameGame group is named by its leftmost, lowest tile."""
        return self.rules.moves(self.position)

    def is_over(self) -> bool:
        return next(self.legal_moves(), None) is None

    def is_cleared(self) -> bool:
        return not self.board.remaining

    def play(self, move: object) -> int:
        """Play `(row, column)`, or two of them for a swap, and return the points that it earned."""
        checked = read_move(self.rules, move)
        return self._add(checked, self.rules.play(self.position, checked))

    def making(self, move: object) -> Generator[None, None, int]:
        """As `play`, pausing after each wave to give other work a turn. Only its end changes the game."""
        checked = read_move(self.rules, move)
        for stage in self.rules.stages(self.position, checked):
            step = stage
            yield
        return self._add(checked, step)

    def _add(self, move: Move, step: Step) -> int:
        before = self._steps[self._played].position.score
        self._line[self._played :] = [move]
        self._played += 1
        self._steps[self._played :] = [step]
        return step.position.score - before

    def play_all(self, moves: Iterable[object]) -> None:
        """Play several moves. An error says which of them was wrong, and those before it stand."""
        finish(self.playing(moves))

    def playing(self, moves: Iterable[object]) -> Generator[None, None, None]:
        """As `play_all`, pausing as `making` does."""
        for number, move in enumerate(moves, 1):
            try:
                yield from self.making(move)
            except PygridError as error:
                raise type(error)(_("move {number}: {cause}", number=str(number), cause=error)) from None

    def undo(self) -> Move:
        if not self._played:
            raise IllegalMoveError(_("there is no move to undo"))
        self._played -= 1
        self.undid = True
        return self._line[self._played]

    def redo(self) -> Move:
        if not self.undone:
            raise IllegalMoveError(_("there is no move to redo"))
        self._played += 1
        return self._line[self._played - 1]

    def after(self, played: int) -> Game:
        """A copy of this game as it stood after `played` moves, with the rest ready to redo."""
        if not isinstance(played := plain(played), int) or not 0 <= played <= len(self._line):
            raise IllegalMoveError(f"this game has only {len(self._line)} moves: count from 0 to that")
        game = self.copy()
        game._played = played
        return game

    def copy(self) -> Game:
        """A separate game. It shares only what can't change."""
        game = object.__new__(type(self))
        vars(game).update(vars(self))
        game._steps, game._line = self._steps.copy(), self._line.copy()
        game.rival = self.rival and self.rival.copy()
        return game

    __copy__ = copy

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.moves, self.undid, self.hinted, self.name)

    @property
    def record(self) -> Record:
        return Record(self.puzzle, self.attempt, self.rival.attempt if self.rival else None)

    def link(self, *, moves: bool = True) -> str:
        """The fragment of a link to this game, or with `moves=False` to its puzzle alone."""
        return write_link(self.record if moves else Record(self.puzzle))

    def challenge(self) -> str:
        """The fragment of a link that dares a friend to beat this game's score."""
        return write_link(Record(self.puzzle, rival=self.attempt))

    def answer(self) -> str | None:
        """In a challenge, the fragment of a link that shows the challenger both games."""
        return write_link(Record(self.puzzle, self.rival.attempt, self.attempt)) if self.rival else None

    def __str__(self) -> str:
        return str(self.board)

    def _repr_svg_(self) -> str:
        from pygrid.formats.writers import write_svg

        return write_svg(
            self.board, self.rules.varied(self.rules.variants, self.swaps_left), title=self.title
        )

    def __repr__(self) -> str:
        size = f"{self.board.width}x{self.board.height}"
        return f"<Game {self.rules.name} {size}: {self.board.remaining} tiles, score {self.score}>"


def at_end(game: Game) -> Game:
    """A copy of the game with every undone move played again."""
    return game.after(len(game.moves + game.undone))


def replayed(game: Game, moves: Iterable[Move]) -> Generator[None, None, Game]:
    """A copy of the game with more moves played."""
    game = game.copy()
    yield from game.playing(moves)
    return game


def replayed_record(record: Record) -> Generator[float, None, Game]:
    """Replay a game and its rival. At each pause, yield the share of the moves that has been played."""
    attempts = [attempt for attempt in (record.attempt, record.rival) if attempt is not None]
    start, games, moves = Game(record.puzzle), list[Game](), sum(len(one.moves) for one in attempts)
    for attempt in attempts:
        games.append(game := start.copy())
        game.undid, game.hinted, game.name = attempt.undid, attempt.hinted, attempt.name
        for _pause in game.playing(attempt.moves):
            yield sum(one._played for one in games) / moves
    games[0].rival = games[1] if record.rival is not None else None
    return games[0]


def finish(work: Generator[object, None, T]) -> T:
    """Run a replay, a deal or an analysis without pausing."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def pack_link(title: str, puzzles: Iterable[Puzzle]) -> str:
    """The fragment of one link to these puzzles, each of which must have a move."""
    packed: list[Puzzle] = []
    for puzzle in puzzles:
        packed.append(puzzle)
        if Game(puzzle).is_over():  # it could earn no star
            raise MalformedError(
                _("puzzle {number} has no move to make, so it can't go in a pack", number=len(packed))
            )
    return write_pack(Pack(title, tuple(packed)))
