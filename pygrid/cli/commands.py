"""One function for each command. Each takes the parsed arguments, and may return an exit status."""

import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from time import perf_counter

from pygrid import library
from pygrid.cli import output
from pygrid.cli.arguments import DEFAULT_SECONDS
from pygrid.cli.convert import print_converted
from pygrid.cli.sources import play_given_moves, read_all_games, read_game, read_games
from pygrid.library.dealing import choose_deal, seed_text
from pygrid.library.solving import check_search_limits
from pygrid.play import Game, finish

# A browser stores saved games separately for each port, so the default port must not change.
DEFAULT_PORT = 8758

_SHORTEST_SEARCH = 0.01  # seconds
_DEAL_OPTIONS = ("daily", "level", "preset", "size", "colors", "swaps", "grade", "rules", "random")


def play(arguments: Namespace) -> None:
    """Serve the site and, unless `--no-open` is given, open it in a browser."""
    from pygrid.cli.serve import find_site, serve

    serve(find_site(), DEFAULT_PORT if arguments.port is None else arguments.port, not arguments.no_open)


def judge(arguments: Namespace) -> None:
    """Print the answers to a contest's input, with each board on the way if `--trace` is given."""
    from pygrid.cli.judge import run
    from pygrid.judge import judge
    from pygrid.judge.trace import trace

    run(arguments.problem, arguments.file, trace if arguments.trace else judge)


def cases(arguments: Namespace) -> None:
    """Print a contest problem's tests, or write them to the folder `--out`."""
    from pygrid.cli.cases import print_input, write_tests

    if arguments.out is None:
        print_input(arguments.problem, arguments.seed)
    else:
        write_tests(arguments.problem, arguments.seed, arguments.out)


def check(arguments: Namespace) -> int:
    """Test a program on a contest problem, print the verdict and return the exit status."""
    from pygrid.cli.check import check
    from pygrid.cli.check.submission import Submission
    from pygrid.cli.check.suites import built_in_tests, tests_in_folder

    problem, folder = arguments.problem, arguments.tests
    tests = built_in_tests(problem, arguments.seed) if folder is None else tests_in_folder(problem, folder)
    submission = Submission(problem, arguments.program, arguments.seconds)
    return check(submission, tests, runs_all=arguments.all, as_json=arguments.json)


def new(arguments: Namespace) -> None:
    """Deal a puzzle and print it."""
    options = {name: getattr(arguments, name) for name in _DEAL_OPTIONS}
    puzzle, solution = finish(choose_deal(arguments.game, seed_text(arguments.seed), **options))
    if arguments.grade not in (None, puzzle.grade):
        note = f"Grade {arguments.grade} is out of reach with these options, so this is grade {puzzle.grade}."
        print(note, file=sys.stderr)
    game = Game(puzzle)
    if arguments.json:
        output.print_json(game, {"solution": solution} if solution else {})
    else:
        output.print_game(game, game.board)


def show(arguments: Namespace) -> None:
    """Read the games, play any given moves, and print the games or convert them to `--format`."""
    games = read_games(arguments)
    play_given_moves(games, arguments)
    for game in games:
        game.title = game.title if arguments.title is None else arguments.title
        game.name = game.name if arguments.name is None else arguments.name
    if arguments.format:
        print_converted(games, arguments.format)
        return
    for place, game in enumerate(games):
        if arguments.json:
            output.print_json(game, {}, arguments.cells)
        else:
            print(end="\n" if place else "")
            output.print_game(game, game.board, cells=arguments.cells)


def solve(arguments: Namespace) -> None:
    """Solve one game, or every game with `--all`, and print the best line found."""
    if arguments.seconds is None and arguments.work is None:
        arguments.seconds = DEFAULT_SECONDS
    check_search_limits(arguments.seconds, arguments.work, arguments.jobs)
    games = read_games(arguments)
    with _catching_ctrl_c() as interrupted, output.plain_warnings():
        if arguments.all:
            from pygrid.cli.solve_all import solve_all

            solve_all(games, arguments, interrupted)
            return
        solution = _solve_with_progress(games[0], arguments, interrupted)
    output.print_solution(solution, arguments.cells, as_json=arguments.json)


def _solve_with_progress(game: Game, arguments: Namespace, interrupted: Event) -> library.Solution:
    """Solve one game while showing a progress bar.

    `--seconds` limits the whole command, so the time already used is deducted, unless the user typed the
    board at a terminal.
    """
    seconds, was_typed = arguments.seconds, "-" in arguments.sources and sys.stdin.isatty()
    if seconds and not was_typed:
        seconds = max(_SHORTEST_SEARCH, arguments.started + seconds - perf_counter())
    with output.progress_bar(seconds) as show_score:

        def progress(score: int) -> bool:
            show_score(score)
            return interrupted.is_set()

        return library.solve(
            game,
            seconds=seconds,
            work=arguments.work,
            goal=arguments.goal,
            jobs=arguments.jobs,
            progress=progress,
        )


def pack(arguments: Namespace) -> None:
    """Print one link to all the puzzles in the sources."""
    print(library.pack(read_all_games(arguments), arguments.title))


def review(arguments: Namespace) -> None:
    """Print a game's par, goals and mistakes."""
    game = read_game(arguments)
    output.print_review(game, library.review(game), as_json=arguments.json)


@contextmanager
def _catching_ctrl_c() -> Iterator[Event]:
    """Yield an event that the first Ctrl-C sets, so that a search can stop and report its best line.

    A second Ctrl-C interrupts the program as usual.
    """
    interrupted = Event()

    def on_interrupt(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, previous)

    previous = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)


COMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    command.__name__: command for command in (play, judge, cases, check, new, show, solve, review, pack)
}
