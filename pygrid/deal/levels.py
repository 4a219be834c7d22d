"""The levels of each game, in chapters. tools/levels generates them, and explains how."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pygrid.deal import Deal, Dealing, blockparty_levels, level_texts, samegame_levels
from pygrid.errors import MalformedError
from pygrid.formats.link import read_link
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move
from pygrid.play import Game
from pygrid.tiles import color_key
from pygrid.words import _, sentences

CHAPTER_LENGTH = 10  # the number of levels in each of SameGame's chapters
SPARE_SWAPS = 2  # A Block Party level allows this many extra swaps. Each unused one earns a star.


class Level(NamedTuple):
    puzzle: Puzzle
    solution: tuple[Move, ...]  # This solution earns all three stars.
    lesson: str | None
    goals: tuple[int, int, int] | None  # SameGame: the scores that earn one, two and three stars
    star_swaps: tuple[int, int, int] | None  # Block Party: the most swaps for one, two and three stars

    @property
    def is_introduction(self) -> bool:
        """Whether this is a game's first level, which explains more than the others do."""
        return self.puzzle.level == 1

    @property
    def deal(self) -> Deal:
        return Deal(self.puzzle, self.solution)

    @property
    def par(self) -> int:
        """The score of the level's solution."""
        return _score_of(self.puzzle, self.solution)


class Chapter(NamedTuple):
    title: str
    idea: str  # what the chapter teaches
    numbers: range


class _LevelSet(NamedTuple):
    """One game's levels."""

    length: int
    level: Callable[[int], Level]  # takes the level's number
    chapter_starts: Sequence[int]
    chapter_texts: Callable[[], list[tuple[str, str]]]


def _samegame_level(number: int) -> Level:
    goals, link = samegame_levels.LEVELS[number - 1]
    return Level(*_read_level(link), level_texts.samegame_lessons().get(number), goals, None)


def _blockparty_level(number: int) -> Level:
    puzzle, solution = _read_level(blockparty_levels.LEVELS[number - 1][1])
    fewest = len(solution)
    star_swaps = fewest + SPARE_SWAPS, fewest + 1, fewest
    return Level(puzzle, solution, level_texts.blockparty_lessons().get(number), None, star_swaps)


_LEVEL_SETS = {
    "samegame": _LevelSet(
        len(samegame_levels.LEVELS),
        _samegame_level,
        range(1, len(samegame_levels.LEVELS), CHAPTER_LENGTH),
        level_texts.samegame_chapters,
    ),
    "blockparty": _LevelSet(
        len(blockparty_levels.LEVELS),
        _blockparty_level,
        (1, 8, 13, 23, 34, 46, 61),
        level_texts.blockparty_chapters,
    ),
}


def level_count(game: str) -> int:
    return _LEVEL_SETS[game].length if game in _LEVEL_SETS else 0


def level(game: str, number: int) -> Level:
    """Return one of a game's levels, counting from 1. Raise MalformedError if there is no such level."""
    if game not in _LEVEL_SETS:
        raise MalformedError(f"only {' and '.join(_LEVEL_SETS)} have levels")
    if not 1 <= number <= level_count(game):
        raise MalformedError(_("choose a level from 1 to {most}", most=level_count(game)))
    return _LEVEL_SETS[game].level(number)


def deal_level(game: str, number: int) -> Dealing:
    """Return a level as a deal, through the generator interface that every dealer has."""
    yield
    return level(game, number).deal


def level_of(puzzle: Puzzle) -> Level | None:
    """Return the level that this puzzle is, or None.

    A link can put a level's number on any board, so the whole puzzle is compared.
    """
    game, number = puzzle.rules.name, puzzle.level
    if not number or number > level_count(game):
        return None
    found = level(game, number)
    return found if found.puzzle == puzzle else None


def chapters(game: str) -> tuple[Chapter, ...]:
    """Return a game's chapters, without decoding any board. A game without levels has none."""
    if game not in _LEVEL_SETS:
        return ()
    level_set = _LEVEL_SETS[game]
    texts, runs = level_set.chapter_texts(), pairwise([*level_set.chapter_starts, level_set.length + 1])
    return tuple(Chapter(title, idea, range(*run)) for (title, idea), run in zip(texts, runs, strict=True))


def lesson_in(game: Game) -> str | None:
    """Return the advice to show now, or None if the game isn't a level or its level has no advice.

    A Block Party lesson is about the first swap, so the chapter's idea replaces it after that swap.
    """
    played = level_of(game.puzzle)
    if not played or not played.star_swaps:
        return played.lesson if played else None
    if game.moves or not played.lesson:
        return next(each.idea for each in chapters(game.rules.name) if game.puzzle.level in each.numbers)
    return sentences(played.lesson, color_key(game.board.colors))  # These lessons name colours.


@cache
def _read_level(link: str) -> tuple[Puzzle, tuple[Move, ...]]:
    """Return the puzzle and the solution that a level's link contains."""
    record = read_link(link)
    return record.puzzle, record.attempt.moves


@cache
def _score_of(puzzle: Puzzle, moves: tuple[Move, ...]) -> int:
    return Game(puzzle, moves).score
