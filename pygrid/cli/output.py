"""What the commands print: JSON for scripts, and text for people, coloured only on a terminal."""

import json
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict
from importlib.util import find_spec
from typing import TextIO

from pygrid.board import Board
from pygrid.formats.moves import Notation, to_xy
from pygrid.formats.titles import escape_controls
from pygrid.games.events import waves_in
from pygrid.games.help import help_for
from pygrid.games.rules import Goal
from pygrid.library import Review, Solution
from pygrid.play import Game


def print_json(game: Game, extras: Mapping[str, object], cells: Notation = "row-column") -> None:
    rules, start = game.rules, game.puzzle.board
    fields: dict[str, object] = {"game": rules.name, "rules": rules.variants, "board": start.rows()}
    if rules.has_shapes:
        fields |= {"shapes": start.rows("shape"), "swaps": rules.swaps}
    fields |= _result(game, cells) | {"over": game.is_over(), "link": game.link()}
    if game.puzzle.daily:
        fields["daily"] = game.puzzle.daily.isoformat()
    origin = {"grade": game.puzzle.grade, "level": game.puzzle.level}
    words = {"title": game.title, "pack": game.puzzle.pack}
    fields |= {name: value for name, value in (origin | words).items() if value}
    if game.rival:
        fields["rival"] = _result(game.rival, cells)
    print(json.dumps(fields | dict(extras)))


def _result(game: Game, cells: Notation) -> dict[str, object]:
    moves = [to_xy(move) for move in game.moves] if cells == "xy" else game.moves
    name = {"name": game.name} if game.name else {}
    return {"moves": moves, "score": game.score, "remaining": game.board.remaining, **name}


def print_game(game: Game, board: Board, verdict: str = "", cells: Notation = "row-column") -> None:
    """The game's heading, one of its boards, and how it stands. What this prints is itself a SOURCE."""
    print(_heading(game), end="\n\n")
    if _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR"):
        from pygrid.cli.terminal import print_board

        print_board(board, has_shapes=game.rules.has_shapes)
    else:
        print(board)
    print()
    for label, words in ("Pack: ", game.puzzle.pack), ("Title:", game.title), ("Name: ", game.name):
        if words:
            print(f'{label} "{escape_controls(words)}"')
    if chains := opening_chains(game):
        is_given = game.moves or board == game.puzzle.board
        print(f"Start: {chains}{'' if is_given else '; --format text prints the board as given'}")
    if game.moves and cells == "xy":
        print("Moves:", *(" ".join(re.findall("[0-9]+", str(to_xy(move)))) for move in game.moves), sep="\n")
    elif game.moves:
        print(f"Moves: {json.dumps(game.moves, separators=(',', ':'))}")
    print(f"Score: {_standing(game)}{verdict}")
    if game.rival:
        name = game.rival.name and f'"{escape_controls(game.rival.name)}", '
        print(f"Rival: {name}{_standing(game.rival)}")
    print(f"Link:  {game.link()}")


def opening_chains(game: Game) -> str:
    tiles = sum(len(wave.cells) for wave in waves_in(game.after(0).events))
    return f"opening chains take {tiles} tiles before the first swap, for no points" if tiles else ""


def print_solution(solution: Solution, goal: Goal, cells: Notation, *, as_json: bool) -> None:
    if as_json:
        print_json(solution.game, {"optimal": solution.optimal, "clearable": solution.clearable}, cells)
    else:
        print_game(solution.game, solution.game.puzzle.board, _verdict(solution, goal), cells)


def print_review(game: Game, review: Review, *, as_json: bool) -> None:
    from pygrid.stars import stars_depend_on_swaps  # It loads the levels, which other commands don't need.

    if as_json:
        print_json(game, {key: value for key, value in asdict(review).items() if value is not None})
        return
    print_game(game, game.board)
    print(f"Par:   {review.par}")
    goals = f", for scores of {', '.join(map(str, review.goals))}" if review.goals else ""
    print(f"Stars: {review.stars} of 3{goals}")
    for mistake in review.mistakes:
        unit = ("star" if stars_depend_on_swaps(game) else "point") + "s" * (mistake.cost != 1)
        print(f"\nMove {mistake.after + 1} cost {mistake.cost} {unit}. {mistake.reason}")
        print(f"Better, for {mistake.score}: {json.dumps(mistake.line, separators=(',', ':'))}")


def _verdict(solution: Solution, goal: Goal) -> str:
    proofs = {
        "no line scores more": solution.optimal and goal == "score",
        "no line clears the board": solution.clearable is False and solution.game.rules.goal == "clear",
    }
    return "".join(f"; {claim}" for claim, is_proved in proofs.items() if is_proved)


def _heading(game: Game) -> str:
    rules, puzzle = game.rules, game.puzzle
    facts = [f"{rules.title} {puzzle.board.width}x{puzzle.board.height}"]
    facts.append(_counted(len(puzzle.board.colors), "colour"))
    if rules.swaps is not None:
        facts.append(_counted(rules.swaps, "swap"))
    labelled = {
        "rules": " and ".join(rules.variants),
        "grade": puzzle.grade,
        "level": puzzle.level,
        "daily of": puzzle.daily,
    }
    return ", ".join(facts + [f"{label} {value}" for label, value in labelled.items() if value])


def _standing(game: Game) -> str:
    facts = [f"{game.score} after {_counted(len(game.moves), 'move')}"]
    if game.is_cleared():
        facts.append("cleared")
    elif game.rules.goal == "clear":
        facts.append(f"{_counted(game.board.remaining, 'tile')} left")
    if game.is_over() and not game.is_cleared():
        facts.append("game over")
    if game.is_over() and game.swaps_left and game.rules.goal == "score":
        facts.append(help_for(game.rules).early_end_clause(game.position))
    return ", ".join(facts)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def progress_bar(seconds: float | None) -> AbstractContextManager[Callable[[int], None]]:
    """Gives a function that shows the best score so far, if anyone is watching."""
    if not _is_terminal(sys.stderr):
        return nullcontext(lambda _: None)
    from pygrid.cli.terminal import countdown

    return countdown(seconds)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """What the library warns of is told afterwards, in the words alone."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield
    for warning in caught:
        print(f"pygrid: {warning.message}", file=sys.stderr)


def set_progress(boards: int, solved: int) -> AbstractContextManager[object]:
    """Shows how many of a set's boards are solved, if anyone is watching."""
    if not _is_terminal(sys.stderr):
        return nullcontext()
    from pygrid.cli.terminal import board_count

    return board_count(boards, solved)


def task_progress(tasks: int) -> AbstractContextManager[Callable[[str, int], None]]:
    """Gives a function that names the task in hand and counts those done, if anyone is watching."""
    if not _is_terminal(sys.stderr):
        return nullcontext(lambda *_: None)
    from pygrid.cli.terminal import task_count

    return task_count(tasks)


def _is_terminal(stream: TextIO) -> bool:
    """Is this somewhere to draw? A bare checkout has no Rich, and does without."""
    return stream.isatty() and os.environ.get("TERM") != "dumb" and find_spec("rich") is not None
