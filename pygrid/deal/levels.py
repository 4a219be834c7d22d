"""The levels of each game, in chapters. tools/levels makes them, and docs/puzzles.md explains how."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pygrid.deal import Deal, Dealing, blockparty_levels, lessons, samegame_levels
from pygrid.errors import MalformedError
from pygrid.formats.link import read_link
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.words import _

CHAPTER_LENGTH = 10  # in SameGame
SPARE_SWAPS = 2  # that a Block Party level allows; each one left unused earns a further star


class Level(NamedTuple):
    puzzle: Puzzle
    solution: tuple[Move, ...]  # it earns every star
    lesson: str | None
    goals: tuple[int, int, int] | None  # SameGame: score at least so much for one, two and three stars
    star_swaps: tuple[int, int, int] | None  # Block Party: clear in at most so many swaps for them

    @property
    def deal(self) -> Deal:
        return Deal(self.puzzle, self.solution)

    @property
    def par(self) -> int:
        """The score of the level's solution."""
        return _score_of(self.puzzle, self.solution)


class Chapter(NamedTuple):
    title: str
    idea: str  # one sentence, or none
    numbers: range


class _Course(NamedTuple):
    """One game's levels."""

    length: int
    level: Callable[[int], Level]  # takes the level's number
    chapter_starts: Sequence[int]
    chapter_texts: Callable[[], list[tuple[str, str]]]


def _samegame_level(number: int) -> Level:
    goals, link = samegame_levels.LEVELS[number - 1]
    return Level(*_solved(link), lessons.samegame_lessons().get(number), goals, None)


def _blockparty_level(number: int) -> Level:
    puzzle, solution = _solved(blockparty_levels.LEVELS[number - 1][1])
    fewest = len(solution)
    star_swaps = fewest + SPARE_SWAPS, fewest + 1, fewest
    return Level(puzzle, solution, lessons.blockparty_lessons().get(number), None, star_swaps)


_COURSES = {
    "samegame": _Course(
        len(samegame_levels.LEVELS),
        _samegame_level,
        range(1, len(samegame_levels.LEVELS), CHAPTER_LENGTH),
        lessons.samegame_chapters,
    ),
    "blockparty": _Course(
        len(blockparty_levels.LEVELS),
        _blockparty_level,
        (1, 8, 13, 23, 34, 46, 61),
        lessons.blockparty_chapters,
    ),
}


def level_count(game: str) -> int:
    return _COURSES[game].length if game in _COURSES else 0


def level(game: str, number: int) -> Level:
    if game not in _COURSES:
        raise MalformedError(f"only {' and '.join(_COURSES)} have levels")
    if not 1 <= number <= level_count(game):
        raise MalformedError(_("the levels are 1 to {most}", most=level_count(game)))
    return _COURSES[game].level(number)


def deal_level(game: str, number: int) -> Dealing:
    yield
    return level(game, number).deal


def level_of(puzzle: Puzzle) -> Level | None:
    """The level that this puzzle is. A link can put a level's number on any board."""
    game, number = puzzle.rules.name, puzzle.level
    if not number or number > level_count(game):
        return None
    found = level(game, number)
    return found if found.puzzle == puzzle else None


def chapters(game: str) -> tuple[Chapter, ...]:
    """A game's levels in runs, found without decoding a board."""
    if game not in _COURSES:
        return ()
    course = _COURSES[game]
    words, runs = course.chapter_texts(), pairwise([*course.chapter_starts, course.length + 1])
    return tuple(Chapter(title, idea, range(*run)) for (title, idea), run in zip(words, runs, strict=True))


def lesson_in(game: Game) -> str | None:
    """A level's line. In Block Party that is about the first swap, and the chapter's idea takes over."""
    played = level_of(game.puzzle)
    if played and played.star_swaps and (game.moves or not played.lesson):
        return next(one.idea for one in chapters(game.rules.name) if game.puzzle.level in one.numbers)
    return played.lesson if played else None


@cache
def _solved(link: str) -> tuple[Puzzle, tuple[Move, ...]]:
    record = read_link(link)
    return record.puzzle, record.attempt.moves


@cache
def _score_of(puzzle: Puzzle, moves: tuple[Move, ...]) -> int:
    return Game(puzzle, moves).score
