"""Writing a board as text, a Tatham ID or a picture, and writing puzzles as a pack."""

from collections.abc import Iterable
from typing import Literal, get_args

from pygrid.board import Board
from pygrid.errors import MalformedError
from pygrid.formats.lines import quoted
from pygrid.formats.tatham import write_tatham
from pygrid.formats.writers import write_svg, write_text
from pygrid.games import default_rules
from pygrid.games.record import Puzzle
from pygrid.games.rules import Rules
from pygrid.library.type_checks import check_type
from pygrid.play import Game, pack_link

Format = Literal["text", "tatham", "svg"]


def write(game: Game | Board, form: Format = "text") -> str:
    """Return the current board as text, a Tatham ID or an SVG picture. To save moves, use `Game.link`.

    Before the first move, this is the board as it was given, including any chains that it started with.
    """
    check_type("game", game, Game | Board, "a Game or a Board")
    check_type("form", form, str, "a str")
    if form not in get_args(Format):
        raise MalformedError(f"there is no format {quoted(form)}: choose from {', '.join(get_args(Format))}")
    rules, board = rules_and_board(game)
    if form == "svg":
        return write_svg(board, rules, title=game.title if isinstance(game, Game) else "")
    if form == "tatham":
        return write_tatham(Puzzle(rules, board)) + "\n"
    if isinstance(game, Game) and game.moves and game.rules.refills_from:
        return f"{board}\n\n{game.link()}\n"  # Only the moves tell how far the refill has come.
    return write_text(Puzzle(rules, board)) if board.remaining else f"{board}\n"


def pack(games: Iterable[Game], title: str = "") -> str:
    """Return one link, from `#` on, to the games' puzzles. It includes their titles but not their moves."""
    puzzles = []
    for game in games:
        check_type("each game", game, Game, "a Game")
        puzzles.append(game.puzzle)
    return pack_link(title, puzzles)


def rules_and_board(game: Game | Board) -> tuple[Rules, Board]:
    """Return the rules and the board of a puzzle that starts at this game's current position."""
    if isinstance(game, Board):
        return default_rules(has_shapes=game.uses_shapes), game
    rules = game.rules.varied(game.rules.variants, game.swaps_left)
    return rules, game.board if game.moves else game.puzzle.board
