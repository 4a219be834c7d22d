"""The ways to play, such as Pocket or a game's dailies.

Each kind of mode is a class, which knows how it deals, what New game deals after it, what its puzzles are
called and whether it resumes a game. `MODES` lists the modes. The page's cards, the statistics and the
command line's presets all follow from that list.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import ClassVar, NotRequired, TypedDict

from pygrid.deal import GRADES, PRESETS, Deal, Dealing, dealing, party
from pygrid.deal.levels import level_count
from pygrid.errors import MalformedError
from pygrid.formats.dates import read_date
from pygrid.games import GAMES, rules_for
from pygrid.games.blockparty import MATCH3
from pygrid.games.record import Puzzle
from pygrid.games.rules import Rules
from pygrid.words import N_, _, date_text, ngettext


class DealRequest(TypedDict):
    """What to deal: a mode, and any choices that the mode leaves open."""

    mode: str
    day: NotRequired[str]
    level: NotRequired[int]
    grade: NotRequired[int]
    width: NotRequired[int]
    height: NotRequired[int]
    colors: NotRequired[int]
    swaps: NotRequired[int]
    rules: NotRequired[str]  # names of variants, separated by commas
    upright: NotRequired[bool]  # the screen is taller than it is wide


class Origin(TypedDict, total=False):
    """The fields that identify a puzzle within its mode. A saved puzzle has these fields too."""

    day: str
    level: int
    grade: int


@dataclass(frozen=True)
class Mode:
    """A way to play. This base class deals random boards, and each subclass overrides what differs."""

    key: str  # GAME/NAME. Saved games and backups contain it, so it never changes.
    name: str  # in English, and translated when it is shown
    size: tuple[int, int] | None = None
    colors: int | None = None
    grade: int | None = None
    rules: tuple[str, ...] = ()  # as `Rules.variants` lists them
    followed_by: str | None = None  # the key of the mode that New game switches to
    description: str = ""  # in English, for its card in Free play

    # Every player gets the same boards, so the request alone says which puzzle is meant.
    has_fixed_boards: ClassVar[bool] = False
    # The mode's puzzles are similar enough for the highest score to count as a record.
    has_records: ClassVar[bool] = True
    # The page points at each move.
    is_guided: ClassVar[bool] = False
    # The mode's name stands for a size and rules, so it also names any board that matches them.
    is_preset: ClassVar[bool] = False
    # The statistics show how many days in a row the mode has been played.
    has_streak: ClassVar[bool] = False
    # The mode's puzzles come from pygrid's dealer. Any other puzzle moves to a mode that later deals it.
    is_dealt: ClassVar[bool] = True
    # The next puzzle depends on the player's results, so `session/rated.py` chooses it.
    is_rated: ClassVar[bool] = False

    @cached_property
    def game(self) -> str:
        return self.key.partition("/")[0]

    @cached_property
    def usual_rules(self) -> Rules:
        """The rules that the mode deals, unless a request chooses others."""
        return rules_for(self.game, self.rules)

    def deal(self, request: DealRequest, seed: str) -> Dealing:
        """Return a generator that deals a puzzle. The mode's own settings override the request's."""
        size = (request["width"], request["height"]) if "width" in request and "height" in request else None
        return dealing(
            rules_for(self.game, self.rules or request.get("rules", ""), request.get("swaps")),
            seed,
            size=self.size or size,
            colors=self.colors or request.get("colors"),
            grade=self.grade or request.get("grade"),
        )

    def next_request(self, puzzle: Puzzle) -> DealRequest:
        """Return what New game deals after this puzzle."""
        if self.followed_by:
            return {"mode": self.followed_by}
        return self._request_like(puzzle)

    def next_mode(self, puzzle: Puzzle) -> "Mode":
        """Return the mode of the game that New game deals after this puzzle."""
        return mode_named(self.next_request(puzzle)["mode"])

    def _request_like(self, _puzzle: Puzzle) -> DealRequest:
        """Return a request for another puzzle of the same kind."""
        return {"mode": self.key}

    def subtitle(self, _puzzle: Puzzle) -> str:
        """Return the translated text that says which kind of puzzle this is, such as "Level 3"."""
        return _(self.name)

    def resumes(self, *, is_finished: bool) -> bool:
        """Return whether choosing this mode reopens the player's last game instead of starting another."""
        return not is_finished

    def origin(self, _puzzle: Puzzle) -> Origin:
        """Return the day, level or grade that identifies a puzzle within this mode, if there is one."""
        return {}


class Preset(Mode):
    """A size and rules with a name, which `--preset` also accepts."""

    is_preset = True

    def deal(self, request: DealRequest, seed: str) -> Dealing:
        """Deal the board. On an upright screen, its longer side is its height."""
        size = (min(self.size), max(self.size)) if self.size and request.get("upright") else self.size
        return Mode.deal(replace(self, size=size), request, seed)


class Spinoff(Preset):
    """A preset that plays so differently that the page presents it as a game of its own."""

    def subtitle(self, puzzle: Puzzle) -> str:
        """Return the size, because the mode's name is the game's title."""
        return _size_text(puzzle)


class Grade(Mode):
    """Block Party puzzles of one difficulty."""


class Standard(Mode):
    """The usual settings of a game that is played for a number of swaps."""

    def subtitle(self, puzzle: Puzzle) -> str:
        return ngettext("{count} swap", "{count} swaps", puzzle.rules.swaps or 0)


class Rated(Mode):
    """Small puzzles from the bank, whose difficulty follows the player's rating."""

    has_records = False
    is_rated = True


class Endless(Mode):
    """Block Party puzzles whose grade followed the player's results. Only earlier releases dealt these."""

    def subtitle(self, puzzle: Puzzle) -> str:
        if puzzle.grade in GRADES:
            return _("Endless, {grade}", grade=_(GRADES[puzzle.grade].name))
        return _size_text(puzzle)

    def origin(self, puzzle: Puzzle) -> Origin:
        return {"grade": puzzle.grade} if puzzle.grade in GRADES else {}


class Custom(Mode):
    """Any size and rules."""

    has_records = False

    def _request_like(self, puzzle: Puzzle) -> DealRequest:
        board, rules = puzzle.board, puzzle.rules
        request = DealRequest(mode=self.key, width=board.width, height=board.height, colors=len(board.colors))
        request["rules"] = ",".join(rules.variants)
        if rules.swaps is not None:
            request["swaps"] = rules.swaps
        return request

    def subtitle(self, puzzle: Puzzle) -> str:
        return _size_text(puzzle)


class FromLink(Mode):
    """Boards that came in links. Someone may have drawn one to score highly, so they are counted apart."""

    has_records = False
    is_dealt = False

    def _request_like(self, puzzle: Puzzle) -> DealRequest:
        return _random_mode_like(puzzle).next_request(puzzle)

    def subtitle(self, puzzle: Puzzle) -> str:
        """Use the name of a matching preset. A link's grade can't be checked, so it isn't used."""
        similar = _random_mode_like(puzzle)
        return similar.subtitle(puzzle) if similar.is_preset else _size_text(puzzle)


class FirstBoard(Mode):
    """The guided board that a newcomer gets."""

    has_fixed_boards = True
    has_records = False
    is_guided = True

    def deal(self, _request: DealRequest, _seed: str) -> Dealing:
        from pygrid.deal.first_board import first_board

        guide = first_board()
        yield
        return Deal(guide.puzzle, guide.solution)


class Daily(Mode):
    has_fixed_boards = True
    has_streak = True

    def deal(self, request: DealRequest, _seed: str) -> Dealing:
        return (yield from dealing(GAMES[self.game], daily=read_date(request.get("day", ""))))

    def _request_like(self, puzzle: Puzzle) -> DealRequest:
        return _random_mode_like(puzzle).next_request(puzzle)

    def subtitle(self, puzzle: Puzzle) -> str:
        return _("Daily, {day}", day=date_text(puzzle.daily, "day")) if puzzle.daily else _size_text(puzzle)

    def resumes(self, *, is_finished: bool) -> bool:  # noqa: ARG002
        """Return True, because a finished daily reopens too, to show its result."""
        return True

    def origin(self, puzzle: Puzzle) -> Origin:
        return {"day": str(puzzle.daily)} if puzzle.daily else {}


class Levels(Mode):
    has_fixed_boards = True

    def deal(self, request: DealRequest, _seed: str) -> Dealing:
        return dealing(GAMES[self.game], level=request.get("level", 1))

    def next_request(self, puzzle: Puzzle) -> DealRequest:
        """Return the next level, or free play after the last level."""
        number = (puzzle.level or 0) + 1
        is_left = number <= level_count(self.game)
        return {"mode": self.key, "level": number} if is_left else super().next_request(puzzle)

    def subtitle(self, puzzle: Puzzle) -> str:
        return _("Level {number}", number=puzzle.level)

    def origin(self, puzzle: Puzzle) -> Origin:
        return {"level": puzzle.level} if puzzle.level else {}


MODES: list[Mode] = [
    FirstBoard("samegame/first", N_("First board"), followed_by="samegame/mini"),
    Daily("samegame/daily", N_("Daily")),
    Levels("samegame/levels", N_("Levels"), followed_by="samegame/mini"),
    *(
        Preset(f"samegame/{key}", name, (width, height), colors)
        for key, (name, width, height, colors) in PRESETS.items()
    ),
    Preset(
        "samegame/bubble",
        N_("Bubble Breaker"),
        (11, 12),
        5,
        rules=("bubble",),
        description=N_("Pairs score too"),
    ),
    Preset(
        "samegame/shifter", N_("Shifter"), (11, 12), 5, rules=("shifter",), description=N_("Rows slide left")
    ),
    Preset(
        "samegame/bubble-shifter",
        N_("Bubble Shifter"),
        (11, 12),
        5,
        rules=("bubble", "shifter"),
        description=N_("Pairs score, rows slide"),
    ),
    Spinoff(
        "samegame/survival",
        N_("Survival"),
        (8, 12),
        4,
        rules=("continuous",),
        description=N_("New columns keep coming"),
    ),
    Preset(
        "samegame/megashift",
        N_("MegaShift"),
        (11, 12),
        5,
        rules=("bubble", "shifter", "continuous"),
        description=N_("Survival with sliding rows"),
    ),
    Rated("samegame/puzzles", N_("Puzzles")),
    Daily("blockparty/daily", N_("Daily"), followed_by="blockparty/puzzles"),
    Levels("blockparty/levels", N_("Levels"), followed_by="blockparty/puzzles"),
    Rated("blockparty/puzzles", N_("Puzzles")),
    Endless("blockparty/endless", N_("Endless"), followed_by="blockparty/puzzles"),
    *(Grade(f"blockparty/{number}", grade.name, grade=number) for number, grade in GRADES.items()),
    Daily("party/daily", N_("Daily")),
    Standard("party/standard", N_("Standard"), party.SIZE, 5),
    Spinoff(
        "party/match3",
        N_("Match 3"),
        party.SIZE,
        6,
        rules=MATCH3,
        description=N_("Line up three"),
    ),
]


def modes_of(game: str, kind: type[Mode] = Mode) -> list[Mode]:
    """Return a game's modes, or only those of one kind. Every game has Custom and From links."""
    modes = (*(mode for mode in MODES if mode.game == game), *_modes_of_every_game(game))
    return [mode for mode in modes if isinstance(mode, kind)]


@lru_cache(maxsize=16)
def _modes_of_every_game(game: str) -> tuple[Mode, Mode]:
    return Custom(f"{game}/custom", N_("Custom")), FromLink(f"{game}/link", N_("From links"))


def all_modes(kind: type[Mode] = Mode) -> list[Mode]:
    """Return the modes of every game, or only those of one kind."""
    return [mode for game in GAMES for mode in modes_of(game, kind)]


def mode_named(key: str) -> Mode:
    """Return the mode with a key such as "samegame/mini". Raise MalformedError if there is none."""
    game = key.partition("/")[0]
    for mode in (*MODES, *_modes_of_every_game(game)):
        if mode.key == key and game in GAMES:
            return mode
    raise MalformedError(f"there is no mode {key[:40]!a}")


def usual_modes() -> list[Mode]:
    """Return the mode that Free play offers for each game that has no presets."""
    return [mode_named("blockparty/2"), mode_named("party/standard")]


def presets() -> dict[str, Mode]:
    """Return the presets by the names that `--preset` accepts."""
    return {mode.key.partition("/")[2]: mode for mode in all_modes(Preset)}


def mode_like(puzzle: Puzzle) -> Mode:
    """Return the mode that deals puzzles like this one. A claim to be a daily or a level is believed."""
    if puzzle.daily or puzzle.level:
        for mode in modes_of(puzzle.rules.name, Daily if puzzle.daily else Levels):
            return mode
    return _random_mode_like(puzzle)


def mode_of_link(puzzle: Puzzle) -> Mode:
    """Return the mode in which a link's puzzle counts. A daily or a level counts as itself."""
    return mode_like(puzzle) if puzzle.daily or puzzle.level else mode_named(f"{puzzle.rules.name}/link")


def _random_mode_like(puzzle: Puzzle) -> Mode:
    """Return the mode with this puzzle's rules and its size or grade, or else the game's Custom mode."""
    rules, variants, board = puzzle.rules, puzzle.rules.variants, puzzle.board
    is_full = board.remaining == board.width * board.height and rules.swaps == GAMES[rules.name].swaps
    for mode in (mode for mode in modes_of(rules.name) if mode.rules == variants):
        sizes = (mode.size, mode.size and tuple(sorted(mode.size))) if mode.is_preset else (mode.size,)
        has_size = is_full and (board.width, board.height) in sizes and mode.colors == len(board.colors)
        if has_size or (mode.grade and mode.grade == puzzle.grade):
            return mode
    return mode_named(f"{rules.name}/custom")


def _size_text(puzzle: Puzzle) -> str:
    return f"{puzzle.board.width}×{puzzle.board.height}"
