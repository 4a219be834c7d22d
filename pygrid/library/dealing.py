"""Starting new games: a fresh deal, a daily puzzle or a level."""

import os
from collections.abc import Sequence
from datetime import date, datetime
from numbers import Integral

from pygrid.deal import Dealing, dealing
from pygrid.errors import MalformedError
from pygrid.formats.dates import read_date
from pygrid.games import rules_for, variant_names
from pygrid.games.rules import to_builtin
from pygrid.library.type_checks import check_integers, check_rules, check_type
from pygrid.modes import presets
from pygrid.play import Game, finish


def new(
    game: str = "samegame",
    *,
    seed: str | int | None = None,
    preset: str | None = None,
    size: tuple[int, int] | None = None,
    colors: int | None = None,
    swaps: int | None = None,
    grade: int | None = None,
    rules: str | Sequence[str] = (),
    random: bool = False,
) -> Game:
    """Deal a new puzzle. The same `seed` and options give the same puzzle. `size` is (width, height).

    The board can always be cleared, unless it refills or `random` is true.
    """
    size, colors, swaps, grade = to_builtin(size), to_builtin(colors), to_builtin(swaps), to_builtin(grade)
    check_rules(rules, swaps)
    check_integers(colors=colors, grade=grade)
    check_type("preset", preset, str | None, "a str")
    if size is not None:
        if not isinstance(size, tuple | list) or len(size) != 2:
            raise TypeError("size must be a width and a height, such as (15, 10)")
        size = to_builtin(size[0]), to_builtin(size[1])
        check_integers(width=size[0], height=size[1])
    deal = choose_deal(
        game,
        seed_text(seed),
        preset=preset,
        size=size,
        colors=colors,
        swaps=swaps,
        grade=grade,
        rules=rules,
        random=random,
    )
    return Game(finish(deal).puzzle)


def seed_text(seed: str | int | None) -> str:
    """Return the seed as a string, or a new random seed if it is None."""
    return os.urandom(8).hex() if seed is None else str(seed)


def daily(game: str = "samegame", day: date | str | None = None) -> Game:
    """Return the puzzle that everyone gets on `day`, which defaults to today in local time."""
    check_type("day", day, date | str | None, "a date or YYYY-MM-DD")
    if isinstance(day, str):
        day = read_date(day)
    day = day.date() if isinstance(day, datetime) else day or date.today()
    return Game(finish(choose_deal(game, daily=day)).puzzle)


def level(number: int, game: str = "blockparty") -> Game:
    """Return one of a game's levels. They are numbered from 1."""
    check_type("number", number, Integral, "a whole number")
    return Game(finish(choose_deal(game, level=to_builtin(number))).puzzle)


def choose_deal(
    game: str,
    seed: str = "",
    *,
    daily: date | None = None,
    level: int | None = None,
    preset: str | None = None,
    size: tuple[int, int] | None = None,
    colors: int | None = None,
    swaps: int | None = None,
    grade: int | None = None,
    rules: str | Sequence[str] = (),
    random: bool = False,
) -> Dealing:
    """Deal a puzzle from the options of `pygrid new`, after checking that they can be combined.

    This is a generator. Pass it to `finish` to get the `Deal`.
    """
    chosen = rules_for(game, rules, swaps)
    if daily is not None or level is not None:
        options = {"preset": preset, "size": size, "colors": colors, "swaps": swaps, "grade": grade}
        others = {"rules": rules or None, "random": random or None, "level": level if daily else None}
        for name, value in (options | others).items():
            if value is not None:
                raise MalformedError(f"a daily or a level is the same for everyone, so it takes no {name!r}")
        return (yield from dealing(chosen, daily=daily, level=level))
    if preset is not None:
        mode = presets().get(preset.lower())
        if mode is None:
            raise MalformedError(f"there is no preset {preset[:40]!a}: choose from {', '.join(presets())}")
        if game != mode.game:
            raise MalformedError(f"the preset {preset.lower()} is for {mode.game}, not for {game}")
        if size is not None or colors is not None:
            advice = f": for others, use the rules {','.join(mode.rules)} instead" if mode.rules else ""
            raise MalformedError(f"a preset sets the size and the colours itself{advice}")
        size, colors = mode.size, mode.colors
        chosen = rules_for(game, (*mode.rules, *variant_names(rules)), swaps)
    return (yield from dealing(chosen, seed, size=size, colors=colors, grade=grade, random=random))
