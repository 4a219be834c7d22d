"""`pygrid show --format`, which converts boards and warns about anything that the format can't hold."""

import sys
from collections.abc import Sequence

from pygrid import library
from pygrid.cli.output import opening_chains_note
from pygrid.errors import MalformedError, PygridError
from pygrid.library.writing import Format, rules_and_board
from pygrid.play import Game

_FORMAT_NAMES = {"text": "Text", "tatham": "A Tatham ID", "svg": "A picture"}


def print_converted(games: Sequence[Game], form: Format) -> None:
    """Print the boards in the format `form`, and any notes about the conversion on standard error."""
    if form == "svg" and len(games) > 1:
        raise MalformedError(f"a picture holds one board, and there are {len(games):,} here")
    texts = [library.write(game, form) for game in games]
    notes = dict.fromkeys(
        note for game, text in zip(games, texts, strict=True) for note in _conversion_notes(game, text, form)
    )
    if form == "text" and len(games) > 1:
        # A settings line separates each board from the one above, and stops it from inheriting those rules.
        named = zip(games, texts, strict=True)
        texts = [
            f"{text}\n" if text.startswith("# game=") else f"# game={game.rules.name}\n{text}\n"
            for game, text in named
        ]
    print(*texts, sep="", end="", flush=True)
    for note in notes:
        print(note, file=sys.stderr)


def _conversion_notes(game: Game, text: str, form: Format) -> list[str]:
    notes = []
    if not game.moves and (chains := opening_chains_note(game)):
        notes.append(f"This is the board as given: {chains}.")
    if dropped := _lost_details(game, text):
        notes.append(f"{_FORMAT_NAMES[form]} drops {', '.join(dropped)}. A link keeps the whole game.")
    return notes


def _lost_details(game: Game, text: str) -> list[str]:
    """Read `text` back, and return a phrase for each detail of the game that didn't survive."""
    rules, board = rules_and_board(game)
    try:
        back = library.read(text)
    except PygridError:
        name = f"the game's name ({rules.name})" if board.remaining else "the game, as no tile is left"
        return [name, *_rule_descriptions(game)]
    back_rules, back_board = rules_and_board(back)
    losses = {
        "the bonus for clearing": rules.clearing_bonus and not back_rules.clearing_bonus,
        "the colours' symbols": back_board != board,
        "the moves and the score": back.moves != game.moves,
        "the tiles that enter next": back_rules == rules and back.upcoming != game.upcoming,
        "the rival's game": game.rival and not back.rival,
        **{
            f"the {key}": getattr(game.puzzle, key) != getattr(back.puzzle, key)
            for key in ("daily", "level", "grade", "title")
        },
        "the name": game.name != back.name,
    }
    lost_rules = [] if back_rules == rules else _rule_descriptions(game)
    return lost_rules + [name for name, is_lost in losses.items() if is_lost]


def _rule_descriptions(game: Game) -> list[str]:
    """Return a phrase for each part of the game's rules, for the note about what a format drops."""
    names = [f"the rules ({' and '.join(game.rules.variants) or 'standard'})"]
    names += [] if game.rules.swaps is None else ["the number of swaps"]
    return names + (["the refill"] if game.rules.refills_from else [])
