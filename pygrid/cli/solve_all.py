"""`pygrid solve --all`, which solves a set of boards, in parallel if it can, and prints a table of scores."""

import multiprocessing
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import closing
from multiprocessing.synchronize import Event as SharedEvent
from threading import Event, Thread
from typing import Any

from pygrid import library
from pygrid.cli import output
from pygrid.errors import PygridError
from pygrid.library import Solution
from pygrid.play import Game

SolveOptions = dict[str, Any]  # keyword arguments for `library.solve`

_stop: SharedEvent  # Only workers have this. The parent sets it to end their searches.


def solve_all(games: Sequence[Game], arguments: Namespace, interrupted: Event) -> None:
    """Print a solution for each game in order, and then a table unless `--json` is given.

    After Ctrl-C, the running searches report their best lines so far, and the other boards are skipped.
    """
    cores = min(arguments.jobs, os.cpu_count() or 1)
    options = {name: getattr(arguments, name) for name in ("seconds", "work", "goal")}
    if 1 < cores <= len(games):
        solving = _solve_in_pool(games, options, cores, interrupted)
    else:
        solving = (_solve_unless_stopped(game, options, arguments.jobs, interrupted.is_set) for game in games)
    solutions: list[Solution] = []
    with closing(solving):
        while len(solutions) < len(games):
            with output.solve_all_progress(len(games), len(solutions)):
                solution = next(solving)
            if solution is None:
                print(f"Stopped after {len(solutions)} of {len(games)} boards.", file=sys.stderr)
                break
            solutions.append(solution)
            output.print_solution(solution, arguments.cells, as_json=arguments.json)
            print(end="" if arguments.json else "\n", flush=True)
    if not arguments.json:
        _print_table(solutions)


def _solve_unless_stopped(
    game: Game, options: SolveOptions, jobs: int, is_stopped: Callable[[], bool]
) -> Solution | None:
    if is_stopped():
        return None
    return library.solve(game, **options, jobs=jobs, progress=lambda _: is_stopped())


def _solve_in_pool(
    games: Sequence[Game], options: SolveOptions, cores: int, interrupted: Event
) -> Generator[Solution | None, None, None]:
    """Yield each game's solution in order, from a pool of processes. A skipped game yields None."""
    context = multiprocessing.get_context("spawn")  # the same on every system
    stop = context.Event()
    with ProcessPoolExecutor(cores, context, _start_worker, (stop,)) as pool:
        try:
            # Only this process should handle Ctrl-C. Workers inherit the handler, so ignore it for now.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            tasks = [pool.submit(_solve_in_worker, game, options) for game in games]
            signal.signal(signal.SIGINT, handler)
            for task in tasks:
                while not wait([task], timeout=0.05).done:
                    if interrupted.is_set():
                        stop.set()
                yield task.result()
        except BrokenExecutor:
            raise PygridError("one of the search's processes was ended from outside") from None
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _start_worker(stop: SharedEvent) -> None:
    global _stop  # noqa: PLW0603 (an event can reach a worker only as it starts)
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait until the parent process ends, and then end this worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _solve_in_worker(game: Game, options: SolveOptions) -> Solution | None:
    return _solve_unless_stopped(game, options, 1, _stop.is_set)


def _print_table(solutions: Sequence[Solution]) -> None:
    print(f"{'Board':>5}{'Size':>8}{'Score':>10}{'Tiles left':>12}")
    for number, solution in enumerate(solutions, 1):
        board, proof = solution.game.board, "  proved best" if solution.optimal else ""
        print(f"{number:5}{f'{board.width}x{board.height}':>8}{solution.score:10}{board.remaining:12}{proof}")
    score, left = sum(each.score for each in solutions), sum(each.game.board.remaining for each in solutions)
    print(f"Total{score:18}{left:12}")
