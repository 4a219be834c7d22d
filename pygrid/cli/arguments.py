"""The command line's options and help text."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NoReturn

from pygrid import __version__
from pygrid.errors import MalformedError
from pygrid.formats.dates import read_date
from pygrid.formats.lines import quoted
from pygrid.games import GAMES
from pygrid.games.help import help_for

DEFAULT_SECONDS = 5.0
TIME_LIMIT = 10.0

EXAMPLES = {
    "play": ["pygrid play", "pygrid play --port 8123 --no-open"],
    "new": [
        "pygrid new samegame --preset mini",
        "pygrid new samegame --size 12x8 --colors 4 --seed picnic",
        "pygrid new blockparty --swaps 2 --json",
        "pygrid new samegame --daily 2026-01-31",
    ],
    "show": [
        "pygrid show board.txt --moves '[[1, 1]]'",
        "pygrid show '3x2c3s2:1,1,2,3,3,2' --json",
        "pygrid show board.txt --format svg > board.svg",
        "pygrid show board.txt --moves-file bot.txt --cells xy",
    ],
    "solve": [
        "pygrid solve board.txt --seconds 10 --jobs 2",
        "pygrid solve board.txt --work 1000000 --goal clear",
        "pygrid solve puzzle.txt --game blockparty --swaps 3",
        "pygrid solve board.txt boards.txt --all --seconds 1 --jobs 2",
        "pygrid new samegame --preset mini | pygrid solve - --json",
    ],
    "pack": ["pygrid pack board.txt boards.txt --title 'Week 1'"],
    "review": ["pygrid review '#100D7x0GJvPf4Pv0407vSxX'", "pygrid review board.txt --json"],
    "judge": ["pygrid judge samegame games.in", "pygrid judge blockparty < cases.in --trace"],
    "cases": ["pygrid cases samegame --out tests", "pygrid cases blockparty --seed monday > monday.in"],
    "check": [
        "pygrid check samegame -- ./a.out",
        "pygrid check blockparty --json -- python3 party.py",
        "pygrid check blockparty --tests week3 --all -- ./a.out",
    ],
}

_SEED_HELP = "another seed gives other random tests"


def _variants_by_game() -> str:
    """Return a list of each game's rules. Where games share their rules, only the first is named."""
    first_games: dict[str, str] = {}
    for game, rules in GAMES.items():
        names = dict.fromkeys(name for choices in help_for(rules).options.values() for name in choices)
        first_games.setdefault(", ".join(names), game)
    return "; ".join(f"{game}: {names}" for names, game in first_games.items())


class Parser(ArgumentParser):
    """An argument parser that raises `MalformedError` for bad arguments instead of exiting."""

    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when an option is added.
        super().__init__(formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        if message.endswith("required: SOURCE"):
            message += "; put a link in quotes, or the shell takes its # for a comment"
        raise MalformedError(f"{message} (see {self.prog} --help)")


def parse(argv: list[str]) -> Namespace:
    """Return the parsed arguments. For `check`, `program` holds the words after `--`."""
    parser = Parser(
        prog="pygrid",
        description="SameGame and Block Party: play them, deal them, share them and solve them.",
        epilog=_examples_text([examples[0] for examples in EXAMPLES.values()])
        + "\n\nA cell is [row, column], counted from 1 at the bottom left."
        + "\nEach command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"pygrid {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True, title="commands")
    for name, add_options, summary in (
        ("play", _add_play_options, "play in the browser, served from this computer"),
        ("new", _add_new_options, "deal a puzzle"),
        ("show", _add_show_options, "show a board or a link, play moves on it, or convert it"),
        ("solve", _add_solve_options, "search for the best score; Ctrl-C gives the best so far"),
        ("review", _add_review_options, "give par, the goals and the costliest moves of a game"),
        ("pack", _add_pack_options, "make one link to up to 50 puzzles"),
        ("judge", _add_judge_options, "answer one of the two contest problems"),
        ("cases", _add_cases_options, "make tests for a contest problem"),
        ("check", _add_check_options, "give a contest's verdict on a program, and shrink its failure"),
    ):
        description, epilog = f"{summary[0].upper()}{summary[1:]}.", _examples_text(EXAMPLES[name])
        add_options(commands.add_parser(name, help=summary, description=description, epilog=epilog))
    # argparse would drop a second "--", which belongs to the program being checked.
    end = argv.index("--") if argv[:1] == ["check"] and "--" in argv else len(argv)
    arguments, extras = parser.parse_known_args(argv[:end])
    arguments.program = argv[end + 1 :]
    if arguments.command == "check" and not any(arguments.program[:1]):
        raise MalformedError(f"give the program's command after --, as in: {EXAMPLES['check'][0]}")
    words = getattr(arguments, "sources", [""]) + extras
    if words[1:] and words[0] in GAMES and not Path(words[0]).exists():
        parser.error(f"there is no file {words[0]!r}; name the game with --game {words[0]}")
    if extras:
        parser.error(f"unrecognized arguments: {' '.join(extras)}")
    return arguments


def _examples_text(examples: Sequence[str]) -> str:
    return "\n  ".join(["examples:", *examples])


def _add_play_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_parse_integer, metavar="N", help="8758 by default; 0 takes any free port"
    )
    parser.add_argument("--no-open", action="store_true", help="only print the address")


def _add_new_options(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=GAMES, metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--size", type=_parse_size, metavar="WxH", help="width and height, up to 32x32")
    parser.add_argument("--colors", type=_parse_integer, metavar="N", help="how many colours, up to 9")
    parser.add_argument(
        "--preset",
        metavar="NAME",
        help="samegame: mini, pocket, classic, expert, bubble, shifter, bubble-shifter, survival"
        " or megashift; party: match3",
    )
    parser.add_argument("--grade", type=_parse_integer, metavar="N", help="blockparty: how hard, from 1")
    parser.add_argument("--random", action="store_true", help="a plain random board, which may not clear")
    _add_rules(parser)
    exclusive = parser.add_mutually_exclusive_group()
    exclusive.add_argument("--seed", metavar="TEXT", help="the same seed deals the same puzzle")
    exclusive.add_argument(
        "--daily", type=_parse_day, metavar="YYYY-MM-DD", help="a date's puzzle, or 'today'"
    )
    exclusive.add_argument(
        "--level", type=_parse_integer, metavar="N", help="samegame or blockparty: one of the levels"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object, with a solution")


def _add_show_options(parser: ArgumentParser) -> None:
    _add_sources(parser, "+")
    _add_sets_and_cells(parser)
    moves = parser.add_mutually_exclusive_group()
    moves.add_argument(
        "--moves",
        metavar="MOVES",
        help="moves to play after the source's own: row,column or [[row, column], ...]; two cells to a swap",
    )
    moves.add_argument("--moves-file", metavar="FILE", help="the same from a file: JSON, or one move a line")
    parser.add_argument("--title", metavar="TEXT", help="put a title for the puzzle in the link")
    parser.add_argument("--name", metavar="TEXT", help="put the player's name in the link")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--format", choices=["text", "tatham", "svg"], help="print only the board")


def _add_solve_options(parser: ArgumentParser) -> None:
    _add_sources(parser, "+")
    _add_sets_and_cells(parser)
    parser.add_argument(
        "--seconds",
        type=float,
        metavar="S",
        help=f"how many seconds to search each board (default: {DEFAULT_SECONDS:g}, unless --work is given)",
    )
    parser.add_argument(
        "--work",
        type=_parse_integer,
        metavar="N",
        help="how many units of work, each roughly a microsecond: every machine gives the same answer",
    )
    parser.add_argument(
        "--goal",
        choices=["score", "clear"],
        default="score",
        help="the most points (default), or any line that clears the board",
    )
    parser.add_argument(
        "--jobs", type=_parse_integer, default=1, metavar="N", help="how many cores (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _add_review_options(parser: ArgumentParser) -> None:
    _add_sources(parser, 1)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _add_pack_options(parser: ArgumentParser) -> None:
    _add_sources(parser, "+")
    parser.add_argument("--title", default="", metavar="TEXT", help="the pack's title")


def _add_judge_options(parser: ArgumentParser) -> None:
    _add_problem(parser)
    parser.add_argument("file", nargs="?", metavar="FILE", help="the input (default: standard input)")
    parser.add_argument("--trace", action="store_true", help="also print each board on the way")


def _add_cases_options(parser: ArgumentParser) -> None:
    _add_problem(parser)
    parser.add_argument("--seed", default="", metavar="TEXT", help=_SEED_HELP)
    parser.add_argument("--out", type=Path, metavar="DIR", help="write NAME.in and NAME.ans for each test")


def _add_check_options(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [--seed TEXT | --tests DIR] [--all] [--seconds S] [--json] -- COMMAND..."
    _add_problem(parser)
    exclusive = parser.add_mutually_exclusive_group()
    exclusive.add_argument("--seed", default="", metavar="TEXT", help=_SEED_HELP)
    exclusive.add_argument(
        "--tests", type=Path, metavar="DIR", help="your own tests, as NAME.in and NAME.ans"
    )
    parser.add_argument("--all", action="store_true", help="run every test, and give each one's verdict")
    parser.add_argument(
        "--seconds",
        type=_parse_time_limit,
        default=TIME_LIMIT,
        metavar="S",
        help="the time limit for each test (default: %(default)g)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _add_problem(parser: ArgumentParser) -> None:
    parser.add_argument("problem", choices=["samegame", "blockparty"], help="UVa 758, or Sicily 13061")


def _add_sources(parser: ArgumentParser, nargs: int | str) -> None:
    parser.add_argument(
        "sources",
        nargs=nargs,
        metavar="SOURCE",
        help="a board file (a letter for each tile, top row first), - for standard input, "
        "or a link or Tatham ID in quotes",
    )
    parser.add_argument(
        "--game", choices=GAMES, metavar="GAME", help=f"{', '.join(GAMES)} (a board file's default: samegame)"
    )
    _add_rules(parser)
    parser.add_argument("--empty", metavar="SYMBOL", help="what marks an empty cell (default: .)")


def _add_sets_and_cells(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every board of a set or pack, and of each source")
    parser.add_argument(
        "--cells",
        choices=["row-column", "xy"],
        default="row-column",
        help="xy: moves, read or printed, are column then row, from 0 at the bottom left",
    )


def _add_rules(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--swaps", type=_parse_integer, metavar="N", help="blockparty and party: the swaps allowed"
    )
    parser.add_argument(
        "--rules",
        action="extend",
        type=lambda names: names.replace(",", " ").split(),
        default=[],
        metavar="NAMES",
        help=f"other rules, with commas between them. {_variants_by_game()}",
    )


def _parse_integer(text: str) -> int:
    """Parse a whole number. Its range is checked later, by the code that uses it."""
    if not re.fullmatch("-?[0-9]+", text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} isn't a whole number")
    if len(text) > 100:
        raise ArgumentTypeError(f"{quoted(text)} has far too many digits")
    return int(text)


def _parse_time_limit(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) <= 3600:
        raise ArgumentTypeError(f"{quoted(text)} isn't a number of seconds, above 0 and up to 3600")
    return float(text)


def _parse_size(text: str) -> tuple[int, int]:
    if not (size := re.fullmatch("(-?[0-9]+) ?[xX×] ?(-?[0-9]+)", text.strip())):
        raise ArgumentTypeError(f"{quoted(text)} isn't a width and a height such as 15x10")
    return _parse_integer(size[1]), _parse_integer(size[2])


def _parse_day(text: str) -> date:
    try:
        return date.today() if text == "today" else read_date(text)
    except MalformedError as error:
        raise ArgumentTypeError(str(error)) from None
