"""Printing results: JSON for scripts, and text for people. Text is coloured only on a terminal."""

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
from pygrid.library import Review, Solution
from pygrid.play import Game


def print_json(game: Game, extras: Mapping[str, object], cells: Notation = "row-column") -> None:
    """Print the game as one JSON object, with the `extras` as additional keys."""
    rules, start = game.rules, game.puzzle.board
    fields: dict[str, object] = {"game": rules.name, "rules": rules.variants, "board": start.rows()}
    if rules.has_shapes:
        fields |= {"shapes": start.rows("shape"), "swaps": rules.swaps}
    fields |= _result_fields(game, cells) | {"over": game.is_over(), "link": game.link()}
    if game.upcoming:
        fields["upcoming"] = _upcoming_tiles(game)
    if game.puzzle.daily:
        fields["daily"] = game.puzzle.daily.isoformat()
    origin = {"grade": game.puzzle.grade, "level": game.puzzle.level}
    words = {"title": game.title, "pack": game.puzzle.pack}
    fields |= {name: value for name, value in (origin | words).items() if value}
    if game.rival:
        fields["rival"] = _result_fields(game.rival, cells)
    print(json.dumps(fields | dict(extras)))


def _upcoming_tiles(game: Game) -> list[str]:
    """Return each tile of `Game.upcoming` as its colour, followed by its shape if shapes matter."""
    return ["".join(tile) if game.rules.shapes_matter else tile.color for tile in game.upcoming]


def _result_fields(game: Game, cells: Notation) -> dict[str, object]:
    """Return the JSON fields for one player's moves, score, remaining tiles and name."""
    moves = [to_xy(move) for move in game.moves] if cells == "xy" else game.moves
    name = {"name": game.name} if game.name else {}
    return {"moves": moves, "score": game.score, "remaining": game.board.remaining, **name}


def print_game(game: Game, board: Board, suffix: str = "", cells: Notation = "row-column") -> None:
    """Print the game's heading, `board`, the moves, the score followed by `suffix`, and the link.

    The other commands can read this output back as a source.
    """
    print(_heading(game), end="\n\n")
    if _can_draw_on(sys.stdout) and not os.environ.get("NO_COLOR"):
        from pygrid.cli.terminal import print_board

        print_board(board, has_shapes=game.rules.has_shapes)
    else:
        print(board)
    print()
    for label, words in ("Pack: ", game.puzzle.pack), ("Title:", game.title), ("Name: ", game.name):
        if words:
            print(f'{label} "{escape_controls(words)}"')
    if game.upcoming and board == game.board:
        print("Next: ", *_upcoming_tiles(game))
    if chains := opening_chains_note(game):
        is_given = game.moves or board == game.puzzle.board
        print(f"Start: {chains}{'' if is_given else '; --format text prints the board as given'}")
    if game.moves and cells == "xy":
        print("Moves:", *(" ".join(re.findall("[0-9]+", str(to_xy(move)))) for move in game.moves), sep="\n")
    elif game.moves:
        print(f"Moves: {json.dumps(game.moves, separators=(',', ':'))}")
    print(f"Score: {_score_text(game)}{suffix}")
    if game.rival:
        name = game.rival.name and f'"{escape_controls(game.rival.name)}", '
        print(f"Rival: {name}{_score_text(game.rival)}")
    print(f"Link:  {game.link()}")


def opening_chains_note(game: Game) -> str:
    """Return a note about the chains that vanish before the first swap, or "" if there are none."""
    tiles = sum(len(wave.cells) for wave in waves_in(game.after(0).events))
    return f"opening chains take {tiles} tiles before the first swap, for no points" if tiles else ""


def print_solution(solution: Solution, cells: Notation, *, as_json: bool) -> None:
    if as_json:
        print_json(solution.game, {"optimal": solution.optimal, "clearable": solution.clearable}, cells)
    else:
        print_game(solution.game, solution.game.puzzle.board, _proof_text(solution), cells)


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
        number = mistake.after + 1
        cost = _pluralize(mistake.cost, "star" if stars_depend_on_swaps(game) else "point")
        verb = "cost" if mistake.exact else "may have cost"
        if mistake.cost:
            heading, promise = f"Move {number} {verb} {cost}.", "Better"
        else:  # The move lost the clear, but clearing would not have scored more.
            heading, promise = f"Look at move {number}.", "Clears the board"
        print(f"\n{heading} {mistake.reason}")
        print(f"{promise}, for {mistake.score}: {json.dumps(mistake.line, separators=(',', ':'))}")


def _proof_text(solution: Solution) -> str:
    """Return what the search proved, as clauses to append to the score, or "" if it proved nothing."""
    proofs = {
        "no line scores more": solution.optimal,
        "no line clears the board": solution.clearable is False and solution.game.rules.goal == "clear",
    }
    return "".join(f"; {claim}" for claim, is_proved in proofs.items() if is_proved)


def _heading(game: Game) -> str:
    """Return the line that gives the game, the board's size and colours, the rules and the origin."""
    rules, puzzle = game.rules, game.puzzle
    facts = [f"{rules.title} {puzzle.board.width}x{puzzle.board.height}"]
    facts.append(_pluralize(len(puzzle.board.colors), "colour"))
    if rules.swaps is not None:
        facts.append(_pluralize(rules.swaps, "swap"))
    labelled = {
        "rules": " and ".join(rules.variants),
        "grade": puzzle.grade,
        "level": puzzle.level,
        "daily of": puzzle.daily,
    }
    return ", ".join(facts + [f"{label} {value}" for label, value in labelled.items() if value])


def _score_text(game: Game) -> str:
    """Return the score and the state of the game, such as "12 after 3 moves, cleared"."""
    facts = [f"{game.score} after {_pluralize(len(game.moves), 'move')}"]
    if game.is_cleared():
        facts.append("cleared")
    elif game.rules.goal == "clear":
        facts.append(f"{_pluralize(game.board.remaining, 'tile')} left")
    if game.is_over() and not game.is_cleared():
        facts.append("game over")
    if game.is_over() and game.swaps_left != 0 and game.rules.goal == "score":
        facts.append(help_for(game.rules).early_end_clause(game.position))
    return ", ".join(facts)


def _pluralize(number: int, noun: str) -> str:
    """Return the number with its noun, such as "1 move" or "2 moves"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def progress_bar(seconds: float | None) -> AbstractContextManager[Callable[[int], None]]:
    """Return a progress bar's context, which gives a function to show the best score so far.

    Like the other progress displays, it shows nothing unless standard error is a terminal.
    """
    if not _can_draw_on(sys.stderr):
        return nullcontext(lambda _: None)
    from pygrid.cli.terminal import countdown

    return countdown(seconds)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Collect warnings, and print them afterwards without Python's file names and line numbers."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield
    for warning in caught:
        print(f"pygrid: {warning.message}", file=sys.stderr)


def solve_all_progress(boards: int, solved: int) -> AbstractContextManager[object]:
    """Return a context that shows how many of the boards have been solved."""
    if not _can_draw_on(sys.stderr):
        return nullcontext()
    from pygrid.cli.terminal import board_count

    return board_count(boards, solved)


def task_progress(tasks: int) -> AbstractContextManager[Callable[[str, int], None]]:
    """Return a context that gives a function to show the current task's name and how many are done."""
    if not _can_draw_on(sys.stderr):
        return nullcontext(lambda *_: None)
    from pygrid.cli.terminal import task_count

    return task_count(tasks)


def _can_draw_on(stream: TextIO) -> bool:
    """Return whether the stream is a capable terminal and Rich is installed. A checkout may lack Rich."""
    return stream.isatty() and os.environ.get("TERM") != "dumb" and find_spec("rich") is not None
