"""A game in play: its history, undo and redo, and its result.

Slow work, such as a long cascade, is written as a generator that yields often, so that the page can do other
work in the pauses. `finish` runs such a generator to its end.
"""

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
from pygrid.games.rules import Move, Position, Rules, Step, read_move, to_builtin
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
        self._history: list[Move] = []  # the moves played, followed by the undone moves
        self._played = 0
        self.play_all(moves)

    @classmethod
    def from_record(cls, record: Record) -> Game:
        return finish(replay_record(record))

    @classmethod
    def from_link(cls, link: str) -> Game:
        return cls.from_record(read_link(link))

    @property
    def title(self) -> str:
        """The puzzle's title, or "". Links include it."""
        return self.puzzle.title

    @title.setter
    def title(self, title: str) -> None:
        self.puzzle = replace(self.puzzle, title=checked_title(title))

    @property
    def name(self) -> str:
        """The player's name, or "". Links include it."""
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
        """The position before each move, followed by the current position."""
        return [step.position for step in self._steps[: self._played + 1]]

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of the last move. Before any move, these are the starting board's waves, if any."""
        return tuple(self._steps[self._played].events)

    def prepare_events(self) -> Generator[None, None, None]:
        """Compute and cache every move's events, pausing after each. A large Party takes seconds."""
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
        return tuple(self._history[: self._played])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that redo would play again, in order."""
        return tuple(self._history[self._played :])

    @property
    def swaps_left(self) -> int | None:
        return None if self.rules.swaps is None else self.rules.swaps - self._played

    @property
    def upcoming(self) -> tuple[Tile, ...]:
        """The tiles that wait to enter: the next row from the left, or the next column from the top."""
        return self.rules.upcoming(self.position)

    def legal_moves(self) -> Iterator[Move]:
        """Yield each legal move once. A SameGame group is named by its leftmost, lowest tile."""
        return self.rules.moves(self.position)

    def is_over(self) -> bool:
        return next(self.legal_moves(), None) is None

    def is_cleared(self) -> bool:
        return not self.board.remaining

    def is_won(self) -> bool:
        """Return whether the board is cleared, or a game of `continuous` has reached the limit on moves."""
        return self.rules.is_won(self.position)

    def play(self, move: object) -> int:
        """Play `(row, column)`, or two of them for a swap, and return the points that it earned."""
        checked = read_move(self.rules, move)
        return self._append_step(checked, self.rules.play(self.position, checked))

    def play_with_pauses(self, move: object) -> Generator[None, None, int]:
        """Play a move as `play` does, but pause after each wave. The game changes only at the end."""
        checked = read_move(self.rules, move)
        for stage in self.rules.stages(self.position, checked):
            step = stage
            yield
        return self._append_step(checked, step)

    def _append_step(self, move: Move, step: Step) -> int:
        """Record a move and its result, discard any undone moves, and return the points earned."""
        before = self._steps[self._played].position.score
        self._history[self._played :] = [move]
        self._played += 1
        self._steps[self._played :] = [step]
        return step.position.score - before

    def play_all(self, moves: Iterable[object]) -> None:
        """Play several moves. If one is wrong, the error gives its number and earlier moves stay played."""
        finish(self.play_all_with_pauses(moves))

    def play_all_with_pauses(self, moves: Iterable[object]) -> Generator[None, None, None]:
        """Play several moves as `play_all` does, but pause after each wave."""
        for number, move in enumerate(moves, 1):
            try:
                yield from self.play_with_pauses(move)
            except PygridError as error:
                raise type(error)(_("move {number}: {cause}", number=str(number), cause=error)) from None

    def undo(self) -> Move:
        """Take back the last move, and return it. Raise IllegalMoveError if there is none."""
        if not self._played:
            raise IllegalMoveError(_("there is no move to undo"))
        self._played -= 1
        self.undid = True
        return self._history[self._played]

    def redo(self) -> Move:
        """Play the last undone move again, and return it. Raise IllegalMoveError if there is none."""
        if not self.undone:
            raise IllegalMoveError(_("there is no move to redo"))
        self._played += 1
        return self._history[self._played - 1]

    def after(self, played: int) -> Game:
        """Return a copy of this game as it stood after `played` moves. The later moves can be redone."""
        if not isinstance(played := to_builtin(played), int) or not 0 <= played <= len(self._history):
            raise IllegalMoveError(f"the number of moves played must be from 0 to {len(self._history)}")
        game = self.copy()
        game._played = played
        return game

    def copy(self) -> Game:
        """Return an independent copy, which shares only immutable objects with this game."""
        game = object.__new__(type(self))
        vars(game).update(vars(self))
        game._steps, game._history = self._steps.copy(), self._history.copy()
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
        """Return the URL fragment of a link to this game, or with `moves=False` to its puzzle alone."""
        return write_link(self.record if moves else Record(self.puzzle))

    def challenge(self) -> str:
        """Return the URL fragment of a link that challenges a friend to beat this game's score."""
        return write_link(Record(self.puzzle, rival=self.attempt))

    def answer(self) -> str | None:
        """Return the URL fragment that shows the challenger both games, or None without a challenge."""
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


def with_all_redone(game: Game) -> Game:
    """Return a copy of the game with every undone move played again."""
    return game.after(len(game.moves + game.undone))


def play_on_copy(game: Game, moves: Iterable[Move]) -> Generator[None, None, Game]:
    """Play more moves on a copy of the game, pausing after each wave, and return the copy."""
    game = game.copy()
    yield from game.play_all_with_pauses(moves)
    return game


def replay_record(record: Record) -> Generator[float, None, Game]:
    """Replay a record and its rival, and return the game. Yield the fraction of moves played so far."""
    attempts = [attempt for attempt in (record.attempt, record.rival) if attempt is not None]
    start, games = Game(record.puzzle), list[Game]()
    total_moves = sum(len(attempt.moves) for attempt in attempts)
    for attempt in attempts:
        games.append(game := start.copy())
        game.undid, game.hinted, game.name = attempt.undid, attempt.hinted, attempt.name
        for _pause in game.play_all_with_pauses(attempt.moves):
            yield sum(each._played for each in games) / total_moves
    games[0].rival = games[1] if record.rival is not None else None
    return games[0]


def finish(work: Generator[object, None, T]) -> T:
    """Run a generator, such as a replay or a deal, to its end and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def pack_link(title: str, puzzles: Iterable[Puzzle]) -> str:
    """Return the URL fragment of a link to a pack of puzzles. Each puzzle must have a legal move."""
    packed: list[Puzzle] = []
    for puzzle in puzzles:
        packed.append(puzzle)
        if Game(puzzle).is_over():  # Such a puzzle could earn no star.
            raise MalformedError(
                _("puzzle {number} has no possible move, so it can't go in a pack", number=len(packed))
            )
    return write_pack(Pack(title, tuple(packed)))
